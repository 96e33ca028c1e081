//! A workspace as a git commit holds it.

use crate::diagnostic::Diagnostic;
use crate::workspace::{FOLDERS, KEPT_FOLDER, KEPT_RECORD, Workspace, has_known_extension};
use std::io::{BufRead, Seek, Write};
use std::path::Path;
use std::process::Command;

/// The files that [`Workspace::read`] would find under `root` with `revision` checked out.
pub fn workspace_at(root: &Path, revision: &str) -> Result<Workspace, Diagnostic> {
    read(root, revision).map_err(|cause| {
        Diagnostic::new(format!("cannot read the specs at `{revision}`: {cause}"))
            .help("--base takes a commit of the git repository that holds the workspace, such as HEAD or main")
    })
}

/// A loop of links would never end.
const MAX_LINKED_FOLDERS: usize = 100;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;

/// Runs git in `root`, with `requests` as the lines of its input.
fn git(root: &Path, arguments: &[&str], requests: &[String]) -> Fallible<Vec<u8>> {
    // From a file, so that git and this program never wait for each other.
    let mut input = tempfile::tempfile()?;
    requests.iter().try_for_each(|request| writeln!(input, "{request}"))?;
    input.rewind()?;
    let mut command = Command::new("git");
    // A hook is given GIT_DIR alone, which would make git take `root` for the top of the work tree.
    if std::env::var_os("GIT_WORK_TREE").is_none() {
        command.env_remove("GIT_DIR");
    }
    match command
        .current_dir(root)
        .args(arguments)
        .stdin(input)
        .output()
        .map_err(|error| format!("cannot run git: {error}"))?
    {
        output if output.status.success() => Ok(output.stdout),
        output => Err(String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: ").into()),
    }
}

/// The path of each file in the workspace's folders, through links to other folders of the repository.
fn list(root: &Path, revision: &str) -> Fallible<Vec<String>> {
    let top = [&["ls-tree", "-r", "-z", "--end-of-options", revision][..], &FOLDERS, &[KEPT_FOLDER]].concat();
    let mut listings = vec![(String::new(), git(root, &top, &[])?)];
    let (mut paths, mut linked_folders) = (Vec::new(), 0);
    while let Some((folder, listing)) = listings.pop() {
        for (mode, name) in str::from_utf8(&listing)?.split('\0').filter_map(|entry| entry.split_once('\t')) {
            let path = format!("{folder}{name}");
            let is_hidden = path.contains("/.");
            if mode.starts_with("160000") && !is_hidden {
                return Err(format!("{path} is a submodule, whose files are in another repository").into());
            }
            if !mode.starts_with("120000") || is_hidden || has_known_extension(path.as_ref()) {
                paths.push(path);
                continue;
            }
            let check = ["cat-file", "--batch-check=%(objecttype) %(objectname)", "--follow-symlinks"];
            let found = String::from_utf8(git(root, &check, &[format!("{revision}:./{path}")])?)?;
            match found.trim().split_once(' ') {
                Some(("tree", _)) if linked_folders == MAX_LINKED_FOLDERS => {
                    return Err(format!("{path} is in a loop of links").into());
                }
                Some(("tree", tree)) => {
                    linked_folders += 1;
                    listings.push((format!("{path}/"), git(root, &["ls-tree", "-r", "-z", "--full-tree", tree], &[])?));
                }
                _ if root.join(&path).is_dir() => {
                    return Err(format!("{path} is a link to a folder that the commit lacks").into());
                }
                _ => {}
            }
        }
    }
    Ok(paths)
}

fn read(root: &Path, revision: &str) -> Fallible<Workspace> {
    let listing = list(root, revision)?;
    let is_imported = listing.iter().any(|path| path == KEPT_RECORD);
    let is_read = |path: &&String| match path.starts_with(KEPT_FOLDER) {
        true => is_imported,
        false => has_known_extension(path.as_ref()) && !path.contains("/."),
    };
    let paths: Vec<&String> = listing.iter().filter(is_read).collect();
    let requests = Vec::from_iter(paths.iter().map(|path| format!("{revision}:./{path}")));
    let objects = git(root, &["cat-file", "--batch=%(objectsize)", "--follow-symlinks"], &requests)?;

    let mut workspace = Workspace::empty();
    let mut rest = &objects[..];
    for path in paths {
        let mut header = String::new();
        rest.read_line(&mut header)?;
        let split = header.trim().parse().ok().and_then(|size| rest.split_at_checked(size));
        let (content, after) = split.ok_or_else(|| format!("{path} is not a file of the repository"))?;
        match path.starts_with(KEPT_FOLDER) {
            true => workspace.insert(path, &String::from_utf8_lossy(content)),
            false => workspace.insert(path, str::from_utf8(content).map_err(|_| format!("{path} is not UTF-8"))?),
        }
        rest = after.get(1..).unwrap_or_default();
    }
    Ok(workspace)
}
