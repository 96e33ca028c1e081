use super::print::{self, count};
use super::{Outcome, build, watch};
use crate::output::{self, Drift, FOLDER};
use crate::{Diagnostics, Workspace, diff, workspace};
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// Keep running, and generate again whenever a spec or a template changes
    #[arg(long)]
    watch: bool,
}

pub fn run(root: Option<&Path>, arguments: &Arguments) -> Result<Outcome, Diagnostics> {
    let root = workspace::find_root(root)?;
    match arguments.watch {
        true => watch::each_change(&root, |workspace| generate(&root, workspace))?,
        false => generate(&root, &Workspace::read(&root)?)?,
    }
    Ok(Outcome::Fine)
}

fn generate(root: &Path, workspace: &Workspace) -> Result<(), Diagnostics> {
    let project = build(workspace)?;
    let mended = output::write(&project.tree, &root.join(FOLDER))?;
    diff::remember(root, &project.workspace);
    let number = |wanted: Drift| mended.values().filter(|&&drift| drift == wanted).count();
    print::out(&format!(
        "{FOLDER}/ holds {} from {}: {} new, {} changed, {} removed",
        count(project.tree.0.len(), "file"),
        count(project.resolved.library.specs.len(), "spec"),
        number(Drift::Missing),
        number(Drift::Changed),
        number(Drift::Orphaned),
    ))?;
    Ok(())
}
