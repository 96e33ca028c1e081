//! The rendered tree as clang's input.

use super::{Fallible, Key, run, write};
use crate::Project;
use crate::diagnostic::Diagnostics;
use crate::kept::{self, Linkage};
use crate::model::GENERIC;
use crate::render::layout::{INCLUDE_ROOT, folder_of};
use crate::render::{self, Layer, Names, Style, Templates, Tree};
use crate::resolve::Resolved;
use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::process::Command;
use std::sync::{Mutex, OnceLock, PoisonError};
use tempfile::TempDir;

pub struct Sources<'a> {
    pub resolved: &'a Resolved,
    pub(crate) tree: Cow<'a, Tree>,
    /// With them the tree can be rendered again, so that an error points into the specs.
    templates: Option<AssertUnwindSafe<&'a Templates>>,
    traceable: OnceLock<Option<Tree>>,
    /// Each spec's files, by the spec's path.
    files_by_origin: HashMap<String, Vec<String>>,
    support_files: BTreeSet<String>,
    support_key: Key,
    pub(crate) names: Names,
    /// For an imported workspace.
    pub(super) linkage: Option<Linkage>,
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
    /// With `#line` directives that point into the specs.
    pub fn new(resolved: &'a Resolved, templates: &Templates) -> Result<Self, Diagnostics> {
        Ok(Self::of_tree(resolved, Cow::Owned(kept::render(resolved, templates, Style::Traceable)?), templates))
    }

    /// The very files of `out/`.
    pub(crate) fn shipped(project: &'a Project) -> Self {
        let templates = &project.templates;
        Self {
            templates: Some(AssertUnwindSafe(templates)),
            ..Self::of_tree(&project.resolved, Cow::Borrowed(&project.tree), templates)
        }
    }

    /// The files that `out/` would hold.
    pub(crate) fn rendered(resolved: &'a Resolved, templates: &'a Templates) -> Result<Self, Diagnostics> {
        let tree = Cow::Owned(kept::render(resolved, templates, Style::Readable)?);
        Ok(Self { templates: Some(AssertUnwindSafe(templates)), ..Self::of_tree(resolved, tree, templates) })
    }

    fn of_tree(resolved: &'a Resolved, mut tree: Cow<'a, Tree>, templates: &Templates) -> Self {
        let linkage = templates.workspace().get(kept::RECORD).map(|_| Linkage::of(tree.to_mut()));
        let mut files_by_origin: HashMap<String, Vec<String>> = HashMap::new();
        let mut support_files = BTreeSet::new();
        for (path, file) in &tree.0 {
            match file.origin.starts_with("templates/") {
                // No spec says which headers a kept file needs.
                _ if linkage.is_some() && (path.contains("/include/") || path.ends_with(".h")) => {
                    support_files.extend([path.clone()])
                }
                true => support_files.extend(path.contains("/include/").then(|| path.clone())),
                false => files_by_origin.entry(file.origin.clone()).or_default().push(path.clone()),
            }
        }
        let support_key = Key::of(Vec::from_iter(support_files.iter().map(|path| (path, &tree.0[path].text))));
        let names = templates.names().clone();
        let (templates, traceable, folder, written) = Default::default();
        Self {
            resolved,
            tree,
            names,
            linkage,
            templates,
            traceable,
            files_by_origin,
            support_files,
            support_key,
            folder,
            written,
        }
    }

    /// `text`, with the file at `path`, the bodies that it may include, and the headers of the `specs`.
    pub(crate) fn unit_of(&self, text: String, path: Option<&str>, specs: &BTreeSet<usize>) -> Unit {
        let of = |origin: &String| self.files_by_origin.get(origin).into_iter().flatten().map(String::as_str);
        let headers = specs.iter().flat_map(|&spec| of(&self.resolved.library.specs[spec].path));
        let mut files = BTreeSet::from_iter(headers.filter(|file| file.starts_with(INCLUDE_ROOT)));
        if let Some((path, file)) = path.and_then(|path| self.tree.0.get_key_value(path)) {
            // A target's own source may include the generic body, or another target's.
            let layer = path.split('/').next();
            let is_near = |body: &&str| body.split('/').next() == layer && body.ends_with(".inc");
            files.extend(of(&file.origin).filter(is_near).chain([path.as_str()]));
            files.extend(self.linkage.iter().flat_map(|linkage| linkage.bodies(path)));
        }
        let texts = Vec::from_iter(files.iter().map(|&path| (path, &self.tree.0[path].text)));
        let key = Key::of((&text, self.support_key, texts));
        Unit { text, key, files: files.into_iter().map(String::from).chain(self.support_files.clone()).collect() }
    }

    /// Runs `clang` on the unit, from the top of the tree.
    pub(crate) fn compile(&self, unit: &Unit, clang: &mut Command) -> Fallible<String> {
        self.compile_in(&self.tree, "out", unit, clang)
    }

    /// What `clang` says of the unit when `#line` directives point its errors into the specs, if it fails then too.
    pub(crate) fn trace_error(&self, unit: &Unit, clang: &mut Command) -> Option<String> {
        // Not under the cell's lock: while rendering waits for other threads, this one may come here again.
        if self.traceable.get().is_none() {
            let _ = self.traceable.set(kept::render(self.resolved, self.templates.as_ref()?, Style::Traceable).ok());
        }
        self.compile_in(self.traceable.get()?.as_ref()?, "traceable", unit, clang).err()
    }

    fn compile_in(&self, tree: &Tree, name: &str, unit: &Unit, clang: &mut Command) -> Fallible<String> {
        self.write_files(tree, name, unit)?;
        let folders = include_folders(unit).into_iter().flat_map(|folder| ["-I", folder]);
        run(clang.current_dir(self.root()?.join(name)).args(folders), &unit.text)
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
            path.contains("/include/")
                || folders.contains(&folder_of(path))
                || path.starts_with(&Layer::Clc.folder(GENERIC))
        };
        let own = reached.iter().filter_map(|&spec| self.files_by_origin.get(&specs[spec].path)).flatten();
        let files: Vec<String> = own.filter(is_used).chain(&self.support_files).cloned().collect();
        let key = Key::of((&text, files.iter().map(|path| &self.tree.0[path].text).collect::<Vec<_>>()));
        Unit { text, key, files }
    }

    /// Puts the unit's files on disk, and gives the flags that find them.
    pub fn flags(&self, unit: &Unit) -> Fallible<Vec<OsString>> {
        let root = self.root()?.join("out");
        self.write_files(&self.tree, "out", unit)?;
        let mut flags: Vec<OsString> = include_folders(unit)
            .into_iter()
            .chain([""])
            .flat_map(|folder| ["-I".into(), root.join(folder).into()])
            .collect();
        // What warns here would warn in the CMake build, but for the functions that this unit leaves unused.
        flags.extend(["-Werror", "-Wno-unused-function", "-Wno-unneeded-internal-declaration"].map(OsString::from));
        flags.push(format!("-ffile-prefix-map={}/=", root.display()).into());
        Ok(flags)
    }

    fn root(&self) -> Fallible<&Path> {
        let folder =
            self.folder.get_or_init(|| TempDir::new().map_err(|e| format!("cannot create a temporary folder: {e}")));
        Ok(folder.as_ref().map_err(String::clone)?.path())
    }

    fn write_files(&self, tree: &Tree, name: &str, unit: &Unit) -> Fallible<()> {
        let root = self.root()?;
        let mut written = self.written.lock().unwrap_or_else(PoisonError::into_inner);
        for (path, file) in unit.files.iter().filter_map(|path| tree.0.get_key_value(path)) {
            let path = format!("{name}/{path}");
            if !written.contains(&path) {
                write(&root.join(&path), &file.text)?;
                written.insert(path);
            }
        }
        Ok(())
    }
}

fn include_folders(unit: &Unit) -> BTreeSet<&str> {
    let bodies = unit.files.iter().filter(|path| !path.contains("/include/")).map(|path| folder_of(path));
    bodies.chain([INCLUDE_ROOT]).collect()
}
