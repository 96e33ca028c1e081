//! Evidence that every overload exists, links and is right.

mod coverage;
mod html;
mod linking;
mod lowering;
mod modelled;
mod narrow;
mod report;
mod values;

pub use html::html;
pub use report::*;

use crate::Project;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::language::types::Gentypes;
use crate::model::{Build, Code, Spec, Target};
use crate::resolve::Resolved;
use crate::toolchain::{Declared, Sources, Tool, Toolchain};
use indicatif::ProgressBar;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

pub const DEFAULT_SAMPLES: u64 = 24_000;

#[derive(Debug, Clone)]
pub struct Options {
    /// Indices of specs. Empty for all.
    pub specs: BTreeSet<usize>,
    pub checks: Vec<Check>,
    /// Runs this target's bodies on the host, over their models.
    pub as_target: Option<String>,
    /// Values are checked only for these.
    pub gentypes: Gentypes,
    pub samples: u64,
    pub seed: u64,
    pub exhaustive: bool,
    /// Which part of the work to do, counted from 0, and of how many.
    pub shard: (u64, u64),
    /// Lets the compiler fuse every multiply and add that it can.
    pub contract: bool,
}

/// What the checks of one run share.
struct Run<'a> {
    toolchain: &'a Toolchain,
    /// Of the functions that are checked and what they call, if single functions were asked for.
    sources: &'a Sources<'a>,
    /// With every function.
    whole: &'a Resolved,
    options: &'a Options,
    /// Every function name, and the specs that define overloads of it.
    specs_by_name: &'a BTreeMap<String, Vec<usize>>,
    progress: &'a ProgressBar,
}

/// One build, with the overloads that clang declares for it.
struct Platform<'a> {
    target: &'a Target,
    build: &'a Build,
    declared: BTreeMap<String, Vec<Declared>>,
}

pub fn verify(
    project: &Project,
    toolchain: &Toolchain,
    options: &Options,
    progress: &ProgressBar,
) -> Result<Report, Diagnostics> {
    verify_functions(project, toolchain, options, &BTreeSet::new(), progress)
}

/// Checks the specs of `options`, and `functions` without the rest of their families.
pub fn verify_functions(
    project: &Project,
    toolchain: &Toolchain,
    options: &Options,
    functions: &BTreeSet<String>,
    progress: &ProgressBar,
) -> Result<Report, Diagnostics> {
    let wants = |check| options.checks.contains(&check);
    let library = &project.resolved.library;
    let mut specs_by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, spec) in library.specs.iter().enumerate() {
        spec.function_names().into_iter().for_each(|name| specs_by_name.entry(name).or_default().push(index));
    }
    let mut named = options.specs.clone();
    for name in functions {
        named.extend(specs_by_name.get(name).ok_or_else(|| Diagnostic::new(format!("unknown function `{name}`")))?);
    }
    let narrow = |whole| (!functions.is_empty()).then(|| narrow::narrow(whole, &options.specs, functions));

    let whole = &project.resolved;
    let narrowed = narrow(whole);
    let sources = Sources::new(narrowed.as_ref().unwrap_or(whole), &project.templates)?;
    let run = Run { toolchain, sources: &sources, whole, options, specs_by_name: &specs_by_name, progress };

    let modelled = options.as_target.as_ref().map(|target| modelled::resolve_as(library, target)).transpose()?;
    let narrowed = modelled.as_ref().and_then(narrow);
    let to_render = narrowed.as_ref().or(modelled.as_ref());
    let modelled_sources = to_render.map(|resolved| Sources::new(resolved, &project.templates)).transpose()?;
    let value_run = Run {
        sources: modelled_sources.as_ref().unwrap_or(&sources),
        whole: modelled.as_ref().unwrap_or(whole),
        ..run
    };
    let host = wants(Check::Values).then(|| values::Host::prepare(&value_run, library)).transpose()?;
    let platforms = match options.checks.iter().any(|&check| check != Check::Values) {
        true => platforms(&run)?,
        false => Vec::new(),
    };

    let is_chosen = |&spec: &usize| match &options.as_target {
        _ if !named.is_empty() => named.contains(&spec),
        Some(target) => modelled::differs_from_host(&project.resolved, spec, target),
        None => true,
    };
    let mut specs: Vec<usize> = (0..library.specs.len()).filter(is_chosen).collect();
    // The largest first, so that no core is left waiting for one at the end.
    specs.sort_by_cached_key(|&spec| std::cmp::Reverse(library.specs[spec].overloads().count()));
    // Values come first, as they begin with one long compile that no other core can help with.
    let places = host.iter().map(|_| None).chain((0..platforms.len()).map(Some));
    let jobs: Vec<(usize, Option<usize>)> =
        specs.iter().flat_map(|&spec| places.clone().map(move |place| (spec, place))).collect();
    progress.inc_length(jobs.len() as u64);
    let job = |&(spec, platform): &(usize, Option<usize>)| {
        progress.set_message(library.specs[spec].name.clone());
        let rows = match (platform, &host) {
            (Some(platform), _) if run.is_in_shard(spec) => check_on_platform(&run, spec, &platforms[platform]),
            (None, Some(host)) => values::check(&value_run, host, spec),
            _ => Vec::new(),
        };
        progress.inc(1);
        (spec, platform, rows)
    };
    let mut results: Vec<_> = jobs.iter().par_bridge().map(job).collect();
    results.sort_by_key(|&(spec, platform, _)| (spec, platform.is_none(), platform));
    let rows: Vec<Row> = results.into_iter().flat_map(|(.., rows)| rows).collect();

    let has_totals = wants(Check::Coverage) && named.is_empty() && options.shard.1 == 1;
    let coverage =
        platforms.iter().filter(|_| has_totals).map(|platform| coverage::totals(&run, platform, &rows)).collect();
    Ok(Report { passed: rows.iter().all(Row::passed), modelled_target: options.as_target.clone(), coverage, rows })
}

