//! Checks the words of a body, and finds the specs that define what it calls.

use super::{Definition, Origin};
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::language::constants;
use crate::language::name::Name;
use crate::language::scan::{Kind, Meaning, Token, scan};
use crate::language::types::Gentypes;
use crate::language::word::TypeWord;
use crate::model::{Library, Spec};
use std::collections::{BTreeMap, HashMap};

/// Enough to show what is wrong with a body. Each costs a search for a better spelling.
const MAX_ERRORS: usize = 20;

/// Every function name of the library. Several specs may add overloads to one name.
pub struct Functions<'a> {
    specs_by_name: HashMap<String, Vec<usize>>,
    broken: &'a [String],
}

impl<'a> Functions<'a> {
    /// Also reports each overload that is declared twice.
    pub fn index(library: &Library, broken: &'a [String], errors: &mut Diagnostics) -> Self {
        let mut specs_by_name: HashMap<String, Vec<usize>> = HashMap::new();
        let mut declared = HashMap::new();
        for (index, spec) in library.specs.iter().enumerate() {
            for name in spec.function_names() {
                specs_by_name.entry(name).or_default().push(index);
            }
            let twice = spec.overloads().find_map(|overload| {
                let span = &spec.functions[overload.function].span;
                Some((overload, span, declared.insert(spec.describe(overload), span)?))
            });
            if let Some((overload, span, earlier)) = twice {
                let error = Diagnostic::at(span, format!("`{}` is declared twice", spec.describe(overload)));
                errors.push(match span.place() == earlier.place() {
                    true => error.help("each gentype, width and axis value must change the name or a parameter"),
                    false => error.label(earlier, "also here"),
                });
            }
        }
        Self { specs_by_name, broken }
    }

    pub fn callees(
        &self,
        index: usize,
        spec: &Spec,
        definitions: &[Definition],
    ) -> Result<BTreeMap<usize, Span>, Diagnostics> {
        let in_preamble = spec.preamble_names();
        let mut callees = BTreeMap::new();
        let mut errors = Diagnostics::default();
        for definition in definitions {
            let (Origin::Written(snippet) | Origin::Builtin(snippet)) = &definition.origin else { continue };
            let text = &definition.text;
            let place = |token: &Token| match definition.origin {
                Origin::Written(_) => snippet.span.locate(text, token.range()),
                _ => snippet.span.clone(),
            };
            let tokens = scan(text).map_err(|error| snippet.syntax_error(text, error))?;
            for (position, (token, meaning)) in tokens.iter().enumerate() {
                if errors.len() >= MAX_ERRORS {
                    return Err(errors);
                }
                if let Err(error) = check_word(spec, definition.gentypes, token, meaning, || place(token)) {
                    errors.push(error);
                } else if let Meaning::Call(name) = meaning
                    && name.as_cast().is_none()
                    && (self.specs_by_name.contains_key(token.text) || !in_preamble.contains(token.text))
                {
                    for callee in errors.keep(self.find(name, definition.gentypes, || place(token))).unwrap_or_default()
                    {
                        if callee != index {
                            callees.entry(callee).or_insert_with(|| place(token));
                        } else if calls_itself(spec, definition, name, &tokens[position + 1..]) {
                            let error = Diagnostic::at(&place(token), format!("call cycle: `{name}` calls itself"));
                            errors.push(error.help("OpenCL C has no recursion; call another type or width"));
                        }
                    }
                }
            }
        }
        errors.finish(callees)
    }

    fn find(&self, name: &Name, gentypes: Gentypes, place: impl Fn() -> Span) -> Result<Vec<usize>, Diagnostic> {
        let mut found = Vec::new();
        for gentype in gentypes.iter().take(if name.is_generic() { usize::MAX } else { 1 }) {
            let concrete = name.at(gentype);
            match self.specs_by_name.get(&concrete) {
                Some(specs) => found.extend(specs),
                None if self.broken.iter().any(|spec| concrete.starts_with(spec)) => {}
                None => {
                    let casts =
                        TypeWord::spellings().flat_map(|word| [format!("as_{word}"), format!("convert_{word}")]);
                    return Err(Diagnostic::at(&place(), format!("unknown function `{concrete}`"))
                        .help("a body can call builtins and helpers that have a spec, what its `preamble` defines, and names that start with `_`")
                        .suggest(&concrete, self.specs_by_name.keys().cloned().chain(casts)));
                }
            }
        }
        found.dedup();
        Ok(found)
    }
}

/// Checks that a word of the spec language has a meaning for every gentype of the body.
fn check_word(
    spec: &Spec,
    gentypes: Gentypes,
    token: &Token,
    meaning: &Meaning,
    place: impl Fn() -> Span,
) -> Result<(), Diagnostic> {
    let word = token.text;
    let lacking = match meaning {
        Meaning::Constant if word == constants::ADDRESS_SPACE => {
            let error = || Diagnostic::at(&place(), format!("`{word}` needs a pointer that names no address space"));
            return if spec.spaces.is_empty() { Err(error()) } else { Ok(()) };
        }
        Meaning::Constant if word == constants::WIDTH => None,
        Meaning::Constant => {
            let property = &word[constants::PREFIX.len()..];
            if !constants::PROPERTIES.contains(&property) {
                let known = constants::PROPERTIES.map(|property| format!("{}{property}", constants::PREFIX));
                let known = known.iter().map(String::as_str).chain([constants::WIDTH]);
                return Err(Diagnostic::unknown(&place(), "constant", word, known));
            }
            gentypes.elements().find(|&element| constants::value(property, element).is_none())
        }
        Meaning::Type(name) | Meaning::Call(name) if name.is_generic() => {
            gentypes.elements().find(|&element| name.words().any(|word| !word.exists_for(element)))
        }
        _ => return Ok(()),
    };
    match lacking {
        _ if !spec.generic => {
            Err(Diagnostic::at(&place(), format!("`{word}` has no meaning in a spec without `gentypes`")))
        }
        Some(element) => Err(Diagnostic::at(&place(), format!("`{word}` has no meaning for `{}`", element.name()))
            .help("narrow this `[[impl]]` with `gentypes`")),
        None => Ok(()),
    }
}

/// Whether a call to the body's own name can only mean its own overload. Bodies are not type-checked
/// here, so that is when the arguments name no type, no lane and no variable but the parameters.
fn calls_itself(spec: &Spec, definition: &Definition, name: &Name, after: &[(Token, Meaning)]) -> bool {
    let signature = &spec.functions[definition.function].signature;
    let (mut depth, mut commas) = (0, 0);
    for (token, _) in after {
        match token.text {
            "(" => depth += 1,
            ")" if depth == 1 => break,
            ")" => depth -= 1,
            "," if depth == 1 => commas += 1,
            "[" | "&" => return false,
            text if token.kind == Kind::Identifier && signature.parameters.iter().all(|p| p.name != text) => {
                return false;
            }
            _ => {}
        }
    }
    *name == signature.name && commas + 1 == signature.parameters.len().max(1)
}
