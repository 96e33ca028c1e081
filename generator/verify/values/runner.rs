//! One build of one library, made to run on this machine.

use super::harness::Harness;
use super::models::Models;
use crate::diagnostic::Diagnostic;
use crate::model::{Build, Overload, Spec};
use crate::resolve::Resolved;
use crate::toolchain::{Fallible, Sources, Toolchain};
use crate::verify::given::Given;
use crate::workspace::Workspace;
use std::collections::BTreeMap;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum BackEnd {
    /// The first device of the installed OpenCL drivers, with its own builtins
    Opencl,
    /// The first NVIDIA GPU, with this library; it also times the C functions
    Cuda,
    /// The build that --as names, under qemu-user
    Qemu,
}

impl BackEnd {
    /// Whether it runs our library, and not a driver's own.
    pub fn links_library(self) -> bool {
        self != Self::Opencl
    }
}

pub struct Runner<'a> {
    pub toolchain: &'a Toolchain,
    pub harness: &'a Harness,
    pub sources: &'a Sources<'a>,
    /// Is judged in place of what the sources would make.
    pub given: Option<&'a Given>,
    pub target: &'a str,
    pub build: &'a Build,
    pub models: Models,
    /// Of the run's device, if it has one.
    pub back_end: Option<BackEnd>,
    /// The targets whose tests hold. There is none for an OpenCL driver that no target stands for.
    pub claimants: Vec<&'a str>,
    /// Every function name, and the specs that define overloads of it.
    pub specs_by_name: &'a BTreeMap<String, Vec<usize>>,
    /// The names of the target's ABIs.
    pub abis: Vec<String>,
    pub contracts: bool,
    /// It takes so many inputs that the estimates screen them.
    pub is_long: bool,
    /// Tells its rows from those of the run's first runner.
    pub label: &'a str,
}

impl<'a> Runner<'a> {
    pub fn with_models(self, workspace: &Workspace) -> Result<Self, Diagnostic> {
        let Some(triple) = self.build.triple.as_ref().filter(|_| self.back_end.is_none()) else { return Ok(self) };
        let models = Models::compile(self.toolchain, workspace, triple, &self.harness.build)
            .map_err(|printed| Diagnostic::new(format!("cannot compile the models for {triple}")).help(printed))?;
        Ok(Self { models, ..self })
    }

    pub fn resolved(&self) -> &'a Resolved {
        self.sources.resolved
    }

    /// Whether the library defines each overload.
    pub fn library_has(&self, spec: &Spec, overloads: &[Overload]) -> Fallible<Vec<bool>> {
        if self.given.is_some_and(|given| spec.helper || !given.has_any(spec.function_names())) {
            return Ok(vec![false; overloads.len()]);
        }
        let has_all_types = self.build.triple.is_none() && self.build.flags.iter().all(|f| !f.contains("-cl-ext"));
        if self.given.is_none() && has_all_types {
            return Ok(vec![true; overloads.len()]);
        }
        let is_defined = |symbol: &String| self.given.is_none_or(|given| given.defines(symbol));
        let symbols = self.toolchain.mangled_names(self.build, spec, overloads)?;
        Ok(symbols.iter().map(|symbol| symbol.as_ref().is_some_and(is_defined)).collect())
    }

    /// Whether the library was built to keep subnormal floats, whatever its caller does.
    pub fn never_flushes(&self) -> bool {
        self.build.library_flags.iter().any(|flag| flag.starts_with("-fdenormal-fp-math") && flag.ends_with("=ieee"))
    }
}
