//! Which `[[impl]]` each overload takes: that of the first [`Rank`], and among equals the one that claims less, and
//! then the one that requires more.

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::language::types::Gentypes;
use crate::model::{Function, Impl, Overload, Spec, Target};
use std::cmp::Reverse;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Choice {
    pub function: usize,
    pub gentypes: Gentypes,
    /// An index into [`Spec::impls`].
    pub implementation: usize,
}

/// Why a target may take a body.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Own,
    Variant,
    Features,
    Generic,
}

impl Rank {
    /// `None` if the body is not for `target`. With no target, only the generic bodies are.
    pub fn of(implementation: &Impl, spec: &Spec, target: Option<&Target>) -> Option<Self> {
        let is_listed = target.is_some_and(|target| implementation.targets.contains(&target.name));
        match implementation.audience() {
            Some(_) if is_listed => Some(Self::Features),
            Some(name) => {
                let asked = target?.variants.iter().any(|(of, taken)| of.text == spec.name && taken.text == name);
                asked.then_some(Self::Variant)
            }
            None if is_listed => Some(Self::Own),
            None => implementation.targets.is_empty().then_some(Self::Generic),
        }
    }
}

/// Of two rivals that share an overload, one must claim strictly less, or neither is more specific.
pub fn check_overlaps(spec: &Spec) -> Result<(), Diagnostics> {
    let mut errors = Diagnostics::default();
    for (index, later) in spec.impls.iter().enumerate() {
        for earlier in spec.impls[..index].iter().filter(|earlier| are_rivals(earlier, later)) {
            if is_narrower(earlier, later) || is_narrower(later, earlier) {
                continue;
            }
            let shared = earlier.claim.0.iter().zip(&later.claim.0).map(|(&a, &b)| a & b);
            if let Some(overload) = first_overload(spec, shared) {
                errors.push(
                    Diagnostic::new(format!("two bodies claim `{overload}`"))
                        .label(&later.span, "this one")
                        .label(&earlier.span, "and this one")
                        .help("narrow one with `target`, `requires`, `gentypes`, `widths` or `where`, until it lies within the other or apart from it"),
                );
                break;
            }
        }
    }
    errors.finish(())
}

fn are_rivals(a: &Impl, b: &Impl) -> bool {
    match a.targets.is_empty() && b.targets.is_empty() {
        true => a.audience() == b.audience(),
        false => {
            a.audience().is_some() == b.audience().is_some()
                && a.targets.iter().any(|target| b.targets.contains(target))
        }
    }
}

fn is_narrower(a: &Impl, b: &Impl) -> bool {
    let (more, fewer) = (a.requirements(), b.requirements());
    let is_newer = a.audience() == b.audience() && a.least_clang() > b.least_clang();
    let requires_more = is_newer || (more.len() > fewer.len() && fewer.iter().all(|feature| more.contains(feature)));
    a.claim.is_subset(&b.claim) && (a.claim != b.claim || requires_more)
}

/// The choices for `target`, or the generic ones, in the order of the spec's `[[impl]]` tables.
pub fn choices(spec: &Spec, target: Option<&Target>) -> Result<Vec<Choice>, Diagnostic> {
    choices_before(spec, target, u32::MAX)
}

/// The same, for a clang that is older than `version`.
pub fn choices_before(spec: &Spec, target: Option<&Target>, version: u32) -> Result<Vec<Choice>, Diagnostic> {
    let needs = |i: &Impl| Reverse((i.requirements().len(), i.least_clang()));
    let size = |implementation: &Impl| implementation.claim.0.iter().map(|set| set.len()).sum::<usize>();
    let mut order: Vec<_> = spec
        .impls
        .iter()
        .enumerate()
        .filter(|(_, i)| i.least_clang() < Some(version))
        .filter_map(|(index, i)| Some((Rank::of(i, spec, target)?, size(i), needs(i), index)))
        .collect();
    order.sort_unstable();

    let needs_body = |f: &Function| if f.broadcasts_to.is_some() { Gentypes::default() } else { f.gentypes };
    let mut open: Vec<Gentypes> = spec.functions.iter().map(needs_body).collect();
    let mut choices = Vec::new();
    for (.., implementation) in order {
        for (function, open) in open.iter_mut().enumerate() {
            let gentypes = *open & spec.impls[implementation].claim.0[function];
            *open = *open - gentypes;
            choices.extend((!gentypes.is_empty()).then_some(Choice { function, gentypes, implementation }));
        }
    }
    choices.sort_by_key(|choice| (choice.implementation, choice.function));

    let lacking = open.iter().position(|gentypes| !gentypes.is_empty());
    let Some((function, overload)) = lacking.zip(first_overload(spec, open.into_iter())) else { return Ok(choices) };
    let place = target.map_or(String::new(), |target| format!(" on {}", target.name));
    let missing = Diagnostic::at(&spec.functions[function].span, format!("`{overload}` has no body{place}"));
    let missing = spec.impls.iter().fold(missing, |missing, i| missing.label(&i.span, "does not cover it"));
    Err(missing.help("add an `[[impl]]` for it; one with no `target` and no `gentypes` covers everything"))
}

fn first_overload(spec: &Spec, by_function: impl Iterator<Item = Gentypes>) -> Option<String> {
    let (function, gentype) = by_function.enumerate().find_map(|(index, set)| Some((index, set.iter().next()?)))?;
    Some(spec.describe(Overload { function, gentype, space: spec.spaces.first().copied() }))
}
