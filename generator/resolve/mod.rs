//! Gives each overload one body on each target, and finds what the bodies call.

mod c_names;
mod calls;
mod choose;
mod compilers;
mod cycles;
mod derive;
mod provenance;
pub(crate) mod relaxed;

use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::load::Loaded;
use crate::model::{Body, Library, Products, Spec, Target};
use calls::{Functions, Reader};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

pub use choose::Choice;
pub(crate) use choose::Rank;
pub use derive::{Definition, Origin, Spaces, forward};
pub use provenance::Tier;

#[derive(Debug, Clone)]
pub struct Resolved {
    pub library: Library,
    /// One for each of the library's specs.
    pub plans: Vec<Plans>,
}

#[derive(Debug, Clone, Default)]
pub struct Plans {
    /// `None` if the bodies for every target leave some overload out.
    pub generic: Option<Plan>,
    /// By target, where it differs from the generic plan.
    pub overrides: BTreeMap<String, Plan>,
}

/// Every overload of one spec, for one target.
#[derive(Debug, Clone)]
pub struct Plan {
    pub choices: Vec<Choice>,
    pub definitions: Vec<Definition>,
    /// The other specs that the bodies call, each with the place of its first call.
    pub callees: BTreeMap<usize, Span>,
    /// The runtime defines the functions, so the library exports none of them.
    pub imported: bool,
}

impl Plan {
    pub(crate) fn has_same_bodies(&self, other: &Self) -> bool {
        let texts = self.definitions.iter().map(|definition| &definition.text);
        self.choices == other.choices && texts.eq(other.definitions.iter().map(|definition| &definition.text))
    }
}

impl Resolved {
    /// `None` if the spec does not exist on the target.
    pub fn plan(&self, spec: usize, target: &str) -> Option<&Plan> {
        let plans = &self.plans[spec];
        let plan = plans.overrides.get(target).or(plans.generic.as_ref());
        plan.filter(|_| self.library.specs[spec].exists_on(target))
    }

    /// Whether the target has the spec, and does not leave it to the runtime.
    pub(crate) fn defines(&self, spec: usize, target: &str) -> bool {
        self.plan(spec, target).is_some_and(|plan| !plan.imported)
    }

    /// The helper that the spec's public functions forward to on the target, if not to the spec's own bodies.
    pub(crate) fn public_bodies(&self, spec: usize, target: &str) -> Option<usize> {
        self.library.public_bodies(spec).filter(|&helper| self.plan(helper, target).is_some())
    }

    /// The specs that a target with `exports` needs. `None` for one that has them all.
    pub(crate) fn needed_by(&self, target: &str, products: &Products) -> Option<BTreeSet<usize>> {
        let exported = || products.exported_specs(&self.library, target);
        let reached = || exported().flat_map(|spec| self.reach(spec, target)).collect();
        products.partial_targets.contains_key(target).then(reached)
    }

    /// Whether the target compiles a spec that it has a plan for. One with `exports` leaves most out.
    pub(crate) fn compiles(&self, target: &str, products: &Products) -> impl Fn(usize) -> bool + use<> {
        let needed = self.needed_by(target, products);
        move |spec| needed.as_ref().is_none_or(|needed| needed.contains(&spec))
    }

    /// The spec and all that it calls on the target, directly or not. Its `public` bodies count.
    pub fn reach(&self, spec: usize, target: &str) -> BTreeSet<usize> {
        let mut reached = BTreeSet::new();
        let mut pending = Vec::from_iter(self.public_bodies(spec, target).into_iter().chain([spec]));
        while let Some(next) = pending.pop() {
            if reached.insert(next) {
                pending.extend(self.plan(next, target).iter().flat_map(|plan| plan.callees.keys()));
            }
        }
        reached
    }

    /// Whether the spec's tests run the other's code: as a callee, or as a relaxed variant.
    pub(crate) fn runs(&self, spec: usize, other: usize, target: &str) -> bool {
        self.reach(spec, target).contains(&other)
            || relaxed::variants(&self.library, &self.library.specs[spec]).any(|variant| variant == other)
    }
}

