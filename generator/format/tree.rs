//! The `[tree]` table of a spec in an imported workspace.

use super::Texts;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TreeTable {
    /// Kept headers that the bodies need, as `#include` names them.
    pub includes: Option<Texts>,
    /// The targets whose folders hold the public forwarder, or `generic`.
    pub public: Option<Texts>,
    /// Kept sources define the `__clc_` function, wherever no target has a body.
    #[serde(default)]
    pub kept: bool,
    /// Compiles the body for each address space, and not for `private` alone.
    #[serde(default)]
    pub each_space: bool,
    /// Derives the vectors of a `scalar` body as a list of calls, and not as a loop.
    #[serde(default)]
    pub unrolled: bool,
}
