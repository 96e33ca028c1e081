//! The ABIs' files and the builds' `exports` to the model.

use super::file::{File, check_file_name, check_identifier};
use super::{abi_entries, target};
use crate::diagnostic::{Diagnostic, Diagnostics, Source, Span};
use crate::format::Text;
use crate::format::abi::AbiFile;
use crate::format::target::TargetFile;
use crate::language::types::AddressSpace;
use crate::model::{Abi, LIBM, Library, Products, Snippet, abi_of, matches_glob};
use crate::workspace::{Workspace, built_in};
use std::sync::Arc;

/// Folders of `out/` that are taken.
const RESERVED_NAMES: [&str; 3] = ["clc", "opencl", "cmake"];
const RESERVED_OUTPUTS: [&str; 2] = ["libclc.bc", "libclc-lean.bc"];
const LINKAGES: [&str; 3] = ["external", "linkonce_odr", "weak_odr"];

/// Every workspace has `libm`, whether or not it holds that file.
pub fn load(workspace: &Workspace, library: &Library, targets: &[&str]) -> Result<Products, Diagnostics> {
    let mut errors = Diagnostics::default();
    let mut products = Products::default();
    let mut files = Vec::from_iter(workspace.under("specs/abis/").map(|(_, source)| source.clone()));
    if !files.iter().any(|source| abi_of(source) == Some(LIBM)) {
        files.extend(built_in(&format!("specs/abis/{LIBM}.toml")));
    }
    for source in &files {
        let loaded = abi_of(source).map(|name| abi(name, source, targets, &products.abis));
        products.abis.extend(loaded.and_then(|abi| errors.keep(abi)));
    }
    for file in library.targets.iter().filter_map(|target| workspace.get(&target.path)).map(File) {
        let builds = errors.keep(file.parse::<TargetFile>()).map(|target| target.builds).unwrap_or_default();
        for build in builds.iter().filter(|build| build.exports.is_some()) {
            products.exports.extend(
                errors.keep(file.words(build.exports.as_ref())).map(|names| (file.word(&build.name).text, names)),
            );
        }
    }
    errors.finish(products)
}

fn abi(name: &str, source: &Arc<Source>, targets: &[&str], earlier: &[Abi]) -> Result<Abi, Diagnostic> {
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
    let mut taken = RESERVED_OUTPUTS.into_iter().chain(earlier.iter().map(|abi| abi.output.text.as_str()));
    if !output.text.ends_with(".bc") || taken.any(|other| other.eq_ignore_ascii_case(&output.text)) {
        return Err(Diagnostic::at(&output.span, format!("`{}` cannot name this ABI's file", output.text))
            .help("it must end in `.bc`, and differ from the library's files and from every other ABI's"));
    }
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
pub fn check_exports(products: &Products, library: &Library, errors: &mut Diagnostics) {
    for Snippet { text, span } in products.exports.values().flatten() {
        let is_reserved = text.starts_with("__") && text.chars().all(|c| c.is_ascii_alphanumeric() || "_*".contains(c));
        if !is_reserved && !library.public_names().any(|name| matches_glob(text, &name)) {
            let error = Diagnostic::at(span, format!("`{text}` matches no public function"));
            errors.push(error.help("`clcgen list` shows what exists").suggest(text, library.public_names()));
        }
    }
}
