//! Reads a folder whose files may be of any kind.

use crate::diagnostic::Diagnostic;
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

const MAX_FILE_BYTES: u64 = 16 << 20;

/// The bytes of each file under `root`, less git's own and editors' locks.
pub(crate) fn read_files(root: &Path, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<(String, Vec<u8>)>, Diagnostic> {
    let relative = |path: &Path| slashed(path.strip_prefix(root).unwrap_or(path));
    let is_ignored = |path: &str| path.rsplit('/').next().is_some_and(|name| name == ".git" || name.starts_with(".#"));
    let is_read = |path: &Path| !is_ignored(&relative(path)) && is_wanted(&relative(path));
    let mut files = Vec::new();
    for entry in WalkDir::new(root).min_depth(1).follow_links(true).into_iter().filter_entry(|e| is_read(e.path())) {
        let entry = match entry {
            Err(error) if error.path().is_some_and(|path| !is_read(path)) => continue,
            entry => entry.map_err(|e| Diagnostic::io("read", root, e))?,
        };
        let failed = |cause: &dyn std::fmt::Display| Diagnostic::io("read", entry.path(), cause);
        if entry.file_type().is_file() {
            if entry.metadata().map_err(|e| failed(&e))?.len() > MAX_FILE_BYTES {
                return Err(failed(&"it is larger than the limit of 16 MiB").help("move it out of the tree"));
            }
            files.push((relative(entry.path()), fs::read(entry.path()).map_err(|e| failed(&e))?));
        }
    }
    Ok(files)
}

pub(crate) fn slashed(path: &Path) -> String {
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}
