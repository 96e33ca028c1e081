//! Evidence that every overload exists, links and is right.

mod coverage;
mod given;
mod html;
mod jobs;
mod linking;
mod lowering;
mod modelled;
mod narrow;
mod passes;
mod report;
mod request;
mod values;

pub use html::html;
pub use report::*;
pub(crate) use values::{BackEnd, MODELS_FOLDER, Pack, find_peer};

use crate::Project;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::language::types::Gentypes;
use crate::model::{Build, Products, Spec, Target};
use crate::resolve::Resolved;
use crate::toolchain::{Declared, Fallible, Sources, Symbols, Toolchain};
use given::Given;
use indicatif::ProgressBar;
use jobs::{Job, platforms, run_jobs};
use passes::{Pass, Scope};
use request::{check_types, nothing_to_check, place, what_it_has};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use values::{Device, Harness, Runner};

pub const DEFAULT_SAMPLES: u64 = 24_000;
/// As in the harness.
const THOROUGH_SAMPLES: u64 = 100_000;
pub(crate) const DEFAULT_SEED: u64 = 1;

#[derive(Debug, Clone)]
pub struct Options {
    /// Indices of specs. Empty for all.
    pub specs: BTreeSet<usize>,
    pub checks: Vec<Check>,
    /// Runs the code of this target, or of this build, on the host, over models of its instructions.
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
    products: &'a Products,
    options: &'a Options,
    given: Option<&'a Given>,
    /// Runs the calls, if the harness does not.
    device: Option<&'a dyn Device>,
    /// Takes the rows, which then do not run.
    pack: Option<&'a Pack>,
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
    verify_library(project, toolchain, options, functions, Subject::default(), progress).map(|(report, _)| report)
}

/// What is judged in place of the specs' code on the host.
#[derive(Default, Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub file: Option<&'a Path>,
    pub back_end: Option<BackEnd>,
    /// Bitcode that a device times beside it.
    pub peer: Option<&'a Path>,
    pub pack: Option<&'a Pack>,
}

