//! Which builds run which specs' values, so that every body which was asked about is run.

use super::modelled;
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

/// The `specs`, and for each helper that is tested through its callers, the nearest that have tests. If they
/// `are_named`, so for every helper among them: a caller may rely on more than the helper's own test claims.
pub fn with_callers(resolved: &Resolved, specs: &BTreeSet<usize>, target: &str, are_named: bool) -> BTreeSet<usize> {
    let all = &resolved.library.specs;
    let mut found = BTreeSet::new();
    let mut pending = Vec::from_iter(specs.iter().copied());
    while let Some(helper) = pending.pop() {
        let is_named_helper = are_named && all[helper].helper && specs.contains(&helper);
        if !found.insert(helper) || (has_own_test(&all[helper]) && !is_named_helper) {
            continue;
        }
        let is_named =
            |spec: &Spec| all[helper].tests.iter().flat_map(|test| &test.through).any(|name| name.text == spec.name);
        let calls = |&caller: &usize| {
            resolved.plan(caller, target).is_some_and(|plan| plan.callees.contains_key(&helper))
                || (is_named(&all[caller]) && resolved.runs(caller, helper, target))
        };
        pending.extend((0..all.len()).filter(calls));
    }
    found
}

impl<'a> Pass<'a> {
    pub fn new(
        whole: &Resolved,
        target: &'a Target,
        build: &'a Build,
        specs: &BTreeSet<usize>,
        are_named: bool,
    ) -> Self {
        Self {
            target,
            build,
            specs: with_callers(whole, specs, &target.name, are_named),
            resolved: None,
            label: String::new(),
        }
    }

    pub fn with_models(self, whole: &Resolved) -> Result<Self, Diagnostics> {
        Ok(Self { resolved: modelled::resolve_as(&whole.library, self.target)?, ..self })
    }

    /// What this pass on the host leaves out: each variant, and the specs that only other targets define. Unless specs
    /// `are_named`, only helpers with tests of their own count among those, as `--library` runs the rest.
    pub fn others(
        &self,
        whole: &'a Resolved,
        products: &Products,
        specs: &BTreeSet<usize>,
        are_named: bool,
    ) -> Result<Vec<Self>, Diagnostics> {
        let library = &whole.library;
        let defines = |spec: usize, target: &Target| whole.defines(spec, &target.name);
        let asks = |spec: usize, target: &Target| {
            target.variants.iter().any(|(name, _)| name.text == library.specs[spec].name)
        };
        let mut passes = Vec::new();
        for target in library.targets.iter().filter(|target| target.name != self.target.name) {
            // A helper may have a body for the host, and callers only elsewhere.
            let is_unrun = |spec: usize| {
                let callers = with_callers(whole, &[spec].into(), &self.target.name, false);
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
                let pass = Self::new(whole, target, target.builds.first().unwrap_or(self.build), &specs, are_named);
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
                    let pass = Self::new(whole, self.target, self.build, &[index].into(), are_named);
                    passes.push(Self { resolved, label: format!("(variant {name})"), ..pass });
                }
            }
        }
        Ok(passes)
    }
}
