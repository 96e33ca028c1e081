//! The few names that the templates choose and the generator must know too.

use crate::emit::layout::INTERNAL_PREFIX;
use crate::language::scan::{Kind, tokenize};
use serde::Serialize;

/// Each is the whole text of `templates/names/FIELD.tera`, and every template sees it as `names.FIELD`.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Names {
    /// What the internal functions and the casts start with.
    pub internal_prefix: String,
    /// The macros that mark a definition and a declaration. `verify` redefines them.
    pub define: String,
    pub declare: String,
}

impl Names {
    /// C as specs spell it, with the templates' prefix on each internal name. Strings and comments stay.
    pub fn respell(&self, code: String) -> String {
        if self.internal_prefix == INTERNAL_PREFIX {
            return code;
        }
        let Ok(tokens) = tokenize(&code) else { return code };
        let spelled = tokens.iter().flat_map(|token| match token.text.strip_prefix(INTERNAL_PREFIX) {
            Some(rest) if token.kind == Kind::Identifier => [&self.internal_prefix, rest],
            _ => ["", token.text],
        });
        spelled.collect()
    }
}
