//! libclc's shared bodies, which declare or forward any function of a common shape.

use super::Units;
use super::condition::{Condition, GENERIC_DISTINCT, GENERIC_SUPPORTED};
use super::layout::INCLUDE_ROOT;
use super::macros::Macros;
use super::sections::prototype;
use super::unit::{CFunction, Kind, Prototype, Role, Section, Unit};
use crate::language::signature::Signature;
use crate::language::types::{AddressSpace, Gentypes};
use crate::model::Spec;
use crate::resolve::forward;
use std::collections::BTreeSet;

pub struct Shape {
    /// The path, with `{}` for `decl` or `def`.
    path: &'static str,
    signature: &'static str,
}

const SHAPES: [Shape; 7] = [
    Shape { path: "clc/shared/unary_{}.inc", signature: "gentype f(gentype x)" },
    Shape { path: "clc/shared/binary_{}.inc", signature: "gentype f(gentype x, gentype y)" },
    Shape { path: "clc/shared/ternary_{}.inc", signature: "gentype f(gentype x, gentype y, gentype z)" },
    Shape { path: "clc/shared/binary_{}_with_int_second_arg.inc", signature: "gentype f(gentype x, intn y)" },
    Shape { path: "clc/math/unary_{}_with_int_return.inc", signature: "intn f(gentype x)" },
    Shape { path: "clc/math/unary_{}_with_ptr.inc", signature: "gentype f(gentype x, gentype *ptr)" },
    Shape { path: "clc/math/unary_{}_with_int_ptr.inc", signature: "gentype f(gentype x, intn *ptr)" },
];

impl Shape {
    pub fn declarations(&self) -> String {
        self.path.replace("{}", "decl")
    }

    pub fn forwarders(&self) -> String {
        self.path.replace("{}", "def")
    }

    /// The shape that gives exactly the spec's overloads when iterators visit `visited`.
    pub fn of(spec: &Spec, visited: Gentypes) -> Option<&'static Self> {
        let [function] = &spec.functions[..] else { return None };
        let signature = &function.signature;
        let parameters =
            |signature: &Signature| signature.parameters.iter().map(|p| (p.ty, p.pointer)).collect::<Vec<_>>();
        let matches = |shape: &&Shape| {
            // Only the floating-point iterator defines `intn`.
            let usable = !shape.signature.contains("intn") || visited.is_subset(Gentypes::floats());
            usable
                && Signature::parse(shape.signature)
                    .is_ok_and(|shape| shape.result == signature.result && parameters(&shape) == parameters(signature))
        };
        let is_regular = spec.generic
            && function.gentypes == visited
            && !signature.name.is_generic()
            && (spec.spaces.is_empty() || spec.spaces == AddressSpace::WRITABLE);
        SHAPES.iter().filter(|_| is_regular).find(matches)
    }
}

pub fn units() -> Units {
    let parsed = SHAPES.iter().filter_map(|shape| Some((shape, Signature::parse(shape.signature).ok()?)));
    let both = |(shape, signature): (&Shape, Signature)| {
        [
            (shape.declarations(), unit(&signature, Role::Declaration)),
            (shape.forwarders(), unit(&signature, Role::Definition)),
        ]
    };
    parsed.flat_map(both).map(|(name, unit)| (format!("{INCLUDE_ROOT}{name}"), unit)).collect()
}

/// Unlike a builtin's own bodies, these cover every address space in one pass.
fn unit(signature: &Signature, role: Role) -> Unit {
    let defines = role == Role::Definition;
    let spaces = &AddressSpace::WRITABLE[..if signature.has_open_space() { 4 } else { 1 }];
    let section = |&space: &AddressSpace| {
        let macros = &mut Macros { gentypes: Gentypes::floats(), headers: &mut BTreeSet::new() };
        let pure = !defines && !signature.has_open_space();
        let prototype =
            Prototype { role, pure, ..prototype("__CLC_FUNCTION".to_owned(), signature, space.name(), macros) };
        let body = defines.then(|| vec![Some(forward(signature, "__CLC_IMPL_FUNCTION(__CLC_FUNCTION)"))]);
        let guard = Condition::NonZero(if defines { GENERIC_DISTINCT } else { GENERIC_SUPPORTED });
        let condition = if space == AddressSpace::Generic { guard } else { Condition::ALWAYS };
        Section { condition, functions: vec![CFunction { prototype, body, places: None }] }
    };
    let kind = if defines { Kind::SharedForwarders } else { Kind::Body };
    Unit { kind, sections: spaces.iter().map(section).collect(), ..Unit::default() }
}
