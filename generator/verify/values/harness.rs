//! Compiles the C program that samples and judges.

use crate::diagnostic::Diagnostic;
use crate::model::{Build, Library};
use crate::toolchain::{Fallible, Key, Toolchain, run, write};
use include_dir::{Dir, include_dir};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

static HARNESS: Dir = include_dir!("$CARGO_MANIFEST_DIR/generator/verify/harness");
pub const PROBE_HEADER: &str = include_str!("../harness/probe.h");
pub const MODEL_HEADER: &str = include_str!("../harness/model.h");
const C_FLAGS: [&str; 6] = ["-x", "c", "-std=gnu23", "-D_GNU_SOURCE", "-fno-math-errno", "-ffp-contract=off"];

pub struct Harness {
    /// The one that can run here.
    pub build: Build,
    /// Holds the headers.
    folder: PathBuf,
    pub objects: Vec<PathBuf>,
}

impl Harness {
    pub fn prepare(toolchain: &Toolchain, library: &Library) -> Result<Self, Diagnostic> {
        let (_, build) = library.host().ok_or_else(|| {
            Diagnostic::new("no target is built for this machine, so no values can be checked")
                .help("add a target whose [[build]] has no `triple`, or leave values out with --only")
        })?;
        if !has_library(toolchain, "mpfr") {
            return Err(Diagnostic::new("cannot find MPFR").help(how_to_install("mpfr")));
        }
        Self::compile(toolchain, build)
            .map_err(|printed| Diagnostic::new("cannot build the test harness").help(printed))
    }

    fn compile(toolchain: &Toolchain, build: &Build) -> Fallible<Self> {
        let files: Vec<(&Path, &str)> =
            HARNESS.files().filter_map(|file| Some((file.path(), file.contents_utf8()?))).collect();
        let with_extension = |extension: &str| {
            files.iter().filter(|(path, _)| path.extension() == Some(extension.as_ref())).collect::<Vec<_>>()
        };
        let headers = with_extension("h");
        let folder = toolchain.cache.file(Key::of(&headers), |folder| {
            headers.iter().try_for_each(|(path, text)| write(&folder.join(path), text))
        })?;
        let harness = Self { build: build.clone(), folder, objects: Vec::new() };
        let objects = with_extension("c").into_par_iter().map(|(_, text)| harness.compile_c(toolchain, text, "-O2"));
        Ok(Self { objects: objects.collect::<Fallible<_>>()?, ..harness })
    }

    pub fn compile_c(&self, toolchain: &Toolchain, text: &str, level: &str) -> Fallible<PathBuf> {
        let flags = toolchain.target_flags(&self.build);
        toolchain.cache.file(Key::of(("C object", text, level, &flags, self.folder.file_name(), C_FLAGS)), |output| {
            let mut clang = toolchain.clang();
            clang.args(&flags).args(C_FLAGS).args([level, "-I"]).arg(&self.folder).args(["-c", "-", "-o"]).arg(output);
            run(&mut clang, text).map(drop)
        })
    }
}

pub fn has_library(toolchain: &Toolchain, name: &str) -> bool {
    let text = format!("#include <{name}.h>\n");
    let include = |_: &Path| run(toolchain.clang().args(["-x", "c", "-fsyntax-only", "-"]), &text);
    toolchain.cache.text(Key::of(("has library", name)), include).is_ok()
}

pub fn how_to_install(library: &str) -> String {
    format!("install it (on Debian, `apt-get install lib{library}-dev`)")
}
