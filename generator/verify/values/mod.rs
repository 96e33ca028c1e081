//! Runs each overload on the host or a device, against the spec's reference.

mod c_names;
mod cases;
mod device;
mod driver;
mod harness;
mod host;
mod models;
mod plan;
mod program;
mod retarget;
mod rewritten;
mod runner;
mod subject;
mod tables;
mod watch;

pub use cases::case_applies;
pub(super) use device::Device;
pub use device::{Pack, find_peer};
pub use harness::{Harness, PROBE_HEADER};
pub use models::FOLDER as MODELS_FOLDER;
pub use runner::{BackEnd, Runner};

use super::{Accuracy, Check, Row, Run, Tally};
use crate::model::{Overload, Spec};
use crate::toolchain::{Fallible, Key, run};
use harness::{has_library, how_to_install};
use plan::{Kind, TestRow};
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What shows that two names mean one function needs few.
const OTHER_NAME_SAMPLES: u64 = 480;
/// An exhaustive run is cut into this many processes, to use every core.
const EXHAUSTIVE_PARTS: u64 = 32;
/// The harness takes floats in runs of this length.
const FLOAT_RUN: u64 = 64;

pub fn check(run: &Run, runner: &Runner, index: usize) -> Vec<Row> {
    let resolved = runner.resolved();
    let spec = &resolved.library.specs[index];
    let row =
        |subject: &str, outcome| Row::new(spec, Check::Values, format!("{subject} {}", runner.label).trim(), outcome);
    let is_defined = resolved.defines(index, runner.target);
    let reached = resolved.reach(index, runner.target).into_iter();
    let reached = reached.filter_map(|spec| Some((spec, resolved.plan(spec, runner.target)?)));
    let mut bodies = reached.flat_map(|(spec, plan)| {
        plan.choices.iter().map(move |c| &resolved.library.specs[spec].impls[c.implementation])
    });
    let runs_here = is_defined && !(runner.build.triple.is_some() && bodies.any(|body| body.compiled_only));
    if runner.given.is_none()
        && runner.label.is_empty()
        && let Err(failure) = check_is_tested(run, runner, index, runs_here)
    {
        return vec![row("untested", Err(failure))];
    }
    if !runs_here {
        return Vec::new();
    }

    let prepare = || {
        let rows = rows(run, runner, spec)?;
        let program = (!rows.is_empty()).then(|| build(run, runner, index, &rows)).transpose()?;
        Ok((rows, program.map(|path| Ok::<_, String>((Key::of_file(&path)?, path))).transpose()?))
    };
    let (rows, (key, program)) = match prepare() {
        Ok((rows, Some(program))) => (rows, program),
        Ok((_, None)) => return Vec::new(),
        Err(failure) => return vec![row("build", Err(failure))],
    };
    if let Some(pack) = run.pack {
        pack.add_program(&format!("values/{}", spec.name), &program);
        let add = |(number, test_row): (usize, &TestRow)| {
            let arguments = arguments(number, "sample", run.options.seed, run.options.samples);
            pack.add_row(&spec.name, number, &arguments, test_row.limit(), &test_row.subject());
            row(&test_row.subject(), Ok(()))
        };
        return rows.iter().enumerate().map(add).collect();
    }
    // A driver may change behind the same program.
    let key = runner.back_end.is_none_or(|back_end| back_end == BackEnd::Qemu).then_some(key);
    let check = |(number, test_row): (usize, &TestRow)| {
        let (tally, accuracy) = check_row(run, Program { path: &program, key, row: number }, test_row, index + number)?;
        // The host's C library may lack every name of the row.
        let has_run =
            !tally.as_ref().is_ok_and(|tally| tally.samples == 0 && matches!(test_row.kind, Kind::OtherNames));
        let accuracy = accuracy.filter(|_| runner.label.is_empty());
        has_run.then(|| Row { accuracy, ..row(&test_row.subject(), tally.map(drop)) })
    };
    rows.par_iter().enumerate().filter_map(check).collect()
}

