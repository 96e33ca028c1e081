//! The bodies that nobody writes. Each is made in the spec language, and then treated like a written one.

use super::Choice;
use crate::language::signature::{Parameter, Signature, Type};
use crate::language::types::{AddressSpace, Element, Gentype, Gentypes};
use crate::language::word::{Base, TypeWord};
use crate::model::{Body, PointerUse, Snippet, Spec};
use std::fmt::Display;

/// One function body, for some gentypes and address spaces.
#[derive(Debug, Clone)]
pub struct Definition {
    pub function: usize,
    pub gentypes: Gentypes,
    /// All that the body was written for, of which other bodies may have taken some.
    pub claimed: Gentypes,
    pub spaces: Spaces,
    pub origin: Origin,
    /// In the spec language, with the axes filled in.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spaces {
    All,
    Private,
    AllButPrivate,
}

#[derive(Debug, Clone)]
pub enum Origin {
    Written(Snippet),
    /// A call to this compiler builtin.
    Builtin(Snippet),
    Via(Element),
    Import,
    /// A loop over the scalar overload.
    Lanes,
    /// A call to the overload with private pointers.
    PrivateOverload,
    /// A call to the overload that takes only vectors.
    Broadcast,
}

pub fn definitions(spec: &Spec, choice: &Choice) -> Vec<Definition> {
    let function = &spec.functions[choice.function];
    let signature = &function.signature;
    let implementation = &spec.impls[choice.implementation];
    let pointer_use = |pointer: &Parameter| spec.pointer_use(choice.function, pointer);
    let is_read = &|pointer: &Parameter| !matches!(pointer_use(pointer), PointerUse::Set);
    let takes_a_copy = |p: &Parameter| signature.is_output(p) && !matches!(pointer_use(p), PointerUse::Addressed(_));
    let through_private = spec.spaces.len() > 1
        && spec.spaces.contains(&AddressSpace::Private)
        && !matches!(implementation.body, Body::Import)
        && signature.parameters.iter().all(|p| !p.has_open_space() || takes_a_copy(p));
    let spaces = if through_private { Spaces::Private } else { Spaces::All };
    let direct = if implementation.scalar { choice.gentypes & Gentypes::of_width(1) } else { choice.gentypes };

    let mut definitions = Vec::new();
    let mut define = |gentypes: Gentypes, spaces, origin, text: &dyn Fn() -> String| {
        if !gentypes.is_empty() {
            let claimed = implementation.claim.0[choice.function];
            definitions.push(Definition { function: choice.function, gentypes, claimed, spaces, origin, text: text() });
        }
    };
    match &implementation.body {
        Body::Code(code) => define(direct, spaces, Origin::Written(code.clone()), &|| function.member.fill(&code.text)),
        Body::Builtin(names) => {
            let mut rest = direct;
            for (gentypes, name) in names {
                let text = || forward(signature, &function.member.fill(&name.text));
                define(rest & *gentypes, spaces, Origin::Builtin(name.clone()), &text);
                rest = rest - *gentypes;
            }
        }
        Body::Via(element) => define(direct, spaces, Origin::Via(*element), &|| via(signature, *element, is_read)),
        Body::Import => define(direct, spaces, Origin::Import, &|| forward(signature, &signature.name.to_string())),
    }
    define(choice.gentypes - direct, spaces, Origin::Lanes, &|| lanes(signature, is_read));
    if through_private {
        define(choice.gentypes, Spaces::AllButPrivate, Origin::PrivateOverload, &|| {
            private_overload(signature, is_read)
        });
    }
    definitions
}

pub fn broadcasts(spec: &Spec) -> impl Iterator<Item = Definition> {
    spec.functions.iter().enumerate().filter_map(|(index, function)| {
        let signature = &function.signature;
        let full = &spec.functions[function.broadcasts_to?].signature;
        let arguments =
            signature.parameters.iter().zip(&full.parameters).map(|(given, wanted)| match given.ty == wanted.ty {
                true => given.name.clone(),
                false => format!("({}){}", wanted.ty, given.name),
            });
        let text = returning(signature, &call(&signature.name.to_string(), arguments));
        Some(Definition {
            function: index,
            gentypes: function.gentypes,
            claimed: function.gentypes,
            spaces: Spaces::All,
            origin: Origin::Broadcast,
            text,
        })
    })
}

fn call(callee: &str, arguments: impl Iterator<Item = String>) -> String {
    format!("{callee}({})", arguments.collect::<Vec<_>>().join(", "))
}

fn returning(signature: &Signature, value: &str) -> String {
    if signature.result == Type::VOID { format!("{value};") } else { format!("return {value};") }
}

