//! Runs each overload on the host, against the spec's reference.

mod cases;
mod driver;
mod host;
mod plan;
mod subject;
mod tables;

pub use cases::case_applies;
pub use host::Host;

use super::{Accuracy, Check, Row, Run, Tally};
use crate::model::Spec;
use crate::toolchain::{Fallible, Key, run};
use plan::TestRow;
use rayon::prelude::*;
use std::path::Path;
use std::process::Command;

/// An exhaustive run is cut into this many processes, to use every core.
const EXHAUSTIVE_PARTS: u64 = 32;
/// The harness takes floats in runs of this length.
const FLOAT_RUN: u64 = 64;

pub fn check(run: &Run, host: &Host, index: usize) -> Vec<Row> {
    let resolved = run.sources.resolved;
    let spec = &resolved.library.specs[index];
    let failed = |subject: &str, failure: String| vec![Row::new(spec, Check::Values, subject, Err(failure))];
    let is_defined_here = resolved.plan(index, &host.target).is_some_and(|plan| !plan.imported);
    let reached = resolved
        .reach(index, &host.target)
        .into_iter()
        .filter_map(|spec| Some((spec, resolved.plan(spec, &host.target)?)));
    let mut bodies = reached.flat_map(|(spec, plan)| {
        plan.choices.iter().map(move |c| &resolved.library.specs[spec].impls[c.implementation])
    });
    let runs_here = is_defined_here && !(run.options.as_target.is_some() && bodies.any(|body| body.compiled_only));
    if let Err(failure) = check_is_tested(run, index, runs_here) {
        return failed("untested", failure);
    }
    if !runs_here {
        return Vec::new();
    }

    let prepare = || {
        let rows = plan::rows(spec, &host.target)?;
        let program = (!rows.is_empty()).then(|| host.program(run, index, &rows)).transpose()?;
        Ok((rows, program.map(|path| Ok::<_, String>((Key::of_file(&path)?, path))).transpose()?))
    };
    let (rows, (key, program)) = match prepare() {
        Ok((rows, Some(program))) => (rows, program),
        Ok((_, None)) => return Vec::new(),
        Err(failure) => return failed("build", failure),
    };
    let is_wanted = |(_, row): &(usize, &TestRow)| {
        row.overloads.iter().any(|o| run.options.gentypes.contains(o.gentype)) || !spec.generic
    };
    let check = |(number, row)| check_row(run, spec, Program { path: &program, key, row: number }, row, index + number);
    rows.par_iter().enumerate().filter(is_wanted).filter_map(check).collect()
}

/// What runs nowhere here, such as a work-item function, counts as tested if its lowering is.
fn check_is_tested(run: &Run, index: usize, runs_here: bool) -> Fallible<()> {
    let resolved = run.whole;
    let spec = &resolved.library.specs[index];
    for caller in spec.tests.iter().flat_map(|test| &test.through) {
        let found = resolved.library.specs.iter().position(|spec| spec.name == caller.text);
        let calls_it = |found: usize| {
            found != index && resolved.library.targets.iter().any(|t| resolved.reach(found, &t.name).contains(&index))
        };
        // Under `--as` the library has one target, on which the helper may have no part.
        if run.options.as_target.is_none() && !found.is_some_and(calls_it) {
            return Err(format!("{}: no spec named `{}` calls `{}`", caller.span.place(), caller.text, spec.name));
        }
    }
    let judges = spec
        .tests
        .iter()
        .filter(|test| test.reference.is_some() || test.probe.is_some() || (spec.helper && !test.through.is_empty()));
    match spec.overloads().find(|&overload| !judges.clone().any(|test| test.selection.contains(overload))) {
        Some(overload) if runs_here || spec.lowerings.is_empty() => {
            Err(format!("{}: no [test] with a reference or a probe covers {}", spec.path, spec.describe(overload)))
        }
        _ => Ok(()),
    }
}

#[derive(Clone, Copy)]
struct Program<'a> {
    path: &'a Path,
    /// Of its contents.
    key: Key,
    row: usize,
}

/// `None` if the row is another shard's.
fn check_row(run: &Run, spec: &Spec, program: Program, row: &TestRow, shard_index: usize) -> Option<Row> {
    let options = run.options;
    let exhaustive = options.exhaustive && row.takes_all_floats();
    if !exhaustive && !run.is_in_shard(shard_index) {
        return None;
    }
    // All floats leave the larger sample nothing to find, but the usual one tries every width and flushing.
    let samples = if exhaustive { options.samples.min(super::DEFAULT_SAMPLES) } else { options.samples };
    let mut tally = execute(run, program, "sample", options.seed, samples);
    if exhaustive {
        tally = tally.and_then(|sampled| all_floats(run, program, sampled));
    }
    let judged = row.judged.as_ref().filter(|_| row.property.is_none());
    let accuracy = tally.as_ref().ok().zip(judged).map(|(tally, judged)| Accuracy {
        function: row.function.clone(),
        gentype: row.gentype.clone(),
        limit: judged.ulp,
        tally: tally.clone(),
    });
    Some(Row { accuracy, ..Row::new(spec, Check::Values, &row.subject(), tally.map(drop)) })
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

fn execute(context: &Run, program: Program, mode: &str, first: u64, second: u64) -> Fallible<Tally> {
    let arguments = [program.row.to_string(), mode.to_owned(), first.to_string(), second.to_string()];
    let key = Key::of(("passed", program.key, &arguments));
    let printed = context.toolchain.cache.text(key, |_| run(Command::new(program.path).args(&arguments), ""))?;
    serde_json::from_str(&printed).map_err(|error| format!("cannot read what the harness printed ({error}): {printed}"))
}
