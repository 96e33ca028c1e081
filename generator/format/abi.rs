//! `specs/abis/NAME.toml`

use super::{Text, Texts};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AbiFile {
    /// One sentence on who calls these names.
    pub summary: String,
    /// The file that each build makes of them; by default `NAME.bc`.
    pub output: Option<Text>,
    /// The targets that build it; by default all.
    pub targets: Option<Texts>,
    /// Each exported name, and the overload that it calls, such as `exp(float)`.
    #[serde(default)]
    pub names: IndexMap<Text, Text>,
}
