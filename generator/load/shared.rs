//! The axes, constants, features, omissions and types that stand once, for every spec and target.

use super::file::{File, check_identifier};
use super::{axes, types};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::format::Text;
use crate::format::target::OmitTable;
use crate::language::axes::Member;
use crate::language::opaque::OpaqueTypes;
use crate::language::scan::{Kind, tokenize};
use crate::model::{Omission, Snippet};
use crate::workspace::{Workspace, built_in};
use indexmap::IndexMap;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;

/// Their names under `specs/`.
pub const FILES: [&str; 5] = ["axes", "constants", "features", "omissions", "types"];

const CONSTANT_OPENER: &str = "{const.";

#[derive(Default)]
pub struct Shared {
    pub features: Vec<String>,
    pub omissions: BTreeMap<String, Omission>,
    pub axes: BTreeMap<String, Vec<Member>>,
    pub types: OpaqueTypes,
    constants: BTreeMap<String, String>,
}

impl Shared {
    pub fn load(workspace: &Workspace, errors: &mut Diagnostics) -> Self {
        let features = entries(workspace, "features", errors, |_, _, _meaning: &String| Ok(()));
        Self {
            features: features.into_keys().collect(),
            omissions: entries(workspace, "omissions", errors, |file, _, table| omission(file, table)),
            axes: entries(workspace, "axes", errors, axes::values),
            types: OpaqueTypes::new(&entries(workspace, "types", errors, types::declaration)),
            constants: entries(workspace, "constants", errors, |file, _, text| number(file, text)),
        }
    }

    /// The body, with a number in place of each `{const.NAME}`.
    pub fn fill_constants(&self, body: Snippet) -> Result<Snippet, Diagnostic> {
        let mut text = String::new();
        let mut copied = 0;
        for (start, _) in body.text.match_indices(CONSTANT_OPENER) {
            let rest = &body.text[start + CONSTANT_OPENER.len()..];
            let name = rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next().unwrap_or(rest);
            let end = start + CONSTANT_OPENER.len() + name.len();
            let place = || body.span.locate(&body.text, start..end);
            let Some(value) = self.constants.get(name) else {
                return Err(Diagnostic::unknown(&place(), "constant", name, self.constants.keys()));
            };
            if !body.text[end..].starts_with('}') {
                return Err(
                    Diagnostic::at(&place(), "this `{` is never closed").help(format!("write `{{const.{name}}}`"))
                );
            }
            text.push_str(&body.text[copied..start]);
            // Two minus signs in a row would be a decrement.
            text.push_str(if text.ends_with('-') && value.starts_with('-') { " " } else { "" });
            text.push_str(value);
            copied = end + 1;
        }
        Ok(Snippet { text: text + &body.text[copied..], ..body })
    }
}

/// The entries of the built-in file, and over them those of the workspace's own.
fn entries<Written: DeserializeOwned, Value>(
    workspace: &Workspace,
    kinds: &str,
    errors: &mut Diagnostics,
    load: impl Fn(File, &Snippet, &Written) -> Result<Value, Diagnostic>,
) -> BTreeMap<String, Value> {
    let path = format!("specs/{kinds}.toml");
    let mut entries = BTreeMap::new();
    for source in built_in(&path).iter().chain(workspace.get(&path)) {
        let file = File(source);
        for (key, written) in errors.keep(file.parse::<IndexMap<Text, Written>>()).unwrap_or_default() {
            let name = file.word(&key);
            let value = check_identifier(&format!("one of the {kinds}"), &name.text, &name.span)
                .and_then(|()| load(file, &name, &written));
            entries.extend(errors.keep(value).map(|value| (name.text, value)));
        }
    }
    entries
}

fn number(file: File, written: &Text) -> Result<String, Diagnostic> {
    let Snippet { text, span } = file.word(written);
    match tokenize(text.strip_prefix('-').unwrap_or(&text)).as_deref() {
        Ok([token]) if token.kind == Kind::Number => Ok(text),
        _ => Err(Diagnostic::at(&span, format!("`{text}` is not a number"))
            .help("write one C literal, such as \"0x1.8p-1\"")),
    }
}

pub fn omission(file: File, table: &OmitTable) -> Result<Omission, Diagnostic> {
    if table.reason.get_ref().trim().is_empty() {
        return Err(Diagnostic::at(&file.span(&table.reason), "an omission needs a reason"));
    }
    Ok(Omission {
        names: file.trimmed(Some(&table.names)).into_iter().map(|name| name.text).collect(),
        reason: table.reason.get_ref().clone(),
    })
}
