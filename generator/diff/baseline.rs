//! The side of a diff that came before.
//!
//! `out/` holds only text. Overloads and bodies come from the specs that generated it, and the proof that some specs
//! did is that they generate it again.

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::format::VERSION;
use crate::output::{self, Drift, FOLDER};
use crate::workspace::{LIBRARY_FILE, Workspace};
use crate::{Project, git};
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

/// The files of the workspace as `generate` last read them.
const RECORD: &str = ".clcgen/generated.json";

pub struct Baseline {
    pub project: Project,
    /// Which specs those are, in words.
    pub origin: String,
    /// Generated texts, by their path under `out/`.
    pub files: BTreeMap<String, String>,
    /// How many of `files` differ from what `project` generates.
    pub unexplained: usize,
}

impl Baseline {
    /// The specs of a git commit, and what this clcgen generates from them.
    pub fn at_revision(root: &Path, revision: &str) -> Result<Self, Diagnostics> {
        let project = Project::build(&git::workspace_at(root, revision)?).map_err(|mut errors| {
            errors.push(Diagnostic::new(format!("the specs at `{revision}` do not build")));
            errors
        })?;
        Ok(Self { origin: format!("the specs at {revision}"), files: texts(&project), project, unexplained: 0 })
    }

    /// `out/`, with the known specs that come closest to generating it.
    pub fn of_output(root: &Path, current: &Project) -> Result<Self, Diagnostics> {
        let files = read_output(&root.join(FOLDER), current)?;
        let closeness = |(origin, project): (&str, Project)| {
            let missing = project.tree.0.keys().filter(|&path| !files.contains_key(path)).count();
            let differs = |&(path, text): &(&String, &String)| project.tree.0.get(path).is_none_or(|f| f.text != *text);
            let unexplained = if files.is_empty() { 0 } else { missing + files.iter().filter(differs).count() };
            Self { project, origin: origin.to_owned(), files: BTreeMap::new(), unexplained }
        };
        if files.is_empty() {
            return Ok(closeness(("no specs", Project::build(&blank())?)));
        }
        // The workspace's own come late, as they would hide a change that is only to tests.
        let candidates: [(&str, &dyn Fn() -> Option<Workspace>); 4] = [
            ("the specs of the last `generate`", &|| recall(root)),
            ("the specs at HEAD", &|| git::workspace_at(root, "HEAD").ok()),
            ("the workspace's specs", &|| Some(current.workspace.clone())),
            ("the standard specs", &|| Some(Workspace::standard())),
        ];
        let mut best: Option<Self> = None;
        for (origin, read) in candidates {
            if best.as_ref().is_none_or(|best| best.unexplained > 0)
                && let Some(project) = read().and_then(|workspace| Project::build(&workspace).ok())
            {
                best =
                    best.into_iter().chain([closeness((origin, project))]).min_by_key(|baseline| baseline.unexplained);
            }
        }
        let best = best.ok_or_else(|| Diagnostic::new("the workspace's specs do not build"))?;
        Ok(Self { files, ..best })
    }
}

/// Records the workspace that `out/` now comes from. This is only a cache, so a failure to write it is no error.
pub fn remember(root: &Path, workspace: &Workspace) {
    let texts = workspace.under("").map(|(path, source)| (path, source.text.as_str()));
    let record = serde_json::Value::from_iter(texts).to_string();
    if !fs::read_to_string(root.join(RECORD)).is_ok_and(|old| old == record) {
        let _ = output::put(root, [(RECORD, record.as_str()), (".clcgen/.gitignore", "*\n")]);
    }
}

fn recall(root: &Path) -> Option<Workspace> {
    let texts: BTreeMap<String, String> = serde_json::from_slice(&fs::read(root.join(RECORD)).ok()?).ok()?;
    let mut workspace = Workspace::empty();
    texts.iter().for_each(|(path, text)| workspace.insert(path, text));
    Some(workspace)
}

fn blank() -> Workspace {
    let mut workspace = Workspace::empty();
    workspace.insert(LIBRARY_FILE, &format!("format = {VERSION}"));
    workspace
}

fn texts(project: &Project) -> BTreeMap<String, String> {
    project.tree.0.iter().map(|(path, file)| (path.clone(), file.text.clone())).collect()
}

/// The generated files in `folder`.
fn read_output(folder: &Path, current: &Project) -> Result<BTreeMap<String, String>, Diagnostic> {
    let mut files = texts(current);
    for (path, drift) in output::compare(&current.tree, folder)? {
        let on_disk = folder.join(&path);
        match drift {
            Drift::Missing | Drift::Blocked => files.remove(&path),
            Drift::Changed | Drift::Orphaned => {
                let bytes = fs::read(&on_disk).map_err(|e| Diagnostic::io("read", &on_disk, e))?;
                files.insert(path, String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))
            }
        };
    }
    Ok(files)
}
