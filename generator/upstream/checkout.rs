//! The `libclc/` folder of an LLVM checkout, read into memory.

use super::list::{Dialect, SourceList, normalised};
use super::preprocess::{self, Line};
use crate::diagnostic::{Diagnostic, Source};
use crate::model::{GENERIC, Target};
use crate::render::layout::{base_name, folder_of};
use crate::render::{Layer, has_marker};
use crate::walk::{read_files, slashed};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fs;
use std::path::Path;
use std::sync::{Arc, OnceLock};

pub(super) const TOP_LIST: &str = "CMakeLists.txt";

#[derive(Clone)]
pub struct Checkout {
    /// By their path from `libclc/`.
    files: BTreeMap<String, Arc<Entry>>,
    /// The paths, by their base name.
    namesakes: HashMap<String, BTreeSet<String>>,
    /// By their folder.
    lists: Arc<BTreeMap<String, SourceList>>,
}

struct Entry {
    bytes: Vec<u8>,
    /// With a `?` for each byte that is not UTF-8, so that an offset means the same in both.
    text: String,
    lines: OnceLock<Result<Vec<Line>, String>>,
}

impl Entry {
    fn new(bytes: Vec<u8>) -> Arc<Self> {
        let text =
            bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &"?".repeat(chunk.invalid().len())).collect();
        Arc::new(Self { bytes, text, lines: OnceLock::new() })
    }
}

impl Checkout {
    /// Reads the two layers and the top `CMakeLists.txt`.
    pub fn read(root: &Path) -> Result<Self, Diagnostic> {
        let is_wanted =
            |path: &str| path == TOP_LIST || Layer::ALL.iter().any(|layer| top_folder(path) == layer.name());
        Self::read_where(root, "--into", is_wanted)
    }

    /// `flag` named the folder.
    pub(crate) fn read_where(root: &Path, flag: &str, is_wanted: impl Fn(&str) -> bool) -> Result<Self, Diagnostic> {
        fs::read_dir(root).map_err(|e| Diagnostic::io("open", root, e))?;
        let generic = Layer::Clc.folder(GENERIC);
        let checkout = match root.join(&generic).is_dir() {
            true => Some(Self::of(read_files(root, is_wanted)?)),
            false => None,
        };
        checkout.filter(|checkout| checkout.list(&generic).is_some_and(|list| list.takes(&generic))).ok_or_else(|| {
            let error = Diagnostic::new(format!("{} has no source list in {generic}", root.display()));
            error.help(match () {
                _ if root.join("generic/lib/SOURCES").exists() => {
                    "this is a libclc of one layer, as in LLVM 20 and before; clcgen reads those of LLVM 21 and later"
                        .to_owned()
                }
                _ if root.join("libclc").is_dir() => format!("did you mean {}?", root.join("libclc").display()),
                _ => format!("{flag} takes the libclc/ folder of an LLVM checkout"),
            })
        })
    }

    pub(crate) fn of(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let mut checkout = Self { files: BTreeMap::new(), namesakes: HashMap::new(), lists: Arc::default() };
        files.into_iter().for_each(|(path, bytes)| checkout.insert(path, bytes));
        let in_a_layer = checkout.texts().filter(|(path, _)| layer_of(path).is_some());
        let lists = in_a_layer.filter_map(|(path, text)| SourceList::parse(path, text));
        Self { lists: Arc::new(lists.map(|list| (list.folder.clone(), list)).collect()), ..checkout }
    }

