//! Finds the programs, and runs them.

use super::Fallible;
use crate::diagnostic::Diagnostic;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

/// In the order that they are sought on the `PATH`.
const VERSIONS: [u32; 5] = [22, 23, 21, 20, 19];

#[derive(Debug, Clone, Copy)]
pub enum Tool {
    Opt,
    Nm,
    SpirvVal,
    SpirvDis,
}

#[derive(Debug)]
pub struct Tools {
    pub clang: PathBuf,
    /// All that `clang --version` prints.
    pub version: String,
    pub default_triple: String,
    /// Where the LLVM tools of the same release are.
    llvm_folder: PathBuf,
    pub(crate) major: u32,
}

impl Tools {
    /// Takes the clang that `CLCGEN_CLANG` names, or that of `LLVM_TOOLS_BINARY_DIR` or `LLVM_DIR`, or one on the `PATH`.
    pub fn find() -> Result<Self, Diagnostic> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let missing = |cause: String| {
            Diagnostic::new(format!("cannot find clang 19 to 23{cause}"))
                .help("install it (on Debian, `apt-get install clang-22 llvm-22`), or name it in CLCGEN_CLANG")
        };
        if let Some(clang) = variable("CLCGEN_CLANG") {
            return Self::of(&clang)
                .map_err(|fault| missing(format!(": CLCGEN_CLANG is {}, {fault}", clang.display())));
        }
        let folders = [("LLVM_TOOLS_BINARY_DIR", "clang"), ("LLVM_DIR", "../../../bin/clang")];
        let hinted = folders.into_iter().filter_map(|(name, clang)| Some(variable(name)?.join(clang)));
        let on_path = VERSIONS.iter().map(|version| format!("clang-{version}").into()).chain(["clang".into()]);
        hinted.chain(on_path).find_map(|name| Self::of(&name).ok()).ok_or_else(|| missing(String::new()))
    }

    fn of(name: &Path) -> Fallible<Self> {
        let found = which::which(name).ok().and_then(|clang| std::path::absolute(clang).ok());
        let clang = found.ok_or("which is no program")?;
        let version = run(Command::new(&clang).arg("--version"), "").unwrap_or_default();
        let field = |name: &str| {
            version.lines().find_map(|line| Some(line.split_once(name)?.1.to_owned())).ok_or("which is no clang")
        };
        let major = field("clang version ")?.split('.').next().and_then(|major| major.parse().ok()).unwrap_or(0);
        let (default_triple, llvm_folder) = (field("Target: ")?, field("InstalledDir: ")?.into());
        match VERSIONS.contains(&major) {
            true => Ok(Self { clang, version, default_triple, llvm_folder, major }),
            false => Err(format!("which is clang {major}")),
        }
    }

    pub fn path(&self, tool: Tool) -> Fallible<PathBuf> {
        let llvm = format!("llvm-{}", self.major);
        let (name, package) = match tool {
            Tool::Opt => (self.llvm_folder.join("opt"), llvm.as_str()),
            Tool::Nm => (self.llvm_folder.join("llvm-nm"), llvm.as_str()),
            Tool::SpirvVal => ("spirv-val".into(), "spirv-tools"),
            Tool::SpirvDis => ("spirv-dis".into(), "spirv-tools"),
        };
        which::which(&name)
            .map_err(|_| format!("cannot find {}; install it (on Debian, `apt-get install {package}`)", name.display()))
    }
}

/// Runs `command` on `input`. Gives its standard output, or all that it printed if it fails.
pub fn run(command: &mut Command, input: &str) -> Fallible<String> {
    let program = PathBuf::from(command.get_program());
    let failed = |error: std::io::Error| format!("cannot run {}: {error}", program.display());
    // A file, unlike a pipe, cannot fill up while the program waits for us to read.
    let mut stdin = tempfile::tempfile().map_err(failed)?;
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).map_err(failed)?;
    let output = command.stdin(stdin).output().map_err(failed)?;
    if output.status.success() {
        return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
    }
    let printed = String::from_utf8_lossy(&[output.stderr, output.stdout].concat()).trim().to_owned();
    Err(if printed.is_empty() { format!("{} ended with {}", program.display(), output.status) } else { printed })
}
