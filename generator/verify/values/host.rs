//! Builds the program that checks one spec's values.

use super::cases;
use super::driver::Driver;
use super::plan::TestRow;
use super::tables::Tables;
use crate::diagnostic::Diagnostic;
use crate::model::{Build, Library};
use crate::toolchain::{Fallible, Key, Toolchain, run, write};
use crate::verify::Run;
use include_dir::{Dir, include_dir};
use rayon::prelude::*;
use std::path::{Path, PathBuf};

static HARNESS: Dir = include_dir!("$CARGO_MANIFEST_DIR/generator/verify/harness");
const PROBE_HEADER: &str = include_str!("../harness/probe.h");
/// Linked only where it is called, so that a change to it leaves other programs, and their cached results, alone.
const OPTIONAL_SOURCE: &str = "work_group.c";
const C_FLAGS: [&str; 6] = ["-x", "c", "-std=gnu23", "-D_GNU_SOURCE", "-fno-math-errno", "-ffp-contract=off"];

pub struct Host {
    /// The target whose bodies run.
    pub target: String,
    build: Build,
    /// Holds the harness's headers.
    folder: PathBuf,
    objects: Vec<PathBuf>,
    optional_object: PathBuf,
}

impl Host {
    pub fn prepare(context: &Run, library: &Library) -> Result<Self, Diagnostic> {
        let (target, build) = library.host().ok_or_else(|| {
            Diagnostic::new("no target is built for this machine, so no values can be checked")
                .help("add a target whose [[build]] has no `triple`, or leave values out with --only")
        })?;
        let toolchain = context.toolchain;
        if !has_library(toolchain, "mpfr") {
            return Err(Diagnostic::new("cannot find MPFR").help(how_to_install("mpfr")));
        }
        let target = context.options.as_target.as_ref().unwrap_or(&target.name).clone();
        Self::compile_harness(toolchain, target, build)
            .map_err(|printed| Diagnostic::new("cannot build the test harness").help(printed))
    }

    fn compile_harness(toolchain: &Toolchain, target: String, build: &Build) -> Fallible<Self> {
        let files: Vec<(&Path, &str)> =
            HARNESS.files().filter_map(|file| Some((file.path(), file.contents_utf8()?))).collect();
        let with_extension = |extension: &str| {
            files.iter().filter(|(path, _)| path.extension() == Some(extension.as_ref())).collect::<Vec<_>>()
        };
        let headers = with_extension("h");
        let folder = toolchain.cache.file(Key::of(&headers), |folder| {
            headers.iter().try_for_each(|(path, text)| write(&folder.join(path), text))
        })?;
        let mut host =
            Self { target, build: build.clone(), folder, objects: Vec::new(), optional_object: PathBuf::new() };
        let compile = |&&(path, text): &&(&Path, &str)| {
            Ok((path == Path::new(OPTIONAL_SOURCE), host.compile_c(toolchain, text, "-O2")?))
        };
        for (is_optional, object) in with_extension("c").par_iter().map(compile).collect::<Fallible<Vec<_>>>()? {
            if is_optional { host.optional_object = object } else { host.objects.push(object) }
        }
        Ok(host)
    }

    fn compile_c(&self, toolchain: &Toolchain, text: &str, level: &str) -> Fallible<PathBuf> {
        let flags = toolchain.target_flags(&self.build);
        toolchain.cache.file(Key::of(("C object", text, level, &flags, self.folder.file_name(), C_FLAGS)), |output| {
            let mut clang = toolchain.clang();
            clang.args(&flags).args(C_FLAGS).args([level, "-I"]).arg(&self.folder).args(["-c", "-", "-o"]).arg(output);
            run(&mut clang, text).map(drop)
        })
    }

    pub fn program(&self, context: &Run, index: usize, rows: &[TestRow]) -> Fallible<PathBuf> {
        let toolchain = context.toolchain;
        let spec = &context.sources.resolved.library.specs[index];
        if let Some(name) = rows.iter().flat_map(|row| &row.test.libraries).find(|name| !has_library(toolchain, name)) {
            return Err(format!("cannot find the library `{name}`; {}", how_to_install(name)));
        }
        let mut driver = Driver::new(context, spec);
        let mut tables = Tables::default();
        for row in rows {
            driver.begin(row);
            let entries = match row.is_cases {
                true => cases::entries(&mut driver, row)?,
                false => row.overloads.iter().map(|&overload| driver.entry(row, overload)).collect::<Fallible<_>>()?,
            };
            tables.add(spec, row, &entries)?;
        }
        // Estimates run billions of times, and nothing else in the tables is worth optimising.
        let level = if rows.iter().any(|row| row.test.estimate.is_some()) { "-O1" } else { "-O0" };
        let mut roots = driver.callees.take();
        roots.insert(index);
        let roots = Vec::from_iter(roots);
        let text = &driver.text;
        let (calls, tables) = rayon::join(
            || self.compile_driver(context, &roots, text),
            || self.compile_c(toolchain, &tables.finish(), level),
        );

        let mut objects = vec![calls?, tables?];
        objects.extend(self.objects.iter().cloned());
        objects.extend(rows.iter().any(|row| row.test.work_group).then(|| self.optional_object.clone()));
        let libraries = rows.iter().flat_map(|row| &row.test.libraries).map(|name| format!("-l{name}"));
        let key = Key::of(("program", objects.iter().map(|path| path.file_name()).collect::<Vec<_>>()));
        toolchain.cache.file(key, |output| {
            let mut clang = toolchain.clang();
            clang.args(&objects).args(libraries).args(["-lmpfr", "-lgmp", "-lm", "-pthread", "-s", "-o"]);
            run(clang.arg(output), "").map(drop)
        })
    }

    fn compile_driver(&self, context: &Run, roots: &[usize], driver: &str) -> Fallible<PathBuf> {
        let toolchain = context.toolchain;
        let unit = context.sources.unit(roots, &self.target, false);
        let mut flags = toolchain.library_flags(&self.build);
        // Many overloads come out alike, as the host has one address space.
        flags.extend(["-O3", "-fPIC", "-Xclang", "-fmerge-functions"].map(String::from));
        flags.extend(context.options.contract.then(|| "-ffp-contract=fast".to_owned()));
        let fp16 = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";
        let text = format!(
            "{fp16}{PROBE_HEADER}{}{fp16}#include <clc/clc_convert.h>\n#pragma clang diagnostic ignored \"-Weverything\"\n{driver}",
            unit.text
        );
        toolchain.cache.file(Key::of(("driver", unit.key, &text, &flags)), |output| {
            let mut clang = toolchain.clang();
            run(clang.args(&flags).args(context.sources.flags(&unit)?).args(["-c", "-", "-o"]).arg(output), &text)
                .map(drop)
        })
    }
}

fn has_library(toolchain: &Toolchain, name: &str) -> bool {
    let text = format!("#include <{name}.h>\n");
    let include = |_: &Path| run(toolchain.clang().args(["-x", "c", "-fsyntax-only", "-"]), &text);
    toolchain.cache.text(Key::of(("has library", name)), include).is_ok()
}

fn how_to_install(library: &str) -> String {
    format!("install it (on Debian, `apt-get install lib{library}-dev`)")
}
