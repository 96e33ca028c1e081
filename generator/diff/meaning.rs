//! The difference between two libraries, in overloads, bodies and builds.

use super::inventory::{Entry, Side, inventory};
use super::{CNameChange, Status, c_names, exports};
use crate::model::{GENERIC, Library, Products, Spec};
use crate::resolve::{Resolved, Tier};
use indexmap::{IndexMap, IndexSet};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Serialize)]
pub struct Meaning {
    /// Whether a program that linked before may now fail to.
    pub breaking: bool,
    pub builds: Vec<BuildChange>,
    pub changes: Vec<BodyChange>,
    pub c_names: Vec<CNameChange>,
    pub callers: Vec<Callers>,
}

#[derive(Debug, Serialize)]
pub struct BuildChange {
    pub target: String,
    pub build: String,
    pub status: Status,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Effect {
    Removed,
    /// The result has another type or, for a C name, a parameter has.
    Retyped,
    Added,
    /// The body is of another [`Tier`].
    Moved,
    Changed,
}

impl Effect {
    /// Whether callers of an exported symbol stop linking, or link wrongly.
    pub(super) fn breaks(self) -> bool {
        matches!(self, Self::Removed | Self::Retyped)
    }
}

/// Some overloads of one spec to which the same thing happens.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize)]
pub struct BodyChange {
    /// `category/name`
    pub spec: String,
    pub effect: Effect,
    pub breaking: bool,
    pub before: Option<Tier>,
    pub after: Option<Tier>,
    /// The `[[impl]]` that they now take.
    pub place: Option<String>,
    pub targets: Vec<String>,
    /// Their gentypes' elements.
    pub types: Vec<&'static str>,
    pub overloads: Vec<String>,
}

/// Specs whose own bodies stay, and that call a changed one, directly or not.
#[derive(Debug, Serialize)]
pub struct Callers {
    pub targets: Vec<String>,
    pub specs: Vec<String>,
}

impl Meaning {
    /// A new target is set against the generic bodies, so that only its overrides show.
    pub fn between(before: &Resolved, after: &Resolved) -> Self {
        let all = &Products::default();
        Self::of_products((before, all), (after, all))
    }

    /// With what the lists of `exports` leave out.
    pub(crate) fn of_products(old: Side, new: Side) -> Self {
        let (before, after) = (old.0, new.0);
        let mut targets: Vec<&str> = after.library.targets.iter().map(|target| target.name.as_str()).collect();
        targets.extend(targets.is_empty().then_some(GENERIC));
        let by_target: Vec<_> = targets.par_iter().map(|target| body_changes(old, new, target)).collect();

        let mut changes: IndexMap<BodyChange, Vec<String>> = IndexMap::new();
        let mut callers: IndexMap<Vec<String>, Vec<String>> = IndexMap::new();
        for (&target, found) in targets.iter().zip(by_target) {
            callers.entry(reached(new, target, &found)).or_default().push(target.to_owned());
            found.into_iter().for_each(|change| changes.entry(change).or_default().push(target.to_owned()));
        }
        let mut changes: Vec<_> =
            changes.into_iter().map(|(change, targets)| BodyChange { targets, ..change }).collect();
        changes.sort_by_cached_key(|change| (!change.breaking, change.spec.clone(), change.effect));
        let callers = callers.into_iter().filter(|(specs, _)| !specs.is_empty());
        let builds = build_changes(&before.library, &after.library);
        let c_names = c_names::changes(&before.library, &after.library);
        Self {
            breaking: changes.iter().any(|c| c.breaking)
                || c_names.iter().any(|c| c.breaking)
                || builds.iter().any(|b| b.status == Status::Removed),
            builds,
            changes,
            c_names,
            callers: callers.map(|(specs, targets)| Callers { targets, specs }).collect(),
        }
    }
}

fn delivered<'a>((resolved, products): Side<'a>, target: &str) -> IndexMap<String, Entry<'a>> {
    let (is_compiled, found) = (resolved.compiles(target, products), resolved.library.target(target).ok());
    let mut entries = inventory(resolved, target);
    entries.retain(|_, entry| is_compiled(entry.index));
    for entry in entries.values_mut() {
        let name = entry.spec.signature(entry.overload).name.at(entry.overload.gentype);
        entry.exported &= found.is_none_or(|target| products.is_exported(target, &name));
    }
    entries
}

