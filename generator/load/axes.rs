//! A spec's `[axes]`, or those of `specs/axes.toml`, to the values of each.

use super::file::{File, check_identifier};
use crate::diagnostic::Diagnostic;
use crate::format::spec::Axis;
use crate::format::{Form, Text};
use crate::language::axes::Member;
use crate::model::Snippet;

pub fn values(file: File, name: &Snippet, axis: &Axis) -> Result<Vec<Member>, Diagnostic> {
    check_identifier("an axis", &name.text, &name.span)?;
    let entry = |key: String, value: &Text| match value.get_ref().contains('\n') {
        true => Err(Diagnostic::at(&file.span(value), "an axis value must fit on one line")),
        false => Ok((key, value.get_ref().trim().to_owned())),
    };
    let mut values: Vec<Member> = Vec::new();
    match axis {
        Form::Plain(only) if only.contains('\n') => {
            return Err(Diagnostic::at(&name.span, "an axis value must fit on one line"));
        }
        Form::Plain(only) => values.push(Member([(name.text.clone(), only.trim().to_owned())].into())),
        Form::List(items) => {
            for item in items {
                values.push(Member([entry(name.text.clone(), item)?].into()));
            }
        }
        Form::Table(table) => {
            for (key, fields) in table {
                let fields = fields.iter().map(|(field, text)| entry(format!("{}.{field}", name.text), text));
                let value =
                    Member([entry(name.text.clone(), key)].into_iter().chain(fields).collect::<Result<_, _>>()?);
                let first = values.first().unwrap_or(&value);
                if first.0.len() != value.0.len() || first.0.keys().any(|field| !value.0.contains_key(field)) {
                    return Err(Diagnostic::at(&file.span(key), "this value's fields differ from the first value's")
                        .help("every value of an axis has the same fields"));
                }
                values.push(value);
            }
        }
    }
    match (name.text.as_str(), values.is_empty()) {
        ("n", _) => Err(Diagnostic::at(&name.span, "`n` cannot name an axis").help("`{n}` is the vector width")),
        (_, true) => Err(Diagnostic::at(&name.span, "this axis has no values")),
        _ => Ok(values),
    }
}
