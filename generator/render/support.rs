//! The headers that belong to no builtin: type iterators, casts and traits.

use super::{Files, Renderer};
use crate::emit::layout::INCLUDE_ROOT;
use crate::language::constants;
use crate::language::types::{Element, Gentypes, WIDTHS};
use serde::Serialize;

/// Each template under this folder becomes the header of the same path.
const FOLDER: &str = "include/";

#[derive(Serialize)]
struct Types {
    elements: Vec<ElementValues>,
    /// In the order that the iterator visits them.
    floats: Vec<ElementValues>,
    integers: Vec<ElementValues>,
    vector_widths: &'static [u8],
    /// Every property that some element has.
    properties: Vec<&'static str>,
}

#[derive(Serialize)]
struct ElementValues {
    name: &'static str,
    bits: u32,
    extension: Option<&'static str>,
    /// `S` or `U`.
    signedness: &'static str,
    signed: &'static str,
    unsigned: &'static str,
    literal_suffix: &'static str,
    properties: Vec<Property>,
}

#[derive(Serialize)]
struct Property {
    name: &'static str,
    value: String,
}

pub fn files(renderer: &Renderer) -> Files {
    let elements: Vec<_> = Element::ALL.map(element_values).into();
    let properties: indexmap::IndexSet<_> = elements.iter().rev().flat_map(|e| &e.properties).map(|p| p.name).collect();
    let types = Types {
        floats: [Element::Float, Element::Double, Element::Half].map(element_values).into(),
        integers: Gentypes::integers().elements().map(element_values).collect(),
        vector_widths: &WIDTHS[1..],
        properties: properties.into_iter().collect(),
        elements,
    };
    let mut files = Vec::new();
    for template in renderer.templates.paths() {
        if let Some(header) = template.strip_prefix(FOLDER).and_then(|name| name.strip_suffix(".tera")) {
            files.push(renderer.file(format!("{INCLUDE_ROOT}{header}"), template, None, &types)?);
        }
    }
    Ok(files)
}

fn element_values(element: Element) -> ElementValues {
    let types = [
        ("SIGNED_TYPE", Some(element.signed())),
        ("UNSIGNED_TYPE", Some(element.unsigned())),
        ("WIDER_TYPE", element.wider()),
    ];
    let types = types.map(|(name, ty)| (name, ty.map(|ty| ty.name().to_owned())));
    let constants = constants::PROPERTIES.map(|name| (name, constants::value(name, element)));
    let mut properties: Vec<_> =
        types.into_iter().chain(constants).filter_map(|(name, value)| Some(Property { name, value: value? })).collect();
    properties.sort_by_key(|property| property.name);
    ElementValues {
        name: element.name(),
        bits: element.bits(),
        extension: element.extension(),
        signedness: if element.is_unsigned() { "U" } else { "S" },
        signed: element.signed().name(),
        unsigned: element.unsigned().name(),
        literal_suffix: match element {
            Element::Half => "##H",
            Element::Float => "##F",
            _ => "",
        },
        properties,
    }
}