pub fn resolve(loaded: Loaded) -> Result<Resolved, Diagnostics> {
    let Loaded { library, broken, mut errors, .. } = loaded;
    let functions = Functions::index(&library, &broken, &mut errors);
    check_variants(&library, &broken, &mut errors);
    c_names::check(&library, &mut errors);
    let results: Vec<_> =
        (0..library.specs.len()).into_par_iter().map(|spec| plans(&library, spec, &functions)).collect();
    let plans = results.into_iter().map(|result| errors.keep(result).unwrap_or_default()).collect();
    let resolved = Resolved { library, plans };
    relaxed::check(&resolved, &broken, &mut errors);
    cycles::check(&resolved, &mut errors);
    errors.finish(resolved)
}

fn plans(library: &Library, index: usize, functions: &Functions) -> Result<Plans, Diagnostics> {
    let spec = &library.specs[index];
    let mut reader = Reader::new(functions, index, spec);
    let mut errors = Diagnostics::default();
    // Every body is checked, including one that no target takes today.
    for (number, implementation) in spec.impls.iter().enumerate() {
        let claims = implementation.claim.0.iter().enumerate().filter(|(_, gentypes)| !gentypes.is_empty());
        let mut choices = claims.map(|(function, &gentypes)| Choice { function, gentypes, implementation: number });
        errors.keep(choices.try_for_each(|choice| reader.callees(&derive::definitions(spec, &choice)).map(drop)));
    }
    errors.keep(choose::check_overlaps(spec));
    if !errors.is_empty() {
        return Err(errors);
    }

    let generic = choose::choices(spec, None);
    let mut plans = Plans::default();
    for target in library.targets.iter().filter(|target| spec.exists_on(&target.name)) {
        let choices = choose::choices(spec, Some(target))?;
        if !spec.targets.is_empty() || generic.as_ref().ok() != Some(&choices) {
            plans.overrides.insert(target.name.clone(), plan(spec, Some(target), choices, &mut reader)?);
        }
    }
    match generic {
        Ok(choices) if spec.targets.is_empty() => plans.generic = Some(plan(spec, None, choices, &mut reader)?),
        Err(gap) if library.targets.is_empty() => return Err(gap.into()),
        _ => {}
    }
    Ok(plans)
}

fn plan(spec: &Spec, target: Option<&Target>, choices: Vec<Choice>, reader: &mut Reader) -> Result<Plan, Diagnostics> {
    let chosen = || choices.iter().map(|choice| &spec.impls[choice.implementation]);
    let import = chosen().find(|i| matches!(i.body, Body::Import));
    if let (Some(import), Some(other)) = (import, chosen().find(|i| !matches!(i.body, Body::Import))) {
        return Err(Diagnostic::at(&import.span, "an import must cover the whole spec")
            .label(&other.span, "this defines other overloads")
            .into());
    }
    let mut definitions = Vec::new();
    for choice in &choices {
        definitions.extend(compilers::definitions(spec, target, choice)?);
    }
    definitions.extend(derive::broadcasts(spec).filter(|definition| !definition.gentypes.is_empty()));
    Ok(Plan { imported: import.is_some(), callees: reader.callees(&definitions)?, choices, definitions })
}

fn check_variants(library: &Library, broken: &[String], errors: &mut Diagnostics) {
    for (name, variant) in library.targets.iter().flat_map(|target| &target.variants) {
        let offering = library.specs.iter().filter(|spec| !variants_of(spec).is_empty());
        match library.specs.iter().find(|spec| spec.name == name.text) {
            Some(spec) => {
                let offered = variants_of(spec);
                if !offered.contains(&&variant.text) {
                    errors.push(Diagnostic::unknown(&variant.span, "variant", &variant.text, offered));
                }
            }
            None if broken.contains(&name.text) => {}
            None => errors.push(Diagnostic::unknown(&name.span, "builtin", &name.text, offering.map(|s| &s.name))),
        }
    }
}

fn variants_of(spec: &Spec) -> Vec<&String> {
    spec.impls.iter().filter(|i| i.requirements().is_empty()).filter_map(|i| i.variant.as_ref()).collect()
}
