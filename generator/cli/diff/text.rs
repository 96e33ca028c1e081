//! The report for a terminal.

use super::{Report, words};
use crate::cli::print::{self, BOLD, RED, paint};
use crate::diff::{BodyChange, Codegen, Meaning, Status};

const LISTED_NAMES: usize = 12;

pub fn report(report: &Report, against_output: bool) -> String {
    if report.is_empty() {
        let hint = if against_output { " `--base HEAD` compares with the last commit." } else { "" };
        return format!("No difference from {}.{hint}", report.base);
    }
    let mut parts = Vec::from_iter(report.warning.clone());
    if !report.weakened.is_empty() {
        let lines =
            report.weakened.iter().map(|loss| format!("\n  {}: {}{}", loss.spec, loss.what, words::types(&loss.types)));
        parts.push(paint(RED.bold(), words::WEAKENED) + &String::from_iter(lines));
    }
    parts.push(meaning(&report.meaning));
    if report.files.is_empty() {
        return parts.join("\n\n");
    }
    parts.push(report.files.iter().map(print::patch).collect::<Vec<_>>().join("\n"));
    parts.push(words::totals(&report.files));
    parts.extend(report.codegen.as_ref().map(codegen));
    parts.extend(report.accuracy.as_ref().map(|changes| match changes.is_empty() {
        true => words::NO_ACCURACY.to_owned(),
        false => print::table(words::ACCURACY_COLUMNS, changes.iter().map(words::error_change)),
    }));
    parts.join("\n\n")
}

fn codegen(codegen: &Codegen) -> String {
    let rows: Vec<_> = codegen.changed().map(words::measurement).collect();
    let mut lines = vec![paint(BOLD, "Machine code")];
    lines.extend((!rows.is_empty()).then(|| print::table(words::CODEGEN_COLUMNS, rows)));
    lines.extend(words::codegen_remarks(codegen));
    lines.join("\n")
}

fn meaning(meaning: &Meaning) -> String {
    let flag = |breaking: bool| if breaking { paint(RED.bold(), "BREAKING ") } else { String::new() };
    let mut lines = Vec::new();
    for change in &meaning.builds {
        let flag = flag(change.status == Status::Removed);
        lines.push(format!("{flag}{}: build {} {}", change.target, change.build, words::build_change(change)));
    }
    for changes in meaning.changes.chunk_by(|a, b| a.spec == b.spec) {
        lines.push(paint(BOLD, &changes[0].spec));
        for change in changes {
            let place = change.place.as_ref().map_or(String::new(), |place| format!(" at {place}"));
            let targets = change.targets.join(", ");
            lines.push(format!("  {}{targets}: {}{place}", flag(change.breaking), words::body_change(change)));
            lines.extend(change.breaking.then(|| breaks(change)));
        }
    }
    lines.extend((!meaning.c_names.is_empty()).then(|| paint(BOLD, "libm")));
    for change in &meaning.c_names {
        let (what, names) = (words::c_name_change(change), print::some_of(&change.names, LISTED_NAMES));
        lines.push(format!("  {}{}: {what}: {names}", flag(change.breaking), change.spec));
    }
    for callers in &meaning.callers {
        let heading = format!("Callers reached on {}", callers.targets.join(", "));
        lines.push(format!("{}\n  {}", paint(BOLD, &heading), callers.specs.join(", ")));
    }
    if lines.is_empty() { words::NO_MEANING.to_owned() } else { lines.join("\n") }
}

fn breaks(change: &BodyChange) -> String {
    format!("    {}", print::some_of(&change.overloads, LISTED_NAMES).replace("), ", ")\n    "))
}
