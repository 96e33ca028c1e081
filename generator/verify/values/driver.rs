//! The OpenCL C side of the harness: a function for each overload that calls it on a frame of slots.

use super::plan::TestRow;
use super::subject::{split, stored_type, subject};
use crate::language::signature::{Signature, Type};
use crate::language::word::Base;
use crate::model::{Overload, PropertyKind, Snippet, Spec, Test};
use crate::render::{INTERNAL_PREFIX, translate};
use crate::toolchain::Fallible;
use crate::verify::Run;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};

const SLOT_BYTES: usize = 128;

/// One function that the harness calls.
pub struct Entry {
    pub symbol: String,
    /// For failures.
    pub description: String,
    /// Samples in one call.
    pub width: u8,
    /// A function that must give the same bits.
    pub twin: Option<String>,
}

pub struct Driver<'a> {
    run: &'a Run<'a>,
    pub spec: &'a Spec,
    pub text: String,
    /// The other specs that probes and cases call.
    pub callees: RefCell<BTreeSet<usize>>,
    symbols: usize,
    /// By their text. The rows of properties call the same functions as that of the limit.
    defined: HashMap<String, String>,
    /// Goes before each function of the row in hand.
    attributes: &'static str,
}

impl<'a> Driver<'a> {
    pub fn new(run: &'a Run<'a>, spec: &'a Spec) -> Self {
        Self {
            run,
            spec,
            text: String::new(),
            callees: RefCell::default(),
            symbols: 0,
            defined: HashMap::new(),
            attributes: "",
        }
    }

    pub fn begin(&mut self, row: &TestRow) {
        // The builtins are optimised either way. A case must also be folded, and a helper is inlined into its caller.
        self.attributes = if row.is_cases || self.spec.helper { "" } else { "__attribute__((optnone)) " };
    }

    pub fn entry(&mut self, row: &TestRow, overload: Overload) -> Fallible<Entry> {
        let test = row.test;
        let subject = subject(self.spec, test, overload.function)?;
        let gentype = overload.gentype;
        let slot = |ty: Type, index: usize| {
            let stored = stored_type(ty, gentype).map(|stored| stored.to_string()).unwrap_or_default();
            format!("*(private {stored} *)(frame + {})", index * SLOT_BYTES)
        };
        let arguments = subject.parameters.iter().enumerate().map(|(index, parameter)| match parameter.pointer {
            Some(_) => format!(
                "({})(size_t)(frame + {})",
                parameter.type_at(gentype, overload.space),
                (index + 1) * SLOT_BYTES
            ),
            None => format!("({}){}", parameter.ty.at(gentype), slot(parameter.ty, index + 1)),
        });
        let arguments = arguments.collect::<Vec<_>>().join(", ");
        let call = format!("{}({arguments})", self.callee(test, &subject, overload)?);
        let store = |ty: Type, index: usize, value: &str| match ty {
            Type::VOID => format!("{value};"),
            Type::Value(word) if word.base == Base::Relational && gentype.width > 1 => {
                format!("{} = -__builtin_convertvector({value}, long{});", slot(ty, index), gentype.width)
            }
            _ => format!("{} = {value};", slot(ty, index)),
        };
        let statement = store(subject.result, 0, &call);
        let mut twin = None;
        if let Some(property) = row.property.as_ref().filter(|property| property.kind == PropertyKind::Agrees) {
            let (outputs, inputs): (Vec<_>, Vec<_>) =
                (1..).zip(&subject.parameters).partition(|(_, p)| p.pointer.is_some());
            let mut body = statement.clone();
            body.extend(
                inputs.iter().map(|&(index, p)| format!(" {} {} = {};", p.ty.at(gentype), p.name, slot(p.ty, index))),
            );
            body.push_str(&format!("\n{}\n", property.text.span.line_directive()));
            let expressions = self.concrete(&property.text, &property.text.text, overload)?;
            let expressions = split(&expressions);
            if expressions.len() != outputs.len() + 1 || expressions.iter().all(|&expression| expression == "_") {
                let place = property.text.span.place();
                return Err(format!(
                    "{place}: `agrees` gives the result, then each output; `_` leaves out any but not all"
                ));
            }
            let results = [(0, subject.result)].into_iter().chain(outputs.iter().map(|&(index, p)| (index, p.ty)));
            let checked = results.zip(expressions).filter(|&(_, expression)| expression != "_");
            body.extend(checked.map(|((index, ty), expression)| store(ty, index, expression)));
            twin = Some(self.define(&body));
        }
        let is_lanewise = !test.across_lanes && subject.types().any(Type::follows_width);
        let symbol = self.define(&statement);
        Ok(Entry {
            symbol,
            twin,
            description: self.spec.describe(overload),
            width: if is_lanewise { gentype.width } else { 1 },
        })
    }

    /// Adds a function that the harness can call, and gives its name.
    pub fn define(&mut self, body: &str) -> String {
        if let Some(symbol) = self.defined.get(body) {
            return symbol.clone();
        }
        let symbol = self.symbol("entry");
        self.defined.insert(body.to_owned(), symbol.clone());
        self.text.push_str(&format!("{}void {symbol}(private char *frame) {{ {body} }}\n", self.attributes));
        symbol
    }

    /// The name to call for an overload. If the test has a probe, this defines one for the overload.
    pub fn callee(&mut self, test: &Test, subject: &Signature, overload: Overload) -> Fallible<String> {
        let Some(probe) = &test.probe else { return Ok(self.function_name(subject.name.at(overload.gentype))) };
        let symbol = self.symbol("probe");
        let parameters: Vec<_> =
            subject.parameters.iter().map(|p| p.type_at(overload.gentype, overload.space) + &p.name).collect();
        let parameters = if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") };
        let body = self.concrete(&probe.body, &probe.body.text, overload)?;
        let (result, line) = (subject.result.at(overload.gentype), probe.body.span.line_directive());
        self.text
            .push_str(&format!("{}static {result} {symbol}({parameters}) {{\n{line}\n{body}\n}}\n", self.attributes));
        Ok(symbol)
    }

    /// `text`, which is part of `snippet`, as OpenCL C for one overload.
    pub fn concrete(&self, snippet: &Snippet, text: &str, overload: Overload) -> Fallible<String> {
        let filled = self.spec.functions[overload.function].member.fill(text);
        let name = |name: String| {
            // The spec that defines a cast's name calls its own function by it.
            let is_own = self.run.specs_by_name.get(&name).into_iter().flatten().any(|&spec| self.is_subject(spec));
            let cast = translate::builtin_cast(name.clone());
            if cast != name && !is_own { cast } else { self.function_name(name) }
        };
        translate::concrete(&filled, overload.gentype, overload.space, name)
            .map_err(|e| format!("{}: {}", snippet.span.place(), e.message))
    }

    fn is_subject(&self, spec: usize) -> bool {
        self.run.sources.resolved.library.specs[spec].path == self.spec.path
    }

    fn function_name(&self, name: String) -> String {
        let specs = self.run.specs_by_name.get(&name).map_or(&[][..], Vec::as_slice);
        self.callees.borrow_mut().extend(specs);
        let is_helper = specs.iter().any(|&spec| self.run.sources.resolved.library.specs[spec].helper);
        if is_helper { format!("{INTERNAL_PREFIX}{name}") } else { name }
    }

    fn symbol(&mut self, kind: &str) -> String {
        self.symbols += 1;
        format!("clcgen_{kind}_{}", self.symbols)
    }
}
