//! The OpenCL C side of the harness: a function for each overload that calls it on a frame of slots.

use super::c_names::{self, CFunction};
use super::harness::PROBE_HEADER;
use super::plan::{Kind, MAX_SLOTS, TestRow};
use super::runner::Runner;
use super::subject::{split, stored_type, subject};
use crate::language::signature::{Signature, Type};
use crate::language::types::AddressSpace;
use crate::language::word::Base;
use crate::model::{Overload, PropertyKind, Snippet, Spec, Test};
use crate::render::layout::INCLUDE_ROOT;
use crate::render::{self, INTERNAL_PREFIX, translate};
use crate::toolchain::{Fallible, Prototype, Unit};
use std::collections::{BTreeSet, HashMap};

const RELAXED_HEADER: &str = "clc/relaxed_math.h";
pub const SLOT_BYTES: usize = 128;

/// One function that the harness calls.
pub struct Entry {
    pub symbol: String,
    /// For failures.
    pub description: String,
    /// Samples in one call.
    pub width: u8,
    /// A function that must give the same bits.
    pub twin: Option<String>,
    /// C statements that check what a kernel has left in the frames.
    pub afterwards: String,
}

/// Each has a driver and a copy of the library of its own.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Plain,
    /// Tells of its comparisons and its undefined behaviour.
    Watched,
    /// Has the flags of a caller with fast math.
    Hasty,
    /// Its functions are kernels, for a device.
    Device,
}

pub struct Driver<'a> {
    runner: &'a Runner<'a>,
    pub index: usize,
    pub spec: &'a Spec,
    pub purpose: Purpose,
    /// Those whose names the text calls.
    pub abis: BTreeSet<String>,
    text: String,
    /// What is compiled after the header that turns calls into their relaxed variants.
    relaxed_text: String,
    /// The library's functions that the text calls.
    called: BTreeSet<String>,
    /// A function that stands in for the builtin of that name.
    stand_in: Option<(String, String)>,
    symbols: usize,
    /// By their text. The rows of properties call the same functions as that of the limit.
    defined: HashMap<String, String>,
    /// Goes before each function of the row in hand.
    attributes: &'static str,
}

impl<'a> Driver<'a> {
    pub fn new(runner: &'a Runner<'a>, index: usize, purpose: Purpose) -> Self {
        let (text, relaxed_text, called, stand_in, symbols, defined, attributes, abis) = Default::default();
        let spec = &runner.resolved().library.specs[index];
        Self { runner, index, spec, purpose, abis, text, relaxed_text, called, stand_in, symbols, defined, attributes }
    }

    pub fn is_empty(&self) -> bool {
        self.symbols == 0
    }

