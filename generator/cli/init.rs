use super::Outcome;
use super::print::{self, count};
use crate::{Diagnostic, Diagnostics, output, scaffold};
use std::path::PathBuf;
use walkdir::WalkDir;

#[derive(clap::Args)]
pub struct Arguments {
    /// The workspace's folder, which may exist if it has no specs/
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Build on the standard specs inside clcgen, in place of a copy of them
    #[arg(long)]
    empty: bool,
}

pub fn run(Arguments { folder, empty }: &Arguments) -> Result<Outcome, Diagnostics> {
    // Empty folders and staged files are all that a run leaves on a full disk, or when it is killed.
    let mut entries = WalkDir::new(folder.join("specs")).into_iter().flatten();
    if entries.any(|entry| !entry.file_type().is_dir() && !output::is_staged(entry.file_name())) {
        let error = Diagnostic::new(format!("{} exists already", folder.join("specs").display()));
        return Err(error.help("give a new folder, or one with no specs/").into());
    }
    let mut files = scaffold::workspace(*empty)?;
    files.retain(|path, _| folder.join(path).symlink_metadata().is_err());
    output::put(folder, &files)?;
    let next = if *empty { &["new", "targets/NAME"][..] } else { &["generate"] };
    print::out(&format!(
        "Wrote {} in {}. Next: `{}`",
        count(files.len(), "file"),
        folder.display(),
        print::command(Some(folder), next.iter().copied()),
    ))?;
    Ok(Outcome::Fine)
}
