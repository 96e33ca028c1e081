//! The spec language to the library's C: the macro, or where the type is fixed the plain name, for each word.

use super::layout::INTERNAL_PREFIX;
use super::passes::ADDRESS_SPACE;
use crate::language::constants;
use crate::language::name::{Cast, Name, Piece};
use crate::language::scan::{Meaning, rewrite};
use crate::language::signature::Type;
use crate::language::types::{Element, Gentype, Gentypes};
use crate::language::word::{Base, TypeWord};
use std::collections::BTreeSet;

/// These two hold what upstream's headers lack.
pub const TRAITS_HEADER: &str = "clc/clc_gentype_traits.h";
const NAMES_HEADER: &str = "clc/clc_gentype_names.h";
pub const CONVERT_HEADER: &str = "clc/clc_convert.h";
const UTILS_HEADER: &str = "clc/utils.h";
const WIDTH: &str = "__CLC_VECSIZE";

/// What the calls in a body mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Calls {
    /// Internal functions, and macros for the casts.
    Internal,
    /// Internal functions, even those that a cast's macro hides.
    Forwarded,
    /// Public names.
    Runtime,
}

/// Spells words for code that is compiled for `gentypes`, and notes the headers that it then needs.
pub struct Macros<'a> {
    pub gentypes: Gentypes,
    pub headers: &'a mut BTreeSet<String>,
}

