use super::print::{self, Format, count};
use super::{Outcome, open};
use crate::Diagnostics;
use serde::Serialize;
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// Specs, categories or function names [default: all]
    builtins: Vec<String>,
    /// Include the helpers, which have no public name
    #[arg(long)]
    helpers: bool,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Serialize)]
struct Entry<'a> {
    name: &'a str,
    category: &'a str,
    spec: &'a str,
    summary: &'a str,
    helper: bool,
    signatures: Vec<String>,
    overloads: usize,
    /// The targets with bodies of their own.
    overrides: Vec<&'a str>,
}

pub fn run(root: Option<&Path>, arguments: &Arguments) -> Result<Outcome, Diagnostics> {
    let (_, project) = open(root)?;
    let library = &project.resolved.library;
    let mut chosen = library.find_all(&arguments.builtins)?;
    if arguments.builtins.is_empty() {
        chosen.extend((0..library.specs.len()).filter(|&index| arguments.helpers || !library.specs[index].helper));
    }
    let entry = |index: usize| {
        let spec = &library.specs[index];
        Entry {
            name: &spec.name,
            category: &spec.category,
            spec: &spec.path,
            summary: &spec.summary,
            helper: spec.helper,
            signatures: spec.functions.iter().map(|function| function.signature.to_string()).collect(),
            overloads: spec.overloads().count(),
            overrides: project.resolved.plans[index].overrides.keys().map(String::as_str).collect(),
        }
    };
    let entries: Vec<Entry> = chosen.into_iter().map(entry).collect();
    match arguments.format {
        Format::Json => print::json(&entries)?,
        Format::Text => print::out(&text(&entries))?,
    }
    Ok(Outcome::Fine)
}

fn text(entries: &[Entry]) -> String {
    let row = |e: &Entry| {
        [format!("{}/{}", e.category, e.name), e.overloads.to_string(), e.overrides.join(" "), e.summary.to_owned()]
    };
    format!(
        "{}\n\n{}, {}",
        print::table(["spec", "overloads", "overrides", "summary"], entries.iter().map(row)),
        count(entries.len(), "spec"),
        count(entries.iter().map(|entry| entry.overloads).sum(), "overload"),
    )
}
