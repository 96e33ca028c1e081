//! An installed OpenCL driver, which compiles the kernels itself.

use super::{Device, describer};
use crate::diagnostic::Diagnostic;
use crate::model::{Build, Overload, Spec};
use crate::toolchain::{Fallible, Toolchain, Version, run};
use crate::verify::values::driver::Driver;
use crate::verify::values::harness::{Harness, has_library};
use crate::verify::values::runner::Runner;
use std::collections::HashSet;
use std::ffi::OsString;
use std::process::Command;

const RUNTIME: &str = include_str!("../../harness/devices/opencl.c");
const PRELUDE: &str = "\
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#endif
#define KERNEL(name) kernel void name(global char *frames)
#define ITEM get_global_id(0)
#define LOCAL_POINTER(type, name) local type name##_of_each[48]; local type *name = name##_of_each + get_local_id(0)
";

pub struct OpenCl {
    name: String,
    flushes_float: bool,
    link_arguments: Vec<OsString>,
    /// Has every type and address space, to mangle names with.
    caller: Build,
    /// The symbols that OpenCL C 1.2 declares with the device's extensions.
    declared: HashSet<String>,
}

impl OpenCl {
    pub fn open(toolchain: &Toolchain, harness: &Harness, build: &Build) -> Result<Self, Diagnostic> {
        if !has_library(toolchain, "CL/cl") {
            return Err(Diagnostic::new("cannot find OpenCL's headers")
                .help("install them (on Debian, `apt-get install ocl-icd-opencl-dev`)"));
        }
        Self::ask(toolchain, harness, build)
            .map_err(|printed| Diagnostic::new("cannot open an OpenCL device").help(printed))
    }

    fn ask(toolchain: &Toolchain, harness: &Harness, build: &Build) -> Fallible<Self> {
        let runtime = harness.compile_c(toolchain, RUNTIME, "-O1")?;
        let link_arguments = vec![runtime.into_os_string(), "-lOpenCL".into()];
        let printed = run(&mut Command::new(describer(toolchain, harness, &link_arguments)?), "")?;
        let [.., name, denormals, extensions] = Vec::from_iter(printed.lines())[..] else { return Err(printed) };

        let switches = String::from_iter(extensions.split_whitespace().map(|name| format!(",+{name}")));
        let caller =
            Build { triple: Some("spir64".to_owned()), flags: Vec::new(), arch_flags: Vec::new(), ..build.clone() };
        let limited = Build { flags: vec![format!("-Xclang=-cl-ext=-all{switches}")], ..caller.clone() };
        let declared = toolchain.declared_symbols(&limited, Version::V1_2)?;
        Ok(Self { name: name.to_owned(), flushes_float: denormals == "flushes", link_arguments, caller, declared })
    }
}

impl Device for OpenCl {
    fn name(&self) -> &str {
        &self.name
    }

    fn flushes_float(&self) -> bool {
        self.flushes_float
    }

    fn link_arguments(&self) -> &[OsString] {
        &self.link_arguments
    }

    fn has(&self, runner: &Runner, spec: &Spec, overloads: &[Overload]) -> Fallible<Vec<bool>> {
        let symbols = runner.toolchain.mangled_names(&self.caller, spec, overloads)?;
        Ok(symbols.iter().map(|symbol| symbol.as_ref().is_some_and(|symbol| self.declared.contains(symbol))).collect())
    }

    fn image(&self, _: &Runner, driver: &Driver) -> Fallible<String> {
        Ok(format!("{PRELUDE}{}", driver.text()))
    }
}
