//! The source lists, taken from the units so that no file is left out, and the project around them.

use super::wrap::comment_text;
use super::{Files, Renderer};
use crate::emit::Units;
use crate::emit::layout::{Layer, abi_folder, source_path};
use crate::model::{Abi, Build, Code, GENERIC, LIBRARY_FLAGS, Library, NameList, Products, Target, UNOPTIMISED_FLAGS};
use crate::resolve::Resolved;
use serde::Serialize;
use std::collections::BTreeSet;

#[derive(Serialize)]
struct SourceList<'a> {
    variable: String,
    sources: Vec<&'a str>,
}

#[derive(Serialize)]
struct Project<'a> {
    folders: Vec<String>,
    flags: Vec<String>,
    builds: Vec<BuildValues<'a>>,
    abis: Vec<AbiValues<'a>>,
}

#[derive(Serialize)]
struct AbiValues<'a> {
    name: &'a str,
    summary: String,
    output: &'a str,
    builds: Vec<&'a str>,
    linkage: Option<&'a str>,
    opt_flags: Vec<String>,
}

/// Flags and the like are already quoted for CMake.
#[derive(Serialize)]
struct BuildValues<'a> {
    name: &'a str,
    summary: String,
    /// The middle of the source lists' names.
    sources: String,
    triple: Option<String>,
    flags: Vec<String>,
    arch_flags: Vec<String>,
    passes: String,
    spv: bool,
    /// The library has overloads that a kernel cannot call without flags of its own.
    lean: bool,
    /// Patterns of the only symbols that the library keeps.
    exports: Option<BTreeSet<String>>,
    /// The base names of the only sources that it compiles.
    needed: Option<BTreeSet<String>>,
    on_request: bool,
    has_fma: bool,
    no_contraction: bool,
    marker: Option<String>,
    /// Pairs of a file and one more path for it.
    copies: Vec<(String, String)>,
    pkg_config: Vec<String>,
}

pub fn files<'a>(renderer: &Renderer<'a>, units: &Units, products: &Products) -> Files {
    let library = &renderer.resolved.library;
    let mut files = Vec::new();
    let mut folders = Vec::new();
    let targets = library.targets.iter().map(|target| (target.name.as_str(), target.path.as_str()));
    let lists = [(GENERIC, "specs/")].into_iter().chain(targets).flat_map(|(target, origin)| {
        Layer::ALL
            .map(|layer| (layer.folder(target), format!("{}_{target}_SOURCES", layer.name()).to_uppercase(), origin))
    });
    let abis = products.abis.iter().map(|abi| {
        (abi_folder(&abi.name), format!("{}_{GENERIC}_SOURCES", abi.name).to_uppercase(), abi.path.as_str())
    });
    for (folder, variable, origin) in lists.chain(abis) {
        let inside = units.iter().filter_map(|(path, _)| path.strip_prefix(&folder)?.strip_prefix('/'));
        let mut sources: Vec<&str> = inside.filter(|path| path.ends_with(".cl")).collect();
        sources.sort_by_cached_key(|&path| natural_order(path));
        let list = SourceList { variable, sources };
        files.push(renderer.file(format!("{folder}/CMakeLists.txt"), "cmake/sources.txt.tera", Some(origin), &list)?);
        folders.push(folder);
    }
    let public_names = &Vec::from_iter(library.public_names());
    let builds_of = |target: &'a Target| {
        let needed = needed_sources(renderer.resolved, &target.name, products);
        target.builds.iter().map(move |build| build_values(public_names, target, build, needed.clone(), products))
    };
    let project = Project {
        folders,
        flags: LIBRARY_FLAGS.into_iter().chain(UNOPTIMISED_FLAGS).map(quoted).collect(),
        builds: library.targets.iter().flat_map(builds_of).collect(),
        abis: products.abis.iter().map(|abi| abi_values(library, abi)).collect(),
    };
    let top = "CMakeLists.txt".to_owned();
    files.push(renderer.file(top, "cmake/CMakeLists.txt.tera", Some("specs/targets/"), &project)?);
    for module in
        ["AddLibclc", "FinishSpirv", "MakeLeanLibrary", "MarkFunctions", "Products", "SetLinkage", "StripModuleFlags"]
    {
        let (path, template) = (format!("cmake/modules/{module}.cmake"), format!("cmake/{module}.cmake.tera"));
        files.push(renderer.file(path, &template, None, &project)?);
    }
    Ok(files)
}