/// Also gives a program that prints times, if the device has one and every row has passed.
pub(crate) fn verify_library(
    project: &Project,
    toolchain: &Toolchain,
    options: &Options,
    functions: &BTreeSet<String>,
    subject: Subject,
    progress: &ProgressBar,
) -> Result<(Report, Option<PathBuf>), Diagnostics> {
    let Subject { file, back_end, pack, .. } = subject;
    let wants = |check| options.checks.contains(&check);
    let whole = &project.resolved;
    let library = &whole.library;
    let mut specs_by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, spec) in library.specs.iter().enumerate() {
        spec.function_names().into_iter().for_each(|name| specs_by_name.entry(name).or_default().push(index));
    }
    let mut named = options.specs.clone();
    for name in functions {
        named.extend(specs_by_name.get(name).ok_or_else(|| Diagnostic::new(format!("unknown function `{name}`")))?);
    }
    let mut chosen = if named.is_empty() { (0..library.specs.len()).collect() } else { named.clone() };
    let given = file.map(|file| Given::read(toolchain, file)).transpose()?;
    let given = given.as_ref();
    if wants(Check::Values) {
        check_types(whole, options, &chosen)?;
    }
    let products = &project.products()?;
    let place = place(library, products, toolchain, options, given)?;
    if let Some((target, _)) = place {
        let has = what_it_has(whole, products, &target.name);
        chosen.retain(|&spec| has(spec));
    }

    let harness = wants(Check::Values).then(|| Harness::prepare(toolchain, library)).transpose()?;
    let scope = Scope { whole, products, are_named: !named.is_empty() };
    let mut passes = Vec::new();
    if let (Some((target, build)), Some(_)) = (place, &harness) {
        let first = Pass::new(scope, target, build, &chosen);
        passes = match (given, &options.as_target) {
            (Some(_), _) => vec![first],
            _ if back_end.is_some() => vec![first],
            (None, Some(_)) => vec![first.with_models(whole)?],
            (None, None) => {
                let others = first.others(scope, &chosen)?;
                [first].into_iter().chain(others).collect()
            }
        };
    }
    let callers = library.targets.iter().flat_map(|target| scope.with_callers(&named, &target.name));
    let callers = BTreeSet::from_iter(callers.filter(|spec| !named.contains(spec)));
    let narrow = |resolved: &Resolved| {
        (!functions.is_empty()).then(|| narrow::narrow(resolved, &(&options.specs | &callers), functions))
    };
    let narrowed = narrow(whole);
    let sources = match &narrowed {
        Some(narrowed) => Sources::rendered(narrowed, &project.templates)?,
        None => Sources::shipped(project),
    };
    for pass in &mut passes {
        pass.resolved = pass.resolved.take().map(|resolved| narrow(&resolved).unwrap_or(resolved));
    }
    let mut own_sources = Vec::new();
    for resolved in passes.iter().flat_map(|pass| &pass.resolved) {
        own_sources.push(Sources::rendered(resolved, &project.templates)?);
    }
    let mut own_sources = own_sources.iter();
    let mut device = None;
    if let (Some(back_end), Some(harness), Some((_, build))) = (back_end, &harness, place) {
        let opened = back_end.open(toolchain, harness, build, subject)?;
        if pack.is_none() {
            progress.suspend(|| eprintln!("Running on {}.", opened.name()));
        }
        device = Some((back_end, opened));
    }
    let is_anyones = back_end.is_some_and(|back_end| !back_end.links_library()) && options.as_target.is_none();
    let mut runners = Vec::new();
    for (pass, harness) in passes.iter().filter_map(|pass| Some((pass, harness.as_ref()?))) {
        let runner = Runner {
            toolchain,
            harness,
            sources: pass.resolved.as_ref().and_then(|_| own_sources.next()).unwrap_or(&sources),
            given,
            target: &pass.target.name,
            build: pass.build,
            models: Default::default(),
            back_end: device.as_ref().map(|&(back_end, _)| back_end),
            claimants: [&pass.target.name]
                .into_iter()
                .chain(products.bases.get(&pass.target.name))
                .filter(|_| !is_anyones)
                .map(String::as_str)
                .collect(),
            specs_by_name: &specs_by_name,
            abis: products
                .abis
                .iter()
                .filter(|abi| abi.targets.contains(&pass.target.name))
                .map(|abi| abi.name.clone())
                .collect(),
            contracts: options.contract,
            is_long: options.exhaustive || options.samples > THOROUGH_SAMPLES,
            label: &pass.label,
        };
        runners.push(runner.with_models(&project.workspace)?);
    }

    let run = Run {
        device: device.as_ref().map(|(_, device)| device.as_ref()),
        pack,
        toolchain,
        sources: &sources,
        whole,
        products,
        options,
        given,
        specs_by_name: &specs_by_name,
        progress,
    };
    // A file with C names alone is no OpenCL library, and lacks nothing.
    let is_opencl = given.is_none_or(|given| given.has_any(specs_by_name.keys().cloned()));
    let platforms = match is_opencl && options.checks.iter().any(|&check| check != Check::Values) {
        true => {
            // One that is not ordinary is checked only when it is asked for, and then alone.
            let alone = place.filter(|(target, build)| given.is_some() || !products.is_ordinary(target, build));
            platforms(&run, alone.map(|(_, build)| build), &named)?
        }
        false => Vec::new(),
    };
    let values = passes
        .iter()
        .enumerate()
        .flat_map(|(index, pass)| pass.specs.iter().map(move |&spec| (spec, Job::Values(index))));
    let mut jobs = Vec::from_iter(values);
    for index in 0..platforms.len() {
        jobs.extend(chosen.iter().map(|&spec| (spec, Job::Platform(index))));
        jobs.extend(callers.iter().map(|&spec| (spec, Job::Lowering(index))));
    }
    let rows = run_jobs(&run, jobs, &runners, &platforms);
    if rows.is_empty() && options.shard.1 == 1 {
        return Err(nothing_to_check(options, file, !named.is_empty()).into());
    }

    let has_totals = wants(Check::Coverage) && named.is_empty() && options.shard.1 == 1;
    let coverage =
        platforms.iter().filter(|_| has_totals).map(|platform| coverage::totals(&run, platform, &rows)).collect();
    let foreign =
        place.filter(|(_, build)| given.is_some() && build.triple.is_some()).map(|(target, _)| target.name.clone());
    let passed = rows.iter().all(Row::passed);
    let timer = match (run.device, &runners[..], &passes[..]) {
        (Some(device), [runner], [pass]) if passed => device.timer(&run, runner, &pass.specs),
        _ => Ok(None),
    };
    let timer = timer.map_err(|printed| Diagnostic::new("cannot build the timings").help(printed))?;
    let report = Report {
        passed,
        modelled_target: options
            .as_target
            .clone()
            .filter(|_| given.is_none() || foreign.is_some())
            .or(foreign)
            .filter(|_| back_end.is_none()),
        coverage,
        rows,
    };
    Ok((report, timer))
}

impl Run<'_> {
    /// The bitcode that exports the spec.
    fn library(&self, spec: usize, platform: &Platform) -> Fallible<PathBuf> {
        match self.given.filter(|_| !self.whole.library.specs[spec].helper) {
            Some(given) => Ok(given.path.clone()),
            None => self.toolchain.library(self.sources, spec, &platform.target.name, platform.build),
        }
    }

    fn symbols(&self, library: &Path) -> Fallible<Cow<'_, Symbols>> {
        match self.given.filter(|given| given.path == library) {
            Some(given) => Ok(Cow::Borrowed(&given.symbols)),
            None => self.toolchain.symbols(library).map(Cow::Owned),
        }
    }

    fn is_in_shard(&self, item: usize) -> bool {
        item as u64 % self.options.shard.1 == self.options.shard.0
    }

    /// The specs that give `target` overloads of any of this spec's names.
    fn namesakes(&self, spec: &Spec, target: &str) -> BTreeSet<usize> {
        let specs = spec.function_names().into_iter().flat_map(|name| &self.specs_by_name[&name]);
        specs.copied().filter(|&spec| self.sources.resolved.plan(spec, target).is_some()).collect()
    }
}
