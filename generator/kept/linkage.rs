//! What it takes to compile some of an imported tree without its CMake.

use crate::language::types::Gentypes;
use crate::model::GENERIC;
use crate::render::{Layer, Tree};
use crate::upstream::preprocess::Device;
use crate::upstream::{Checkout, Reading, concretely, is_header, layer_of, named_bodies};
use indexmap::IndexSet;
use rayon::prelude::*;
use std::collections::{BTreeSet, HashMap};

const CONVERSIONS: &str = "clc/include/clc/clc_convert.h";

pub struct Linkage {
    checkout: Checkout,
    /// The sources that define each name, on any target.
    definers: HashMap<String, Vec<String>>,
}

impl Linkage {
    /// `tree` is what an imported workspace generates. Where a script writes its conversions as it is built, it gains
    /// macros for the plain ones.
    pub fn of(tree: &mut Tree) -> Self {
        let checkout = Checkout::of(tree.0.iter().map(|(path, file)| (path.clone(), file.text.clone().into_bytes())));
        // The top file adds some IR to the lists.
        let top = checkout.text("CMakeLists.txt").unwrap_or("");
        let added = tree.0.keys().map(String::as_str).filter(|path| path.ends_with(".ll") && top.contains(path));
        let sources = BTreeSet::from_iter(checkout.lists().flat_map(|list| list.sources()).chain(added));
        let defined = |path: &str| match Reading::of(&checkout, path, Device::Full, &concretely) {
            _ if path.ends_with(".ll") => defined_in_ir(checkout.text(path).unwrap_or("")),
            reading => reading.iter().flat_map(Reading::definitions).map(|function| function.name.clone()).collect(),
        };
        let mut definers: HashMap<String, Vec<String>> = HashMap::new();
        for (path, names) in Vec::from_par_iter(sources.into_par_iter().map(|path| (path, defined(path)))) {
            names.into_iter().for_each(|name| definers.entry(name).or_default().push(path.to_owned()));
        }
        if let Some(header) = tree.0.get_mut(CONVERSIONS).filter(|_| !definers.contains_key("__clc_convert_int")) {
            header.text.extend(Gentypes::ALL.iter().map(|ty| match ty.width {
                1 => format!("\n#define __clc_convert_{ty}(x) (({ty})(x))"),
                _ => format!("\n#define __clc_convert_{ty}(x) __builtin_convertvector((x), {ty})"),
            }));
        }
        Self { checkout, definers }
    }

    /// The source with this base name that a target with these folders compiles.
    pub fn source(&self, layer: Layer, folders: &[String], path: &str) -> Option<&str> {
        let lists = folders
            .iter()
            .map(String::as_str)
            .chain([GENERIC])
            .filter_map(|name| self.checkout.list(&layer.folder(name)));
        lists.flat_map(|list| list.namesakes(path)).next()
    }

    /// Those of its sources that define `name`.
    pub fn definers(&self, folders: &[String], name: &str) -> impl Iterator<Item = &str> {
        let is_listed = |path: &str| self.checkout.lists().any(|list| list.has(path));
        let is_compiled = move |path: &&str| {
            !is_listed(path) || layer_of(path).and_then(|layer| self.source(layer, folders, path)) == Some(path)
        };
        self.definers.get(name).into_iter().flatten().map(String::as_str).filter(is_compiled)
    }

    /// The bodies under `lib/` that the source may include.
    pub fn bodies(&self, path: &str) -> impl Iterator<Item = &str> {
        let mut bodies = IndexSet::<&str>::from_iter(named_bodies(&self.checkout, path));
        let mut next = 0;
        while let Some(&body) = bodies.get_index(next) {
            bodies.extend(named_bodies(&self.checkout, body));
            next += 1;
        }
        bodies.into_iter().filter(|body| !is_header(body))
    }
}

fn defined_in_ir(text: &str) -> BTreeSet<String> {
    let lines =
        text.lines().filter(|line| line.starts_with("define") || (line.starts_with('@') && !line.contains("external")));
    lines.filter_map(|line| line.split_once('@')?.1.split(['(', ' ']).next()).map(str::to_owned).collect()
}
