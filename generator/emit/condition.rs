//! The `#if` that picks some gentypes out of all those that an iterator visits.

use crate::language::types::{Element, Gentypes, WIDTHS};
use std::collections::BTreeSet;

pub const GENERIC_SUPPORTED: &str = "_CLC_GENERIC_AS_SUPPORTED";
/// Where private and generic pointers mangle alike, only one of the two may be defined.
pub const GENERIC_DISTINCT: &str = "_CLC_DISTINCT_GENERIC_AS_SUPPORTED";
/// Defined in the pass for private pointers.
pub const PRIVATE: &str = "__CLC_PRIVATE";
/// The size of any element, where each iterator has a macro of its own.
pub const ELEMENT_BITS: &str = "__CLC_ELEM_BITS";

/// A preprocessor test, kept as a tree so that it gets only the parentheses it needs.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Condition {
    /// Whether the macro must be defined, or must not.
    Defined(String, bool),
    NonZero(&'static str),
    Compare(&'static str, &'static str, u32),
    All(Vec<Condition>),
    Any(Vec<Condition>),
}

use Condition::{All, Any, Compare, Defined, NonZero};

impl Condition {
    pub const ALWAYS: Self = All(Vec::new());

    pub fn defined(name: &str) -> Self {
        Defined(name.to_owned(), true)
    }

    pub fn undefined(name: &str) -> Self {
        Defined(name.to_owned(), false)
    }

    pub fn and(self, other: Self) -> Self {
        let parts = |condition| match condition {
            All(parts) => parts,
            single => vec![single],
        };
        let mut all = parts(self);
        all.extend(parts(other));
        if all.len() == 1 { all.remove(0) } else { All(all) }
    }

    fn any(mut options: Vec<Self>) -> Self {
        if options.len() == 1 { options.remove(0) } else { Any(options) }
    }

    /// Whether exactly one of the two holds, as far as a glance shows.
    pub fn is_opposite_of(&self, other: &Self) -> bool {
        match (self, other) {
            (Defined(a, is), Defined(b, is_too)) => a == b && is != is_too,
            (Compare(a, "==", x), Compare(b, "!=", y)) | (Compare(a, "!=", x), Compare(b, "==", y)) => (a, x) == (b, y),
            _ => false,
        }
    }

    /// As a C expression.
    pub fn spell(&self, nested: bool) -> String {
        let (parts, operator) = match self {
            Defined(name, is) => return format!("{}defined({name})", if *is { "" } else { "!" }),
            NonZero(name) => return (*name).to_owned(),
            Compare(name, operator, value) => return format!("{name} {operator} {value}"),
            All(parts) => (parts, " && "),
            Any(parts) => (parts, " || "),
        };
        let text = parts.iter().map(|part| part.spell(true)).collect::<Vec<_>>().join(operator);
        if nested { format!("({text})") } else { text }
    }
}

/// True for the `wanted` gentypes and false for the rest of `visited`.
pub fn selecting(wanted: Gentypes, visited: Gentypes) -> Condition {
    let widths_of = |element| (wanted & Gentypes::of_element(element)).iter().map(|g| g.width).collect::<Vec<_>>();
    let mut groups: Vec<(Vec<u8>, Gentypes)> = Vec::new();
    for element in wanted.elements() {
        let widths = widths_of(element);
        match groups.iter_mut().find(|(known, _)| *known == widths) {
            Some((_, elements)) => *elements = *elements | Gentypes::of_element(element),
            None => groups.push((widths, Gentypes::of_element(element))),
        }
    }
    Condition::any(groups.iter().map(|(widths, set)| elements(*set, visited).and(width_test(widths))).collect())
}

fn width_test(widths: &[u8]) -> Condition {
    let compare = |operator, width: u8| Compare("__CLC_VECSIZE_OR_1", operator, width.into());
    let absent = || WIDTHS.into_iter().filter(|width| !widths.contains(width));
    match widths {
        _ if widths == WIDTHS => Condition::ALWAYS,
        [1] => Condition::defined("__CLC_SCALAR"),
        [2, 3, 4, 8, 16] => Condition::undefined("__CLC_SCALAR"),
        [.., last] if WIDTHS.starts_with(widths) => compare("<=", *last),
        [first, _, ..] if WIDTHS.ends_with(widths) => compare(">=", *first),
        _ if widths.len() > 3 => absent().fold(Condition::ALWAYS, |all, width| all.and(compare("!=", width))),
        _ => Condition::any(widths.iter().map(|&width| compare("==", width)).collect()),
    }
}

fn elements(wanted: Gentypes, visited: Gentypes) -> Condition {
    if visited.is_subset(wanted) {
        return Condition::ALWAYS;
    }
    let (floats, integers) = (Gentypes::floats(), Gentypes::integers());
    let mixed = !visited.is_subset(floats) && !visited.is_subset(integers);
    let has_size = |bits| wanted.elements().any(|element| element.bits() == bits);
    if mixed && visited.filter(|gentype| has_size(gentype.element.bits())) == wanted {
        return size_test(ELEMENT_BITS, wanted, visited);
    }
    // Each iterator defines its own size macro, and `-Wundef` objects to the other's.
    let guard = |name| if mixed { Condition::defined(name) } else { Condition::ALWAYS };
    let mut options = Vec::new();
    if !(wanted & floats).is_empty() {
        options.push(guard("__CLC_FPSIZE").and(size_test("__CLC_FPSIZE", wanted & floats, floats)));
    }
    let (signed, unsigned) =
        (integers.filter(|g| !g.element.is_unsigned()), integers.filter(|g| g.element.is_unsigned()));
    let sizes = |kind: Gentypes| size_test("__CLC_GENSIZE", wanted & kind, kind);
    if !(wanted & signed).is_empty() && sizes(signed) == sizes(unsigned) {
        options.push(guard("__CLC_GENSIZE").and(sizes(signed)));
    } else {
        let kinds = [("__CLC_GEN_S", signed), ("__CLC_GEN_U", unsigned)].into_iter();
        let kinds = kinds.filter(|&(_, kind)| !(wanted & kind).is_empty());
        options.extend(kinds.map(|(name, kind)| Condition::defined(name).and(sizes(kind))));
    }
    Condition::any(options)
}

/// Tells `wanted` from the rest of `kind` by the size of the element.
fn size_test(name: &'static str, wanted: Gentypes, kind: Gentypes) -> Condition {
    let sizes = |set: Gentypes| Vec::from_iter(BTreeSet::from_iter(set.elements().map(Element::bits)));
    match (&sizes(wanted)[..], &sizes(kind - wanted)[..]) {
        (_, []) => Condition::ALWAYS,
        (_, [only]) => Compare(name, "!=", *only),
        ([least, _, ..], [.., other]) if least > other => Compare(name, ">=", *least),
        ([_, .., most], [other, ..]) if most < other => Compare(name, "<=", *most),
        (sizes, _) => Condition::any(sizes.iter().map(|&bits| Compare(name, "==", bits)).collect()),
    }
}
