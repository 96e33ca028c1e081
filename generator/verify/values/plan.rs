//! Splits a spec's tests into rows. Each row is one run of the harness, and passes or fails alone.

use super::c_names::{self, CFunction};
use super::subject::{split, stored_type, subject};
use crate::language::constants;
use crate::language::opaque::is_kernel_argument;
use crate::language::signature::{Parameter, Signature, Type};
use crate::language::types::{Element, Gentype};
use crate::model::{Interval, LIBM, Overload, Property, PropertyKind, Snippet, Spec, Test};
use crate::toolchain::Fallible;
use indexmap::IndexMap;

/// The harness's limit, for the result and the parameters together.
pub const MAX_SLOTS: usize = 8;

#[derive(Clone)]
pub struct TestRow<'a> {
    pub test: &'a Test,
    pub function: String,
    pub gentype: String,
    pub overloads: Vec<Overload>,
    /// `None` for cases, and for probes that check themselves.
    pub judged: Option<Judged>,
    pub kind: Kind,
    pub intervals: Vec<Interval>,
    /// The overloads that are called: those that the library has.
    pub present: Vec<Overload>,
    /// Are called beside them.
    pub c_names: Vec<CFunction>,
    /// Names whose functions in the host's own C library are called too.
    pub meanings: Vec<String>,
}

#[derive(Clone)]
pub enum Kind {
    /// The reference, or a probe that checks itself.
    Limit,
    Cases,
    /// The row's test is the one whose reference covers the overloads.
    Property(Property),
    /// That a relaxed variant, and what C means by a C name, are the same function at all.
    OtherNames,
}

impl TestRow<'_> {
    pub fn property(&self) -> Option<&Property> {
        if let Kind::Property(property) = &self.kind { Some(property) } else { None }
    }

    /// In ulp, if the row measures an error.
    pub fn limit(&self) -> Option<f64> {
        self.judged.as_ref().filter(|_| matches!(self.kind, Kind::Limit)).map(|judged| judged.ulp)
    }

    /// Whether it is a function of one float that is quick enough to run on them all.
    pub fn takes_all_floats(&self) -> bool {
        let is_quick = |judged: &Judged| match &self.kind {
            Kind::Property(property) => property.kind != PropertyKind::Exact,
            Kind::Limit => judged.has_estimate,
            Kind::Cases | Kind::OtherNames => false,
        };
        self.judged.as_ref().is_some_and(|judged| is_quick(judged) && judged.is_of_one_float())
    }

    pub fn subject(&self) -> String {
        let property = self.property().map(|property| match (property.kind, property.interval) {
            (PropertyKind::Exact | PropertyKind::Agrees, _) => {
                format!("({}, line {})", property.kind.name(), property.text.span.line())
            }
            (kind, Some([low, high])) => format!("({} {} [{low}, {high}])", kind.name(), property.text.text),
            (kind, None) => format!("({} in {})", kind.name(), property.text.text),
        });
        let property = property.or(matches!(self.kind, Kind::OtherNames).then(|| "(other names)".to_owned()));
        let words = [self.function.as_str(), &self.gentype, property.as_deref().unwrap_or_default()];
        Vec::from_iter(words.into_iter().filter(|word| !word.is_empty())).join(" ")
    }
}

#[derive(Clone)]
pub struct Judged {
    pub ulp: f64,
    /// The result, then each parameter.
    pub slots: Vec<Slot>,
    pub has_estimate: bool,
}

#[derive(Clone)]
pub struct Slot {
    pub name: String,
    pub element: Element,
    pub is_input: bool,
    pub is_uniform: bool,
    /// The length of the array that the reference sees, if it sees one.
    pub array: Option<u8>,
}

impl Judged {
    fn is_of_one_float(&self) -> bool {
        let inputs: Vec<_> = self.slots.iter().map(|slot| slot.is_input).collect();
        inputs.iter().enumerate().all(|(index, &is_input)| is_input == (index == 1))
            && self.slots.get(1).is_some_and(|slot| slot.element == Element::Float)
            && self.slots.iter().all(|slot| slot.element.bits() == 32)
    }
}

