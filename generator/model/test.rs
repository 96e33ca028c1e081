use super::{Selection, Snippet};
use crate::diagnostic::Span;
use crate::language::types::Gentypes;

/// A claim about values, which `verify` checks on the host.
#[derive(Debug, Clone)]
pub struct Test {
    pub span: Span,
    pub selection: Selection,
    /// The error limit for each set of gentypes. Any other is correctly rounded.
    pub ulp: Vec<(Gentypes, f64)>,
    pub reference: Option<Snippet>,
    pub estimate: Option<Snippet>,
    pub libraries: Vec<String>,
    pub headers: Vec<Snippet>,
    pub across_lanes: bool,
    pub probe: Option<Probe>,
    pub work_group: bool,
    pub intervals: Vec<Interval>,
    pub hard: Vec<Snippet>,
    pub cases: Vec<Snippet>,
    pub through: Vec<Snippet>,
}

/// OpenCL C that calls the builtin, for one that cannot be judged by its arguments and result alone.
#[derive(Debug, Clone)]
pub struct Probe {
    pub signature: Option<Snippet>,
    pub body: Snippet,
}

#[derive(Debug, Clone)]
pub struct Interval {
    pub parameter: Snippet,
    pub low: f64,
    pub high: f64,
    /// No input lies outside it.
    pub is_domain: bool,
}

/// A claim about the code that a call compiles to.
#[derive(Debug, Clone)]
pub struct Lowering {
    pub span: Span,
    pub machines: Vec<String>,
    pub selection: Selection,
    /// Pairs of a parameter and its fixed value.
    pub arguments: Vec<(Snippet, Snippet)>,
    pub ir: bool,
    pub contains: Vec<Snippet>,
    pub lacks: Vec<Snippet>,
    pub no_longer_than: Option<Snippet>,
}

/// What a `[test]` claims beyond its [`Test`].
#[derive(Debug, Clone, Default)]
pub(crate) struct Claims {
    /// Empty for every target.
    pub targets: Vec<String>,
    pub properties: Vec<Property>,
}

impl Claims {
    pub fn hold_on(&self, target: &str) -> bool {
        self.targets.is_empty() || self.targets.iter().any(|name| name == target)
    }
}

/// Something that programs rely on, and that no limit in ulp promises.
#[derive(Debug, Clone)]
pub(crate) struct Property {
    pub kind: PropertyKind,
    /// A parameter's name, or code.
    pub text: Snippet,
    /// Of the parameter, or for [`PropertyKind::Within`] of the result.
    pub interval: Option<[f64; 2]>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum PropertyKind {
    Odd,
    Even,
    Increasing,
    Decreasing,
    Within,
    Exact,
    Agrees,
}

impl PropertyKind {
    /// Its key in a `[test]`.
    pub fn name(self) -> &'static str {
        ["odd", "even", "increasing", "decreasing", "within", "exact", "agrees"][self as usize]
    }
}
