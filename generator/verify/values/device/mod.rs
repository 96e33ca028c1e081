//! Runs the calls somewhere else than in the harness, which still samples and judges.
//!
//! Each entry of a row is a kernel, and each work-item has a frame of slots. A back end makes a row's kernels into an
//! *image*, and gives the C function of `harness/device.h` that launches one of them.

mod opencl;
pub mod program;
mod qemu;

use super::driver::Driver;
use super::harness::{Harness, PROBE_HEADER};
use super::plan::{Kind, TestRow};
use super::runner::{BackEnd, Runner};
use crate::diagnostic::Diagnostic;
use crate::model::{Build, Overload, PropertyKind, Spec};
use crate::toolchain::{Fallible, Toolchain};
use std::ffi::OsString;

pub trait Device: Sync {
    fn name(&self) -> &str;

    fn flushes_float(&self) -> bool;

    /// The objects and libraries that define `launch`.
    fn link_arguments(&self) -> &[OsString];

    /// Whether a kernel can call each overload.
    fn has(&self, runner: &Runner, spec: &Spec, overloads: &[Overload]) -> Fallible<Vec<bool>>;

    /// What `launch` loads. The driver's text needs the macros `KERNEL`, `ITEM` and `LOCAL_POINTER`.
    fn image(&self, runner: &Runner, driver: &Driver) -> Fallible<String>;
}

impl BackEnd {
    pub fn open(self, toolchain: &Toolchain, harness: &Harness, build: &Build) -> Result<Box<dyn Device>, Diagnostic> {
        Ok(match self {
            Self::Opencl => Box::new(opencl::OpenCl::open(toolchain, harness, build)?),
            Self::Qemu => Box::new(qemu::Qemu::open(toolchain, harness, build)?),
        })
    }
}

/// A kernel can call no helper, no C name and nothing of the harness.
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
