use super::Outcome;
use super::print::{self, Format, count};
use crate::import::{self, Import, Status, Verdict};
use crate::upstream::Checkout;
use crate::{Diagnostic, Diagnostics, kept, output};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::{fs, io};

#[derive(clap::Args)]
pub struct Arguments {
    /// The libclc/ folder of an LLVM checkout
    #[arg(long, value_name = "LIBCLC_DIR")]
    from: PathBuf,
    /// The workspace's folder, which may exist if it has no specs/ and no kept/
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(Arguments { from, folder, format }: &Arguments) -> Result<Outcome, Diagnostics> {
    let taken =
        ["specs", "kept"].map(|name| folder.join(name)).into_iter().find(|path| path.symlink_metadata().is_ok());
    if let Some(path) = taken {
        let error = Diagnostic::new(format!("{} exists already", path.display()));
        return Err(error.help("give a new folder, or one with no specs/ and no kept/").into());
    }
    let import = import::import(&Checkout::read_where(from, "--from", |_| true)?)?;
    let is_new = !folder.exists();
    let _lock = output::lock(folder)?;
    write(&import, from, folder).map_err(|error| {
        // It is empty, and removal fails if it is not.
        let _ = is_new.then(|| fs::remove_dir(folder));
        Diagnostic::io("write", folder, error)
    })?;

    if *format == Format::Json {
        print::json(&json!({ "files": import.sources }))?;
        return Ok(Outcome::Fine);
    }
    let line = |Verdict { path, status }: &Verdict| match status {
        Status::Spec { spec } => format!("spec  {path} -> {spec}"),
        Status::Kept { reason } => format!("kept  {path}: {reason}"),
    };
    let mut lines = Vec::from_iter(import.sources.iter().map(line));
    lines.push(format!(
        "{} of {} became specs, and kept/ holds {}. Next: `{}`",
        import.sources.iter().filter(|source| matches!(source.status, Status::Spec { .. })).count(),
        count(import.sources.len(), "source"),
        count(import.kept.len(), "file"),
        print::command(Some(folder), ["generate"]),
    ));
    print::out(&lines.join("\n"))?;
    Ok(Outcome::Fine)
}

/// All is staged first, and `specs/` moves in last, since that makes the folder a workspace.
fn write(import: &Import, from: &Path, folder: &Path) -> io::Result<()> {
    output::remove_leftovers(folder);
    let staging = tempfile::TempDir::with_prefix_in(output::STAGING_PREFIX, folder)?;
    let staged = |path: &str| {
        let path = staging.path().join(path);
        path.parent().map_or(Ok(()), fs::create_dir_all).map(|()| path)
    };
    for (path, text) in &import.files {
        fs::write(staged(path)?, text)?;
    }
    for path in &import.kept {
        fs::copy(from.join(path), staged(&format!("{}{path}", kept::FOLDER))?)?;
    }
    let mut names =
        fs::read_dir(staging.path())?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>()?;
    names.sort_by_key(|name| name == "specs");
    names.retain(|name| folder.join(name).symlink_metadata().is_err());
    names.iter().try_for_each(|name| fs::rename(staging.path().join(name), folder.join(name)))
}
