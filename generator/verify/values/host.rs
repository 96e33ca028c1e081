//! Compiles drivers for the target, with the library linked in as a kernel's would be, and then for the host.

use super::driver::{Driver, Purpose};
use super::program::libraries;
use super::retarget::{Changes, retarget};
use super::runner::Runner;
use super::watch::{has_loop, watch};
use crate::model::UNOPTIMISED_FLAGS;
use crate::toolchain::{Fallible, Key, link_flags, run};
use std::path::{Path, PathBuf};

/// A product must be made again when the code that rewrote it changes.
const REWRITERS: [&str; 3] =
    [include_str!("retarget.rs"), include_str!("rewritten.rs"), include_str!("../../toolchain/ir.rs")];

pub struct Host<'a> {
    runner: &'a Runner<'a>,
    changes: Changes,
}

impl<'a> Host<'a> {
    pub fn new(runner: &'a Runner, interleaves: bool) -> Self {
        let changes = Changes {
            is_foreign: runner.build.triple.is_some(),
            contracts: runner.contracts,
            splits_mad: !runner.contracts && !runner.build.has_fma(),
            interleaves,
        };
        Self { runner, changes }
    }

    /// The object whose answers are judged. Its IR is too large to keep.
    pub fn plain(&self, driver: &Driver) -> Fallible<Option<PathBuf>> {
        if driver.is_empty() {
            return Ok(None);
        }
        let (key, emit) = self.target_ir(driver)?;
        // Many overloads come out alike, as the host has one address space.
        self.object(key, emit, &["-O1", "-Xclang", "-fmerge-functions"]).map(Some)
    }

    /// The objects that are run only to see how they behave. `hasty` calls some of what `watched` does.
    pub fn copies(&self, watched: &Driver, hasty: &Driver) -> Fallible<Vec<PathBuf>> {
        let kept_ir = |driver: &Driver| {
            let (key, emit) = self.target_ir(driver)?;
            self.runner.toolchain.cache.text(key, |_| emit())
        };
        let object = |text: String, level| self.object(Key::of(&text), || Ok(text), &[level]);
        let Some(text) = (!watched.is_empty()).then(|| kept_ir(watched)).transpose()? else { return Ok(Vec::new()) };
        let hurried = || {
            // Code with no loop ends under any flags.
            let text = (!hasty.is_empty() && has_loop(&text)).then(|| kept_ir(hasty)).transpose()?;
            text.filter(|text| has_loop(text)).map(|text| object(text, "-O2")).transpose()
        };
        let (watched, hasty) = rayon::join(|| object(watch(&text), "-O0"), hurried);
        Ok([watched?].into_iter().chain(hasty?).collect())
    }

    /// What decides the driver's IR, and how to make it.
    fn target_ir(&self, driver: &Driver) -> Fallible<(Key, impl FnOnce() -> Fallible<String> + use<'a>)> {
        let runner = self.runner;
        let (unit, libraries) = (driver.unit(), libraries(runner, driver)?);
        let mut flags = runner.toolchain.library_flags(runner.build);
        // A probe may name any scope or type, even one that clang turns off for the target.
        flags.extend(UNOPTIMISED_FLAGS.into_iter().chain(["-Xclang", "-cl-ext=+all", "-w"]).map(String::from));
        flags.extend((driver.purpose == Purpose::Hasty).then(|| "-cl-fast-relaxed-math".to_owned()));
        let key = Key::of(("driver", unit.key, &flags, Key::of_files(&libraries)?));
        let emit = move || {
            let mut clang = runner.toolchain.clang();
            clang.args(&flags).args(link_flags(libraries.iter().map(PathBuf::as_path)));
            runner.sources.compile(&unit, clang.args(["-S", "-emit-llvm", "-", "-o", "-"]))
        };
        Ok((key, emit))
    }

    fn object(&self, ir_key: Key, ir: impl FnOnce() -> Fallible<String>, level: &[&str]) -> Fallible<PathBuf> {
        let Runner { toolchain, harness, models, .. } = self.runner;
        let flags = toolchain.target_flags(&harness.build);
        let compile = |output: &Path| {
            let text = retarget(&ir()?, models, self.changes)?;
            let mut clang = toolchain.clang();
            clang.args(&flags).args(level).args(["-w", "-x", "ir", "-c", "-", "-o"]).arg(output);
            run(&mut clang, &text).map(drop).map_err(|printed| match self.changes.is_foreign {
                true => format!(
                    "the host cannot run this code; an instruction may need a model in {}\n{printed}",
                    models.folder
                ),
                false => printed,
            })
        };
        toolchain.cache.file(Key::of(("host object", ir_key, level, &flags, self.changes, models, REWRITERS)), compile)
    }
}
