//! The headers through which CUDA, HIP and fast-math callers reach the library.

use super::overloads::{OverloadSet, overload_set};
use super::{Files, Renderer};
use crate::emit::layout::INCLUDE_ROOT;
use crate::emit::symbol::CSymbol;
use crate::emit::unit::Prototype;
use crate::language::types::Element;
use crate::model::{CName, LIBM, Spec};
use serde::Serialize;

#[derive(Serialize)]
struct Headers<'a> {
    /// C prototypes, without the `;`.
    declarations: Vec<String>,
    /// The functions whose `__builtin_` form is made a plain call.
    redirected: Vec<&'a str>,
    functions: Vec<Function<'a>>,
    sets: Vec<OverloadSet>,
}

/// One of the names that specs give `libm`.
#[derive(Serialize)]
struct Function<'a> {
    #[serde(flatten)]
    prototype: Prototype,
    redirected: bool,
    /// For a function of doubles, the name of the same one for floats.
    float_name: Option<&'a str>,
}

pub fn files(renderer: &Renderer) -> Files {
    let (specs, names) = (&renderer.resolved.library.specs, renderer.templates.names());
    let symbols = specs.iter().flat_map(CSymbol::all_of).filter(|symbol| symbol.abi == LIBM);
    let functions = Vec::from_iter(
        symbols.map(|symbol| Prototype { name: names.respell(symbol.name.clone()), ..symbol.prototype() }),
    );
    let redirected =
        specs.iter().flat_map(|spec| &spec.c_names).filter(|c_name| c_name.abi() == LIBM && !c_name.keeps_builtin);
    let headers = Headers {
        declarations: functions.iter().map(declaration).collect(),
        redirected: redirected.map(|c_name| c_name.name.text.as_str()).collect(),
        functions: specs.iter().flat_map(named_functions).collect(),
        sets: specs
            .iter()
            .filter(|spec| !spec.relaxed.is_empty())
            .map(|spec| overload_set(renderer.resolved, spec, names))
            .collect(),
    };
    let file = |header| {
        let (path, template) = (format!("{INCLUDE_ROOT}clc/{header}"), format!("libm/{header}.tera"));
        renderer.file(path, &template, Some("specs/"), &headers)
    };
    ["device_math.h", "relaxed_math.h", "math_overloads.hpp"].into_iter().map(file).collect()
}

fn named_functions(spec: &Spec) -> impl Iterator<Item = Function<'_>> {
    let float_name = |double: &CName| {
        let is_twin = |other: &&CName| {
            let elements = [other, double].map(|c_name| c_name.gentype.element);
            other.abi() == LIBM && other.function == double.function && elements == [Element::Float, Element::Double]
        };
        spec.c_names.iter().find(is_twin).map(|twin| twin.name.text.as_str())
    };
    let named = spec.c_names.iter().zip(CSymbol::all_of(spec)).filter(|(_, symbol)| symbol.abi == LIBM);
    named.map(move |(c_name, symbol)| Function {
        prototype: symbol.prototype(),
        redirected: !c_name.keeps_builtin,
        float_name: float_name(c_name),
    })
}

fn declaration(Prototype { result, name, parameters, .. }: &Prototype) -> String {
    let parameters = Vec::from_iter(parameters.iter().map(|p| format!("{}{}", p.r#type, p.name))).join(", ");
    format!("{result} {name}({})", if parameters.is_empty() { "void" } else { &parameters })
}
