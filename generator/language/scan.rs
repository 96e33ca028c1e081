//! Splits OpenCL C into tokens, and finds the words and calls of the spec language among them.

use super::SyntaxError;
use super::constants;
use super::name::{Name, WIDTH_PLACEHOLDER};
use super::word::TypeWord;
use std::collections::HashSet;
use std::ops::Range;

/// Clang's own limit for brackets.
const MAX_NESTING: usize = 256;

/// What may stand before `(` without being a function.
const KEYWORDS: [&str; 16] = [
    "if", "else", "elif", "for", "while", "do", "switch", "case", "return", "sizeof", "vec_step", "defined",
    "volatile", "const", "void", "asm",
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Identifier,
    Number,
    Punctuation,
    Quoted,
    /// White space, a comment or a `#pragma` line.
    Trivia,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// The tokens of `text`. Joined, they give it back.
pub fn tokenize(text: &str) -> Result<Vec<Token<'_>>, SyntaxError> {
    let mut tokens = Vec::with_capacity(text.len() / 2);
    let mut start = 0;
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let unclosed = |what: &str| SyntaxError::new(start..start + 1, format!("this {what} is never closed"));
        let (kind, length) = match first {
            _ if rest.starts_with("//") || rest.starts_with("#pragma") => {
                (Kind::Trivia, rest.find(['\n', '\r']).unwrap_or(rest.len()))
            }
            _ if rest.starts_with("/*") => (Kind::Trivia, rest[2..].find("*/").ok_or_else(|| unclosed("comment"))? + 4),
            ' ' | '\t' | '\n' => (Kind::Trivia, rest.len() - rest.trim_start_matches([' ', '\t', '\n']).len()),
            '"' | '\'' => (Kind::Quoted, quoted_length(rest).ok_or_else(|| unclosed("quote"))?),
            'a'..='z' | 'A'..='Z' | '_' => (Kind::Identifier, identifier_length(rest)),
            _ if rest.strip_prefix('.').unwrap_or(rest).starts_with(|c: char| c.is_ascii_digit()) => {
                (Kind::Number, number_length(rest))
            }
            _ if rest.starts_with("->") => (Kind::Punctuation, 2),
            _ if first.is_ascii_graphic() => (Kind::Punctuation, 1),
            _ => {
                let message = format!("stray character U+{:04X}", u32::from(first));
                return Err(SyntaxError::new(start..start + first.len_utf8(), message));
            }
        };
        tokens.push(Token { kind, text: &rest[..length], start });
        start += length;
    }
    Ok(tokens)
}

/// What the compiler sees of `text`: no comments and no white space. `None` if it is not C.
pub fn code(text: &str) -> Option<Vec<&str>> {
    let counts = |token: &Token| token.kind != Kind::Trivia || token.text.starts_with('#');
    Some(tokenize(text).ok()?.into_iter().filter(counts).map(|token| token.text).collect())
}

fn quoted_length(text: &str) -> Option<usize> {
    let bytes = text.as_bytes();
    let mut at = 1;
    while *bytes.get(at).filter(|&&byte| byte != b'\n')? != bytes[0] {
        at += if bytes[at] == b'\\' { 2 } else { 1 };
    }
    Some(at + 1)
}

fn identifier_length(text: &str) -> usize {
    let mut rest = text;
    loop {
        rest = rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
        match rest.strip_prefix(WIDTH_PLACEHOLDER) {
            Some(after) => rest = after,
            None => return text.len() - rest.len(),
        }
    }
}

/// C's preprocessing number, which takes in the sign of an exponent.
fn number_length(text: &str) -> usize {
    let continues = |pair: &[u8]| match pair[1] {
        b'+' | b'-' => b"eEpP".contains(&pair[0]),
        next => next.is_ascii_alphanumeric() || next == b'.',
    };
    1 + text.as_bytes().windows(2).take_while(|pair| continues(pair)).count()
}

/// What a token means to the generator.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Meaning {
    /// Plain C, copied as it is.
    Verbatim,
    /// A type that varies with the gentype.
    Type(Name),
    /// A `GENTYPE_*` word or `ADDRESS_SPACE`.
    Constant,
    /// A floating literal with no suffix and no cast before it.
    Literal,
    /// A builtin, a helper or a cast. Names that start with `_` are the compiler's, and verbatim.
    Call(Name),
}

