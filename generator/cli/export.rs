use super::print::{self, count};
use super::{Outcome, open};
use crate::diff::FileChange;
use crate::export::{self, Checkout, Request};
use crate::{Diagnostics, output};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// Specs, categories or function names
    #[arg(required = true)]
    builtins: Vec<String>,
    /// The libclc/ folder of an LLVM checkout
    #[arg(long, value_name = "LIBCLC_DIR")]
    into: PathBuf,
    /// Only this target's own bodies, or with `generic` only the shared ones
    #[arg(long)]
    target: Option<String>,
    /// Show the change as a diff, and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Replace files that clcgen did not write
    #[arg(long)]
    force: bool,
}

pub fn run(root: Option<&Path>, arguments: &Arguments) -> Result<Outcome, Diagnostics> {
    let (_, project) = open(root)?;
    let specs = project.resolved.library.find_all(&arguments.builtins)?;
    let checkout = Checkout::read(&arguments.into)?;
    let request = Request { specs, target: arguments.target.as_deref(), force: arguments.force };
    let plan = export::plan(&project, &checkout, &request)?;
    if !arguments.dry_run {
        output::put(&arguments.into, &plan.files)?;
    }

    let changes = plan.files.iter().filter_map(|(path, text)| FileChange::of(path, checkout.text(path), Some(text)));
    let show = |change: FileChange| match arguments.dry_run {
        true => print::patch(&change),
        false => format!("{:<9}{}", change.status.name(), change.path),
    };
    let mut lines: Vec<String> = changes.map(show).collect();
    lines.extend(plan.notes.iter().map(|note| format!("note: {note}")));
    let (files, folder) = (count(plan.files.len(), "file"), arguments.into.display());
    lines.push(match (plan.files.is_empty(), arguments.dry_run) {
        (true, _) => format!("{folder} is up to date"),
        (false, true) => format!("Would write {files} in {folder}"),
        (false, false) => format!("Wrote {files} in {folder}"),
    });
    print::out(&lines.join("\n"))?;
    Ok(Outcome::Fine)
}
