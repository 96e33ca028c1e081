//! Part of an imported library. No spec says what a kept source calls, so the linker's undefined symbols do.

use super::library::Checks;
use super::{Fallible, Key, Sources, Toolchain, Unit, run, unmangled};
use crate::kept::Linkage;
use crate::model::Build;
use crate::render::{Layer, source_path};
use indexmap::IndexMap;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::PathBuf;

impl Sources<'_> {
    /// In an imported tree, the one source that defines the spec's `__clc_` functions on `target`.
    pub(crate) fn kept_source(&self, spec: usize, target: &str) -> Option<&str> {
        let library = &self.resolved.library;
        let path = source_path(Layer::Clc, target, &library.specs[spec]);
        self.linkage.as_ref()?.source(Layer::Clc, &library.target(target).ok()?.upstream_folders, &path)
    }

    /// That source alone, as kept ones leave their macros defined.
    pub(super) fn kept_unit(&self, spec: usize, target: &str) -> Option<Unit> {
        let path = self.kept_source(spec, target)?;
        Some(self.unit_of(format!("#include \"{path}\"\n"), Some(path), &BTreeSet::new()))
    }
}

impl Toolchain {
    /// As [`Self::objects`]. All that is called is one file, since kept sources may call each other both ways.
    pub(super) fn kept_objects(
        &self,
        (sources, linkage): (&Sources, &Linkage),
        index: usize,
        target: &str,
        build: &Build,
        checks: Checks,
    ) -> Fallible<(Vec<PathBuf>, Vec<PathBuf>)> {
        let library = &sources.resolved.library;
        let (spec, folders) =
            (&library.specs[index], &library.target(target).map_err(|error| error.message)?.upstream_folders);
        let layer = if spec.helper { Layer::Clc } else { Layer::Opencl };
        let root = linkage.source(layer, folders, &source_path(layer, target, spec));
        let root = root.ok_or_else(|| format!("no list gives {target} a source for `{}`", spec.name))?;

        let mut objects: IndexMap<&str, PathBuf> = IndexMap::new();
        let mut pending = BTreeSet::from([root]);
        while !pending.is_empty() {
            let compile = |path| Ok((path, self.kept_object(sources, path, build, checks)?));
            let compiled = pending.into_par_iter().map(compile).collect::<Fallible<Vec<_>>>()?;
            objects.extend(compiled.clone());
            pending = BTreeSet::new();
            for (_, object) in compiled {
                for symbol in self.symbols(&object)?.undefined {
                    pending.extend(
                        linkage.definers(folders, unmangled(&symbol)).filter(|path| !objects.contains_key(path)),
                    );
                }
            }
        }
        let mut inner = Vec::from_iter(objects.into_values());
        let exported = inner.remove(0);
        if inner.is_empty() {
            return Ok((vec![exported], inner));
        }
        let whole = self.cache.file(Key::of(("callees", Key::of_files(&inner)?)), |output| {
            run(self.llvm_tool("llvm-link")?.args(&inner).arg("-o").arg(output), "").map(drop)
        })?;
        Ok((vec![exported], vec![whole]))
    }

    fn kept_object(&self, sources: &Sources, path: &str, build: &Build, checks: Checks) -> Fallible<PathBuf> {
        if path.ends_with(".cl") {
            // The tree's own build, and not ours, decides what is worth a warning.
            let library_flags =
                build.library_flags.iter().cloned().chain(["-w", "-Iopencl/include"].map(String::from)).collect();
            return self.object(sources, path, &BTreeSet::new(), &Build { library_flags, ..build.clone() }, checks);
        }
        let (text, flags) = (&sources.tree.0[path].text, self.target_flags(build));
        self.cache.file(Key::of(("IR", text, &flags)), |output| {
            run(self.clang().args(&flags).args(["-w", "-x", "ir", "-emit-llvm", "-c", "-", "-o"]).arg(output), text)
                .map(drop)
        })
    }
}
