//! The operators and brackets of a piece of C, as a tree of ranges in its text.

use super::scan::{Kind, tokenize};
use std::ops::Range;

/// Deeper text is left as it is written.
const MAX_DEPTH: usize = 32;

/// From the loosest to the tightest.
const LEVELS: [&[&str]; 14] = [
    &[";"],
    &[","],
    &["=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>="],
    &["?", ":"],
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

/// How tightly an operator binds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(pub usize);

impl Level {
    const COMMA: Self = Self(1);
    pub const ASSIGNMENT: Self = Self(2);
    pub const CONDITIONAL: Self = Self(3);
    pub const OR: Self = Self(4);
    pub const AND: Self = Self(5);
    pub const EQUALITY: Self = Self(9);
    pub const RELATION: Self = Self(10);

    pub fn of(operator: &str) -> Option<Self> {
        LEVELS.iter().position(|operators| operators.contains(&operator)).map(Self)
    }
}

/// A binary operator of `#if`. `None` if it is none, or has no such result.
pub fn apply(operator: &str, left: i64, right: i64) -> Option<i64> {
    Some(match operator {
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
        "%" => left.checked_rem(right)?,
        _ => return None,
    })
}

#[derive(Debug)]
pub struct Expression {
    pub range: Range<usize>,
    pub shape: Shape,
}

#[derive(Debug)]
pub enum Shape {
    /// Words and brackets with no operator between them, such as a call. It holds what each bracket does.
    Operand(Vec<Expression>),
    /// Operands joined by operators of one level. A conditional has three.
    Chain(Level, Vec<Expression>),
}

enum Item {
    Word,
    Operator(Level),
    Bracket(Option<Expression>),
}

type Items = Vec<(Range<usize>, Item)>;

/// `None` if the text is empty, too deep, or has a bracket without its partner. An operator that could also be a sign,
/// a pointer or an address counts only with a space on both sides.
pub fn parse(text: &str) -> Option<Expression> {
    let mut open: Vec<(usize, Items)> = vec![(0, Vec::new())];
    let mut done = 0;
    for token in tokenize(text).ok()?.into_iter().filter(|token| token.kind != Kind::Trivia) {
        let mut range = token.range();
        let item = match token.text {
            _ if range.start < done => continue,
            "(" | "[" | "{" if open.len() < MAX_DEPTH => {
                open.push((range.start, Vec::new()));
                continue;
            }
            "(" | "[" | "{" => return None,
            ")" | "]" | "}" => {
                let (start, inside) = open.pop()?;
                range.start = start;
                Item::Bracket(join(text, inside, 0))
            }
            _ if token.kind != Kind::Punctuation || token.text == "->" => Item::Word,
            _ => match operator_at(text, range.start) {
                Some((level, length)) => {
                    range.end = range.start + length;
                    let is_spaced = text[..range.start].ends_with(' ') && text[range.end..].starts_with(' ');
                    if is_spaced || (level <= Level::AND && level != Level::ASSIGNMENT) {
                        Item::Operator(level)
                    } else {
                        Item::Word
                    }
                }
                None => Item::Word,
            },
        };
        done = range.end;
        open.last_mut()?.1.push((range, item));
    }
    let (_, items) = open.pop().filter(|_| open.is_empty())?;
    join(text, items, 0)
}

fn operator_at(text: &str, start: usize) -> Option<(Level, usize)> {
    let operators =
        LEVELS.iter().enumerate().flat_map(|(level, all)| all.iter().map(move |operator| (level, operator)));
    let found = operators.filter(|(_, operator)| text[start..].starts_with(**operator));
    found.map(|(level, operator)| (Level(level), operator.len())).max_by_key(|&(_, length)| length)
}

/// Splits the items at their loosest operator. What does not parse is one operand.
fn join(text: &str, items: Items, depth: usize) -> Option<Expression> {
    let range = items.first()?.0.start..items.last()?.0.end;
    let level_of = |(_, item): &(_, Item)| if let Item::Operator(level) = item { Some(*level) } else { None };
    let Some(level) = items.iter().filter_map(level_of).min().filter(|_| depth < MAX_DEPTH) else {
        let inside =
            items.into_iter().filter_map(|(_, item)| if let Item::Bracket(inside) = item { inside } else { None });
        return Some(Expression { range, shape: Shape::Operand(inside.collect()) });
    };
    let mut parts = vec![Items::new()];
    let mut unanswered = 0;
    for item in items {
        let mut splits = level_of(&item) == Some(level);
        if splits && level == Level::CONDITIONAL {
            // Only the first `?` and its own `:` split.
            let is_question = &text[item.0.clone()] == "?";
            unanswered += if is_question { 1 } else { -1 };
            splits = if is_question { parts.len() == 1 } else { parts.len() == 2 && unanswered == 0 };
        }
        if splits { parts.push(Items::new()) } else { parts.last_mut()?.push(item) }
    }
    // A list may end in a comma, and a `for` may leave out a clause.
    parts.retain(|part| !part.is_empty() || level > Level::COMMA);
    let is_whole = !parts.is_empty() && (level != Level::CONDITIONAL || parts.len() == 3);
    let operands = parts.into_iter().map(|part| is_whole.then(|| join(text, part, depth + 1))?).collect::<Option<_>>();
    Some(Expression {
        range,
        shape: operands.map_or(Shape::Operand(Vec::new()), |operands| Shape::Chain(level, operands)),
    })
}
