//! Where one overload's code comes from.

use super::{Definition, Plan, Spaces};
use crate::language::types::AddressSpace;
use crate::model::{Impl, Overload, Spec};
use serde::Serialize;

/// Whom a body is for. An override is for the targets that it names, or that meet its `requires`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Generic,
    Variant,
    Override,
}

impl Tier {
    pub fn of(implementation: &Impl) -> Self {
        match implementation.audience() {
            _ if !implementation.targets.is_empty() => Self::Override,
            Some(_) => Self::Variant,
            None => Self::Generic,
        }
    }
}

impl Plan {
    /// The `[[impl]]` that the overload runs, itself or through a derived body.
    pub fn implementation_of<'a>(&self, spec: &'a Spec, overload: Overload) -> Option<&'a Impl> {
        let function = spec.functions[overload.function].broadcasts_to.unwrap_or(overload.function);
        let choice = self.choices.iter().find(|c| c.function == function && c.gentypes.contains(overload.gentype))?;
        Some(&spec.impls[choice.implementation])
    }

    pub fn definition_of(&self, overload: Overload) -> Option<&Definition> {
        let excluded =
            if overload.space == Some(AddressSpace::Private) { Spaces::AllButPrivate } else { Spaces::Private };
        let covers = |d: &&Definition| d.function == overload.function && d.gentypes.contains(overload.gentype);
        self.definitions.iter().filter(covers).find(|definition| definition.spaces != excluded)
    }
}
