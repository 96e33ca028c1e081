//! Generates a libclc-style OpenCL builtin library from one TOML spec per builtin.
//!
//! ```
//! use clcgen::{Project, Workspace};
//!
//! let project = Project::build(&Workspace::standard()).unwrap();
//! assert!(project.tree.0.contains_key("clc/lib/amdgpu/math/clc_frexp.cl"));
//! ```

mod cli;
pub mod diagnostic;
pub mod diff;
mod emit;
pub mod explain;
pub mod export;
mod format;
mod git;
mod import;
mod kept;
pub mod language;
mod load;
pub mod model;
pub mod output;
pub mod render;
pub mod resolve;
pub mod scaffold;
pub mod toolchain;
mod upstream;
pub mod verify;
mod walk;
pub mod workspace;

pub use cli::main;
pub use diagnostic::{Diagnostic, Diagnostics};
pub use format::schema;
pub use workspace::Workspace;

use render::{Style, Templates, Tree};
use resolve::Resolved;

/// A workspace that has been through every step without an error.
pub struct Project {
    /// With the specs that it extends.
    pub workspace: Workspace,
    pub resolved: Resolved,
    pub templates: Templates,
    pub tree: Tree,
}

impl Project {
    /// Loads, resolves and renders. Fails with the errors of every bad spec and template.
    pub fn build(workspace: &Workspace) -> Result<Self, Diagnostics> {
        let workspace = load::with_base(workspace);
        let mut errors = Diagnostics::default();
        let (loaded, templates) = rayon::join(|| load::load(&workspace), || Templates::load(&workspace));
        let loaded = errors.keep(loaded).map(|loaded| kept::complete(loaded, &workspace));
        let resolved = loaded.and_then(|loaded| errors.keep(resolve::resolve(loaded)));
        let resolved = resolved.and_then(|resolved| errors.keep(kept::adjust(resolved, &workspace)));
        let (Some(templates), Some(resolved)) = (errors.keep(templates), resolved) else {
            return Err(errors);
        };
        let tree = kept::render(&resolved, &templates, Style::Readable)?;
        Ok(Self { workspace, resolved, templates, tree })
    }

    pub(crate) fn products(&self) -> Result<model::Products, Diagnostics> {
        load::products(&self.workspace, &self.resolved.library)
    }
}
