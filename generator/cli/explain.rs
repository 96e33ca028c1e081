use super::print::{self, BOLD, Format, paint};
use super::{Outcome, open};
use crate::Diagnostics;
use crate::explain::{self, ChosenBody, Explanation, Query, Row};
use crate::language::types::Gentype;
use crate::toolchain::Toolchain;
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// A spec, a function, a C name, or a mangled name from a linker's error
    builtin: String,
    /// [default: the host, or else the first target that has it]
    #[arg(long)]
    target: Option<String>,
    /// Only the overloads for this gentype, such as float4
    #[arg(long = "type", value_name = "TYPE", value_parser = parse_gentype)]
    gentype: Option<Gentype>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

fn parse_gentype(name: &str) -> Result<Gentype, &'static str> {
    Gentype::parse(name).ok_or("expected a scalar or vector type, such as float or int4")
}

pub fn run(explicit_root: Option<&Path>, arguments: &Arguments) -> Result<Outcome, Diagnostics> {
    let (root, project) = open(explicit_root)?;
    let query = Query::parse(&arguments.builtin, arguments.target.as_deref(), arguments.gentype);
    let explanations = explain::explain(&project, &Toolchain::new(&root)?, &query)?;
    match arguments.format {
        Format::Json => print::json(&explanations)?,
        Format::Text if explanations.is_empty() => print::out(&no_such_symbol(explicit_root, &query))?,
        Format::Text => print::out(&explanations.iter().map(|e| text(&root, e)).collect::<Vec<_>>().join("\n\n"))?,
    }
    Ok(if explanations.is_empty() { Outcome::Failed } else { Outcome::Fine })
}

fn no_such_symbol(root: Option<&Path>, query: &Query) -> String {
    let words = ["explain", query.name].into_iter().chain(query.target.into_iter().flat_map(|name| ["--target", name]));
    let (place, command) = (query.target.unwrap_or("any target"), print::command(root, words));
    format!("No overload of {} has this symbol on {place}. `{command}` lists those that exist.", query.name)
}

fn text(root: &Path, e: &Explanation) -> String {
    let is_built_in = e.place.rsplit_once(':').is_some_and(|(path, _)| !root.join(path).exists());
    let facts = [
        ("spec", format!("{}{}", e.place, if is_built_in { " (built into clcgen)" } else { "" })),
        ("source", e.source.clone()),
        ("C names", e.c_names.join(", ")),
        ("calls", e.calls.join(", ")),
        ("called by", e.called_by.join(", ")),
        ("differs on", e.overridden_on.join(", ")),
    ];
    let facts = facts.iter().filter(|(_, value)| !value.is_empty()).map(|(key, value)| format!("\n  {key:<12}{value}"));
    let title = paint(BOLD, &format!("{} on {} ({})", e.spec, e.target, e.build));
    let mut parts = vec![format!("{title}\n{}{}", e.summary, facts.collect::<String>())];
    parts.extend(e.bodies.iter().map(body));
    parts.extend(e.expansion.as_ref().map(|expansion| {
        format!("{}\n{}", paint(BOLD, &format!("{}, with the macros expanded", expansion.overload)), expansion.code)
    }));
    parts.join("\n\n")
}

fn body(body: &ChosenBody) -> String {
    let row = |row: &Row| {
        [row.overload.clone(), row.symbol.clone().unwrap_or_else(|| "(not on this build)".to_owned()), row.code.clone()]
    };
    let table = print::table(["overload", "symbol", "code"], body.overloads.iter().map(row));
    format!("{}: {}\n  {}", paint(BOLD, &body.place), body.reason, table.replace('\n', "\n  "))
}
