//! What the harness calls, and the types in which it holds the values.

use crate::language::signature::{Signature, Type};
use crate::language::types::{Element, Gentype};
use crate::language::word::Base;
use crate::model::{Spec, Test};
use crate::toolchain::Fallible;

/// What the harness calls: the probe if there is one, or else the builtin.
pub fn subject(spec: &Spec, test: &Test, function: usize) -> Fallible<Signature> {
    let function = &spec.functions[function];
    match test.probe.as_ref().map(|probe| probe.signature.as_ref()) {
        None => Ok(function.signature.clone()),
        Some(text) => Signature::parse(&function.member.fill(text.map_or("void probe(void)", |text| &text.text)))
            .map_err(|error| format!("{}: {}", test.span.place(), error.message)),
    }
}

/// The type in which the harness holds a value. A comparison's result is widened, so that all widths agree.
pub fn stored_type(ty: Type, gentype: Gentype) -> Option<Gentype> {
    match ty {
        Type::Value(word) if word.base == Base::Relational => Some(Gentype { element: Element::Long, ..gentype }),
        Type::Value(word) => Some(word.at(gentype)),
        Type::Opaque("bool") => Some(Gentype::scalar(Element::Uchar)),
        Type::Opaque("size_t" | "uintptr_t") => Some(Gentype::scalar(Element::Ulong)),
        Type::Opaque("ptrdiff_t" | "intptr_t") => Some(Gentype::scalar(Element::Long)),
        _ => None,
    }
}

/// The value of the harness's `Kind`.
pub fn kind(element: Element) -> u8 {
    if element.is_floating() { 2 } else { u8::from(element.is_unsigned()) }
}

/// Splits at the commas that no bracket encloses.
pub fn split(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}
