//! The rendered tree as clang's input: one translation unit of just what some specs reach.

use super::{Fallible, Key, write};
use crate::diagnostic::Diagnostics;
use crate::emit::{Rest, emit};
use crate::render::layout::folder_of;
use crate::render::{self, Layer, Names, Style, Templates, Tree};
use crate::resolve::Resolved;
use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::sync::{Mutex, OnceLock, PoisonError};
use tempfile::TempDir;

pub struct Sources<'a> {
    pub resolved: &'a Resolved,
    tree: Tree,
    /// Each spec's files, by the spec's path.
    files_by_origin: HashMap<String, Vec<String>>,
    support_files: Vec<String>,
    /// The generic bodies that some target's own include.
    inherited: BTreeSet<String>,
    pub(crate) names: Names,
    /// Files are written there only when a compile needs them.
    folder: OnceLock<Fallible<TempDir>>,
    written: Mutex<BTreeSet<String>>,
}

pub struct Unit {
    pub text: String,
    /// Covers the text and every file that it includes.
    pub key: Key,
    files: Vec<String>,
}

impl<'a> Sources<'a> {
    pub fn new(resolved: &'a Resolved, templates: &Templates) -> Result<Self, Diagnostics> {
        let units = emit(resolved, Rest::Included);
        let tree = render::render_units(resolved, &units, templates, Style::Traceable)?;
        let inherited = units.into_iter().filter_map(|(_, unit)| Some(unit.inherited?.path)).collect();
        let names = templates.names().clone();
        let mut files_by_origin: HashMap<String, Vec<String>> = HashMap::new();
        let mut support_files = Vec::new();
        for (path, file) in &tree.0 {
            match file.origin.starts_with("templates/") {
                true => support_files.extend(path.contains("/include/").then(|| path.clone())),
                false => files_by_origin.entry(file.origin.clone()).or_default().push(path.clone()),
            }
        }
        Ok(Self {
            resolved,
            tree,
            files_by_origin,
            support_files,
            inherited,
            names,
            folder: OnceLock::new(),
            written: Mutex::default(),
        })
    }

    /// Defines the `roots` as `target` has them. All that they call is `static`, so that clang emits only
    /// what is used. So are the roots, unless `exported`; the caller then appends code that calls them.
    pub fn unit(&self, roots: &[usize], target: &str, exported: bool) -> Unit {
        let specs = &self.resolved.library.specs;
        let reached: BTreeSet<usize> = roots.iter().flat_map(|&root| self.resolved.reach(root, target)).collect();
        let source = |layer, spec: usize| self.tree.source(layer, target, &specs[spec]);
        let is_entry = |spec: &usize| exported && specs[*spec].helper && roots.contains(spec);
        let entries = reached.iter().copied().filter(is_entry);
        let inner = reached.iter().copied().filter(|spec| !is_entry(spec));
        let linkage = |macro_name: &str, is_static: bool| {
            format!("#undef {macro_name}\n#define {macro_name}{}\n", if is_static { " static" } else { "" })
        };
        let include = |path: &str| format!("#include \"{path}\"\n");

        let mut text = "#include <clc/internal/clc.h>\n".to_owned();
        text.extend(entries.clone().map(|spec| format!("#include <{}>\n", render::header(&specs[spec]))));
        text.extend([linkage(&self.names.declare, true), linkage(&self.names.define, true)]);
        text.extend(inner.filter_map(|spec| source(Layer::Clc, spec)).map(include));
        text.push_str(&linkage(&self.names.define, !exported));
        text.extend(entries.filter_map(|spec| source(Layer::Clc, spec)).map(include));
        text.extend(roots.iter().filter_map(|&spec| source(Layer::Opencl, spec)).map(include));

        let folders: Vec<&str> = (reached.iter())
            .flat_map(|&spec| Layer::ALL.map(|layer| source(layer, spec)))
            .flatten()
            .map(folder_of)
            .collect();
        let is_used = |path: &&String| {
            path.contains("/include/") || folders.contains(&folder_of(path)) || self.inherited.contains(*path)
        };
        let own = reached.iter().filter_map(|&spec| self.files_by_origin.get(&specs[spec].path)).flatten();
        let files: Vec<String> = own.filter(is_used).chain(&self.support_files).cloned().collect();
        let key = Key::of((&text, files.iter().map(|path| &self.tree.0[path].text).collect::<Vec<_>>()));
        Unit { text, key, files }
    }

    /// Puts the unit's files on disk, and gives the flags that find them.
    pub fn flags(&self, unit: &Unit) -> Fallible<Vec<OsString>> {
        let folder =
            self.folder.get_or_init(|| TempDir::new().map_err(|e| format!("cannot create a temporary folder: {e}")));
        let root = folder.as_ref().map_err(String::clone)?.path();
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        for path in &unit.files {
            if !written.contains(path) {
                write(&root.join(path), &self.tree.0[path].text)?;
                written.insert(path.clone());
            }
        }
        let bodies = unit.files.iter().filter(|path| !path.contains("/include/")).map(|path| folder_of(path));
        let folders: BTreeSet<&str> = bodies.chain(["", "clc/include"]).collect();
        let mut flags: Vec<OsString> =
            folders.iter().flat_map(|folder| ["-I".into(), root.join(folder).into()]).collect();
        // What warns here would warn in the CMake build, but for the functions that this unit leaves unused.
        flags.extend(["-Werror", "-Wno-unused-function", "-Wno-unneeded-internal-declaration"].map(OsString::from));
        flags.push(format!("-ffile-prefix-map={}/=", root.display()).into());
        Ok(flags)
    }
}
