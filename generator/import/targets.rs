//! A target for each folder of the tree that has a source list.

use super::standard::Standard;
use crate::diagnostic::Diagnostic;
use crate::model::GENERIC;
use crate::render::{Layer, Templates};
use crate::scaffold::Files;
use crate::upstream::{Checkout, layer_of};
use serde_json::json;
use std::collections::BTreeSet;

/// Of the target for a list's folder, given from `lib/`.
pub fn name(folder: &str) -> String {
    folder.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

/// A folder takes the builds of the standard target that `export` would put there. The host's serve `verify`.
pub fn files(checkout: &Checkout, standard: &Standard, templates: &Templates) -> Result<Files, Diagnostic> {
    let from_lib = |folder: &'_ str| Some(folder.strip_prefix(&layer_of(folder)?.folder(""))?.to_owned());
    let lists = checkout.lists().filter(|list| list.takes(&list.folder) || list.sources().next().is_some());
    let mut folders: BTreeSet<String> = lists.filter_map(|list| from_lib(&list.folder)).collect();
    folders.remove(GENERIC);
    // Such a target has only some of the public functions, and flags that only the tree's CMake knows.
    let picks = |folder: &str| {
        checkout.list(&Layer::Opencl.folder(folder)).is_some_and(|list| list.takes(&Layer::Opencl.folder(GENERIC)))
    };

    let mut files = Files::new();
    let mut add = |name: &str, summary: String, folders: Vec<&String>, builds: &str| {
        let values = json!({ "summary": json!(summary).to_string(), "folders": toml::Value::from(Vec::from_iter(folders.iter().map(|folder| folder.as_str()))).to_string(), "builds": builds });
        files
            .insert(format!("specs/targets/{name}.toml"), templates.render("import/target.toml.tera", &values)? + "\n");
        Ok::<(), Diagnostic>(())
    };
    let summary = |folder: &str| format!("The sources under lib/{folder}.");
    for folder in &folders {
        add(&name(folder), summary(folder), vec![folder], "")?;
    }
    for (target, builds) in standard.targets() {
        let present = Vec::from_iter(target.upstream_folders.iter().filter(|folder| folders.contains(*folder)));
        match present.first() {
            Some(first) if !picks(first) => add(&name(first), summary(first), present.clone(), &builds)?,
            None if target.builds.iter().any(|build| build.triple.is_none()) => {
                // The tree is not made for the host, so there it may call what nothing defines.
                let builds = Vec::from_iter(builds.lines().filter(|line| !line.starts_with("machines"))).join("\n");
                add(&target.name, "Where `verify` runs the generic sources.".to_owned(), vec![&target.name], &builds)?;
            }
            _ => {}
        }
    }
    Ok(files)
}
