//! The headers through which CUDA, HIP and fast-math callers reach the library.

use super::overloads::{OverloadSet, overload_set};
use super::{Files, Renderer};
use crate::emit::layout::INCLUDE_ROOT;
use crate::emit::symbol::CSymbol;
use crate::emit::unit::Prototype;
use crate::model::LIBM;
use serde::Serialize;

#[derive(Serialize)]
struct Headers<'a> {
    /// C prototypes, without the `;`.
    declarations: Vec<String>,
    /// The functions whose `__builtin_` form is made a plain call.
    redirected: Vec<&'a str>,
    sets: Vec<OverloadSet>,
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
        sets: specs.iter().filter(|spec| !spec.relaxed.is_empty()).map(|spec| overload_set(spec, names)).collect(),
    };
    let file = |header| {
        let (path, template) = (format!("{INCLUDE_ROOT}clc/{header}"), format!("libm/{header}.tera"));
        renderer.file(path, &template, Some("specs/"), &headers)
    };
    ["device_math.h", "relaxed_math.h", "math_overloads.hpp"].into_iter().map(file).collect()
}

fn declaration(Prototype { result, name, parameters, .. }: &Prototype) -> String {
    let parameters = Vec::from_iter(parameters.iter().map(|p| format!("{}{}", p.r#type, p.name))).join(", ");
    format!("{result} {name}({})", if parameters.is_empty() { "void" } else { &parameters })
}
