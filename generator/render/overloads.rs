//! The overloads that the fast-math headers declare.

use super::names::Names;
use super::translate::concrete;
use crate::emit::fold;
use crate::emit::symbol::{has_c_type, relaxed_c_name};
use crate::language::scan::{Meaning, rewrite};
use crate::language::signature::Signature;
use crate::language::types::{AddressSpace, Element, Gentype};
use crate::model::{LIBM, Relaxed, Spec};
use crate::resolve::{Resolved, relaxed::find_variant};
use serde::Serialize;

/// Every overload of a function that has a relaxed variant.
#[derive(Serialize)]
pub struct OverloadSet {
    name: String,
    /// Parameter names.
    parameters: Vec<String>,
    overloads: Vec<SetMember>,
    /// The overloads that other specs give the name, which the set would otherwise hide.
    namesakes: Vec<Declared>,
}

#[derive(Serialize)]
struct Declared {
    extension: Option<&'static str>,
    result: String,
    parameters: String,
}

impl Declared {
    fn new(signature: &Signature, gentype: Gentype, space: Option<AddressSpace>) -> Self {
        let parameters = Vec::from_iter(signature.parameters.iter().map(|p| p.type_at(gentype, space) + &p.name));
        Self {
            extension: gentype.element.extension(),
            result: signature.result.at(gentype),
            parameters: parameters.join(", "),
        }
    }
}

#[derive(Serialize)]
struct SetMember {
    #[serde(flatten)]
    declared: Declared,
    is_scalar: bool,
    /// The lines of the helper that fast mode takes.
    body: Option<Vec<String>>,
    /// The builtin that fast mode calls, and its name in the C layer.
    relaxed: Option<String>,
    relaxed_c_name: Option<String>,
    /// The precise C function of this type or, for half, of float.
    c_name: Option<String>,
}

pub fn overload_set(resolved: &Resolved, spec: &Spec, names: &Names) -> OverloadSet {
    let function = &spec.functions[0];
    let signature = &function.signature;
    let found = |relaxed| (relaxed, find_variant(&resolved.library, spec, relaxed).ok());
    let variants: Vec<(&Relaxed, _)> = spec.relaxed.iter().map(found).collect();
    let member = |gentype: Gentype| {
        let (relaxed, variant) = variants.iter().copied().find(|(r, _)| r.gentypes.contains(gentype)).unzip();
        let (own_signature, body) = variant.flatten().and_then(|variant| inlined(resolved, variant, gentype)).unzip();
        let in_c = if gentype.element == Element::Half { Gentype::scalar(Element::Float) } else { gentype };
        SetMember {
            declared: Declared::new(own_signature.unwrap_or(signature), gentype, None),
            is_scalar: gentype.width == 1,
            relaxed: relaxed.filter(|_| body.is_none()).map(|relaxed| relaxed.callee.text.clone()),
            body,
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
    let others = resolved.library.specs.iter().filter(|other| !other.helper && other.path != spec.path);
    OverloadSet {
        name: signature.name.to_string(),
        parameters: signature.parameters.iter().map(|p| p.name.clone()).collect(),
        overloads: function.gentypes.iter().map(member).collect(),
        namesakes: others.flat_map(|other| namesakes(other, signature)).collect(),
    }
}

fn namesakes<'a>(spec: &'a Spec, of: &'a Signature) -> impl Iterator<Item = Declared> + 'a {
    let has_name = spec.functions.iter().any(|function| function.signature.name == of.name);
    let overloads = has_name.then(|| spec.overloads()).into_iter().flatten();
    let named = overloads.filter(move |&overload| spec.signature(overload).name == of.name);
    named.map(|overload| Declared::new(spec.signature(overload), overload.gentype, overload.space))
}

/// A helper's signature, and its body in plain OpenCL C.
fn inlined(
    resolved: &Resolved,
    (index, function): (usize, usize),
    gentype: Gentype,
) -> Option<(&Signature, Vec<String>)> {
    let helper = Some(&resolved.library.specs[index]).filter(|spec| spec.helper)?;
    let mut definitions = resolved.plans[index].generic.as_ref()?.definitions.iter();
    let definition = definitions.find(|d| d.function == function && d.gentypes.contains(gentype))?;
    let suffix = gentype.element.literal_suffix();
    let lines = fold::lines(&definition.text, gentype.into());
    let typed = rewrite(&Vec::from_iter(lines.into_iter().flatten()).join("\n"), |token, meaning| {
        (*meaning == Meaning::Literal && gentype.element.is_floating())
            .then(|| format!("({gentype})({}{suffix})", token.text))
    });
    let text = concrete(&typed.ok()?, gentype, None, |name| name).ok()?;
    Some((&helper.functions[function].signature, text.lines().map(str::to_owned).collect()))
}
