//! Signatures in the standard's notation: `gentype frexp(gentype x, intn *exp)`.

use super::SyntaxError;
use super::name::Name;
use super::opaque::OpaqueTypes;
use super::scan::{Kind, Token, tokenize};
use super::types::{AddressSpace, Gentype};
use super::word::TypeWord;
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Type {
    Value(TypeWord),
    Atomic(TypeWord),
    Opaque(&'static str),
}

impl Type {
    pub const VOID: Self = Self::Opaque("void");

    fn parse(text: &str, opaque: &OpaqueTypes) -> Option<Self> {
        opaque.get(text).map(Self::Opaque).or_else(|| match text.strip_prefix("atomic_") {
            Some(rest) => TypeWord::parse(rest).map(Self::Atomic),
            None => TypeWord::parse(text).map(Self::Value),
        })
    }

    pub fn word(self) -> Option<TypeWord> {
        match self {
            Self::Value(word) | Self::Atomic(word) => Some(word),
            Self::Opaque(_) => None,
        }
    }

    /// Whether it has as many lanes as the gentype.
    pub fn follows_width(self) -> bool {
        self.word().is_some_and(|word| word.width.is_none())
    }

    pub fn at(self, gentype: Gentype) -> String {
        match self {
            Self::Value(word) => word.at(gentype).to_string(),
            Self::Atomic(word) => format!("atomic_{}", word.at(gentype)),
            Self::Opaque(name) => name.to_owned(),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Value(word) => word.fmt(f),
            Self::Atomic(word) => write!(f, "atomic_{word}"),
            Self::Opaque(name) => f.write_str(name),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct Pointer {
    /// `None` takes each of the spec's address spaces in turn.
    pub space: Option<AddressSpace>,
    pub is_const: bool,
    pub is_volatile: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Parameter {
    pub name: String,
    /// For a pointer, the type that it points to.
    pub ty: Type,
    pub pointer: Option<Pointer>,
}

impl Parameter {
    pub fn has_open_space(&self) -> bool {
        self.pointer.is_some_and(|pointer| pointer.space.is_none())
    }

    /// The C type around `ty`, ready for a name to follow. An unqualified pointer goes to `open_space`.
    pub fn spell_type(&self, ty: &str, open_space: Option<&str>) -> String {
        let Some(pointer) = self.pointer else { return format!("{ty} ") };
        let words = [
            pointer.is_const.then_some("const"),
            pointer.is_volatile.then_some("volatile"),
            pointer.space.map(AddressSpace::name).or(open_space),
            Some(ty),
            Some("*"),
        ];
        words.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub fn type_at(&self, gentype: Gentype, space: Option<AddressSpace>) -> String {
        self.spell_type(&self.ty.at(gentype), space.map(AddressSpace::name))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Signature {
    pub result: Type,
    pub name: Name,
    pub parameters: Vec<Parameter>,
}

impl Signature {
    pub fn parse(text: &str) -> Result<Self, SyntaxError> {
        Self::parse_with(text, OpaqueTypes::built_in())
    }

    pub(crate) fn parse_with(text: &str, opaque: &OpaqueTypes) -> Result<Self, SyntaxError> {
        let mut tokens: Vec<Token> = tokenize(text)?.into_iter().filter(|t| t.kind != Kind::Trivia).collect();
        tokens.reverse();
        Parser { tokens, end: text.len(), opaque }.signature()
    }

    /// The result's type, then each parameter's.
    pub fn types(&self) -> impl Iterator<Item = Type> {
        [self.result].into_iter().chain(self.parameters.iter().map(|parameter| parameter.ty))
    }

    pub fn is_generic(&self) -> bool {
        self.name.is_generic() || self.types().filter_map(Type::word).any(TypeWord::is_generic)
    }

    pub fn has_open_space(&self) -> bool {
        self.parameters.iter().any(Parameter::has_open_space)
    }

    /// Whether `parameter` only carries a second result out, as in `T f(T x, T *other)`.
    pub fn is_output(&self, parameter: &Parameter) -> bool {
        self.result != Type::VOID
            && matches!(parameter.ty, Type::Value(_))
            && parameter.pointer.is_some_and(|pointer| !pointer.is_const && !pointer.is_volatile)
    }

    /// `wish`, or a spelling of it that no parameter has.
    pub(crate) fn unused_name(&self, wish: &str) -> String {
        let mut name = wish.to_owned();
        while self.parameters.iter().any(|parameter| parameter.name == name) {
            name.push('_');
        }
        name
    }

    /// Whether this is `full` with some vector parameters made scalar.
    pub fn broadcasts_to(&self, full: &Self) -> bool {
        let pairs = || self.parameters.iter().zip(&full.parameters);
        let fits = |(mine, theirs): (&Parameter, &Parameter)| {
            let is_lane = |word: TypeWord| mine.pointer.is_none() && mine.ty == Type::Value(word.scalar());
            mine.pointer == theirs.pointer
                && (mine.ty == theirs.ty || (theirs.ty.follows_width() && theirs.ty.word().is_some_and(is_lane)))
        };
        (&self.name, self.result, self.parameters.len()) == (&full.name, full.result, full.parameters.len())
            && pairs().all(fits)
            && pairs().any(|(mine, theirs)| mine.ty != theirs.ty)
    }

    /// The name and parameter types that tell one overload from another: `frexp(float4, global int4 *)`.
    pub fn overload(&self, gentype: Gentype, space: Option<AddressSpace>) -> String {
        let types: Vec<_> = self.parameters.iter().map(|p| p.type_at(gentype, space).trim_end().to_owned()).collect();
        format!("{}({})", self.name.at(gentype), types.join(", "))
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let parameters: Vec<_> =
            self.parameters.iter().map(|p| p.spell_type(&p.ty.to_string(), None) + &p.name).collect();
        write!(f, "{} {}({})", self.result, self.name, parameters.join(", "))
    }
}

struct Parser<'a> {
    /// The next token is the last.
    tokens: Vec<Token<'a>>,
    end: usize,
    opaque: &'a OpaqueTypes,
}

impl<'a> Parser<'a> {
    fn signature(mut self) -> Result<Signature, SyntaxError> {
        // C ignores what qualifies a result, or a parameter's own copy.
        self.qualifiers(Pointer::default());
        let result = self.ty()?;
        self.qualifiers(Pointer::default());
        let name = Name::parse(self.identifier("the function's name")?.text);
        self.expect("(")?;
        if matches!(self.tokens[..], [.., close, void] if void.text == "void" && close.text == ")") {
            self.tokens.pop();
        }
        let mut parameters = Vec::new();
        while !self.eat(")") {
            if !parameters.is_empty() && !self.eat(",") {
                return Err(self.expected("`,` or `)`"));
            }
            parameters.push(self.parameter(&parameters)?);
        }
        self.eat(";");
        if self.tokens.is_empty() {
            Ok(Signature { result, name, parameters })
        } else {
            Err(self.expected("the end of the signature"))
        }
    }

    fn qualifiers(&mut self, mut found: Pointer) -> Pointer {
        while let Some(token) = self.tokens.last() {
            let word = token.text.trim_start_matches("__");
            match (word, AddressSpace::parse(word)) {
                ("const", _) => found.is_const = true,
                ("volatile", _) => found.is_volatile = true,
                ("restrict" | "restrict__", _) => {}
                (_, Some(space)) if found.space.is_none() => found.space = Some(space),
                _ => break,
            }
            self.tokens.pop();
        }
        found
    }

    fn parameter(&mut self, earlier: &[Parameter]) -> Result<Parameter, SyntaxError> {
        let before = self.qualifiers(Pointer::default());
        let ty = self.ty()?;
        let qualifiers = self.qualifiers(before);
        let pointer = self.eat("*").then_some(qualifiers);
        let own = if pointer.is_some() { self.qualifiers(Pointer::default()) } else { qualifiers };
        if own.space.is_some_and(|space| space != AddressSpace::Private) || (pointer.is_none() && ty == Type::VOID) {
            return Err(self.expected("`*`, as only what a pointer points to can be void or have an address space"));
        }
        let name = self.identifier("the parameter's name")?;
        if Type::parse(name.text, self.opaque).is_some() || name.text.contains('{') {
            return Err(SyntaxError::new(name.range(), format!("`{}` cannot name a parameter", name.text)));
        }
        if earlier.iter().any(|other| other.name == name.text) {
            return Err(SyntaxError::new(name.range(), format!("two parameters are named `{}`", name.text)));
        }
        Ok(Parameter { name: name.text.to_owned(), ty, pointer })
    }

    fn ty(&mut self) -> Result<Type, SyntaxError> {
        let token = self.identifier("a type")?;
        if let Some(ty) = Type::parse(token.text, self.opaque) {
            return Ok(ty);
        }
        let (start, next) = (token.start, self.tokens.pop_if(|next| next.kind == Kind::Identifier));
        let both = next.map(|next| (format!("{} {}", token.text, next.text), start..next.range().end));
        if let Some(spelling) = both.as_ref().and_then(|(text, _)| self.opaque.get(text)) {
            return Ok(Type::Opaque(spelling));
        }
        let related = Vec::from_iter(self.opaque.qualified_with(token.text).map(String::from));
        let (text, range, expected) = match (related.first(), both) {
            (Some(example), _) if example.split(' ').next() != Some(token.text) => {
                let message = format!("`{}` needs a qualifier, as in `{example}`", token.text);
                return Err(SyntaxError::new(token.range(), message));
            }
            (Some(_), Some((text, range))) => (text, range, related),
            _ => {
                let words = self.opaque.spellings().flat_map(|spelling| spelling.split(' ')).map(String::from);
                (token.text.to_owned(), token.range(), TypeWord::spellings().chain(words).collect())
            }
        };
        Err(SyntaxError { range, message: format!("unknown type `{text}`"), expected })
    }

    fn identifier(&mut self, what: &str) -> Result<Token<'a>, SyntaxError> {
        self.tokens.pop_if(|token| token.kind == Kind::Identifier).ok_or_else(|| self.expected(what))
    }

    fn eat(&mut self, text: &str) -> bool {
        self.tokens.pop_if(|token| token.text == text).is_some()
    }

    fn expect(&mut self, text: &str) -> Result<(), SyntaxError> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    fn expected(&self, what: &str) -> SyntaxError {
        match self.tokens.last() {
            Some(token) => SyntaxError::new(token.range(), format!("expected {what}, found `{}`", token.text)),
            None => SyntaxError::new(self.end..self.end, format!("expected {what}, but the signature ends")),
        }
    }
}
