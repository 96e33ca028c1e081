//! Gives sources a compiler option, where and how the checkout does that.

use super::checkout::{Checkout, TOP_LIST};
use super::list::{Dialect, Edit, SourceList, line_around, line_end, relative};
use crate::diagnostic::Diagnostic;
use crate::render::Templates;
use serde_json::json;

/// The edits, and the path of the file that they are for. `sources` are in the list of `folder`.
/// `None` if the checkout lacks that file.
pub fn give(
    checkout: &Checkout,
    templates: &Templates,
    folder: &str,
    option: &str,
    sources: &[&str],
) -> Result<Option<(String, Vec<Edit>)>, Diagnostic> {
    let (path, dialect, prefix) = match checkout.dialect() {
        Dialect::Plain => (TOP_LIST.to_owned(), "sources", "${CMAKE_CURRENT_SOURCE_DIR}/"),
        Dialect::Configure => (format!("{folder}/{TOP_LIST}"), "configure", ""),
        Dialect::Add => (format!("{folder}/{TOP_LIST}"), "add", ""),
    };
    let Some((text, list)) = checkout.text(&path).and_then(|text| Some((text, SourceList::parse(&path, text)?))) else {
        return Ok(None);
    };
    let calls = || list.calls.iter().filter(|call| !call.conditional);
    let is_same =
        |call: &&super::list::Call| call.option.as_deref() == Some(option) && call.base.as_ref() == Some(&list.folder);
    if let Some(call) = calls().rfind(is_same) {
        return Ok(Some((path, call.add(text, sources, prefix))));
    }
    let sources = Vec::from_iter(sources.iter().map(|source| format!("{prefix}{}", relative(&list.folder, source))));
    let call =
        templates.render("export/option.tera", &json!({ "dialect": dialect, "option": option, "sources": sources }))?;
    // The top file reads the options as it loops over the targets.
    let first_loop = || text.find("\nforeach").map_or(text.len(), |at| at + 1);
    let at = calls().next_back().map_or_else(first_loop, |last| line_around(text, last.end).end);
    let gap = if text[..at].ends_with('\n') { "" } else { "\n" };
    let newline = line_end(text, at.saturating_sub(gap.is_empty().into()));
    Ok(Some((path, vec![(at..at, format!("{gap}\n{call}\n").replace('\n', newline))])))
}