fn body_changes(old: Side, new: Side, target: &str) -> Vec<BodyChange> {
    // A new target exports what the generic bodies would have given it.
    let old = if old.0.library.target(target).is_ok() { old } else { (old.0, new.1) };
    let exports = exports::changes(old, new, target);
    let (before, after) = (delivered(old, target), delivered(new, target));
    let mut groups: IndexMap<BodyChange, (IndexSet<&'static str>, Vec<String>)> = IndexMap::new();
    for overload in after.keys().chain(before.keys().filter(|&overload| !after.contains_key(overload))) {
        let (old, new) = (before.get(overload), after.get(overload));
        let (Some(effect), Some(entry)) = (effect(old, new), new.or(old)) else { continue };
        let change = BodyChange {
            spec: entry.spec.full_name(),
            effect,
            breaking: effect.breaks() && old.is_some_and(|old| old.exported),
            before: old.map(|old| Tier::of(old.implementation)),
            after: new.map(|new| Tier::of(new.implementation)),
            place: new.map(|new| new.implementation.span.place()),
            targets: Vec::new(),
            types: Vec::new(),
            overloads: Vec::new(),
        };
        let (types, overloads) = groups.entry(change).or_default();
        types.extend(entry.spec.generic.then(|| entry.overload.gentype.element.name()));
        overloads.push(overload.clone());
    }
    let filled = |(change, (types, overloads))| BodyChange { types: Vec::from_iter(types), overloads, ..change };
    groups.into_iter().map(filled).chain(exports).collect()
}

fn effect(old: Option<&Entry>, new: Option<&Entry>) -> Option<Effect> {
    let (Some(old), Some(new)) = (old, new) else {
        return Some(if old.is_some() { Effect::Removed } else { Effect::Added });
    };
    match (old.exported, new.exported) {
        (true, false) => Some(Effect::Removed),
        (false, true) => Some(Effect::Added),
        _ if old.result() != new.result() => Some(Effect::Retyped),
        _ if Tier::of(old.implementation) != Tier::of(new.implementation) => Some(Effect::Moved),
        _ => (old.code != new.code).then_some(Effect::Changed),
    }
}

fn reached((after, products): Side, target: &str, changes: &[BodyChange]) -> Vec<String> {
    let names: Vec<String> = after.library.specs.iter().map(Spec::full_name).collect();
    let is_changed: Vec<bool> = names.iter().map(|name| changes.iter().any(|change| change.spec == *name)).collect();
    let calls_changed = |&spec: &usize| !is_changed[spec] && after.reach(spec, target).iter().any(|&s| is_changed[s]);
    let is_compiled = after.compiles(target, products);
    (0..names.len()).filter(|&spec| is_compiled(spec)).filter(calls_changed).map(|spec| names[spec].clone()).collect()
}

pub(super) fn build_changes(before: &Library, after: &Library) -> Vec<BuildChange> {
    let [before, after] = [before, after].map(|library| {
        let builds = library.builds();
        BTreeMap::from_iter(builds.map(|(target, b)| {
            let settings = (&b.triple, &b.flags, &b.library_flags, &b.arch_flags, &b.passes, b.code);
            (&b.name.text, (&target.name, settings))
        }))
    });
    let change = |&build: &&String| {
        let status = Status::of(before.get(build), after.get(build))?;
        let &(target, _) = after.get(build).or(before.get(build))?;
        Some(BuildChange { target: target.clone(), build: build.clone(), status })
    };
    BTreeSet::from_iter(before.keys().chain(after.keys())).into_iter().filter_map(change).collect()
}
