//! What to write into an LLVM checkout so that it has some of our builtins.

mod checkout;
mod list;
mod place;
mod select;

use crate::Project;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::emit::{Rest, emit};
use crate::language::scan::code;
use crate::language::types::{Element, Gentypes};
use crate::model::{Library, Spec};
use crate::render::layout::{self, INCLUDE_ROOT, base_name};
use crate::render::{self, Style, Templates, Tree};
use place::Placer;
use select::Selection;
use std::collections::{BTreeMap, BTreeSet};

pub use checkout::Checkout;

pub struct Request<'a> {
    pub specs: BTreeSet<usize>,
    pub target: Option<&'a str>,
    /// Replace hand-written files.
    pub force: bool,
}

/// What the user should know, and may have to do by hand.
type Notes = BTreeSet<String>;

pub struct Export {
    /// The new text of each file that changes, by its path from `libclc/`.
    pub files: BTreeMap<String, String>,
    pub notes: Notes,
}

pub fn plan(project: &Project, checkout: &Checkout, request: &Request) -> Result<Export, Diagnostics> {
    let mut notes = Notes::new();
    let selection = select::select(&project.resolved, checkout, request, &mut notes)?;
    let library = &project.resolved.library;
    selection.parts.iter().try_for_each(|part| check_defines_no_cast(&library.specs[part.spec]))?;
    let tree = under_llvm_banner(project)?;
    notes.extend(duplicates(library, checkout, &selection));
    notes.extend(needs_exact_division(library, &selection));

    let mut export = Placer::new(&project.resolved, &tree, checkout, &selection, notes).place()?;
    export.files.retain(|path, text| checkout.text(path).is_none_or(|old| !old.lines().eq(text.lines())));
    let mut errors = Diagnostics::default();
    for path in export.files.keys().filter(|path| !request.force && !path.ends_with(".txt")) {
        if checkout.is_hand_written(path) {
            errors.push(Diagnostic::new(format!("{path} was written by hand")).help("--force replaces it"));
        }
    }
    errors.finish(export)
}

/// Our headers make a plain conversion a macro. Upstream's make it a call, so there its own body would call itself.
fn check_defines_no_cast(spec: &Spec) -> Result<(), Diagnostic> {
    match spec.functions.iter().find(|function| function.signature.name.as_cast().is_some()) {
        Some(cast) => Err(Diagnostic::at(&cast.span, format!("`{}` cannot be exported", spec.name))
            .help("its bodies rest on plain conversions, which libclc must go on defining itself")),
        None => Ok(()),
    }
}

fn under_llvm_banner(project: &Project) -> Result<Tree, Diagnostics> {
    let mut workspace = project.workspace.clone();
    workspace.insert("templates/banner.tera", "{% include \"export/banner.tera\" %}");
    let units = emit(&project.resolved, Rest::Copied);
    render::render_units(&project.resolved, &units, &Templates::load(&workspace)?, Style::Readable)
}

/// Functions that the checkout defines in a file which ours does not replace.
fn duplicates(library: &Library, checkout: &Checkout, selection: &Selection) -> Notes {
    let mut notes = Notes::new();
    for spec in selection.parts.iter().map(|part| &library.specs[part.spec]) {
        let ours = layout::header(spec);
        let theirs: BTreeSet<&str> = spec.function_names().iter().filter_map(|name| checkout.header_of(name)).collect();
        for header in theirs.into_iter().filter(|header| base_name(header) != base_name(&ours)) {
            notes.insert(format!(
                "{INCLUDE_ROOT}{header} has functions of {}; remove their definitions, or the link will fail",
                spec.name
            ));
        }
    }
    notes
}

/// Our own build makes these two operations correctly rounded in every file. Upstream's does so file by file.
fn needs_exact_division(library: &Library, selection: &Selection) -> Option<String> {
    let is_inexact = |token: &&str| *token == "/" || (token.starts_with("__builtin") && token.contains("sqrt"));
    let parts = selection.parts.iter().filter(|part| {
        let in_float =
            part.plan.definitions.iter().filter(|d| !(d.gentypes & Gentypes::of_element(Element::Float)).is_empty());
        in_float.filter_map(|definition| code(&definition.text)).any(|tokens| tokens.iter().any(is_inexact))
    });
    let names: BTreeSet<&str> = parts.map(|part| library.specs[part.spec].name.as_str()).collect();
    (!names.is_empty()).then(|| {
        let names = Vec::from_iter(names).join(", ");
        format!("to keep their accuracy, give the sources of {names} the option -cl-fp32-correctly-rounded-divide-sqrt")
    })
}
