//! The address spaces that a spec's unqualified pointers take in turn.

use super::file::File;
use crate::diagnostic::Diagnostic;
use crate::format::spec::SpecFile;
use crate::language::types::AddressSpace;
use crate::model::{Function, Snippet};

pub fn load(file: File, written: &SpecFile, functions: &[Function]) -> Result<Vec<AddressSpace>, Diagnostic> {
    let open = functions[0].signature.has_open_space();
    if let Some(odd) = functions.iter().find(|function| function.signature.has_open_space() != open) {
        return Err(Diagnostic::at(&odd.span, "only some signatures have a pointer with no address space")
            .help("name the address space of each pointer, or move this signature to a spec of its own"));
    }
    let parameters = functions.iter().flat_map(|function| &function.signature.parameters);
    let read_only = parameters.filter(|p| p.has_open_space()).all(|p| p.pointer.is_some_and(|p| p.is_const));
    let Some(names) = &written.address_spaces else {
        return Ok(match (open, read_only) {
            (false, _) => Vec::new(),
            (true, true) => AddressSpace::ALL.into(),
            (true, false) => AddressSpace::WRITABLE.into(),
        });
    };
    let words = file.trimmed(Some(names));
    if !open || words.is_empty() {
        return Err(Diagnostic::at(&file.span(names), "no pointer takes an address space from this list")
            .help("it needs an entry, and a signature with a pointer that names no address space"));
    }
    let parse = |name: Snippet| match AddressSpace::parse(&name.text) {
        Some(AddressSpace::Constant) if !read_only => {
            Err(Diagnostic::at(&name.span, "a pointer that is written cannot be `constant`"))
        }
        Some(space) => Ok(space),
        None => {
            Err(Diagnostic::unknown(&name.span, "address space", &name.text, AddressSpace::ALL.map(AddressSpace::name)))
        }
    };
    let mut spaces = words.into_iter().map(parse).collect::<Result<Vec<_>, _>>()?;
    spaces.sort();
    spaces.dedup();
    Ok(spaces)
}
