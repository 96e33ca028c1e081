//! Evidence that every overload exists, links and is right.

mod coverage;
mod given;
mod html;
mod linking;
mod lowering;
mod modelled;
mod narrow;
mod passes;
mod report;
mod values;

pub use html::html;
pub use report::*;
pub(crate) use values::MODELS_FOLDER;

use crate::Project;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::language::types::Gentypes;
use crate::model::{Build, Code, Library, Spec, Target};
use crate::resolve::Resolved;
use crate::toolchain::{Declared, Fallible, Sources, Symbols, Tool, Toolchain};
use given::Given;
use indicatif::ProgressBar;
use passes::Pass;
use rayon::prelude::*;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use values::{Harness, Runner};

pub const DEFAULT_SAMPLES: u64 = 24_000;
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
    options: &'a Options,
    given: Option<&'a Given>,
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
    verify_library(project, toolchain, options, functions, None, progress)
}

/// Judges `file`, if there is one, in place of what the specs would make.
pub(crate) fn verify_library(
    project: &Project,
    toolchain: &Toolchain,
    options: &Options,
    functions: &BTreeSet<String>,
    file: Option<&Path>,
    progress: &ProgressBar,
) -> Result<Report, Diagnostics> {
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
    let chosen = if named.is_empty() { (0..library.specs.len()).collect() } else { named.clone() };
    let given = file.map(|file| Given::read(toolchain, file)).transpose()?;
    let given = given.as_ref();
    if wants(Check::Values) {
        check_types(whole, options, &chosen)?;
    }
    let place = place(library, toolchain, options, given)?;

    let harness = wants(Check::Values).then(|| Harness::prepare(toolchain, library)).transpose()?;
    let mut passes = Vec::new();
    if let (Some((target, build)), Some(_)) = (place, &harness) {
        let first = Pass::new(whole, target, build, &chosen);
        passes = match (given, &options.as_target) {
            (Some(_), _) => vec![first],
            (None, Some(_)) => vec![first.with_models(whole)?],
            (None, None) => {
                let others = first.others(whole, &chosen, !named.is_empty())?;
                [first].into_iter().chain(others).collect()
            }
        };
    }
    let callers = library.targets.iter().flat_map(|target| passes::with_callers(whole, &named, &target.name));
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
    let abis = crate::load::products(&project.workspace, library)?.abis;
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
            specs_by_name: &specs_by_name,
            abis: abis
                .iter()
                .filter(|abi| abi.targets.contains(&pass.target.name))
                .map(|abi| abi.name.clone())
                .collect(),
            contracts: options.contract,
            label: &pass.label,
        };
        runners.push(runner.with_models(&project.workspace)?);
    }

    let run = Run { toolchain, sources: &sources, whole, options, given, specs_by_name: &specs_by_name, progress };
    // A file with C names alone is no OpenCL library, and lacks nothing.
    let is_opencl = given.is_none_or(|given| given.has_any(specs_by_name.keys().cloned()));
    let platforms = match is_opencl && options.checks.iter().any(|&check| check != Check::Values) {
        true => platforms(&run, place.filter(|_| given.is_some()).map(|(_, build)| build))?,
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
    Ok(Report {
        passed: rows.iter().all(Row::passed),
        modelled_target: options.as_target.clone().or(foreign),
        coverage,
        rows,
    })
}

/// What is done for one spec, and the index of the platform or the runner that it is done on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Job {
    Platform(usize),
    /// Of a helper's caller, whose other checks could not fail by the helper alone.
    Lowering(usize),
    Values(usize),
}

fn run_jobs(run: &Run, mut jobs: Vec<(usize, Job)>, runners: &[Runner], platforms: &[Platform]) -> Vec<Row> {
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

/// The build whose values are checked. A target with none of its own takes the host's.
fn place<'a>(
    library: &'a Library,
    toolchain: &Toolchain,
    options: &Options,
    given: Option<&Given>,
) -> Result<Option<(&'a Target, &'a Build)>, Diagnostic> {
    let name = options.as_target.as_deref();
    let as_build = library.builds().find(|(_, build)| Some(build.name.text.as_str()) == name);
    let target = match name.map(|name| library.target(name)) {
        Some(Err(unknown)) if as_build.is_none() => return Err(unknown),
        found => found.and_then(Result::ok),
    };
    Ok(match (given, target) {
        (Some(given), _) => Some(given.build(library, name, &toolchain.tools.default_triple)?),
        (None, Some(target)) => {
            target.builds.first().or(library.host().map(|(_, build)| build)).map(|build| (target, build))
        }
        (None, None) => as_build.or(library.host()),
    })
}

fn check_types(resolved: &Resolved, options: &Options, chosen: &BTreeSet<usize>) -> Result<(), Diagnostic> {
    let specs = || chosen.iter().map(|&spec| &resolved.library.specs[spec]);
    if specs().any(|spec| !spec.generic || !(spec.gentypes() & options.gentypes).is_empty()) || chosen.is_empty() {
        return Ok(());
    }
    let names = |gentypes: Gentypes| Vec::from_iter(gentypes.elements().map(|element| element.name())).join(", ");
    let which = some_of(&Vec::from_iter(specs().map(|spec| format!("`{}`", spec.name))), ", ");
    Err(Diagnostic::new(format!("{which} has no overload for {}", names(options.gentypes)))
        .help(format!("the types are {}", names(specs().map(Spec::gentypes).collect()))))
}

fn nothing_to_check(options: &Options, file: Option<&Path>, are_named: bool) -> Diagnostic {
    let checks = Vec::from_iter(options.checks.iter().map(|check| check.name())).join(", ");
    let what = if are_named { "what was named" } else { "any spec" };
    let reason = match (file, &options.as_target, &options.checks[..]) {
        (Some(file), ..) => format!("{} does not define {what}, or no test of it can run here", file.display()),
        (_, _, [Check::Lowering]) => format!("there is no [[lowering]] for {what}"),
        (_, Some(target), _) => {
            format!("`{target}` has no code to run for {what}: it lacks it, imports it or has it `compiled_only`")
        }
        _ if are_named => "a helper has no coverage, and what no target defines has no values".to_owned(),
        _ => "the workspace has no spec that a build defines".to_owned(),
    };
    Diagnostic::new(format!("nothing to check ({checks})")).help(reason)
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

fn platforms<'a>(run: &Run<'a>, only: Option<&Build>) -> Result<Vec<Platform<'a>>, Diagnostic> {
    let builds: Vec<_> = run
        .sources
        .resolved
        .library
        .builds()
        .filter(|(_, build)| only.is_none_or(|only| only.name.text == build.name.text))
        .collect();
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
    let library = match run.library(index, platform) {
        Ok(library) => library,
        Err(printed) => return vec![compiled(Err(printed))],
    };
    let mut rows = Vec::from_iter(has_coverage.then(|| coverage::check(run, index, platform)));
    if has_linking && spec.helper {
        // Its callers take it to machine code.
        rows.push(compiled(Ok(())));
    } else if has_linking {
        rows.extend(linking::check(run, index, platform, &library));
    }
    if has_lowering {
        rows.extend(lowering::check(run, spec, platform.build, &library));
    }
    rows
}
