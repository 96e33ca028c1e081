//! Part of a library, made as CMake makes the whole: each source compiled alone, then linked and optimised.

use super::{Fallible, Key, Sources, Tool, Toolchain, run};
use crate::model::{Build, UNOPTIMISED_FLAGS};
use crate::render::Layer;
use crate::render::layout::abi_source_path;
use crate::resolve::{Resolved, relaxed};
use indexmap::IndexSet;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What is undefined in OpenCL C as in C. A shift is not, and clang checks no vector.
const UNDEFINED: &str = "signed-integer-overflow,integer-divide-by-zero,float-cast-overflow,array-bounds,builtin";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Checks {
    None,
    UndefinedBehaviour,
}

impl Toolchain {
    /// Bitcode that exports one spec's overloads and holds only what they reach. A helper exports its `__clc_` names.
    pub fn library(&self, sources: &Sources, spec: usize, target: &str, build: &Build) -> Fallible<PathBuf> {
        let (exported, inner) = self.objects(sources, spec, target, build, Checks::None)?;
        self.link(&exported, &inner, build)
    }

    /// Whether those sources compile and link, with no time spent on optimising them.
    pub(crate) fn check_library(&self, sources: &Sources, spec: usize, target: &str, build: &Build) -> Fallible<()> {
        let (exported, inner) = self.objects(sources, spec, target, build, Checks::None)?;
        let key = Key::of(("links", Key::of_files(&exported)?, Key::of_files(&inner)?));
        self.cache.text(key, |scratch| self.join(&exported, &inner, scratch).map(|()| String::new())).map(drop)
    }

    /// Like [`Self::library`], for the names that an ABI gives the spec.
    pub(crate) fn c_library(
        &self,
        sources: &Sources,
        index: usize,
        abi: &str,
        target: &str,
        build: &Build,
    ) -> Fallible<PathBuf> {
        let library = &sources.resolved.library;
        let spec = &library.specs[index];
        let roots = Vec::from_iter(relaxed::variants(library, spec).chain([index]));
        let exported = self.object(
            sources,
            &abi_source_path(abi, spec),
            &BTreeSet::from_iter(roots.clone()),
            build,
            Checks::None,
        )?;
        self.link(&[exported], &self.inner_objects(sources, &roots, target, build, Checks::None)?, build)
    }

    /// Those that the spec exports, and those that they call, with each caller before its callees.
    pub(crate) fn objects(
        &self,
        sources: &Sources,
        index: usize,
        target: &str,
        build: &Build,
        checks: Checks,
    ) -> Fallible<(Vec<PathBuf>, Vec<PathBuf>)> {
        if let Some(linkage) = &sources.linkage {
            return self.kept_objects((sources, linkage), index, target, build, checks);
        }
        let spec = &sources.resolved.library.specs[index];
        let public_bodies = sources
            .resolved
            .library
            .public_bodies(index)
            .filter(|&helper| sources.resolved.plan(helper, target).is_some());
        let roots = Vec::from_iter([index].into_iter().chain(public_bodies));
        let reached = roots.iter().flat_map(|&root| sources.resolved.reach(root, target)).collect();
        let public = |path| self.object(sources, path, &reached, build, Checks::None);
        let (exported, inner) = rayon::join(
            || sources.tree.source(Layer::Opencl, target, spec).map(public).transpose(),
            || self.inner_objects(sources, &roots, target, build, checks),
        );
        let (mut inner, mut exported) = (inner?, Vec::from_iter(exported?));
        if (spec.helper || exported.is_empty()) && !inner.is_empty() {
            exported.push(inner.remove(0));
        }
        Ok((exported, inner))
    }

    fn inner_objects(
        &self,
        sources: &Sources,
        roots: &[usize],
        target: &str,
        build: &Build,
        checks: Checks,
    ) -> Fallible<Vec<PathBuf>> {
        let resolved = sources.resolved;
        let mut order = IndexSet::new();
        roots.iter().for_each(|&root| callees_first(resolved, root, target, &mut order));
        let object = |spec: usize| {
            let path = sources.tree.source(Layer::Clc, target, &resolved.library.specs[spec])?;
            Some(self.object(sources, path, &resolved.reach(spec, target), build, checks))
        };
        Vec::from_iter(order.into_iter().rev()).into_par_iter().filter_map(object).collect()
    }

