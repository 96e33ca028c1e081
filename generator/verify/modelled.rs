//! Libraries that differ from the one that ships, to run a body that nothing else would.

use super::values::PROBE_HEADER;
use crate::diagnostic::Diagnostics;
use crate::language::types::Gentypes;
use crate::load::Loaded;
use crate::model::{Body, Impl, Library, Snippet, Spec, Target};
use crate::resolve::{Resolved, resolve};

/// With each body's `model` in its place, and the generic body for one that is `compiled_only`. `None` if none is.
pub fn resolve_as(library: &Library, target: &Target) -> Result<Option<Resolved>, Diagnostics> {
    let is_taken = |i: &&Impl| i.targets.is_empty() || i.targets.contains(&target.name);
    let changes = |spec: &Spec| spec.impls.iter().filter(is_taken).any(|i| i.model.is_some() || gives_way(spec, i));
    if !library.specs.iter().any(changes) {
        return Ok(None);
    }
    let mut library = Library { targets: vec![target.clone()], ..library.clone() };
    for spec in &mut library.specs {
        spec.impls = spec.impls.iter().filter(|implementation| !gives_way(spec, implementation)).cloned().collect();
        for implementation in &mut spec.impls {
            if let Some(model) = implementation.model.take() {
                let text = format!("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n{PROBE_HEADER}");
                implementation.preamble = Some(Snippet { text, span: model.span.clone() });
                implementation.body = Body::Code(model);
                implementation.scalar = true;
            }
        }
    }
    resolve(Loaded { library, ..Loaded::default() }).map(Some)
}

/// Whether the body cannot run, and generic ones that can cover all that it claims.
fn gives_way(spec: &Spec, body: &Impl) -> bool {
    let generic = || spec.impls.iter().filter(|i| i.targets.is_empty() && i.variant.is_none() && !i.compiled_only);
    let is_covered = |(function, claimed): (usize, &Gentypes)| {
        claimed.is_subset(generic().map(|other| other.claim.0[function]).collect())
    };
    body.compiled_only && body.claim.0.iter().enumerate().all(is_covered)
}

/// With `target` asking for that variant of the spec.
pub fn resolve_variant(
    library: &Library,
    target: &Target,
    spec: usize,
    variant: &Impl,
) -> Result<Resolved, Diagnostics> {
    let word = |text: &str| Snippet { text: text.to_owned(), span: variant.span.clone() };
    let mut target = target.clone();
    target.variants.insert(0, (word(&library.specs[spec].name), word(variant.variant.as_deref().unwrap_or_default())));
    let mut library = Library { targets: vec![target], ..library.clone() };
    // The target's own body would win.
    let claimed = |own: &Impl| !own.targets.is_empty() && own.claim.is_subset(&variant.claim);
    library.specs[spec].impls.retain(|implementation| !claimed(implementation));
    resolve(Loaded { library, ..Loaded::default() })
}
