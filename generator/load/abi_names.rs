//! The names of an ABI's file, each to a C name of the spec whose overload it calls.

use super::c_names::c_words;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::language::axes::Member;
use crate::language::signature::{Parameter, Signature};
use crate::language::types::{Element, Gentype};
use crate::model::{Abi, AbiEntry, CName, LIBM, Library, STRUCT_RESULT, Snippet};
use std::collections::{HashMap, HashSet};

/// One overload, in any address space.
#[derive(Clone, Copy)]
pub struct Callee {
    spec: usize,
    function: usize,
    gentype: Gentype,
}

/// The overloads of every function.
type ByName = HashMap<String, Vec<Callee>>;

pub fn index(library: &Library) -> ByName {
    let mut by_name = ByName::new();
    for (spec, functions) in library.specs.iter().map(|spec| &spec.functions).enumerate() {
        for (function, f) in functions.iter().enumerate() {
            f.gentypes.iter().for_each(|gentype| {
                by_name.entry(f.signature.name.at(gentype)).or_default().push(Callee { spec, function, gentype })
            });
        }
    }
    by_name
}

/// A name that calls one of the `broken` specs is no further error.
pub fn apply(abi: &Abi, library: &mut Library, by_name: &ByName, broken: &[String], errors: &mut Diagnostics) {
    // The members of a family tend to fail alike, and a broken spec's functions may have any name.
    let mut reported = HashSet::new();
    for entry in &abi.entries {
        let may_be_broken = !broken.is_empty() && !by_name.contains_key(split(&entry.overload).0.trim());
        match c_name(abi, entry, library, by_name) {
            Ok((spec, c_name)) => library.specs[spec].c_names.push(c_name),
            Err(error) if !may_be_broken && reported.insert(entry.name.span.range.start) => errors.push(error),
            Err(_) => {}
        }
    }
}

/// With the index of its spec.
fn c_name(abi: &Abi, entry: &AbiEntry, library: &Library, by_name: &ByName) -> Result<(usize, CName), Diagnostic> {
    let name = c_words(&entry.name, &Member::default(), false)?;
    let Callee { spec, function, gentype } = find(abi, &entry.overload, library, by_name)?;
    let (signature, spaces) = (&library.specs[spec].functions[function].signature, &library.specs[spec].spaces);
    if let Some(space) = abi.address_space.filter(|space| !spaces.is_empty() && !spaces.contains(space)) {
        return Err(Diagnostic::at(&entry.overload.span, format!("this takes no `{}` pointer", space.name()))
            .help("change this file's `address_space`, or the spec's `address_spaces`"));
    }
    let result = entry.result.as_ref().map(|result| checked_result(abi, result, signature, gentype)).transpose()?;
    Ok((spec, CName { name, function, gentype, result, keeps_builtin: true }))
}

fn checked_result(abi: &Abi, result: &Snippet, signature: &Signature, gentype: Gentype) -> Result<String, Diagnostic> {
    let known = || Element::ALL.map(Element::name).into_iter().chain([STRUCT_RESULT]);
    let (fits, rule) = match result.text.as_str() {
        word if !known().any(|name| name == word) => {
            return Err(Diagnostic::unknown(&result.span, "result", word, known()));
        }
        _ if abi.name == LIBM => (false, "C's names take their `result` from a spec's `libm` key"),
        STRUCT_RESULT => (signature.parameters.iter().any(|p| signature.is_output(p)), "it has no output"),
        _ => (signature.result.word().is_some_and(|word| word.at(gentype).width == 1), "only a scalar is converted"),
    };
    match fits {
        true => Ok(result.text.clone()),
        false => Err(Diagnostic::at(&result.span, format!("this overload cannot return `{}`", result.text)).help(rule)),
    }
}

/// The name, and what stands in the brackets.
fn split(overload: &Snippet) -> (&str, &str) {
    overload.text.strip_suffix(')').and_then(|call| call.split_once('(')).unwrap_or((&overload.text, ""))
}

/// `written` is a name, with as many of the parameters' types as tell its overloads apart.
fn find(abi: &Abi, written: &Snippet, library: &Library, by_name: &ByName) -> Result<Callee, Diagnostic> {
    let (name, types) = split(written);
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
