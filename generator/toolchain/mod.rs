//! Clang and its tools, run on the parts of a rendered tree, with every result cached.

mod cache;
mod cost;
mod declarations;
mod definitions;
mod implicit;
pub(crate) mod ir;
mod kept;
mod kernel;
mod library;
mod machine_code;
mod sources;
mod tools;

pub use cache::{Cache, Key, write};
pub use cost::Cost;
pub use declarations::{Declared, Version};
pub(crate) use kernel::kernels_by_lane;
pub use kernel::{Call, Prototype, kernel_name, kernels};
pub(crate) use library::{Checks, link_flags};
pub use machine_code::{Listing, Symbols, count_instructions, function_text, unmangled};
pub use sources::Sources;
pub(crate) use sources::Unit;
pub use tools::{Tool, Tools, run};

use crate::diagnostic::Diagnostic;
use crate::model::{Build, LIBRARY_FLAGS, Machine};
use std::path::{Path, PathBuf};
use std::process::Command;

/// What a tool printed when it refused its input, or why it could not be run.
pub type Fallible<T> = Result<T, String>;

pub struct Toolchain {
    pub tools: Tools,
    pub cache: Cache,
}

/// How a kernel learns of the builtins.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Declarations {
    /// Through `opencl-c.h`.
    Header,
    /// Through the tables that clang uses by default.
    Implicit,
    /// Through its own text.
    Own,
}

/// Kernels, and how to compile them against a library.
pub struct KernelJob<'a> {
    pub text: &'a str,
    pub library: &'a Path,
    /// Searched for what `library` lacks.
    pub others: &'a [PathBuf],
    pub build: &'a Build,
    pub machine: &'a Machine,
    pub version: Version,
    pub declarations: Declarations,
    /// Such as `-O2`.
    pub level: &'a str,
}

impl<'a> KernelJob<'a> {
    /// For optimised kernels that declare what they call.
    pub(crate) fn self_declared(text: &'a str, library: &'a Path, build: &'a Build, machine: &'a Machine) -> Self {
        let (version, declarations) = (Version::V3_0, Declarations::Own);
        Self { text, library, others: &[], build, machine, version, declarations, level: "-O2" }
    }
}

impl Toolchain {
    /// Caches under `root`, or wherever `CLCGEN_CACHE` says.
    pub fn new(root: &Path) -> Result<Self, Diagnostic> {
        let tools = Tools::find()?;
        let cache = Cache::open(root, &tools.version)?;
        Ok(Self { tools, cache })
    }

    pub fn clang(&self) -> Command {
        let mut command = Command::new(&self.tools.clang);
        // What it links runs here, with this machine's MPFR. Some builds of clang bring a system root of their own.
        command.args(["-fno-crash-diagnostics", "-fno-color-diagnostics", "-ferror-limit=3", "--sysroot=/"]);
        command
    }

    /// The triple, and the flags that the library and its callers share.
    pub fn target_flags(&self, build: &Build) -> Vec<String> {
        let triple = build.triple.as_ref().unwrap_or(&self.tools.default_triple);
        let for_arch =
            build.arch_flags.iter().filter(|(arch, _)| triple.starts_with(arch)).flat_map(|(_, flags)| flags);
        [format!("--target={triple}")].into_iter().chain(build.flags.iter().chain(for_arch).cloned()).collect()
    }

    /// The flags that CMake compiles the library's sources with.
    pub fn library_flags(&self, build: &Build) -> Vec<String> {
        let mut flags = self.target_flags(build);
        flags.extend(LIBRARY_FLAGS.map(String::from));
        flags.extend(build.library_flags.iter().cloned());
        flags
    }

    /// The sources of one spec and of all that it reaches, with their comments, after the preprocessor.
    pub fn preprocessed(&self, sources: &Sources, spec: usize, target: &str, build: &Build) -> Fallible<String> {
        let unit = sources.kept_unit(spec, target).unwrap_or_else(|| sources.unit(&[spec], target, true));
        let mut clang = self.clang();
        run(
            clang.args(self.library_flags(build)).args(sources.flags(&unit)?).args(["-w", "-E", "-P", "-C", "-"]),
            &unit.text,
        )
    }

    /// A clang command that lacks only its action and output. The kernels go to its standard input.
    fn kernel_command(&self, job: &KernelJob) -> Fallible<Command> {
        let mut clang = self.clang();
        let mut flags = self.target_flags(job.build);
        flags.extend(job.machine.flags.iter().cloned());
        flags.extend(["-x", "cl", job.version.flag(), job.level, "-w"].map(String::from));
        match job.declarations {
            Declarations::Implicit => &mut clang,
            Declarations::Own => clang.args(["-cl-no-stdinc", "-include", "opencl-c-base.h"]),
            Declarations::Header => clang.args(["-cl-no-stdinc", "-include-pch"]).arg(self.precompiled_header(&flags)?),
        };
        clang.args(link_flags([job.library].into_iter().chain(job.others.iter().map(PathBuf::as_path))));
        clang.args(&flags).arg("-");
        Ok(clang)
    }

    fn kernel_key(&self, purpose: &str, job: &KernelJob) -> Fallible<Key> {
        let flags = (self.target_flags(job.build), &job.machine.flags, job.version, job.declarations, job.level);
        let key = Key::of((purpose, job.text, Key::of_file(job.library)?, flags));
        job.others.iter().try_fold(key, |key, other| Ok(Key::of((key, Key::of_file(other)?))))
    }

    /// Parsing `opencl-c.h` would take longer than most kernels do.
    fn precompiled_header(&self, flags: &[String]) -> Fallible<PathBuf> {
        let source = self.cache.file(Key::of("include opencl-c.h"), |path| write(path, "#include <opencl-c.h>\n"))?;
        self.cache.file(Key::of(("precompiled header", flags)), |output| {
            let mut clang = self.clang();
            clang.args(flags).args(["-cl-no-stdinc", "-S", "-Xclang", "-emit-pch", "-Xclang", "-fno-pch-timestamp"]);
            run(clang.arg(&source).arg("-o").arg(output), "").map(drop)
        })
    }
}
