//! Which of libclc's type iterators a spec needs, and the macros around each run of one.

use super::condition::PRIVATE;
use super::unit::{Macro, Pass};
use crate::language::types::{AddressSpace, Gentypes};
use crate::model::Spec;

pub const ADDRESS_SPACE: &str = "__CLC_ADDRESS_SPACE";

/// One of libclc's type iterators, or a plain `#include` for a spec with no gentypes.
pub struct TypeIterator {
    header: Option<&'static str>,
    pub visits: Gentypes,
}

pub fn iterators(spec: &Spec) -> impl Iterator<Item = TypeIterator> {
    let (floats, integers) = (spec.gentypes() & Gentypes::floats(), spec.gentypes() & Gentypes::integers());
    let visited_floats = match floats.elements().collect::<Vec<_>>()[..] {
        [only] => Gentypes::of_element(only),
        _ => Gentypes::floats(),
    };
    let all = [
        (!spec.generic, None, spec.gentypes()),
        (spec.generic && !integers.is_empty(), Some("clc/integer/gentype.inc"), Gentypes::integers()),
        (spec.generic && !floats.is_empty(), Some("clc/math/gentype.inc"), visited_floats),
    ];
    all.into_iter().filter(|&(needed, ..)| needed).map(|(_, header, visits)| TypeIterator { header, visits })
}

/// Runs over the spec's own body, for each of its address spaces.
pub fn over_spaces(spec: &Spec, body: &str, generic_guard: &'static str, marks_private: bool) -> Vec<Pass> {
    let mut passes = Vec::new();
    for space in spec.each_space() {
        let mut macros = Vec::from_iter(space.map(|space| (ADDRESS_SPACE, Some(space.name()))));
        macros.extend((marks_private && space == Some(AddressSpace::Private)).then_some((PRIVATE, None)));
        let undefines = Vec::from_iter(macros.iter().map(|&(name, _)| name));
        let condition = (space == Some(AddressSpace::Generic)).then_some(generic_guard);
        passes.extend(iterators(spec).map(|iterator| Pass { condition, ..iterator.pass(body, &macros, &undefines) }));
    }
    passes
}

/// Runs over one of the bodies that declare or forward any `function` of their shape.
pub fn over_shared(spec: &Spec, body: &str, function: &str, undefines: &[&'static str]) -> Vec<Pass> {
    iterators(spec).map(|iterator| iterator.pass(body, &[("__CLC_FUNCTION", Some(function))], undefines)).collect()
}

impl TypeIterator {
    fn pass(&self, body: &str, more: &[(&str, Option<&str>)], undefines: &[&'static str]) -> Pass {
        let mut macros = Vec::new();
        if self.header.is_some() {
            macros.push(Macro { name: "__CLC_BODY".to_owned(), value: Some(format!("<{body}>")) });
            if let [only] = self.visits.elements().collect::<Vec<_>>()[..] {
                macros.push(Macro { name: format!("__CLC_{}_ONLY", only.name().to_uppercase()), value: None });
            }
        }
        macros
            .extend(more.iter().map(|&(name, value)| Macro { name: name.to_owned(), value: value.map(str::to_owned) }));
        Pass { condition: None, iterator: self.header, body: body.to_owned(), macros, undefines: undefines.to_vec() }
    }
}
