use super::{Outcome, print};
use crate::render::Templates;
use crate::scaffold::{self, TAPLO_FILE};
use crate::schema::Kind;
use crate::{Diagnostics, Workspace, output, workspace};
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// The kind of file
    #[arg(value_enum, default_value = "spec")]
    kind: Kind,
    /// Write every schema into .schema/, and .taplo.toml if there is none
    #[arg(long, conflicts_with = "kind")]
    write: bool,
}

pub fn run(root: Option<&Path>, arguments: &Arguments) -> Result<Outcome, Diagnostics> {
    if !arguments.write {
        print::out(&arguments.kind.schema())?;
        return Ok(Outcome::Fine);
    }
    let root = workspace::find_root(root)?;
    let mut files = scaffold::editor_files(&Templates::load(&Workspace::empty())?)?;
    files.retain(|path, _| path != TAPLO_FILE || !root.join(path).exists());
    output::put(&root, &files)?;
    print::out(&files.keys().map(|path| format!("wrote {path}\n")).collect::<String>())?;
    Ok(Outcome::Fine)
}
