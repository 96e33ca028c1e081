//! What one generated file holds, before a template spells it.

use super::condition::Condition;
use super::layout::{INCLUDE_ROOT, folder_of};
use crate::diagnostic::Span;
use crate::model::Snippet;
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    Header,
    #[default]
    Source,
    /// What an iterator includes once for each gentype.
    Body,
    /// A target's body that takes the rest from the generic one.
    PartialBody,
    /// Forwarders for any function of one shape.
    SharedForwarders,
    /// The names that an ABI gives one spec.
    AbiSource,
}

#[derive(Debug, Clone, Default)]
pub struct Unit {
    pub kind: Kind,
    /// `None` for a file that belongs to no spec.
    pub owner: Option<Owner>,
    /// Prose, for the top of the file.
    pub comment: String,
    /// Headers, as `#include` names them.
    pub includes: BTreeSet<String>,
    pub preambles: Vec<Snippet>,
    pub passes: Vec<Pass>,
    pub sections: Vec<Section>,
    pub inherited: Option<Inherited>,
}

#[derive(Debug, Clone)]
pub struct Owner {
    /// The spec's index.
    pub spec: usize,
    /// The file that the banner names: the spec's, or an override's.
    pub written_in: String,
}

/// One run of a type iterator over a body, or with no iterator, one `#include` of the body.
#[derive(Debug, Clone)]
pub struct Pass {
    pub condition: Option<&'static str>,
    pub iterator: Option<&'static str>,
    pub body: String,
    pub macros: Vec<Macro>,
    pub undefines: Vec<&'static str>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Macro {
    pub name: String,
    pub value: Option<String>,
}

/// Functions under one condition.
#[derive(Debug, Clone)]
pub struct Section {
    pub condition: Condition,
    pub functions: Vec<CFunction>,
}

#[derive(Debug, Clone, Default)]
pub struct CFunction {
    pub prototype: Prototype,
    /// Statements, in which `None` is a line that is left out. A declaration has none.
    pub body: Option<Vec<Option<String>>>,
    /// Where the signature and the body are written.
    pub places: Option<(Span, Span)>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct Prototype {
    pub role: Role,
    pub overloaded: bool,
    /// Its result depends on its arguments alone.
    pub pure: bool,
    /// Forced or forbidden.
    pub inline: Option<bool>,
    pub result: String,
    pub name: String,
    pub parameters: Vec<CParameter>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    Declaration,
    #[default]
    Definition,
    /// A declaration of what the runtime defines.
    Import,
}

#[derive(Debug, Clone, Serialize)]
pub struct CParameter {
    /// Ends in a space or `*`.
    pub r#type: String,
    pub name: String,
}

/// The generic body, which a target's own includes for the overloads that it leaves alone.
#[derive(Debug, Clone)]
pub struct Inherited {
    pub path: String,
    pub condition: Condition,
    /// Macros that each switch off one of its functions, with when to define them.
    pub switches: Vec<(Condition, Vec<String>)>,
}

impl Unit {
    /// The paths under `out/` that the unit at `path` includes, or hands to an iterator.
    pub fn reads(&self, path: &str) -> BTreeSet<String> {
        let names = self.passes.iter().flat_map(|pass| pass.iterator.into_iter().chain([pass.body.as_str()]));
        let found = |name: &str| format!("{}{name}", if name.contains('/') { INCLUDE_ROOT } else { folder_of(path) });
        let named = self.includes.iter().map(String::as_str).chain(names).map(found);
        named.chain(self.inherited.iter().map(|generic| generic.path.clone())).collect()
    }
}
