//! Finds the cheapest line breaks for one expression, in LLVM's style: operands line up, and a break is dearer the
//! deeper it lies and the tighter its operator binds.

use crate::language::expression::{Expression, Level, Shape};
use std::cell::Cell;

const CONTINUATION: usize = 4;
/// What each bracket around a break adds to its cost.
const PER_BRACKET: usize = 20;
/// The first break in a bracket or a chain costs this much more, which keeps breaks together.
const FIRST_BREAK: usize = 15;
const AFTER_BRACKET: usize = 19;
const AFTER_PROTOTYPE_BRACKET: usize = 100;
const AFTER_RESULT_TYPE: usize = 60;
const BETWEEN_NAMES: usize = 110;
const C_TYPES: [&str; 8] = ["void", "bool", "char", "short", "int", "long", "float", "double"];
/// The search is exponential in the nesting, so it gives up after this many steps.
const MAX_STEPS: usize = 20_000;

/// Where an expression starts.
#[derive(Clone, Copy)]
pub struct Place {
    column: usize,
    /// Where the enclosing operand starts. What follows a broken `(` is indented from here.
    margin: usize,
    /// The least column for a continued line.
    indent: usize,
    depth: usize,
    /// An operand of a chain indents its own continued lines.
    is_operand: bool,
}

impl Place {
    pub fn new(margin: usize, column: usize) -> Self {
        Self { column, margin, indent: margin, depth: 1, is_operand: false }
    }

    fn on_new_line(self, column: usize) -> Self {
        Self { column, margin: column, ..self }
    }
}

#[derive(Default)]
pub struct Layout {
    cost: usize,
    /// The offset at which each further line starts, and its column.
    pub breaks: Vec<(usize, usize)>,
}

impl Layout {
    fn broken(offset: usize, column: usize, cost: usize) -> Self {
        Self { cost, breaks: vec![(offset, column)] }
    }

    fn then(mut self, rest: Self) -> Self {
        self.cost += rest.cost;
        self.breaks.extend(rest.breaks);
        self
    }

    /// The column of `offset`, which is on the last line. `start` is the offset and column of the first.
    fn column_of(&self, offset: usize, start: (usize, usize)) -> usize {
        let (line_start, column) = self.breaks.last().copied().unwrap_or(start);
        column + offset - line_start
    }
}

/// Of equals, the first.
fn cheapest(layouts: impl IntoIterator<Item = Option<Layout>>) -> Option<Layout> {
    layouts.into_iter().flatten().min_by_key(|layout| layout.cost)
}

pub struct Search<'a> {
    text: &'a str,
    columns: usize,
    steps: Cell<usize>,
}

impl<'a> Search<'a> {
    pub fn new(text: &'a str, columns: usize) -> Self {
        Self { text, columns, steps: Cell::new(0) }
    }

    pub fn reserving(self, columns: usize) -> Self {
        Self { columns: self.columns - columns, ..self }
    }

    /// `trail` is the length of what must follow on the last line. `None` if nothing fits.
    pub fn expression(&self, expression: &Expression, at: Place, trail: usize) -> Option<Layout> {
        if self.fits(expression, at.column, trail) {
            return Some(Layout::default());
        }
        if self.steps.replace(self.steps.get() + 1) > MAX_STEPS {
            return None;
        }
        match &expression.shape {
            Shape::Operand(brackets) => {
                cheapest(brackets.iter().rev().map(|inside| self.bracket(expression, inside, at, trail, AFTER_BRACKET)))
            }
            Shape::Chain(Level::CONDITIONAL, operands) => self.conditional(operands, at, trail),
            Shape::Chain(level, operands) => {
                let column = at.column + operands.first()?.range.start - expression.range.start;
                self.chain(
                    *level,
                    operands,
                    Place { column, ..at },
                    trail + expression.range.end - operands.last()?.range.end,
                )
            }
        }
    }

    /// The name starts at `name`, and may take a line of its own.
    pub fn prototype(&self, whole: &Expression, name: usize) -> Option<Layout> {
        let Shape::Operand(brackets) = &whole.shape else { return None };
        let from = |start: usize| {
            let rest = Expression { range: start..whole.range.end, shape: Shape::Operand(Vec::new()) };
            let (at, trail) = (Place::new(0, 0), self.text.len() - whole.range.end);
            match self.fits(&rest, 0, trail) {
                true => Some(Layout::default()),
                false => self.bracket(
                    &rest,
                    brackets.last().filter(|last| last.range.start > name)?,
                    at,
                    trail,
                    AFTER_PROTOTYPE_BRACKET,
                ),
            }
        };
        // clang-format takes a word between two others for a name, unless it is one of C's own types.
        let mut before = self.text[..name].split_whitespace().rev();
        let is_type = before.next().is_some_and(|result| C_TYPES.contains(&result))
            || before.next().is_none_or(|specifier| specifier.ends_with(')'));
        let cost = if is_type { AFTER_RESULT_TYPE } else { BETWEEN_NAMES };
        let apart = Layout::broken(name, 0, FIRST_BREAK + PER_BRACKET + cost);
        cheapest([from(0), from(name).map(|rest| apart.then(rest))])
    }

