//! `specs/abis/NAME.toml`

use super::spec::Axis;
use super::{Form, Never, Spanned, Text, Texts};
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
    /// That of each pointer that names none; by default the target's.
    pub address_space: Option<Text>,
    /// LLVM's linkage for each name: `external`, `linkonce_odr` or `weak_odr`.
    pub linkage: Option<Text>,
    /// `true` is `always_inline`, and `false` is `noinline`.
    pub inline: Option<bool>,
    /// More flags for the `opt` that makes the file.
    pub opt_flags: Option<Texts>,
    /// An entry stands for one name with each value of each axis in its name.
    #[serde(default)]
    pub axes: IndexMap<Text, Axis>,
    /// Each exported name, and the overload that it calls, such as `exp(float)`.
    #[serde(default)]
    pub names: IndexMap<Text, Spanned<Form<String, Never, Entry>>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    /// The overload.
    pub calls: Text,
    /// A scalar type to convert the result to, or `struct` to return it together with the outputs.
    pub result: Option<Text>,
}
