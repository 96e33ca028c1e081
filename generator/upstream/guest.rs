//! The files of some specs, rendered for somebody else's tree.

use super::checkout::Checkout;
use super::spelling::{Spelling, TRAITS_HEADER};
use crate::diagnostic::Diagnostics;
use crate::emit::unit::{Kind, Unit};
use crate::emit::{Rest, emit};
use crate::load;
use crate::model::Spec;
use crate::render::layout::INCLUDE_ROOT;
use crate::render::{Style, Templates, Tree, render_units};
use crate::resolve::Resolved;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// The one support header that includes another which libclc lacks.
const NAMES_HEADER: &str = "clc/clc_gentype_names.h";

pub struct Guest {
    /// At the paths that they have under `out/`.
    pub tree: Tree,
    units: BTreeMap<String, Unit>,
}

impl Guest {
    /// `includes` gives the checkout's headers that the unit of a spec at a path needs too.
    pub fn new(
        resolved: &Resolved,
        templates: &Templates,
        style: Style,
        checkout: &Checkout,
        includes: impl Fn(&Spec, &str) -> Vec<String>,
    ) -> Result<Self, Diagnostics> {
        let spelling = Spelling::of(checkout);
        let mut units = emit(resolved, Rest::Copied, &[]);
        let needs_traits = |unit: &&Unit| unit.sections.iter().any(|section| spelling.needs_traits(&section.condition));
        let owner = |unit: &Unit| unit.owner.as_ref().map(|owner| owner.spec);
        let with_traits =
            BTreeSet::from_iter(units.iter().map(|(_, unit)| unit).filter(needs_traits).filter_map(owner));
        for (path, unit) in &mut units {
            if let (Some(spec), Kind::Header | Kind::Source) = (owner(unit), unit.kind) {
                unit.includes.extend(with_traits.contains(&spec).then(|| TRAITS_HEADER.to_owned()));
                unit.includes.extend(includes(&resolved.library.specs[spec], path));
            }
        }
        let products = load::products(templates.workspace(), &resolved.library)?;
        let mut tree = render_units(resolved, &units, &products, templates, style)?;
        tree.0.par_iter_mut().for_each(|(_, file)| file.text = spelling.apply(&file.text));
        Ok(Self { tree, units: units.into_iter().collect() })
    }

    /// The files that the one at `path` includes, or hands to an iterator.
    pub fn reads(&self, path: &str) -> BTreeSet<String> {
        match self.units.get(path) {
            Some(unit) => unit.reads(path),
            None => BTreeSet::from_iter(path.ends_with(NAMES_HEADER).then(|| format!("{INCLUDE_ROOT}{TRAITS_HEADER}"))),
        }
    }

    /// The index of the spec that the file belongs to.
    pub fn owner(&self, path: &str) -> Option<usize> {
        Some(self.units.get(path)?.owner.as_ref()?.spec)
    }
}