    /// The specs that define what the text calls.
    pub fn callees(&self) -> BTreeSet<usize> {
        self.called.iter().flat_map(|name| &self.runner.specs_by_name[name]).copied().collect()
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn unit(&self) -> Unit {
        self.unit_after("")
    }

    pub fn unit_after(&self, prelude: &str) -> Unit {
        let specs = &self.runner.resolved().library.specs;
        let fp16 = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";
        let mut text = format!("{fp16}{PROBE_HEADER}#include <clc/internal/clc.h>\n#include <clc/clc_convert.h>\n");
        let mut declared = self.called.clone();
        let relaxed = specs.iter().flat_map(|spec| &spec.relaxed).filter(|_| !self.relaxed_text.is_empty());
        declared.extend(relaxed.map(|relaxed| relaxed.callee.text.clone()));
        let owners = declared.iter().flat_map(|name| &self.runner.specs_by_name[name]).copied();
        let (helpers, public): (BTreeSet<usize>, BTreeSet<usize>) = owners.partition(|&spec| specs[spec].helper);
        text.extend(helpers.iter().map(|&spec| format!("#include <{}>\n", render::header(&specs[spec]))));
        text.push_str(&format!("{fp16}#pragma clang diagnostic ignored \"-Weverything\"\n"));
        for spec in public.into_iter().map(|spec| &specs[spec]) {
            let prototypes = spec.overloads().map(|overload| Prototype::of(spec, overload));
            text.extend(prototypes.filter(|prototype| declared.contains(&prototype.name)).map(|p| p.declaration()));
        }
        text.extend([prelude, &self.text]);
        let header = format!("{INCLUDE_ROOT}{RELAXED_HEADER}");
        if self.relaxed_text.is_empty() {
            return self.runner.sources.unit_of(self.runner.sources.names.respell(text), None, &helpers);
        }
        text.push_str(&format!("#define __FAST_RELAXED_MATH__ 1\n#include <{RELAXED_HEADER}>\n{}", self.relaxed_text));
        self.runner.sources.unit_of(self.runner.sources.names.respell(text), Some(&header), &helpers)
    }

    /// The builtins are optimised either way. A case must also be folded, and fast math must reach into the callee.
    pub fn begin(&mut self, row: &TestRow) {
        let optimises = matches!(row.kind, Kind::Cases) || self.spec.helper || self.purpose == Purpose::Hasty;
        self.attributes = if optimises || self.purpose == Purpose::Device { "" } else { "__attribute__((optnone)) " };
    }

    /// Calls a C function where the row would call its overload.
    pub fn c_entry(&mut self, row: &TestRow, function: &CFunction) -> Fallible<Entry> {
        let wrapper = self.symbol("c");
        self.text.push_str(&c_names::wrapper(self.spec, function, &wrapper));
        self.abis.insert(function.abi.clone());
        let overload = function.overload;
        self.stand_in = Some((self.spec.signature(overload).name.at(overload.gentype), wrapper));
        let entry = self.entry(row, overload);
        self.stand_in = None;
        Ok(Entry {
            description: format!("{}, the C name of {}", function.name, self.spec.describe(overload)),
            ..entry?
        })
    }

    /// The relaxed variants of the row's overloads, as OpenCL C and as C reach them.
    pub fn other_names(&mut self, row: &TestRow) -> Fallible<Vec<Entry>> {
        let mut entries =
            row.c_names.iter().map(|function| self.c_entry(row, function)).collect::<Fallible<Vec<_>>>()?;
        let plain = (
            std::mem::replace(&mut self.text, std::mem::take(&mut self.relaxed_text)),
            std::mem::take(&mut self.defined),
        );
        for &overload in &row.present {
            let variant = self.spec.relaxed.iter().find(|relaxed| relaxed.gentypes.contains(overload.gentype));
            self.called.extend(variant.map(|relaxed| relaxed.callee.text.clone()));
            let entry = self.entry(row, overload)?;
            entries.push(Entry { description: format!("{} under fast math", entry.description), ..entry });
        }
        self.relaxed_text = std::mem::replace(&mut self.text, plain.0);
        self.defined = plain.1;
        Ok(entries)
    }

    pub fn entry(&mut self, row: &TestRow, overload: Overload) -> Fallible<Entry> {
        self.begin(row);
        let test = row.test;
        let subject = subject(self.spec, test, overload.function)?;
        let gentype = overload.gentype;
        let on_device = self.purpose == Purpose::Device;
        let space = if on_device { "global" } else { "private" };
        let slot = |ty: Type, index: usize| {
            let stored = stored_type(ty, gentype).map(|stored| stored.to_string()).unwrap_or_default();
            format!("*({space} {stored} *)(frame + {})", index * SLOT_BYTES)
        };
        let (mut before, mut after) = (String::new(), String::new());
        let arguments = subject.parameters.iter().enumerate().map(|(index, parameter)| match parameter.pointer {
            // A device has no cast from one address space to another.
            Some(pointer) if on_device => {
                let (ty, name, slot) =
                    (parameter.ty.at(gentype), format!("output_{index}"), slot(parameter.ty, index + 1));
                before.push_str(&match pointer.space.or(overload.space) {
                    Some(AddressSpace::Global) => return format!("&{slot}"),
                    Some(AddressSpace::Local) => format!("LOCAL_POINTER({ty}, {name}); *{name} = {slot}; "),
                    _ => format!("{ty} {name}[1] = {{{slot}}}; "),
                });
                after.push_str(&format!(" {slot} = *{name};"));
                format!("({}){name}", parameter.type_at(gentype, overload.space))
            }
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
        let statement = before + &store(subject.result, 0, &call) + &after;
        let mut twin = None;
        if let Some(property) = row
            .property()
            .filter(|property| property.kind == PropertyKind::Agrees && (on_device || self.purpose == Purpose::Plain))
        {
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
        let manner = if self.purpose == Purpose::Hasty { " in a caller with fast math" } else { "" };
        Ok(Entry {
            symbol,
            twin,
            afterwards: String::new(),
            description: self.spec.describe(overload) + manner,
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
        let head = match self.purpose {
            Purpose::Device => {
                format!("KERNEL({symbol}) {{ global char *frame = frames + ITEM * {};", MAX_SLOTS * SLOT_BYTES)
            }
            _ => format!("{}void {symbol}(private char *frame) {{", self.attributes),
        };
        self.text.push_str(&format!("{head} {body} }}\n"));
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
    pub fn concrete(&mut self, snippet: &Snippet, text: &str, overload: Overload) -> Fallible<String> {
        let filled = self.spec.functions[overload.function].member.fill(text);
        let driver = std::cell::RefCell::new(self);
        let name = |name: String| {
            let mut driver = driver.borrow_mut();
            // The spec that defines a cast's name calls its own function by it.
            let is_own = driver.runner.specs_by_name.get(&name).is_some_and(|specs| specs.contains(&driver.index));
            let cast = translate::builtin_cast(name.clone());
            if cast != name && !is_own && !driver.has_own_casts() { cast } else { driver.function_name(name) }
        };
        translate::concrete(&filled, overload.gentype, overload.space, name)
            .map_err(|e| format!("{}: {}", snippet.span.place(), e.message))
    }

    /// An OpenCL driver knows none of the library's macros.
    fn has_own_casts(&self) -> bool {
        self.runner.back_end.is_some_and(|back_end| !back_end.links_library())
    }

    fn function_name(&mut self, name: String) -> String {
        if let Some((_, stand_in)) = self.stand_in.as_ref().filter(|(replaced, _)| *replaced == name) {
            return stand_in.clone();
        }
        let Some(specs) = self.runner.specs_by_name.get(&name) else { return name };
        self.called.insert(name.clone());
        let is_helper = specs.iter().any(|&spec| self.runner.resolved().library.specs[spec].helper);
        if is_helper { format!("{INTERNAL_PREFIX}{name}") } else { name }
    }

    fn symbol(&mut self, kind: &str) -> String {
        self.symbols += 1;
        format!("clcgen_{:?}_{kind}_{}", self.purpose, self.symbols)
    }
}
