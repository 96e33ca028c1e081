//! Checks an entry of `specs/types.toml`.

use super::file::{File, check_identifier};
use crate::diagnostic::Diagnostic;
use crate::format::Spanned;
use crate::language::name::Name;
use crate::language::opaque::Declaration;
use crate::language::types::AddressSpace;
use crate::language::word::TypeWord;
use crate::model::Snippet;

pub fn declaration(file: File, name: &Snippet, written: &Spanned<Declaration>) -> Result<Declaration, Diagnostic> {
    let mut declaration = written.get_ref().clone();
    check_is_free(name)?;
    for qualifier in &mut declaration.qualifiers {
        *qualifier = qualifier.trim().to_owned();
        let word = Snippet { text: qualifier.clone(), span: file.span(written) };
        check_identifier("a qualifier", &word.text, &word.span)?;
        check_is_free(&word)?;
    }
    Ok(declaration)
}

fn check_is_free(Snippet { text, span }: &Snippet) -> Result<(), Diagnostic> {
    let is_taken = TypeWord::parse(text.strip_prefix("atomic_").unwrap_or(text)).is_some()
        || Name::parse(text).is_generic()
        || AddressSpace::parse(text).is_some()
        || ["const", "volatile"].contains(&text.as_str());
    if is_taken {
        return Err(Diagnostic::at(span, format!("`{text}` already means something in a signature"))
            .help("it must be no type, address space or C qualifier, and hold no word such as `gentype` or `intn`"));
    }
    Ok(())
}
