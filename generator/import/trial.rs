//! One attempt at the workspace: it is built, and what it generates is read back and held against the tree.

use super::draft::{Draft, Surroundings};
use super::{Refusals, headers, unusable};
use crate::Project;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::kept::{FOLDER, RECORD, Record};
use crate::render::layout::INCLUDE_ROOT;
use crate::scaffold::Files;
use crate::upstream::{Checkout, Code, Reading, named_bodies};
use crate::workspace::Workspace;
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

pub struct Trial<'a> {
    checkout: &'a Checkout,
    /// What each regular source defines and each regular header declares.
    originals: &'a BTreeMap<String, [Code; 2]>,
    /// By the path of each file of a spec.
    owners: BTreeMap<String, &'a Draft<'a>>,
    /// The tree's files that specs stand for.
    replaced: BTreeSet<String>,
    pub files: Files,
    pub kept: Vec<String>,
}

impl<'a> Trial<'a> {
    pub(super) fn new(
        checkout: &'a Checkout,
        around: &Surroundings<'a>,
        base: &Files,
        originals: &'a BTreeMap<String, [Code; 2]>,
        refusals: &Refusals,
    ) -> Result<Self, Diagnostic> {
        let (mut files, mut owners, mut replaced, mut bodies) =
            (base.clone(), BTreeMap::new(), BTreeSet::new(), BTreeSet::new());
        for draft in around.drafts.values() {
            let own = draft.files(around, !refusals.tests.contains(&draft.path()))?;
            owners.extend(own.keys().map(|path| (path.clone(), draft)));
            files.extend(own);
            replaced.extend(draft.sources.iter().map(|source| source.path.clone()));
            bodies.extend(draft.sources.iter().flat_map(|source| source.files[1..].iter().map(String::as_str)));
            let header = format!("{INCLUDE_ROOT}{}", draft.header());
            if originals.contains_key(&header) && !refusals.headers.contains(&header) {
                let stem = header.trim_end_matches(".h");
                bodies.extend(named_bodies(checkout, &header).filter(|body| body.starts_with(stem)));
                replaced.insert(header);
            }
        }
        // A body stays if anything that stays names it.
        let mut pending = Vec::from_iter(
            checkout.texts().map(|(path, _)| path).filter(|path| !replaced.contains(*path) && !bodies.contains(path)),
        );
        while let Some(path) = pending.pop() {
            pending.extend(named_bodies(checkout, path).filter(|body| bodies.remove(body)));
        }
        replaced.extend(bodies.into_iter().map(str::to_owned));

        let mut record = Record::default();
        replaced.iter().for_each(|path| record.insert(path, checkout.text(path).unwrap_or("")));
        files.insert(RECORD.to_owned(), record.to_string());
        let kept = checkout.texts().map(|(path, _)| path.to_owned()).filter(|path| !replaced.contains(path)).collect();
        Ok(Self { checkout, originals, owners, replaced, files, kept })
    }

    /// If not, it adds what is at fault to `refusals`.
    pub(super) fn passes(&self, refusals: &mut Refusals) -> Result<bool, Diagnostics> {
        let mut workspace = Workspace::empty();
        self.files.iter().for_each(|(path, text)| workspace.insert(path, text));
        self.kept
            .iter()
            .for_each(|path| workspace.insert(&format!("{FOLDER}{path}"), self.checkout.text(path).unwrap_or("")));
        let tree = match Project::build(&workspace) {
            Ok(project) => project.tree,
            Err(errors) => return self.blame(errors.into_sorted(), refusals).map(|()| false),
        };
        let generated = tree.0.iter().filter(|(_, file)| !file.origin.starts_with(FOLDER));
        let again = self.checkout.with(generated.map(|(path, file)| (path, &file.text)));
        let fault = |path: &String| {
            let code = match () {
                _ if !tree.0.contains_key(path) => Err("no spec would generate this path".to_owned()),
                _ if path.ends_with(".h") => headers::declared(&again, path).ok_or_else(String::new),
                _ => Reading::code(&again, path).map_err(|reason| format!("as a spec, {reason}")),
            };
            let original = self.originals.get(path)?;
            Some((path.clone(), code.map_or_else(Some, |code| difference(original, &code))?))
        };
        let checked = self.replaced.par_iter().filter(|path| self.originals.contains_key(*path));
        let faults: Vec<(String, String)> = checked.filter_map(fault).collect();
        let passes = faults.is_empty();
        for (path, reason) in faults {
            match path.ends_with(".h") {
                true => drop(refusals.headers.insert(path)),
                false => drop(refusals.sources.insert(path, reason)),
            }
        }
        Ok(passes)
    }

    /// A spec that does not load loses its borrowed tests, then its bodies, then the rest.
    fn blame(&self, errors: Vec<Diagnostic>, refusals: &mut Refusals) -> Result<(), Diagnostics> {
        let mut blamed = BTreeSet::new();
        for error in &errors {
            let paths = error.labels.iter().map(|(span, _)| span.source.path.as_str()).chain(error.message.split(' '));
            let Some(draft) =
                paths.filter_map(|path| self.owners.get(path)).next().filter(|draft| blamed.insert(draft.path()))
            else {
                continue;
            };
            let tests = self.files[&draft.path()].find("[test]");
            let is_in_tests = error.labels.first().is_some_and(|(span, _)| {
                span.source.path == draft.path() && tests.is_some_and(|at| span.range.end >= at)
            });
            if !(is_in_tests && refusals.tests.insert(draft.path())) {
                let source =
                    draft.sources.iter().rfind(|source| !source.bodies.is_empty()).unwrap_or(&draft.sources[0]);
                refusals.sources.insert(source.path.clone(), format!("as a spec it fails: {}", error.message));
            }
        }
        if blamed.is_empty() { Err(unusable(errors)) } else { Ok(()) }
    }
}

fn difference(original: &[Code; 2], again: &[Code; 2]) -> Option<String> {
    original.iter().zip(again).find_map(|(original, again)| {
        let overload =
            original.keys().chain(again.keys()).find(|&overload| original.get(overload) != again.get(overload))?;
        Some(match (original.contains_key(overload), again.contains_key(overload)) {
            (true, true) => format!("a spec would give `{overload}` other code"),
            (true, false) => format!("a spec would lack `{overload}` on some targets"),
            _ => format!("a spec would add `{overload}` on some targets"),
        })
    })
}
