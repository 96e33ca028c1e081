use super::{Outcome, open, print};
use crate::{Diagnostics, output, scaffold};
use std::path::Path;

#[derive(clap::Args)]
pub struct Arguments {
    /// CATEGORY/NAME for a builtin, targets/NAME for a target, or targets/TARGET/BUILTIN for an override
    #[arg(value_name = "CATEGORY/NAME")]
    place: String,
}

pub fn run(explicit_root: Option<&Path>, arguments: &Arguments) -> Result<Outcome, Diagnostics> {
    let (root, project) = open(explicit_root)?;
    let (path, text) = scaffold::file(&project, &arguments.place)?;
    output::put(&root, [(&path, text)])?;
    print::out(&format!("Wrote {path}. Edit it, then run `{}`.", print::command(explicit_root, ["generate"])))?;
    Ok(Outcome::Fine)
}