fn abi_values<'a>(library: &'a Library, abi: &'a Abi) -> AbiValues<'a> {
    let builds = library.builds().filter(|(target, _)| abi.targets.contains(&target.name));
    let builds = builds.map(|(_, build)| build.name.text.as_str()).collect();
    AbiValues {
        name: &abi.name,
        summary: comment_text(&abi.summary),
        output: &abi.output.text,
        builds,
        linkage: abi.linkage.as_deref(),
        opt_flags: abi.opt_flags.iter().map(|flag| quoted(flag)).collect(),
    }
}

/// A mangled name starts with the length of the function's, so `exp` keeps no overload of `exp2`.
fn exported_symbols(public_names: &[String], listed: &NameList) -> BTreeSet<String> {
    let names = public_names.iter().filter(|name| listed.has(name));
    let reserved = listed.entries.iter().map(|entry| entry.text.clone()).filter(|text| text.starts_with("__"));
    names.map(|name| format!("_Z{}{name}*", name.len())).chain(reserved).collect()
}

/// A spec that is only called needs no public layer.
fn needed_sources(resolved: &Resolved, target: &str, products: &Products) -> Option<BTreeSet<String>> {
    let library = &resolved.library;
    let inner = resolved.needed_by(target, products)?.into_iter().map(|spec| (Layer::Clc, spec));
    let layers = inner.chain(products.exported_specs(library, target).map(|spec| (Layer::Opencl, spec)));
    let paths = layers.map(|(layer, spec)| source_path(layer, target, &library.specs[spec]));
    Some(paths.filter_map(|path| Some(path.rsplit_once('/')?.1.to_owned())).collect())
}

fn build_values<'a>(
    public_names: &[String],
    target: &Target,
    build: &'a Build,
    needed: Option<BTreeSet<String>>,
    products: &Products,
) -> BuildValues<'a> {
    let delivery = products.deliveries.get(&build.name.text).cloned().unwrap_or_default();
    let arch_flags =
        build.arch_flags.iter().flat_map(|(arch, flags)| flags.iter().map(move |flag| format!("{arch}:{flag}")));
    BuildValues {
        name: &build.name.text,
        summary: comment_text(&target.summary),
        sources: target.name.to_uppercase(),
        triple: build.triple.as_deref().map(quoted),
        flags: build.flags.iter().chain(&build.library_flags).map(|flag| quoted(flag)).collect(),
        arch_flags: arch_flags.map(|flag| quoted(&flag)).collect(),
        passes: quoted(&build.passes),
        exports: products.exports.get(&build.name.text).map(|listed| exported_symbols(public_names, listed)),
        needed,
        on_request: delivery.is_on_request,
        has_fma: build.has_fma(),
        no_contraction: delivery.no_contraction,
        marker: delivery.marker,
        copies: delivery.copies,
        pkg_config: delivery.pkg_config,
        spv: build.code == Code::Spv,
        lean: build.flags.iter().any(|flag| flag.starts_with("-cl-ext=") && flag.contains('+')),
    }
}

/// One CMake argument. Loading has refused the characters that quotes do not protect.
fn quoted(text: &str) -> String {
    match text.chars().all(|c| c.is_ascii_alphanumeric() || "-_=+.,/:".contains(c)) {
        true => text.to_owned(),
        false => format!("\"{}\"", text.replace('"', "\\\"")),
    }
}

/// Sorts `exp` before `exp2` before `exp10`, as upstream's lists do.
pub fn natural_order(path: &str) -> Vec<(usize, &[u8])> {
    let stem = path.strip_suffix(".cl").unwrap_or(path).as_bytes();
    let runs = stem.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { 0 }, run)).collect()
}
