//! Compiles calls to what a change reaches, before it and after.

use super::Status;
use super::inventory::{Entry, inventory};
use super::meaning::build_changes;
use super::reach::Reach;
use crate::Project;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::model::{Build, Code, Machine, Overload, Target};
use crate::toolchain::{Call, Cost, Fallible, KernelJob, Prototype, Sources, Toolchain};
use crate::toolchain::{kernel_name, kernels_by_lane};
use indexmap::IndexMap;
use indicatif::ProgressBar;
use rayon::prelude::*;
use serde::Serialize;
use std::collections::{BTreeSet, HashSet};

/// Beside the narrowest width, this one stands for the vectors.
const VECTOR_WIDTH: u8 = 4;
const KERNELS_PER_COMPILE: usize = 64;

#[derive(Debug, Default, Serialize)]
pub struct Codegen {
    pub measurements: Vec<Measurement>,
    /// The targets for which nothing had to be compiled.
    pub unreached: Vec<String>,
    /// Each spec and machine that has no earlier figures because clang refused it.
    pub broken_before: BTreeSet<String>,
}

/// A kernel that calls one overload.
#[derive(Debug, Serialize)]
pub struct Measurement {
    pub target: String,
    pub machine: String,
    pub spec: String,
    pub overload: String,
    pub before: Option<Cost>,
    pub after: Option<Cost>,
}

/// Some overloads that are in one spec now, and were in one spec or in none.
#[derive(Clone)]
struct Batch {
    spec: usize,
    old_spec: Option<usize>,
    overloads: Vec<Overload>,
    old_overloads: Vec<Overload>,
}

#[derive(Clone, Copy)]
struct Platform<'a> {
    target: &'a str,
    build: &'a Build,
    machine: &'a Machine,
}

impl Codegen {
    /// `only` holds indices into the library of `after`. If it is empty, every spec counts.
    pub fn between(
        before: &Project,
        after: &Project,
        only: &BTreeSet<usize>,
        toolchain: &Toolchain,
        progress: &ProgressBar,
    ) -> Result<Self, Diagnostics> {
        let mut codegen = Self::default();
        let mut jobs = Vec::new();
        let reach = Reach::new(before, after)?;
        let builds = build_changes(&before.resolved.library, &after.resolved.library);
        for target in &after.resolved.library.targets {
            let rebuilt = builds.iter().any(|build| build.target == target.name && build.status == Status::Changed);
            let is_reached = |&spec: &usize| {
                (only.is_empty() || only.contains(&spec))
                    && if rebuilt { reach.is_defined(spec, &target.name) } else { reach.covers(spec, &target.name) }
            };
            let reached: BTreeSet<usize> = (0..after.resolved.plans.len()).into_par_iter().filter(is_reached).collect();
            codegen.unreached.extend(reached.is_empty().then(|| target.name.clone()));
            let batches = batches(before, after, &target.name, &reached);
            jobs.extend(
                platforms(target).flat_map(|platform| batches.iter().map(move |batch| (platform, batch.clone()))),
            );
        }

        let old_sources = Sources::shipped(before);
        let sources = Sources::shipped(after);
        progress.inc_length(jobs.len() as u64);
        let compile = |(platform, batch): &(Platform, Batch)| {
            // A build that is new compiles the earlier sources with the flags that it has now.
            let mut old_platforms = before.resolved.library.targets.iter().flat_map(platforms);
            let same = |old: &Platform| (old.target, &old.machine.name) == (platform.target, &platform.machine.name);
            let old_platform = old_platforms.find(same).unwrap_or(*platform);
            let old =
                batch.old_spec.map(|spec| costs(toolchain, &old_sources, old_platform, spec, &batch.old_overloads));
            let new = costs(toolchain, &sources, *platform, batch.spec, &batch.overloads);
            progress.inc(1);
            (old, new)
        };
        let results: Vec<_> = jobs.par_iter().map(compile).collect();
        for ((platform, batch), (old, new)) in jobs.iter().zip(results) {
            let spec = &after.resolved.library.specs[batch.spec];
            let what = format!("{} for {}", spec.name, platform.machine.name);
            let new = new.map_err(|printed| Diagnostic::new(format!("cannot compile {what}")).help(printed))?;
            codegen.broken_before.extend(old.as_ref().is_some_and(Result::is_err).then_some(what));
            let old = old.and_then(Result::ok).unwrap_or_default();
            let rows = batch.overloads.iter().zip(new).enumerate().map(|(index, (&overload, after))| Measurement {
                target: platform.target.to_owned(),
                machine: platform.machine.name.clone(),
                spec: spec.full_name(),
                overload: spec.describe(overload),
                before: old.get(index).copied().flatten(),
                after,
            });
            codegen.measurements.extend(rows.filter(|row| row.before.is_some() || row.after.is_some()));
        }
        Ok(codegen)
    }

