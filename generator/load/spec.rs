//! A builtin's file to the model.

use super::features::Switches;
use super::file::{File, check_file_name, check_identifier};
use super::{Surroundings, body, c_names, functions, spaces, test};
use crate::diagnostic::{Diagnostic, Diagnostics, Source, Span};
use crate::format::Form;
use crate::format::spec::SpecFile;
use crate::model::{Impl, Spec};
use std::sync::Arc;

/// The spec, and its `public` bodies.
pub fn load(
    category: &str,
    name: &str,
    source: &Arc<Source>,
    around: &Surroundings,
) -> Result<(Spec, Vec<Impl>), Diagnostics> {
    let file = File(source);
    check_identifier("a category", category, &Span::first_line(source))?;
    for folder in source.path.rsplit('/').skip(1) {
        check_file_name("a folder of specs", folder, &Span::first_line(source))?;
    }
    check_identifier("a spec", name, &Span::first_line(source))?;
    let written: SpecFile = file.parse()?;
    let functions = functions::load(file, &written, &around.shared)?;

    let mut errors = Diagnostics::default();
    let spaces = errors.keep(spaces::load(file, &written, &functions)).unwrap_or_default();
    let targets = errors.keep(targets(file, &written, around)).unwrap_or_default();
    let (mut impls, mut public) = (Vec::new(), Vec::new());
    for table in &written.impls {
        let loaded = errors.keep(body::load(file, table, &functions, None, around)).unwrap_or_default();
        if table.get_ref().public { &mut public } else { &mut impls }.extend(loaded);
    }
    let test_tables = match written.test.as_ref().map(|test| (test.get_ref(), file.span(test))) {
        Some((Form::Table(table), span)) => vec![(table, span)],
        Some((Form::List(tables), _)) => tables.iter().map(|table| (table.get_ref(), file.span(table))).collect(),
        _ => Vec::new(),
    };
    let tests = test_tables
        .into_iter()
        .filter_map(|(table, span)| errors.keep(test::test(file, table, span, &functions, around)));
    let tests = tests.collect();
    let lowerings = written.lowerings.iter().map(|table| test::lowering(file, table, &functions, around));
    let lowerings = lowerings.filter_map(|lowering| errors.keep(lowering)).collect();

    let relaxed = errors.keep(c_names::relaxed(file, &written, &functions)).unwrap_or_default();
    let c_names = errors.keep(c_names::c_names(file, &written, &functions)).unwrap_or_default();

    let spec = Spec {
        name: name.to_owned(),
        category: category.to_owned(),
        path: source.path.clone(),
        summary: written.summary.split_whitespace().collect::<Vec<_>>().join(" "),
        helper: written.helper,
        inline: written.inline.or(written.helper.then_some(true)),
        pure: written.pure.unwrap_or(true),
        targets,
        generic: written.gentypes.is_some(),
        spaces,
        functions,
        impls,
        exports: written.exports.as_ref().map(|exports| file.code(exports)),
        c_names,
        relaxed,
        tests,
        lowerings,
    };
    errors.finish((spec, public))
}

fn targets(file: File, written: &SpecFile, around: &Surroundings) -> Result<Vec<String>, Diagnostic> {
    let named = around.features.with_heirs(file.choices(written.targets.as_ref(), "target", &around.targets)?);
    let required = Switches::load(file, written.requires.as_ref())?;
    if required.is_empty() {
        return Ok(named);
    }
    let mut targets = around.features.targets_meeting(&required, &named)?;
    targets.push(required.spelled());
    Ok(targets)
}
