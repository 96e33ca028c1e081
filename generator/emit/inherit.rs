//! Which overloads of a spec a target defines itself, and which it takes by including the generic body.

use crate::language::types::Gentypes;
use crate::model::Spec;
use crate::resolve::Plan;

pub struct Split {
    /// The gentypes for which the generic body is included.
    pub inherited: Gentypes,
    /// By function, the gentypes that the target defines.
    pub own: Vec<Gentypes>,
}

impl Split {
    /// `None` if the target takes no generic body.
    pub fn of(spec: &Spec, generic: &Plan, plan: &Plan) -> Option<Self> {
        let mut shared = vec![Gentypes::default(); spec.functions.len()];
        for choice in &plan.choices {
            let same = generic
                .choices
                .iter()
                .filter(|c| (c.function, c.implementation) == (choice.function, choice.implementation));
            shared[choice.function] = shared[choice.function] | (choice.gentypes & same.map(|c| c.gentypes).collect());
        }
        let inherited: Gentypes = shared.iter().copied().collect();
        let own = spec.functions.iter().zip(shared).map(|(function, shared)| match function.broadcasts_to {
            Some(_) => function.gentypes - inherited,
            None => function.gentypes - shared,
        });
        (!inherited.is_empty()).then(|| Self { inherited, own: own.collect() })
    }

    /// The gentypes for which the generic body is included, but must leave this function out.
    pub fn switched_off(&self, function: usize) -> Gentypes {
        self.own[function] & self.inherited
    }
}

/// The macro that keeps the generic body from defining a function.
pub fn switch(spec: &Spec, function: usize) -> String {
    let name = &spec.functions[function].signature.name;
    let word = name.to_string().replace(['{', '}'], "").to_uppercase();
    match spec.functions[..function].iter().filter(|earlier| earlier.signature.name == *name).count() {
        0 => format!("__CLC_OWN_{word}"),
        namesakes => format!("__CLC_OWN{}_{word}", namesakes + 1),
    }
}
