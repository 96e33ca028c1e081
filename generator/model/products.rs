//! What the builds make beside the whole library: each ABI's file, and a library cut down to a list of exports.

use super::Snippet;
use crate::diagnostic::Source;
use crate::language::types::AddressSpace;
use std::collections::BTreeMap;

/// The ABI to which the `libm` key adds names.
pub const LIBM: &str = "libm";
/// As a C name's `result`: the overload's own result and its outputs, together.
pub const STRUCT_RESULT: &str = "struct";

#[derive(Debug, Default)]
pub struct Products {
    pub abis: Vec<Abi>,
    /// By build, the patterns of the names that it exports.
    pub exports: BTreeMap<String, Vec<Snippet>>,
}

#[derive(Debug)]
pub struct Abi {
    pub name: String,
    pub path: String,
    pub summary: String,
    pub output: Snippet,
    pub targets: Vec<String>,
    /// That of each pointer that names none, unless it is the target's default.
    pub address_space: Option<AddressSpace>,
    pub linkage: Option<String>,
    pub inline: Option<bool>,
    pub opt_flags: Vec<String>,
    pub entries: Vec<AbiEntry>,
}

#[derive(Debug)]
pub struct AbiEntry {
    pub name: Snippet,
    pub overload: Snippet,
    pub result: Option<Snippet>,
}

/// The ABI that the file describes, if any. Format 1 also allows a category called `abis`, whose files have signatures.
pub fn abi_of(source: &Source) -> Option<&str> {
    let name = source.path.strip_prefix("specs/abis/")?.strip_suffix(".toml")?;
    let mut keys = source.text.lines().filter_map(|line| Some(line.split_once('=')?.0.trim()));
    (!keys.any(|key| key == "signature")).then_some(name)
}