    /// The same lists, with these files in place of its own.
    pub(crate) fn with<'a>(&self, files: impl IntoIterator<Item = (&'a String, &'a String)>) -> Self {
        let mut checkout = self.clone();
        files.into_iter().for_each(|(path, text)| checkout.insert(path.clone(), text.clone().into()));
        checkout
    }

    fn insert(&mut self, path: String, bytes: Vec<u8>) {
        self.namesakes.entry(base_name(&path).to_owned()).or_default().insert(path.clone());
        self.files.insert(path, Entry::new(bytes));
    }

    pub fn text(&self, path: &str) -> Option<&str> {
        self.files.get(path).map(|entry| entry.text.as_str())
    }

    pub(crate) fn bytes(&self, path: &str) -> Option<&[u8]> {
        self.files.get(path).map(|entry| &entry.bytes[..])
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|(path, entry)| (path.as_str(), entry.text.as_str()))
    }

    pub(crate) fn lines(&self, path: &str) -> Result<&[Line], String> {
        let entry = self.files.get(path).ok_or_else(|| format!("{path} is missing"))?;
        let lines = entry.lines.get_or_init(|| preprocess::parse(path, &tidied(&entry.text)));
        lines.as_deref().map_err(String::clone)
    }

    /// The file that `#include` finds, beside one of `folders` or in a layer's `include/`.
    pub(crate) fn find_include(&self, name: &str, folders: [&str; 2]) -> Option<&str> {
        let roots = folders.into_iter().chain(["clc/include/", "opencl/include/"]);
        let mut paths = roots.filter_map(|root| normalised(&format!("{root}{name}")));
        let beside = paths.find_map(|path| self.files.get_key_value(&path)).map(|(path, _)| path.as_str());
        let layer = layer_of(folders[1]).filter(|_| self.shares_include_path() && !name.contains('/'));
        beside.or_else(|| self.namesakes(layer?, name).next())
    }

    pub(crate) fn is_hand_written(&self, path: &str) -> bool {
        self.text(path).is_some_and(|text| !has_marker(text))
    }

    pub(crate) fn list(&self, folder: &str) -> Option<&SourceList> {
        self.lists.get(folder)
    }

    pub(crate) fn lists(&self) -> impl Iterator<Item = &SourceList> {
        self.lists.values()
    }

    /// The later dialects put every source folder on the include path.
    pub(super) fn shares_include_path(&self) -> bool {
        self.dialect() != Dialect::Plain
    }

    pub(super) fn dialect(&self) -> Dialect {
        self.list(&Layer::Clc.folder(GENERIC)).map_or(Dialect::Plain, |list| list.dialect)
    }

    /// The folder that holds the target's list for this layer. `None` stands for the generic one.
    pub(crate) fn folder(&self, layer: Layer, target: Option<&Target>) -> Option<String> {
        let generic = [GENERIC.to_owned()];
        let names = target.map_or(&generic[..], |target| &target.upstream_folders);
        names.iter().map(|name| layer.folder(name)).find(|folder| self.lists.contains_key(folder))
    }

    /// The files under the layer's `lib/` that have this base name.
    pub(crate) fn namesakes<'a>(&'a self, layer: Layer, name: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.namesakes
            .get(name)
            .into_iter()
            .flatten()
            .map(String::as_str)
            .filter(move |path| layer_of(path) == Some(layer))
    }

    /// The innermost list folder that holds `path`.
    pub(crate) fn folder_holding(&self, path: &str) -> Option<&str> {
        let mut folders = Path::new(folder_of(path)).ancestors().map(slashed);
        folders.find_map(|folder| self.lists.get(folder.trim_end_matches('/'))).map(|list| list.folder.as_str())
    }
}

/// The layer whose `lib/` holds `path`.
pub(crate) fn layer_of(path: &str) -> Option<Layer> {
    Layer::ALL.into_iter().find(|layer| path.strip_prefix(layer.name()).is_some_and(|rest| rest.starts_with("/lib/")))
}

/// Whether it lies in a layer's `include/`, as shared bodies and iterators do too.
pub fn is_header(path: &str) -> bool {
    path.split('/').nth(1) == Some("include")
}

/// The `.inc` files that the file names, under any condition.
pub(crate) fn named_bodies<'a>(checkout: &'a Checkout, path: &str) -> impl Iterator<Item = &'a str> + use<'a> {
    let folder = folder_of(path).to_owned();
    let names = checkout.text(path).unwrap_or("").split(['<', '>', '"']).filter(|name| name.ends_with(".inc"));
    names.filter_map(move |name| checkout.find_include(name, [&folder; 2]))
}

/// With LF line ends, no byte order mark and no space at the end of a line.
pub(crate) fn tidied(text: &str) -> String {
    Source::new("", text).text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

fn top_folder(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}
