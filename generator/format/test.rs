//! The `[test]` and `[[lowering]]` tables of a spec.

use super::{ByType, Spanned, Text, Texts, Where, Widths};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

pub type Intervals = IndexMap<Text, Vec<Spanned<[f64; 2]>>>;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TestTable {
    pub gentypes: Option<Texts>,
    pub widths: Option<Widths>,
    #[serde(default)]
    pub r#where: Where,
    /// The error limit, for every type or by element type. 0, the default, means correctly rounded.
    pub ulp: Option<ByType<f64>>,
    /// C statements that set `result` from the parameters, with MPFR or `__int128`.
    pub reference: Option<Text>,
    /// A C expression in `double` that lets `--exhaustive` skip the reference where the result is clearly right.
    pub estimate: Option<Text>,
    /// More C libraries for the reference. Each is included as `<NAME.h>` and linked.
    pub libraries: Option<Texts>,
    /// C headers in the spec's folder, with functions for `reference` and `hard`.
    pub headers: Option<Texts>,
    /// The reference sees whole vectors, as arrays.
    #[serde(default)]
    pub across_lanes: bool,
    /// The prototype of a probe, which is called in place of the builtin.
    pub signature: Option<Text>,
    /// The probe's OpenCL C.
    pub body: Option<Text>,
    /// Runs the probe on a thread for each work-item of several work-groups.
    #[serde(default)]
    pub work_group: bool,
    /// Intervals worth sampling, by parameter.
    #[serde(default)]
    pub ranges: Intervals,
    /// The only interval to sample, by parameter.
    #[serde(default)]
    pub domain: IndexMap<Text, Spanned<[f64; 2]>>,
    /// C statements that set the parameters to a hard input.
    pub hard: Option<Texts>,
    /// Exact answers: `[function] [gentype]: arguments -> results`.
    pub cases: Option<Texts>,
    /// For a helper: the builtins whose tests cover it.
    pub through: Option<Texts>,
    /// The targets on which the test holds; by default all.
    pub target: Option<Texts>,
    /// Parameters whose sign, if flipped, flips the result's and nothing else.
    pub odd: Option<Texts>,
    /// Parameters whose sign makes no difference to the result.
    pub even: Option<Texts>,
    /// By parameter, the intervals over which the result never steps down.
    #[serde(default)]
    pub increasing: Intervals,
    /// By parameter, the intervals over which the result never steps up.
    #[serde(default)]
    pub decreasing: Intervals,
    /// The interval that holds every result but a NaN.
    pub within: Option<Spanned<[f64; 2]>>,
    /// C statements, as in `hard`, that set the parameters to an input whose answer is correctly rounded.
    pub exact: Option<Texts>,
    /// OpenCL C expressions over the parameters that give the same bits as the result, then each output.
    pub agrees: Option<Texts>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LoweringTable {
    /// Machines, as the targets name them.
    pub machine: Texts,
    pub gentypes: Option<Texts>,
    /// By default the narrowest.
    pub widths: Option<Widths>,
    #[serde(default)]
    pub r#where: Where,
    /// Fixed arguments, by parameter. The others are loaded from memory.
    #[serde(default)]
    pub arguments: IndexMap<Text, Text>,
    /// Look at the optimised LLVM IR in place of the assembly.
    #[serde(default)]
    pub ir: bool,
    /// Regular expressions that must match.
    pub contains: Option<Texts>,
    /// Regular expressions that must not match.
    pub lacks: Option<Texts>,
    /// An expression over the parameters. The call must take no more instructions.
    pub no_longer_than: Option<Text>,
}
