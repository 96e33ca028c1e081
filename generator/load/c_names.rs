//! A spec's `libm` and `relaxed` keys to the model.

use super::file::File;
use super::select::named_gentypes;
use crate::diagnostic::Diagnostic;
use crate::format::spec::{LibmTable, SpecFile};
use crate::format::{Form, Text};
use crate::language::axes::Member;
use crate::language::types::{Element, Gentype, Gentypes};
use crate::model::{CName, Function, Relaxed, Snippet};

pub fn c_names(file: File, written: &SpecFile, functions: &[Function]) -> Result<Vec<CName>, Diagnostic> {
    let Some(libm) = &written.libm else { return Ok(Vec::new()) };
    let (plain, table) = match libm.get_ref() {
        Form::Plain(name) => (Some(file.string(name.trim(), libm.span())), None),
        Form::Table(table) => (None, Some(table)),
        Form::List(_) => (None, None),
    };
    let field = |field: fn(&LibmTable) -> &Option<Text>| Some(file.word(field(table?).as_ref()?));
    let (stem, float, double) = (plain.or(field(|t| &t.name)), field(|t| &t.float), field(|t| &t.double));
    let keeps_builtin = table.is_some_and(|table| table.keep_builtin);
    let suffixed = stem.clone().map(|stem| Snippet { text: format!("{}f", stem.text), ..stem });
    let by_element = match written.gentypes {
        Some(_) => vec![(Element::Float, float.or(suffixed)), (Element::Double, double.or(stem))],
        None => vec![(Element::Int, stem)],
    };

    let mut names = Vec::new();
    for (function, Function { member, gentypes, .. }) in functions.iter().enumerate() {
        for (gentype, name) in
            by_element.iter().filter_map(|(element, name)| Some((Gentype::scalar(*element), name.as_ref()?)))
        {
            let name = c_words(name, member, false)?;
            let result = field(|t| &t.result).map(|result| c_words(&result, member, true)).transpose()?;
            let c_name = CName { name, function, gentype, result: result.map(|result| result.text), keeps_builtin };
            names.extend(gentypes.contains(gentype).then_some(c_name));
        }
    }
    match names.is_empty() {
        true => Err(Diagnostic::at(&file.span(libm), "this gives no overload a C name")
            .help("it takes a name, and the spec needs a scalar `float` or `double` overload")),
        false => Ok(names),
    }
}

pub fn c_words(written: &Snippet, member: &Member, several: bool) -> Result<Snippet, Diagnostic> {
    let text = member.fill(&written.text);
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || c == '_' || (several && c == ' ');
    match text.chars().all(is_allowed) && text.starts_with(|c: char| !c.is_ascii_digit()) {
        true => Ok(Snippet { text, span: written.span.clone() }),
        false => Err(Diagnostic::at(&written.span, format!("`{text}` is not a C name"))),
    }
}

pub fn relaxed(file: File, written: &SpecFile, functions: &[Function]) -> Result<Vec<Relaxed>, Diagnostic> {
    let mut variants: Vec<Relaxed> = Vec::new();
    for (types, callee) in &written.relaxed {
        let types = file.word(types);
        let [function] = functions else {
            return Err(Diagnostic::at(
                &types.span,
                "only a spec with one signature and no axes can have a relaxed variant",
            ));
        };
        let gentypes: Gentypes = named_gentypes(&types)? & function.gentypes;
        if gentypes.is_empty() || !function.signature.parameters.iter().all(|p| p.pointer.is_none()) {
            return Err(Diagnostic::at(
                &types.span,
                format!("the spec has no `{}` overload without pointers", types.text),
            ));
        }
        let callee = file.word(callee);
        if let Some((rival, gentype)) =
            variants.iter().find_map(|rival| Some((rival, (rival.gentypes & gentypes).iter().next()?)))
        {
            let overload = function.signature.overload(gentype, None);
            return Err(Diagnostic::at(&callee.span, format!("`{overload}` would have two candidates in fast mode"))
                .label(&rival.callee.span, "the other one")
                .help("give each type one relaxed variant at most"));
        }
        variants.push(Relaxed { gentypes, callee });
    }
    Ok(variants)
}