pub fn rows<'a>(spec: &'a Spec, targets: &[&str]) -> Fallible<Vec<TestRow<'a>>> {
    let c_functions = c_names::all_of(spec);
    let stricter =
        Vec::from_iter(spec.tests.iter().filter(|test| targets.iter().any(|target| is_stricter_limit(test, target))));
    let holds = |test: &Test| targets.iter().chain(&[""]).any(|target| test.claims().hold_on(target));
    let mut rows = Vec::new();
    for test in &spec.tests {
        let claims = test.claims();
        if !holds(test) {
            continue;
        }
        let selected: Vec<Overload> = spec.overloads().filter(|&overload| test.selection.contains(overload)).collect();
        if test.reference.is_some() || test.probe.is_some() {
            for mut row in grouped(spec, test, &selected)? {
                tighten(&mut row, &stricter);
                row.c_names =
                    Vec::from_iter(c_functions.iter().filter(|c| row.overloads.contains(&c.overload)).cloned());
                let others = other_names(spec, &row);
                row.c_names.retain(|function| !function.is_relaxed);
                rows.extend([row].into_iter().chain(others));
            }
        }
        for property in &claims.properties {
            rows.extend(property_rows(spec, test, &selected, property)?);
        }
        if !test.cases.is_empty() {
            rows.push(TestRow {
                test,
                function: "cases".to_owned(),
                gentype: String::new(),
                present: selected.clone(),
                overloads: selected,
                judged: None,
                kind: Kind::Cases,
                c_names: Vec::new(),
                meanings: Vec::new(),
                intervals: Vec::new(),
            });
        }
    }
    let is_called = |function: &&CFunction| rows.iter().flat_map(|row| &row.c_names).any(|c| c.name == function.name);
    let is_tested_elsewhere = spec.tests.iter().any(|test| !holds(test));
    match c_functions.iter().filter(|function| function.abi != LIBM).find(|function| !is_called(function)) {
        Some(function) if !is_tested_elsewhere => {
            Err(format!("{}: no [test] with a reference or a probe covers `{}`", spec.path, function.name))
        }
        _ => Ok(rows),
    }
}

/// A test that names the target and has a limit, but nothing of its own to judge by.
fn is_stricter_limit(test: &Test, target: &str) -> bool {
    let is_bare = !test.ulp.is_empty() && test.reference.is_none() && test.probe.is_none();
    is_bare && test.claims().targets.iter().any(|name| name == target)
}

fn tighten(row: &mut TestRow, stricter: &[&Test]) {
    let Some(judged) = row.judged.as_mut().filter(|_| row.test.probe.is_none()) else { return };
    for test in stricter {
        let selected = row.overloads.iter().filter(|&&overload| test.selection.contains(overload));
        judged.ulp = selected.filter_map(|overload| limit(test, overload.gentype)).fold(judged.ulp, f64::min);
    }
}

fn limit(test: &Test, gentype: Gentype) -> Option<f64> {
    test.ulp.iter().find(|(gentypes, _)| gentypes.contains(gentype)).map(|&(_, limit)| limit)
}

/// Widths share a row, and so the reference's work, unless the test tells them apart.
fn grouped<'a>(spec: &Spec, test: &'a Test, overloads: &[Overload]) -> Fallible<Vec<TestRow<'a>>> {
    let mut snippets = test.reference.iter().chain(&test.hard);
    let by_width = test.across_lanes || snippets.any(|snippet| snippet.text.contains(constants::WIDTH));
    let mut groups: IndexMap<(usize, Gentype), Vec<Overload>> = IndexMap::new();
    for &overload in overloads {
        let gentype = if by_width { overload.gentype } else { Gentype::scalar(overload.gentype.element) };
        groups.entry((overload.function, gentype)).or_default().push(overload);
    }
    let row = |((function, gentype), overloads): ((usize, Gentype), Vec<Overload>)| {
        let subject = subject(spec, test, function)?;
        let judged = test.reference.as_ref().map(|_| judged(test, &subject, gentype)).transpose();
        let name = &spec.functions[function].signature.name;
        Ok(TestRow {
            test,
            function: name.at(if by_width || name.as_cast().is_some() { gentype } else { overloads[0].gentype }),
            gentype: if spec.generic { gentype.to_string() } else { handle_types(&spec.functions[function].signature) },
            present: overloads.clone(),
            overloads,
            judged: judged.map_err(|failure| format!("{}: {failure}", test.span.place()))?,
            kind: Kind::Limit,
            c_names: Vec::new(),
            meanings: Vec::new(),
            intervals: test.intervals.clone(),
        })
    };
    groups.into_iter().map(row).collect()
}

/// On ordinary inputs, and by the loosest limit of fast math.
fn other_names<'a>(spec: &Spec, row: &TestRow<'a>) -> Option<TestRow<'a>> {
    let judged = row.judged.as_ref().filter(|_| row.test.probe.is_none())?;
    let is_relaxed = |overload: &Overload| {
        overload.function == 0 && spec.relaxed.iter().any(|r| r.gentypes.contains(overload.gentype))
    };
    let present = Vec::from_iter(row.overloads.iter().copied().filter(is_relaxed));
    let (c_names, precise): (Vec<_>, Vec<_>) = row.c_names.iter().cloned().partition(|function| function.is_relaxed);
    let is_plain =
        !row.test.across_lanes && judged.slots[1..].iter().all(|slot| slot.is_input && slot.element.is_floating());
    let meanings = Vec::from_iter(
        precise.into_iter().filter(|function| is_plain && function.abi == LIBM).map(|function| function.name),
    );
    let ordinary = |slot: &Slot| {
        let (low, high) = if slot.element.is_floating() { (0.25, 1.5) } else { (1.0, 3.0) };
        let own = row.intervals.iter().find(|interval| interval.is_domain && interval.parameter.text == slot.name);
        let parameter = Snippet { text: slot.name.clone(), span: row.test.span.clone() };
        match own {
            Some(own) if own.low > high || own.high < low => own.clone(),
            _ => Interval {
                parameter,
                low: own.map_or(low, |o| o.low.max(low)),
                high: own.map_or(high, |o| o.high.min(high)),
                is_domain: true,
            },
        }
    };
    let intervals = judged.slots.iter().filter(|slot| slot.is_input).map(ordinary).collect();
    (!present.is_empty() || !meanings.is_empty()).then(|| TestRow {
        kind: Kind::OtherNames,
        intervals,
        present,
        c_names,
        meanings,
        ..row.clone()
    })
}

