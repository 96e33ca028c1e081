//! Lays out OpenCL C in LLVM's format, since macros are much longer than the words that they replace.

mod search;

use crate::language::expression::{Expression, parse};
use search::{Layout, Place, Search};

pub const COLUMNS: usize = 80;
/// Where nothing fits, the least overflow is the next best.
const LIMITS: [usize; 4] = [COLUMNS, 90, 100, 120];

/// Indents a body by one level and, if `reflow`, joins and wraps its statements afresh.
pub fn body(text: &str, reflow: bool) -> String {
    let margin = |line: &str| line.len() - line.trim_start_matches(' ').len();
    let is_code = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let common = text.lines().filter(is_code).map(margin).min().unwrap_or(0);
    let indented = text.trim_end().lines().map(|line| match is_code(&line) {
        true => format!("  {}", line[common..].trim_end()),
        false => line.trim().to_owned(),
    });
    let lines: Vec<String> = indented.collect();
    // Where a comment or a macro may run over lines, a line cannot be judged alone.
    if !reflow || text.contains("/*") || lines.iter().any(|line| line.ends_with('\\')) {
        return lines.join("\n");
    }
    let mut statements = statements(lines.into_iter().skip_while(String::is_empty));
    statements.dedup_by(|a, b| a.is_empty() && b.is_empty());
    let wrap = |line: &String| match line.trim_start() {
        code if code.starts_with("//") => paragraph(line),
        code if code.starts_with('#') => directive(line),
        _ => statement(line),
    };
    statements.iter().map(wrap).collect::<Vec<_>>().join("\n")
}

/// Joins each line to the one before it, if it continues that one's expression, or a comment that is too long.
fn statements(lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut statements: Vec<String> = Vec::new();
    let (mut is_unfinished, mut is_control, mut is_table, mut depth) = (false, false, false, 0);
    for line in lines {
        let prose = line.trim_start().strip_prefix("// ").filter(|prose| prose.starts_with(|c: char| c != ' '));
        match (statements.last_mut(), prose) {
            (Some(last), Some(prose)) if last.len() > COLUMNS && last.trim_start().starts_with("// ") => {
                last.extend([" ", prose])
            }
            (Some(last), _) if is_unfinished && is_plain(&line) => last.extend([
                if last.ends_with(['(', '{']) || line.trim_start().starts_with('}') { "" } else { " " },
                line.trim_start(),
            ]),
            _ => {
                let first_word = line.trim_start().split([' ', '(']).next().unwrap_or("");
                (is_control, depth) = (["if", "else", "for", "while", "do", "}"].contains(&first_word), 0);
                statements.push(line.clone());
            }
        }
        depth += line.matches('(').count().cast_signed() - line.matches(')').count().cast_signed();
        is_table = line.ends_with("= {") || (is_table && !line.ends_with(';'));
        let has_ended = line.ends_with([';', '{', '}', ':']) || (is_control && depth == 0);
        is_unfinished = is_plain(&line) && (is_table || !has_ended);
    }
    statements
}

fn is_plain(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#') && !line.contains("//")
}

fn statement(line: &str) -> String {
    if line.len() <= COLUMNS || !is_plain(line) {
        return line.to_owned();
    }
    let margin = line.len() - line.trim_start().len();
    let code = line.trim_start_matches([' ', '}']);
    let code = code.strip_prefix("return ").unwrap_or(code);
    let (head, code) = line.split_at(line.len() - code.len());
    let lines = broken(code, |search, expression| {
        search.expression(expression, Place::new(margin, head.len()), code.len() - expression.range.end)
    });
    format!("{head}{}", lines.join("\n"))
}

/// Wraps an `#if` or `#elif` line.
pub fn directive(line: &str) -> String {
    let head = ["#if ", "#elif "].into_iter().find(|head| line.starts_with(head));
    let Some(head) = head.filter(|_| line.len() > COLUMNS && !line.contains(['/', '\n'])) else {
        return line.to_owned();
    };
    let backslash = " \\".len();
    let mut lines = broken(&line[head.len()..], |search, test| {
        search.reserving(backslash).expression(test, Place::new(0, head.len()), 0)
    });
    lines[0].insert_str(0, head);
    let last = lines.pop().unwrap_or_default();
    lines.iter().map(|line| format!("{line:<0$} \\\n", COLUMNS - backslash)).chain([last]).collect()
}

/// Joins a prototype's two lines, its specifiers and its declarator, and wraps them afresh. `end` follows them.
pub fn prototype(text: &str, end: &str) -> String {
    let Some((specifiers, declarator)) =
        text.split_once('\n').filter(|(a, b)| is_plain(a) && is_plain(b) && !b.contains('\n'))
    else {
        return format!("{text}{end}");
    };
    let (specifiers, declarator) = (specifiers.trim_end(), declarator.trim_start());
    let line = format!("{specifiers} {declarator}{end}");
    if line.len() <= COLUMNS {
        return line;
    }
    broken(&line, |search, whole| search.prototype(whole, specifiers.len() + 1)).join("\n")
}

/// The lines of `code`, with the breaks that `find` chooses. What ends a statement is no part of its expression.
fn broken(code: &str, find: impl Fn(Search, &Expression) -> Option<Layout>) -> Vec<String> {
    let expression = parse(code.trim_end_matches([';', '{', ' '])).or_else(|| parse(code.strip_suffix("};")?));
    let layout = expression
        .and_then(|expression| LIMITS.into_iter().find_map(|limit| find(Search::new(code, limit), &expression)));
    let starts = [vec![(0, 0)], layout.unwrap_or_default().breaks, vec![(code.len(), 0)]].concat();
    starts.windows(2).map(|pair| " ".repeat(pair[0].1) + code[pair[0].0..pair[1].0].trim_end()).collect()
}

/// Wraps one `//` line that is too long.
fn paragraph(line: &str) -> String {
    match line.split_once("// ").filter(|_| line.len() > COLUMNS) {
        Some((margin, prose)) => {
            Vec::from_iter(comment(prose, margin.len()).iter().map(|line| format!("{margin}{line}"))).join("\n")
        }
        None => line.to_owned(),
    }
}

/// Wraps prose as `//` comment lines that will start at `column`.
pub fn comment(text: &str, column: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|last| column + "// ".len() + last.len() + 1 + word.len() <= COLUMNS) {
            Some(last) => *last = format!("{last} {word}"),
            None => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| format!("// {}", comment_text(line))).collect()
}

/// Makes text safe as the rest of a line comment: nothing in it ends the line, or joins the next to it.
pub fn comment_text(text: &str) -> String {
    let line = text.replace(char::is_control, " ");
    let line = line.trim_end();
    if line.ends_with('\\') || line.ends_with("??/") { format!("{line} .") } else { line.to_owned() }
}
