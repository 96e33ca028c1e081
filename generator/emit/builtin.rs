//! The units of one spec: its header, its sources for each target, and its public forwarder.

use super::condition::{Condition, GENERIC_DISTINCT, GENERIC_SUPPORTED};
use super::inherit::{Split, switch};
use super::layout::{self, INCLUDE_ROOT, INTERNAL_PREFIX, Layer};
use super::passes::{self, iterators};
use super::sections::Sections;
use super::shapes::Shape;
use super::unit::{Inherited, Kind, Owner, Pass, Role, Unit};
use super::{Rest, Units};
use crate::language::signature::Type;
use crate::language::types::{AddressSpace, Gentypes};
use crate::model::{Function, GENERIC, PUBLIC_PREFIX, Spec};
use crate::resolve::{Plan, Resolved, Spaces};
use std::collections::{BTreeMap, BTreeSet};

const INTERNAL_HEADER: &str = "clc/internal/clc.h";

struct Builtin<'a> {
    resolved: &'a Resolved,
    spec: &'a Spec,
    /// What the iterators visit, which may be more than the spec has.
    visited: Gentypes,
    shape: Option<&'static Shape>,
    /// By target, where it includes the generic body.
    splits: BTreeMap<&'a str, Split>,
    /// What the generic body needs, which is spelt first.
    generic_headers: BTreeSet<String>,
    /// What was spelt for earlier targets, which often agree: whole plans, and forwarders by their callees' prefix.
    defined: Vec<(&'a Plan, Sections<'a>)>,
    forwarded: BTreeMap<&'static str, Sections<'a>>,
    owner: Owner,
    units: Units,
}

pub fn units(resolved: &Resolved, index: usize, rest: Rest) -> Units {
    let spec = &resolved.library.specs[index];
    let plans = &resolved.plans[index];
    let visited = iterators(spec).map(|iterator| iterator.visits).collect();
    // The shared declarations say `const`.
    let shape = Shape::of(spec, visited).filter(|_| is_pure(resolved, index));
    let overrides = || plans.overrides.iter().map(|(target, plan)| (target.as_str(), plan));
    let inheritable = plans.generic.as_ref().filter(|_| rest == Rest::Included);
    let splits =
        overrides().filter_map(|(target, plan)| Some((target, Split::of(spec, inheritable?, plan)?))).collect();
    let owner = Owner { spec: index, written_in: spec.path.clone() };
    let (generic_headers, defined, forwarded) = Default::default();
    let mut builtin = Builtin {
        resolved,
        spec,
        visited,
        shape,
        splits,
        generic_headers,
        defined,
        forwarded,
        owner,
        units: Vec::new(),
    };

    builtin.header();
    for (target, plan) in plans.generic.iter().map(|plan| (GENERIC, plan)).chain(overrides()) {
        builtin.owner.written_in = written_in(spec, plan).clone();
        builtin.source(target, plan);
    }
    let callee = |target| {
        resolved.plan(index, target).filter(|plan| !plan.imported).map(|_| resolved.public_bodies(index, target))
    };
    let targets =
        resolved.library.targets.iter().map(|target| target.name.as_str()).filter(|target| spec.exists_on(target));
    for target in [GENERIC].into_iter().chain(targets).filter(|_| !spec.helper || spec.exports.is_some()) {
        builtin.owner.written_in =
            resolved.plan(index, target).map_or(&spec.path, |plan| written_in(spec, plan)).clone();
        match callee(target) {
            same if target != GENERIC && same == callee(GENERIC) => {}
            Some(public_bodies) => builtin.forwarder(target, public_bodies),
            None if target != GENERIC => builtin.opt_out(target),
            None => {}
        }
    }
    builtin.units
}

/// The spec's file, unless the plan has a body from an override's.
fn written_in<'a>(spec: &'a Spec, plan: &Plan) -> &'a String {
    let mut paths = plan.choices.iter().map(|choice| &spec.impls[choice.implementation].span.source.path);
    paths.find(|&path| *path != spec.path).unwrap_or(&spec.path)
}

