//! Settles each `#if` of a body that comes out the same for all of its gentypes.

use crate::language::constants;
use crate::language::expression::{Expression, Level, Shape, apply, parse};
use crate::language::types::{Gentype, Gentypes};

/// The body's lines. `None` stands for one that is left out, so that the others keep their numbers.
pub fn lines(body: &str, gentypes: Gentypes) -> Vec<Option<String>> {
    let mut open: Vec<Conditional> = Vec::new();
    let mut is_continued = false;
    let fold = |line: &str| {
        let was_continued = std::mem::replace(&mut is_continued, line.trim_end().ends_with('\\'));
        let directive = line.trim().strip_prefix('#').filter(|_| !was_continued).unwrap_or_default().trim_start();
        let (keyword, test) =
            directive.split_at(directive.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(directive.len()));
        if matches!(keyword, "if" | "ifdef" | "ifndef") {
            let is_dead = open.last().is_some_and(|outer| !outer.is_live);
            open.push(Conditional { is_settled: is_dead, ..Conditional::default() });
        }
        let Some(conditional) = open.last_mut() else { return Some(line.to_owned()) };
        match keyword {
            "if" | "elif" if !is_continued && !test.contains('/') => {
                conditional.branch(keyword, simplify(test.trim(), gentypes))
            }
            "if" | "elif" | "ifdef" | "ifndef" => conditional.branch(keyword, Test::Open(test.trim().to_owned())),
            "else" => conditional.branch(keyword, Test::Known(true)),
            "endif" => open.pop().is_some_and(|closed| closed.is_written).then(|| line.to_owned()),
            _ => conditional.is_live.then(|| line.to_owned()),
        }
    };
    let folded = body.lines().map(fold).collect();
    // A comment can hide a directive. What does not pair up is for the compiler to report.
    let is_understood = open.is_empty() && !["/*", "elifdef", "elifndef"].iter().any(|text| body.contains(text));
    if is_understood { folded } else { body.lines().map(|line| Some(line.to_owned())).collect() }
}

/// One `#if` with its branches, as far as it has been read.
#[derive(Default)]
struct Conditional {
    /// Some branch was left to the preprocessor.
    is_written: bool,
    /// No later branch can be taken.
    is_settled: bool,
    is_live: bool,
}

enum Test {
    Known(bool),
    Open(String),
}

impl Conditional {
    /// Enters a branch, and gives the directive that still has to open it.
    fn branch(&mut self, keyword: &str, test: Test) -> Option<String> {
        self.is_live = !self.is_settled && !matches!(test, Test::Known(false));
        match test {
            _ if !self.is_live => None,
            Test::Known(_) => {
                self.is_settled = true;
                self.is_written.then(|| "#else".to_owned())
            }
            Test::Open(test) => {
                let is_first = !std::mem::replace(&mut self.is_written, true);
                Some(format!("#{} {test}", if is_first && keyword == "elif" { "if" } else { keyword }))
            }
        }
    }
}

fn simplify(text: &str, gentypes: Gentypes) -> Test {
    parse(text).map_or_else(|| Test::Open(text.to_owned()), |test| simplified(text, &test, gentypes))
}

fn simplified(text: &str, test: &Expression, gentypes: Gentypes) -> Test {
    let mut truths = gentypes.iter().map(|gentype| value(text, test, gentype).map(|value| value != 0));
    if let Some(Some(first)) = truths.next()
        && truths.all(|truth| truth == Some(first))
    {
        return Test::Known(first);
    }
    match (&test.shape, parenthesised(text, test)) {
        (Shape::Chain(level @ (Level::AND | Level::OR), operands), _) => {
            let deciding = *level == Level::OR;
            let mut rest = Vec::new();
            for operand in operands {
                match simplified(text, operand, gentypes) {
                    Test::Known(truth) if truth == deciding => return Test::Known(truth),
                    Test::Known(_) => {}
                    Test::Open(operand) => rest.push(operand),
                }
            }
            if rest.is_empty() {
                Test::Known(!deciding)
            } else {
                Test::Open(rest.join(if deciding { " || " } else { " && " }))
            }
        }
        (_, Some(inside)) => match simplified(text, inside, gentypes) {
            Test::Open(inside) if inside.contains(['|', '?', ',']) => Test::Open(format!("({inside})")),
            bare => bare,
        },
        _ => Test::Open(text[test.range.clone()].to_owned()),
    }
}

fn parenthesised<'a>(text: &str, whole: &'a Expression) -> Option<&'a Expression> {
    let Shape::Operand(brackets) = &whole.shape else { return None };
    let [inside] = &brackets[..] else { return None };
    let around = (&text[whole.range.start..inside.range.start], &text[inside.range.end..whole.range.end]);
    (around.0.trim() == "(" && around.1.trim() == ")").then_some(inside)
}

/// `None` if only the preprocessor can tell.
fn value(text: &str, expression: &Expression, gentype: Gentype) -> Option<i64> {
    if let Some(inside) = parenthesised(text, expression) {
        return value(text, inside, gentype);
    }
    let Shape::Chain(_, operands) = &expression.shape else {
        return match &text[expression.range.clone()] {
            constants::WIDTH => Some(gentype.width.into()),
            word => match word.strip_prefix(constants::PREFIX) {
                Some(property) => constants::value(property, gentype.element)?.parse().ok(),
                // A leading zero makes a number octal.
                None => word.parse().ok().filter(|number: &i64| number.to_string() == word),
            },
        };
    };
    operands.windows(2).try_fold(value(text, &operands[0], gentype)?, |left, pair| {
        apply(text[pair[0].range.end..pair[1].range.start].trim(), left, value(text, &pair[1], gentype)?)
    })
}