    fn fits(&self, expression: &Expression, column: usize, trail: usize) -> bool {
        column + expression.range.len() + trail <= self.columns
    }

    /// Breaks within one bracket of an operand: lined up behind it, or right after it.
    fn bracket(
        &self,
        operand: &Expression,
        inside: &Expression,
        at: Place,
        trail: usize,
        cost: usize,
    ) -> Option<Layout> {
        let column = at.column + inside.range.start - operand.range.start;
        if column > self.columns {
            return None;
        }
        let trail = trail + operand.range.end - inside.range.end;
        let before = &self.text[..inside.range.start];
        let is_control = ["if (", "for (", "while ("].iter().any(|keyword| before.ends_with(keyword));
        let depth = at.depth + if before.ends_with('[') { 10 } else { 1 };
        let behind = Place {
            column,
            margin: if is_control { column } else { at.margin },
            indent: column,
            depth,
            is_operand: false,
        };
        let indent = at.margin + CONTINUATION;
        let after = || {
            let rest = self.expression(inside, Place { indent, ..behind.on_new_line(indent) }, trail)?;
            Some(Layout::broken(inside.range.start, indent, FIRST_BREAK + PER_BRACKET * depth + cost).then(rest))
        };
        cheapest([self.expression(inside, behind, trail), (!is_control && indent < column).then(after).flatten()])
    }

    /// Fills each line with operands. One that takes several lines shares them with no other.
    fn chain(&self, level: Level, operands: &[Expression], at: Place, trail: usize) -> Option<Layout> {
        let start = (operands[0].range.start, at.column);
        let indent = match &operands[0].shape {
            _ if level == Level::ASSIGNMENT => at.column.max(at.indent) + CONTINUATION,
            // The names of a declaration line up.
            Shape::Chain(Level::ASSIGNMENT, sides) if at.depth == 1 => {
                at.column + self.text[sides[0].range.clone()].rfind(' ').map_or(0, |space| space + 1)
            }
            _ => at.column.max(at.indent) + if at.is_operand && level > Level::ASSIGNMENT { CONTINUATION } else { 0 },
        };
        let is_operand = level != Level::ASSIGNMENT;
        let inner = Place { margin: at.column, indent: if is_operand { indent } else { at.indent }, is_operand, ..at };
        let trail_of = |index: usize| {
            operands
                .get(index + 1)
                .map_or(trail, |next| self.text[operands[index].range.end..next.range.start].trim_end().len())
        };
        let is_comparison = matches!(level, Level::EQUALITY | Level::RELATION);

        let mut layout = self.expression(&operands[0], inner, trail_of(0))?;
        let (mut was_tall, mut first_break) = (!layout.breaks.is_empty(), FIRST_BREAK);
        for (index, operand) in operands.iter().enumerate().skip(1) {
            let column = layout.column_of(operand.range.start, start);
            let may_stay = !was_tall || (is_comparison && matches!(operands[index - 1].shape, Shape::Operand(_)));
            let may_stay = may_stay && (operands.len() == 2 || self.fits(operand, column, trail_of(index)));
            let behind = Place { column, margin: if is_operand { column } else { inner.margin }, ..inner };
            let stayed = may_stay.then(|| self.expression(operand, behind, trail_of(index))).flatten();
            let moved = || {
                let rest = self.expression(operand, inner.on_new_line(indent), trail_of(index))?;
                Some(
                    Layout::broken(operand.range.start, indent, first_break + PER_BRACKET * at.depth + level.0)
                        .then(rest),
                )
            };
            let best = if stayed.as_ref().is_some_and(|flat| flat.breaks.is_empty()) {
                stayed
            } else {
                cheapest([stayed, moved()])
            }?;
            let has_moved = best.breaks.first().is_some_and(|&(offset, _)| offset == operand.range.start);
            first_break = if has_moved { 0 } else { first_break };
            was_tall = best.breaks.len() > usize::from(has_moved);
            layout = layout.then(best);
        }
        Some(layout)
    }

    /// Breaks before `:` and lines it up with `?`, which may itself start a line.
    fn conditional(&self, operands: &[Expression], at: Place, trail: usize) -> Option<Layout> {
        let [test, yes, no] = operands else { return None };
        let indent = at.column.max(at.indent) + CONTINUATION;
        let inner = Place { margin: at.column, indent, is_operand: true, ..at };
        let cost = PER_BRACKET * at.depth + Level::CONDITIONAL.0;
        let operator_before = |operand: &Expression| self.text[..operand.range.start].trim_end().len() - 1;
        let branches = |column: usize| {
            let branch = |operand: &Expression, trail| {
                self.expression(
                    operand,
                    inner.on_new_line(column + operand.range.start - operator_before(operand)),
                    trail,
                )
            };
            Some(
                branch(yes, 0)?
                    .then(Layout::broken(operator_before(no), column, FIRST_BREAK + cost))
                    .then(branch(no, trail)?),
            )
        };
        let below = || {
            Some(
                self.expression(test, inner, 0)?
                    .then(Layout::broken(operator_before(yes), indent, cost))
                    .then(branches(indent)?),
            )
        };
        cheapest([branches(at.column + operator_before(yes) - test.range.start), below()])
    }
}
