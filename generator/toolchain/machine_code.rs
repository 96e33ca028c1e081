//! Takes kernels down to machine code, and reads what comes out.

use super::{Fallible, KernelJob, Key, Tool, Toolchain, run};
use crate::model::Code;
use object::{Object, ObjectSymbol};
use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;
use std::process::Command;

#[derive(Debug, Clone, Default)]
pub struct Symbols {
    pub defined: BTreeSet<String>,
    pub undefined: BTreeSet<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    Assembly,
    OptimisedIr,
}

impl Toolchain {
    /// The external symbols of bitcode or an object file.
    pub fn symbols(&self, file: &Path) -> Fallible<Symbols> {
        let listing = self.cache.text(Key::of(("symbols", Key::of_file(file)?)), |_| self.list_symbols(file))?;
        Ok(parse_symbols(&listing))
    }

    fn list_symbols(&self, file: &Path) -> Fallible<String> {
        run(Command::new(self.tools.path(Tool::Nm)?).args(["--extern-only", "--format=posix"]).arg(file), "")
    }

    /// What the kernels still need from outside once the library is linked in, with no pass run.
    pub fn unlinked_symbols(&self, job: &KernelJob) -> Fallible<Vec<String>> {
        let names = self.cache.text(self.kernel_key("unlinked", job)?, |scratch| {
            let flags = ["-Xclang", "-disable-llvm-passes", "-emit-llvm", "-c", "-o"];
            run(self.kernel_command(job)?.args(flags).arg(scratch), job.text)?;
            Ok(Vec::from_iter(parse_symbols(&self.list_symbols(scratch)?).undefined).join("\n"))
        })?;
        Ok(names.lines().map(String::from).collect())
    }

    /// What the machine code of the kernels still needs from outside. SPIR-V must also be valid.
    pub fn undefined_symbols(&self, job: &KernelJob) -> Fallible<Vec<String>> {
        let names = self.cache.text(self.kernel_key("undefined", job)?, |scratch| {
            let names: Vec<String> = match job.build.code {
                Code::Object => {
                    run(self.kernel_command(job)?.args(["-c", "-o"]).arg(scratch), job.text)?;
                    undefined_in_object(scratch).map_err(|error| format!("cannot read an object file: {error}"))?
                }
                Code::Ptx => {
                    let assembly = self.assembly(job, scratch)?;
                    let externs = assembly.lines().filter(|line| line.starts_with(".extern"));
                    externs
                        .filter_map(|line| line.trim_end_matches(['(', ')', ';']).split_whitespace().last())
                        .map(String::from)
                        .collect()
                }
                Code::Spv => {
                    let assembly = self.assembly(job, scratch)?;
                    let imports =
                        assembly.lines().filter(|line| line.contains("LinkageAttributes") && line.ends_with("Import"));
                    // The back end turns the work-item functions into variables that the runtime fills.
                    let names = imports
                        .filter_map(|line| line.split('"').nth(1))
                        .filter(|name| !name.starts_with("__spirv_BuiltIn"));
                    names.map(String::from).collect()
                }
            };
            Ok(names.join("\n"))
        })?;
        Ok(names.lines().map(String::from).collect())
    }

    /// The kernels with all inlined that may be.
    pub fn listing(&self, job: &KernelJob, listing: Listing) -> Fallible<String> {
        self.cache.text(self.kernel_key(&format!("{listing:?}"), job)?, |scratch| {
            let mut clang = self.kernel_command(job)?;
            clang.args(["-mllvm", "-inline-threshold=100000"]);
            match listing {
                Listing::Assembly => self.assemble(clang, job, scratch),
                Listing::OptimisedIr => run(clang.args(["-S", "-emit-llvm", "-o", "-"]), job.text),
            }
        })
    }

    /// The kernels as their author would get them.
    pub(crate) fn callers_assembly(&self, job: &KernelJob) -> Fallible<String> {
        self.cache.text(self.kernel_key("caller's assembly", job)?, |scratch| self.assembly(job, scratch))
    }

