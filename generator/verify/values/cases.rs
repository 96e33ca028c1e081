//! Exact cases, each as a function that calls with literal arguments and again with run-time ones.

use super::driver::{Driver, Entry, Purpose, SLOT_BYTES};
use super::plan::TestRow;
use super::subject::{kind, split, stored_type, subject};
use crate::language::signature::Type;
use crate::language::types::{Element, Gentype};
use crate::language::word::Base;
use crate::model::{Overload, Snippet, Spec, Test};
use crate::toolchain::Fallible;

const VECTOR_WIDTH: u8 = 4;

/// `[FUNCTION] [GENTYPE]: ARGUMENTS -> RESULTS`
struct Case<'a> {
    function: Option<&'a str>,
    gentype: Option<Gentype>,
    arguments: Vec<&'a str>,
    results: Vec<&'a str>,
}

impl<'a> Case<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let is_selector = |head: &str| head.chars().all(|c| c.is_ascii_alphanumeric() || c == '_' || c == ' ');
        let (selector, rest) = text.split_once(':').filter(|(head, _)| is_selector(head)).unwrap_or(("", text));
        let (arguments, results) = rest.split_once("->")?;
        let (function, gentype) = match selector.split_whitespace().collect::<Vec<_>>()[..] {
            [] => (None, None),
            [word] => Gentype::parse(word).map_or((Some(word), None), |gentype| (None, Some(gentype))),
            [function, gentype] => (Some(function), Some(Gentype::parse(gentype)?)),
            _ => return None,
        };
        Some(Self { function, gentype, arguments: split(arguments), results: split(results) })
    }
}

pub fn entries(driver: &mut Driver, row: &TestRow) -> Fallible<Vec<Entry>> {
    driver.begin(row);
    let mut entries = Vec::new();
    for text in &row.test.cases {
        let at = |failure: &str| format!("{}: {failure}", text.span.place());
        let case =
            Case::parse(&text.text).ok_or_else(|| at("a case reads `[FUNCTION] [GENTYPE]: ARGUMENTS -> RESULTS`"))?;
        let overloads = overloads(driver.spec, row.test, &case)?;
        if overloads.is_empty() {
            return Err(at("no overload of this test has that name, that type, and that many arguments and results"));
        }
        for overload in overloads.into_iter().filter(|overload| row.present.contains(overload)) {
            entries.push(entry(driver, row, text, &case, overload)?);
        }
    }
    Ok(entries)
}

/// A case that is for no overload counts, to be reported.
pub fn any_is_present(spec: &Spec, row: &TestRow) -> bool {
    let overloads =
        |text: &Snippet| overloads(spec, row.test, &Case::parse(&text.text)?).ok().filter(|found| !found.is_empty());
    row.test.cases.iter().any(|text| overloads(text).is_none_or(|found| found.iter().any(|o| row.present.contains(o))))
}

/// Whether the case is for any overload that the test selects.
pub fn case_applies(spec: &Spec, test: &Test, text: &Snippet) -> bool {
    Case::parse(&text.text).is_some_and(|case| overloads(spec, test, &case).is_ok_and(|found| !found.is_empty()))
}

fn overloads(spec: &Spec, test: &Test, case: &Case) -> Fallible<Vec<Overload>> {
    let name = |overload: Overload, gentype| spec.signature(overload).name.at(gentype);
    let fits = |&overload: &Overload| {
        let narrowest = spec.functions[overload.function].gentypes.iter().map(|gentype| gentype.width).min();
        let is_default_width =
            Some(overload.gentype.width) == narrowest || (overload.gentype.width == VECTOR_WIDTH && !test.across_lanes);
        let is_named = |function| name(overload, overload.gentype) == function;
        let has_width = match case.gentype {
            Some(gentype) if gentype.width > 1 => overload.gentype.width == gentype.width,
            _ => {
                is_default_width
                    || case.function.is_some_and(|f| is_named(f) && spec.signature(overload).name.is_generic())
            }
        };
        has_width
            && overload.space == spec.spaces.first().copied()
            && case.gentype.is_none_or(|gentype| gentype.element == overload.gentype.element)
            && case
                .function
                .is_none_or(|f| is_named(f) || name(overload, Gentype::scalar(overload.gentype.element)) == f)
    };
    let mut found = Vec::new();
    for overload in spec.overloads().filter(|&overload| test.selection.contains(overload)).filter(fits) {
        let parameters = subject(spec, test, overload.function)?.parameters;
        let outputs = parameters.iter().filter(|p| p.pointer.is_some()).count();
        let takes_as_many = (parameters.len() - outputs, outputs + 1) == (case.arguments.len(), case.results.len());
        found.extend(takes_as_many.then_some(overload));
    }
    Ok(found)
}