fn build(run: &Run, runner: &Runner, index: usize, rows: &[TestRow]) -> Fallible<PathBuf> {
    if let Some(name) = rows.iter().flat_map(|row| &row.test.libraries).find(|name| !has_library(run.toolchain, name)) {
        return Err(format!("cannot find the library `{name}`; {}", how_to_install(name)));
    }
    match run.device {
        Some(device) => device::program::build(runner, device, index, rows),
        None => program::build(runner, index, rows),
    }
}

/// Those that were asked for, with just the functions that the library has.
fn rows<'a>(run: &Run, runner: &Runner, spec: &'a Spec) -> Fallible<Vec<TestRow<'a>>> {
    let overloads = Vec::from_iter(spec.overloads());
    let place = |overload: &Overload| (overload.function, overload.gentype, overload.space.map(|space| space.name()));
    let has = match run.device {
        Some(_) if spec.helper => return Ok(Vec::new()),
        Some(device) => device.has(runner, spec, &overloads)?,
        None => runner.library_has(spec, &overloads)?,
    };
    let is_lacking = |&(overload, has): &(&Overload, bool)| {
        let name = spec.signature(*overload).name.at(overload.gentype);
        !has || (run.device.is_some() && !run.products.target_has(runner.target, &name))
    };
    let absent =
        HashSet::<_>::from_iter(overloads.iter().zip(has).filter(is_lacking).map(|(overload, _)| place(overload)));
    let is_wanted = |overload: &Overload| !spec.generic || run.options.gentypes.contains(overload.gentype);
    let mut rows = plan::rows(spec, &runner.claimants)?;
    rows.retain(|row| run.device.is_none() || device::can_run(runner, row));
    for row in &mut rows {
        let has_variant = |relaxed: &crate::model::Relaxed| {
            runner.given.is_none_or(|given| given.has_any([relaxed.callee.text.clone()]))
        };
        let can_call = !matches!(row.kind, Kind::OtherNames) || spec.relaxed.iter().all(has_variant);
        row.present.retain(|overload| can_call && is_wanted(overload) && !absent.contains(&place(overload)));
        row.c_names.iter_mut().for_each(|function| function.name = runner.sources.names.respell(function.name.clone()));
        row.c_names.retain(|function| {
            runner.back_end.is_none_or(BackEnd::links_library) && runner.abis.contains(&function.abi)
        });
        row.c_names.retain(|function| match runner.given {
            Some(given) => is_wanted(&function.overload) && given.defines(&function.name),
            None => is_wanted(&function.overload) && !absent.contains(&place(&function.overload)),
        });
        if runner.given.is_some()
            || run.device.is_some()
            || runner.build.triple.is_some()
            || !row.overloads.iter().any(is_wanted)
        {
            row.meanings.clear();
        }
    }
    let has_case = |row: &TestRow| !matches!(row.kind, Kind::Cases) || cases::any_is_present(spec, row);
    rows.retain(|row| {
        (!row.present.is_empty() || !row.c_names.is_empty() || !row.meanings.is_empty()) && has_case(row)
    });
    Ok(rows)
}

/// What runs nowhere here, such as a work-item function, counts as tested if its lowering is.
fn check_is_tested(run: &Run, runner: &Runner, index: usize, runs_here: bool) -> Fallible<()> {
    let resolved = run.whole;
    let spec = &resolved.library.specs[index];
    for caller in spec.tests.iter().flat_map(|test| &test.through) {
        let found = resolved.library.specs.iter().position(|spec| spec.name == caller.text);
        let calls_it = |found: usize| {
            found != index && resolved.library.targets.iter().any(|t| resolved.runs(found, index, &t.name))
        };
        if !found.is_some_and(calls_it) {
            return Err(format!("{}: no spec named `{}` calls `{}`", caller.span.place(), caller.text, spec.name));
        }
    }
    let judges = spec
        .tests
        .iter()
        .filter(|test| test.reference.is_some() || test.probe.is_some() || (spec.helper && !test.through.is_empty()));
    let judges = Vec::from_iter(judges.filter(|test| !runs_here || test.claims().hold_on(runner.target)));
    match spec.overloads().find(|&overload| !judges.iter().any(|test| test.selection.contains(overload))) {
        Some(overload) if runs_here || spec.lowerings.is_empty() => {
            Err(format!("{}: no [test] with a reference or a probe covers {}", spec.path, spec.describe(overload)))
        }
        _ => Ok(()),
    }
}

