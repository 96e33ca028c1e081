//! Checks the words of a body, and finds the specs that define what it calls.

use super::{Definition, Origin};
use crate::diagnostic::{Diagnostic, Diagnostics, Span};
use crate::language::constants;
use crate::language::name::Name;
use crate::language::scan::{Kind, Meaning, Token, scan};
use crate::language::types::Gentypes;
use crate::language::word::TypeWord;
use crate::model::{Library, Snippet, Spec};
use rayon::prelude::*;
use std::collections::{BTreeMap, BTreeSet, HashMap};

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
        let spell = |spec: &Spec| (spec.function_names(), Vec::from_iter(spec.overloads().map(|o| spec.describe(o))));
        let spelt = Vec::from_par_iter(library.specs.par_iter().map(spell));
        let mut declared = HashMap::with_capacity(spelt.iter().map(|(_, overloads)| overloads.len()).sum());
        for (index, (spec, (names, overloads))) in library.specs.iter().zip(spelt).enumerate() {
            for name in names {
                specs_by_name.entry(name).or_default().push(index);
            }
            let twice = spec.overloads().zip(overloads).find_map(|(overload, described)| {
                let span = &spec.functions[overload.function].span;
                Some((overload, span, declared.insert(described, span)?))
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

/// Each callee, with the place of its first call.
type Callees = BTreeMap<usize, Span>;

/// Reads the bodies of one spec. Most serve several targets, and are read once.
pub struct Reader<'a> {
    functions: &'a Functions<'a>,
    index: usize,
    spec: &'a Spec,
    in_preamble: BTreeSet<String>,
    /// By the function, the gentypes, and the place and text of a body with no fault.
    sound: HashMap<(usize, Gentypes, (String, usize), String), Callees>,
}

impl<'a> Reader<'a> {
    pub fn new(functions: &'a Functions, index: usize, spec: &'a Spec) -> Self {
        Self { functions, index, spec, in_preamble: spec.preamble_names(), sound: HashMap::new() }
    }

    pub fn callees(&mut self, definitions: &[Definition]) -> Result<Callees, Diagnostics> {
        let mut callees = Callees::new();
        let mut errors = Diagnostics::default();
        for definition in definitions {
            let (Origin::Written(snippet) | Origin::Builtin(snippet)) = &definition.origin else { continue };
            let place = (snippet.span.source.path.clone(), snippet.span.range.start);
            let key = (definition.function, definition.gentypes, place, definition.text.clone());
            let found = match self.sound.get(&key) {
                Some(found) => found.clone(),
                None => self.read(definition, snippet, &mut errors)?,
            };
            found.iter().for_each(|(&callee, place)| _ = callees.entry(callee).or_insert_with(|| place.clone()));
            self.sound.extend(errors.is_empty().then_some((key, found)));
        }
        errors.finish(callees)
    }

    fn read(
        &self,
        definition: &Definition,
        snippet: &Snippet,
        errors: &mut Diagnostics,
    ) -> Result<Callees, Diagnostic> {
        let (Self { functions, spec, .. }, Definition { text, gentypes, .. }) = (self, definition);
        let place = |token: &Token| match definition.origin {
            Origin::Written(_) => snippet.span.locate(text, token.range()),
            _ => snippet.span.clone(),
        };
        let mut callees = Callees::new();
        let tokens = scan(text).map_err(|error| snippet.syntax_error(text, error))?;
        for (position, (token, meaning)) in tokens.iter().enumerate() {
            if errors.len() >= MAX_ERRORS {
                break;
            }
            if let Err(error) = check_word(spec, *gentypes, token, meaning, || place(token)) {
                errors.push(error);
            } else if let Meaning::Call(name) = meaning
                && name.as_cast().is_none()
                && (functions.specs_by_name.contains_key(token.text) || !self.in_preamble.contains(token.text))
            {
                for callee in errors.keep(functions.find(name, *gentypes, || place(token))).unwrap_or_default() {
                    if callee != self.index {
                        callees.entry(callee).or_insert_with(|| place(token));
                    } else if calls_itself(spec, definition, name, &tokens[position + 1..]) {
                        let error = Diagnostic::at(&place(token), format!("call cycle: `{name}` calls itself"));
                        errors.push(error.help("OpenCL C has no recursion; call another type or width"));
                    }
                }
            }
        }
        Ok(callees)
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