fn entry(driver: &mut Driver, row: &TestRow, text: &Snippet, case: &Case, overload: Overload) -> Fallible<Entry> {
    let subject = subject(driver.spec, row.test, overload.function)?;
    let gentype = overload.gentype;
    let (outputs, inputs): (Vec<_>, Vec<_>) = subject.parameters.iter().partition(|p| p.pointer.is_some());
    let mut report = (driver.purpose == Purpose::Device).then(Report::default);
    let callee = driver.callee(row.test, &subject, overload)?;
    let mut value = |ty: Type, expression: &str| {
        let expression = driver.concrete(text, expression, overload)?;
        let is_list =
            expression.starts_with('(') && split(expression.trim_start_matches('(').trim_end_matches(')')).len() > 1;
        // A vector is cast only from its own element type.
        let element = ty.word().filter(|word| word.at(gentype).width > 1).map(|word| word.at(gentype).element.name());
        Ok::<_, String>(match element {
            Some(element) if !is_list && !expression.contains(&format!("({})", ty.at(gentype))) => {
                format!("({})({element})({expression})", ty.at(gentype))
            }
            _ if is_list => format!("({}){expression}", ty.at(gentype)),
            _ => format!("({})({expression})", ty.at(gentype)),
        })
    };

    let mut body = format!("\n{}\n", text.span.line_directive());
    for (qualifier, how) in [("const", "literal"), ("volatile", "run-time")] {
        body.push_str("{ ");
        for (input, expression) in inputs.iter().zip(&case.arguments) {
            body.push_str(&format!(
                "{qualifier} {} case_{} = {}; ",
                input.ty.at(gentype),
                input.name,
                value(input.ty, expression)?
            ));
            if let (Some(report), Some(ty)) = (&mut report, stored_type(input.ty, gentype)) {
                body.push_str(&report.store(ty, &format!("case_{}", input.name)).0);
            }
        }
        body.extend(outputs.iter().map(|output| format!("{} case_{} = 99; ", output.ty.at(gentype), output.name)));
        let arguments = subject.parameters.iter().map(|p| match p.pointer {
            Some(_) if report.is_some() => format!("&case_{}", p.name),
            Some(_) => format!("({})(size_t)&case_{}", p.type_at(gentype, overload.space), p.name),
            None => format!("case_{}", p.name),
        });
        body.push_str(&format!(
            "{} case_result = {callee}({}); ",
            subject.result.at(gentype),
            arguments.collect::<Vec<_>>().join(", ")
        ));
        let results = [("result", subject.result)].into_iter().chain(outputs.iter().map(|p| (p.name.as_str(), p.ty)));
        for ((name, ty), expression) in results.zip(&case.results).filter(|&(_, &expression)| expression != "_") {
            let concrete = ty.word().map(|word| word.at(gentype)).or(stored_type(ty, gentype));
            let Gentype { element, width } =
                concrete.ok_or_else(|| format!("{}: a case cannot check `{name}`", text.span.place()))?;
            // A case that names no vector type gives a scalar's truth.
            let is_truth = ty.word().is_some_and(|word| word.base == Base::Relational)
                && case.gentype.is_none_or(|g| g.width == 1);
            let sign = if is_truth && width > 1 { "-" } else { "" };
            let format = format!("{}, {}, {width}, \"with {how} arguments, {name}\"", kind(element), element.bits());
            let check = match &mut report {
                Some(report) => report.check(Gentype { element, width }, &format!("case_{name}"), &format),
                None => format!("check_case(&case_{name}, &wanted, {format}); "),
            };
            body.push_str(&format!("{{ {} wanted = {sign}{}; {check}}} ", ty.at(gentype), value(ty, expression)?));
        }
        body.push_str("} ");
    }
    let description = format!("{}: {}: {}", text.span.place(), driver.spec.describe(overload), text.text);
    let afterwards = report.map(Report::finish).unwrap_or_default();
    Ok(Entry { symbol: driver.define(&body), description, width: 1, twin: None, afterwards })
}

/// What a kernel leaves in the frames, for the harness to check.
#[derive(Default)]
struct Report {
    slots: usize,
    /// A case is for a device that keeps whatever subnormals it names.
    exemptions: String,
    checks: String,
}

impl Report {
    /// The kernel's statement, and the place in the harness.
    fn store_result(&mut self, ty: Gentype, value: &str) -> (String, String) {
        let offset = self.slots * SLOT_BYTES;
        self.slots += 1;
        (format!("*(global {ty} *)(frame + {offset}) = {value}; "), format!("(char *)frames + {offset}"))
    }

    /// The same for a value that the case names.
    fn store(&mut self, ty: Gentype, value: &str) -> (String, String) {
        let (statement, place) = self.store_result(ty, value);
        if ty.element == Element::Float {
            self.exemptions.push_str(&format!("if (may_flush({place}, {})) return; ", ty.width));
        }
        (statement, place)
    }

    fn check(&mut self, ty: Gentype, value: &str, format: &str) -> String {
        let (got, wanted) = (self.store_result(ty, value), self.store(ty, "wanted"));
        self.checks.push_str(&format!("check_case({}, {}, {format}); ", got.1, wanted.1));
        got.0 + &wanted.0
    }

    fn finish(self) -> String {
        self.exemptions + &self.checks
    }
}
