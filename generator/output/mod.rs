//! The rendered tree against the folder on disk.

mod write;

use crate::diagnostic::Diagnostic;
use crate::kept;
use crate::render::{Tree, has_marker};
use crate::workspace::slashed;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

pub(crate) use write::{Content, STAGING_PREFIX, is_staged, lock, put_contents, remove_leftovers};
pub use write::{put, write};

pub const FOLDER: &str = "out";

/// How one file differs from what the specs generate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Drift {
    Missing,
    Changed,
    /// Generated once, and by no spec now.
    Orphaned,
    /// Something that the generator does not own stands where a generated file or its folder belongs.
    Blocked,
}

impl Drift {
    pub fn name(self) -> &'static str {
        match self {
            Self::Missing => "missing",
            Self::Changed => "changed",
            Self::Orphaned => "orphaned",
            Self::Blocked => "blocked",
        }
    }
}

/// Every path under `folder` that differs from `tree`. Files of other people are no drift unless they are in the way.
pub fn compare(tree: &Tree, folder: &Path) -> Result<BTreeMap<String, Drift>, Diagnostic> {
    let mut drift: BTreeMap<_, _> = tree.0.keys().map(|path| (path.clone(), Drift::Missing)).collect();
    if !folder.exists() {
        return Ok(drift);
    }
    let copies = kept::copies(folder);
    // A link is never followed, so that nothing outside the folder is read, replaced or removed.
    for entry in WalkDir::new(folder).min_depth(1) {
        let entry = entry.map_err(|e| Diagnostic::io("read", folder, e))?;
        let path = slashed(entry.path().strip_prefix(folder).unwrap_or(entry.path()));
        let as_folder = format!("{path}/");
        let is_needed_folder =
            tree.0.range(as_folder.clone()..).next().is_some_and(|(inner, _)| inner.starts_with(&as_folder));
        let on_disk = match entry.file_type().is_file() {
            true => fs::read(entry.path()).map_err(|e| Diagnostic::io("read", entry.path(), e))?,
            false => Vec::new(),
        };
        let original = tree.0.get(&path).and_then(|file| kept::original(folder, file));
        let is_faithful = original.is_some_and(|original| fs::read(original).is_ok_and(|bytes| bytes == on_disk));
        let is_copy = entry.file_type().is_file() && copies.contains(&path);
        // Git on Windows checks files out with CRLF.
        let on_disk = String::from_utf8_lossy(&on_disk).replace("\r\n", "\n");
        match tree.0.get(&path) {
            Some(file) if is_faithful || file.text == on_disk => drift.remove(&path),
            Some(_) if is_copy || has_marker(&on_disk) => drift.insert(path, Drift::Changed),
            Some(_) => drift.insert(path, Drift::Blocked),
            None if is_needed_folder && !entry.file_type().is_dir() => drift.insert(path, Drift::Blocked),
            None if is_copy
                || has_marker(&on_disk)
                || (entry.file_type().is_file() && is_staged(entry.file_name())) =>
            {
                drift.insert(path, Drift::Orphaned)
            }
            None => None,
        };
    }
    Ok(drift)
}