/// The tokens of a body, each with its meaning. Its brackets must pair up.
pub fn scan(text: &str) -> Result<Vec<(Token<'_>, Meaning)>, SyntaxError> {
    let tokens = tokenize(text)?;
    let code: Vec<Token> = tokens.iter().copied().filter(|token| token.kind != Kind::Trivia).collect();
    let in_attribute = match_brackets(&code)?;
    let macros: HashSet<&str> =
        code.windows(3).filter(|w| w[0].text == "#" && w[1].text == "define").map(|w| w[2].text).collect();
    let mut meanings = code.iter().enumerate().map(|(index, token)| match token.kind {
        Kind::Number if is_unsuffixed_float(token.text) && !follows_cast(&code[..index]) => Meaning::Literal,
        Kind::Identifier => {
            let is_member = index > 0 && matches!(code[index - 1].text, "." | "->");
            if is_member || macros.contains(token.text) {
                return Meaning::Verbatim;
            }
            let opens = code.get(index + 1).is_some_and(|next| next.text == "(");
            identifier_meaning(token.text, opens && !in_attribute[index])
        }
        _ => Meaning::Verbatim,
    });
    let mut meaning_of = |token: Token<'_>| (token.kind != Kind::Trivia).then(|| meanings.next()).flatten();
    Ok(tokens.into_iter().map(|token| (token, meaning_of(token).unwrap_or(Meaning::Verbatim))).collect())
}

/// The body, with what `replace` gives in place of each token.
pub(crate) fn rewrite(
    text: &str,
    mut replace: impl FnMut(&Token, &Meaning) -> Option<String>,
) -> Result<String, SyntaxError> {
    let mut result = String::with_capacity(2 * text.len());
    for (token, meaning) in scan(text)? {
        result.push_str(replace(&token, &meaning).as_deref().unwrap_or(token.text));
    }
    Ok(result)
}

fn identifier_meaning(text: &str, called: bool) -> Meaning {
    if text.starts_with(constants::PREFIX) || text == constants::ADDRESS_SPACE {
        return Meaning::Constant;
    }
    match TypeWord::parse(text.strip_prefix("atomic_").unwrap_or(text)) {
        Some(word) if word.is_generic() => Meaning::Type(Name::parse(text)),
        None if called && !text.starts_with('_') && !KEYWORDS.contains(&text) => Meaning::Call(Name::parse(text)),
        _ => Meaning::Verbatim,
    }
}

fn is_unsuffixed_float(number: &str) -> bool {
    let is_hex = number.starts_with("0x") || number.starts_with("0X");
    let marks: &[char] = if is_hex { &['p', 'P'] } else { &['.', 'e', 'E'] };
    number.contains(marks) && number.ends_with(|c: char| c.is_ascii_digit() || c == '.')
}

fn follows_cast(before: &[Token]) -> bool {
    let before = match before {
        [rest @ .., sign] if sign.text == "-" => rest,
        _ => before,
    };
    matches!(before, [.., open, word, close]
        if open.text == "(" && close.text == ")" && TypeWord::parse(word.text).is_some())
}

/// Checks that brackets pair up, and says of each token whether an `__attribute__` encloses it.
fn match_brackets(code: &[Token]) -> Result<Vec<bool>, SyntaxError> {
    let mut open: Vec<(Token, bool)> = Vec::new();
    let mut in_attribute = Vec::with_capacity(code.len());
    // What was open at each `#if`, where every one of its branches starts.
    let mut conditionals = Vec::new();
    for (index, token) in code.iter().enumerate() {
        match (index > 0 && code[index - 1].text == "#").then_some(token.text) {
            Some("if" | "ifdef" | "ifndef") if conditionals.len() == MAX_NESTING => {
                return Err(SyntaxError::new(token.range(), format!("conditions nest deeper than {MAX_NESTING}")));
            }
            Some("if" | "ifdef" | "ifndef") => conditionals.push(open.clone()),
            Some("elif" | "else") => open = conditionals.last().cloned().unwrap_or(open),
            Some("endif") => drop(conditionals.pop()),
            _ => {}
        }
        let inside = open.last().is_some_and(|&(_, inside)| inside);
        in_attribute.push(inside);
        match token.text {
            "(" | "[" | "{" if open.len() == MAX_NESTING => {
                return Err(SyntaxError::new(token.range(), format!("brackets nest deeper than {MAX_NESTING}")));
            }
            "(" | "[" | "{" => open.push((*token, inside || (index > 0 && code[index - 1].text == "__attribute__"))),
            ")" | "]" | "}" => {
                let pair = open.pop().map(|(opener, _)| (opener.text, token.text));
                if !matches!(pair, Some(("(", ")") | ("[", "]") | ("{", "}"))) {
                    return Err(SyntaxError::new(token.range(), format!("unmatched `{}`", token.text)));
                }
            }
            _ => {}
        }
    }
    match open.pop() {
        Some((token, _)) => Err(SyntaxError::new(token.range(), format!("this `{}` is never closed", token.text))),
        None => Ok(in_attribute),
    }
}
