//! Makes IR for any target into IR for the host, with calls to the harness where the host could not stand in.

use super::models::{Models, SYMBOL_PREFIX};
use super::rewritten::Rewritten;
use crate::toolchain::ir::{self, Operation};
use crate::toolchain::{Fallible, unmangled};
use crate::verify::some_of;
use std::collections::{BTreeSet, HashMap};

/// The harness's `BORDER`.
const BORDER: &str = "end of a local variable";
/// The values of `memory_order`.
const ORDERS: [(&str, u8); 6] =
    [("unordered", 0), ("monotonic", 0), ("acquire", 2), ("release", 3), ("acq_rel", 4), ("seq_cst", 5)];

#[derive(Debug, Clone, Copy, Default, Hash)]
pub struct Changes {
    /// The IR is for another machine.
    pub is_foreign: bool,
    /// Every multiply and add may fuse.
    pub contracts: bool,
    /// `mad` is a product and a sum, whatever the host has.
    pub splits_mad: bool,
    /// Another work-item may run before each of the library's stores.
    pub interleaves: bool,
}

struct Retargeter<'a> {
    models: &'a Models,
    changes: Changes,
    metadata: HashMap<&'a str, &'a str>,
    /// The functions that the module calls and does not define.
    declared: BTreeSet<&'a str>,
    unmodelled: BTreeSet<String>,
    out: Rewritten,
}

pub fn retarget(text: &str, models: &Models, changes: Changes) -> Fallible<String> {
    let text = if changes.is_foreign { &with_one_memory(text) } else { text };
    let metadata = text.lines().filter(|line| line.starts_with('!')).filter_map(|line| line.split_once(" = "));
    let declared = text.lines().filter(|line| line.starts_with("declare ")).filter_map(ir::global_name);
    let mut retargeter = Retargeter {
        models,
        changes,
        metadata: metadata.collect(),
        declared: declared.map(|(name, _)| name).collect(),
        unmodelled: BTreeSet::new(),
        out: Rewritten::default(),
    };
    let mut is_library = false;
    let mut replaced = Vec::new();
    for line in text.lines() {
        if line.starts_with("define ") {
            is_library = !line.contains("@clcgen_");
        }
        if line.starts_with("  ") {
            retargeter.instruction(line, is_library);
        } else if line.starts_with("attributes ") {
            retargeter.out.line(&attributes(line, changes.is_foreign));
        } else if line.starts_with('@') {
            replaced.extend(retargeter.variable(line));
        } else if !(changes.is_foreign && line.starts_with("target ")) {
            retargeter.out.line(line);
        }
    }
    if !retargeter.unmodelled.is_empty() {
        let names = Vec::from_iter(retargeter.unmodelled.iter().map(|name| format!("`{name}`")));
        return Err(format!("no model of {}; add one under {}", some_of(&names, ", "), models.folder));
    }
    let rename = |text: String, name: &str| {
        [',', ' ', ')']
            .iter()
            .fold(text, |text, end| text.replace(&format!("@{name}{end}"), &format!("@\"{SYMBOL_PREFIX}{name}\"{end}")))
    };
    Ok(replaced.into_iter().fold(retargeter.out.finish(), rename))
}

/// With no address spaces, calling conventions or opaque types.
fn with_one_memory(text: &str) -> String {
    let text = ir::replace_bracketed(&text.replace(", addrspace(", " addrspace("), " addrspace(", "");
    let mut text = ir::replace_bracketed(&text, "target(\"", "ptr").replace("addrspacecast", "bitcast");
    let heads = text.lines().filter(|line| line.starts_with("define ") || line.starts_with("declare "));
    let words = heads.flat_map(|line| line.split('@').next().unwrap_or_default().split(' '));
    let is_convention = |word: &&str| ["_func", "_kernel", "_device"].iter().any(|end| word.ends_with(end));
    for convention in BTreeSet::from_iter(words.filter(is_convention).map(|word| format!(" {word} "))) {
        text = text.replace(&convention, " ");
    }
    text
}

