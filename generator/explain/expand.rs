//! Cuts one overload's definition out of preprocessed text.

use crate::language::scan::{Kind, Token, code, tokenize};
use crate::model::{Overload, Spec};

pub fn definition(text: &str, spec: &Spec, overload: Overload, prefix: &str) -> Option<String> {
    let Overload { gentype, space, .. } = overload;
    let signature = spec.signature(overload);
    let name = format!("{prefix}{}", signature.name.at(gentype));
    let parameters: Vec<String> = signature.parameters.iter().map(|p| p.type_at(gentype, space) + &p.name).collect();
    let parameters = if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") };
    let opening = format!("({parameters}) {{");
    let wanted = code(&opening)?;

    let tokens: Vec<Token> = tokenize(text).ok()?.into_iter().filter(|token| token.kind != Kind::Trivia).collect();
    let body = (0..tokens.len()).filter(|&at| tokens[at].text == name).find_map(|at| {
        // A name that a cast's macro would hide stands in parentheses.
        let start = at + 1 + usize::from(tokens.get(at + 1)?.text == ")");
        let found = tokens.get(start..start + wanted.len())?;
        found.iter().map(|token| token.text).eq(wanted.iter().copied()).then(|| &tokens[start + wanted.len() - 1..])
    })?;
    let mut depth = 0;
    let closer = body.iter().find(|token| {
        depth += i32::from(token.text == "{") - i32::from(token.text == "}");
        depth == 0
    })?;
    let mut lines: Vec<&str> = text[body[0].start + 1..closer.start].lines().map(str::trim_end).collect();
    lines.dedup_by(|a, b| a.is_empty() && b.is_empty());
    let statements = lines.join("\n");
    // The preprocessor loses the indentation of the line that follows a `#line`.
    let indent = if statements.trim_start().starts_with('#') { "" } else { "  " };
    Some(format!("{} {name}{opening}\n{indent}{}\n}}", signature.result.at(gentype), statements.trim()))
}
