use super::{LIBM, Lowering, Snippet, Test, abi_of};
use crate::diagnostic::Span;
use crate::language::axes::Member;
use crate::language::scan::code;
use crate::language::signature::Signature;
use crate::language::types::{AddressSpace, Element, Gentype, Gentypes};
use std::collections::BTreeSet;

#[derive(Debug, Clone)]
pub struct Spec {
    pub name: String,
    pub category: String,
    pub path: String,
    pub summary: String,
    pub helper: bool,
    pub inline: Option<bool>,
    pub pure: bool,
    /// Empty for every target. With `requires`, it also has an entry that lists the features: `+fp64 -fma`.
    pub targets: Vec<String>,
    /// Whether it has gentypes. If not, each function has one placeholder gentype.
    pub generic: bool,
    /// Empty unless the signatures have a pointer that names no address space.
    pub spaces: Vec<AddressSpace>,
    pub functions: Vec<Function>,
    pub impls: Vec<Impl>,
    pub exports: Option<Snippet>,
    pub c_names: Vec<CName>,
    pub relaxed: Vec<Relaxed>,
    pub tests: Vec<Test>,
    pub lowerings: Vec<Lowering>,
}

/// One signature of one member of a family.
#[derive(Debug, Clone)]
pub struct Function {
    pub signature: Signature,
    pub span: Span,
    pub member: Member,
    pub gentypes: Gentypes,
    /// The function that this one calls after widening its scalar arguments.
    pub broadcasts_to: Option<usize>,
}

impl Function {
    /// Several, with repeats, if the name holds a type or a width.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        let name = &self.signature.name;
        self.gentypes.iter().take(if name.is_generic() { usize::MAX } else { 1 }).map(|gentype| name.at(gentype))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Overload {
    /// An index into [`Spec::functions`].
    pub function: usize,
    pub gentype: Gentype,
    pub space: Option<AddressSpace>,
}

impl Spec {
    /// The one that stands for all in a measure of machine code.
    pub(crate) fn usual_space(&self) -> Option<AddressSpace> {
        self.spaces.iter().find(|&&space| space == AddressSpace::Global).or(self.spaces.first()).copied()
    }

    /// `math/frexp`
    pub fn full_name(&self) -> String {
        format!("{}/{}", self.category, self.name)
    }

    pub fn exists_on(&self, target: &str) -> bool {
        self.targets.is_empty() || self.targets.iter().any(|name| name == target)
    }

    /// Whether a target has it or not by its features.
    pub(crate) fn is_optional(&self) -> bool {
        self.targets.iter().any(|entry| entry.starts_with(['+', '-']))
    }

    pub fn gentypes(&self) -> Gentypes {
        self.functions.iter().map(|function| function.gentypes).collect()
    }

    /// Each address space, or a single `None`.
    pub fn each_space(&self) -> impl Iterator<Item = Option<AddressSpace>> {
        self.spaces.iter().copied().map(Some).chain(self.spaces.is_empty().then_some(None))
    }

    pub fn overloads(&self) -> impl Iterator<Item = Overload> {
        self.functions.iter().enumerate().flat_map(move |(function, f)| {
            let in_spaces = move |gentype| self.each_space().map(move |space| Overload { function, gentype, space });
            f.gentypes.iter().flat_map(in_spaces)
        })
    }

    pub fn signature(&self, overload: Overload) -> &Signature {
        &self.functions[overload.function].signature
    }

    /// `frexp(float4, global int4 *)`
    pub fn describe(&self, overload: Overload) -> String {
        self.signature(overload).overload(overload.gentype, overload.space)
    }

    /// The functions and macros that its preambles may define. A body's call of one stays as it is.
    pub(crate) fn preamble_names(&self) -> BTreeSet<String> {
        let texts = self.impls.iter().filter_map(|i| i.preamble.as_ref()).filter_map(|preamble| code(&preamble.text));
        let named = |tokens: Vec<&str>| {
            let pairs = tokens
                .windows(2)
                .filter_map(|pair| (pair[1] == "(").then_some(pair[0]).or((pair[0] == "define").then_some(pair[1])));
            Vec::from_iter(pairs.map(str::to_owned))
        };
        texts.flat_map(named).collect()
    }

    pub fn function_names(&self) -> BTreeSet<String> {
        self.functions.iter().flat_map(Function::names).collect()
    }
}

/// Some overloads of a spec: the gentypes chosen of each of its functions.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Selection(pub Vec<Gentypes>);

impl Selection {
    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|gentypes| gentypes.is_empty())
    }

    pub fn contains(&self, overload: Overload) -> bool {
        self.0[overload.function].contains(overload.gentype)
    }

    pub fn is_subset(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(mine, theirs)| mine.is_subset(*theirs))
    }
}

/// With a version after it, the last of a body's requirements.
pub(crate) const CLANG_FEATURE: &str = "+clang";

#[derive(Debug, Clone)]
pub struct Impl {
    /// The `[[impl]]` line.
    pub span: Span,
    /// Those that it names, or that meet its `requires`. Empty for the generic body and for a variant.
    pub targets: Vec<String>,
    /// A body with `requires` is a variant that targets take by their features. Its name lists them: `+fp64 -fma`.
    pub variant: Option<String>,
    pub claim: Selection,
    pub body: Body,
    /// Vectors are derived lane by lane.
    pub scalar: bool,
    pub model: Option<Snippet>,
    /// File-scope text, for each source that uses the body.
    pub preamble: Option<Snippet>,
    pub compiled_only: bool,
}

impl Impl {
    /// Whether it is the loop that `halves = true` asks for, which has no text of its own to point at.
    pub(crate) fn is_in_halves(&self) -> bool {
        matches!(&self.body, Body::Code(code) if code.span.range == self.span.range && code.span.source == self.span.source)
    }

    /// The features by which targets take the body, each with its sign.
    pub(crate) fn requirements(&self) -> Vec<&str> {
        self.variant.iter().filter(|name| name.starts_with(['+', '-'])).flat_map(|name| name.split(' ')).collect()
    }

    /// The oldest clang that compiles the body, if it says.
    pub(crate) fn least_clang(&self) -> Option<u32> {
        self.requirements().last()?.strip_prefix(CLANG_FEATURE)?.parse().ok()
    }

    /// [`Self::variant`], less the version of clang, which picks no target.
    pub(crate) fn audience(&self) -> Option<&str> {
        let variant = self.variant.as_deref()?;
        if self.least_clang().is_some() { variant.rsplit_once(' ').map(|(rest, _)| rest) } else { Some(variant) }
    }
}

#[derive(Debug, Clone)]
pub enum Body {
    Code(Snippet),
    /// A compiler builtin for each set of gentypes.
    Builtin(Vec<(Gentypes, Snippet)>),
    Via(Element),
    Import,
}

/// The name that an ABI gives one overload.
#[derive(Debug, Clone)]
pub struct CName {
    pub name: Snippet,
    /// An index into [`Spec::functions`].
    pub function: usize,
    pub gentype: Gentype,
    /// C's spelling of the result's type, where it is not OpenCL C's.
    pub result: Option<String>,
    pub keeps_builtin: bool,
}

impl CName {
    /// The ABI whose file gives the name.
    pub(crate) fn abi(&self) -> &str {
        abi_of(&self.name.span.source).unwrap_or(LIBM)
    }
}

/// The builtin that stands in for some overloads in fast mode.
#[derive(Debug, Clone)]
pub struct Relaxed {
    pub gentypes: Gentypes,
    pub callee: Snippet,
}
