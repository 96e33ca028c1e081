//! The functions that the ABIs export, each of which calls one overload of a builtin.

use super::Units;
use super::condition::Condition;
use super::layout::{self, INTERNAL_PREFIX};
use super::macros::TRAITS_HEADER;
use super::unit::{CFunction, CParameter, Kind, Owner, Prototype, Section, Unit};
use crate::language::name::Name;
use crate::language::signature::{Parameter, Pointer, Signature, Type};
use crate::language::types::{AddressSpace, Element, Gentype};
use crate::model::{Abi, LIBM, Library, STRUCT_RESULT, Spec};
use crate::resolve::relaxed;
use std::collections::{BTreeMap, BTreeSet};

pub struct CSymbol<'a> {
    pub name: String,
    /// The builtin or helper that it calls.
    pub callee: String,
    pub gentype: Gentype,
    pub(crate) abi: &'a str,
    signature: &'a Signature,
    /// C's spelling of the result's type, where it is not OpenCL C's.
    result: Option<&'a str>,
}

/// One source for each ABI that names some of the spec's overloads.
pub fn units(library: &Library, index: usize, abis: &[Abi]) -> Units {
    let spec = &library.specs[index];
    let mut units: BTreeMap<&str, Unit> = BTreeMap::new();
    for symbol in CSymbol::all_of(spec) {
        let unit = units.entry(symbol.abi).or_default();
        unit.includes.insert(layout::header(spec));
        unit.includes.extend(symbol.elements().contains(&Element::Half).then(|| TRAITS_HEADER.to_owned()));
        unit.sections.push(symbol.definition(abis.iter().find(|abi| abi.name == symbol.abi)));
    }
    if let Some(unit) = units.get_mut(LIBM) {
        unit.includes.extend(relaxed::variants(library, spec).map(|variant| layout::header(&library.specs[variant])));
    }
    let owner = Some(Owner { spec: index, written_in: spec.path.clone() });
    let placed = |(abi, unit)| {
        (layout::abi_source_path(abi, spec), Unit { kind: Kind::AbiSource, owner: owner.clone(), ..unit })
    };
    units.into_iter().map(placed).collect()
}

impl<'a> CSymbol<'a> {
    /// The spec's names in every ABI, then the entry points of its relaxed variants.
    pub fn all_of(spec: &'a Spec) -> impl Iterator<Item = Self> {
        let named = spec.c_names.iter().map(|c_name| {
            let (signature, gentype) = (&spec.functions[c_name.function].signature, c_name.gentype);
            let (name, callee) = (c_name.name.text.clone(), signature.name.at(gentype));
            Self { name, callee, gentype, abi: c_name.abi(), signature, result: c_name.result.as_deref() }
        });
        let relaxed = spec.relaxed.iter().flat_map(move |relaxed| {
            relaxed.gentypes.filter(has_c_type).iter().map(move |gentype| {
                let (name, callee) = (relaxed_c_name(spec, gentype), relaxed.callee.text.clone());
                Self { name, callee, gentype, abi: LIBM, signature: &spec.functions[0].signature, result: None }
            })
        });
        named.chain(relaxed)
    }