impl Macros<'_> {
    /// A body that was written for the `claimed` gentypes, which decide what its literals mean. Calls of the `plain`
    /// names stay as they are.
    pub fn body(&mut self, text: &str, claimed: Gentypes, calls: Calls, plain: &BTreeSet<String>) -> String {
        let typed_literals = claimed.is_subset(Gentypes::floats()) && claimed.elements().any(|e| e != Element::Double);
        rewrite(text, |token, meaning| match meaning {
            Meaning::Type(name) => Some(self.name("", name)),
            Meaning::Constant => Some(self.constant(token.text)),
            Meaning::Literal if typed_literals => Some(self.literal(token.text)),
            Meaning::Call(name) if name.as_cast().is_some() || !plain.contains(token.text) => {
                Some(match (name.as_cast(), calls) {
                    (Some((cast, word)), Calls::Internal) => self.cast(cast, word),
                    (_, Calls::Runtime) => self.function("", name),
                    _ => self.function(INTERNAL_PREFIX, name),
                })
            }
            _ => {
                // Outside an iterator's half pass, only our own header turns the type on.
                if token.text.starts_with("half") && Gentype::parse(token.text).is_some() {
                    self.headers.insert(TRAITS_HEADER.to_owned());
                }
                None
            }
        })
        // `resolve` has scanned every body, so only one that was put together by hand can fail.
        .unwrap_or_else(|_| text.to_owned())
    }

    /// A function that shares its name with a cast's macro is reached through parentheses, as in C's own library.
    pub fn function(&mut self, prefix: &str, name: &Name) -> String {
        let spelled = self.name(prefix, name);
        if name.as_cast().is_some() && !prefix.is_empty() { format!("({spelled})") } else { spelled }
    }

    pub fn ty(&mut self, ty: Type) -> String {
        match ty {
            Type::Opaque(name) => name.to_owned(),
            _ => self.name("", &Name::parse(&ty.to_string())),
        }
    }

    /// What `at` gives for every one of the gentypes, if that is the same.
    fn fixed<T: PartialEq>(&self, at: impl Fn(Gentype) -> T) -> Option<T> {
        let mut all = self.gentypes.iter().map(at);
        let first = all.next()?;
        all.all(|other| other == first).then_some(first)
    }

    fn word(&mut self, word: TypeWord) -> String {
        if let Some(gentype) = self.fixed(|gentype| word.at(gentype)) {
            return gentype.to_string();
        }
        if let Some(stem) = self.upstream_stem(word) {
            return format!("__CLC_{stem}");
        }
        let element = match (word.base, word.width) {
            (Base::Relational, _) => return self.needing(TRAITS_HEADER, "__CLC_RELATIONAL_GENTYPE"),
            (Base::Same, Some(width @ 2..)) => return self.needing(NAMES_HEADER, format!("__CLC_GENTYPE{width}")),
            (Base::Wider, None) => return self.needing(NAMES_HEADER, "__CLC_WIDER_GENTYPE"),
            (Base::Fixed(element), _) => element.name().to_owned(),
            (Base::Same, _) => "__CLC_SCALAR_GENTYPE".to_owned(),
            (Base::Signed, _) => self.needing(TRAITS_HEADER, "__CLC_ELEM_SIGNED_TYPE"),
            (Base::Unsigned, _) => self.needing(TRAITS_HEADER, "__CLC_ELEM_UNSIGNED_TYPE"),
            (Base::Wider, _) => self.needing(TRAITS_HEADER, "__CLC_ELEM_WIDER_TYPE"),
        };
        match word.width {
            Some(1) => element,
            Some(width) => self.paste(&element, &width.to_string()),
            None => self.needing(NAMES_HEADER, format!("__CLC_{}_VECTOR", element.to_uppercase())),
        }
    }

    /// `prefix`, then the name, as one token.
    fn name(&mut self, prefix: &str, name: &Name) -> String {
        // Literal text is gathered first, so that `convert_intn` pastes `convert_int` to the width.
        let mut parts = vec![prefix.to_owned()];
        for piece in &name.0 {
            let (text, variable) = match piece {
                Piece::Text(text) => (text.clone(), None),
                Piece::Width => self.width(String::new()),
                Piece::Type(word) => match word.base {
                    Base::Fixed(element) if name.0.len() > 1 => self.width(element.name().to_owned()),
                    _ if self.fixed(|gentype| word.at(gentype)).is_some() => (self.word(*word), None),
                    _ => (String::new(), Some(self.word(*word))),
                },
            };
            parts.last_mut().into_iter().for_each(|last| last.push_str(&text));
            parts.extend(variable.into_iter().flat_map(|variable| [variable, String::new()]));
        }
        match Vec::from_iter(parts.iter().map(String::as_str).filter(|part| !part.is_empty()))[..] {
            ["atomic_", "__CLC_GENTYPE"] => self.needing(NAMES_HEADER, "__CLC_ATOMIC_GENTYPE"),
            [stem, WIDTH] => self.needing(NAMES_HEADER, format!("__CLC_SIZED({stem})")),
            [stem, WIDTH, suffix] => self.needing(NAMES_HEADER, format!("__CLC_SIZED_AND({stem}, {suffix})")),
            ref parts => {
                parts.iter().map(|&part| part.to_owned()).reduce(|a, b| self.paste(&a, &b)).unwrap_or_default()
            }
        }
    }

    /// `stem` and the width: as text if there is only one, or else with the macro to paste to it.
    fn width(&self, stem: String) -> (String, Option<String>) {
        match self.fixed(Gentype::suffix) {
            Some(suffix) => (stem + &suffix, None),
            None => (stem, Some(WIDTH.to_owned())),
        }
    }

    fn cast(&mut self, cast: Cast, word: TypeWord) -> String {
        let family = match cast {
            Cast::Bits => "as",
            Cast::Value => "convert",
        };
        self.headers.extend((cast == Cast::Value).then(|| CONVERT_HEADER.to_owned()));
        match self.upstream_stem(word).filter(|_| self.fixed(|gentype| word.at(gentype)).is_none()) {
            Some(stem) => format!("__CLC_{}_{stem}", family.to_uppercase()),
            None => self.name(INTERNAL_PREFIX, &Name::parse(&format!("{family}_{word}"))),
        }
    }

    fn constant(&mut self, word: &str) -> String {
        match word {
            constants::WIDTH => "__CLC_VECSIZE_OR_1".to_owned(),
            constants::ADDRESS_SPACE => ADDRESS_SPACE.to_owned(),
            _ => self.needing(TRAITS_HEADER, word.replacen(constants::PREFIX, "__CLC_ELEM_", 1)),
        }
    }

    fn literal(&self, number: &str) -> String {
        match self.fixed(|gentype| gentype) {
            Some(Gentype { element: element @ (Element::Float | Element::Double), width: 1 }) => {
                format!("{number}{}", element.literal_suffix())
            }
            _ => format!("__CLC_FP_LIT({number})"),
        }
    }

    /// What follows `__CLC_`, `__CLC_AS_` and `__CLC_CONVERT_`, if the iterators define this word.
    fn upstream_stem(&self, word: TypeWord) -> Option<String> {
        match (word.base, word.width) {
            (Base::Same, None) => Some("GENTYPE".to_owned()),
            (Base::Signed, None) => Some("S_GENTYPE".to_owned()),
            (Base::Unsigned, None) => Some("U_GENTYPE".to_owned()),
            (Base::Fixed(element), None) if self.gentypes.is_subset(Gentypes::floats()) => {
                Some(format!("{}N", element.name().to_uppercase()))
            }
            _ => None,
        }
    }

    fn paste(&mut self, left: &str, right: &str) -> String {
        self.needing(UTILS_HEADER, format!("__CLC_XCONCAT({left}, {right})"))
    }

    fn needing(&mut self, header: &str, text: impl Into<String>) -> String {
        self.headers.insert(header.to_owned());
        text.into()
    }
}
