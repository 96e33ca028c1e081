//! `specs/targets/NAME.toml`

use super::{Spanned, Text, Texts};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TargetFile {
    pub summary: String,
    /// Another target, whose own bodies and features this one takes.
    pub extends: Option<Text>,
    /// The only public functions that the target has, by name. `*` stands for any text.
    pub exports: Option<Texts>,
    /// The pkg-config packages that tell a consumer where the builds' `install` files are.
    pub pkg_config: Option<Texts>,
    /// What the target has. `fp16`, `fp64` and `fma` are on unless listed with a `-` in front.
    pub features: Option<Texts>,
    /// The variant that this target takes of a builtin, by the builtin's name.
    #[serde(default)]
    pub variants: IndexMap<Text, Text>,
    /// The names that LLVM's libclc has had for this target's folder; by default the target's own.
    pub upstream_folders: Option<Texts>,
    #[serde(default, rename = "build")]
    pub builds: Vec<BuildTable>,
    /// Entries of `specs/omissions.toml` that the target leaves out, beside its own `[[omit]]` tables.
    #[serde(rename = "omissions")]
    pub shared_omissions: Option<Texts>,
    #[serde(default, rename = "omit")]
    pub omissions: Vec<OmitTable>,
}

/// One library file to build.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BuildTable {
    /// Its folder under `lib/`, and its name in `LIBCLC_TARGETS_TO_BUILD`.
    pub name: Text,
    /// Left out for clang's default triple, which makes this the build that `verify` runs.
    pub triple: Option<Text>,
    /// Clang flags for the library and for the kernels that `verify` compiles.
    pub flags: Option<Texts>,
    /// Clang flags for the library alone.
    pub library_flags: Option<Texts>,
    /// More flags for when the triple starts with the key.
    #[serde(default)]
    pub arch_flags: IndexMap<Text, Texts>,
    /// The target's number for the private address space.
    #[serde(default)]
    pub private_address_space: u32,
    /// The target's number for the generic address space. If it equals the private one, the two share overloads.
    #[serde(default)]
    pub generic_address_space: u32,
    /// What float arithmetic does with subnormals.
    #[serde(default)]
    pub denormals: Denormals,
    /// The only functions that `libclc.bc` exports, by name. `*` stands for any text.
    pub exports: Option<Texts>,
    /// `false` leaves the build out of CMake's `all`, and out of `verify` unless `--as` names it.
    pub default: Option<bool>,
    /// More places for the build's files: a path under `share/clc/`, by the file's name.
    #[serde(default)]
    pub install: IndexMap<Text, Text>,
    /// Decorates each floating-point operation of `libclc.spv` with `NoContraction`.
    #[serde(default)]
    pub no_contraction: bool,
    /// Each function of `libclc.bc` is `noinline`, and has metadata and an attribute of this name.
    pub marker: Option<Text>,
    /// The `opt` pipeline that runs on the linked library.
    pub passes: Option<Text>,
    /// What the back end emits.
    #[serde(default)]
    pub code: Code,
    /// The processors that `verify` compiles kernels for, each with its clang flags.
    #[serde(default)]
    pub machines: IndexMap<Text, Texts>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Denormals {
    /// Whatever the kernel does.
    #[default]
    Dynamic,
    /// Keeps them.
    Ieee,
    /// Flushes them to zero.
    PreserveSign,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Code {
    /// An object file.
    #[default]
    Object,
    /// PTX assembly.
    Ptx,
    /// A SPIR-V module. The library is also built as `libclc.spv`.
    Spv,
}

/// Builtins that clang declares and this target leaves out on purpose.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OmitTable {
    /// Function names, in which `*` stands for any text.
    pub names: Texts,
    pub reason: Spanned<String>,
}
