//! Whether the checkout still links once a source of ours is in it.

use super::Notes;
use super::index::{Index, symbol};
use crate::diagnostic::Diagnostic;
use crate::model::{GENERIC, Spec, Target};
use crate::render::Layer;
use crate::render::layout::base_name;
use crate::upstream::Placed;
use std::collections::BTreeSet;

/// One source, where it will be.
pub struct Written<'a> {
    pub path: String,
    pub spec: &'a Spec,
    pub layer: Layer,
    pub target: Option<&'a Target>,
}

impl Written<'_> {
    pub fn check(&self, index: &Index, placed: &Placed, notes: &mut Notes) -> Result<(), Diagnostic> {
        let Self { path, spec, layer, target } = self;
        let (checkout, generic) = (index.checkout, layer.folder(GENERIC));
        let ours = BTreeSet::from_iter(spec.overloads().map(|overload| symbol(*layer, &spec.describe(overload))));
        let stays = |other: &&str| !placed.files.contains_key(*other);
        let is_generic = |other: &str| checkout.folder_holding(other) == Some(&generic);
        let is_built_with_ours = |other: &&str| {
            let folders = target.iter().flat_map(|target| &target.upstream_folders).map(|name| layer.folder(name));
            target.is_none()
                || is_generic(other)
                || folders.into_iter().any(|folder| checkout.folder_holding(other) == Some(&folder))
        };

        let names = spec.function_names();
        let others = names
            .iter()
            .flat_map(|name| index.definers(*layer, name))
            .filter(|other| base_name(other) != base_name(path));
        for other in others.filter(stays).filter(is_built_with_ours) {
            if let Some(overload) = index.overloads(other).find(|overload| ours.contains(*overload)) {
                let list = checkout.lists().find(|list| list.has(other)).map_or("its list", |list| &list.path);
                return Err(Diagnostic::new(format!("{other} defines `{overload}` too, so the link would fail"))
                    .help(format!("take it out of {list}, or rename it {} to make it an override", base_name(path))));
            }
        }
        for other in index.namesakes(*layer, path) {
            let is_replaced = other == path || (is_generic(other) && stays(&other));
            let lost = index.overloads(other).find(|overload| !ours.contains(*overload));
            if let Some(overload) =
                lost.filter(|_| is_replaced && checkout.is_hand_written(other) && spec.exports.is_none())
            {
                return Err(Diagnostic::new(format!("{other} defines `{overload}`, which {} lacks", spec.path)).help(
                    "libclc replaces a source whole, so add that to the spec, or move it to a source of its own",
                ));
            }
            if target.is_none() && other != path && stays(&other) {
                notes.insert(format!("{other} still overrides the generic source"));
            }
        }
        Ok(())
    }
}
