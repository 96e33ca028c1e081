//! Whether a call can be made of other calls: on fewer lanes, or in another type.

use crate::diagnostic::{Diagnostic, Span};
use crate::language::signature::{Signature, Type};
use crate::language::types::{Element, Gentype, Gentypes};
use crate::model::{Body, Function, PointerUse, Spec};

/// Whether every pointer is an output, so that a call can go through temporaries.
fn passes_by_value(signature: &Signature) -> bool {
    matches!(signature.result, Type::Value(_))
        && signature.parameters.iter().all(|p| p.pointer.is_none() || signature.is_output(p))
}

/// Whether a call can be split into calls on fewer lanes.
pub fn is_lanewise(signature: &Signature) -> bool {
    passes_by_value(signature)
        && signature.result.follows_width()
        && signature.parameters.iter().all(|p| p.pointer.is_none() || p.ty.follows_width())
}

pub fn check_via(element: Element, claimed: Gentypes, function: &Function, span: &Span) -> Result<(), Diagnostic> {
    let name = element.name();
    if claimed.elements().any(|claimed| claimed == element) {
        return Err(Diagnostic::at(span, format!("`{name}` would be computed through itself"))
            .help("name the other types in `gentypes`"));
    }
    let reachable = |gentype| function.gentypes.contains(Gentype { element, ..gentype });
    let is_possible = passes_by_value(&function.signature) && claimed.iter().all(reachable);
    if !claimed.is_empty() && !is_possible {
        return Err(Diagnostic::at(span, format!("`{}` cannot be computed through `{name}`", function.signature.name))
            .help(format!("it needs a `{name}` overload, a result, and no pointer but outputs")));
    }
    Ok(())
}

pub fn check_lanewise(claimed: Gentypes, function: &Function, span: &Span) -> Result<(), Diagnostic> {
    let signature = &function.signature;
    let has_scalar = |element| function.gentypes.contains(Gentype::scalar(element));
    let lanewise = is_lanewise(signature) && claimed.elements().all(has_scalar);
    if lanewise || claimed.iter().all(|gentype| gentype.width == 1) {
        return Ok(());
    }
    Err(Diagnostic::at(span, format!("vectors of `{}` cannot be derived from a scalar body", signature.name))
        .help("that needs a scalar overload, a result with the gentype's width, and no pointer but outputs"))
}

/// Such calls go through temporaries, so no body may need a pointer's own address.
pub fn check_pointers(spec: &Spec) -> Result<(), Diagnostic> {
    for implementation in &spec.impls {
        for (index, &claimed) in implementation.claim.0.iter().enumerate().filter(|(_, claimed)| !claimed.is_empty()) {
            let by_lanes = implementation.scalar && !claimed.is_subset(Gentypes::of_width(1));
            let is_derived = by_lanes || implementation.is_in_halves() || matches!(implementation.body, Body::Via(_));
            for pointer in
                spec.functions[index].signature.parameters.iter().filter(|p| is_derived && p.pointer.is_some())
            {
                if let PointerUse::Addressed(place) = spec.pointer_use(index, pointer) {
                    return Err(Diagnostic::at(&place, format!("this needs the address in `{}`", pointer.name))
                        .label(&implementation.span, "but this passes on a copy of its value")
                        .help(format!(
                            "use only `*{}`, or write a body without `scalar`, `via` and `halves`",
                            pointer.name
                        )));
                }
            }
        }
    }
    Ok(())
}
