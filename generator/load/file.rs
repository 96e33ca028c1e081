//! One TOML file: parsing it, and giving its values their places.

use crate::diagnostic::{Diagnostic, Source, Span};
use crate::format::{Form, Spanned, Text, Texts};
use crate::model::Snippet;
use serde::de::DeserializeOwned;
use std::ops::Range;
use std::sync::Arc;

const MAX_NAME_LENGTH: usize = 100;

#[derive(Clone, Copy)]
pub struct File<'a>(pub &'a Arc<Source>);

impl File<'_> {
    pub fn parse<T: DeserializeOwned>(self) -> Result<T, Diagnostic> {
        toml::from_str(&self.0.text).map_err(|error| {
            let span = error.span().filter(|range| range.end > 0);
            let span = span.map_or_else(|| Span::first_line(self.0), |range| Span::new(self.0, range));
            let message = error.message();
            // Serde quotes the name at fault first, then each one that it expected.
            let mut quoted = message.split('`').skip(1).step_by(2);
            match (message.split(" `").next(), quoted.next()) {
                (Some("unknown field"), Some(key)) => Diagnostic::unknown(&span, "key", key, quoted),
                (Some("unknown variant"), Some(value)) => Diagnostic::unknown(&span, "value", value, quoted),
                (Some("missing field"), Some(key)) => Diagnostic::at(&span, format!("missing key `{key}`"))
                    .help(format!("add `{key} = ...` to this table")),
                _ => Diagnostic { help: look_alike(&span), ..Diagnostic::at(&span, message) },
            }
        })
    }

    pub fn span<T>(self, value: &Spanned<T>) -> Span {
        Span::new(self.0, value.span())
    }

    pub fn code(self, value: &Text) -> Snippet {
        self.string(value.get_ref(), value.span())
    }

    /// A name, without the spaces that may have strayed around it.
    pub fn word(self, value: &Text) -> Snippet {
        self.string(value.get_ref().trim(), value.span())
    }

    pub fn codes(self, values: Option<&Texts>) -> Vec<Snippet> {
        match values.map(|values| (values.get_ref(), values.span())) {
            Some((Form::Plain(text), range)) => vec![self.string(text, range)],
            Some((Form::List(items), _)) => items.iter().map(|item| self.code(item)).collect(),
            _ => Vec::new(),
        }
    }

    /// Like [`Self::word`] for each.
    pub fn trimmed(self, values: Option<&Texts>) -> Vec<Snippet> {
        self.codes(values).into_iter().map(|word| Snippet { text: word.text.trim().to_owned(), ..word }).collect()
    }

    /// Like [`Self::trimmed`], where a list that is written must hold something.
    pub fn words(self, values: Option<&Texts>) -> Result<Vec<Snippet>, Diagnostic> {
        let words = self.trimmed(values);
        match values {
            Some(values) if words.is_empty() => {
                Err(Diagnostic::at(&self.span(values), "this list is empty").help("give it at least one entry"))
            }
            _ => Ok(words),
        }
    }

    /// Like [`Self::words`], where each must be one of `known`.
    pub fn choices(
        self,
        values: Option<&Texts>,
        kind: &str,
        known: &[impl AsRef<str>],
    ) -> Result<Vec<String>, Diagnostic> {
        let check = |word: Snippet| match known.iter().any(|name| name.as_ref() == word.text) {
            true => Ok(word.text),
            false => Err(Diagnostic::unknown(&word.span, kind, &word.text, known)),
        };
        self.words(values)?.into_iter().map(check).collect()
    }

    /// The span leaves out the quotes, and the line break that TOML drops after a triple one.
    pub fn string(self, text: &str, range: Range<usize>) -> Snippet {
        let span = Span::new(self.0, range);
        let written = span.text();
        let quote =
            ["'''", "\"\"\"", "'", "\""].into_iter().find(|quote| written.starts_with(quote)).map_or(0, str::len);
        let start = quote + usize::from(written[quote..].starts_with('\n'));
        Snippet { text: text.to_owned(), span: span.slice(start..written.len() - quote) }
    }
}

/// Word processors and web pages bring spaces and quotes that only look like TOML's.
fn look_alike(span: &Span) -> Option<String> {
    let line = span.source.text.lines().nth(span.line() - 1)?;
    let odd = line.chars().find(|&c| !c.is_ascii() && (c.is_whitespace() || "‘’“”".contains(c)))?;
    Some(format!("this line holds U+{:04X}; TOML takes only plain spaces and quotes", u32::from(odd)))
}

/// Checks a name that becomes part of C identifiers and of file names.
pub fn check_identifier(kind: &str, name: &str, span: &Span) -> Result<(), Diagnostic> {
    let fits = name.starts_with(|c: char| c.is_ascii_lowercase())
        && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_');
    check_name(fits, kind, name, span, "use lower-case letters, digits and `_`, and start with a letter")
}

/// Checks a name that becomes a file or a folder.
pub fn check_file_name(kind: &str, name: &str, span: &Span) -> Result<(), Diagnostic> {
    let fits = name.starts_with(|c: char| c.is_ascii_alphanumeric())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-.".contains(c));
    check_name(fits, kind, name, span, "it must stay in its folder: use letters, digits, `_`, `-` and `.`")
}

fn check_name(fits: bool, kind: &str, name: &str, span: &Span, rule: &str) -> Result<(), Diagnostic> {
    if name.len() > MAX_NAME_LENGTH {
        return Err(Diagnostic::at(span, format!("the name of {kind} is longer than {MAX_NAME_LENGTH} bytes")));
    }
    if fits { Ok(()) } else { Err(Diagnostic::at(span, format!("`{name}` cannot name {kind}")).help(rule)) }
}
