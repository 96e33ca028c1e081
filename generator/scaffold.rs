//! Files for people to start from: a workspace, a spec, an ABI, a target or an override.

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::format::{VERSION, schema};
use crate::model::Spec;
use crate::render::Templates;
use crate::workspace::{LIBRARY_FILE, Workspace};
use crate::{Project, load};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// Texts by their path from the root.
pub type Files = BTreeMap<String, String>;

/// A workspace with a copy of the standard specs or, if `empty`, one that extends them.
pub fn workspace(empty: bool) -> Result<Files, Diagnostics> {
    let standard = Workspace::standard();
    let templates = Templates::load(&standard)?;
    let mut files = editor_files(&templates)?;
    files.insert(".gitignore".to_owned(), render(&templates, "gitignore", &json!({}))?);
    if empty {
        let values = json!({ "format": VERSION, "banner": load::load(&standard)?.library.banner.trim() });
        files.insert(LIBRARY_FILE.to_owned(), render(&templates, "library.toml", &values)?);
    } else {
        files.extend(standard.under("specs/").map(|(_, source)| (source.path.clone(), source.text.clone())));
    }
    Ok(files)
}

pub const TAPLO_FILE: &str = ".taplo.toml";

/// The schemas, and the rules by which taplo picks one for each file.
pub fn editor_files(templates: &Templates) -> Result<Files, Diagnostic> {
    let mut files = Files::from_iter(schema::all().map(|(kind, text)| (format!(".schema/{kind}.json"), text)));
    files.insert(TAPLO_FILE.to_owned(), render(templates, "taplo.toml", &json!({}))?);
    Ok(files)
}

/// The path and text of a file that `project` builds with at once. `place` is its path from `specs/`.
pub fn file(project: &Project, place: &str) -> Result<(String, String), Diagnostics> {
    let library = &project.resolved.library;
    let place = place.trim_start_matches("specs/").trim_end_matches(".toml");
    let path = format!("specs/{place}.toml");
    let (template, values) = match place.split('/').collect::<Vec<_>>()[..] {
        ["targets", name] => ("target.toml", json!({ "name": name })),
        ["abis", name] => ("abi.toml", json!({ "name": name })),
        ["targets", target, name] => {
            let machines = library.target(target)?.builds.iter().flat_map(|build| &build.machines);
            let machine = machines.map(|machine| machine.name.as_str()).next().unwrap_or(target);
            let spec = &library.specs[library.find(name)?[0]];
            if spec.name != name {
                let error = Diagnostic::new(format!("`{name}` is not the name of a spec"));
                return Err(error.help(format!("did you mean `targets/{target}/{}`?", spec.name)).into());
            }
            ("override.toml", override_values(spec, target, machine))
        }
        [category, .., name] if category != "targets" && !place.contains("/../") => {
            match library.specs.iter().find(|spec| spec.name == name) {
                Some(spec) => {
                    let error = Diagnostic::new(format!("`{name}` has a spec already: {}", spec.path));
                    let help = format!("`clcgen new targets/TARGET/{name}` gives one target a body of its own");
                    return Err(error.help(help).into());
                }
                None => ("spec.toml", json!({ "name": name })),
            }
        }
        _ => {
            let error = Diagnostic::new(format!("`{place}` is no place for a new file"));
            return Err(error.help("give CATEGORY/NAME, abis/NAME, targets/NAME or targets/TARGET/BUILTIN").into());
        }
    };
    if project.workspace.get(&path).is_some() {
        return Err(Diagnostic::new(format!("{path} exists already")).into());
    }
    let text = render(&project.templates, template, &values)?;
    // This also checks the names, before they become a path on disk.
    let mut grown = project.workspace.clone();
    grown.insert(&path, &text);
    Project::build(&grown)?;
    Ok((path, text))
}

fn override_values(spec: &Spec, target: &str, machine: &str) -> Value {
    const SHOWN_SIGNATURES: usize = 4;
    let signatures = spec.functions.iter().take(SHOWN_SIGNATURES).map(|function| function.signature.to_string());
    let elements = spec.gentypes().elements().filter(|_| spec.generic);
    json!({
        "spec": spec.path,
        "name": spec.name,
        "target": target,
        "machine": machine,
        "signatures": Vec::from_iter(signatures),
        "gentypes": Vec::from_iter(elements.map(|element| format!("\"{}\"", element.name()))),
    })
}

fn render(templates: &Templates, name: &str, values: &Value) -> Result<String, Diagnostic> {
    Ok(templates.render(&format!("new/{name}.tera"), values)? + "\n")
}
