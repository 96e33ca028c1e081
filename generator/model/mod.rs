//! The library as the generator understands it: checked, with families expanded.

mod pointers;
mod products;
mod spec;
mod target;
mod test;

pub(crate) use pointers::PointerUse;
pub(crate) use products::{Abi, AbiEntry, Delivery, LIBM, NameList, Products, STRUCT_RESULT, abi_of};
pub use spec::*;
pub use target::*;
pub use test::*;

use crate::diagnostic::{Diagnostic, Span};
use crate::language::SyntaxError;
use std::collections::BTreeSet;

/// What the names of the helper for a spec's `public` bodies start with.
pub(crate) const PUBLIC_PREFIX: &str = "public_";

#[derive(Debug, Clone, Default)]
pub struct Library {
    pub banner: String,
    pub targets: Vec<Target>,
    /// Sorted by category and name.
    pub specs: Vec<Spec>,
}

impl Library {
    pub fn builds(&self) -> impl Iterator<Item = (&Target, &Build)> {
        self.targets.iter().flat_map(|target| target.builds.iter().map(move |build| (target, build)))
    }

    /// The first build for clang's default triple, which is the one that can run here.
    pub fn host(&self) -> Option<(&Target, &Build)> {
        self.builds().find(|(_, build)| build.triple.is_none())
    }

    pub(crate) fn public_names(&self) -> impl Iterator<Item = String> {
        self.specs.iter().filter(|spec| !spec.helper).flat_map(Spec::function_names)
    }

    /// The helper that holds the spec's `public` bodies. It follows the spec, and has the same file.
    pub(crate) fn public_bodies(&self, spec: usize) -> Option<usize> {
        (self.specs.get(spec + 1)?.path == self.specs[spec].path).then_some(spec + 1)
    }

    /// The target called `name`, as a user gave it on the command line.
    pub fn target(&self, name: &str) -> Result<&Target, Diagnostic> {
        let names = self.targets.iter().map(|target| &target.name);
        let found = self.targets.iter().find(|target| target.name == name);
        found.ok_or_else(|| Diagnostic::new(format!("unknown target `{name}`")).suggest(name, names))
    }

    /// The indices of the specs that any of `names` means.
    pub fn find_all(&self, names: &[String]) -> Result<BTreeSet<usize>, Diagnostic> {
        let found = names.iter().map(|name| self.find(name)).collect::<Result<Vec<_>, _>>()?;
        Ok(found.into_iter().flatten().collect())
    }

    /// Whether `name` means a function, and so may mean only a part of its spec.
    pub fn is_function(&self, name: &str) -> bool {
        self.specs.iter().all(|spec| spec.name != name && spec.category != name)
            && self.specs.iter().any(|spec| spec.function_names().contains(name))
    }

    /// The indices of the specs that `name` means: a spec, a category, or a function that specs define.
    pub fn find(&self, name: &str) -> Result<Vec<usize>, Diagnostic> {
        let matching = |test: &dyn Fn(&Spec) -> bool| {
            let found: Vec<usize> = (0..self.specs.len()).filter(|&index| test(&self.specs[index])).collect();
            Some(found).filter(|found| !found.is_empty())
        };
        matching(&|spec| spec.name == name || spec.full_name() == name)
            .or_else(|| matching(&|spec| spec.category == name))
            .or_else(|| matching(&|spec| spec.function_names().contains(name)))
            .ok_or_else(|| {
                Diagnostic::new(format!("unknown builtin `{name}`"))
                    .help("`clcgen list` shows what exists")
                    .suggest(name, self.specs.iter().map(|spec| &spec.name))
            })
    }
}

/// A string from a workspace file, with the place of its first character onward.
#[derive(Debug, Clone)]
pub struct Snippet {
    pub text: String,
    pub span: Span,
}

impl Snippet {
    /// The diagnostic for a fault found in `expanded`, which is this text with its axes filled in.
    pub fn syntax_error(&self, expanded: &str, error: SyntaxError) -> Diagnostic {
        let span = self.span.locate(expanded, error.range.clone());
        Diagnostic::at(&span, error.message).suggest(&expanded[error.range], error.expected)
    }
}