/// A function that now calls the harness is no longer free of effects.
fn attributes(line: &str, is_foreign: bool) -> String {
    let Some((head, list)) = line.strip_suffix('}').and_then(|line| line.split_once('{')) else {
        return line.to_owned();
    };
    let goes = |word: &str| {
        ["memory(", "speculatable", "nosync"].iter().any(|start| word.starts_with(start))
            || (is_foreign && word.starts_with("\"target-"))
    };
    let kept = Vec::from_iter(ir::split(list, b' ').into_iter().filter(|word| !goes(word)));
    format!("{head}{{ nounwind {} }}", kept.join(" "))
}

impl Retargeter<'_> {
    /// Gives its name, if a model takes its place.
    fn variable<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        let name = ir::global_name(line).map(|(name, _)| name).filter(|name| self.models.has(name));
        let parts = ir::split(line, b',');
        let unset = parts[0].strip_suffix(" undef").or(parts[0].strip_suffix(" poison"));
        match (name, unset.and_then(|text| text.split_once(" global "))) {
            // It keeps its first value until the model writes another.
            (Some(name), _) => {
                let value = [" constant ", " global "].iter().find_map(|word| parts[0].split_once(word));
                self.out.line(&match value
                    .filter(|(head, _)| !head.split(' ').any(|word| matches!(word, "external" | "extern_weak")))
                {
                    Some((_, value)) => format!("@{name} = weak externally_initialized global {value}"),
                    None => format!("@{name} = external global i8"),
                });
            }
            // Only local memory has no first value. The harness sees a write past its end.
            (None, Some((head, ty))) => {
                let border = format!("[{} x i8]", BORDER.len() + 1);
                let value = format!("<{{ {ty}, {border} }}> <{{ {ty} zeroinitializer, {border} c\"{BORDER}\\00\" }}>");
                self.out.line(&format!(
                    "{head} externally_initialized global {value}, section \"clcgen_local\", align 128"
                ));
            }
            (None, None) => self.out.line(line),
        }
        name
    }

    fn instruction(&mut self, line: &str, is_library: bool) {
        let (assignment, text) = ir::instruction(line);
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        let is_atomic = rest.starts_with("atomic ");
        match word {
            "call" | "tail" | "notail" if ir::call(line).is_some_and(|call| self.call(&call)) => {}
            "fdiv" | "frem" if ir::binary(line).is_some_and(|operation| self.arithmetic(&operation)) => {}
            "fadd" | "fsub" | "fmul" if self.changes.contracts => {
                self.out.line(&format!("  {assignment}{word} contract {rest}"))
            }
            "fence" | "atomicrmw" | "cmpxchg" => self.access(line, word),
            "load" | "store" if is_atomic => self.access(line, &format!("{word} atomic")),
            "store" if is_library && self.changes.interleaves => {
                self.out.call("", "void", "clcgen_give_way", &[]);
                self.out.line(line);
            }
            _ => self.out.line(line),
        }
    }

    fn arithmetic(&mut self, operation: &Operation) -> bool {
        let element = ir::vector(operation.result).map_or(operation.result, |(_, element)| element);
        self.call_model(operation, &format!("{}.{}", operation.name, ir::suffix(element).unwrap_or_default()))
    }

    /// Whether the call has been replaced.
    fn call(&mut self, call: &Operation) -> bool {
        if !call.is_assembly && !self.declared.contains(call.name) {
            return false;
        }
        if call.is_assembly && (call.name.is_empty() || !self.changes.is_foreign) {
            return self.empty_assembly(call);
        }
        if self.changes.splits_mad
            && call.name.starts_with("llvm.fmuladd.")
            && let [(ty, a), (_, b), (_, c)] = call.arguments[..]
        {
            let product = self.out.name();
            self.out.line(&format!("  {product} = fmul {ty} {a}, {b}"));
            self.out.line(&format!("  {}fadd {ty} {product}, {c}", call.assignment));
            return true;
        }
        if call.name.starts_with("llvm.prefetch") {
            self.out.call("", "void", "clcgen_prefetch", &call.arguments[..1]);
            return true;
        }
        let scalar =
            |part: &str| match part.strip_prefix('v').map(|rest| rest.trim_start_matches(|c: char| c.is_ascii_digit()))
            {
                Some(element) if element.len() + 1 < part.len() => element.to_owned(),
                _ => part.to_owned(),
            };
        let by_lane = Vec::from_iter(call.name.split('.').map(scalar)).join(".");
        let plain = unmangled(call.name);
        let types = [call.result].into_iter().chain(call.arguments.last().map(|&(ty, _)| ty));
        let typed = types.filter_map(ir::suffix).map(|suffix| format!("{plain}.{suffix}"));
        let mut names = [call.name.to_owned(), by_lane].into_iter().chain(typed).chain([plain.to_owned()]);
        let is_modelled = names.any(|name| self.call_model(call, &name));
        if !is_modelled && (call.is_assembly || self.models.is_needed_for(call.name)) {
            self.unmodelled.insert(call.name.to_owned());
        }
        is_modelled
    }

    /// It only hides a value from the optimiser, in a register of the target's.
    fn empty_assembly(&mut self, call: &Operation) -> bool {
        match (self.changes.is_foreign, &call.arguments[..]) {
            (true, _) if call.result == "void" => {}
            (true, &[(ty, value)]) if ty == call.result => self.out.hide(call.assignment, ty, value),
            _ => return false,
        }
        true
    }

    fn call_model(&mut self, operation: &Operation, name: &str) -> bool {
        let Operation { assignment, result, arguments, .. } = operation;
        let symbol = format!("{SYMBOL_PREFIX}{name}");
        match ir::vector(result) {
            _ if !self.models.has(name) => return false,
            _ if operation.is_assembly && result.starts_with('{') => {
                self.out.call_through_memory(assignment, result, &symbol, arguments)
            }
            Some(_) if name != operation.name => self.out.call_by_lane(assignment, result, &symbol, arguments),
            _ => self.out.call(assignment, result, &symbol, arguments),
        }
        true
    }

    /// Follows a fence or an atomic with a call that tells of its scope, its order and its metadata.
    fn access(&mut self, line: &str, instruction: &str) {
        self.out.line(line);
        let (assignment, text) = ir::instruction(line);
        let scope = text.split_once("syncscope(\"").and_then(|(_, rest)| rest.split('"').next()).unwrap_or_default();
        let order_of = |word| ORDERS.iter().find(|&&(name, _)| name == word).map(|&(_, order)| order);
        let order = match text.split([' ', ',']).filter_map(order_of).collect::<Vec<_>>()[..] {
            [success, failure] => {
                let (swapped, order) = (self.out.name(), self.out.name());
                let ty = ir::split(ir::split(text, b',')[1], b' ')[0];
                self.out.line(&format!(
                    "  {swapped} = extractvalue {{ {ty}, i1 }} {}, 1",
                    assignment.trim_end_matches(" = ")
                ));
                self.out.line(&format!("  {order} = select i1 {swapped}, i32 {success}, i32 {failure}"));
                order
            }
            ref orders => orders.first().unwrap_or(&0).to_string(),
        };
        let attached = text.split_once(", !").map_or(String::new(), |(_, attached)| self.expand(attached, 2));
        let symbol = match instruction {
            _ if self.models.has(instruction) => format!("{SYMBOL_PREFIX}{instruction}"),
            "fence" => "clcgen_fence".to_owned(),
            "store atomic" => "clcgen_atomic_store".to_owned(),
            _ => "clcgen_atomic".to_owned(),
        };
        let (scope, attached) = (self.out.string(scope), self.out.string(&attached));
        self.out.call("", "void", &symbol, &[("ptr", &scope), ("i32", &order), ("ptr", &attached)]);
    }

    /// `text`, followed by the metadata nodes that it names.
    fn expand(&self, text: &str, depth: usize) -> String {
        let nodes = text.split([' ', ',', '{', '}']).filter(|_| depth > 0).filter_map(|word| self.metadata.get(word));
        nodes.fold(text.to_owned(), |text, node| text + &self.expand(node, depth - 1))
    }
}