/// A body that passes every argument on to `callee`.
pub fn forward(signature: &Signature, callee: &str) -> String {
    returning(signature, &call(callee, signature.parameters.iter().map(|p| p.name.clone())))
}

/// Whether the variable that stands in for a pointer must start with its value.
type IsRead<'a> = &'a dyn Fn(&Parameter) -> bool;

fn declaration(ty: impl Display, name: &str, value: Option<String>) -> String {
    value.map_or_else(|| format!("{ty} {name};"), |value| format!("{ty} {name} = {value};"))
}

fn private_overload(signature: &Signature, is_read: IsRead) -> String {
    through_temporaries(signature, Parameter::has_open_space, is_read, |ty| ty)
}

fn via(signature: &Signature, element: Element, is_read: IsRead) -> String {
    through_temporaries(
        signature,
        |p| p.pointer.is_some(),
        is_read,
        |ty| match ty {
            Type::Value(word) if !matches!(word.base, Base::Fixed(_)) => {
                let element = word.at(Gentype::scalar(element)).element;
                Type::Value(TypeWord { base: Base::Fixed(element), ..word })
            }
            other => other,
        },
    )
}

/// Calls another overload, whose types are `inner` of ours, with a private variable for each `redirected` pointer.
fn through_temporaries(
    signature: &Signature,
    redirected: fn(&Parameter) -> bool,
    is_read: IsRead,
    inner: impl Fn(Type) -> Type,
) -> String {
    let convert = |value: &str, from: Type, to: Type| {
        if from == to { value.to_owned() } else { format!("convert_{to}({value})") }
    };
    let temporary = |parameter: &Parameter| signature.unused_name(&format!("private_{}", parameter.name));
    let arguments = signature.parameters.iter().map(|p| match redirected(p) {
        true => format!("&{}", temporary(p)),
        false => convert(&p.name, p.ty, inner(p.ty)),
    });
    let value = convert(&call(&signature.name.to_string(), arguments), inner(signature.result), signature.result);
    let outputs: Vec<_> = signature.parameters.iter().filter(|p| redirected(p)).collect();
    if outputs.is_empty() {
        return returning(signature, &value);
    }
    let result = signature.unused_name("result");
    let start = |p: &Parameter| is_read(p).then(|| convert(&format!("*{}", p.name), p.ty, inner(p.ty)));
    let mut lines: Vec<_> = outputs.iter().map(|p| declaration(inner(p.ty), &temporary(p), start(p))).collect();
    lines.push(format!("{} {result} = {value};", signature.result));
    lines.extend(outputs.iter().map(|p| format!("*{} = {};", p.name, convert(&temporary(p), inner(p.ty), p.ty))));
    lines.push(format!("return {result};"));
    lines.join("\n")
}

fn lanes(signature: &Signature, is_read: IsRead) -> String {
    let (result, lane) = (signature.unused_name("result"), signature.unused_name("i"));
    let one = |parameter: &Parameter| signature.unused_name(&format!("{}_lane", parameter.name));
    let all = |parameter: &Parameter| signature.unused_name(&format!("{}_lanes", parameter.name));
    let outputs = || signature.parameters.iter().filter(|p| p.pointer.is_some());
    let arguments = signature.parameters.iter().map(|p| match p.pointer {
        Some(_) => format!("&{}", one(p)),
        None if p.ty.follows_width() => format!("{}[{lane}]", p.name),
        None => p.name.clone(),
    });
    // A scalar's truth is 1, and a lane's is -1.
    let sign = if signature.result.word().is_some_and(|word| word.base == Base::Relational) { "-" } else { "" };

    let mut lines = vec![format!("{} {result};", signature.result)];
    lines.extend(outputs().map(|p| declaration(p.ty, &all(p), is_read(p).then(|| format!("*{}", p.name)))));
    lines.push("#pragma unroll".to_owned());
    lines.push(format!("for (int {lane} = 0; {lane} < GENTYPE_WIDTH; ++{lane}) {{"));
    let start = |p: &Parameter| is_read(p).then(|| format!("{}[{lane}]", all(p)));
    lines
        .extend(outputs().filter_map(|p| Some(format!("  {}", declaration(p.ty.word()?.scalar(), &one(p), start(p))))));
    lines.push(format!("  {result}[{lane}] = {sign}{};", call(&signature.name.scalar().to_string(), arguments)));
    lines.extend(outputs().map(|p| format!("  {}[{lane}] = {};", all(p), one(p))));
    lines.push("}".to_owned());
    lines.extend(outputs().map(|p| format!("*{} = {};", p.name, all(p))));
    lines.push(format!("return {result};"));
    lines.join("\n")
}
