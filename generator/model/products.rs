//! What the builds make beside the whole library: each ABI's file, and a library cut down to a list of exports.

use super::{Build, Function, Library, Snippet, Spec, Target, matches_glob};
use crate::diagnostic::Source;
use crate::language::types::AddressSpace;
use std::collections::{BTreeMap, HashSet};

/// The ABI to which the `libm` key adds names.
pub const LIBM: &str = "libm";
/// As a C name's `result`: the overload's own result and its outputs, together.
pub const STRUCT_RESULT: &str = "struct";

#[derive(Debug, Default)]
pub struct Products {
    pub abis: Vec<Abi>,
    /// By build, the names that it exports.
    pub exports: BTreeMap<String, NameList>,
    /// By target, the only public functions that it has.
    pub partial_targets: BTreeMap<String, NameList>,
    /// By target, the one that it extends.
    pub bases: BTreeMap<String, String>,
    /// By build.
    pub deliveries: BTreeMap<String, Delivery>,
}

/// What one build's consumer needs beyond the code.
#[derive(Debug, Default, Clone)]
pub struct Delivery {
    pub is_on_request: bool,
    /// Pairs of a file that the build makes and one more path for it.
    pub copies: Vec<(String, String)>,
    pub pkg_config: Vec<String>,
    pub no_contraction: bool,
    pub marker: Option<String>,
}

impl Products {
    /// Whether the build is made unasked, and has every builtin.
    pub fn is_ordinary(&self, target: &Target, build: &Build) -> bool {
        !self.partial_targets.contains_key(&target.name)
            && !self.deliveries.get(&build.name.text).is_some_and(|delivery| delivery.is_on_request)
    }

    pub fn target_has(&self, target: &str, function: &str) -> bool {
        self.partial_targets.get(target).is_none_or(|names| names.has(function))
    }

    /// Whether some build of the target gives the function to its users.
    pub fn is_exported(&self, target: &Target, function: &str) -> bool {
        let lists = |build: &Build| self.exports.get(&build.name.text).is_none_or(|names| names.has(function));
        self.target_has(&target.name, function) && (target.builds.is_empty() || target.builds.iter().any(lists))
    }

    /// Those with a public function that the target has.
    pub fn exported_specs<'a>(&'a self, library: &'a Library, target: &'a str) -> impl Iterator<Item = usize> + 'a {
        let is_exported = move |spec: &Spec| {
            spec.functions.iter().flat_map(Function::names).any(|name| self.target_has(target, &name))
        };
        (0..library.specs.len()).filter(move |&spec| !library.specs[spec].helper && is_exported(&library.specs[spec]))
    }
}

/// Names, and patterns with `*`. It is asked about thousands of functions, so the plain names are hashed.
#[derive(Debug)]
pub struct NameList {
    pub entries: Vec<Snippet>,
    plain: HashSet<String>,
    globs: HashSet<String>,
}

impl NameList {
    pub fn new(entries: Vec<Snippet>) -> Self {
        let (globs, plain) = entries.iter().map(|entry| entry.text.clone()).partition(|text| text.contains('*'));
        Self { entries, plain, globs }
    }

    pub fn has(&self, name: &str) -> bool {
        self.plain.contains(name) || self.globs.iter().any(|glob| matches_glob(glob, name))
    }
}

#[derive(Debug)]
pub struct Abi {
    pub name: String,
    pub path: String,
    pub summary: String,
    pub output: Snippet,
    pub targets: Vec<String>,
    /// That of each pointer that names none, unless it is the target's default.
    pub address_space: Option<AddressSpace>,
    pub linkage: Option<String>,
    pub inline: Option<bool>,
    pub opt_flags: Vec<String>,
    pub entries: Vec<AbiEntry>,
}

#[derive(Debug)]
pub struct AbiEntry {
    pub name: Snippet,
    pub overload: Snippet,
    pub result: Option<Snippet>,
}

/// The ABI that the file describes, if any. Format 1 also allows a category called `abis`, whose files have signatures.
pub fn abi_of(source: &Source) -> Option<&str> {
    let name = source.path.strip_prefix("specs/abis/")?.strip_suffix(".toml")?;
    let mut keys = source.text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim()));
    // This is asked for each C name, and the search for the word is far quicker than reading the keys.
    (!source.text.contains("signature") || !keys.any(|key| key == "signature")).then_some(name)
}
