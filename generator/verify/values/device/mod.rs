//! Runs the calls somewhere else than in the harness, which still samples and judges.
//!
//! Each entry of a row is a kernel, and each work-item has a frame of slots. A back end makes a row's kernels into an
//! *image*, and gives the C function of `harness/device.h` that launches one of them.

mod cuda;
mod opencl;
pub mod program;
mod qemu;

pub use cuda::{Pack, find_peer};

use super::driver::Driver;
use super::harness::{Harness, PROBE_HEADER};
use super::plan::{Kind, TestRow};
use super::runner::{BackEnd, Runner};
use crate::diagnostic::Diagnostic;
use crate::model::{Build, Overload, PropertyKind, Spec};
use crate::toolchain::{Fallible, Key, Toolchain, run};
use crate::verify::{Run, Subject};
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;

const DESCRIBER: &str = "char frames[1];\nvoid describe(void);\nint main(void) { describe(); }\n";

pub(in crate::verify) trait Device: Sync {
    fn name(&self) -> &str;

    fn flushes_float(&self) -> bool {
        false
    }

    /// The objects and libraries that define `launch`.
    fn link_arguments(&self) -> &[OsString];

    /// Whether a kernel can call each overload.
    fn has(&self, runner: &Runner, spec: &Spec, overloads: &[Overload]) -> Fallible<Vec<bool>> {
        runner.library_has(spec, overloads)
    }

    /// What `launch` loads. The driver's text needs the macros `KERNEL`, `ITEM` and `LOCAL_POINTER`.
    fn image(&self, runner: &Runner, driver: &Driver) -> Fallible<String>;

    /// A program that prints the times of the specs' functions, if any can be timed.
    fn timer(&self, _: &Run, _: &Runner, _specs: &BTreeSet<usize>) -> Fallible<Option<PathBuf>> {
        Ok(None)
    }
}

impl BackEnd {
    pub(in crate::verify) fn open(
        self,
        toolchain: &Toolchain,
        harness: &Harness,
        build: &Build,
        subject: Subject,
    ) -> Result<Box<dyn Device>, Diagnostic> {
        Ok(match self {
            Self::Opencl => Box::new(opencl::OpenCl::open(toolchain, harness, build)?),
            Self::Cuda => Box::new(cuda::Cuda::open(toolchain, harness, build, subject.peer, subject.pack)?),
            Self::Qemu => Box::new(qemu::Qemu::open(toolchain, harness, build)?),
        })
    }
}

/// A program that calls the back end's `describe`.
fn describer(toolchain: &Toolchain, harness: &Harness, link_arguments: &[OsString]) -> Fallible<PathBuf> {
    let main = harness.compile_c(toolchain, DESCRIBER, "-O0")?;
    toolchain.cache.file(Key::of(("describe", &main, link_arguments)), |output| {
        run(toolchain.clang().arg(&main).args(link_arguments).arg("-o").arg(output), "").map(drop)
    })
}

/// A kernel can call no helper and nothing of the harness.
pub fn can_run(runner: &Runner, row: &TestRow) -> bool {
    let is_helper = |&spec: &usize| runner.resolved().library.specs[spec].helper;
    let is_hosts = |name: &str| {
        name.starts_with("__")
            || PROBE_HEADER.contains(&format!(" {name}("))
            || runner.specs_by_name.get(name).is_some_and(|specs| specs.iter().any(is_helper))
    };
    let agreement = row.property().filter(|property| property.kind == PropertyKind::Agrees);
    let code = row.test.probe.iter().map(|probe| &probe.body).chain(agreement.map(|property| &property.text));
    let before_brackets =
        code.flat_map(|snippet| snippet.text.split_inclusive('(').filter_map(|s| s.strip_suffix('(')));
    let mut called = before_brackets.filter_map(|text| text.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next());
    let is_judged = match row.kind {
        Kind::Cases => true,
        Kind::OtherNames => false,
        Kind::Limit | Kind::Property(_) => row.judged.is_some(),
    };
    is_judged && !row.test.work_group && !called.any(|name| !name.is_empty() && is_hosts(name))
}
