//! Checks that each C name has one definition, and that each relaxed variant fits what it replaces.

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::language::name::Name;
use crate::model::{Library, Relaxed, Spec};
use std::collections::HashMap;

pub fn check(library: &Library, broken: &[String], errors: &mut Diagnostics) {
    let mut seen = HashMap::new();
    for spec in &library.specs {
        for (abi, name) in spec.c_names.iter().map(|c_name| (c_name.abi(), &c_name.name)) {
            if let Some(earlier) = seen.insert((abi, &name.text), &name.span) {
                let message = format!("two functions have the C name `{}`", name.text);
                errors.push(Diagnostic::at(&name.span, message).label(earlier, "the other one"));
            }
            if !spec.targets.is_empty() && name.span.source.path == spec.path {
                errors.push(Diagnostic::at(&name.span, "a function with a C name must exist on every target"));
            }
        }
        for relaxed in
            spec.relaxed.iter().filter(|relaxed| !broken.iter().any(|name| relaxed.callee.text.starts_with(name)))
        {
            errors.keep(variant_spec(library, spec, relaxed));
        }
    }
}

/// The public spec that defines the variant, with the same types as each overload that it replaces.
pub fn variant_spec<'a>(library: &'a Library, spec: &Spec, relaxed: &Relaxed) -> Result<&'a Spec, Diagnostic> {
    let (name, wanted) = (&relaxed.callee.text, &spec.functions[0].signature);
    let public =
        || library.specs.iter().filter(|other| !other.helper && other.targets.is_empty() && other.path != spec.path);
    let functions = public().flat_map(|other| other.functions.iter().map(move |function| (other, function)));
    let parsed = Name::parse(name);
    let named: Vec<_> = functions.filter(|(_, function)| function.signature.name == parsed).collect();
    if named.is_empty() {
        return Err(Diagnostic::unknown(
            &relaxed.callee.span,
            "builtin",
            name,
            public().flat_map(Spec::function_names),
        ));
    }
    let fitting =
        named.iter().find(|(_, f)| relaxed.gentypes.is_subset(f.gentypes) && f.signature.types().eq(wanted.types()));
    fitting.map(|&(other, _)| other).ok_or_else(|| {
        Diagnostic::at(&relaxed.callee.span, format!("`{name}` lacks some of the overloads that it would replace"))
            .help("it must take and give the same types, or a call would be narrowed")
    })
}
