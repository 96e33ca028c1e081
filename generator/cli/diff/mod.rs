mod markdown;
mod text;
mod words;

use super::{Outcome, open, print};
use crate::Diagnostics;
use crate::diff::{self, Baseline, Codegen, ErrorChange, FileChange, Meaning, Weakening};
use crate::output::FOLDER;
use crate::toolchain::Toolchain;
use serde::Serialize;
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// Compare with the specs of this git commit [default: with out/]
    #[arg(long, value_name = "REV")]
    base: Option<String>,
    /// Also compile what the change reaches, or only these builtins, and compare the machine code
    #[arg(long, num_args = 0.., value_name = "BUILTIN")]
    codegen: Option<Vec<String>>,
    /// Also run what the change reaches, or only these builtins, and compare the worst errors
    #[arg(long, num_args = 0.., value_name = "BUILTIN")]
    accuracy: Option<Vec<String>>,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    /// For a pull request
    Markdown,
    Json,
}

#[derive(Serialize)]
struct Report {
    /// `out/`, or the revision.
    base: String,
    /// Why the meaning may not be that of the text.
    warning: Option<String>,
    #[serde(flatten)]
    meaning: Meaning,
    files: Vec<FileChange>,
    codegen: Option<Codegen>,
    weakened: Vec<Weakening>,
    accuracy: Option<Vec<ErrorChange>>,
}

impl Report {
    fn is_empty(&self) -> bool {
        self.files.is_empty() && self.weakened.is_empty()
    }
}

pub fn run(root: Option<&Path>, arguments: &Arguments) -> Result<Outcome, Diagnostics> {
    let (root, project) = open(root)?;
    let baseline = match &arguments.base {
        Some(revision) => Baseline::at_revision(&root, revision)?,
        None => Baseline::of_output(&root, &project)?,
    };
    let compile = |names: &Vec<String>| {
        let only = project.resolved.library.find_all(names)?;
        let progress = print::progress();
        let codegen = Codegen::between(&baseline.project, &project, &only, &Toolchain::new(&root)?, &progress);
        progress.finish_and_clear();
        codegen
    };
    let measure = |names: &Vec<String>| {
        let only = project.resolved.library.find_all(names)?;
        let progress = print::progress();
        let changes = diff::error_changes(&baseline.project, &project, &only, &Toolchain::new(&root)?, &progress);
        progress.finish_and_clear();
        changes
    };
    let report = Report {
        weakened: diff::weakenings(&baseline.project, &project),
        accuracy: arguments.accuracy.as_ref().map(measure).transpose()?,
        base: arguments.base.clone().unwrap_or_else(|| format!("{FOLDER}/")),
        warning: words::warning(&baseline),
        meaning: Meaning::of_products(
            (&baseline.project.resolved, &baseline.project.products()?),
            (&project.resolved, &project.products()?),
        ),
        files: diff::file_changes(&baseline.files, &project.tree),
        codegen: arguments.codegen.as_ref().map(compile).transpose()?,
    };
    match arguments.format {
        Format::Text => print::out(&text::report(&report, arguments.base.is_none()))?,
        Format::Markdown => print::out(&markdown::report(&report))?,
        Format::Json => print::json(&report)?,
    }
    Ok(if report.is_empty() { Outcome::Fine } else { Outcome::Failed })
}
