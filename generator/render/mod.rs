//! Units to text, through the templates: the whole output tree, in memory.

mod banner;
mod c_headers;
mod cmake;
mod names;
mod overloads;
mod support;
mod templates;
pub mod translate;
mod tree;
mod unit;
pub(crate) mod wrap;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::emit::{Rest, Units, emit};
use crate::load;
use crate::model::Products;
use crate::resolve::Resolved;
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::Mutex;

pub(crate) use crate::emit::layout;
pub use crate::emit::symbol::CSymbol;
pub use banner::has_marker;
pub(crate) use cmake::natural_order;
pub use layout::{INTERNAL_PREFIX, Layer, header, source_path};
pub(crate) use names::Names;
pub use templates::Templates;
pub use tree::{File, Tree};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// For people: long lines are wrapped.
    Readable,
    /// For the compiler: `#line` makes its errors point into the specs.
    Traceable,
}

/// What every part of rendering needs.
struct Renderer<'a> {
    resolved: &'a Resolved,
    templates: &'a Templates,
    style: Style,
    /// By what starts a comment, and by origin. A spec's files share one.
    banners: Mutex<HashMap<(&'static str, String), String>>,
}

type Files = Result<Vec<(String, File)>, Diagnostic>;

pub fn render(resolved: &Resolved, templates: &Templates, style: Style) -> Result<Tree, Diagnostics> {
    let products = load::products(templates.workspace(), &resolved.library)?;
    render_units(resolved, &emit(resolved, Rest::Included, &products.abis), &products, templates, style)
}

/// The tree of these units, with the support headers and the CMake project around them.
pub(crate) fn render_units(
    resolved: &Resolved,
    units: &Units,
    products: &Products,
    templates: &Templates,
    style: Style,
) -> Result<Tree, Diagnostics> {
    let renderer = Renderer { resolved, templates, style, banners: Mutex::default() };
    let mut errors = Diagnostics::default();
    let mut tree = Tree::default();
    let others = || [support::files(&renderer), c_headers::files(&renderer), cmake::files(&renderer, units, products)];
    let of_units =
        || Vec::<Files>::from_par_iter(units.par_iter().map(|(path, unit)| Ok(vec![renderer.unit(path, unit)?])));
    let (others, of_units) = rayon::join(others, of_units);
    for files in others.into_iter().chain(of_units) {
        errors.keep(files.and_then(|files| tree.add(files)));
    }
    errors.keep(tree.check_base_names());
    errors.finish(tree)
}
