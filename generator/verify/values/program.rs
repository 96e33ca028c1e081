//! Builds the program that checks one spec's values.

use super::cases;
use super::driver::{Driver, Entry, Purpose};
use super::host::Host;
use super::plan::{Kind, TestRow};
use super::runner::Runner;
use super::tables::{Calls, Tables};
use crate::model::Overload;
use crate::toolchain::{Checks, Fallible, Key, run};
use crate::verify::some_of;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;

/// A row of whole vectors that are wider adds no comparison, and much code.
const MAX_WATCHED_WIDTH: u8 = 4;

pub fn build(runner: &Runner, index: usize, rows: &[TestRow]) -> Fallible<PathBuf> {
    let toolchain = runner.toolchain;
    let spec = &runner.resolved().library.specs[index];
    let [mut plain, mut watched, mut hasty] =
        [Purpose::Plain, Purpose::Watched, Purpose::Hasty].map(|purpose| Driver::new(runner, index, purpose));
    let mut tables = Tables::default();
    for row in rows {
        let calls = Calls {
            entries: entries(&mut plain, row)?,
            watched: watched_overload(row).map(|overload| watched.entry(row, overload)).transpose()?,
            hasty: hasty_overload(row).map(|overload| hasty.entry(row, overload)).transpose()?,
            never_flushes: runner.never_flushes(),
        };
        tables.add(spec, row, calls)?;
    }
    // In a long run estimates are called billions of times. Nothing else in the tables is worth optimising.
    let level = if runner.is_long && rows.iter().any(|row| row.test.estimate.is_some()) { "-O1" } else { "-O0" };
    let interleaves = rows.iter().any(|row| row.test.work_group);
    let host = Host::new(runner, interleaves);
    let ((calls, copies), tables) = rayon::join(
        || rayon::join(|| host.plain(&plain), || host.copies(&watched, &hasty)),
        || runner.harness.compile_c(toolchain, &tables.finish(runner.build), level),
    );

    let mut objects = Vec::from_iter(calls?.into_iter().chain(copies?).chain([tables?]));
    objects.extend(runner.models.objects.iter().cloned());
    link(runner, objects, rows, &[])
}

/// With the harness, and what the rows' references need.
pub fn link(runner: &Runner, mut objects: Vec<PathBuf>, rows: &[TestRow], more: &[OsString]) -> Fallible<PathBuf> {
    let toolchain = runner.toolchain;
    objects.extend(runner.harness.objects.iter().cloned());
    let libraries = rows.iter().flat_map(|row| &row.test.libraries).map(|name| format!("-l{name}"));
    let key = Key::of(("program", objects.iter().map(|path| path.file_name()).collect::<Vec<_>>(), more));
    toolchain.cache.file(key, |output| {
        let mut clang = toolchain.clang();
        // At a fixed address its data lies below 4 GiB, where a target's 32-bit pointers reach.
        clang.args(&objects).args(more).args(libraries).args(["-lmpfr", "-lgmp", "-lm", "-no-pie", "-s", "-o"]);
        run(clang.arg(output), "").map(drop).map_err(undefined_names)
    })
}

pub fn entries(driver: &mut Driver, row: &TestRow) -> Fallible<Vec<Entry>> {
    match row.kind {
        Kind::Cases => cases::entries(driver, row),
        Kind::OtherNames => driver.other_names(row),
        Kind::Limit | Kind::Property(_) => {
            let mut entries =
                row.present.iter().map(|&overload| driver.entry(row, overload)).collect::<Fallible<Vec<_>>>()?;
            for c_name in &row.c_names {
                entries.push(driver.c_entry(row, c_name)?);
            }
            Ok(entries)
        }
    }
}

/// Clang checks no vector operation, and one body serves every width.
fn watched_overload(row: &TestRow) -> Option<Overload> {
    let first = row.present.iter().copied().min_by_key(|overload| overload.gentype.width)?;
    let is_one_sample = first.gentype.width == 1 || (row.test.across_lanes && first.gentype.width <= MAX_WATCHED_WIDTH);
    (is_one_sample && matches!(row.kind, Kind::Limit | Kind::Property(_))).then_some(first)
}

fn hasty_overload(row: &TestRow) -> Option<Overload> {
    let has_reals = row.judged.as_ref()?.slots.iter().any(|slot| slot.is_input && slot.element.is_floating());
    watched_overload(row).filter(|_| has_reals && matches!(row.kind, Kind::Limit))
}

/// The files to link, each before those that it calls.
pub fn libraries(runner: &Runner, driver: &Driver) -> Fallible<Vec<PathBuf>> {
    let Runner { toolchain, sources, target, build, .. } = *runner;
    let specs = &sources.resolved.library.specs;
    let library = |&spec: &usize| match runner.given {
        // A probe's helpers are ours, and so are the other builtins that the file lacks.
        Some(given) if !specs[spec].helper && (spec == driver.index || given.has_any(specs[spec].function_names())) => {
            Ok(Vec::new())
        }
        None if spec == driver.index && driver.purpose == Purpose::Watched => {
            let (exported, inner) = toolchain.objects(sources, spec, target, build, Checks::UndefinedBehaviour)?;
            Ok([exported, inner].concat())
        }
        _ => toolchain.library(sources, spec, target, build).map(|library| vec![library]),
    };
    let is_defined =
        |spec: &usize| sources.resolved.plan(*spec, target).is_some_and(|plan| !plan.imported || specs[*spec].helper);
    let callees = Vec::from_iter(driver.callees().into_iter().filter(is_defined));
    let mut files = callees.par_iter().map(library).collect::<Fallible<Vec<_>>>()?.concat();
    match runner.given {
        Some(given) => files.push(given.path.clone()),
        None => {
            for abi in &driver.abis {
                files.push(toolchain.c_library(sources, driver.index, abi, target, build)?);
            }
        }
    }
    Ok(files)
}

/// The linker's complaint, in short.
fn undefined_names(printed: String) -> String {
    let names = printed.lines().filter_map(|line| line.split_once("undefined reference to `")?.1.strip_suffix('\''));
    match Vec::from_iter(BTreeSet::from_iter(names)) {
        names if names.is_empty() => printed,
        names => format!("the code calls what nothing here defines: {}", some_of(&names, ", ")),
    }
}
