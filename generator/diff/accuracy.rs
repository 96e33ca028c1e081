//! The worst error of what a change reaches, before it and after.

use super::reach::Reach;
use crate::Project;
use crate::diagnostic::Diagnostics;
use crate::language::types::Gentypes;
use crate::toolchain::Toolchain;
use crate::verify::{self, Check, DEFAULT_SAMPLES, DEFAULT_SEED, Options, Row};
use indicatif::ProgressBar;
use serde::Serialize;
use std::collections::BTreeSet;

/// One function and type.
#[derive(Debug, Serialize)]
pub struct ErrorChange {
    pub target: String,
    pub spec: String,
    pub subject: String,
    /// In ulp. `None` for a row that is new or that fails.
    pub before: Option<f64>,
    pub after: Option<f64>,
    /// As it is now.
    pub failure: Option<String>,
}

/// On the host, and on each other target for what the change reaches only there.
pub fn error_changes(
    before: &Project,
    after: &Project,
    only: &BTreeSet<usize>,
    toolchain: &Toolchain,
    progress: &ProgressBar,
) -> Result<Vec<ErrorChange>, Diagnostics> {
    let (reach, library) = (Reach::new(before, after)?, &after.resolved.library);
    let host = library.host().map(|(host, _)| host.name.as_str());
    let is_measured = |&spec: &usize| {
        (only.is_empty() || only.contains(&spec))
            && library.specs[spec].tests.iter().any(|test| test.reference.is_some())
    };
    let mut changes = Vec::new();
    for target in library.targets.iter().map(|target| target.name.as_str()) {
        let is_host = Some(target) == host;
        let is_own = |&spec: &usize| {
            reach.covers(spec, target) && (is_host || !host.is_some_and(|host| reach.covers(spec, host)))
        };
        let names = Vec::from_iter(
            (0..library.specs.len()).filter(is_measured).filter(is_own).map(|spec| &library.specs[spec].name),
        );
        let rows = |project: &Project| -> Result<Vec<Row>, Diagnostics> {
            let library = &project.resolved.library;
            let specs = BTreeSet::from_iter(
                (0..library.specs.len()).filter(|&spec| names.contains(&&library.specs[spec].name)),
            );
            if specs.is_empty() || library.target(target).is_err() {
                return Ok(Vec::new());
            }
            let options = Options {
                specs,
                checks: vec![Check::Values],
                as_target: (!is_host).then(|| target.to_owned()),
                gentypes: Gentypes::ALL,
                samples: DEFAULT_SAMPLES,
                seed: DEFAULT_SEED,
                exhaustive: false,
                shard: (0, 1),
                contract: false,
            };
            Ok(verify::verify(project, toolchain, &options, progress)?.rows)
        };
        let worst = |row: &Row| row.accuracy.as_ref().map(|accuracy| accuracy.tally.worst);
        let earlier = rows(before).unwrap_or_default();
        for row in rows(after)?.into_iter().filter(|row| row.accuracy.is_some() || !row.passed()) {
            let before =
                earlier.iter().find(|old| (&old.spec, &old.subject) == (&row.spec, &row.subject)).and_then(worst);
            let (target, after) = (target.to_owned(), worst(&row));
            changes.push(ErrorChange {
                target,
                spec: row.spec,
                subject: row.subject,
                before,
                after,
                failure: row.failure,
            });
        }
    }
    Ok(changes)
}
