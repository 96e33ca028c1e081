//! The overloads that a table picks out with `gentypes`, `widths` and `where`.

use super::file::File;
use crate::diagnostic::{Diagnostic, Span};
use crate::format::{Spanned, Texts, Where, Widths};
use crate::language::types::{Element, Gentypes, WIDTHS};
use crate::model::{Function, Selection, Snippet};

pub fn named_gentypes(name: &Snippet) -> Result<Gentypes, Diagnostic> {
    let known = Element::ALL.map(Element::name).into_iter().chain(Gentypes::GROUPS);
    Gentypes::named(&name.text).ok_or_else(|| Diagnostic::unknown(&name.span, "type", &name.text, known))
}

pub fn gentype_set(file: File, names: Option<&Texts>, widths: Option<&Widths>) -> Result<Gentypes, Diagnostic> {
    let mut set = Gentypes::ALL;
    if names.is_some() {
        set = file.words(names)?.iter().map(named_gentypes).collect::<Result<_, _>>()?;
    }
    if let Some(widths) = widths {
        let of_width = |width: &Spanned<i64>| {
            let known = WIDTHS.into_iter().find(|&known| i64::from(known) == *width.get_ref());
            known.map(Gentypes::of_width).ok_or_else(|| {
                Diagnostic::at(&file.span(width), format!("there is no vector width {width}"))
                    .help("the widths are 1, 2, 3, 4, 8 and 16")
            })
        };
        set = set & widths.iter().map(of_width).collect::<Result<_, _>>()?;
    }
    Ok(set)
}

pub fn select(
    file: File,
    functions: &[Function],
    gentypes: Option<&Texts>,
    widths: Option<&Widths>,
    conditions: &Where,
) -> Result<Selection, Diagnostic> {
    let gentypes = gentype_set(file, gentypes, widths)?;
    let mut chosen: Vec<Gentypes> = functions.iter().map(|function| function.gentypes & gentypes).collect();
    for (key, values) in conditions {
        let key = file.word(key);
        let Some(actual) = functions.iter().map(|f| f.member.0.get(&key.text)).collect::<Option<Vec<_>>>() else {
            return Err(Diagnostic::unknown(&key.span, "axis", &key.text, functions[0].member.0.keys()));
        };
        let known: indexmap::IndexSet<&String> = actual.iter().copied().collect();
        let wanted = file.choices(Some(values), "axis value", &Vec::from_iter(known))?;
        for (gentypes, _) in chosen.iter_mut().zip(actual).filter(|(_, value)| !wanted.contains(value)) {
            *gentypes = Gentypes::default();
        }
    }
    Ok(Selection(chosen))
}

pub fn check_selects_something(selection: &Selection, table: &Span) -> Result<(), Diagnostic> {
    match selection.is_empty() {
        true => Err(Diagnostic::at(table, "this table selects no overload")
            .help("its `gentypes`, `widths` and `where` must match some that the spec has")),
        false => Ok(()),
    }
}
