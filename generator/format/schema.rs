//! JSON Schemas of the TOML files, derived from the structs that read them.

use super::abi::AbiFile;
use super::library::LibraryFile;
use super::spec::{OverrideFile, SpecFile};
use super::target::TargetFile;
use super::{Form, Never, Spanned};
use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use std::borrow::Cow;

#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Kind {
    /// specs/CATEGORY/NAME.toml
    Spec,
    /// specs/targets/NAME.toml
    Target,
    /// specs/targets/TARGET/NAME.toml
    Override,
    /// specs/library.toml
    Library,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Spec, Self::Target, Self::Override, Self::Library];

    pub fn name(self) -> &'static str {
        ["spec", "target", "override", "library"][self as usize]
    }

    /// In draft 7, which every editor reads.
    pub fn schema(self) -> String {
        match self {
            Self::Spec => draft_7::<SpecFile>(),
            Self::Target => draft_7::<TargetFile>(),
            Self::Override => draft_7::<OverrideFile>(),
            Self::Library => draft_7::<LibraryFile>(),
        }
    }
}

/// Every schema, by the name of its kind of file.
pub(crate) fn all() -> impl Iterator<Item = (&'static str, String)> {
    Kind::ALL.into_iter().map(|kind| (kind.name(), kind.schema())).chain([("abi", draft_7::<AbiFile>())])
}

fn draft_7<T: JsonSchema>() -> String {
    format!("{:#}\n", SchemaSettings::draft07().into_generator().into_root_schema_for::<T>().as_value())
}

impl<T: JsonSchema> JsonSchema for Spanned<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

impl JsonSchema for Never {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        "Never".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        false.into()
    }
}

impl<P: JsonSchema, I: JsonSchema, T: JsonSchema> JsonSchema for Form<P, I, T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("{}_or_{}_or_{}", P::schema_name(), I::schema_name(), T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let taken = |schema: Schema| Some(schema).filter(|schema| schema.as_bool() != Some(false));
        let forms = [
            taken(generator.subschema_for::<P>()),
            taken(generator.subschema_for::<I>()).map(|item| json_schema!({ "type": "array", "items": item })),
            taken(generator.subschema_for::<T>()),
        ];
        json_schema!({ "anyOf": Vec::from_iter(forms.into_iter().flatten()) })
    }
}
