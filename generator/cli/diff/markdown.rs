//! The report for a pull request. Every part has a limit, so that the whole stays short.

use super::{Report, words};
use crate::cli::print::{count, some_of};
use crate::diff::{Codegen, FileChange, Meaning, Measurement, Status};
use indexmap::IndexMap;

const MAX_ROWS: usize = 25;
const MAX_NAMES: usize = 12;
const MAX_PATCHES: usize = 8;
const MAX_PATCH_LINES: usize = 80;
const MAX_TOTAL_LINES: usize = 160;
const MAX_LINE_LENGTH: usize = 160;

pub fn report(report: &Report) -> String {
    let mut parts = vec![format!("### Generated library, against {}", code(&report.base))];
    if report.is_empty() {
        return parts.remove(0) + "\n\nNo difference.";
    }
    parts.extend(report.warning.as_ref().map(|warning| format!("> {warning}")));
    // Users' text is in some of these, and a bar would end the cell.
    let cell = |text: &str| code(text).replace('|', "\\|");
    let weakened = report.weakened.iter().map(|loss| [cell(&loss.spec), cell(&loss.what) + &words::types(&loss.types)]);
    parts.extend(table(["spec", &format!("**{}**", words::WEAKENED)], weakened.collect()));
    parts.extend(meaning(&report.meaning));
    if report.files.is_empty() {
        return parts.join("\n\n");
    }
    if let Some(changes) = &report.accuracy {
        let row = |[target, subject, errors]: [String; 3]| [cell(&target), cell(&subject), errors];
        let rows = changes.iter().map(words::error_change).map(row).collect();
        parts.push(table(words::ACCURACY_COLUMNS, rows).unwrap_or_else(|| words::NO_ACCURACY.to_owned()));
    }
    parts.extend(report.codegen.iter().flat_map(codegen));
    let (totals, patches) = (words::totals(&report.files), patches(&report.files));
    parts.push(format!("<details>\n<summary>{totals}</summary>\n\n{patches}\n\n</details>"));
    parts.join("\n\n")
}

fn meaning(meaning: &Meaning) -> Vec<String> {
    let flag = |breaking: bool| if breaking { "**Breaking:** " } else { "" };
    let names = |names: &[String], limit| some_of(names.iter().map(|name| code(name)), limit);
    let mut parts = Vec::new();
    for change in &meaning.builds {
        let flag = flag(change.status == Status::Removed);
        let (build, target) = (code(&change.build), code(&change.target));
        parts.push(format!("{flag}Build {build} of {target} {}.", words::build_change(change)));
    }
    let overloads = meaning.changes.iter().map(|change| {
        let lost = if change.breaking { format!(": {}", names(&change.overloads, 3)) } else { String::new() };
        (change.breaking, &change.spec, names(&change.targets, MAX_NAMES), words::body_change(change) + &lost)
    });
    let c_names = meaning.c_names.iter().map(|change| {
        let what = format!("{}: {}", words::c_name_change(change), names(&change.names, 3));
        (change.breaking, &change.spec, "all".to_owned(), what)
    });
    let mut rows: Vec<_> = overloads.chain(c_names).collect();
    rows.sort_by_key(|&(breaking, spec, ..)| (!breaking, spec));
    let rows = rows
        .into_iter()
        .map(|(breaking, spec, targets, what)| [code(spec), targets, format!("{}{what}", flag(breaking))]);
    parts.extend(table(["spec", "targets", "change"], rows.collect()));
    for callers in &meaning.callers {
        let (targets, specs) = (names(&callers.targets, MAX_NAMES), names(&callers.specs, MAX_NAMES));
        parts.push(format!("Callers reached on {targets}: {specs}."));
    }
    parts.extend(parts.is_empty().then(|| words::NO_MEANING.to_owned()));
    parts
}

/// If there are too many rows, the largest changes come first.
fn codegen(codegen: &Codegen) -> Vec<String> {
    let mut changed: Vec<&Measurement> = codegen.changed().collect();
    if changed.len() > MAX_ROWS {
        let growth = |row: &Measurement| Some(row.before?.instructions.abs_diff(row.after?.instructions));
        changed.sort_by_key(|row| std::cmp::Reverse(growth(row)));
    }
    let row = |row| {
        let [target, machine, overload, instructions, registers] = words::measurement(row);
        [code(&target), code(&machine), code(&overload), instructions, registers]
    };
    let table = table(words::CODEGEN_COLUMNS, changed.into_iter().map(row).collect());
    table.into_iter().chain(words::codegen_remarks(codegen).into_iter().take(MAX_NAMES)).collect()
}

fn table<const N: usize>(header: [&str; N], rows: Vec<[String; N]>) -> Option<String> {
    let mut lines = vec![format!("| {} |", header.join(" | ")), "|---".repeat(N) + "|"];
    lines.extend(rows.iter().take(MAX_ROWS).map(|row| format!("| {} |", row.join(" | "))));
    lines.extend((rows.len() > MAX_ROWS).then(|| format!("\n{} not shown.", count(rows.len() - MAX_ROWS, "row"))));
    (!rows.is_empty()).then(|| lines.join("\n"))
}

/// One patch for each edit, with the most widespread first.
fn patches(files: &[FileChange]) -> String {
    let mut by_edit: IndexMap<Vec<&str>, Vec<&FileChange>> = IndexMap::new();
    for file in files {
        let edit = file.patch.lines().skip(2).filter(|line| line.starts_with(['+', '-']));
        by_edit.entry(edit.collect()).or_default().push(file);
    }
    by_edit.sort_by_cached_key(|_, files| std::cmp::Reverse(files.len()));

    let mut parts = Vec::new();
    let mut left_out = Vec::new();
    let mut budget = MAX_TOTAL_LINES;
    for group in by_edit.values() {
        let lines: Vec<&str> = group[0].patch.lines().skip(2).collect();
        let shown = lines.len().min(MAX_PATCH_LINES);
        if parts.len() == MAX_PATCHES || shown > budget {
            left_out.extend(group.iter().map(|file| code(&file.path)));
            continue;
        }
        budget -= shown;
        let mut text: String = lines[..shown].iter().map(|line| format!("{line:.MAX_LINE_LENGTH$}\n")).collect();
        text.extend((shown < lines.len()).then(|| format!("@@ {} more @@\n", count(lines.len() - shown, "line"))));
        let others = match group.len() - 1 {
            0 => String::new(),
            more => format!(", and the same edit in {}", count(more, "other file")),
        };
        let fence = fence(&text, 3);
        parts.push(format!("{} {}{others}\n{fence}diff\n{text}{fence}", code(&group[0].path), group[0].status.name()));
    }
    parts.extend((!left_out.is_empty()).then(|| format!("Not shown: {}.", some_of(left_out, MAX_NAMES))));
    parts.join("\n\n")
}

/// A code span, which no text can end.
fn code(text: &str) -> String {
    let (fence, pad) = (fence(text, 1), if text.contains('`') { " " } else { "" });
    format!("{fence}{pad}{}{pad}{fence}", text.replace(char::is_control, " "))
}

/// More backticks than any run of them in `text`.
fn fence(text: &str, least: usize) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(least.max(longest + 1))
}
