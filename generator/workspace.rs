//! Reads the files of a workspace. Every later step works on this value.

use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::walk::read_files;
pub(crate) use crate::walk::slashed;
use include_dir::{Dir, include_dir};
use rayon::prelude::*;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::WalkDir;

pub const LIBRARY_FILE: &str = "specs/library.toml";
pub const FOLDERS: [&str; 2] = ["specs", "templates"];
/// With the slash that ends it.
pub(crate) const KEPT_FOLDER: &str = "kept/";
/// Its presence makes a workspace an imported one.
pub(crate) const KEPT_RECORD: &str = "kept/clcgen-imported.txt";
const MAX_FILE_BYTES: u64 = 1 << 20;
const EXTENSIONS: [&str; 4] = ["toml", "cl", "h", "tera"];

static TEMPLATES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates");
static SPECS: Dir = include_dir!("$CARGO_MANIFEST_DIR/specs");

/// Specs, bodies and templates, by their path from the root.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Workspace {
    files: BTreeMap<String, Arc<Source>>,
    /// The paths in its folders that are of no kind that is read.
    pub(crate) others: Vec<String>,
}

impl Workspace {
    /// The built-in templates and no specs.
    pub fn empty() -> Self {
        let mut workspace = Self { files: BTreeMap::new(), others: Vec::new() };
        workspace.embed("templates", &TEMPLATES);
        workspace
    }

    /// The built-in templates and specs.
    pub fn standard() -> Self {
        let mut workspace = Self::empty();
        workspace.embed("specs", &SPECS);
        workspace
    }

    /// The files under `root`. Its templates replace the built-in ones file by file.
    pub fn read(root: &Path) -> Result<Self, Diagnostics> {
        let mut workspace = Self::empty();
        let mut errors = Diagnostics::default();
        let mut paths = Vec::new();
        let folders = FOLDERS.map(|name| root.join(name));
        for folder in folders.iter().filter(|folder| folder.exists()) {
            // Editors keep their locks and backups in hidden files, and a lock may be a link to nothing.
            let is_hidden =
                |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            let entries = WalkDir::new(folder).follow_links(true).into_iter().filter_entry(|e| !is_hidden(e.path()));
            for entry in entries.filter(|entry| !entry.as_ref().is_err_and(|e| e.path().is_some_and(is_hidden))) {
                let entry = errors.keep(entry.map_err(|e| Diagnostic::io("read", folder, e)));
                let Some(entry) = entry.filter(|entry| entry.file_type().is_file()) else { continue };
                let relative = entry.path().strip_prefix(root).unwrap_or(entry.path());
                match has_known_extension(relative) {
                    true => paths.push(relative.to_owned()),
                    false => workspace.others.push(slashed(relative)),
                }
            }
        }
        let read = |path: &PathBuf| read_text(&root.join(path), path).map(|text| Source::new(&slashed(path), &text));
        for source in Vec::from_par_iter(paths.par_iter().map(read)) {
            workspace.files.extend(errors.keep(source).map(|source| (source.path.clone(), source)));
        }
        errors.keep(read_kept(root, &mut workspace));
        errors.finish(workspace)
    }

    /// `base`, in which each of these files replaces the one of its path. Subfolders of a category do not count.
    pub fn over(&self, mut base: Self) -> Self {
        let replaced: HashSet<_> = self.files.keys().filter_map(|path| category_and_name(path)).collect();
        base.files.retain(|path, _| category_and_name(path).is_none_or(|key| !replaced.contains(&key)));
        base.files.extend(self.files.clone());
        base
    }

    pub fn insert(&mut self, path: &str, text: &str) {
        self.files.insert(path.to_owned(), Source::new(path, text));
    }

    pub fn get(&self, path: &str) -> Option<&Arc<Source>> {
        self.files.get(path)
    }

    /// The file of this name in any folder of the same category.
    pub(crate) fn namesake(&self, path: &str) -> Option<&Arc<Source>> {
        let wanted = category_and_name(path)?;
        self.files.iter().find(|(path, _)| category_and_name(path) == Some(wanted)).map(|(_, source)| source)
    }

    /// The files whose path starts with `prefix`, each with the rest of its path.
    pub fn under<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a Arc<Source>)> {
        let files = self.files.range(prefix.to_owned()..);
        files.map_while(move |(path, source)| Some((path.strip_prefix(prefix)?, source)))
    }

    fn embed(&mut self, folder: &str, dir: &Dir) {
        for file in dir.files() {
            if let Some(text) = file.contents_utf8() {
                self.insert(&format!("{folder}/{}", slashed(file.path())), text);
            }
        }
        dir.dirs().for_each(|dir| self.embed(folder, dir));
    }
}

/// A file under `specs/` as clcgen carries it.
pub(crate) fn built_in(path: &str) -> Option<Arc<Source>> {
    Some(Source::new(path, SPECS.get_file(path.strip_prefix("specs/")?)?.contents_utf8()?))
}

fn category_and_name(path: &str) -> Option<(&str, &str)> {
    let (category, rest) = path.strip_prefix("specs/")?.split_once('/')?;
    (category != "targets").then_some((category, rest.rsplit('/').next()?))
}

/// `explicit` if given, or else the nearest folder upward that holds `specs/library.toml`.
pub fn find_root(explicit: Option<&Path>) -> Result<PathBuf, Diagnostic> {
    let start = explicit.unwrap_or(Path::new("."));
    let start = fs::canonicalize(start).map_err(|e| Diagnostic::io("open", start, e))?;
    let (levels, above) = if explicit.is_some() { (1, "") } else { (usize::MAX, " or any folder above it") };
    let root = start.ancestors().take(levels).find(|dir| dir.join(LIBRARY_FILE).is_file());
    root.map(Path::to_owned).ok_or_else(|| {
        Diagnostic::new(format!("no {LIBRARY_FILE} in {}{above}", start.display()))
            .help("run clcgen inside a workspace, name one with --root, or make one with `clcgen init DIR`")
    })
}

pub(crate) fn has_known_extension(path: &Path) -> bool {
    EXTENSIONS.iter().any(|extension| path.extension() == Some(extension.as_ref()))
}

/// Adds the kept files under `root`, if it has any.
fn read_kept(root: &Path, workspace: &mut Workspace) -> Result<(), Diagnostic> {
    if root.join(KEPT_RECORD).exists() {
        for (path, bytes) in read_files(&root.join(KEPT_FOLDER), |_| true)? {
            workspace.insert(&format!("{KEPT_FOLDER}{path}"), &String::from_utf8_lossy(&bytes));
        }
    }
    Ok(())
}

fn read_text(path: &Path, shown: &Path) -> Result<String, Diagnostic> {
    let failed = |e| Diagnostic::io("read", shown, e);
    if fs::metadata(path).map_err(failed)?.len() > MAX_FILE_BYTES {
        return Err(Diagnostic::io("read", shown, "it is larger than the limit of 1 MiB"));
    }
    fs::read_to_string(path).map_err(|e| failed(e).help("specs and templates are UTF-8 text"))
}
