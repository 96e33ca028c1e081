//! An NVIDIA GPU, whose driver compiles the kernels' PTX.

mod pack;
mod timing;

pub use pack::Pack;
pub use timing::find_peer;

use super::{Device, describer};
use crate::diagnostic::Diagnostic;
use crate::model::{Build, Code};
use crate::toolchain::{Fallible, Key, Toolchain, Unit, link_flags, run};
use crate::verify::Run;
use crate::verify::given::Given;
use crate::verify::values::driver::Driver;
use crate::verify::values::harness::Harness;
use crate::verify::values::program::libraries;
use crate::verify::values::runner::Runner;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

const RUNTIME: &str = include_str!("../../../harness/devices/cuda.c");
/// Without `noinline`, clang would emit each kernel's body twice.
const PRELUDE: &str = "\
#define KERNEL(name) __attribute__((noinline)) kernel void name(global char *frames)
#define ITEM __nvvm_read_ptx_sreg_tid_x()
#define LOCAL_POINTER(type, name) local type name##_of_each[48]; local type *name = name##_of_each + ITEM
";

pub struct Cuda {
    name: String,
    link_arguments: Vec<OsString>,
    peer: Option<Given>,
}

impl Cuda {
    /// A pack's GPU is on another machine.
    pub fn open(
        toolchain: &Toolchain,
        harness: &Harness,
        build: &Build,
        peer: Option<&Path>,
        pack: Option<&Pack>,
    ) -> Result<Self, Diagnostic> {
        if build.code != Code::Ptx || build.machines.is_empty() {
            return Err(Diagnostic::new(format!("an NVIDIA GPU cannot run the build `{}`", build.name.text))
                .help("it needs one with `code = \"ptx\"` and a machine"));
        }
        let peer = peer.map(|file| Given::read(toolchain, file)).transpose()?;
        let runtime = harness.compile_c(toolchain, RUNTIME, "-O1").map_err(Diagnostic::new)?;
        let link_arguments = vec![runtime.into_os_string(), "-ldl".into()];
        let describer = describer(toolchain, harness, &link_arguments).map_err(Diagnostic::new)?;
        let name = match pack {
            Some(pack) => {
                pack.add_program("describe", &describer);
                String::new()
            }
            None => run(&mut Command::new(describer), "").map_err(|printed| {
                Diagnostic::new(format!("cannot open an NVIDIA GPU: {printed}"))
                    .help("--pack DIR writes the checks for a machine that has one")
            })?,
        };
        Ok(Self { name: name.trim().to_owned(), link_arguments, peer })
    }
}

impl Device for Cuda {
    fn name(&self) -> &str {
        &self.name
    }

    fn link_arguments(&self) -> &[OsString] {
        &self.link_arguments
    }

    fn image(&self, runner: &Runner, driver: &Driver) -> Fallible<String> {
        ptx(runner, &driver.unit_after(PRELUDE), &libraries(runner, driver)?, &[])
    }

    fn timer(&self, run: &Run, runner: &Runner, specs: &BTreeSet<usize>) -> Fallible<Option<PathBuf>> {
        timing::build(self, run, runner, specs)
    }
}

/// For the build's first machine. The driver compiles that for any later one.
fn ptx(runner: &Runner, unit: &Unit, libraries: &[PathBuf], more_flags: &[&str]) -> Fallible<String> {
    let toolchain = runner.toolchain;
    let mut flags = toolchain.library_flags(runner.build);
    flags.extend(runner.build.machines.iter().take(1).flat_map(|machine| machine.flags.clone()));
    flags.extend(more_flags.iter().chain(&["-O2", "-w", "-fno-verbose-asm", "-S", "-", "-o", "-"]).map(|&f| f.into()));
    toolchain.cache.text(Key::of(("PTX", unit.key, &flags, Key::of_files(libraries)?)), |_| {
        let libraries = link_flags(libraries.iter().map(PathBuf::as_path));
        runner.sources.compile(unit, toolchain.clang().args(libraries).args(&flags))
    })
}
