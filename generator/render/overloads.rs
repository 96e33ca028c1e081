//! The overloads that the fast-math headers declare.

use super::names::Names;
use crate::emit::symbol::{has_c_type, relaxed_c_name};
use crate::language::types::{Element, Gentype};
use crate::model::{LIBM, Relaxed, Spec};
use serde::Serialize;

/// Every overload of a function that has a relaxed variant.
#[derive(Serialize)]
pub struct OverloadSet {
    name: String,
    /// Parameter names.
    parameters: Vec<String>,
    overloads: Vec<SetMember>,
}

#[derive(Serialize)]
struct SetMember {
    is_scalar: bool,
    extension: Option<&'static str>,
    result: String,
    parameters: String,
    /// The builtin that fast mode calls, and its name in the C layer.
    relaxed: Option<String>,
    relaxed_c_name: Option<String>,
    /// The precise C function of this type or, for half, of float.
    c_name: Option<String>,
}

pub fn overload_set(spec: &Spec, names: &Names) -> OverloadSet {
    let function = &spec.functions[0];
    let signature = &function.signature;
    let member = |gentype: Gentype| {
        let relaxed: Option<&Relaxed> = spec.relaxed.iter().find(|relaxed| relaxed.gentypes.contains(gentype));
        let in_c = if gentype.element == Element::Half { Gentype::scalar(Element::Float) } else { gentype };
        let parameters: Vec<String> = signature.parameters.iter().map(|p| p.type_at(gentype, None) + &p.name).collect();
        SetMember {
            is_scalar: gentype.width == 1,
            extension: gentype.element.extension(),
            result: signature.result.at(gentype),
            parameters: parameters.join(", "),
            relaxed: relaxed.map(|relaxed| relaxed.callee.text.clone()),
            relaxed_c_name: relaxed
                .filter(|_| has_c_type(gentype))
                .map(|_| names.respell(relaxed_c_name(spec, gentype))),
            c_name: spec
                .c_names
                .iter()
                .find(|c_name| c_name.gentype == in_c && c_name.abi() == LIBM)
                .map(|c_name| c_name.name.text.clone()),
        }
    };
    OverloadSet {
        name: signature.name.to_string(),
        parameters: signature.parameters.iter().map(|p| p.name.clone()).collect(),
        overloads: function.gentypes.iter().map(member).collect(),
    }
}