    pub(super) fn object(
        &self,
        sources: &Sources,
        path: &str,
        reached: &BTreeSet<usize>,
        build: &Build,
        checks: Checks,
    ) -> Fallible<PathBuf> {
        let unit = sources.unit_of(String::new(), Some(path), reached);
        let mut flags = self.library_flags(build);
        flags.extend(
            UNOPTIMISED_FLAGS
                .into_iter()
                .chain(["-Werror", "-Wno-error=psabi", "-emit-llvm", "-c", path])
                .map(String::from),
        );
        if checks == Checks::UndefinedBehaviour {
            // The driver would refuse these for a GPU.
            let checks = [
                format!("-fsanitize={UNDEFINED}"),
                format!("-fsanitize-recover={UNDEFINED}"),
                "-fsanitize-minimal-runtime".into(),
            ];
            flags.extend(checks.into_iter().flat_map(|flag| ["-Xclang".to_owned(), flag]));
        }
        let make = |output: &Path| sources.compile(&unit, self.clang().args(&flags).arg("-o").arg(output)).map(drop);
        self.cache.file(Key::of(("object", unit.key, &flags)), make).map_err(|printed| {
            sources.trace_error(&unit, self.clang().args(&flags).args(["-o", "-"])).unwrap_or(printed)
        })
    }

    fn link(&self, exported: &[PathBuf], inner: &[PathBuf], build: &Build) -> Fallible<PathBuf> {
        let key = Key::of(("library", Key::of_files(exported)?, Key::of_files(inner)?, &build.passes));
        self.cache.file(key, |output| {
            let linked = output.with_extension("linked");
            self.join(exported, inner, &linked)?;
            let passes = format!("-passes={}", build.passes);
            run(Command::new(self.tools.path(Tool::Opt)?).arg(passes).arg(&linked).arg("-o").arg(output), "").map(drop)
        })
    }

    fn join(&self, exported: &[PathBuf], inner: &[PathBuf], output: &Path) -> Fallible<()> {
        let first = output.with_extension("first");
        let first = match exported {
            [only] => only,
            _ => run(self.llvm_tool("llvm-link")?.args(exported).arg("-o").arg(&first), "").map(|_| &first)?,
        };
        let mut link = self.llvm_tool("llvm-link")?;
        run(link.arg(first).args(["--internalize", "--only-needed"]).args(inner).arg("-o").arg(output), "").map(drop)
    }

    /// The triple that some bitcode was compiled for.
    pub(crate) fn triple_of(&self, bitcode: &Path) -> Fallible<String> {
        let listing = run(self.llvm_tool("llvm-link")?.args(["-S", "--only-needed", "-"]).arg(bitcode), "")?;
        let triple = listing.lines().find_map(|line| line.strip_prefix("target triple = "));
        triple.map(|quoted| quoted.trim_matches('"').to_owned()).ok_or_else(|| "it names no target".to_owned())
    }

    /// One that comes with `opt`.
    pub(super) fn llvm_tool(&self, name: &str) -> Fallible<Command> {
        Ok(Command::new(self.tools.path(Tool::Opt)?.with_file_name(name)))
    }
}

fn callees_first(resolved: &Resolved, spec: usize, target: &str, order: &mut IndexSet<usize>) {
    if !order.contains(&spec) {
        let callees = resolved.plan(spec, target).into_iter().flat_map(|plan| plan.callees.keys());
        callees.filter(|&&callee| callee != spec).for_each(|&callee| callees_first(resolved, callee, target, order));
        order.insert(spec);
    }
}

/// Makes clang take what it needs from each library in turn.
pub(crate) fn link_flags<'a>(libraries: impl IntoIterator<Item = &'a Path>) -> impl Iterator<Item = &'a OsStr> {
    let flags = |library: &'a Path| {
        ["-Xclang", "-mlink-builtin-bitcode", "-Xclang"].map(OsStr::new).into_iter().chain([library.as_os_str()])
    };
    libraries.into_iter().flat_map(flags)
}
