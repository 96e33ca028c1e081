//! Which of a checkout's sources define each function.

use crate::render::layout::base_name;
use crate::render::{INTERNAL_PREFIX, Layer};
use crate::upstream::preprocess::Device;
use crate::upstream::{Checkout, Reading, concretely, is_header};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub struct Index<'a> {
    pub checkout: &'a Checkout,
    /// What each listed source gives the linker, by name and parameter types. Nothing, if it cannot be read.
    overloads: BTreeMap<&'a str, BTreeSet<String>>,
    /// By the function's name.
    definers: HashMap<String, BTreeSet<&'a str>>,
    /// What follows `__clc_` in each such word of the hand-written headers.
    declared: BTreeSet<&'a str>,
}

impl<'a> Index<'a> {
    pub fn new(checkout: &'a Checkout) -> Self {
        let listed = checkout.lists().flat_map(|list| list.sources());
        let sources = BTreeSet::from_iter(listed.filter(|path| path.ends_with(".cl") && checkout.text(path).is_some()));
        let overloads_of = |path: &'a str| {
            let reading = Reading::of(checkout, path, Device::Full, &concretely);
            let functions = reading.iter().flat_map(Reading::definitions).filter(|function| function.is_external());
            (path, functions.map(|function| function.overload.clone()).collect())
        };
        let overloads: BTreeMap<&str, BTreeSet<String>> = sources.into_par_iter().map(overloads_of).collect();
        let mut definers: HashMap<String, BTreeSet<&str>> = HashMap::new();
        for (path, overloads) in &overloads {
            let names = overloads.iter().filter_map(|overload| overload.split('(').next()?.rsplit(' ').next());
            names.for_each(|name| definers.entry(name.to_owned()).or_default().extend([path]));
        }
        let headers = checkout.texts().filter(|(path, _)| is_header(path) && checkout.is_hand_written(path));
        let words = headers.flat_map(|(_, text)| text.split(INTERNAL_PREFIX).skip(1));
        let declared =
            words.filter_map(|rest| rest.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').next()).collect();
        Self { checkout, overloads, definers, declared }
    }

    pub fn overloads(&self, path: &str) -> impl Iterator<Item = &String> {
        self.overloads.get(path).into_iter().flatten()
    }

    /// The sources of the layer that define a function of this plain name.
    pub fn definers(&self, layer: Layer, name: &str) -> impl Iterator<Item = &'a str> {
        self.definers.get(&symbol(layer, name)).into_iter().flatten().copied()
    }

    /// The listed sources of the layer that libclc takes for the same as `path`.
    pub fn namesakes(&self, layer: Layer, path: &str) -> impl Iterator<Item = &'a str> {
        self.checkout.namesakes(layer, base_name(path)).filter(|path| self.overloads.contains_key(path))
    }

    /// Whether a hand-written header speaks of the `__clc_` function of this name.
    pub fn declares(&self, name: &str) -> bool {
        // A family is declared by a macro, which pastes the rest of each name after an underscore.
        let families = name.match_indices('_').map(|(at, _)| &name[..=at]);
        families.chain([name]).any(|spelling| self.declared.contains(spelling))
    }
}

/// A name or an overload, as the layer spells it.
pub fn symbol(layer: Layer, name: &str) -> String {
    if layer == Layer::Clc { format!("{INTERNAL_PREFIX}{name}") } else { name.to_owned() }
}
