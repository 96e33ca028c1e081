use super::{Outcome, print};
use crate::render::Templates;
use crate::scaffold::{self, TAPLO_FILE};
use crate::{Diagnostics, Workspace, output, schema, workspace};
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// The kind of file
    #[arg(default_value = "spec", value_parser = ["spec", "target", "override", "library", "abi"])]
    kind: String,
    /// Write every schema into .schema/, and .taplo.toml if there is none
    #[arg(long, conflicts_with = "kind")]
    write: bool,
}

pub fn run(root: Option<&Path>, arguments: &Arguments) -> Result<Outcome, Diagnostics> {
    if !arguments.write {
        print::out(&String::from_iter(
            schema::all().filter(|(kind, _)| *kind == arguments.kind).map(|(_, text)| text),
        ))?;
        return Ok(Outcome::Fine);
    }
    let root = workspace::find_root(root)?;
    let mut files = scaffold::editor_files(&Templates::load(&Workspace::empty())?)?;
    files.retain(|path, _| path != TAPLO_FILE || !root.join(path).exists());
    output::put(&root, &files)?;
    print::out(&files.keys().map(|path| format!("wrote {path}\n")).collect::<String>())?;
    Ok(Outcome::Fine)
}
