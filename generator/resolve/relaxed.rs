//! Relaxed variants: the spec that each names, and whether it fits what it replaces.

use super::{Origin, Resolved};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::language::name::Name;
use crate::language::scan::{Meaning, scan};
use crate::model::{Library, Relaxed, Spec};

pub fn check(resolved: &Resolved, broken: &[String], errors: &mut Diagnostics) {
    let library = &resolved.library;
    for spec in &library.specs {
        for relaxed in spec.relaxed.iter().filter(|r| !broken.iter().any(|name| r.callee.text.starts_with(name))) {
            if let Some((variant, _)) = errors.keep(find_variant(library, spec, relaxed))
                && library.specs[variant].helper
                && let Some(obstacle) = obstacle_to_inlining(resolved, variant)
            {
                let message = format!("`{}` cannot be written into the fast-math header", relaxed.callee.text);
                let help =
                    format!("it {obstacle}; write its bodies with no call and for every target, or name a builtin");
                errors.push(Diagnostic::at(&relaxed.callee.span, message).help(help));
            }
        }
    }
}

/// No library exports a helper, so callers compile its bodies themselves, with none of the library's headers.
fn obstacle_to_inlining(resolved: &Resolved, helper: usize) -> Option<String> {
    let plans = &resolved.plans[helper];
    if !plans.overrides.is_empty() {
        return Some("has a target's own body".to_owned());
    }
    if resolved.library.specs[helper].impls.iter().any(|i| i.preamble.is_some()) {
        return Some("has a preamble".to_owned());
    }
    plans.generic.iter().flat_map(|plan| &plan.definitions).find_map(|definition| match definition.origin {
        Origin::Written(_) => scan(&definition.text).ok()?.into_iter().find_map(|(token, meaning)| {
            matches!(meaning, Meaning::Call(_)).then(|| format!("calls `{}`", token.text))
        }),
        _ => Some("has a derived body".to_owned()),
    })
}

/// The spec and the function that define the variant, with the same types as each overload that it replaces.
pub fn find_variant(library: &Library, spec: &Spec, relaxed: &Relaxed) -> Result<(usize, usize), Diagnostic> {
    let (name, wanted) = (&relaxed.callee.text, &spec.functions[0].signature);
    let others = || library.specs.iter().enumerate().filter(|(_, s)| s.targets.is_empty() && s.path != spec.path);
    let functions =
        others().flat_map(|(index, s)| s.functions.iter().enumerate().map(move |(number, f)| ((index, number), f)));
    let parsed = Name::parse(name);
    let named: Vec<_> = functions.filter(|(_, function)| function.signature.name == parsed).collect();
    if named.is_empty() {
        let known = others().flat_map(|(_, other)| other.function_names());
        return Err(Diagnostic::unknown(&relaxed.callee.span, "builtin", name, known));
    }
    let fitting =
        named.iter().find(|(_, f)| relaxed.gentypes.is_subset(f.gentypes) && f.signature.types().eq(wanted.types()));
    fitting.map(|&(place, _)| place).ok_or_else(|| {
        Diagnostic::at(&relaxed.callee.span, format!("`{name}` lacks some of the overloads that it would replace"))
            .help("it must take and give the same types, or a call would be narrowed")
    })
}

/// The specs that fast-math callers get in place of this one.
pub fn variants<'a>(library: &'a Library, spec: &'a Spec) -> impl Iterator<Item = usize> + 'a {
    spec.relaxed.iter().filter_map(|relaxed| Some(find_variant(library, spec, relaxed).ok()?.0))
}
