//! The generated files, and how they relate to each other.

use crate::diagnostic::Diagnostic;
use crate::emit::layout::{INCLUDE_ROOT, Layer, base_name, folder_of, source_path};
use crate::model::{GENERIC, Spec};
use std::collections::BTreeMap;

/// Generated files, by their path under `out/`.
#[derive(Debug, Clone, Default)]
pub struct Tree(pub BTreeMap<String, File>);

#[derive(Debug, Clone)]
pub struct File {
    pub text: String,
    /// The spec or template that it belongs to.
    pub origin: String,
}

impl Tree {
    /// The source that `target` compiles for the spec: its own, or else the generic one.
    pub fn source(&self, layer: Layer, target: &str, spec: &Spec) -> Option<&str> {
        let paths = [target, GENERIC].map(|target| source_path(layer, target, spec));
        paths.iter().find_map(|path| self.0.get_key_value(path)).map(|(path, _)| path.as_str())
    }

    /// The files that the one at `path` includes, or hands to an iterator as its body, going by its text in the
    /// built-in templates' spelling. For tools that have only the tree: the generator itself asks its units.
    pub fn includes<'a>(&'a self, path: &'a str) -> impl Iterator<Item = &'a str> {
        let folder = folder_of(path);
        let lines = self.0.get(path).into_iter().flat_map(|file| file.text.lines());
        lines.filter_map(move |line| {
            let operand = line.strip_prefix("#include ").or_else(|| line.strip_prefix("#define __CLC_BODY "))?;
            let name = operand.trim_matches(['<', '>', '"']);
            let found =
                [INCLUDE_ROOT, folder].into_iter().find_map(|root| self.0.get_key_value(&format!("{root}{name}")));
            found.map(|(path, _)| path.as_str())
        })
    }

    pub(super) fn add(&mut self, files: Vec<(String, File)>) -> Result<(), Diagnostic> {
        for (path, file) in files {
            if let Some(earlier) = self.0.get(&path) {
                return Err(collision(&path, earlier, &file));
            }
            self.0.insert(path, file);
        }
        Ok(())
    }

    /// libclc puts every source folder on the include path, so a body's base name must be its own.
    pub(super) fn check_base_names(&self) -> Result<(), Diagnostic> {
        let mut seen = BTreeMap::new();
        for (path, file) in self.0.iter().filter(|(path, _)| path.ends_with(".inc") && !path.contains("/include/")) {
            let base = base_name(path);
            if let Some(earlier) = seen.insert(base, file) {
                return Err(collision(base, earlier, file));
            }
        }
        Ok(())
    }
}

fn collision(name: &str, a: &File, b: &File) -> Diagnostic {
    Diagnostic::new(format!("{} and {} would both generate {name}", a.origin, b.origin)).help("rename one of them")
}
