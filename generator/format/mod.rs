//! The TOML files as they are written. `load` checks them and turns them into the model.

pub mod abi;
pub mod library;
pub mod schema;
mod spanned;
pub mod spec;
pub mod target;
pub mod test;
pub mod tree;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use std::fmt;
use std::marker::PhantomData;

pub use spanned::Spanned;

/// The newest spec format that this build reads.
pub const VERSION: i64 = 1;

pub type Text = Spanned<String>;

/// A value that may be written in more than one form.
///
/// Serde's `untagged` would do, but it loses the spans and the error messages of what is inside.
#[derive(Debug)]
pub enum Form<Plain, Item, Table> {
    Plain(Plain),
    List(Vec<Item>),
    Table(Table),
}

/// Fills the place of a [`Form`] that a key does not take.
#[derive(Debug)]
pub enum Never {}

impl<'de> Deserialize<'de> for Never {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(D::Error::custom("this key does not take a value of this form"))
    }
}

/// One string, or a list of them.
pub type Texts = Spanned<Form<String, Text, Never>>;

pub type Widths = Vec<Spanned<i64>>;
/// The values to match, by `axis` or `axis.field`.
pub type Where = indexmap::IndexMap<Text, Texts>;

/// One value for every type, or a table of them by type.
pub type ByType<Plain, Entry = Plain> = Spanned<Form<Plain, Never, indexmap::IndexMap<Text, Entry>>>;

impl<'de, P: Deserialize<'de>, I: Deserialize<'de>, T: Deserialize<'de>> Deserialize<'de> for Form<P, I, T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(FormVisitor(PhantomData))
    }
}

struct FormVisitor<P, I, T>(PhantomData<(P, I, T)>);

impl<'de, P: Deserialize<'de>, I: Deserialize<'de>, T: Deserialize<'de>> Visitor<'de> for FormVisitor<P, I, T> {
    type Value = Form<P, I, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string, a number, a list or a table")
    }

    fn visit_str<E: Error>(self, value: &str) -> Result<Self::Value, E> {
        P::deserialize(value.into_deserializer()).map(Form::Plain)
    }

    fn visit_i64<E: Error>(self, value: i64) -> Result<Self::Value, E> {
        P::deserialize(value.into_deserializer()).map(Form::Plain)
    }

    fn visit_f64<E: Error>(self, value: f64) -> Result<Self::Value, E> {
        P::deserialize(value.into_deserializer()).map(Form::Plain)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(Form::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, entries: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(entries)).map(Form::Table)
    }
}
