//! A folder with the checks' programs, for a machine that has only the driver.

use crate::diagnostic::Diagnostic;
use crate::toolchain::{Fallible, run, write};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard, PoisonError};

const SCRIPT: &str = include_str!("../../../harness/devices/run_packed.sh");
const ROWS: &str = "rows.tsv";
const ENTRIES: [&str; 6] = ["run", ROWS, "describe", "timings", "values", "lib"];
/// They must match the machine's loader and its driver.
const LEFT_TO_THE_MACHINE: [&str; 4] = ["libc.", "libm.", "libdl.", "libpthread."];

pub struct Pack {
    folder: PathBuf,
    contents: Mutex<Contents>,
}

#[derive(Default)]
struct Contents {
    /// By their paths in the folder.
    programs: BTreeMap<String, PathBuf>,
    /// By spec and number.
    rows: BTreeMap<(String, usize), String>,
}

impl Pack {
    /// The folder is replaced, so it may hold nothing but an earlier pack.
    pub fn new(folder: &Path) -> Result<Self, Diagnostic> {
        let failed = |error| Diagnostic::io("pack into", folder, error);
        let entries = if folder.exists() { Vec::from_iter(fs::read_dir(folder).map_err(failed)?) } else { Vec::new() };
        let is_ours = |name: &std::ffi::OsStr| folder.join(ROWS).is_file() && ENTRIES.iter().any(|ours| name == *ours);
        if let Some(other) = entries.iter().flatten().find(|entry| !is_ours(&entry.file_name())) {
            return Err(Diagnostic::new(format!("{} is no part of a pack", other.path().display()))
                .help("give --pack a new or empty folder"));
        }
        let folder = fs::canonicalize(folder).or_else(|_| std::path::absolute(folder)).map_err(failed)?;
        Ok(Self { folder, contents: Mutex::default() })
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn add_program(&self, name: &str, path: &Path) {
        self.contents().programs.insert(name.to_owned(), path.to_owned());
    }

    pub fn add_row(&self, spec: &str, number: usize, arguments: &[String], limit: Option<f64>, subject: &str) {
        let limit = limit.map_or("-".to_owned(), |limit| limit.to_string());
        let line = format!("{spec}\t{}\t{limit}\t{subject}\n", arguments.join(" "));
        self.contents().rows.insert((spec.to_owned(), number), line);
    }

    pub fn write(&self) -> Result<(), Diagnostic> {
        let failed = |error| Diagnostic::io("write", &self.folder, error);
        let parent = self.folder.parent().unwrap_or(&self.folder);
        let scratch = fs::create_dir_all(parent).and_then(|()| tempfile::tempdir_in(parent)).map_err(failed)?;
        let (new, old) = (scratch.path().join("new"), scratch.path().join("old"));
        let contents = self.contents();
        write(&new.join(ROWS), &String::from_iter(contents.rows.values().cloned())).map_err(Diagnostic::new)?;
        write(&new.join("run"), SCRIPT).map_err(Diagnostic::new)?;
        run(Command::new("chmod").arg("+x").arg(new.join("run")), "").map_err(Diagnostic::new)?;
        let libraries = shared_libraries(contents.programs.values()).map_err(Diagnostic::new)?;
        for (name, path) in contents.programs.iter().chain(&libraries) {
            let copy = new.join(name);
            fs::create_dir_all(copy.parent().unwrap_or(&new)).and_then(|()| fs::copy(path, &copy)).map_err(failed)?;
        }
        if self.folder.exists() {
            fs::rename(&self.folder, old).map_err(failed)?;
        }
        fs::rename(new, &self.folder).map_err(failed)
    }
}

/// MPFR and the like, by their paths in the folder.
fn shared_libraries<'a>(programs: impl Iterator<Item = &'a PathBuf>) -> Fallible<BTreeMap<String, PathBuf>> {
    let listing = run(Command::new("ldd").args(programs), "")?;
    let found = listing.lines().filter_map(|line| line.trim().rsplit_once(" (")?.0.split_once(" => "));
    let carried = found.filter(|(name, _)| !LEFT_TO_THE_MACHINE.iter().any(|start| name.starts_with(start)));
    Ok(carried.map(|(name, path)| (format!("lib/{name}"), path.into())).collect())
}
