//! `specs/CATEGORY/BUILTIN.toml` and `specs/targets/TARGET/BUILTIN.toml`

use super::test::{LoweringTable, TestTable};
use super::{ByType, Form, Never, Spanned, Text, Texts, Where, Widths};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

/// A list of values, or a table that gives each value its fields.
pub type Axis = Form<String, Text, IndexMap<Text, IndexMap<Text, Text>>>;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SpecFile {
    /// One sentence on what the builtin does.
    pub summary: String,
    /// One prototype in the standard's notation, or several.
    pub signature: Texts,
    /// The element types that `gentype` stands for.
    pub gentypes: Option<Texts>,
    /// Vector widths; by default 1, 2, 3, 4, 8 and 16.
    pub widths: Option<Widths>,
    /// The address spaces of pointers that name none.
    pub address_spaces: Option<Texts>,
    /// Gives the function no public name.
    #[serde(default)]
    pub helper: bool,
    /// Forces or forbids inlining. Helpers are inlined by default.
    pub inline: Option<bool>,
    /// Set to false if the result depends on more than the arguments.
    pub pure: Option<bool>,
    /// The targets that have this function; by default all.
    pub targets: Option<Texts>,
    /// Only targets with these features have this function. `-NAME` asks for one to be off.
    pub requires: Option<Texts>,
    /// OpenCL C that defines symbols which no signature can spell. It is copied as it is.
    pub exports: Option<Text>,
    /// The C name of the scalar `double` overload. `float`'s has an `f` after it.
    pub libm: Option<Spanned<Form<String, Never, LibmTable>>>,
    /// The builtin that fast-math callers get instead, by element type.
    #[serde(default)]
    pub relaxed: IndexMap<Text, Text>,
    /// Makes a family: `{axis}` in signatures, bodies and tests takes each value in turn.
    #[serde(default)]
    pub axes: IndexMap<Text, Axis>,
    /// Overloads of the family that do not exist.
    #[serde(default)]
    pub except: Vec<ExceptTable>,
    /// In a workspace that `import` made: how the spec sits among the kept files.
    #[serde(rename = "tree")]
    _tree: Option<super::tree::TreeTable>,
    #[serde(default, rename = "impl")]
    pub impls: Vec<Spanned<ImplTable>>,
    pub test: Option<Spanned<Form<Never, Spanned<TestTable>, TestTable>>>,
    #[serde(default, rename = "lowering")]
    pub lowerings: Vec<Spanned<LoweringTable>>,
}

/// One target's own bodies for a builtin whose spec is elsewhere.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OverrideFile {
    #[serde(default, rename = "impl")]
    pub impls: Vec<Spanned<ImplTable>>,
    #[serde(default, rename = "lowering")]
    pub lowerings: Vec<Spanned<LoweringTable>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LibmTable {
    /// As for `libm = "NAME"`.
    pub name: Option<Text>,
    /// The whole name of the `float` overload.
    pub float: Option<Text>,
    /// The whole name of the `double` overload.
    pub double: Option<Text>,
    /// How C's header spells the result's type, if OpenCL C has no such name.
    pub result: Option<Text>,
    /// Leaves `__builtin_NAME` to the compiler, which lowers it well or must be able to fold it.
    #[serde(default)]
    pub keep_builtin: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ExceptTable {
    pub gentypes: Option<Texts>,
    pub widths: Option<Widths>,
    #[serde(default)]
    pub r#where: Where,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ImplTable {
    /// The targets that use this body; by default all.
    pub target: Option<Texts>,
    /// Only targets with these features use this body. `-NAME` asks for one to be off.
    pub requires: Option<Texts>,
    /// Offers this body to targets that ask for it by this name.
    pub variant: Option<Text>,
    pub gentypes: Option<Texts>,
    pub widths: Option<Widths>,
    #[serde(default)]
    pub r#where: Where,
    /// OpenCL C statements.
    pub body: Option<Text>,
    /// A `.cl` file beside the spec that holds the body.
    pub file: Option<Text>,
    /// A compiler builtin for every type and width, or a scalar one for each element type.
    pub builtin: Option<ByType<String, Text>>,
    /// Computes in this element type and converts back.
    pub via: Option<Text>,
    /// Computes a vector of 4, 8 or 16 lanes by a loop over its two halves.
    #[serde(default)]
    pub halves: bool,
    /// Leaves the function to the runtime.
    #[serde(default)]
    pub import: bool,
    /// The body is the public function's alone. Other bodies, and this one, go on calling the internal function.
    #[serde(default)]
    pub public: bool,
    /// The body is for scalars, and vectors are derived lane by lane.
    #[serde(default)]
    pub scalar: bool,
    /// A scalar body that stands in for the hardware under `verify --as`.
    pub model: Option<Text>,
    /// OpenCL C that the body needs at file scope. It is copied as it is.
    pub preamble: Option<Text>,
    /// The body cannot run on the host, so `verify --as` takes the generic one.
    #[serde(default)]
    pub compiled_only: bool,
}
