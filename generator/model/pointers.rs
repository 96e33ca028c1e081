//! What a spec's bodies do with a pointer that may be an output, as far as their tokens show.

use super::{Body, Snippet, Spec};
use crate::diagnostic::Span;
use crate::language::scan::{Kind, Token, tokenize};
use crate::language::signature::Parameter;

#[derive(Debug, Clone)]
pub enum PointerUse {
    /// Every body sets the value before it could read it or return.
    Set,
    /// A body may read the value, or leave it as it was. A copy will do, if it starts out equal.
    Updated,
    /// A body needs the address itself here, to reach a neighbour or for an atomic.
    Addressed(Span),
}

impl Spec {
    /// The most that any body of the function asks of the pointer.
    pub(crate) fn pointer_use(&self, function: usize, pointer: &Parameter) -> PointerUse {
        let mut most = PointerUse::Set;
        for implementation in self.impls.iter().filter(|i| !i.claim.0[function].is_empty() && !i.is_in_halves()) {
            let (code, text) = match &implementation.body {
                Body::Code(code) => (code, self.functions[function].member.fill(&code.text)),
                Body::Builtin(names) => match names.iter().find(|(_, name)| is_atomic(&name.text)) {
                    Some((_, name)) => return PointerUse::Addressed(name.span.clone()),
                    None => continue,
                },
                Body::Via(_) | Body::Import => continue,
            };
            match use_in(code, &text, &pointer.name) {
                PointerUse::Set => {}
                PointerUse::Updated => most = PointerUse::Updated,
                addressed => return addressed,
            }
        }
        most
    }
}

fn is_atomic(callee: &str) -> bool {
    callee.contains("atom") || callee.starts_with("__sync_")
}

fn use_in(code: &Snippet, text: &str, pointer: &str) -> PointerUse {
    let tokens =
        Vec::from_iter(tokenize(text).unwrap_or_default().into_iter().filter(|token| token.kind != Kind::Trivia));
    let word = |index: usize| tokens.get(index).map_or("", |token| token.text);
    let before = |index: usize| word(index.wrapping_sub(1));
    let uses = Vec::from_iter(
        (0..tokens.len()).filter(|&index| word(index) == pointer && !matches!(before(index), "." | "->")),
    );
    let has_atomics = (0..tokens.len()).any(|index| is_atomic(word(index)) && word(index + 1) == "(");
    let is_value = |index: usize| match (before(index), word(index + 1), word(index + 2), word(index + 3)) {
        (_, "[", "0", "]") | (_, "->", ..) => true,
        (_, "[", ..) | (_, "+", "+", _) | (_, "-", "-", _) => false,
        ("*", ..) => true,
        // Handed on to a callee, perhaps through a cast.
        ("(" | "," | ")", ")" | "," | ";", ..) => !has_atomics,
        _ => false,
    };
    if let Some(&index) = uses.iter().find(|&&index| !is_value(index)) {
        return PointerUse::Addressed(code.span.locate(text, tokens[index].range()));
    }
    let is_set_at = |index: usize| {
        let is_assignment = before(index) == "*" && word(index + 1) == "=" && word(index + 2) != "=";
        let mut value = tokens[index + 1..].iter().take_while(|token| token.text != ";");
        is_assignment && always_reaches_end(&tokens[..index - 1]) && value.all(|token| token.text != pointer)
    };
    if uses.first().is_some_and(|&first| is_set_at(first)) { PointerUse::Set } else { PointerUse::Updated }
}

/// Whether a statement that follows these tokens runs on every path.
fn always_reaches_end(tokens: &[Token]) -> bool {
    let count = |words: &[&str]| tokens.iter().filter(|token| words.contains(&token.text)).count();
    let opened = tokens.windows(2).filter(|pair| pair[0].text == "#" && pair[1].text.starts_with("if")).count();
    count(&["{"]) == count(&["}"])
        && opened == count(&["endif"])
        && count(&["return", "goto"]) == 0
        && tokens.last().is_none_or(|last| matches!(last.text, ";" | "}" | "endif"))
}
