//! From what the user typed to overloads on one build.

use super::Subject;
use crate::diagnostic::Diagnostic;
use crate::language::types::Gentype;
use crate::model::{Build, Library, Overload, Products, Target};
use crate::render::{CSymbol, INTERNAL_PREFIX};
use crate::resolve::Resolved;
use crate::toolchain::{Toolchain, unmangled};

#[derive(Debug, Clone, Copy)]
pub struct Query<'a> {
    /// A spec, a category, a function or a C name.
    pub name: &'a str,
    /// What follows the name in a mangled symbol.
    pub parameters: Option<&'a str>,
    pub target: Option<&'a str>,
    pub gentype: Option<Gentype>,
}

impl<'a> Query<'a> {
    /// Takes a name or a symbol as a linker prints it: quoted or not, mangled or with its parameters.
    pub fn parse(text: &'a str, target: Option<&'a str>, gentype: Option<Gentype>) -> Self {
        let symbol = text.trim().trim_matches(['`', '\'', '"']);
        let symbol = symbol.split('(').next().unwrap_or(symbol);
        let name = unmangled(symbol);
        Self { name: name.trim_start_matches(INTERNAL_PREFIX), parameters: parameters(symbol), target, gentype }
    }

    /// On the first build that has any, with the host's before the others.
    pub(super) fn subjects<'r>(
        &self,
        resolved: &'r Resolved,
        products: &Products,
        toolchain: &Toolchain,
    ) -> Result<Vec<Subject<'r>>, Diagnostic> {
        let library = &resolved.library;
        let specs = match (self.specs(library), self.c_symbol(library)) {
            (Err(_), Some(symbol)) => {
                let query = Query { name: &symbol.callee, gentype: Some(symbol.gentype), ..*self };
                return query.subjects(resolved, products, toolchain);
            }
            (specs, _) => specs?,
        };
        let wanted = self.target.map(|name| library.target(name)).transpose()?;
        let mut builds: Vec<_> = library.builds().filter(|(t, _)| wanted.is_none_or(|w| w.name == t.name)).collect();
        builds.sort_by_key(|(_, build)| build.triple.is_some());
        for (target, build) in builds {
            let is_compiled = resolved.compiles(&target.name, products);
            let subjects = specs
                .iter()
                .filter(|&&index| is_compiled(index))
                .map(|&index| self.subject(resolved, toolchain, index, target, build));
            let subjects: Vec<Subject> = subjects.filter_map(Result::transpose).collect::<Result<_, _>>()?;
            if !subjects.is_empty() {
                return Ok(subjects);
            }
        }
        if self.parameters.is_some() {
            return Ok(Vec::new());
        }
        let of_type = self.gentype.map_or(String::new(), |gentype| format!(" for {gentype}"));
        let place = self.target.unwrap_or("any target that has a `[[build]]`");
        Err(Diagnostic::new(format!("`{}` has no overload{of_type} on {place}", self.name))
            .help(format!("{} says which types and targets it has", library.specs[specs[0]].path)))
    }

    fn c_symbol<'r>(&self, library: &'r Library) -> Option<CSymbol<'r>> {
        let mut symbols = library.specs.iter().flat_map(CSymbol::all_of);
        symbols.find(|symbol| symbol.name.trim_start_matches(INTERNAL_PREFIX) == self.name)
    }

    fn specs(&self, library: &Library) -> Result<Vec<usize>, Diagnostic> {
        let named = library.specs.iter().enumerate();
        let named = named.filter(|(_, spec)| spec.name == self.name || spec.function_names().contains(self.name));
        let found: Vec<usize> = named.map(|(index, _)| index).collect();
        if !found.is_empty() {
            return Ok(found);
        }
        library.find(self.name).map_err(|unknown| {
            let mut omissions = library.targets.iter().flat_map(|target| &target.omissions);
            match omissions.find(|omission| omission.covers(self.name)) {
                Some(omission) => {
                    Diagnostic::new(format!("`{}` is left out on purpose", self.name)).help(&omission.reason)
                }
                None => unknown,
            }
        })
    }

    fn subject<'r>(
        &self,
        resolved: &'r Resolved,
        toolchain: &Toolchain,
        index: usize,
        target: &'r Target,
        build: &'r Build,
    ) -> Result<Option<Subject<'r>>, Diagnostic> {
        let spec = &resolved.library.specs[index];
        let Some(plan) = resolved.plan(index, &target.name) else { return Ok(None) };
        let names_function = self.parameters.is_some() || spec.function_names().contains(self.name);
        let is_meant = |&overload: &Overload| {
            (!names_function || spec.signature(overload).name.at(overload.gentype) == self.name)
                && self.gentype.is_none_or(|gentype| gentype == overload.gentype)
        };
        let overloads: Vec<Overload> = spec.overloads().filter(is_meant).collect();
        let symbols = toolchain.mangled_names(build, spec, &overloads);
        let symbols = symbols
            .map_err(|printed| Diagnostic::at(&build.name.span, "clang cannot compile for this build").help(printed))?;
        let mut overloads: Vec<_> = overloads.into_iter().zip(symbols).collect();
        overloads.retain(|(_, symbol)| {
            self.parameters.is_none() || symbol.as_deref().and_then(parameters) == self.parameters
        });
        Ok((!overloads.is_empty()).then_some(Subject { index, target, build, plan, overloads }))
    }
}

/// What follows the name in a mangled symbol.
fn parameters(symbol: &str) -> Option<&str> {
    let name = unmangled(symbol);
    symbol.strip_prefix(&format!("_Z{}{name}", name.len()))
}
