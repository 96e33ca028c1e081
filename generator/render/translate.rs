//! A body in the spec language to OpenCL C for one concrete overload.

use crate::emit::layout::INTERNAL_PREFIX;
use crate::language::name::Name;
use crate::language::scan::{Meaning, rewrite};
use crate::language::types::{AddressSpace, Gentype};
use crate::language::{SyntaxError, constants};

/// For one overload. `callee` spells each call from its concrete name.
pub fn concrete(
    text: &str,
    gentype: Gentype,
    space: Option<AddressSpace>,
    callee: impl Fn(String) -> String,
) -> Result<String, SyntaxError> {
    rewrite(text, |token, meaning| match meaning {
        Meaning::Type(name) => Some(name.at(gentype)),
        Meaning::Call(name) => Some(callee(name.at(gentype))),
        Meaning::Constant => match token.text {
            constants::WIDTH => Some(gentype.width.to_string()),
            constants::ADDRESS_SPACE => space.map(|space| space.name().to_owned()),
            word => constants::value(&word[constants::PREFIX.len()..], gentype.element),
        },
        Meaning::Literal | Meaning::Verbatim => None,
    })
}

/// Spells a plain conversion as the macro that needs no library, and any other name as it is.
pub fn builtin_cast(name: String) -> String {
    if Name::parse(&name).as_cast().is_some() { format!("{INTERNAL_PREFIX}{name}") } else { name }
}
