//! `[test]` and `[[lowering]]` tables to the model.

use super::file::{File, check_file_name};
use super::select::{check_selects_something, named_gentypes, select};
use super::{Surroundings, body, functions};
use crate::diagnostic::{Diagnostic, Span};
use crate::format::Spanned;
use crate::format::spec::SpecFile;
use crate::format::test::{LoweringTable, TestTable};
use crate::format::{Form, Text};
use crate::language::types::Gentypes;
use crate::model::{Claims, Function, Interval, Lowering, Probe, Property, PropertyKind, Selection, Snippet, Test};
use indexmap::IndexSet;

pub fn test(
    file: File,
    table: &TestTable,
    span: Span,
    functions: &[Function],
    around: &Surroundings,
) -> Result<Test, Diagnostic> {
    let selection = select(file, functions, table.gentypes.as_ref(), table.widths.as_ref(), &table.r#where)?;
    check_selects_something(&selection, &span)?;
    let code = |text: &Option<Text>| text.as_ref().map(|text| file.code(text));
    let (signature, body) = (code(&table.signature), code(&table.body));
    if let (Some(signature), None) = (&signature, &body.as_ref().and(table.reference.as_ref())) {
        return Err(Diagnostic::at(&signature.span, "a probe with a signature needs a `body` and a `reference`"));
    }
    if let (None, Some(body), Some(_)) = (&signature, &body, &table.reference) {
        return Err(Diagnostic::at(&body.span, "a probe that a `reference` judges needs a `signature`"));
    }

    let parameters = parameter_names(functions, &selection, signature.as_ref())?;
    let ranges = table.ranges.iter().flat_map(|(name, list)| list.iter().map(move |bounds| (name, bounds, false)));
    let domains = table.domain.iter().map(|(name, bounds)| (name, bounds, true));
    let mut intervals = Vec::new();
    for (name, bounds, is_domain) in ranges.chain(domains) {
        let [low, high] = *bounds.get_ref();
        if !(low.is_finite() && high.is_finite() && low <= high) {
            return Err(Diagnostic::at(&file.span(bounds), "an interval is `[low, high]`, finite and in order"));
        }
        intervals.push(Interval { parameter: parameter(file, name, &parameters)?, low, high, is_domain });
    }
    file.choices(table.target.as_ref(), "target", &around.targets)?;
    for property in claims(file, table)?.properties {
        let names_parameter =
            !matches!(property.kind, PropertyKind::Within | PropertyKind::Exact | PropertyKind::Agrees);
        if names_parameter && !parameters.contains(&property.text.text) {
            return Err(Diagnostic::unknown(&property.text.span, "parameter", &property.text.text, &parameters));
        }
    }
    let libraries = file.words(table.libraries.as_ref())?;
    libraries.iter().try_for_each(|name| check_file_name("a library", &name.text, &name.span))?;
    let header = |name| body::file_beside(file, name, "header", ".h", around);
    Ok(Test {
        span,
        selection,
        ulp: limits(file, table)?,
        reference: code(&table.reference),
        estimate: code(&table.estimate),
        libraries: libraries.into_iter().map(|name| name.text).collect(),
        headers: file.words(table.headers.as_ref())?.into_iter().map(header).collect::<Result<_, _>>()?,
        across_lanes: table.across_lanes,
        probe: body.map(|body| Probe { signature, body }),
        work_group: table.work_group,
        intervals,
        hard: file.codes(table.hard.as_ref()),
        cases: file.codes(table.cases.as_ref()),
        through: file.words(table.through.as_ref())?,
    })
}

impl Test {
    /// Read from the test's own table, since a `Test` is public and can gain no field.
    pub(crate) fn claims(&self) -> Claims {
        let file = File(&self.span.source);
        let tables = file.parse::<SpecFile>().ok().and_then(|spec| spec.test);
        let table = tables.as_ref().and_then(|tables| match tables.get_ref() {
            Form::Table(table) => Some(table),
            Form::List(list) => list.iter().find(|table| table.span() == self.span.range).map(Spanned::get_ref),
            Form::Plain(_) => None,
        });
        table.and_then(|table| claims(file, table).ok()).unwrap_or_default()
    }
}

fn claims(file: File, table: &TestTable) -> Result<Claims, Diagnostic> {
    let interval = |bounds: &Spanned<[f64; 2]>| match *bounds.get_ref() {
        [low, high] if low <= high => Ok(Some([low, high])),
        _ => Err(Diagnostic::at(&file.span(bounds), "an interval is `[low, high]`, in order")),
    };
    let mut properties = Vec::new();
    let texts = [
        (PropertyKind::Odd, file.words(table.odd.as_ref())?),
        (PropertyKind::Even, file.words(table.even.as_ref())?),
        (PropertyKind::Exact, file.codes(table.exact.as_ref())),
        (PropertyKind::Agrees, file.codes(table.agrees.as_ref())),
    ];
    for (kind, texts) in texts {
        properties.extend(texts.into_iter().map(|text| Property { kind, text, interval: None }));
    }
    for (kind, by_name) in
        [(PropertyKind::Increasing, &table.increasing), (PropertyKind::Decreasing, &table.decreasing)]
    {
        for (name, bounds) in by_name.iter().flat_map(|(name, list)| list.iter().map(move |bounds| (name, bounds))) {
            properties.push(Property { kind, text: file.word(name), interval: interval(bounds)? });
        }
    }
    if let Some(bounds) = &table.within {
        let text = Snippet { text: "result".to_owned(), span: file.span(bounds) };
        properties.push(Property { kind: PropertyKind::Within, text, interval: interval(bounds)? });
    }
    let targets = file.words(table.target.as_ref())?.into_iter().map(|name| name.text).collect();
    Ok(Claims { targets, properties })
}

/// The narrowest key comes first, and so wins.
fn limits(file: File, table: &TestTable) -> Result<Vec<(Gentypes, f64)>, Diagnostic> {
    let Some(ulp) = &table.ulp else { return Ok(Vec::new()) };
    let mut limits: Vec<(Gentypes, f64)> = match ulp.get_ref() {
        Form::Plain(limit) => vec![(Gentypes::ALL, *limit)],
        Form::Table(by_type) => by_type
            .iter()
            .map(|(ty, &limit)| Ok((named_gentypes(&file.word(ty))?, limit)))
            .collect::<Result<_, Diagnostic>>()?,
        Form::List(_) => Vec::new(),
    };
    limits.sort_by_key(|(gentypes, _)| gentypes.len());
    match limits.iter().all(|&(_, limit)| limit.is_finite() && limit >= 0.0) {
        true => Ok(limits),
        false => Err(Diagnostic::at(&file.span(ulp), "an error limit is a finite number, 0 or more")),
    }
}

pub fn lowering(
    file: File,
    table: &Spanned<LoweringTable>,
    functions: &[Function],
    around: &Surroundings,
) -> Result<Lowering, Diagnostic> {
    let span = file.span(table);
    let table = table.get_ref();
    let mut selection = select(file, functions, table.gentypes.as_ref(), table.widths.as_ref(), &table.r#where)?;
    if table.widths.is_none() {
        let narrowest = selection.0.iter().flat_map(|set| set.iter()).map(|gentype| gentype.width).min();
        selection.0.iter_mut().for_each(|set| *set = set.filter(|gentype| Some(gentype.width) == narrowest));
    }
    check_selects_something(&selection, &span)?;
    let parameters = parameter_names(functions, &selection, None)?;
    let argument = |(name, value)| Ok((parameter(file, name, &parameters)?, file.code(value)));
    let lowering = Lowering {
        machines: match &around.machines {
            Some(known) => file.choices(Some(&table.machine), "machine", known)?,
            None => Vec::new(),
        },
        arguments: table.arguments.iter().map(argument).collect::<Result<_, Diagnostic>>()?,
        ir: table.ir,
        contains: file.codes(table.contains.as_ref()),
        lacks: file.codes(table.lacks.as_ref()),
        no_longer_than: table.no_longer_than.as_ref().map(|text| file.code(text)),
        selection,
        span,
    };
    if lowering.contains.is_empty() && lowering.lacks.is_empty() && lowering.no_longer_than.is_none() {
        return Err(Diagnostic::at(&lowering.span, "this table claims nothing")
            .help("give `contains`, `lacks` or `no_longer_than`"));
    }
    Ok(lowering)
}

/// The parameters of the probe if there is one, or else of the selected functions.
fn parameter_names(
    functions: &[Function],
    selection: &Selection,
    probe: Option<&Snippet>,
) -> Result<IndexSet<String>, Diagnostic> {
    let mut names = IndexSet::new();
    for (function, _) in functions.iter().zip(&selection.0).filter(|(_, gentypes)| !gentypes.is_empty()) {
        let probe = probe.map(|text| functions::signature(text, &function.member)).transpose()?;
        names.extend(probe.as_ref().unwrap_or(&function.signature).parameters.iter().map(|p| p.name.clone()));
    }
    Ok(names)
}

fn parameter(file: File, name: &Text, known: &IndexSet<String>) -> Result<Snippet, Diagnostic> {
    let name = file.word(name);
    match known.contains(&name.text) {
        true => Ok(name),
        false => Err(Diagnostic::unknown(&name.span, "parameter", &name.text, known)),
    }
}