    pub fn changed(&self) -> impl Iterator<Item = &Measurement> {
        self.measurements.iter().filter(|row| row.before != row.after)
    }
}

fn platforms(target: &Target) -> impl Iterator<Item = Platform<'_>> {
    let machines = target.builds.iter().flat_map(|build| build.machines.iter().map(move |machine| (build, machine)));
    machines.map(|(build, machine)| Platform { target: &target.name, build, machine })
}

/// For each function and element type: the narrowest overload, a vector, and the narrowest whose own body changed.
fn batches(before: &Project, after: &Project, target: &str, reached: &BTreeSet<usize>) -> Vec<Batch> {
    let (old_entries, entries) = (inventory(&before.resolved, target), inventory(&after.resolved, target));
    let mut seen = HashSet::new();
    let mut groups: IndexMap<(usize, Option<usize>), Vec<_>> = IndexMap::new();
    for (name, entry) in entries.iter().filter(|(_, entry)| reached.contains(&entry.index) && is_usual_space(entry)) {
        let old = old_entries.get(name).filter(|old| old.exported || old.spec.helper);
        let Overload { function, gentype, .. } = entry.overload;
        let mut is_first = |changed: bool| seen.insert((entry.index, function, gentype.element, changed));
        let (narrowest, first_changed) =
            (is_first(false), old.is_none_or(|old| old.code != entry.code) && is_first(true));
        if narrowest || first_changed || gentype.width == VECTOR_WIDTH {
            let group = groups.entry((entry.index, old.map(|old| old.index))).or_default();
            group.push((entry.overload, old.map(|old| old.overload)));
        }
    }
    let mut batches = Vec::new();
    for (&(spec, old_spec), pairs) in &groups {
        batches.extend(pairs.chunks(KERNELS_PER_COMPILE).map(|pairs| Batch {
            spec,
            old_spec,
            overloads: pairs.iter().map(|&(overload, _)| overload).collect(),
            old_overloads: pairs.iter().filter_map(|&(_, old)| old).collect(),
        }));
    }
    batches
}

fn is_usual_space(entry: &Entry) -> bool {
    entry.overload.space == entry.spec.usual_space()
}

/// `None` for an overload that the build lacks.
fn costs(
    toolchain: &Toolchain,
    sources: &Sources,
    Platform { target, build, machine }: Platform,
    index: usize,
    overloads: &[Overload],
) -> Fallible<Vec<Option<Cost>>> {
    let spec = &sources.resolved.library.specs[index];
    let symbols = toolchain.mangled_names(build, spec, overloads)?;
    let present = overloads.iter().zip(&symbols).filter(|(_, symbol)| symbol.is_some());
    let prototypes: Vec<Prototype> = present.map(|(&overload, _)| Prototype::of(spec, overload)).collect();
    let declarations: String = prototypes.iter().map(Prototype::declaration).collect();
    let text = sources.names.respell(kernels_by_lane(&declarations, &Vec::from_iter(prototypes.iter().map(Call::to))));
    let library = toolchain.library(sources, index, target, build)?;
    let job = KernelJob::self_declared(&text, &library, build, machine);
    let listing = toolchain.callers_assembly(&job)?;
    let mut costs = (0..).map(|kernel| Cost::of(&listing, &kernel_name(kernel), build.code == Code::Ptx));
    Ok(symbols.iter().map(|symbol| symbol.as_ref().and_then(|_| costs.next())).collect())
}
