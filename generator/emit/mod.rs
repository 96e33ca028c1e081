//! The resolved library to units: files, includes and functions, which the templates then spell.

mod builtin;
pub mod condition;
pub mod fold;
mod inherit;
pub mod layout;
mod macros;
mod passes;
mod sections;
mod shapes;
mod share;
pub mod symbol;
pub mod unit;

use crate::model::Abi;
use crate::resolve::Resolved;
use rayon::prelude::*;
use unit::Unit;

/// What a target that overrides a part of a spec does about the rest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rest {
    Included,
    /// For a tree whose generic files may be somebody else's.
    Copied,
}

/// Each unit with its path under `out/`.
pub type Units = Vec<(String, Unit)>;

pub fn emit(resolved: &Resolved, rest: Rest, abis: &[Abi]) -> Units {
    let builtin = |spec| match rest {
        Rest::Included => share::share_bodies(resolved, spec, builtin::units(resolved, spec, rest)),
        Rest::Copied => builtin::units(resolved, spec, rest),
    };
    let of_spec = |spec| [builtin(spec), symbol::units(&resolved.library, spec, abis)];
    let mut units: Units = (0..resolved.plans.len()).into_par_iter().flat_map_iter(of_spec).flatten_iter().collect();
    units.extend(shapes::units());
    units
}
