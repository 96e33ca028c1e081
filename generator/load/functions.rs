//! Signatures, axes and gentypes to functions.

use super::file::File;
use super::select::{gentype_set, select};
use super::shared::Shared;
use super::{axes, limits};
use crate::diagnostic::{Diagnostic, Span};
use crate::format::spec::SpecFile;
use crate::language::axes::{Member, members};
use crate::language::name::Name;
use crate::language::opaque::OpaqueTypes;
use crate::language::signature::{Signature, Type};
use crate::language::types::{Element, Gentype, Gentypes};
use crate::model::{Function, Snippet};

pub fn load(file: File, written: &SpecFile, shared: &Shared) -> Result<Vec<Function>, Diagnostic> {
    let signatures = file.words(Some(&written.signature))?;
    let own = written.axes.iter().map(|(name, axis)| axes::values(file, &file.word(name), axis));
    let mut axes = own.collect::<Result<Vec<_>, _>>()?;
    // A spec takes a shared axis by using it in a signature.
    let is_taken = |name: &str| {
        let placeholders = [format!("{{{name}}}"), format!("{{{name}.")];
        signatures.iter().any(|signature| placeholders.iter().any(|placeholder| signature.text.contains(placeholder)))
            && written.axes.keys().all(|own| own.get_ref().trim() != name)
    };
    axes.extend(shared.axes.iter().filter(|(name, _)| is_taken(name)).map(|(_, values)| values.clone()));
    limits::check_family(&signatures, &axes)?;
    let gentypes = match &written.gentypes {
        Some(names) => gentype_set(file, Some(names), written.widths.as_ref())?,
        None => Gentype::scalar(Element::Int).into(),
    };

    // A signature is read once its member is known to stay, as one that is excepted may name no real type.
    let unread = Signature { result: Type::VOID, name: Name(Vec::new()), parameters: Vec::new() };
    let mut functions = Vec::new();
    for member in members(&axes) {
        for text in &signatures {
            let (span, member) = (text.span.clone(), member.clone());
            functions.push(Function { signature: unread.clone(), span, member, gentypes, broadcasts_to: None });
        }
    }
    for except in &written.except {
        let selection = select(file, &functions, except.gentypes.as_ref(), except.widths.as_ref(), &except.r#where)?;
        functions.iter_mut().zip(selection.0).for_each(|(f, excepted)| f.gentypes = f.gentypes - excepted);
    }
    for (function, text) in functions.iter_mut().zip(signatures.iter().cycle()) {
        if !function.gentypes.is_empty() {
            function.signature = signature_with(text, &function.member, &shared.types)?;
            check_gentypes(&function.signature, &text.span, written.gentypes.is_some().then_some(gentypes))?;
        }
    }
    functions.retain(|function| !function.gentypes.is_empty());
    link_broadcasts(&mut functions);
    if functions.is_empty() {
        return Err(
            Diagnostic::at(&signatures[0].span, "this spec has no overloads").help("check `widths` and `except`")
        );
    }
    Ok(functions)
}

/// A probe's, which has only the built-in opaque types.
pub fn signature(text: &Snippet, member: &Member) -> Result<Signature, Diagnostic> {
    signature_with(text, member, OpaqueTypes::built_in())
}

fn signature_with(text: &Snippet, member: &Member, types: &OpaqueTypes) -> Result<Signature, Diagnostic> {
    limits::check_signature(text, member)?;
    let filled = member.fill(&text.text);
    let stray = filled.match_indices('{').find(|&(at, _)| !filled[at..].starts_with("{n}"));
    if let Some((at, (axis, _))) = stray.and_then(|(at, _)| Some((at, filled[at + 1..].split_once('}')?))) {
        let span = text.span.locate(&filled, at + 1..at + 1 + axis.len());
        return Err(Diagnostic::unknown(&span, "axis", axis, member.0.keys().map(String::as_str).chain(["n"])));
    }
    Signature::parse_with(&filled, types).map_err(|error| {
        let diagnostic = text.syntax_error(&filled, error);
        match diagnostic.help {
            Some(_) => diagnostic,
            None => diagnostic.help("a signature reads like `gentype frexp(gentype x, intn *exp)`"),
        }
    })
}

fn check_gentypes(signature: &Signature, span: &Span, gentypes: Option<Gentypes>) -> Result<(), Diagnostic> {
    let Some(gentypes) = gentypes else {
        return match signature.is_generic() {
            true => Err(Diagnostic::at(span, "this signature is generic, but the spec has no `gentypes`")
                .help("add a line such as `gentypes = [\"float\", \"double\"]`")),
            false => Ok(()),
        };
    };
    for word in signature.types().filter_map(Type::word).chain(signature.name.words()) {
        if let Some(element) = gentypes.elements().find(|&element| !word.exists_for(element)) {
            return Err(Diagnostic::at(span, format!("`{word}` has no meaning for `{}`", element.name()))
                .help("no type is wider than 64 bits"));
        }
    }
    Ok(())
}

/// A signature that only makes some parameters of another scalar is derived from it. At width 1 they are one.
fn link_broadcasts(functions: &mut [Function]) {
    for index in 0..functions.len() {
        let narrow = &functions[index];
        let full = functions[..index].iter().position(|full| {
            narrow.signature.broadcasts_to(&full.signature) && narrow.gentypes.is_subset(full.gentypes)
        });
        if full.is_some() {
            functions[index].broadcasts_to = full;
            functions[index].gentypes = functions[index].gentypes - Gentypes::of_width(1);
        }
    }
}
