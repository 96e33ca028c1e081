//! What to write into an LLVM checkout so that it has some of our builtins.

mod fit;
mod imported;
mod index;
mod own;
mod piece;
mod select;
mod standard_names;

use crate::Project;
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::kept::Kept;
use crate::language::scan::code;
use crate::language::types::{Element, Gentypes};
use crate::model::GENERIC;
use crate::render::Layer;
use crate::resolve::{Definition, Resolved};
use crate::upstream::{Placed, is_header, named_bodies};
use std::collections::{BTreeMap, BTreeSet};

pub use crate::upstream::Checkout;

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

/// A request that may name single functions of a family.
pub(crate) struct Order<'a> {
    pub request: &'a Request<'a>,
    /// The specs of which every function is wanted.
    pub whole: BTreeSet<usize>,
    pub functions: BTreeSet<String>,
}

/// An [`Export`] in bytes, since a checkout need not be UTF-8.
pub(crate) struct Shipment {
    pub files: BTreeMap<String, Vec<u8>>,
    /// Between them, they account for every file.
    pub lots: Vec<Lot>,
    pub notes: Notes,
}

pub(crate) struct Lot {
    pub files: usize,
    pub name: String,
    pub reason: String,
}

/// All that would be written into an empty checkout of the same shape.
struct Outline {
    placed: Placed,
    /// A key into `reasons`, by the path of each file that belongs to a builtin.
    owners: BTreeMap<String, String>,
    /// The key, the builtin's name and why it goes.
    reasons: Vec<(String, String, String)>,
    notes: Notes,
}

/// Fails if a list that must change is not UTF-8, which only the command line can write.
pub fn plan(project: &Project, checkout: &Checkout, request: &Request) -> Result<Export, Diagnostics> {
    let order = Order { request, whole: request.specs.clone(), functions: BTreeSet::new() };
    let Shipment { files, notes, .. } = ship(project, checkout, &order)?;
    let text = |(path, bytes): (String, Vec<u8>)| match String::from_utf8(bytes) {
        Ok(text) => Ok((path, text)),
        Err(error) => Err(Diagnostic::io("edit", path.as_ref(), error)),
    };
    Ok(Export { files: files.into_iter().map(text).collect::<Result<_, _>>()?, notes })
}

pub(crate) fn ship(project: &Project, checkout: &Checkout, order: &Order) -> Result<Shipment, Diagnostics> {
    check_target(&project.resolved, checkout, order.request)?;
    let kept = Kept::of(&project.workspace);
    let Outline { mut placed, owners, reasons, mut notes } = match &kept {
        Some(kept) => imported::outline(project, kept, checkout, order)?,
        None => own::outline(project, checkout, order)?,
    };
    notes.extend(left_unused(checkout, &placed));
    placed.files.retain(|path, file| checkout.text(path).is_none_or(|old| Source::new(path, old).text != file.text));

    let mut errors = Diagnostics::default();
    for path in placed.files.keys().filter(|path| !order.request.force && checkout.is_hand_written(path)) {
        let record = kept.as_ref().map(|kept| &kept.record).filter(|record| record.has(path));
        let fault = match record.map(|record| record.matches(path, checkout.text(path).unwrap_or(""))) {
            Some(true) => continue,
            Some(false) => "has changed since the import",
            None => "was written by hand",
        };
        errors.push(Diagnostic::new(format!("{path} {fault}")).help("--force replaces it"));
    }

    let mut counts: BTreeMap<&String, usize> = BTreeMap::new();
    placed.files.keys().filter_map(|path| owners.get(path)).for_each(|key| *counts.entry(key).or_default() += 1);
    let owned_by = |key: &String| counts.get(key).copied().unwrap_or(0);
    let mut lots =
        Vec::from_iter(reasons.into_iter().map(|(key, name, reason)| Lot { files: owned_by(&key), name, reason }));
    let shared = placed.files.keys().filter(|path| !owners.contains_key(*path)).count();
    let others = [
        (shared, "shared headers", "these files include them"),
        (placed.edits.len(), "lists", "they name the new sources, and their options"),
    ];
    lots.extend(others.map(|(files, name, reason)| Lot { files, name: name.to_owned(), reason: reason.to_owned() }));
    lots.retain(|lot| lot.files > 0);

    let mut files = BTreeMap::from_iter(placed.edited(checkout).map(|(path, bytes)| (path.clone(), bytes)));
    files.extend(placed.files.into_iter().map(|(path, file)| (path, file.text.into_bytes())));
    errors.finish(Shipment { files, lots, notes })
}

fn check_target(resolved: &Resolved, checkout: &Checkout, request: &Request) -> Result<(), Diagnostic> {
    let Some(name) = request.target.filter(|&name| name != GENERIC) else { return Ok(()) };
    let target = resolved.library.target(name)?;
    if checkout.folder(Layer::Clc, Some(target)).is_none() {
        return Err(Diagnostic::new(format!(
            "the checkout has no source list for {name} in {}",
            Layer::Clc.folder("")
        ))
        .help(format!("if its folder has another name, add that to `upstream_folders` in {}", target.path)));
    }
    if !request.specs.iter().any(|&spec| resolved.plans[spec].overrides.contains_key(name)) {
        return Err(Diagnostic::new(format!("{name} has no body of its own for any of these builtins"))
            .help("leave out --target to export the generic bodies"));
    }
    Ok(())
}

/// The bodies that only the files which are replaced have named.
fn left_unused(checkout: &Checkout, placed: &Placed) -> Notes {
    let before = placed.files.keys().flat_map(|path| named_bodies(checkout, path));
    let mut unused = BTreeSet::from_iter(before.filter(|body| !is_header(body) && !placed.files.contains_key(*body)));
    if !unused.is_empty() {
        let staying = checkout.texts().map(|(path, _)| path).filter(|path| !placed.files.contains_key(*path));
        unused = &unused - &staying.flat_map(|path| named_bodies(checkout, path)).collect();
    }
    unused.into_iter().map(|body| format!("nothing includes {body} any more")).collect()
}

/// Our own build makes these two operations correctly rounded in every file. Upstream's does so file by file.
fn is_inexact(definition: &Definition) -> bool {
    let rounds = |token: &&str| *token == "/" || (token.starts_with("__builtin") && token.contains("sqrt"));
    !(definition.gentypes & Gentypes::of_element(Element::Float)).is_empty()
        && code(&definition.text).is_some_and(|tokens| tokens.iter().any(rounds))
}
