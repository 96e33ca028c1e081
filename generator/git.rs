//! A workspace as a git commit holds it.

use crate::diagnostic::Diagnostic;
use crate::kept;
use crate::workspace::{FOLDERS, Workspace, has_known_extension};
use std::io::{BufRead, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

/// The files that [`Workspace::read`] would find under `root` with `revision` checked out.
pub fn workspace_at(root: &Path, revision: &str) -> Result<Workspace, Diagnostic> {
    read(root, revision).map_err(|cause| {
        Diagnostic::new(format!("cannot read the specs at `{revision}`: {cause}"))
            .help("--base takes a commit of the git repository that holds the workspace, such as HEAD or main")
    })
}

fn read(root: &Path, revision: &str) -> Result<Workspace, Box<dyn std::error::Error>> {
    let git = |arguments: &[&str], input: Stdio| {
        let output = Command::new("git").current_dir(root).args(arguments).stdin(input).output();
        match output.map_err(|error| format!("cannot run git: {error}"))? {
            output if output.status.success() => Ok(output.stdout),
            output => Err(String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: ").to_owned()),
        }
    };
    let list =
        [&["ls-tree", "-r", "-z", "--name-only", "--end-of-options", revision][..], &FOLDERS, &[kept::FOLDER]].concat();
    let listing = String::from_utf8(git(&list, Stdio::null())?)?;
    let is_imported = listing.split('\0').any(|path| path == kept::RECORD);
    let is_read = |path: &&str| match path.starts_with(kept::FOLDER) {
        true => is_imported,
        false => has_known_extension(path.as_ref()) && !path.contains("/."),
    };
    let paths: Vec<&str> = listing.split('\0').filter(is_read).collect();

    // From a file, so that git and this program never wait for each other.
    let mut requests = tempfile::tempfile()?;
    paths.iter().try_for_each(|path| writeln!(requests, "{revision}:./{path}"))?;
    requests.rewind()?;
    let objects = git(&["cat-file", "--batch=%(objectsize)", "--follow-symlinks"], requests.into())?;

    let mut workspace = Workspace::empty();
    let mut rest = &objects[..];
    for path in paths {
        let mut header = String::new();
        rest.read_line(&mut header)?;
        let split = header.trim().parse().ok().and_then(|size| rest.split_at_checked(size));
        let (content, after) = split.ok_or_else(|| format!("{path} is not a file of the repository"))?;
        match path.starts_with(kept::FOLDER) {
            true => workspace.insert(path, &String::from_utf8_lossy(content)),
            false => workspace.insert(path, str::from_utf8(content).map_err(|_| format!("{path} is not UTF-8"))?),
        }
        rest = after.get(1..).unwrap_or_default();
    }
    Ok(workspace)
}
