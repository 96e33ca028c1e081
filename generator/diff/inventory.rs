//! Every overload that a target has, with just enough about it to tell whether it changed.

use super::tokens::code;
use crate::language::types::Gentype;
use crate::model::{Impl, Overload, Products, Spec};
use crate::resolve::{Choice, Plan, Resolved, Spaces};
use indexmap::IndexMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

pub type Side<'a> = (&'a Resolved, &'a Products);

pub struct Entry<'a> {
    pub spec: &'a Spec,
    /// The spec's place in its library.
    pub index: usize,
    pub overload: Overload,
    /// Whether the library has a symbol for it.
    pub exported: bool,
    pub implementation: &'a Impl,
    /// A hash of its code, less comments and white space.
    pub code: u64,
}

impl Entry<'_> {
    pub fn result(&self) -> String {
        self.spec.signature(self.overload).result.at(self.overload.gentype)
    }
}

/// By name and parameter types, so that an overload is the same one whichever spec defines it.
pub fn inventory<'a>(resolved: &'a Resolved, target: &str) -> IndexMap<String, Entry<'a>> {
    let specs = resolved.library.specs.iter().enumerate();
    let plans = specs.filter_map(|(index, spec)| Some((index, spec, resolved.plan(index, target)?)));
    plans
        .flat_map(|(index, spec, plan)| entries(index, spec, plan))
        .map(|entry| (entry.spec.describe(entry.overload), entry))
        .collect()
}

fn entries<'a>(index: usize, spec: &'a Spec, plan: &'a Plan) -> impl Iterator<Item = Entry<'a>> {
    let preambles = Vec::from_iter(spec.impls.iter().map(|i| i.preamble.as_ref().map(|text| hash(code(&text.text)))));
    let mut by_function = vec![Vec::new(); spec.functions.len()];
    for definition in plan.definitions.iter().filter(|definition| definition.spaces != Spaces::AllButPrivate) {
        let names = Vec::from_iter(spec.functions[definition.function].signature.parameters.iter().map(|p| &p.name));
        let claims = |c: &&Choice| c.function == definition.function && definition.gentypes.is_subset(c.gentypes);
        let preamble = plan.choices.iter().find(claims).and_then(|choice| preambles[choice.implementation]);
        let code = hash((code(&definition.text), preamble, names, spec.inline));
        by_function[definition.function].push((definition.gentypes, code));
    }
    spec.overloads().filter_map(move |overload| {
        let implementation = plan.implementation_of(spec, overload)?;
        // A derived body changes with the one that it calls.
        let function = spec.functions[overload.function].broadcasts_to.unwrap_or(overload.function);
        let gentype = if implementation.scalar { Gentype::scalar(overload.gentype.element) } else { overload.gentype };
        let bodies = by_function[function].iter();
        let run = bodies.filter(|(gentypes, _)| gentypes.contains(overload.gentype) || gentypes.contains(gentype));
        let code = hash(Vec::from_iter(run.map(|(_, code)| code)));
        Some(Entry { spec, index, overload, exported: !spec.helper && !plan.imported, implementation, code })
    })
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
