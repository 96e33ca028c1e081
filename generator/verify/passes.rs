//! Which builds run which specs' values, so that every body which was asked about is run.

use super::modelled;
use super::request::what_it_has;
use crate::diagnostic::Diagnostics;
use crate::model::{Build, Products, Spec, Target};
use crate::resolve::Resolved;
use std::collections::BTreeSet;

pub struct Pass<'a> {
    pub target: &'a Target,
    pub build: &'a Build,
    pub specs: BTreeSet<usize>,
    /// If it is not the library that ships.
    pub resolved: Option<Resolved>,
    /// Empty for the one that was asked for.
    pub label: String,
}

/// Whether it has a test that runs it.
fn has_own_test(spec: &Spec) -> bool {
    !spec.helper || spec.tests.iter().all(|test| test.through.is_empty())
}

/// What was asked for, of which library.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub whole: &'a Resolved,
    pub products: &'a Products,
    /// Whether the request names specs, rather than taking them all.
    pub are_named: bool,
}

impl Scope<'_> {
    /// The `specs`, and for each helper among them, the nearest callers that the target has and that have tests. A
    /// helper with a test of its own needs them only if it is named: they may rely on more than that test claims.
    pub fn with_callers(self, specs: &BTreeSet<usize>, target: &str) -> BTreeSet<usize> {
        let (resolved, all) = (self.whole, &self.whole.library.specs);
        let has = what_it_has(resolved, self.products, target);
        let mut found = BTreeSet::new();
        let mut pending = Vec::from_iter(specs.iter().copied());
        while let Some(callee) = pending.pop() {
            let is_named_helper = self.are_named && all[callee].helper && specs.contains(&callee);
            if !found.insert(callee) || (has(callee) && has_own_test(&all[callee]) && !is_named_helper) {
                continue;
            }
            let through = || all[callee].tests.iter().flat_map(|test| &test.through);
            let calls = |&caller: &usize| {
                resolved.plan(caller, target).is_some_and(|plan| plan.callees.contains_key(&callee))
                    || (through().any(|name| name.text == all[caller].name) && resolved.runs(caller, callee, target))
            };
            pending.extend((0..all.len()).filter(calls));
        }
        found.into_iter().filter(|&spec| has(spec)).collect()
    }
}

impl<'a> Pass<'a> {
    pub fn new(scope: Scope, target: &'a Target, build: &'a Build, specs: &BTreeSet<usize>) -> Self {
        Self { target, build, specs: scope.with_callers(specs, &target.name), resolved: None, label: String::new() }
    }

    pub fn with_models(self, whole: &Resolved) -> Result<Self, Diagnostics> {
        Ok(Self { resolved: modelled::resolve_as(&whole.library, self.target)?, ..self })
    }

    /// What this pass on the host leaves out: each variant, and the specs that only other targets define. Unless specs
    /// `are_named`, only helpers with tests of their own count among those, as `--library` runs the rest.
    pub fn others(&self, scope: Scope<'a>, specs: &BTreeSet<usize>) -> Result<Vec<Self>, Diagnostics> {
        let Scope { whole, products, are_named } = scope;
        let library = &whole.library;
        let defines = |spec: usize, target: &Target| whole.defines(spec, &target.name);
        let asks = |spec: usize, target: &Target| {
            target.variants.iter().any(|(name, _)| name.text == library.specs[spec].name)
        };
        let mut passes = Vec::new();
        for target in library.targets.iter().filter(|target| target.name != self.target.name) {
            // A helper may have a body for the host, and callers only elsewhere.
            let is_unrun = |spec: usize| {
                let callers = Scope { are_named: false, ..scope }.with_callers(&[spec].into(), &self.target.name);
                !callers.iter().any(|&caller| {
                    defines(caller, self.target)
                        && library.specs[caller]
                            .tests
                            .iter()
                            .any(|test| test.reference.is_some() || test.probe.is_some())
                })
            };
            let is_compiled = whole.compiles(&target.name, products);
            let is_needed = |&spec: &usize| {
                defines(spec, target)
                    && is_compiled(spec)
                    && (asks(spec, target)
                        || ((are_named || (library.specs[spec].helper && has_own_test(&library.specs[spec])))
                            && is_unrun(spec)))
            };
            let specs = BTreeSet::from_iter(specs.iter().copied().filter(is_needed));
            if !specs.is_empty() {
                let pass = Self::new(scope, target, target.builds.first().unwrap_or(self.build), &specs);
                passes.push(Self { label: format!("(as {})", target.name), ..pass.with_models(whole)? });
            }
        }
        for &index in specs.iter().filter(|&&spec| defines(spec, self.target)) {
            let spec = &library.specs[index];
            let asked =
                library.targets.iter().flat_map(|target| &target.variants).filter(|(name, _)| name.text == spec.name);
            let mut seen = BTreeSet::from_iter(asked.map(|(_, variant)| &variant.text));
            for (variant, name) in spec.impls.iter().filter_map(|i| Some((i, i.variant.as_ref()?))) {
                if seen.insert(name) && !variant.compiled_only && variant.requirements().is_empty() {
                    let resolved = Some(modelled::resolve_variant(library, self.target, index, variant)?);
                    let pass = Self::new(scope, self.target, self.build, &[index].into());
                    passes.push(Self { resolved, label: format!("(variant {name})"), ..pass });
                }
            }
        }
        Ok(passes)
    }
}
