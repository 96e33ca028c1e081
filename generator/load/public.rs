//! `public = true`: such bodies become a helper beside their spec, which its public functions then forward to.

use crate::diagnostic::Diagnostic;
use crate::language::name::Name;
use crate::language::types::Gentypes;
use crate::model::{Body, Function, Impl, PUBLIC_PREFIX, Selection, Snippet, Spec};

pub fn helper(spec: &Spec, mut impls: Vec<Impl>) -> Result<Spec, Diagnostic> {
    let is_unfit = |i: &&Impl| {
        spec.helper || matches!(i.body, Body::Import) || (i.variant.is_some() && i.requirements().is_empty())
    };
    if let Some(unfit) = impls.iter().find(is_unfit) {
        return Err(Diagnostic::at(&unfit.span, "this body cannot be `public`")
            .help("that is not for a helper, an import or a variant"));
    }
    let is_generic = |i: &&Impl| i.targets.is_empty() && i.variant.is_none();
    let named = |i: &Impl| if i.targets.is_empty() { Vec::from_iter(i.variant.clone()) } else { i.targets.clone() };
    let targets = match impls.iter().find(is_generic) {
        Some(_) => spec.targets.clone(),
        None => impls
            .iter()
            .flat_map(named)
            .filter(|target| spec.exists_on(target) || target.starts_with(['+', '-']))
            .collect(),
    };
    for (index, function) in spec.functions.iter().enumerate().filter(|(_, function)| function.broadcasts_to.is_none())
    {
        let mut claim = Selection(vec![Gentypes::default(); spec.functions.len()]);
        claim.0[index] = function.gentypes - impls.iter().filter(is_generic).map(|i| i.claim.0[index]).collect();
        let internal = Snippet { text: function.signature.name.to_string(), span: function.span.clone() };
        let body = Body::Builtin(vec![(Gentypes::ALL, internal)]);
        let rest = Impl {
            span: function.span.clone(),
            targets: Vec::new(),
            variant: None,
            claim,
            body,
            scalar: false,
            model: None,
            preamble: None,
            compiled_only: false,
        };
        impls.extend((!rest.claim.is_empty()).then_some(rest));
    }
    let renamed = |function: &Function| {
        let mut function = function.clone();
        function.signature.name = Name::parse(&format!("{PUBLIC_PREFIX}{}", function.signature.name));
        function
    };
    Ok(Spec {
        name: format!("{PUBLIC_PREFIX}{}", spec.name),
        summary: format!("The public bodies of {}.", spec.name),
        helper: true,
        inline: Some(true),
        targets,
        functions: spec.functions.iter().map(renamed).collect(),
        impls,
        exports: None,
        c_names: Vec::new(),
        relaxed: Vec::new(),
        lowerings: Vec::new(),
        ..spec.clone()
    })
}
