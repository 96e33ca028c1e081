//! The models of a target's instructions, from `specs/models/ARCH/`.

use super::harness::{MODEL_HEADER, PROBE_HEADER};
use crate::model::Build;
use crate::toolchain::{Fallible, Key, Tool, Toolchain, run};
use crate::workspace::Workspace;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::process::Command;

pub const FOLDER: &str = "specs/models/";
/// Keeps a model's symbol apart from the instruction's own name.
pub const SYMBOL_PREFIX: &str = "model:";

#[derive(Debug, Default, Hash)]
pub struct Models {
    names: BTreeSet<String>,
    pub objects: Vec<PathBuf>,
    /// Where to add one.
    pub folder: String,
}

impl Models {
    /// Takes each folder with whose name the triple starts.
    pub fn compile(toolchain: &Toolchain, workspace: &Workspace, triple: &str, host: &Build) -> Fallible<Self> {
        let sources = workspace.under(FOLDER).filter_map(|(path, source)| {
            let (arch, _) =
                path.split_once('/').filter(|(arch, _)| triple.starts_with(arch) && path.ends_with(".cl"))?;
            Some((arch, source))
        });
        let sources = Vec::from_iter(sources);
        let mut flags = toolchain.library_flags(host);
        flags.extend(
            ["-Xclang", "-cl-ext=+all", "-O1", "-Wno-unused-parameter", "-fno-builtin", "-c", "-", "-o"]
                .map(String::from),
        );
        let compile = |(_, source): &(&str, &std::sync::Arc<crate::diagnostic::Source>)| {
            let fp16 = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";
            let text = format!("{fp16}{PROBE_HEADER}{MODEL_HEADER}#line 1 {:?}\n{}", source.path, source.text);
            let key = Key::of(("models", &text, &flags));
            let object =
                toolchain.cache.file(key, |output| run(toolchain.clang().args(&flags).arg(output), &text).map(drop))?;
            let names = toolchain.cache.text(key, |_| {
                run(Command::new(toolchain.tools.path(Tool::Nm)?).args(["--defined-only", "-j"]).arg(&object), "")
            })?;
            Ok((object, names))
        };
        let (objects, names): (Vec<_>, Vec<_>) =
            sources.par_iter().map(compile).collect::<Fallible<Vec<_>>>()?.into_iter().unzip();
        let names = names.iter().flat_map(|names| names.lines()).filter_map(|name| name.strip_prefix(SYMBOL_PREFIX));
        let arch = sources.first().map_or(triple.split('-').next().unwrap_or(triple), |&(arch, _)| arch);
        Ok(Self { names: names.map(String::from).collect(), objects, folder: format!("{FOLDER}{arch}/") })
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    /// Whether the host cannot run the intrinsic.
    pub fn is_needed_for(&self, name: &str) -> bool {
        self.names.iter().filter_map(|name| name.strip_suffix('*')).any(|prefix| name.starts_with(prefix))
    }
}
