//! An ABI's `[names]` to one entry for each name, with its axes filled in.

use super::axes;
use super::file::File;
use crate::diagnostic::Diagnostic;
use crate::format::Form;
use crate::format::abi::AbiFile;
use crate::language::axes::{Member, members};
use crate::model::{AbiEntry, Snippet};

const MAX_NAMES: usize = 10_000;
const MAX_FILLED_BYTES: usize = 1000;

pub fn load(file: File, written: &AbiFile) -> Result<Vec<AbiEntry>, Diagnostic> {
    let axis = |(name, axis)| Ok((file.word(name).text, axes::values(file, &file.word(name), axis)?));
    let axes = written.axes.iter().map(axis).collect::<Result<Vec<_>, Diagnostic>>()?;
    let mut entries = Vec::new();
    for (name, entry) in &written.names {
        let name = file.word(name);
        let (overload, result) = match entry.get_ref() {
            Form::Plain(text) => (file.string(text.trim(), entry.span()), None),
            Form::Table(table) => (file.word(&table.calls), table.result.as_ref().map(|result| file.word(result))),
            Form::List(_) => {
                return Err(Diagnostic::at(&file.span(entry), "this list names no overload")
                    .help("write a builtin and its parameters' types, such as `exp(float)`"));
            }
        };
        let is_used = |axis: &str| ["}", "."].iter().any(|end| name.text.contains(&format!("{{{axis}{end}")));
        let used = Vec::from_iter(axes.iter().filter(|(axis, _)| is_used(axis)).map(|(_, values)| values.clone()));
        if used.iter().fold(1, |count: usize, values| count.saturating_mul(values.len())) > MAX_NAMES - entries.len() {
            return Err(Diagnostic::at(&name.span, format!("this file has more than {MAX_NAMES} names"))
                .help("use fewer axes in one name, or split the ABI"));
        }
        for member in members(&used) {
            let result = result.as_ref().map(|result| filled(result, &member)).transpose()?;
            entries.push(AbiEntry { name: filled(&name, &member)?, overload: filled(&overload, &member)?, result });
        }
    }
    Ok(entries)
}

fn filled(written: &Snippet, member: &Member) -> Result<Snippet, Diagnostic> {
    if member.filled_length(&written.text) > MAX_FILLED_BYTES {
        return Err(Diagnostic::at(&written.span, format!("this is longer than {MAX_FILLED_BYTES} bytes")));
    }
    let text = member.fill(&written.text);
    match text.split_once('{').and_then(|(_, rest)| rest.split_once('}')) {
        Some((axis, _)) => Err(Diagnostic::at(&written.span, format!("unknown axis `{axis}`"))
            .help("an entry takes those of this file's `[axes]` that its name holds")
            .suggest(axis, member.0.keys())),
        None => Ok(Snippet { text, span: written.span.clone() }),
    }
}
