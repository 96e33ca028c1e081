//! Shares out the checks of one run among the cores.

use super::values::{self, Runner};
use super::{Check, Platform, Row, Run, coverage, linking, lowering};
use crate::diagnostic::Diagnostic;
use crate::model::{Build, Code, Target};
use crate::toolchain::Tool;
use rayon::prelude::*;
use std::collections::BTreeSet;

/// What is done for one spec, and the index of the platform or the runner that it is done on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Job {
    Platform(usize),
    /// Of a helper's caller, whose other checks could not fail by the helper alone.
    Lowering(usize),
    Values(usize),
}

pub fn run_jobs(run: &Run, mut jobs: Vec<(usize, Job)>, runners: &[Runner], platforms: &[Platform]) -> Vec<Row> {
    let specs = &run.whole.library.specs;
    let sizes = Vec::from_iter(specs.iter().map(|spec| spec.overloads().count()));
    // The largest first, so that no core is left waiting for one at the end. Values begin with the longest compile.
    jobs.sort_by_key(|&(spec, job)| std::cmp::Reverse((sizes[spec], spec, job)));
    run.progress.inc_length(jobs.len() as u64);
    let work = |&(spec, job): &(usize, Job)| {
        run.progress.set_message(specs[spec].name.clone());
        let rows = match job {
            Job::Values(runner) => values::check(run, &runners[runner], spec),
            _ if !run.is_in_shard(spec) => Vec::new(),
            Job::Platform(platform) => check_on_platform(run, spec, &platforms[platform], &run.options.checks),
            Job::Lowering(_) if !run.options.checks.contains(&Check::Lowering) => Vec::new(),
            Job::Lowering(platform) => check_on_platform(run, spec, &platforms[platform], &[Check::Lowering]),
        };
        run.progress.inc(1);
        (spec, job, rows)
    };
    let mut results: Vec<_> = jobs.iter().par_bridge().map(work).collect();
    results.sort_by_key(|&(spec, job, _)| (spec, job));
    results.into_iter().flat_map(|(.., rows)| rows).collect()
}

/// With no `named` specs, each knows the overloads of every name.
pub fn platforms<'a>(
    run: &Run<'a>,
    only: Option<&Build>,
    named: &BTreeSet<usize>,
) -> Result<Vec<Platform<'a>>, Diagnostic> {
    let builds: Vec<_> = run
        .sources
        .resolved
        .library
        .builds()
        .filter(|(target, build)| {
            only.map_or(run.products.is_ordinary(target, build), |only| only.name.text == build.name.text)
        })
        .collect();
    let spv = builds.iter().any(|(_, build)| build.code == Code::Spv && !build.machines.is_empty());
    for tool in [Tool::Opt, Tool::Nm].into_iter().chain([Tool::SpirvVal, Tool::SpirvDis].into_iter().filter(|_| spv)) {
        run.toolchain.tools.path(tool).map_err(Diagnostic::new)?;
    }
    let names = BTreeSet::from_iter(named.iter().flat_map(|&spec| run.whole.library.specs[spec].function_names()));
    // What a given file lacks is judged by all that it has.
    let is_wanted = |name: &str| named.is_empty() || run.given.is_some() || names.contains(name);
    let platform = |&(target, build): &(&'a Target, &'a Build)| match run.toolchain.declared_among(build, is_wanted) {
        Ok(mut declared) => {
            declared.retain(|name, _| run.products.target_has(&target.name, name));
            Ok(Platform { target, build, declared })
        }
        Err(printed) => Err(Diagnostic::at(&build.name.span, "clang cannot compile for this build").help(printed)),
    };
    builds.par_iter().map(platform).collect()
}

fn check_on_platform(run: &Run, index: usize, platform: &Platform, checks: &[Check]) -> Vec<Row> {
    let resolved = run.sources.resolved;
    let spec = &resolved.library.specs[index];
    let wants = |check| checks.contains(&check);
    let is_ours = run.given.is_none() || !spec.helper;
    let has_lowering = wants(Check::Lowering) && is_ours && lowering::claims(spec, platform.build).next().is_some();
    let has_coverage = wants(Check::Coverage) && !spec.helper;
    let Some(plan) = resolved.plan(index, &platform.target.name) else {
        let lowerings = has_lowering.then(|| lowering::absent(spec, platform.build, &platform.target.name));
        return has_coverage
            .then(|| coverage::check(run, index, platform))
            .into_iter()
            .chain(lowerings.into_iter().flatten())
            .collect();
    };
    let has_linking = wants(Check::Linking) && is_ours && !plan.imported;
    if !(has_coverage || has_linking || has_lowering) {
        return Vec::new();
    }
    let compiled = |outcome| Row::new(spec, Check::Linking, &platform.build.name.text, outcome);
    // A helper's callers optimise it, and take it to machine code.
    if spec.helper && !has_lowering {
        return vec![compiled(run.toolchain.check_library(run.sources, index, &platform.target.name, platform.build))];
    }
    let library = match run.library(index, platform) {
        Ok(library) => library,
        Err(printed) => return vec![compiled(Err(printed))],
    };
    let mut rows = Vec::from_iter(has_coverage.then(|| coverage::check(run, index, platform)));
    if has_linking && spec.helper {
        rows.push(compiled(Ok(())));
    } else if has_linking {
        rows.extend(linking::check(run, index, platform, &library));
    }
    if has_lowering {
        rows.extend(lowering::check(run, spec, platform.build, &library));
    }
    rows
}
