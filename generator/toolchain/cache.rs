//! Files named by a hash of all that made them, so that work is done once and never goes stale.

use super::Fallible;
use crate::diagnostic::Diagnostic;
use std::collections::HashMap;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;
use xxhash_rust::xxh3::Xxh3;

const FOLDER: &str = ".clcgen";
const KEPT_FOR: Duration = Duration::from_secs(14 * 24 * 60 * 60);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(u128);

impl Key {
    pub fn of(inputs: impl Hash) -> Self {
        let mut hasher = Xxh3::new();
        inputs.hash(&mut hasher);
        Self(hasher.digest128())
    }

    pub fn of_file(path: &Path) -> Fallible<Self> {
        fs::read(path).map(Self::of).map_err(|error| format!("cannot read {}: {error}", path.display()))
    }

    pub(crate) fn of_files(paths: &[PathBuf]) -> Fallible<Self> {
        paths.iter().map(|path| Self::of_file(path)).collect::<Fallible<Vec<_>>>().map(Self::of)
    }
}

type Entry = Arc<OnceLock<Fallible<PathBuf>>>;

pub struct Cache {
    folder: PathBuf,
    /// Lets threads that want the same file share one making of it. Failures are kept only here.
    entries: Mutex<HashMap<Key, Entry>>,
}

impl Cache {
    pub(super) fn open(root: &Path, tool_version: &str) -> Result<Self, Diagnostic> {
        let top = std::env::var_os("CLCGEN_CACHE").map_or_else(|| root.join(FOLDER), PathBuf::from);
        let folder = top.join(format!("{:08x}", Key::of((tool_version, env!("CARGO_PKG_VERSION"))).0 as u32));
        let prepare = || {
            fs::create_dir_all(&folder)?;
            fs::write(folder.join(".gitignore"), "*\n")?;
            // A program is run by its path, from whatever folder.
            fs::canonicalize(&folder)
        };
        let folder = prepare().map_err(|e| {
            Diagnostic::io("create", &folder, e).help("set CLCGEN_CACHE to a folder that can be written")
        })?;
        // A file that cannot be removed only takes up room.
        for entry in fs::read_dir(&folder).into_iter().flatten().flatten() {
            let age = entry.metadata().and_then(|data| data.accessed()).ok().and_then(|time| time.elapsed().ok());
            if age.is_some_and(|age| age > KEPT_FOR) {
                let _ = fs::remove_file(entry.path()).or_else(|_| fs::remove_dir_all(entry.path()));
            }
        }
        Ok(Self { folder, entries: Mutex::default() })
    }

    /// The file for `key`. If there is none yet, `make` writes it at the path given, in a folder of its own.
    pub fn file(&self, key: Key, make: impl FnOnce(&Path) -> Fallible<()>) -> Fallible<PathBuf> {
        let entry = self.entries.lock().unwrap_or_else(PoisonError::into_inner).entry(key).or_default().clone();
        let make_once = || {
            let path = self.folder.join(format!("{:032x}", key.0));
            if !is_whole(&path) {
                let _ = fs::remove_dir_all(&path);
                let failed = |error| format!("cannot write to {}: {error}", self.folder.display());
                let scratch = tempfile::tempdir_in(&self.folder).map_err(failed)?;
                let made = scratch.path().join("made");
                make(&made)?;
                // Another process may have put the same folder there meanwhile.
                fs::rename(made, &path).or_else(|error| if is_whole(&path) { Ok(()) } else { Err(failed(error)) })?;
            }
            Ok(path)
        };
        entry.get_or_init(make_once).clone()
    }

    /// Like [`Self::file`] for text. `make` may use the path for a file of its own.
    pub fn text(&self, key: Key, make: impl FnOnce(&Path) -> Fallible<String>) -> Fallible<String> {
        // The last line break tells an empty text from a file that has lost its contents.
        let path = self.file(Key::of((key, "text")), |path| write(path, &(make(path)? + "\n")))?;
        let mut text = fs::read_to_string(&path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
        text.pop();
        Ok(text)
    }
}

/// No product is empty, but a crash of the machine or a cleaner can leave one so.
fn is_whole(path: &Path) -> bool {
    match fs::read_dir(path) {
        Ok(entries) => entries.flatten().map(|entry| is_whole(&entry.path())).reduce(|a, b| a && b).unwrap_or(false),
        Err(_) => fs::metadata(path).is_ok_and(|data| data.len() > 0),
    }
}

pub fn write(path: &Path, text: &str) -> Fallible<()> {
    let folder = path.parent().unwrap_or(path);
    let written = fs::create_dir_all(folder).and_then(|()| fs::write(path, text));
    written.map_err(|error| format!("cannot write {}: {error}", path.display()))
}
