//! The arithmetic of `#if`, once macros and `defined` are gone.

use super::lines::Token;
use crate::language::scan::Kind;

/// From the loosest to the tightest.
const LEVELS: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
/// This also bounds the depth of the recursion.
const MAX_TOKENS: usize = 256;

/// `None` if it is no expression.
pub fn holds(mut tokens: &[Token]) -> Option<bool> {
    let value = (tokens.len() <= MAX_TOKENS).then(|| binary(&mut tokens, 0))??;
    tokens.is_empty().then_some(value != 0)
}

fn binary(tokens: &mut &[Token], loosest: usize) -> Option<i64> {
    let mut left = unary(tokens)?;
    let level = |token: &Token| LEVELS.iter().position(|operators| operators.contains(&&*token.text));
    while let Some(level) = tokens.first().and_then(level).filter(|&level| level >= loosest) {
        let operator = tokens.split_off_first()?;
        let right = binary(tokens, level + 1)?;
        left = match &*operator.text {
            "||" => i64::from(left != 0 || right != 0),
            "&&" => i64::from(left != 0 && right != 0),
            "|" => left | right,
            "^" => left ^ right,
            "&" => left & right,
            "==" => i64::from(left == right),
            "!=" => i64::from(left != right),
            "<" => i64::from(left < right),
            ">" => i64::from(left > right),
            "<=" => i64::from(left <= right),
            ">=" => i64::from(left >= right),
            "<<" => left.checked_shl(right.try_into().ok()?)?,
            ">>" => left.checked_shr(right.try_into().ok()?)?,
            "+" => left.checked_add(right)?,
            "-" => left.checked_sub(right)?,
            "*" => left.checked_mul(right)?,
            "/" => left.checked_div(right)?,
            _ => left.checked_rem(right)?,
        };
    }
    Some(left)
}

fn unary(tokens: &mut &[Token]) -> Option<i64> {
    let token = tokens.split_off_first()?;
    match &*token.text {
        "!" => Some(i64::from(unary(tokens)? == 0)),
        "~" => Some(!unary(tokens)?),
        "-" => unary(tokens)?.checked_neg(),
        "(" => binary(tokens, 0).filter(|_| tokens.split_off_first().is_some_and(|closer| closer.is(")"))),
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