/// A test with no reference of its own borrows the inputs and the reference of the first that covers each overload.
fn property_rows<'a>(
    spec: &'a Spec,
    test: &'a Test,
    selected: &[Overload],
    property: &Property,
) -> Fallible<Vec<TestRow<'a>>> {
    let at = |failure: String| format!("{}: {failure}", property.text.span.place());
    let mut left = selected.to_vec();
    let mut rows = Vec::new();
    let lenders = spec.tests.iter().filter(|lender| lender.probe.is_none());
    for base in [test].into_iter().chain(lenders).filter(|base| base.reference.is_some()) {
        let covered = Vec::from_iter(left.extract_if(.., |overload| base.selection.contains(*overload)));
        rows.extend(grouped(spec, base, &covered)?);
    }
    if let Some(&overload) = left.first() {
        return Err(at(format!("a property needs a [test] with a reference for {}", spec.describe(overload))));
    }
    for row in &mut rows {
        let slots = row.judged.as_ref().map_or(&[][..], |judged| &judged.slots);
        let is_real = |name: &str| slots.iter().any(|s| s.name == name && s.element.is_floating() && s.array.is_none());
        let needs_reals = !matches!(property.kind, PropertyKind::Exact | PropertyKind::Agrees);
        if needs_reals && !(is_real("result") && is_real(&property.text.text)) {
            let (kind, function) = (property.kind.name(), spec.describe(row.overloads[0]));
            return Err(at(format!("`{kind}` needs a floating parameter and result, lane by lane, unlike {function}")));
        }
        if !std::ptr::eq(row.test, test) {
            let is_replaced = |old: &Interval| {
                test.intervals.iter().any(|new| new.is_domain && new.parameter.text == old.parameter.text)
            };
            row.intervals.retain(|interval| !is_replaced(interval));
            row.intervals.extend(test.intervals.iter().cloned());
        }
        row.kind = Kind::Property(property.clone());
    }
    Ok(rows)
}

/// What tells apart the many overloads of a function that takes a kernel's arguments. Empty for any other.
fn handle_types(signature: &Signature) -> String {
    let types = Vec::from_iter(signature.parameters.iter().map(|parameter| parameter.ty.to_string()));
    if types.iter().any(|ty| is_kernel_argument(ty)) { format!("({})", types.join(", ")) } else { String::new() }
}

fn judged(test: &Test, subject: &Signature, gentype: Gentype) -> Fallible<Judged> {
    let result = Parameter { name: "result".to_owned(), ty: subject.result, pointer: None };
    let slot = |(index, parameter): (usize, &Parameter)| {
        let is_output = parameter.pointer.is_some() && subject.is_output(parameter);
        let stored = stored_type(parameter.ty, gentype).filter(|_| parameter.pointer.is_none() || is_output);
        let stored =
            stored.ok_or_else(|| format!("a reference cannot judge `{}`; test it with a probe", parameter.name))?;
        let is_input = index > 0 && !is_output;
        let is_vector = parameter.ty.follows_width() || stored.width > 1;
        let breaks_lanes = (is_vector && !parameter.ty.follows_width())
            || (!is_input && !is_vector && subject.parameters.iter().any(|p| p.ty.follows_width()));
        if breaks_lanes && !test.across_lanes {
            return Err(format!("`{}` does not have the gentype's lanes; set `across_lanes = true`", parameter.name));
        }
        Ok(Slot {
            name: parameter.name.clone(),
            element: stored.element,
            is_input,
            is_uniform: is_input && !is_vector && !test.across_lanes && subject.types().any(Type::follows_width),
            array: (test.across_lanes && is_vector).then_some(stored.width),
        })
    };
    let slots: Vec<Slot> =
        [&result].into_iter().chain(&subject.parameters).enumerate().map(slot).collect::<Fallible<_>>()?;
    if slots.len() > MAX_SLOTS {
        return Err(format!("a reference can judge at most {} parameters", MAX_SLOTS - 1));
    }
    let outputs = slots.iter().filter(|slot| !slot.is_input).count();
    let has_estimate =
        !test.across_lanes && test.estimate.as_ref().is_some_and(|text| split(&text.text).len() == outputs);
    Ok(Judged { ulp: limit(test, gentype).unwrap_or(0.0), slots, has_estimate })
}
