//! The C functions that stand for a spec's overloads.

use crate::language::signature::Type;
use crate::language::types::Gentype;
use crate::model::{CName, LIBM, Overload, STRUCT_RESULT, Spec};
use crate::render::CSymbol;

#[derive(Debug, Clone)]
pub struct CFunction {
    pub name: String,
    pub abi: String,
    pub overload: Overload,
    /// It calls the relaxed variant.
    pub is_relaxed: bool,
    /// What it returns in place of the overload's result.
    result: Option<String>,
}

pub fn all_of(spec: &Spec) -> Vec<CFunction> {
    let function = |(index, symbol): (usize, CSymbol)| {
        let named = spec.c_names.get(index);
        let overload = Overload {
            function: named.map_or(0, |c_name| c_name.function),
            gentype: symbol.gentype,
            space: spec.spaces.first().copied(),
        };
        CFunction {
            name: symbol.name,
            abi: named.map_or(LIBM, CName::abi).to_owned(),
            overload,
            is_relaxed: named.is_none(),
            result: named.filter(|c_name| c_name.abi() != LIBM).and_then(|c_name| c_name.result.clone()),
        }
    };
    CSymbol::all_of(spec).enumerate().map(function).collect()
}

/// The element type, if C sees the type as a complex number.
fn complex_part(ty: Type, gentype: Gentype) -> Option<&'static str> {
    let Type::Value(word) = ty else { return None };
    Some(word.at(gentype)).filter(|ty| ty.width == 2 && ty.element.is_floating()).map(|ty| ty.element.name())
}

/// OpenCL C that defines `name` with the overload's prototype, as a call to the C function.
pub fn wrapper(spec: &Spec, function: &CFunction, name: &str) -> String {
    let Overload { gentype, space, .. } = function.overload;
    let signature = spec.signature(function.overload);
    let complex_part = |ty, gentype| complex_part(ty, gentype).filter(|_| function.abi == LIBM);
    let c_type = |ty: Type| complex_part(ty, gentype).map_or_else(|| ty.at(gentype), |part| format!("{part} _Complex"));
    let (mut c_types, mut parameters, mut arguments) = (Vec::new(), Vec::new(), Vec::new());
    let returns_struct = function.result.as_deref() == Some(STRUCT_RESULT);
    let (mut fields, mut stores) = (String::new(), String::new());
    for (index, parameter) in signature.parameters.iter().enumerate() {
        parameters.push(format!("{} a{index}", parameter.type_at(gentype, space)));
        if returns_struct && signature.is_output(parameter) {
            fields.push_str(&format!("{} a{index}; ", parameter.ty.at(gentype)));
            stores.push_str(&format!("*a{index} = all.a{index}; "));
            continue;
        }
        let ty = c_type(parameter.ty) + if parameter.pointer.is_some() { " *" } else { "" };
        arguments.push(match complex_part(parameter.ty, gentype) {
            _ if parameter.pointer.is_some() => format!("({ty})a{index}"),
            Some(_) => format!("__builtin_complex(a{index}.x, a{index}.y)"),
            None => format!("a{index}"),
        });
        c_types.push(ty);
    }
    let result = signature.result.at(gentype);
    let c_result = match returns_struct {
        true => format!("struct {name}_result {{ {result} value; {fields}}}"),
        false => function.result.clone().unwrap_or_else(|| c_type(signature.result)),
    };
    let call = format!("{name}_callee({})", arguments.join(", "));
    let body = match complex_part(signature.result, gentype) {
        _ if returns_struct => format!("struct {name}_result all = {call}; {stores}return all.value;"),
        Some(_) => format!("{c_result} z = {call}; return ({result})(__real__ z, __imag__ z);"),
        None => format!("return {call};"),
    };
    // Under its own name the compiler would take it for the C library's.
    let declaration = format!("{c_result} {name}_callee({}) __asm(\"{}\");", c_types.join(", "), function.name);
    format!("{declaration}\nstatic {result} {name}({}) {{ {body} }}\n", parameters.join(", "))
}
