//! A C file as directives and runs of text.

use crate::language::scan::{self, Kind};
use std::sync::Arc;

const OPERATORS: [&str; 21] = [
    "<<=", ">>=", "##", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--", "+=", "-=", "*=", "/=", "%=", "&=",
    "|=", "^=",
];

#[derive(Debug, Clone)]
pub struct Token {
    /// [`Kind::Trivia`] is a comment or a `#pragma` line.
    pub kind: Kind,
    pub text: Arc<str>,
    /// The white space before it.
    pub space: Arc<str>,
    /// It names a macro whose expansion made it, so it never expands.
    pub is_painted: bool,
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        *self.text == *text
    }

    pub fn is_comment(&self) -> bool {
        self.kind == Kind::Trivia && !self.text.starts_with('#')
    }

    pub fn starts_line(&self) -> bool {
        self.space.contains('\n')
    }
}

/// The tokens as they were laid out.
pub fn spell<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> String {
    tokens.into_iter().flat_map(|token| [&*token.space, &*token.text]).collect()
}

#[derive(Debug)]
pub struct Macro {
    pub name: Arc<str>,
    pub parameters: Option<Vec<Arc<str>>>,
    pub body: Vec<Token>,
    pub comments: Vec<Token>,
    /// The path of the file that defines it.
    pub file: Arc<str>,
    /// Its place among that file's lines.
    pub number: usize,
    /// That file has another definition, so a condition chooses.
    pub has_rival: bool,
}

#[derive(Debug)]
pub enum Line {
    Text(Vec<Token>),
    Define(Arc<Macro>),
    Undefine(Arc<str>),
    Include(Vec<Token>),
    If(Vec<Token>),
    Elif(Vec<Token>),
    Else,
    Endif,
    Error,
}

/// `text` has LF line ends. Fails with the line and the fault.
pub fn parse(path: &str, text: &str) -> Result<Vec<Line>, String> {
    let mut groups: Vec<Vec<Token>> = Vec::new();
    let is_directive = |group: &[Token]| group[0].is("#");
    for (token, opens_line) in tokens(text).map_err(|(line, fault)| format!("{path}:{line}: {fault}"))? {
        match groups.last_mut() {
            Some(group) if !opens_line || !(is_directive(group) || token.is("#")) => group.push(token),
            _ => groups.push(vec![token]),
        }
    }
    let defines = groups.iter().filter(|group| group.len() > 2 && is_directive(group) && group[1].is("define"));
    let mut definitions = std::collections::HashMap::<Arc<str>, usize>::new();
    defines.for_each(|group| *definitions.entry(group[2].text.clone()).or_default() += 1);

    let file: Arc<str> = path.into();
    let line = |(number, group): (usize, Vec<Token>)| {
        if !is_directive(&group) {
            return Ok(Line::Text(group));
        }
        let (comments, code): (Vec<Token>, Vec<Token>) = group.into_iter().partition(Token::is_comment);
        let test = |words: &str, name: &Token| [made(words), vec![name.clone()]].concat();
        Ok(match (code.get(1).map_or("", |word| &word.text), code.get(2..).unwrap_or_default()) {
            ("define", [name, rest @ ..]) => {
                let (parameters, body) = parameters(rest);
                let has_rival = definitions.get(&name.text).is_some_and(|&count| count > 1);
                let (name, file) = (name.text.clone(), file.clone());
                Line::Define(Arc::new(Macro {
                    name,
                    parameters,
                    body: body.to_vec(),
                    comments,
                    file,
                    number,
                    has_rival,
                }))
            }
            ("undef", [name, ..]) => Line::Undefine(name.text.clone()),
            ("include", operand) => Line::Include(operand.to_vec()),
            ("if", condition) => Line::If(condition.to_vec()),
            ("ifdef", [name, ..]) => Line::If(test("defined", name)),
            ("ifndef", [name, ..]) => Line::If(test("!defined", name)),
            ("elif", condition) => Line::Elif(condition.to_vec()),
            ("else", _) => Line::Else,
            ("endif", _) => Line::Endif,
            ("error", _) => Line::Error,
            ("pragma", _) => {
                Line::Text(vec![Token { kind: Kind::Trivia, text: spell(&code).trim().into(), ..code[0].clone() }])
            }
            ("" | "line" | "warning", _) => Line::Text(Vec::new()),
            (other, _) => return Err(format!("{path}: `#{other}` is no directive that clcgen follows")),
        })
    };
    groups.into_iter().enumerate().map(line).collect()
}

/// The tokens of a text that is known to be C.
pub fn made(text: &str) -> Vec<Token> {
    tokens(text).unwrap_or_default().into_iter().map(|(token, _)| token).collect()
}

fn parameters(rest: &[Token]) -> (Option<Vec<Arc<str>>>, &[Token]) {
    let close = rest.iter().position(|token| token.is(")"));
    match close.filter(|_| rest[0].is("(") && rest[0].space.is_empty()) {
        Some(close) => {
            let names = rest[1..close].iter().filter(|token| !token.is(",")).map(|token| token.text.clone());
            (Some(names.collect()), &rest[close + 1..])
        }
        None => (None, rest),
    }
}

/// Each token, and whether it opens a line. A continued line keeps its break as white space.
fn tokens(text: &str) -> Result<Vec<(Token, bool)>, (usize, String)> {
    let raw = scan::tokenize(text).map_err(|e| (text[..e.range.start].matches('\n').count() + 1, e.message))?;
    let mut tokens = Vec::new();
    let (mut space, mut opens_line, mut is_continued, mut end) = (String::new(), true, false, 0);
    for token in &raw {
        if token.start < end {
            continue;
        }
        if token.text.trim().is_empty() {
            opens_line |= token.text.matches('\n').count() > usize::from(is_continued);
            space.push_str(&token.text[token.text.find('\n').unwrap_or(0)..]);
            is_continued = false;
        } else if token.text == "\\" {
            is_continued = true;
            space.clear();
        } else {
            let operator = || OPERATORS.into_iter().find(|operator| text[token.start..].starts_with(operator));
            let spelling = (token.kind == Kind::Punctuation).then(operator).flatten().unwrap_or(token.text);
            end = token.start + spelling.len();
            let (text, space) = (spelling.trim_end().into(), std::mem::take(&mut space).into());
            tokens.push((Token { kind: token.kind, text, space, is_painted: false }, opens_line));
            opens_line = false;
        }
    }
    Ok(tokens)
}
