use super::print::{self, count};
use super::{Outcome, open};
use crate::Diagnostics;
use crate::output::{self, Drift, FOLDER};
use std::path::Path;

pub fn run(explicit_root: Option<&Path>) -> Result<Outcome, Diagnostics> {
    let (root, project) = open(explicit_root)?;
    let drift = output::compare(&project.tree, &root.join(FOLDER))?;
    if drift.is_empty() {
        print::out(&format!("{FOLDER}/ is up to date: {}", count(project.tree.0.len(), "file")))?;
        return Ok(Outcome::Fine);
    }
    let lines: String = drift.iter().map(|(path, kind)| format!("{:<9}{FOLDER}/{path}\n", kind.name())).collect();
    let first = match drift.values().any(|&kind| kind == Drift::Blocked) {
        true => "Move the blocked ones, which clcgen did not write, then run",
        false => "Run",
    };
    let command = print::command(explicit_root, ["generate"]);
    print::out(&format!("{lines}\n{} out of date. {first} `{command}`.", count(drift.len(), "file")))?;
    Ok(Outcome::Failed)
}
