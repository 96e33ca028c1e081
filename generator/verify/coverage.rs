//! Exported symbols against the mangled names that clang declares.

use super::{Check, Coverage, Overloads, Platform, Row, Run, some_of};
use crate::language::types::{Element, Gentype};
use crate::toolchain::{Declared, Fallible};

/// Whether a parameter's type needs one of the standard's optional features.
const OPTIONS: [fn(&str) -> bool; 3] = [
    |ty| Gentype::parse(ty).is_some_and(|gentype| gentype.element == Element::Half),
    |ty| Gentype::parse(ty).is_some_and(|gentype| gentype.element == Element::Double),
    |ty| ty.contains("__generic"),
];

/// Fails if clang declares an overload of one of the spec's names that no spec exports.
pub fn check(run: &Run, index: usize, platform: &Platform) -> Row {
    let spec = &run.sources.resolved.library.specs[index];
    let mut counts = Overloads::default();
    let outcome = missing(run, index, platform, &mut counts).and_then(|missing| match missing.is_empty() {
        true => Ok(()),
        false => Err(format!("clang declares overloads that are missing:\n{}", some_of(&missing, "\n"))),
    });
    Row { overloads: Some(counts), ..Row::new(spec, Check::Coverage, &platform.build.name.text, outcome) }
}

fn missing(run: &Run, index: usize, platform: &Platform, counts: &mut Overloads) -> Fallible<Vec<String>> {
    let resolved = run.sources.resolved;
    let target = &platform.target.name;
    let names = resolved.library.specs[index].function_names();
    let mut exports = Vec::new();
    // A given file holds them all, and then each name counts for the first spec that has it.
    for spec in run.namesakes(&resolved.library.specs[index], target) {
        exports.push((spec, run.symbols(&run.library(spec, platform)?)?));
    }
    let exporter = |name: &String, symbol: &String| {
        let has = |spec: &usize| run.specs_by_name[name].contains(spec);
        exports.iter().find(|(spec, symbols)| has(spec) && symbols.defined.contains(symbol)).map(|(spec, _)| spec)
    };

    // A target that lacks a feature has not promised its functions. The totals count them as unwritten.
    let is_declined = |&spec: &usize| {
        let spec = &resolved.library.specs[spec];
        spec.is_optional() && !spec.exists_on(target)
    };
    let lacked = lacked_options(run, platform);
    let mut missing = Vec::new();
    for name in names.iter().filter(|&name| !run.specs_by_name[name].iter().all(is_declined)) {
        let specs = &run.specs_by_name[name];
        let importer = specs.iter().find(|&&spec| resolved.plan(spec, target).is_some_and(|plan| plan.imported));
        let is_omitted = platform.target.omissions.iter().any(|omission| omission.covers(name));
        // An overload counts for the spec that provides it, so that totals can be summed.
        for declared in platform.declared.get(name).into_iter().flatten() {
            match (exporter(name, &declared.mangled), importer) {
                (Some(&owner), _) => counts.exported += usize::from(owner == index),
                (None, Some(&owner)) => counts.imported += usize::from(owner == index),
                (None, None) if is_omitted || lacked.iter().any(|&option| needs(declared, option)) => {}
                (None, None) => {
                    missing.push(format!(
                        "{name}({}), as {}",
                        declared.prototype(name).parameters.join(", "),
                        declared.mangled
                    ));
                }
            }
        }
    }
    counts.declared = counts.exported + counts.imported + missing.len();
    Ok(missing)
}

fn needs(declared: &Declared, option: fn(&str) -> bool) -> bool {
    declared.prototype("").parameters.iter().any(|ty| option(ty))
}

/// A given file that has no overload at all with a feature was built without it.
fn lacked_options(run: &Run, platform: &Platform) -> Vec<fn(&str) -> bool> {
    let Some(given) = run.given else { return Vec::new() };
    let defined = || platform.declared.values().flatten().filter(|declared| given.defines(&declared.mangled));
    OPTIONS.into_iter().filter(|&option| !defined().any(|declared| needs(declared, option))).collect()
}

pub fn totals(run: &Run, platform: &Platform, rows: &[Row]) -> Coverage {
    let build = &platform.build.name.text;
    let counts = || rows.iter().filter(|row| row.subject == *build).filter_map(|row| row.overloads.as_ref());
    let mut coverage = Coverage {
        build: build.clone(),
        declared: platform.declared.values().map(Vec::len).sum(),
        exported: counts().map(|counts| counts.exported).sum(),
        imported: counts().map(|counts| counts.imported).sum(),
        ..Coverage::default()
    };
    let resolved = run.sources.resolved;
    let is_provided =
        |&spec: &usize| !resolved.library.specs[spec].helper && resolved.plan(spec, &platform.target.name).is_some();
    let has_spec = |name: &str| run.specs_by_name.get(name).is_some_and(|specs| specs.iter().any(is_provided));
    for (name, overloads) in platform.declared.iter().filter(|(name, _)| !has_spec(name)) {
        if let Some(omission) = platform.target.omissions.iter().find(|omission| omission.covers(name)) {
            coverage.omitted += overloads.len();
            *coverage.omissions.entry(omission.reason.clone()).or_default() += overloads.len();
        } else {
            coverage.unwritten += overloads.len();
            coverage.unwritten_functions.push(name.clone());
        }
    }
    coverage
}
