//! What is exported as one: a spec, or those functions of a family that share a name.

use crate::language::name::Name;
use crate::language::scan::{Meaning, scan};
use crate::language::types::Gentypes;
use crate::model::{Library, Spec, Target};
use crate::resolve::{Definition, Origin, Plan, Plans, Resolved};
use std::collections::{BTreeMap, BTreeSet};

/// Starts the name of our copy of a function that the checkout has too.
pub const COPY_PREFIX: &str = "gen_";

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Piece {
    /// It is a copy, whose names start with [`COPY_PREFIX`]. Copies sort last, so that public bodies follow their spec.
    pub is_copy: bool,
    pub spec: usize,
    /// Of its files.
    pub name: String,
    /// Indices into the spec's.
    functions: BTreeSet<usize>,
}

/// For one piece, the pieces that it calls by each concrete name.
pub type Callees = BTreeMap<String, BTreeSet<Piece>>;

impl Piece {
    pub fn whole(index: usize, spec: &Spec) -> Self {
        Self { spec: index, name: spec.name.clone(), functions: (0..spec.functions.len()).collect(), is_copy: false }
    }

    /// One for each name.
    pub fn split(index: usize, spec: &Spec) -> Vec<Self> {
        let mut by_name: BTreeMap<String, BTreeSet<usize>> = BTreeMap::new();
        for (number, function) in spec.functions.iter().enumerate() {
            by_name.entry(function.signature.name.to_string().replace("{n}", "")).or_default().insert(number);
        }
        by_name.into_iter().map(|(name, functions)| Self { spec: index, name, functions, is_copy: false }).collect()
    }

    pub fn copy(&self) -> Self {
        Self { name: format!("{COPY_PREFIX}{}", self.name), is_copy: true, ..self.clone() }
    }

    /// As the spec has them.
    pub fn function_names(&self, library: &Library) -> BTreeSet<String> {
        self.functions.iter().flat_map(|&function| library.specs[self.spec].functions[function].names()).collect()
    }

    /// The target's own plan, or with `None` the generic one. A copy cannot be the runtime's function.
    pub fn plan<'a>(&self, resolved: &'a Resolved, target: Option<&Target>) -> Option<&'a Plan> {
        let plans = &resolved.plans[self.spec];
        let Some(target) = target else { return plans.generic.as_ref() };
        let choices = |plan: &'a Plan| plan.choices.iter().filter(|choice| self.functions.contains(&choice.function));
        let differs =
            |plan: &&'a Plan| plans.generic.as_ref().is_none_or(|generic| !choices(generic).eq(choices(plan)));
        plans.overrides.get(&target.name).filter(|plan| !(self.is_copy && plan.imported)).filter(differs)
    }

    pub fn definitions<'a>(&self, plan: &'a Plan) -> impl Iterator<Item = &'a Definition> {
        plan.definitions.iter().filter(|definition| self.functions.contains(&definition.function))
    }

    /// The concrete names that its bodies call.
    pub fn calls(&self, plan: &Plan) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for definition in self.definitions(plan).filter(|definition| !matches!(definition.origin, Origin::Import)) {
            for (_, meaning) in scan(&definition.text).unwrap_or_default() {
                if let Meaning::Call(name) = meaning
                    && name.as_cast().is_none()
                {
                    names.extend(definition.gentypes.iter().map(|gentype| name.at(gentype)));
                }
            }
        }
        names
    }

    fn as_spec(&self, library: &Library) -> Spec {
        let mut spec = library.specs[self.spec].clone();
        if spec.name != self.name {
            (spec.name, spec.path) = (self.name.clone(), format!("{}, as {}", spec.path, self.name));
        }
        for (number, function) in spec.functions.iter_mut().enumerate() {
            if !self.functions.contains(&number) {
                function.gentypes = Gentypes::default();
            } else if self.is_copy {
                function.signature.name = Name::parse(&format!("{COPY_PREFIX}{}", function.signature.name));
            }
        }
        // The C names stay here.
        (spec.c_names, spec.relaxed) = Default::default();
        spec
    }
}

/// A library with a spec for each of `pieces`, in their order. Every piece that one calls must be among them.
pub fn assemble(resolved: &Resolved, pieces: &BTreeMap<Piece, Callees>) -> Resolved {
    let library = &resolved.library;
    let numbers: BTreeMap<&Piece, usize> = pieces.keys().zip(0..).collect();
    let plans = |(piece, callees): (&Piece, &Callees)| {
        let narrowed = |plan: &Plan| {
            let called = piece.calls(plan);
            let others = called.iter().filter_map(|name| callees.get(name)).flatten().filter(|&other| other != piece);
            let span = &library.specs[piece.spec].functions[0].span;
            Plan {
                choices: plan
                    .choices
                    .iter()
                    .filter(|choice| piece.functions.contains(&choice.function))
                    .cloned()
                    .collect(),
                definitions: piece.definitions(plan).map(|definition| calling_copies(definition, callees)).collect(),
                callees: others.map(|other| (numbers[other], span.clone())).collect(),
                imported: plan.imported,
            }
        };
        let overrides =
            library.targets.iter().filter_map(|t| Some((t.name.clone(), narrowed(piece.plan(resolved, Some(t))?))));
        Plans { generic: piece.plan(resolved, None).map(narrowed), overrides: overrides.collect() }
    };
    let specs = pieces.keys().map(|piece| piece.as_spec(library)).collect();
    let library = Library { banner: library.banner.clone(), targets: library.targets.clone(), specs };
    Resolved { library, plans: pieces.iter().map(plans).collect() }
}

fn calling_copies(definition: &Definition, callees: &Callees) -> Definition {
    let is_copy = |name: &Name| {
        let mut called = definition.gentypes.iter().filter_map(|gentype| callees.get(&name.at(gentype))).flatten();
        name.as_cast().is_none() && !matches!(definition.origin, Origin::Import) && called.any(|piece| piece.is_copy)
    };
    let words = scan(&definition.text).unwrap_or_default().into_iter().flat_map(|(token, meaning)| match meaning {
        Meaning::Call(name) if is_copy(&name) => [COPY_PREFIX, token.text],
        _ => ["", token.text],
    });
    Definition { text: words.collect(), ..definition.clone() }
}
