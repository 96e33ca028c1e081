//! Brings the folder up to date, and never leaves a file half written.

use super::{Drift, compare};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::kept;
use crate::render::Tree;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

pub(crate) const STAGING_PREFIX: &str = ".clcgen-staged-";

/// Whether a killed run left this behind.
pub(crate) fn is_staged(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(STAGING_PREFIX.as_bytes())
}

/// Makes the folder. While the result lives, a second run waits, and does not take our staged files for leftovers.
pub(crate) fn lock(folder: &Path) -> Result<fs::File, Diagnostic> {
    fs::create_dir_all(folder).map_err(|e| Diagnostic::io("create", folder, e))?;
    let lock = fs::File::open(folder).and_then(|handle| handle.lock().map(|()| handle));
    lock.map_err(|e| Diagnostic::io("lock", folder, e))
}

/// What cannot be removed does no harm.
pub(crate) fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten().filter(|entry| is_staged(&entry.file_name())) {
        let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
    }
}

/// Mends every drift, and returns what it was.
pub fn write(tree: &Tree, folder: &Path) -> Result<BTreeMap<String, Drift>, Diagnostics> {
    let _lock = lock(folder)?;
    let drift = compare(tree, folder)?;
    let with = |wanted: Drift| drift.iter().filter(move |&(_, &kind)| kind == wanted).map(|(path, _)| path);
    let mut blocked = Diagnostics::default();
    for path in with(Drift::Blocked) {
        let message = format!("{}/{path} is in the way, and clcgen did not write it", super::FOLDER);
        blocked.push(
            Diagnostic::new(message).help("move it elsewhere; clcgen replaces only plain files that carry its marker"),
        );
    }
    blocked.finish(())?;

    let content = |path: &String| match kept::original(folder, &tree.0[path]) {
        Some(original) => Content::CopyOf(original),
        None => Content::Bytes(tree.0[path].text.as_bytes()),
    };
    replace(folder, with(Drift::Missing).chain(with(Drift::Changed)).map(|path| (path, content(path))))?;
    for path in with(Drift::Orphaned).map(|path| folder.join(path)) {
        fs::remove_file(&path).map_err(|e| Diagnostic::io("remove", &path, e))?;
        // Removal fails, rightly, at the first folder that holds anything.
        let _ = path.ancestors().skip(1).take_while(|&parent| parent != folder).try_for_each(fs::remove_dir);
    }
    Ok(drift)
}

/// Writes each text at its path. All are staged before any is replaced, so a full disk changes no file.
pub fn put(
    folder: &Path,
    files: impl IntoIterator<Item = (impl AsRef<Path>, impl AsRef<str>)>,
) -> Result<(), Diagnostic> {
    let files = Vec::from_iter(files);
    put_contents(folder, files.iter().map(|(path, text)| (path, Content::Bytes(text.as_ref().as_bytes()))))
}

pub(crate) enum Content<'a> {
    Bytes(&'a [u8]),
    /// With its permissions.
    CopyOf(PathBuf),
}

pub(crate) fn put_contents<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (impl AsRef<Path>, Content<'a>)>,
) -> Result<(), Diagnostic> {
    let _lock = lock(folder)?;
    let files = Vec::from_iter(files);
    let parents = BTreeSet::from_iter(files.iter().filter_map(|(path, _)| path.as_ref().parent()));
    parents.into_iter().for_each(|parent| remove_leftovers(&folder.join(parent)));
    replace(folder, files)
}

fn replace<'a>(
    folder: &Path,
    files: impl IntoIterator<Item = (impl AsRef<Path>, Content<'a>)>,
) -> Result<(), Diagnostic> {
    let files = Vec::from_iter(files.into_iter().map(|(path, content)| (folder.join(path), content)));
    for parent in BTreeSet::from_iter(files.iter().filter_map(|(destination, _)| destination.parent())) {
        fs::create_dir_all(parent).map_err(|e| Diagnostic::io("create", parent, e))?;
    }
    let staged = files.into_par_iter().map(|(destination, content)| match stage(&destination, content) {
        Ok(file) => Ok((file, destination)),
        Err(error) => Err(Diagnostic::io("write", &destination, error)),
    });
    let staged = Vec::from_par_iter(staged).into_iter().collect::<Result<Vec<_>, _>>()?;
    staged.into_par_iter().try_for_each(|(file, destination)| {
        file.persist(&destination).map_err(|e| Diagnostic::io("write", &destination, e))
    })
}

fn stage(destination: &Path, content: Content) -> io::Result<TempPath> {
    let parent = destination.parent().unwrap_or(destination);
    // Made as any new file is, because a temporary file's own mode would hide it from other users.
    let mut file =
        tempfile::Builder::new().prefix(STAGING_PREFIX).make_in(parent, |path| fs::File::create_new(path))?;
    match content {
        Content::Bytes(bytes) => file.write_all(bytes)?,
        Content::CopyOf(original) => drop(fs::copy(original, file.path())?),
    }
    Ok(file.into_temp_path())
}
