//! A body that needs a newer clang, and the body that older ones get. One source holds both, under an `#if`.

use super::{Choice, Definition, Origin, choose, derive};
use crate::diagnostic::Diagnostic;
use crate::model::{Body, Spec, Target};

/// The definitions for one choice.
pub fn definitions(spec: &Spec, target: Option<&Target>, choice: &Choice) -> Result<Vec<Definition>, Diagnostic> {
    let (implementation, newer) = (&spec.impls[choice.implementation], derive::definitions(spec, choice));
    let Some(version) = implementation.least_clang() else { return Ok(newer) };
    let lacking = |_| {
        Diagnostic::at(&implementation.span, format!("this body needs clang {version}, and older ones get none"))
            .help("add an `[[impl]]` for the same overloads that does not require it")
    };
    let mut merged = Vec::new();
    for other in choose::choices_before(spec, target, version).map_err(lacking)? {
        let other = Choice { gentypes: other.gentypes & choice.gentypes, ..other };
        if other.function != choice.function || other.gentypes.is_empty() {
            continue;
        }
        if let Some(import) =
            [implementation, &spec.impls[other.implementation]].iter().find(|i| matches!(i.body, Body::Import))
        {
            return Err(Diagnostic::at(&import.span, "an import cannot depend on the version of clang")
                .help("it changes what the library exports, so give it a `target` of its own"));
        }
        let fallback = &spec.impls[other.implementation];
        if let Some(preamble) = fallback
            .preamble
            .as_ref()
            .filter(|own| implementation.preamble.as_ref().is_none_or(|new| new.text != own.text))
        {
            return Err(Diagnostic::at(&preamble.span, "a fallback has no preamble of its own")
                .label(&implementation.span, "it falls back from this body")
                .help("give both bodies the same preamble"));
        }
        for old in definitions(spec, target, &other)? {
            merged.extend(newer.iter().filter_map(|new| either(version, new, &old)));
        }
    }
    Ok(merged)
}

/// `None` if they share no overload.
fn either(version: u32, new: &Definition, old: &Definition) -> Option<Definition> {
    let gentypes = Some(new.gentypes & old.gentypes).filter(|shared| !shared.is_empty() && new.spaces == old.spaces)?;
    let text = match new.text == old.text {
        true => new.text.clone(),
        false => format!("#if __clang_major__ >= {version}\n{}\n#else\n{}\n#endif", new.text.trim(), old.text.trim()),
    };
    // Only a written body has literals, and calls other specs.
    let written = [new, old].into_iter().find(|definition| matches!(definition.origin, Origin::Written(_)));
    Some(Definition { gentypes, text, ..written.unwrap_or(new).clone() })
}