impl Run<'_> {
    fn is_in_shard(&self, item: usize) -> bool {
        item as u64 % self.options.shard.1 == self.options.shard.0
    }

    /// The specs that give `target` overloads of any of this spec's names.
    fn namesakes(&self, spec: &Spec, target: &str) -> BTreeSet<usize> {
        let specs = spec.function_names().into_iter().flat_map(|name| &self.specs_by_name[&name]);
        specs.copied().filter(|&spec| self.sources.resolved.plan(spec, target).is_some()).collect()
    }
}

fn platforms<'a>(run: &Run<'a>) -> Result<Vec<Platform<'a>>, Diagnostic> {
    let builds: Vec<_> = run.sources.resolved.library.builds().collect();
    let spv = builds.iter().any(|(_, build)| build.code == Code::Spv && !build.machines.is_empty());
    for tool in [Tool::Opt, Tool::Nm].into_iter().chain([Tool::SpirvVal, Tool::SpirvDis].into_iter().filter(|_| spv)) {
        run.toolchain.tools.path(tool).map_err(Diagnostic::new)?;
    }
    let platform = |&(target, build): &(&'a Target, &'a Build)| match run.toolchain.declared(build) {
        Ok(declared) => Ok(Platform { target, build, declared }),
        Err(printed) => Err(Diagnostic::at(&build.name.span, "clang cannot compile for this build").help(printed)),
    };
    builds.par_iter().map(platform).collect()
}

fn check_on_platform(run: &Run, index: usize, platform: &Platform) -> Vec<Row> {
    let resolved = run.sources.resolved;
    let spec = &resolved.library.specs[index];
    let wants = |check| run.options.checks.contains(&check);
    let claims_lowering = spec.lowerings.iter().flat_map(|lowering| &lowering.machines);
    let has_lowering =
        claims_lowering.into_iter().any(|name| platform.build.machines.iter().any(|machine| machine.name == *name));
    // A helper is compiled as part of its callers.
    let is_needed =
        (wants(Check::Lowering) && has_lowering) || (!spec.helper && (wants(Check::Coverage) || wants(Check::Linking)));
    let Some(plan) = resolved.plan(index, &platform.target.name).filter(|_| is_needed) else {
        return Vec::from_iter((wants(Check::Coverage) && !spec.helper).then(|| coverage::check(run, index, platform)));
    };
    let library = match run.toolchain.library(run.sources, index, &platform.target.name, platform.build) {
        Ok(library) => library,
        Err(printed) => return vec![Row::new(spec, Check::Linking, &platform.build.name.text, Err(printed))],
    };
    let mut rows = Vec::new();
    if wants(Check::Coverage) && !spec.helper {
        rows.push(coverage::check(run, index, platform));
    }
    if wants(Check::Linking) && !spec.helper && !plan.imported {
        rows.extend(linking::check(run, index, platform, &library));
    }
    if wants(Check::Lowering) {
        rows.extend(lowering::check(run, spec, platform.build, &library));
    }
    rows
}
