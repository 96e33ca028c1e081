//! Checks that each C name has one definition.

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::model::Library;
use std::collections::HashMap;

pub fn check(library: &Library, errors: &mut Diagnostics) {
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
    }
}