    /// The result's type, then each parameter's.
    pub fn types(&self) -> Vec<String> {
        let Prototype { result, parameters, .. } = self.prototype();
        [result].into_iter().chain(parameters.into_iter().map(|parameter| parameter.r#type)).collect()
    }

    /// As a caller declares it.
    pub(crate) fn prototype(&self) -> Prototype {
        self.prototype_in(None)
    }

    fn prototype_in(&self, open_space: Option<AddressSpace>) -> Prototype {
        let open_space = open_space.map(AddressSpace::name);
        let parameter = |parameter: &Parameter| {
            let pointer = parameter
                .pointer
                .map(|pointer| Pointer { space: pointer.space.filter(|_| self.abi != LIBM), ..pointer });
            let r#type = Parameter { pointer, ..parameter.clone() }.spell_type(&self.spell(parameter.ty), open_space);
            CParameter { r#type, name: parameter.name.clone() }
        };
        let result = match self.result {
            Some(STRUCT_RESULT) => {
                let outputs = self.signature.parameters.iter().filter(|p| self.is_returned(p));
                let fields: String = outputs.map(|p| format!(" {} {};", p.ty.at(self.gentype), p.name)).collect();
                let (ty, name) = (self.signature.result.at(self.gentype), self.signature.unused_name("value"));
                format!("struct {}_result {{ {ty} {name};{fields} }}", self.name)
            }
            result => result.map_or_else(|| self.spell(self.signature.result), str::to_owned),
        };
        let parameters = self.signature.parameters.iter().filter(|p| !self.is_returned(p)).map(parameter).collect();
        Prototype { result, name: self.name.clone(), parameters, ..Prototype::default() }
    }

    /// Whether it is an output that the result holds.
    fn is_returned(&self, parameter: &Parameter) -> bool {
        self.result == Some(STRUCT_RESULT) && self.signature.is_output(parameter)
    }

    fn definition(&self, abi: Option<&Abi>) -> Section {
        let &Self { signature, gentype, .. } = self;
        let all = signature.unused_name("all");
        let argument = |parameter @ Parameter { name, ty, .. }: &Parameter| match self.is_complex(*ty) {
            _ if self.is_returned(parameter) => format!("&{all}.{name}"),
            true => format!("({})(__real__ {name}, __imag__ {name})", ty.at(gentype)),
            false => name.clone(),
        };
        let arguments: Vec<String> = signature.parameters.iter().map(argument).collect();
        let callee = format!("{INTERNAL_PREFIX}{}", self.callee);
        let callee = if Name::parse(&self.callee).as_cast().is_some() { format!("({callee})") } else { callee };
        let call = format!("{callee}({})", arguments.join(", "));
        let body = match signature.result {
            Type::VOID => vec![format!("{call};")],
            _ if self.result == Some(STRUCT_RESULT) => vec![
                format!("struct {}_result {all} = {{}};", self.name),
                format!("{all}.{} = {call};", signature.unused_name("value")),
                format!("return {all};"),
            ],
            ty if self.is_complex(ty) => vec![
                format!("{} pair = {call};", ty.at(gentype)),
                "return __builtin_complex(pair.x, pair.y);".to_owned(),
            ],
            _ => vec![format!("return {call};")],
        };
        let mut prototype = self.prototype_in(abi.and_then(|abi| abi.address_space));
        prototype.inline = abi.and_then(|abi| abi.inline);
        // C's `long long` is OpenCL C's `long`.
        if self.abi == LIBM {
            prototype.result = self.spell(signature.result);
        }
        let extensions = self.elements().into_iter().filter_map(Element::extension).map(Condition::defined);
        Section {
            condition: extensions.fold(Condition::ALWAYS, Condition::and),
            functions: vec![CFunction { prototype, body: Some(body.into_iter().map(Some).collect()), places: None }],
        }
    }

    fn elements(&self) -> BTreeSet<Element> {
        let words = self.signature.types().filter_map(Type::word);
        words.map(|word| word.at(self.gentype).element).chain([self.gentype.element]).collect()
    }

    /// Whether C sees the type as a complex number, which a body holds as a pair.
    fn is_complex(&self, ty: Type) -> bool {
        let is_pair = |gentype: Gentype| gentype.width == 2 && gentype.element.is_floating();
        self.abi == LIBM && matches!(ty, Type::Value(word) if is_pair(word.at(self.gentype)))
    }

    fn spell(&self, ty: Type) -> String {
        match ty.word().map(|word| word.at(self.gentype)) {
            Some(pair) if self.is_complex(ty) => format!("{} _Complex", pair.element.name()),
            Some(Gentype { element, width: 1 }) if element.is_unsigned() && matches!(ty, Type::Value(_)) => {
                format!("unsigned {}", element.signed().name())
            }
            _ => ty.at(self.gentype),
        }
    }
}

pub fn has_c_type(gentype: Gentype) -> bool {
    gentype.width == 1 && gentype.element != Element::Half
}

pub fn relaxed_c_name(spec: &Spec, gentype: Gentype) -> String {
    format!("{INTERNAL_PREFIX}relaxed_{}_{gentype}", spec.functions[0].signature.name)
}
