//! Where a request runs, and why it may select nothing.

use super::given::Given;
use super::{Check, Options, some_of};
use crate::diagnostic::Diagnostic;
use crate::language::types::Gentypes;
use crate::model::{Build, Library, Products, Spec, Target};
use crate::resolve::Resolved;
use crate::toolchain::Toolchain;
use std::collections::BTreeSet;
use std::path::Path;

/// The build whose values are checked. A target with none of its own takes the host's.
pub fn place<'a>(
    library: &'a Library,
    products: &Products,
    toolchain: &Toolchain,
    options: &Options,
    given: Option<&Given>,
) -> Result<Option<(&'a Target, &'a Build)>, Diagnostic> {
    let name = options.as_target.as_deref();
    let as_build = library.builds().find(|(_, build)| Some(build.name.text.as_str()) == name);
    let target = match name.map(|name| library.target(name)) {
        Some(Err(unknown)) if as_build.is_none() => return Err(unknown),
        found => found.and_then(Result::ok),
    };
    Ok(match (given, target) {
        (Some(given), _) => Some(given.build(library, products, name, &toolchain.tools.default_triple)?),
        (None, Some(target)) => {
            target.builds.first().or(library.host().map(|(_, build)| build)).map(|build| (target, build))
        }
        (None, None) => as_build.or(library.host()),
    })
}

/// A target with `exports` has those functions, and the helpers that they reach.
pub fn what_it_has(resolved: &Resolved, products: &Products, target: &str) -> impl Fn(usize) -> bool + use<> {
    let had = resolved.needed_by(target, products).map(|needed| {
        let helpers = needed.into_iter().filter(|&spec| resolved.library.specs[spec].helper);
        BTreeSet::from_iter(helpers.chain(products.exported_specs(&resolved.library, target)))
    });
    move |spec| had.as_ref().is_none_or(|had| had.contains(&spec))
}

pub fn check_types(resolved: &Resolved, options: &Options, chosen: &BTreeSet<usize>) -> Result<(), Diagnostic> {
    let specs = || chosen.iter().map(|&spec| &resolved.library.specs[spec]);
    if specs().any(|spec| !spec.generic || !(spec.gentypes() & options.gentypes).is_empty()) || chosen.is_empty() {
        return Ok(());
    }
    let names = |gentypes: Gentypes| Vec::from_iter(gentypes.elements().map(|element| element.name())).join(", ");
    let which = some_of(&Vec::from_iter(specs().map(|spec| format!("`{}`", spec.name))), ", ");
    Err(Diagnostic::new(format!("{which} has no overload for {}", names(options.gentypes)))
        .help(format!("the types are {}", names(specs().map(Spec::gentypes).collect()))))
}

pub fn nothing_to_check(options: &Options, file: Option<&Path>, are_named: bool) -> Diagnostic {
    let checks = Vec::from_iter(options.checks.iter().map(|check| check.name())).join(", ");
    let what = if are_named { "what was named" } else { "any spec" };
    let reason = match (file, &options.as_target, &options.checks[..]) {
        (Some(file), ..) => format!("{} does not define {what}, or no test of it can run here", file.display()),
        (_, _, [Check::Lowering]) => format!("there is no [[lowering]] for {what}"),
        (_, Some(target), _) => {
            format!("`{target}` has no code to run for {what}: it lacks it, imports it or has it `compiled_only`")
        }
        _ if are_named => "a helper has no coverage, and what no target defines has no values".to_owned(),
        _ => "the workspace has no spec that a build defines".to_owned(),
    };
    Diagnostic::new(format!("nothing to check ({checks})")).help(reason)
}