/// `verify` leaves no gentypes to the functions that it does not need.
fn present(spec: &Spec) -> impl Iterator<Item = &Function> {
    spec.functions.iter().filter(|function| !function.gentypes.is_empty())
}

fn is_pure(resolved: &Resolved, index: usize) -> bool {
    let has_effects = |spec: &Spec| !spec.pure || spec.functions.iter().any(|f| f.signature.result == Type::VOID);
    let targets = resolved.library.targets.iter().map(|target| target.name.as_str()).chain([GENERIC]);
    !targets.flat_map(|target| resolved.reach(index, target)).any(|spec| has_effects(&resolved.library.specs[spec]))
}

impl<'a> Builtin<'a> {
    fn sections(&self) -> Sections<'a> {
        let mut plain = self.spec.preamble_names();
        if !plain.is_empty() {
            // A preamble may also call the library, whose names keep their meaning.
            let plans = &self.resolved.plans[self.owner.spec];
            let callees = plans.generic.iter().chain(plans.overrides.values()).flat_map(|plan| plan.callees.keys());
            let specs = callees.map(|&callee| &self.resolved.library.specs[callee]).chain([self.spec]);
            specs.flat_map(Spec::function_names).for_each(|name| _ = plain.remove(&name));
        }
        Sections::new(self.spec, self.visited, plain)
    }

    fn header(&mut self) {
        let spec = self.spec;
        let mut unit = match self.shape {
            Some(shape) => self.shared(&shape.declarations(), INTERNAL_PREFIX, &["__CLC_FUNCTION"]),
            None => {
                let mut sections = self.sections();
                present(spec).for_each(|function| sections.declare(function, Role::Declaration));
                let body = layout::declarations(spec);
                let passes = passes::over_spaces(spec, &body, GENERIC_SUPPORTED, false);
                self.around(sections, format!("{INCLUDE_ROOT}{body}"), passes, false, None)
            }
        };
        unit.includes.insert(INTERNAL_HEADER.to_owned());
        let unit = Unit { kind: Kind::Header, comment: spec.summary.clone(), ..unit };
        self.add(format!("{INCLUDE_ROOT}{}", layout::header(spec)), unit);
    }

    fn definitions(&self, target: &str, plan: &Plan) -> Sections<'a> {
        let (spec, split) = (self.spec, self.splits.get(target));
        let mut sections = self.sections();
        for definition in &plan.definitions {
            let function = definition.function;
            let is_switched =
                target == GENERIC && self.splits.values().any(|split| !split.switched_off(function).is_empty());
            let unless = if is_switched { Condition::undefined(&switch(spec, function)) } else { Condition::ALWAYS };
            sections.define(
                definition,
                split.map_or(definition.gentypes, |split| definition.gentypes & split.own[function]),
                unless,
            );
        }
        sections
    }

    fn source(&mut self, target: &str, plan: &'a Plan) {
        let spec = self.spec;
        let earlier = self.defined.iter().find(|(other, _)| other.has_same_bodies(plan));
        let mut sections = earlier.map_or_else(|| self.definitions(target, plan), |(_, sections)| sections.clone());
        if earlier.is_none() && !spec.targets.is_empty() {
            self.defined.push((plan, sections.clone()));
        }
        if target == GENERIC {
            self.generic_headers = sections.headers.clone();
        }
        let split = self.splits.get(target);
        let inherited = split.map(|split| self.inherited(split, &mut sections));
        let specs = &self.resolved.library.specs;
        sections.headers.extend(plan.callees.keys().map(|&callee| layout::header(&specs[callee])));
        sections.headers.insert(INTERNAL_HEADER.to_owned());
        let marks_private = plan.definitions.iter().any(|definition| definition.spaces != Spaces::All);
        let mut unit = self.defining(Layer::Clc, target, sections, marks_private, inherited);
        let chosen: BTreeSet<usize> = plan.choices.iter().map(|choice| choice.implementation).collect();
        unit.preambles = chosen.into_iter().filter_map(|index| spec.impls[index].preamble.clone()).collect();
        self.add_source(Layer::Clc, target, unit);
    }

    fn inherited(&self, split: &Split, sections: &mut Sections) -> Inherited {
        let spec = self.spec;
        // The generic body is compiled among this source's headers.
        sections.headers.extend(self.generic_headers.iter().cloned());
        let mut switches = indexmap::IndexMap::<Condition, Vec<String>>::new();
        for function in (0..spec.functions.len()).filter(|&function| !split.switched_off(function).is_empty()) {
            let lacking = self.visited - spec.functions[function].gentypes;
            let off = if (split.own[function] | lacking) == self.visited { self.visited } else { split.own[function] };
            switches.entry(sections.selecting(off)).or_default().push(switch(spec, function));
        }
        let condition = sections.selecting(self.visited - (spec.gentypes() - split.inherited));
        Inherited {
            path: layout::body_path(Layer::Clc, GENERIC, spec),
            condition,
            switches: switches.into_iter().collect(),
        }
    }

    fn forwarder(&mut self, target: &str, public_bodies: Option<usize>) {
        let prefix = public_bodies.map_or("", |_| PUBLIC_PREFIX);
        let mut unit = match self.shape.filter(|_| public_bodies.is_none()) {
            _ if self.spec.helper => Unit::default(),
            Some(shape) => self.shared(&shape.forwarders(), "", &["__CLC_IMPL_FUNCTION", "__CLC_FUNCTION"]),
            None => {
                let (spec, mut sections) = (self.spec, self.sections());
                let spell = || {
                    present(spec).for_each(|function| sections.forward(function, prefix));
                    sections
                };
                let sections = self.forwarded.entry(prefix).or_insert_with(spell).clone();
                self.defining(Layer::Opencl, target, sections, false, None)
            }
        };
        unit.includes.extend(public_bodies.map(|helper| layout::header(&self.resolved.library.specs[helper])));
        unit.preambles.extend(self.spec.exports.clone());
        self.add_source(Layer::Opencl, target, unit);
    }

    /// An empty source, which replaces the generic forwarder.
    fn opt_out(&mut self, target: &str) {
        let unit = Unit { comment: "The runtime defines these functions.".to_owned(), ..Unit::default() };
        self.add(layout::source_path(Layer::Opencl, target, self.spec), unit);
    }

    fn defining(
        &mut self,
        layer: Layer,
        target: &str,
        sections: Sections,
        marks_private: bool,
        inherited: Option<Inherited>,
    ) -> Unit {
        let spec = self.spec;
        let path = layout::body_path(layer, target, spec);
        let guard = if spec.spaces.contains(&AddressSpace::Private) { GENERIC_DISTINCT } else { GENERIC_SUPPORTED };
        let passes = passes::over_spaces(spec, layout::base_name(&path), guard, marks_private);
        let is_shared = inherited.is_some() || (layer == Layer::Clc && target == GENERIC && !self.splits.is_empty());
        self.around(sections, path, passes, is_shared, inherited)
    }

    /// Puts the sections into a body at `path`, or into the unit itself if nothing iterates over them or shares them.
    fn around(
        &mut self,
        sections: Sections,
        path: String,
        passes: Vec<Pass>,
        is_shared: bool,
        inherited: Option<Inherited>,
    ) -> Unit {
        let Sections { list: sections, headers: includes, .. } = sections;
        if !self.spec.generic && self.spec.spaces.is_empty() && !is_shared {
            return Unit { includes, sections, ..Unit::default() };
        }
        let kind = if inherited.is_some() { Kind::PartialBody } else { Kind::Body };
        self.add(path, Unit { kind, sections, inherited, ..Unit::default() });
        Unit { includes, passes, ..Unit::default() }
    }

    fn shared(&self, body: &str, prefix: &str, undefines: &[&'static str]) -> Unit {
        let function = format!("{prefix}{}", self.spec.functions[0].signature.name);
        Unit { passes: passes::over_shared(self.spec, body, &function, undefines), ..Unit::default() }
    }

    fn add_source(&mut self, layer: Layer, target: &str, mut unit: Unit) {
        unit.includes.insert(layout::header(self.spec));
        self.add(layout::source_path(layer, target, self.spec), unit);
    }

    fn add(&mut self, path: String, unit: Unit) {
        self.units.push((path, Unit { owner: Some(self.owner.clone()), ..unit }));
    }
}
