//! Text for the terminal.

use crate::diff::FileChange;
use crate::{Diagnostic, Diagnostics};
use clap::ValueEnum;
use clap::builder::styling::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use std::io::{ErrorKind, Write};
use std::path::Path;

pub const BOLD: Style = Style::new().bold();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const RED: Style = AnsiColor::Red.on_default();

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// Prints to standard output. A reader that has left, as `head` does, is no error.
pub fn out(text: &str) -> Result<(), Diagnostic> {
    match writeln!(anstream::stdout(), "{}", text.trim_end()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(Diagnostic::new(format!("cannot print: {error}"))),
        _ => Ok(()),
    }
}

pub fn json(value: &impl Serialize) -> Result<(), Diagnostic> {
    out(&serde_json::to_string_pretty(value).map_err(|error| Diagnostic::new(error.to_string()))?)
}

pub fn errors(errors: Diagnostics) {
    let errors = errors.into_sorted();
    let mut text: Vec<String> = errors.iter().map(|error| error.render(true)).collect();
    text.extend((errors.len() > 1).then(|| format!("{} errors", errors.len())));
    // There is nowhere left to report a failure of this.
    let _ = writeln!(anstream::stderr(), "{}", text.join("\n\n"));
}

pub fn warning(text: &str) {
    let _ = writeln!(anstream::stderr(), "{}: {text}", paint(AnsiColor::Yellow.on_default().bold(), "warning"));
}

/// Drawn only on a terminal.
pub fn progress() -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {elapsed} {msg}");
    ProgressBar::new(0).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Rows in left-aligned columns.
pub fn table<const N: usize>(header: [&str; N], rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<[String; N]> = [header.map(String::from)].into_iter().chain(rows).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let cells: Vec<String> = row.iter().zip(widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        cells.join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// `1 file`, `2 files`
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The first few names, and how many are left out.
pub fn some_of(names: impl IntoIterator<Item: Into<String>>, limit: usize) -> String {
    let names: Vec<String> = names.into_iter().map(Into::into).collect();
    match names.len().saturating_sub(limit) {
        0 => names.join(", "),
        more => format!("{} and {more} more", names[..limit].join(", ")),
    }
}

/// Styled on a terminal. [`out`] strips the style for any other reader.
pub fn paint(style: Style, text: &str) -> String {
    format!("{style}{text}{style:#}")
}

/// A file's unified diff, in git's colours.
pub fn patch(change: &FileChange) -> String {
    let line = |(index, line): (usize, &str)| match line.as_bytes().first() {
        _ if index < 2 => paint(BOLD, line),
        Some(b'@') => paint(AnsiColor::Cyan.on_default(), line),
        Some(b'+') => paint(GREEN, line),
        Some(b'-') => paint(RED, line),
        _ => line.to_owned(),
    };
    change.patch.lines().enumerate().map(line).collect::<Vec<_>>().join("\n")
}

/// A clcgen command line that a shell reads back as these arguments.
pub fn command(root: Option<&Path>, arguments: impl IntoIterator<Item: Into<String>>) -> String {
    let root = root.into_iter().flat_map(|root| ["--root".to_owned(), root.display().to_string()]);
    let words: Vec<String> =
        ["clcgen".to_owned()].into_iter().chain(root).chain(arguments.into_iter().map(Into::into)).collect();
    // Only a NUL cannot be quoted, and no argument of a process holds one.
    shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default()
}
