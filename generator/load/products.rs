//! The ABIs' files and what the builds export and deliver, to the model.

use super::delivery;
use super::file::{File, check_file_name, check_identifier};
use super::{abi_entries, target};
use crate::diagnostic::{Diagnostic, Diagnostics, Source, Span};
use crate::format::Text;
use crate::format::abi::AbiFile;
use crate::format::target::TargetFile;
use crate::language::types::AddressSpace;
use crate::model::{Abi, LIBM, Library, NameList, Products, Snippet, abi_of, matches_glob};
use crate::workspace::{Workspace, built_in};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Folders of `out/` that are taken.
const RESERVED_NAMES: [&str; 3] = ["clc", "opencl", "cmake"];
const RESERVED_OUTPUTS: [&str; 2] = ["libclc.bc", "libclc-lean.bc"];
const LINKAGES: [&str; 3] = ["external", "linkonce_odr", "weak_odr"];

/// Every workspace has `libm`, whether or not it holds that file.
pub fn load(workspace: &Workspace, library: &Library, targets: &[&str]) -> Result<Products, Diagnostics> {
    let mut errors = Diagnostics::default();
    let mut products = Products::default();
    for target in &library.targets {
        let Some(file) = workspace.get(&target.path).map(File) else { continue };
        errors.keep(add_target(&mut products, &target.name, file));
    }
    let mut files = Vec::from_iter(workspace.under("specs/abis/").map(|(_, source)| source.clone()));
    if !files.iter().any(|source| abi_of(source) == Some(LIBM)) {
        files.extend(built_in(&format!("specs/abis/{LIBM}.toml")));
    }
    for source in &files {
        let loaded = abi_of(source).map(|name| abi(name, source, targets, &products));
        products.abis.extend(loaded.and_then(|abi| errors.keep(abi)));
    }
    errors.finish(products)
}

fn add_target(products: &mut Products, name: &str, file: File) -> Result<(), Diagnostic> {
    let target: TargetFile = file.parse()?;
    products.bases.extend(target.extends.as_ref().map(|base| (name.to_owned(), file.word(base).text)));
    if target.exports.is_some() {
        products.partial_targets.insert(name.to_owned(), NameList::new(file.words(target.exports.as_ref())?));
    }
    for build in &target.builds {
        if let (Some(_), Some(own)) = (&target.exports, &build.exports) {
            return Err(Diagnostic::at(&file.span(own), "the target already lists its exports").help("keep one list"));
        }
        let name = file.word(&build.name).text;
        if let Some(exports) = build.exports.as_ref().or(target.exports.as_ref()) {
            products.exports.insert(name.clone(), NameList::new(file.words(Some(exports))?));
        }
        products.deliveries.insert(name, delivery::load(file, &target, build)?);
    }
    Ok(())
}

fn abi(name: &str, source: &Arc<Source>, targets: &[&str], earlier: &Products) -> Result<Abi, Diagnostic> {
    let (file, start) = (File(source), Span::first_line(source));
    check_identifier("an ABI", name, &start)?;
    if RESERVED_NAMES.contains(&name) {
        return Err(
            Diagnostic::at(&start, format!("`{name}` cannot name an ABI")).help("out/ has a folder of that name")
        );
    }
    let written: AbiFile = file.parse()?;
    let output =
        written.output.as_ref().map_or(Snippet { text: format!("{name}.bc"), span: start }, |output| file.word(output));
    check_file_name("an ABI's file", &output.text, &output.span)?;
    let mut taken = RESERVED_OUTPUTS.into_iter().chain(earlier.abis.iter().map(|abi| abi.output.text.as_str()));
    if !output.text.ends_with(".bc") || taken.any(|other| other.eq_ignore_ascii_case(&output.text)) {
        return Err(Diagnostic::at(&output.span, format!("`{}` cannot name this ABI's file", output.text))
            .help("it must end in `.bc`, and differ from the library's files and from every other ABI's"));
    }
    // One with `exports` lacks the code that the names would call.
    let targets = &Vec::from_iter(targets.iter().copied().filter(|&name| !earlier.partial_targets.contains_key(name)));
    let named = file.choices(written.targets.as_ref(), "target", targets)?;
    let one_of = |written: &Option<Text>, kind, known: &[&str]| match written.as_ref().map(|word| file.word(word)) {
        Some(word) if !known.contains(&word.text.as_str()) => {
            Err(Diagnostic::unknown(&word.span, kind, &word.text, known))
        }
        word => Ok(word.map(|word| word.text)),
    };
    let space = one_of(&written.address_space, "address space", &AddressSpace::WRITABLE.map(AddressSpace::name))?;
    Ok(Abi {
        address_space: space.and_then(|space| AddressSpace::parse(&space)),
        linkage: one_of(&written.linkage, "linkage", &LINKAGES)?,
        inline: written.inline,
        opt_flags: file
            .trimmed(written.opt_flags.as_ref())
            .into_iter()
            .map(target::argument)
            .collect::<Result<_, _>>()?,
        entries: abi_entries::load(file, &written)?,
        name: name.to_owned(),
        path: source.path.clone(),
        summary: written.summary,
        output,
        targets: if named.is_empty() { targets.iter().map(|&target| target.to_owned()).collect() } else { named },
    })
}

/// Each entry of `exports` must match a public function, or be a reserved name, which no signature gives.
/// A standard target's list may name what a workspace's own spec has left out.
pub fn check_exports(products: &Products, library: &Library, is_own: impl Fn(&str) -> bool, errors: &mut Diagnostics) {
    let lists = products.exports.values().chain(products.partial_targets.values());
    let mut entries = Vec::from_iter(lists.flat_map(|list| &list.entries));
    let mut seen = BTreeSet::new();
    entries.retain(|entry| is_own(&entry.span.source.path) && seen.insert(entry.span.place()));
    let names = Vec::from_iter(library.public_names());
    for Snippet { text, span } in entries {
        let is_reserved = text.starts_with("__") && text.chars().all(|c| c.is_ascii_alphanumeric() || "_*".contains(c));
        if !is_reserved && !names.iter().any(|name| matches_glob(text, name)) {
            let error = Diagnostic::at(span, format!("`{text}` matches no public function"));
            errors.push(error.help("`clcgen list` shows what exists").suggest(text, &names));
        }
    }
}
