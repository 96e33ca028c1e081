//! The functions that a source defines, once the preprocessor has been over it.

use super::Checkout;
use super::preprocess::{Device, Macro, Policy, Run, Token, Use, preprocess, spell};
use crate::language::scan::Kind;
use crate::language::signature::Signature;
use crate::language::types::{Element, Gentype};
use indexmap::IndexSet;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const SPECIFIERS: [&str; 8] =
    ["_CLC_OVERLOAD", "_CLC_DEF", "_CLC_DECL", "_CLC_CONST", "_CLC_INLINE", "static", "inline", "extern"];
pub const TYPED_LITERAL: &str = "__CLC_FP_LIT";

pub struct Function {
    pub name: String,
    /// `None` if it has a type or a qualifier that specs lack.
    pub signature: Option<Signature>,
    /// The name and the parameters' types.
    pub overload: String,
    pub specifiers: BTreeSet<String>,
    /// The comments just above it.
    pub comments: Vec<Token>,
    /// What its braces hold. `None` for a declaration.
    pub body: Option<Vec<Token>>,
    /// The type that an iterator had set.
    pub gentype: Option<Gentype>,
    /// The source's own macros that the body still uses.
    pub macros: Vec<(Arc<Macro>, Vec<Token>)>,
}

pub struct Reading {
    pub functions: Vec<Function>,
    /// The first thing at file scope that is no function.
    pub stray: Option<String>,
    /// As `#include` names them.
    pub headers: IndexSet<String>,
    /// The source, and the bodies and iterators that it takes in.
    pub files: IndexSet<String>,
    pub open_question: Option<String>,
}

/// What a compiler makes of each overload, by [`Function::overload`].
pub type Code = BTreeMap<String, Vec<Arc<str>>>;

/// Expands all but what may differ by target, so that equal text is equal on every target.
pub fn concretely(definition: &Macro, _: usize) -> Use {
    let name = &*definition.name;
    let is_chosen = definition.has_rival && definition.file.ends_with(".h");
    if is_chosen || name == TYPED_LITERAL || SPECIFIERS.contains(&name) { Use::Leave } else { Use::Expand }
}

impl Reading {
    pub fn of(checkout: &Checkout, path: &str, device: Device, policy: Policy) -> Result<Self, String> {
        let found = preprocess(checkout, path, device, policy)?;
        let (headers, files, open_question) = (found.headers, found.files, found.open_question);
        let mut reading = Self { functions: Vec::new(), stray: None, headers, files, open_question };
        let (mut head, mut body, mut comments, mut macros) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let mut depth = 0;
        for Run { tokens, gentype, macros: used } in found.runs {
            if depth == 0 && head.is_empty() {
                (comments, macros) = (Vec::new(), Vec::new());
            }
            macros.extend(used);
            for token in tokens {
                depth = (depth + usize::from(token.is("{")))
                    .checked_sub(token.is("}").into())
                    .ok_or("its braces do not pair up")?;
                match (depth, &*token.text) {
                    (1, "{") => {}
                    (1.., _) => body.push(token),
                    (_, "}" | ";") => {
                        let (head, comments) = (std::mem::take(&mut head), std::mem::take(&mut comments));
                        let body = token.is("}").then(|| std::mem::take(&mut body));
                        match prototype(&head) {
                            Some(function) => reading.functions.push(Function {
                                comments,
                                body,
                                gentype,
                                macros: macros.clone(),
                                ..function
                            }),
                            None => reading.note_stray(&head),
                        }
                    }
                    _ if token.is_comment() => comments.push(token),
                    // The iterators turn these on.
                    (_, pragma) if token.kind == Kind::Trivia && pragma.contains("cl_khr_fp") => {}
                    _ if token.kind == Kind::Trivia => reading.note_stray(&[token]),
                    _ => head.push(token),
                }
            }
        }
        reading.note_stray(&head);
        if depth == 0 { Ok(reading) } else { Err("its braces do not pair up".to_owned()) }
    }

    /// Two sources with equal results compile alike on every target.
    pub fn code(checkout: &Checkout, path: &str) -> Result<[Code; 2], String> {
        let on = |device| {
            let reading = Self::of(checkout, path, device, &concretely)?;
            if let Some(reason) = reading.irregularity() {
                return Err(reason);
            }
            Ok(reading.codes())
        };
        Ok([on(Device::Full)?, on(Device::Bare)?])
    }

    pub fn codes(&self) -> Code {
        self.functions.iter().map(|function| (function.overload.clone(), function.code())).collect()
    }

