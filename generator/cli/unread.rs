//! Warns of files that look meant for clcgen, and that nothing reads. They are no error, as they never were.

use super::print;
use crate::Workspace;
use crate::workspace::has_known_extension;
use std::path::Path;

pub fn warn(workspace: &Workspace) {
    let built_in = Workspace::empty();
    for path in &workspace.others {
        let lower = path.to_lowercase();
        let as_template = format!("{path}.tera");
        if has_known_extension(Path::new(lower.trim().trim_end_matches(".txt"))) || built_in.get(&as_template).is_some()
        {
            print::warning(&format!("{path} is not read: its name must end in `.toml`, `.cl`, `.h` or `.tera`"));
        }
    }
    for (name, source) in workspace.under("templates/").filter(|(_, source)| built_in.get(&source.path).is_none()) {
        let is_included = workspace.under("templates/").any(|(_, other)| other.text.contains(name));
        let is_header = name.starts_with("include/") && name.ends_with(".tera");
        if !is_included && !is_header && !source.text.contains("endcomponent") {
            let stem = |name: &str| name.trim_end_matches(".tera").to_lowercase();
            let distance = |other: &&str| strsim::osa_distance(&stem(name), &stem(other));
            let nearest = built_in.under("templates/").map(|(other, _)| other).min_by_key(distance);
            let hint = nearest
                .filter(|other| distance(other) <= name.len() / 3)
                .map(|other| format!("; did you mean `{other}`?"));
            print::warning(&format!("nothing uses {}{}", source.path, hint.unwrap_or_default()));
        }
    }
}
