//! The arithmetic of `#if`, once macros and `defined` are gone.

use super::lines::Token;
use crate::language::expression::{Level, apply};
use crate::language::scan::Kind;

/// This also bounds the depth of the recursion.
const MAX_TOKENS: usize = 256;

/// `None` if it is no expression.
pub fn holds(mut tokens: &[Token]) -> Option<bool> {
    let value = (tokens.len() <= MAX_TOKENS).then(|| binary(&mut tokens, Level::OR.0))??;
    tokens.is_empty().then_some(value != 0)
}

fn binary(tokens: &mut &[Token], loosest: usize) -> Option<i64> {
    let mut left = unary(tokens)?;
    let level = |token: &Token| Level::of(&token.text).map(|level| level.0);
    while let Some(level) = tokens.first().and_then(level).filter(|&level| level >= loosest) {
        let operator = tokens.split_off_first()?;
        let right = binary(tokens, level + 1)?;
        left = apply(&operator.text, left, right)?;
    }
    Some(left)
}

fn unary(tokens: &mut &[Token]) -> Option<i64> {
    let token = tokens.split_off_first()?;
    match &*token.text {
        "!" => Some(i64::from(unary(tokens)? == 0)),
        "~" => Some(!unary(tokens)?),
        "-" => unary(tokens)?.checked_neg(),
        "(" => binary(tokens, Level::OR.0).filter(|_| tokens.split_off_first().is_some_and(|closer| closer.is(")"))),
        _ if token.kind == Kind::Identifier => {
            // A question for the compiler, such as `__has_builtin(x)`.
            if tokens.first().is_some_and(|next| next.is("(")) {
                *tokens = &tokens[tokens.iter().position(|closer| closer.is(")"))? + 1..];
            }
            Some(0)
        }
        number => {
            let digits = number.trim_end_matches(['u', 'U', 'l', 'L']);
            digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| i64::from_str_radix(hex, 16)).ok()
        }
    }
}
