//! Names that vary with the gentype, such as `convert_intn_sat`, `vload{n}` or `atomic_gentype`.

use super::types::Gentype;
use super::word::TypeWord;
use std::fmt;

pub const WIDTH_PLACEHOLDER: &str = "{n}";

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Piece {
    Text(String),
    Type(TypeWord),
    Width,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Name(pub Vec<Piece>);

/// The two families that belong to the language and need no spec.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cast {
    /// `as_TYPE`
    Bits,
    /// `convert_TYPE`, with no suffix: C's own conversion.
    Value,
}

impl Name {
    /// A type word counts between underscores, and `{n}` anywhere.
    pub fn parse(identifier: &str) -> Self {
        let mut name = Self(Vec::new());
        for (index, segment) in identifier.split('_').enumerate() {
            name.push_text(if index > 0 { "_" } else { "" });
            if let Some(word) = TypeWord::parse(segment).filter(|word| word.is_generic()) {
                name.0.push(Piece::Type(word));
                continue;
            }
            for (index, text) in segment.split(WIDTH_PLACEHOLDER).enumerate() {
                name.0.extend((index > 0).then_some(Piece::Width));
                name.push_text(text);
            }
        }
        name
    }

    fn push_text(&mut self, text: &str) {
        match self.0.last_mut() {
            Some(Piece::Text(last)) => last.push_str(text),
            _ if text.is_empty() => {}
            _ => self.0.push(Piece::Text(text.to_owned())),
        }
    }

    pub fn is_generic(&self) -> bool {
        self.0.iter().any(|piece| !matches!(piece, Piece::Text(_)))
    }

    pub fn words(&self) -> impl Iterator<Item = TypeWord> {
        self.0.iter().filter_map(|piece| match piece {
            Piece::Type(word) => Some(*word),
            _ => None,
        })
    }

    pub fn at(&self, gentype: Gentype) -> String {
        let spell = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Type(word) => word.at(gentype).to_string(),
            Piece::Width => gentype.suffix(),
        };
        self.0.iter().map(spell).collect()
    }

    /// The name of the scalar overload.
    pub fn scalar(&self) -> Self {
        let mut name = Self(Vec::new());
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => name.push_text(text),
                Piece::Type(word) if word.width.is_none() => name.0.push(Piece::Type(word.scalar())),
                Piece::Type(_) => name.0.push(piece.clone()),
                Piece::Width => {}
            }
        }
        name
    }

    pub fn as_cast(&self) -> Option<(Cast, TypeWord)> {
        if !matches!(self.0.first(), Some(Piece::Text(text)) if text.starts_with("as_") || text.starts_with("convert_"))
        {
            return None;
        }
        let spelled = self.to_string();
        let (family, word) = spelled.split_once('_')?;
        Some((if family == "as" { Cast::Bits } else { Cast::Value }, TypeWord::parse(word)?))
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => f.write_str(text),
            Piece::Type(word) => word.fmt(f),
            Piece::Width => f.write_str(WIDTH_PLACEHOLDER),
        })
    }
}
