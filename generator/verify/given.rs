//! A bitcode file that is judged in place of what the specs would make.

use crate::diagnostic::Diagnostic;
use crate::model::{Build, Library, Products, Target};
use crate::toolchain::{Symbols, Toolchain, unmangled};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

pub struct Given {
    pub path: PathBuf,
    pub symbols: Symbols,
    /// Of its OpenCL C functions.
    names: BTreeSet<String>,
    triple: String,
}

impl Given {
    pub fn read(toolchain: &Toolchain, shown: &Path) -> Result<Self, Diagnostic> {
        let path = std::fs::canonicalize(shown).map_err(|error| Diagnostic::io("open", shown, error))?;
        let not_bitcode = |printed: String| {
            let cause = printed.lines().next().and_then(|line| line.rsplit("error: ").next()).unwrap_or_default();
            Diagnostic::new(format!("cannot read {} as LLVM bitcode: {cause}", shown.display()))
                .help("it must be a .bc file from LLVM 22 or earlier")
        };
        let symbols = toolchain.symbols(&path).map_err(not_bitcode)?;
        let triple = toolchain.triple_of(&path).map_err(not_bitcode)?;
        let mangled = symbols.defined.iter().filter(|symbol| unmangled(symbol) != *symbol);
        Ok(Self { names: mangled.map(|symbol| unmangled(symbol).to_owned()).collect(), path, symbols, triple })
    }

    pub fn defines(&self, symbol: &str) -> bool {
        self.symbols.defined.contains(symbol)
    }

    pub fn has_any(&self, names: impl IntoIterator<Item = String>) -> bool {
        names.into_iter().any(|name| self.names.contains(&name))
    }

    /// Of the `named` target or of any, the build for its triple, or else one for its architecture.
    pub fn build<'a>(
        &self,
        library: &'a Library,
        products: &Products,
        named: Option<&str>,
        host_triple: &str,
    ) -> Result<(&'a Target, &'a Build), Diagnostic> {
        let is_named = |(target, build): &(&Target, &Build)| {
            named.is_none_or(|name| name == target.name || name == build.name.text)
        };
        let mut builds = Vec::from_iter(library.builds().filter(is_named));
        builds.sort_by_key(|(target, build)| !products.is_ordinary(target, build));
        let with = |part: fn(&str) -> &str| {
            builds
                .iter()
                .copied()
                .find(|(_, build)| part(build.triple.as_deref().unwrap_or(host_triple)) == part(&self.triple))
        };
        with(|triple| triple).or_else(|| with(|triple| triple.split('-').next().unwrap_or(triple))).ok_or_else(|| {
            let whose = named.map_or("no target has a build".to_owned(), |name| format!("`{name}` has no build"));
            Diagnostic::new(format!("{} is for {}, for which {whose}", self.path.display(), self.triple))
                .help("a [[build]] in specs/targets/ with that `triple` gives the flags for its callers")
        })
    }
}
