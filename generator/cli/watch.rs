//! Waits for edits to a workspace.

use super::print;
use crate::workspace::FOLDERS;
use crate::{Diagnostic, Diagnostics, Workspace};
use notify::{Event, RecursiveMode, Watcher};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, Instant};

/// An editor saves a file in several steps, and git changes many files.
const QUIET_TIME: Duration = Duration::from_millis(100);
/// A file that never stops changing must not hold up the others.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// Runs `action` now and after each change, until interrupted. Its errors are printed, and end nothing.
pub fn each_change(root: &Path, action: impl Fn(&Workspace) -> Result<(), Diagnostics>) -> Result<(), Diagnostic> {
    let failed = |error| Diagnostic::io("watch", root, error);
    let (sender, changes) = mpsc::channel();
    let folders = Vec::from_iter(FOLDERS.iter().chain([&crate::kept::FOLDER]).map(|name| root.join(name)));
    let watched = folders.clone();
    let on_event = move |event: notify::Result<Event>| {
        let is_elsewhere = |path: &PathBuf| !watched.iter().any(|folder| path.starts_with(folder));
        // Reading the workspace is itself an event. One with no path says that some were lost.
        if !event.is_ok_and(|event| {
            event.kind.is_access() || (!event.paths.is_empty() && event.paths.iter().all(is_elsewhere))
        }) {
            let _ = sender.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).map_err(failed)?;
    watcher.watch(root, RecursiveMode::NonRecursive).map_err(failed)?;
    print::out("Watching specs/ and templates/. Press Ctrl-C to stop.")?;

    let mut previous = None;
    loop {
        // Each time, since a folder may have been made or replaced.
        for folder in folders.iter().filter(|folder| folder.is_dir()) {
            watcher.watch(folder, RecursiveMode::Recursive).map_err(failed)?;
        }
        let mut errors = Diagnostics::default();
        let current = errors.keep(Workspace::read(root));
        if let Some(workspace) = current.as_ref().filter(|_| current != previous) {
            errors.keep(action(workspace));
        }
        errors.finish(()).unwrap_or_else(print::errors);
        previous = current;

        if changes.recv().is_err() {
            return Ok(());
        }
        let first_change = Instant::now();
        while first_change.elapsed() < LONGEST_WAIT && changes.recv_timeout(QUIET_TIME).is_ok() {}
    }
}
