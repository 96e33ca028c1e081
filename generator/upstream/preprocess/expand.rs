//! Macro expansion that keeps the layout and the comments of the text.

use super::lines::{Macro, Token, made, spell};
use crate::language::scan::Kind;
use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;

/// For one source, all told.
const MAX_TOKENS: usize = 4_000_000;
const MAX_NESTING: usize = 64;

/// What becomes of a macro where it is used.
pub enum Use {
    Expand,
    Leave,
    /// It stands for this word, whatever it is defined as.
    Become(&'static str),
}

#[derive(Default)]
pub struct Macros {
    pub defined: HashMap<Arc<str>, Arc<Macro>>,
    spent: Cell<usize>,
}

enum Pending {
    Token(Token),
    /// The end of the innermost expansion.
    Close,
}

/// Decides for a macro, given how many braces are open.
pub type Policy<'a> = &'a dyn Fn(&Macro, usize) -> Use;

impl Macros {
    /// `depth` counts the open braces, and is kept up to date.
    pub fn expand(&self, tokens: &[Token], depth: &mut usize, policy: Policy) -> Result<Vec<Token>, String> {
        self.expand_within(tokens, &[], 0, depth, policy)
    }

    pub fn spend(&self, tokens: usize) -> Result<(), String> {
        self.spent.set(self.spent.get() + tokens);
        match self.spent.get() > MAX_TOKENS {
            true => Err(format!("it expands to more than {MAX_TOKENS} tokens")),
            false => Ok(()),
        }
    }

    fn expand_within(
        &self,
        tokens: &[Token],
        outer: &[Arc<str>],
        nesting: usize,
        depth: &mut usize,
        policy: Policy,
    ) -> Result<Vec<Token>, String> {
        self.spend(tokens.len())?;
        let mut open = outer.to_vec();
        let mut pending: Vec<Pending> = tokens.iter().rev().cloned().map(Pending::Token).collect();
        let mut result = Vec::with_capacity(tokens.len());
        while let Some(next) = pending.pop() {
            let Pending::Token(mut token) = next else {
                open.pop();
                continue;
            };
            let is_name = token.kind == Kind::Identifier && !token.is_painted;
            let Some(definition) = is_name.then(|| self.defined.get(&token.text)).flatten() else {
                *depth = (*depth + usize::from(token.is("{"))).saturating_sub(usize::from(token.is("}")));
                result.push(token);
                continue;
            };
            token.is_painted = open.contains(&token.text);
            let is_called = || pending.iter().rev().find_map(Pending::token).is_some_and(|next| next.is("("));
            match policy(definition, *depth) {
                Use::Become(word) => result.push(Token { text: word.into(), is_painted: true, ..token }),
                Use::Expand if !token.is_painted && (definition.parameters.is_none() || is_called()) => {
                    if nesting.max(open.len()) >= MAX_NESTING {
                        return Err(format!("its macros nest deeper than {MAX_NESTING}"));
                    }
                    let arguments = match definition.parameters {
                        Some(_) => arguments(&mut pending, &mut open).ok_or_else(|| unclosed(definition))?,
                        None => Vec::new(),
                    };
                    let inner =
                        |argument: &[Token]| self.expand_within(argument, &open, nesting + 1, &mut { *depth }, policy);
                    let mut replacement = substitute(definition, &arguments, inner)?;
                    self.spend(replacement.len() + 1)?;
                    replacement.first_mut().into_iter().for_each(|first| first.space = token.space.clone());
                    open.push(token.text);
                    pending.push(Pending::Close);
                    pending.extend(replacement.into_iter().rev().map(Pending::Token));
                }
                _ => result.push(token),
            }
        }
        Ok(result)
    }
}

impl Pending {
    fn token(&self) -> Option<&Token> {
        match self {
            Self::Token(token) => Some(token),
            Self::Close => None,
        }
    }
}

fn unclosed(definition: &Macro) -> String {
    format!("a use of the macro `{}` is not closed before the next directive", definition.name)
}

/// Takes a call's parentheses and what they hold.
fn arguments(pending: &mut Vec<Pending>, open: &mut Vec<Arc<str>>) -> Option<Vec<Vec<Token>>> {
    let mut arguments = vec![Vec::new()];
    let mut depth = 0;
    loop {
        let Pending::Token(token) = pending.pop()? else {
            open.pop();
            continue;
        };
        depth += i32::from(token.is("(")) - i32::from(token.is(")"));
        match (&*token.text, depth) {
            (")", 0) => return Some(arguments),
            ("(", 1) => {}
            (",", 1) => arguments.push(Vec::new()),
            _ => arguments.last_mut()?.push(token),
        }
    }
}

fn substitute(
    definition: &Macro,
    arguments: &[Vec<Token>],
    expand: impl Fn(&[Token]) -> Result<Vec<Token>, String>,
) -> Result<Vec<Token>, String> {
    let (body, parameters) = (&definition.body, definition.parameters.as_deref().unwrap_or_default());
    if definition.parameters.is_some() && arguments.len() != parameters.len().max(1) {
        return Err(format!("the macro `{}` is variadic, or is given the wrong arguments", definition.name));
    }
    let mut result: Vec<Token> = Vec::new();
    // An empty argument leaves nothing to paste to.
    let mut has_left = false;
    for (index, token) in body.iter().enumerate().filter(|(_, token)| !token.is("##") && !token.is("#")) {
        let follows = |operator: &str| index > 0 && body[index - 1].is(operator);
        let is_pasted = follows("##") || body.get(index + 1).is_some_and(|next| next.is("##"));
        let mut piece = match parameters.iter().position(|name| *name == token.text) {
            Some(at) if follows("#") => made(&format!("{:?}", spell(&arguments[at]).trim())),
            Some(at) if is_pasted => arguments[at].clone(),
            Some(at) => expand(&arguments[at])?,
            None => vec![token.clone()],
        };
        piece.first_mut().into_iter().for_each(|first| first.space = token.space.clone());
        let joins = follows("##") && has_left;
        has_left = joins || !piece.is_empty();
        if let (true, Some(left), Some(right)) = (joins, result.last_mut(), piece.first()) {
            if left.text.len() + right.text.len() > 1000 {
                return Err(format!("the macro `{}` pastes a name of more than 1000 bytes", definition.name));
            }
            (left.text, left.is_painted) = (format!("{}{}", left.text, right.text).into(), false);
            piece.remove(0);
        }
        result.extend(piece);
    }
    Ok(result)
}