    /// Why its functions are not all that there is to it.
    pub fn irregularity(&self) -> Option<String> {
        let question =
            self.open_question.as_ref().map(|name| format!("it tests `{name}`, which the target or the build sets"));
        question.or_else(|| self.stray.as_ref().map(|text| format!("it holds more than functions: `{text}`")))
    }

    pub fn definitions(&self) -> impl Iterator<Item = &Function> {
        self.functions.iter().filter(|function| function.body.is_some())
    }

    fn note_stray(&mut self, tokens: &[Token]) {
        if self.stray.is_none() && !tokens.is_empty() {
            self.stray = Some(Vec::from_iter(spell(tokens).split_whitespace().take(6)).join(" "));
        }
    }
}

impl Function {
    /// Whether other sources can call it.
    pub fn is_external(&self) -> bool {
        !["static", "inline", "_CLC_INLINE"].iter().any(|word| self.specifiers.contains(*word))
    }

    /// Its tokens, with one spelling for the parameters' names and for typed literals.
    pub fn code(&self) -> Vec<Arc<str>> {
        let parameters = self.signature.iter().flat_map(|signature| &signature.parameters);
        let names: Vec<&str> = parameters.map(|parameter| parameter.name.as_str()).collect();
        let specifiers = self.specifiers.iter().filter(|word| *word != "_CLC_DECL");
        let mut code: Vec<Arc<str>> = specifiers.map(|word| word.as_str().into()).collect();
        code.extend(self.signature.iter().map(|signature| signature.result.to_string().into()));
        let body: Vec<&Token> = self.body.iter().flatten().filter(|token| !token.is_comment()).collect();
        let texts: Vec<&str> = body.iter().map(|token| &*token.text).collect();
        let (gentype, mut at) = (self.gentype.unwrap_or(Gentype::scalar(Element::Double)), 0);
        let suffix = match gentype.element {
            Element::Half => "H",
            Element::Float => "F",
            _ => "",
        };
        while let Some(token) = body.get(at) {
            let typed = |sign: &str, number: &str| {
                [sign, "(", &gentype.to_string(), ")", &format!("{number}{suffix}")].map(Arc::from)
            };
            at += match texts[at..] {
                [TYPED_LITERAL, "(", number, ")", ..] => (code.extend(typed("", number).into_iter().skip(1)), 4).1,
                [TYPED_LITERAL, "(", "-", number, ")", ..] => (code.extend(typed("-", number)), 5).1,
                _ => {
                    let position =
                        names.iter().position(|name| token.is(name)).filter(|_| at == 0 || texts[at - 1] != ".");
                    code.push(position.map_or_else(|| token.text.clone(), |position| format!("${position}").into()));
                    1
                }
            };
        }
        code
    }
}

/// `None` if `head` is no prototype.
fn prototype(head: &[Token]) -> Option<Function> {
    let mut specifiers = BTreeSet::new();
    let mut words: Vec<&str> = Vec::new();
    let mut rest = head;
    while let Some(token) = rest.split_off_first() {
        if token.is("__attribute__") {
            let mut depth = 0;
            let length = rest.iter().position(|token| {
                depth += i32::from(token.is("(")) - i32::from(token.is(")"));
                depth == 0
            })?;
            let attribute = rest.split_off(..=length)?;
            specifiers
                .insert(format!("__attribute__{}", String::from_iter(attribute.iter().map(|token| &*token.text))));
        } else if SPECIFIERS.contains(&&*token.text) {
            specifiers.insert(token.text.to_string());
        } else {
            words.push(&token.text);
        }
    }
    let open = words.iter().position(|&word| word == "(")?;
    let (name, parameters) = (words[..open].last()?, words[open + 1..].strip_suffix(&[")"])?);
    if open < 2 || words.contains(&"=") || words.contains(&"typedef") {
        return None;
    }
    // `const` on a value is no part of the function's type.
    let parameters = parameters.split(|&word| word == ",").map(|parameter| {
        let is_kept = |word: &&str| *word != "const" || parameter.contains(&"*");
        Vec::from_iter(parameter.iter().copied().filter(is_kept)).join(" ")
    });
    let text = format!("{}({})", words[..open].join(" "), Vec::from_iter(parameters).join(", "));
    let signature = Signature::parse(&text).ok();
    let overload = signature.as_ref().map_or(text, |signature| signature.overload(Gentype::scalar(Element::Int), None));
    let (comments, macros) = (Vec::new(), Vec::new());
    Some(Function {
        name: (*name).to_owned(),
        signature,
        overload,
        specifiers,
        comments,
        body: None,
        gentype: None,
        macros,
    })
}
