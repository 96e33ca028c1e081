//! The phrases that the text and Markdown reports share.

use crate::cli::print::count;
use crate::diff::{
    Baseline, BodyChange, BuildChange, CNameChange, Codegen, Effect, ErrorChange, FileChange, Measurement, Status,
};
use crate::output::FOLDER;
use crate::resolve::Tier;
use crate::toolchain::Cost;

pub const NO_MEANING: &str = "No overload and no body changes.";

/// `24 overloads moved from the generic body to an override (float)`
pub fn body_change(change: &BodyChange) -> String {
    let tier = |tier: Option<Tier>| match tier {
        Some(Tier::Override) => "an override",
        Some(Tier::Variant) => "a variant",
        _ => "the generic body",
    };
    let what = match change.effect {
        Effect::Added => "added".to_owned(),
        Effect::Removed if change.after.is_some() => "no longer exported".to_owned(),
        Effect::Removed => "removed".to_owned(),
        Effect::Retyped => "with another result type".to_owned(),
        Effect::Moved => format!("moved from {} to {}", tier(change.before), tier(change.after)),
        Effect::Changed => format!("changed in {}", tier(change.after)),
    };
    format!("{} {what}{}", count(change.overloads.len(), "overload"), types(&change.types))
}

pub fn types(elements: &[&str]) -> String {
    if elements.is_empty() { String::new() } else { format!(" ({})", elements.join(", ")) }
}

pub const WEAKENED: &str = "Tests that claim less, or may";
pub const NO_ACCURACY: &str = "The change reaches no function that a reference judges.";
pub const ACCURACY_COLUMNS: [&str; 3] = ["target", "function", "worst error (ulp)"];

pub fn error_change(change: &ErrorChange) -> [String; 3] {
    let figure = |worst: f64| format!("{:.2}", (worst * 100.0).ceil() / 100.0);
    let after = change.after.map_or("fails".to_owned(), figure);
    let errors = match change.before.map(figure) {
        Some(before) if before != after => format!("{before} -> {after}"),
        None if change.after.is_some() => format!("new: {after}"),
        _ => after,
    };
    [change.target.clone(), change.subject.clone(), errors]
}

/// `2 C names removed`
pub fn c_name_change(change: &CNameChange) -> String {
    let what = match change.effect {
        Effect::Added => "added",
        Effect::Removed => "removed",
        Effect::Retyped => "with other types",
        Effect::Moved | Effect::Changed => "now calling another builtin",
    };
    format!("{} {what}", count(change.names.len(), "C name"))
}

pub fn build_change(change: &BuildChange) -> &'static str {
    match change.status {
        Status::Added => "added",
        Status::Changed => "has other flags or passes",
        Status::Removed => "removed, with all its symbols",
    }
}

/// `3 files changed, +95 -0`
pub fn totals(files: &[FileChange]) -> String {
    let added: usize = files.iter().map(|file| file.added_lines).sum();
    let removed: usize = files.iter().map(|file| file.removed_lines).sum();
    format!("{} changed, +{added} -{removed}", count(files.len(), "file"))
}

pub const CODEGEN_COLUMNS: [&str; 5] = ["target", "machine", "overload", "instructions", "registers"];

pub fn measurement(row: &Measurement) -> [String; 5] {
    let figures = |figure: fn(Cost) -> Option<usize>| match (row.before.and_then(figure), row.after.and_then(figure)) {
        (None, None) => String::new(),
        (None, Some(after)) => format!("new: {after}"),
        (Some(before), None) => format!("was {before}"),
        (Some(before), Some(after)) if before == after => after.to_string(),
        (Some(before), Some(after)) => format!("{before} -> {after} ({:+})", after as i64 - before as i64),
    };
    let (instructions, registers) = (figures(|cost| Some(cost.instructions)), figures(|cost| cost.registers));
    [row.target.clone(), row.machine.clone(), row.overload.clone(), instructions, registers]
}

/// What the table of changed figures leaves unsaid.
pub fn codegen_remarks(codegen: &Codegen) -> Vec<String> {
    let same = codegen.measurements.iter().filter(|row| row.before == row.after).count();
    let mut remarks =
        Vec::from_iter((same > 0).then(|| format!("The figures stay the same for {}.", count(same, "kernel"))));
    remarks.extend(
        (!codegen.unreached.is_empty()).then(|| format!("No change reaches {}.", codegen.unreached.join(", "))),
    );
    remarks.extend(codegen.broken_before.iter().map(|what| format!("Before the change, {what} did not compile.")));
    remarks
}

pub fn warning(baseline: &Baseline) -> Option<String> {
    (baseline.unexplained > 0).then(|| {
        format!(
            "No known specs generate {FOLDER}/ as it stands. Overloads and bodies are set against {}, which come \
             closest and differ in {}.",
            baseline.origin,
            count(baseline.unexplained, "file"),
        )
    })
}