#[derive(Clone, Copy)]
struct Program<'a> {
    path: &'a Path,
    /// Of its contents, if they decide what it prints.
    key: Option<Key>,
    row: usize,
}

/// `None` if the row is another shard's.
fn check_row(
    run: &Run,
    program: Program,
    row: &TestRow,
    shard_index: usize,
) -> Option<(Fallible<Tally>, Option<Accuracy>)> {
    let options = run.options;
    let exhaustive = options.exhaustive && row.takes_all_floats();
    if !exhaustive && !run.is_in_shard(shard_index) {
        return None;
    }
    // All floats leave the larger sample nothing to find, but the usual one tries every width and flushing.
    let samples = if exhaustive { options.samples.min(super::DEFAULT_SAMPLES) } else { options.samples };
    let samples = if matches!(row.kind, Kind::OtherNames) { OTHER_NAME_SAMPLES } else { samples };
    let mut tally = execute(run, program, "sample", options.seed, samples);
    if exhaustive {
        tally = tally.and_then(|sampled| all_floats(run, program, sampled));
    }
    let accuracy = tally.as_ref().ok().zip(row.limit()).map(|(tally, limit)| Accuracy {
        function: row.function.clone(),
        gentype: row.gentype.clone(),
        limit,
        tally: tally.clone(),
    });
    Some((tally, accuracy))
}

fn all_floats(run: &Run, program: Program, sampled: Tally) -> Fallible<Tally> {
    let (shard, shards) = run.options.shard;
    let boundary = |part: u64| {
        ((1u128 << 32) * u128::from(part) / u128::from(EXHAUSTIVE_PARTS * shards)) as u64 / FLOAT_RUN * FLOAT_RUN
    };
    run.progress.inc_length(EXHAUSTIVE_PARTS);
    let part = |part: u64| {
        // Shards take turns, because some ranges of floats are much slower than others.
        let part = part * shards + shard;
        let tally = execute(run, program, "floats", boundary(part), boundary(part + 1));
        run.progress.inc(1);
        tally
    };
    let parts: Vec<Tally> =
        Vec::from_iter(0..EXHAUSTIVE_PARTS).into_par_iter().with_max_len(1).map(part).collect::<Fallible<_>>()?;
    let mut total = Tally { samples: 0, exhaustive: shards == 1, ..sampled };
    for part in parts {
        total.samples += part.samples;
        total.exhaustive &= part.exhaustive;
        total.absolute |= part.absolute;
        total.plot.extend(part.plot);
        if part.worst > total.worst {
            (total.worst, total.input) = (part.worst, part.input);
        }
    }
    Ok(total)
}

fn arguments(row: usize, mode: &str, first: u64, second: u64) -> [String; 4] {
    [row.to_string(), mode.to_owned(), first.to_string(), second.to_string()]
}

fn execute(context: &Run, program: Program, mode: &str, first: u64, second: u64) -> Fallible<Tally> {
    let arguments = arguments(program.row, mode, first, second);
    let execute = || run(Command::new(program.path).args(&arguments), "");
    let printed = match program.key {
        Some(key) => context.toolchain.cache.text(Key::of(("passed", key, &arguments)), |_| execute())?,
        None => execute()?,
    };
    serde_json::from_str(&printed).map_err(|error| format!("cannot read what the harness printed ({error}): {printed}"))
}
