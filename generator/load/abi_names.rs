//! The names of an ABI's file, each to a C name of the spec whose overload it calls.

use super::c_names::c_words;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::language::axes::Member;
use crate::language::signature::Parameter;
use crate::language::types::Gentype;
use crate::model::{Abi, CName, Library, Snippet};
use std::collections::HashMap;

/// One overload, in any address space.
#[derive(Clone, Copy)]
struct Callee {
    spec: usize,
    function: usize,
    gentype: Gentype,
}

/// A name that calls one of the `broken` specs is no further error.
pub fn apply(abi: &Abi, library: &mut Library, broken: &[String], errors: &mut Diagnostics) {
    if abi.names.is_empty() {
        return;
    }
    let mut by_name: HashMap<String, Vec<Callee>> = HashMap::new();
    for (spec, functions) in library.specs.iter().map(|spec| &spec.functions).enumerate() {
        for (function, f) in functions.iter().enumerate() {
            f.gentypes.iter().for_each(|gentype| {
                by_name.entry(f.signature.name.at(gentype)).or_default().push(Callee { spec, function, gentype })
            });
        }
    }
    for (name, overload) in
        abi.names.iter().filter(|(_, overload)| !broken.iter().any(|spec| overload.text.starts_with(spec)))
    {
        let name = errors.keep(c_words(name, &Member::default(), false));
        if let (Some(name), Some(Callee { spec, function, gentype })) =
            (name, errors.keep(find(abi, overload, library, &by_name)))
        {
            library.specs[spec].c_names.push(CName { name, function, gentype, result: None, keeps_builtin: true });
        }
    }
}

/// `written` is a name, with as many of the parameters' types as tell its overloads apart.
fn find(
    abi: &Abi,
    written: &Snippet,
    library: &Library,
    by_name: &HashMap<String, Vec<Callee>>,
) -> Result<Callee, Diagnostic> {
    let (name, types) =
        written.text.strip_suffix(')').and_then(|call| call.split_once('(')).unwrap_or((&written.text, ""));
    let given = Vec::from_iter(types.split_terminator(',').map(|ty| ty.split_whitespace().collect::<String>()));
    let named = by_name.get(name.trim()).ok_or_else(|| {
        Diagnostic::at(&written.span, format!("unknown function `{}`", name.trim()))
            .help("write a builtin and its parameters' types, such as `exp(float)`")
            .suggest(name.trim(), by_name.keys())
    })?;
    let types_of = |callee: &Callee| {
        let spell =
            |p: &Parameter| format!("{}{}", p.ty.at(callee.gentype), if p.pointer.is_some() { " *" } else { "" });
        Vec::from_iter(library.specs[callee.spec].functions[callee.function].signature.parameters.iter().map(spell))
    };
    let compact = |callee: &Callee| Vec::from_iter(types_of(callee).iter().map(|ty| ty.replace(' ', "")));
    let matching = Vec::from_iter(named.iter().filter(|callee| compact(callee).starts_with(&given)));
    let spell = |callee: &Callee| format!("{}({})", name.trim(), types_of(callee).join(", "));
    let callee = match (matching.iter().find(|callee| compact(callee) == given), &matching[..]) {
        (Some(callee), _) | (None, [callee]) => **callee,
        (None, []) => {
            let error = Diagnostic::at(&written.span, format!("there is no overload `{}`", written.text));
            return Err(error
                .help(format!("one that exists is `{}`", spell(&named[0])))
                .suggest(&written.text, named.iter().map(spell)));
        }
        (None, [first, ..]) => {
            let error =
                Diagnostic::at(&written.span, format!("`{}` could be {} overloads", written.text, matching.len()));
            return Err(error.help(format!("give more of the parameters' types, as in `{}`", spell(first))));
        }
    };
    match abi.targets.iter().find(|target| !library.specs[callee.spec].exists_on(target)) {
        Some(target) => Err(Diagnostic::at(&written.span, format!("`{}` does not exist on {target}", name.trim()))
            .help("list the targets that have it under this file's `targets`")),
        None => Ok(callee),
    }
}
