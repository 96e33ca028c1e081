//! Finds the `{axis}` that would be left in the output, because it is misspelt or stands where none is filled in.

use crate::diagnostic::Diagnostic;
use crate::language::axes::Member;
use crate::language::scan::{Kind, tokenize};
use crate::model::{Body, Snippet, Spec};

pub fn check(spec: &Spec) -> Result<(), Diagnostic> {
    let member = &spec.functions[0].member;
    if member.0.is_empty() {
        return Ok(());
    }
    let mut filled: Vec<&Snippet> = Vec::new();
    for implementation in &spec.impls {
        match &implementation.body {
            Body::Code(code) => filled.push(code),
            Body::Builtin(names) => filled.extend(names.iter().map(|(_, name)| name)),
            Body::Via(_) | Body::Import => {}
        }
    }
    for test in &spec.tests {
        filled.extend(test.reference.iter().chain(&test.estimate).chain(&test.hard).chain(&test.cases));
        filled.extend(test.probe.iter().map(|probe| &probe.body));
    }
    for lowering in &spec.lowerings {
        filled.extend(lowering.contains.iter().chain(&lowering.lacks).chain(&lowering.no_longer_than));
        filled.extend(lowering.arguments.iter().map(|(_, value)| value));
    }
    for snippet in filled {
        let is_slip =
            |&(_, key): &(usize, &str)| !member.0.contains_key(key) && means_an_axis(spec, snippet, key.trim());
        if let Some((start, key)) = braced(&snippet.text).find(is_slip) {
            let span = snippet.span.locate(&snippet.text, start..start + key.len());
            return Err(Diagnostic::unknown(&span, "axis or field", key, member.0.keys()));
        }
    }
    spec.impls
        .iter()
        .filter_map(|i| i.preamble.as_ref())
        .chain(&spec.exports)
        .try_for_each(|code| check_copied(code, member))
}

fn check_copied(code: &Snippet, member: &Member) -> Result<(), Diagnostic> {
    match braced(&code.text).find(|(_, key)| key.contains('.') && member.0.contains_key(*key)) {
        Some((start, key)) => {
            Err(Diagnostic::at(&code.span.locate(&code.text, start..start + key.len()), "no axis is filled in here")
                .help("this text stands once for the whole family; use the axis in the body"))
        }
        None => Ok(()),
    }
}

/// C has braces too, as in `{v.x}`, so a near miss counts only if it is no name that the code uses.
fn means_an_axis(spec: &Spec, snippet: &Snippet, key: &str) -> bool {
    let member = &spec.functions[0].member;
    let head = key.split('.').next().unwrap_or(key);
    let is_variable = || {
        let words = snippet.text.split(|c: char| !c.is_ascii_alphanumeric() && !"_{".contains(c));
        let mut parameters = spec.functions.iter().flat_map(|function| &function.signature.parameters);
        words.into_iter().any(|word| word == head) || parameters.any(|parameter| parameter.name == head)
    };
    let is_near = |known: &String| strsim::osa_distance(&key.to_lowercase(), &known.to_lowercase()) <= known.len() / 3;
    match member.0.contains_key(head) {
        true => key.contains('.'),
        false => member.0.keys().any(is_near) && !is_variable(),
    }
}

/// Each name, or name with a field, that stands alone in braces outside a comment, with its offset.
fn braced(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut comments = tokenize(text).unwrap_or_default();
    comments.retain(|token| token.kind == Kind::Trivia && token.text.contains('{'));
    text.match_indices('{').filter_map(move |(brace, _)| {
        let rest = &text[brace + 1..];
        let key = &rest[..rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_. ".contains(c))?];
        let before = comments.partition_point(|comment| comment.start <= brace);
        let is_comment = comments[..before].last().is_some_and(|comment| comment.range().contains(&brace));
        let is_name = key.trim().starts_with(|c: char| c.is_ascii_alphabetic()) && rest[key.len()..].starts_with('}');
        (is_name && !is_comment && key != "n").then_some((brace + 1, key))
    })
}
