//! What the standard specs can lend to imported ones: a summary, tests, and the builds of a target.

use super::family::{Family, shape};
use crate::load;
use crate::model::{Library, Spec, Target};
use crate::render::layout::{base_name, folder_of};
use crate::workspace::Workspace;

pub struct Standard {
    workspace: Workspace,
    library: Library,
}

impl Standard {
    /// With only the specs that are `wanted`, by name.
    pub fn load(is_wanted: impl Fn(&str) -> bool) -> Result<Self, crate::Diagnostic> {
        let mut workspace = Workspace::empty();
        for (path, source) in Workspace::standard().under("specs/") {
            let spec =
                base_name(path).strip_suffix(".toml").filter(|_| path.contains('/') && !path.starts_with("targets/"));
            if spec.is_none_or(&is_wanted) {
                workspace.insert(&source.path, &source.text);
            }
        }
        Ok(Self { library: load::load(&workspace)?.library, workspace })
    }

    /// The spec that is about this function alone, with the same first signature.
    pub fn namesake(&self, name: &str, family: &Family) -> Option<&Spec> {
        let spec = self.library.specs.iter().find(|spec| spec.name == name && !spec.helper)?;
        let is_alone = spec.function_names().iter().eq([name]) && spec.functions[0].member.0.is_empty();
        (is_alone && shape(&spec.functions[0].signature) == shape(&family.signatures[0])).then_some(spec)
    }

    /// The spec's test tables as they are written, and the files that they name.
    pub fn tests(&self, spec: &Spec) -> (String, Vec<(String, String)>) {
        let source = &spec.functions[0].span.source;
        let mut is_test = false;
        let lines = source.text.split_inclusive('\n').filter(|line| {
            if line.starts_with('[') && line.trim_end().ends_with(']') {
                is_test = line.trim_start_matches('[').starts_with("test");
            }
            is_test
        });
        let text = String::from_iter(lines).trim().to_owned();
        let beside = self.workspace.under(folder_of(&source.path));
        let named = beside.filter(|(name, _)| name.ends_with(".h") && text.contains(&format!("\"{name}\"")));
        let files = named.map(|(name, source)| (name.to_owned(), source.text.clone())).collect();
        (text, files)
    }

    /// Those of the hardware's instructions, over which `verify` runs a target's code.
    pub fn models(&self) -> impl Iterator<Item = (String, String)> {
        self.workspace.under("specs/models/").map(|(_, source)| (source.path.clone(), source.text.clone()))
    }

    /// The targets, each with its `[[build]]` tables as they are written.
    pub fn targets(&self) -> impl Iterator<Item = (&Target, String)> {
        self.library.targets.iter().filter_map(|target| {
            let text = &self.workspace.get(&target.path)?.text;
            let builds = &text[text.find("\n[[build]]")?..];
            Some((target, builds.split("\n[[omit]]").next()?.trim().to_owned()))
        })
    }
}
