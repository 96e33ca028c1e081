//! A library cut down to some members of its families, and what they call.

use super::values::case_applies;
use crate::language::scan::{Meaning, scan};
use crate::language::types::{Gentype, Gentypes};
use crate::model::{PropertyKind, Selection, Spec};
use crate::resolve::{Plans, Resolved};
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// The indices of the functions that stay, by spec.
type Kept = BTreeMap<usize, BTreeSet<usize>>;

/// Keeps the `whole` specs, the `functions` at every width, and all that their bodies and tests call. Indices stay as
/// they were: a function that goes is left with no gentypes.
pub fn narrow(resolved: &Resolved, whole: &BTreeSet<usize>, functions: &BTreeSet<String>) -> Resolved {
    let kept = reach(resolved, whole, functions);
    let mut narrowed = resolved.clone();
    for (&index, stay) in &kept {
        narrow_spec(&mut narrowed.library.specs[index], stay);
        let Plans { generic, overrides } = &mut narrowed.plans[index];
        for plan in generic.iter_mut().chain(overrides.values_mut()) {
            plan.choices.retain(|choice| stay.contains(&choice.function));
            plan.definitions.retain(|definition| stay.contains(&definition.function));
            plan.callees.retain(|callee, _| kept.contains_key(callee));
        }
    }
    narrowed
}

fn reach(resolved: &Resolved, whole: &BTreeSet<usize>, functions: &BTreeSet<String>) -> Kept {
    let specs = &resolved.library.specs;
    let mut by_name: HashMap<String, Vec<(usize, usize)>> = HashMap::new();
    for (index, spec) in specs.iter().enumerate() {
        for (number, function) in spec.functions.iter().enumerate() {
            function.names().for_each(|name| by_name.entry(name).or_default().push((index, number)));
        }
    }
    let families: BTreeSet<usize> =
        functions.iter().filter_map(|name| by_name.get(name)).flatten().map(|&(spec, _)| spec).collect();
    let mut pending: Vec<String> = whole.iter().flat_map(|&spec| specs[spec].function_names()).collect();
    pending.extend(functions.iter().cloned());
    let mut kept = Kept::new();
    while let Some(name) = pending.pop() {
        for (spec, function) in by_name.remove(&name).unwrap_or_default() {
            if kept.entry(spec).or_default().insert(function) {
                pending.extend(specs[spec].functions[function].names());
                pending.extend(called_by_bodies(resolved, spec, function));
                if whole.contains(&spec) || families.contains(&spec) {
                    pending.extend(called_by_tests(&specs[spec], function));
                }
                if families.contains(&spec) {
                    pending.extend(sibling_callers(resolved, spec, &name));
                }
            }
        }
    }
    kept
}

fn called_by_bodies(resolved: &Resolved, index: usize, function: usize) -> Vec<String> {
    let (spec, plans) = (&resolved.library.specs[index], &resolved.plans[index]);
    // Text that is copied as it is may call any of its own spec's functions.
    let is_verbatim = spec.exports.is_some() || spec.impls.iter().any(|i| i.preamble.is_some());
    let siblings = if is_verbatim { spec.function_names() } else { BTreeSet::new() };
    let plans = plans.generic.iter().chain(plans.overrides.values());
    let definitions = plans.flat_map(|plan| &plan.definitions).filter(|d| d.function == function);
    definitions.flat_map(|definition| calls(&definition.text, definition.gentypes)).chain(siblings).collect()
}

/// Whether a function is inlined depends on how many call it, so without these it would not be the library's code.
fn sibling_callers(resolved: &Resolved, index: usize, name: &str) -> Vec<String> {
    let functions = resolved.library.specs[index].functions.iter().enumerate();
    let callers = functions.filter(|&(number, _)| called_by_bodies(resolved, index, number).iter().any(|c| c == name));
    callers.flat_map(|(_, function)| function.names()).collect()
}

fn called_by_tests(spec: &Spec, function: usize) -> Vec<String> {
    let member = &spec.functions[function].member;
    let in_test = spec.tests.iter().flat_map(|test| {
        let twins = test.claims().properties.into_iter().filter(|property| property.kind == PropertyKind::Agrees);
        let snippets = test.probe.iter().map(|probe| &probe.body).chain(&test.cases).cloned();
        let snippets = snippets.chain(twins.map(|property| property.text));
        snippets.flat_map(|snippet| calls(&member.fill(&snippet.text), test.selection.0[function]))
    });
    in_test.collect()
}

/// Text that does not scan calls nothing here, and fails where it is compiled.
fn calls(text: &str, gentypes: Gentypes) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for (_, meaning) in scan(text).unwrap_or_default() {
        if let Meaning::Call(name) = meaning
            && name.as_cast().is_none()
        {
            let exists = |gentype: &Gentype| name.words().all(|word| word.exists_for(gentype.element));
            names.extend(gentypes.iter().filter(exists).map(|gentype| name.at(gentype)));
        }
    }
    names
}

fn narrow_spec(spec: &mut Spec, stay: &BTreeSet<usize>) {
    let before = spec.clone();
    let dropped = || (0..before.functions.len()).filter(|function| !stay.contains(function));
    let narrow = |selection: &mut Selection| {
        dropped().for_each(|function| selection.0[function] = Gentypes::default());
        !selection.is_empty()
    };
    dropped().for_each(|function| spec.functions[function].gentypes = Gentypes::default());
    spec.lowerings.retain_mut(|lowering| narrow(&mut lowering.selection));
    for (test, whole) in spec.tests.iter_mut().zip(&before.tests) {
        narrow(&mut test.selection);
        // A case that applies to nothing stays, to be reported.
        let is_for_others = |case: &_| case_applies(&before, whole, case) && !case_applies(&before, test, case);
        test.cases = whole.cases.iter().filter(|case| !is_for_others(case)).cloned().collect();
    }
}
