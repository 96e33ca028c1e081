//! Declarations and definitions, grouped under the condition that each needs.

use super::condition::{self, Condition, ELEMENT_BITS, GENERIC_DISTINCT, GENERIC_SUPPORTED, PRIVATE};
use super::fold;
use super::layout::INTERNAL_PREFIX;
use super::macros::{Calls, Macros, TRAITS_HEADER};
use super::passes::ADDRESS_SPACE;
use super::unit::{CFunction, CParameter, Prototype, Role, Section};
use crate::language::name::Name;
use crate::language::signature::{Parameter, Signature, Type};
use crate::language::types::{AddressSpace, Element, Gentypes};
use crate::language::word::Base;
use crate::model::{Function, Spec};
use crate::resolve::{Definition, Origin, Spaces, forward};
use std::collections::BTreeSet;

/// Collects the sections of one file, and the headers that they need.
#[derive(Clone)]
pub struct Sections<'a> {
    spec: &'a Spec,
    visited: Gentypes,
    /// The functions of the spec's preambles.
    plain: BTreeSet<String>,
    pub list: Vec<Section>,
    pub headers: BTreeSet<String>,
}

impl<'a> Sections<'a> {
    pub fn new(spec: &'a Spec, visited: Gentypes, plain: BTreeSet<String>) -> Self {
        Self { spec, visited, plain, list: Vec::new(), headers: BTreeSet::new() }
    }

    pub fn declare(&mut self, function: &Function, role: Role) {
        let prefix = if role == Role::Import { "" } else { INTERNAL_PREFIX };
        let prototype = Prototype { role, ..self.prototype(prefix, &function.signature, function.gentypes) };
        let condition = self.condition(function, function.gentypes, false);
        self.push(condition, CFunction { prototype, ..CFunction::default() });
    }

    /// The public function, which calls the internal one whose name is its own after `prefix`.
    pub fn forward(&mut self, function: &Function, prefix: &str) {
        let Function { signature, gentypes, .. } = function;
        let inline = self.spec.inline.filter(|&forced| forced);
        let prototype = Prototype { inline, ..self.prototype("", signature, *gentypes) };
        let body = self.body(
            &forward(signature, &format!("{prefix}{}", signature.name)),
            *gentypes,
            *gentypes,
            Calls::Forwarded,
        );
        let condition = self.condition(function, *gentypes, true);
        self.push(condition, CFunction { prototype, body: Some(body), places: None });
    }

    /// Defines those of the definition's overloads that are for `gentypes`, where `also` holds.
    pub fn define(&mut self, definition: &Definition, gentypes: Gentypes, also: Condition) {
        if gentypes.is_empty() {
            return;
        }
        let function = &self.spec.functions[definition.function];
        let prototype =
            Prototype { inline: self.spec.inline, ..self.prototype(INTERNAL_PREFIX, &function.signature, gentypes) };
        let (calls, written) = match &definition.origin {
            Origin::Import => {
                self.declare(function, Role::Import);
                (Calls::Runtime, &function.span)
            }
            Origin::Lanes => (Calls::Forwarded, &function.span),
            Origin::Written(snippet) | Origin::Builtin(snippet) => (Calls::Internal, &snippet.span),
            _ => (Calls::Internal, &function.span),
        };
        let body = self.body(&definition.text, gentypes, definition.claimed, calls);
        let space = match definition.spaces {
            Spaces::All => Condition::ALWAYS,
            Spaces::Private => Condition::defined(PRIVATE),
            Spaces::AllButPrivate => Condition::undefined(PRIVATE),
        };
        let condition = also.and(space).and(self.condition(function, gentypes, true));
        let places = Some((function.span.clone(), written.clone()));
        self.push(condition, CFunction { prototype, body: Some(body), places });
    }

    /// True for these gentypes, among those that the iterators visit.
    pub fn selecting(&mut self, gentypes: Gentypes) -> Condition {
        let condition =
            if self.spec.generic { condition::selecting(gentypes, self.visited) } else { Condition::ALWAYS };
        self.headers.extend(condition.spell(false).contains(ELEMENT_BITS).then(|| TRAITS_HEADER.to_owned()));
        condition
    }

    fn push(&mut self, condition: Condition, function: CFunction) {
        match self.list.iter_mut().find(|section| section.condition == condition) {
            Some(section) => section.functions.push(function),
            None => self.list.push(Section { condition, functions: vec![function] }),
        }
    }

    fn prototype(&mut self, prefix: &str, signature: &Signature, gentypes: Gentypes) -> Prototype {
        if named_elements(signature).contains(&Element::Half) {
            self.headers.insert(TRAITS_HEADER.to_owned());
        }
        let macros = &mut Macros { gentypes, headers: &mut self.headers };
        prototype(macros.function(prefix, &signature.name), signature, ADDRESS_SPACE, macros)
    }

    fn body(&mut self, text: &str, gentypes: Gentypes, claimed: Gentypes, calls: Calls) -> Vec<Option<String>> {
        let mut lines = fold::lines(text, gentypes);
        let kept = Vec::from_iter(lines.iter().flatten().map(String::as_str)).join("\n");
        let code = Macros { gentypes, headers: &mut self.headers }.body(&kept, claimed, calls, &self.plain);
        lines.iter_mut().flatten().zip(code.lines()).for_each(|(line, code)| code.clone_into(line));
        lines
    }

    fn condition(&mut self, function: &Function, gentypes: Gentypes, defines: bool) -> Condition {
        let signature = &function.signature;
        let mut condition = self.selecting(gentypes);
        for extension in named_elements(signature).into_iter().filter_map(Element::extension) {
            condition = condition.and(Condition::defined(extension));
        }
        if signature.parameters.iter().any(|p| p.pointer.is_some_and(|p| p.space == Some(AddressSpace::Generic))) {
            let clashes = |other: &Function| {
                other.signature != *signature && without_generic(&other.signature) == without_generic(signature)
            };
            let guard =
                if defines && self.spec.functions.iter().any(clashes) { GENERIC_DISTINCT } else { GENERIC_SUPPORTED };
            condition = condition.and(Condition::NonZero(guard));
        }
        condition
    }
}

/// That of an overloaded definition. A pointer that names no address space is in `open_space`.
pub fn prototype(name: String, signature: &Signature, open_space: &str, macros: &mut Macros) -> Prototype {
    let parameter =
        |p: &Parameter| CParameter { r#type: p.spell_type(&macros.ty(p.ty), Some(open_space)), name: p.name.clone() };
    let parameters = signature.parameters.iter().map(parameter).collect();
    Prototype { overloaded: true, result: macros.ty(signature.result), name, parameters, ..Prototype::default() }
}

/// The element types that the signature names outright. A pointer to `half` needs no extension, so is left out.
fn named_elements(signature: &Signature) -> BTreeSet<Element> {
    let is_storage = |ty: Type| ty.to_string() == Element::Half.name();
    let parameters = signature.parameters.iter().filter(|p| p.pointer.is_none() || !is_storage(p.ty));
    let words = parameters.map(|p| p.ty).chain([signature.result]).filter_map(Type::word);
    words.filter_map(|word| if let Base::Fixed(element) = word.base { Some(element) } else { None }).collect()
}

/// What tells overloads apart on a target whose generic pointers are private ones.
fn without_generic(signature: &Signature) -> (&Name, Vec<(Type, Option<AddressSpace>)>) {
    let space = |space| if space == AddressSpace::Generic { AddressSpace::Private } else { space };
    (&signature.name, signature.parameters.iter().map(|p| (p.ty, p.pointer.and_then(|p| p.space).map(space))).collect())
}