    fn assembly(&self, job: &KernelJob, scratch: &Path) -> Fallible<String> {
        self.assemble(self.kernel_command(job)?, job, scratch)
    }

    fn assemble(&self, mut clang: Command, job: &KernelJob, scratch: &Path) -> Fallible<String> {
        if job.build.code != Code::Spv {
            return run(clang.args(["-S", "-o", "-"]), job.text);
        }
        run(clang.args(["-c", "-o"]).arg(scratch), job.text)?;
        run(Command::new(self.tools.path(Tool::SpirvVal)?).arg(scratch), "")?;
        run(Command::new(self.tools.path(Tool::SpirvDis)?).arg(scratch), "")
    }
}

fn undefined_in_object(path: &Path) -> Result<Vec<String>, Box<dyn Error>> {
    let bytes = std::fs::read(path)?;
    let file = object::File::parse(&*bytes)?;
    let names = file.symbols().filter(|symbol| symbol.is_undefined()).map(|symbol| symbol.name().map(String::from));
    Ok(Vec::from_iter(names.collect::<Result<BTreeSet<_>, _>>()?))
}

fn parse_symbols(listing: &str) -> Symbols {
    let mut symbols = Symbols::default();
    for line in listing.lines() {
        if let [name, kind, ..] = line.split_whitespace().collect::<Vec<_>>()[..] {
            if matches!(kind, "U" | "w" | "v") { &mut symbols.undefined } else { &mut symbols.defined }
                .insert(name.to_owned());
        }
    }
    symbols
}

/// The function's name in `_Z5frexpfPi`, or the whole symbol if it is not mangled.
pub fn unmangled(symbol: &str) -> &str {
    let name = symbol.strip_prefix("_Z").and_then(|rest| {
        let digits = rest.find(|c: char| !c.is_ascii_digit())?;
        rest[digits..].get(..rest[..digits].parse().ok()?)
    });
    name.unwrap_or(symbol)
}

/// The lines of one kernel, in assembly or in IR.
pub fn function_text(listing: &str, name: &str) -> String {
    // Clang moves a kernel's body into a function of its own, which some targets never inline.
    let body = format!("__clang_ocl_kern_imp_{name}");
    let kernel = symbol_text(listing, name);
    if kernel.contains(&body) { symbol_text(listing, &body) } else { kernel }
}

fn symbol_text(listing: &str, name: &str) -> String {
    let openers = [format!("{name}:"), format!(" {name}("), format!("@{name}("), format!("{name} = OpFunction")];
    let opens = |line: &&str| {
        line.starts_with(&openers[0])
            || (line.contains(&openers[1]) && (line.contains(".entry") || line.contains(".func")))
            || line.contains(&openers[3])
            || (line.starts_with("define") && line.contains(&openers[2]))
    };
    let closes =
        |line: &&str| line.starts_with(".Lfunc_end") || line.starts_with('}') || line.contains("OpFunctionEnd");
    let lines = listing.lines().skip_while(|line| !opens(line)).skip(1).take_while(|line| !closes(line));
    // Directives and comments name the kernel and its registers, which a pattern should not match.
    let code =
        lines.filter(|line| !line.trim_start().starts_with(['.', ';', '#']) && !line.trim_start().starts_with("//"));
    code.collect::<Vec<_>>().join("\n")
}

/// Less the waits and no-ops, which depend on scheduling more than on the source.
pub fn count_instructions(function: &str) -> usize {
    let mnemonics =
        function.lines().filter(|line| line.starts_with(['\t', ' '])).filter_map(|line| line.split_whitespace().next());
    let is_idle = |mnemonic: &str| ["wait", "nop", "delay"].iter().any(|word| mnemonic.contains(word));
    mnemonics
        .filter(|mnemonic| {
            mnemonic.starts_with(|c: char| c.is_ascii_alphabetic() || c == '@' || c == '%') && !is_idle(mnemonic)
        })
        .count()
}
