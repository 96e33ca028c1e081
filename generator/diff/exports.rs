//! The symbols that the specs' `exports` define, which no signature names.

use super::inventory::Side;
use super::tokens::code;
use super::{BodyChange, Effect};
use crate::model::{Snippet, Spec};
use crate::resolve::Tier;
use indexmap::IndexMap;

/// Its spec, and the words of each definition of that name.
type Symbol<'a> = (&'a Spec, &'a Snippet, Vec<Vec<&'a str>>);

pub fn changes(before: Side, after: Side, target: &str) -> Vec<BodyChange> {
    let (before, after) = (symbols(before, target), symbols(after, target));
    let mut changes: IndexMap<(String, Effect), BodyChange> = IndexMap::new();
    for (&name, (spec, exports, _)) in after.iter().chain(before.iter().filter(|&(name, _)| !after.contains_key(name)))
    {
        let [old, new] =
            [&before, &after].map(|symbols| symbols.get(name).map_or(&[][..], |(.., definitions)| definitions));
        let effect = match new.len().cmp(&old.len()) {
            std::cmp::Ordering::Less => Effect::Removed,
            std::cmp::Ordering::Greater => Effect::Added,
            _ if old != new => Effect::Changed,
            _ => continue,
        };
        let change = changes.entry((spec.full_name(), effect)).or_insert_with(|| BodyChange {
            spec: spec.full_name(),
            effect,
            breaking: effect.breaks(),
            before: (effect != Effect::Added).then_some(Tier::Generic),
            after: (effect != Effect::Removed).then_some(Tier::Generic),
            place: (effect != Effect::Removed).then(|| exports.span.place()),
            targets: Vec::new(),
            types: Vec::new(),
            overloads: Vec::new(),
        });
        change.overloads.push(name.to_owned());
    }
    changes.into_values().collect()
}

fn symbols<'a>((resolved, products): Side<'a>, target: &str) -> IndexMap<&'a str, Symbol<'a>> {
    let mut symbols: IndexMap<&str, Symbol> = IndexMap::new();
    let is_compiled = resolved.compiles(target, products);
    let specs = resolved.library.specs.iter().enumerate();
    let specs = specs.filter(|&(index, spec)| spec.exists_on(target) && is_compiled(index)).map(|(_, spec)| spec);
    for (spec, exports) in specs.filter_map(|spec| Some((spec, spec.exports.as_ref()?))) {
        for (name, words) in definitions(&code(&exports.text).unwrap_or_default()) {
            symbols.entry(name).or_insert((spec, exports, Vec::new())).2.push(words);
        }
    }
    symbols
}

/// The functions and variables that are not `static`, even those in a macro.
fn definitions<'a>(words: &[&'a str]) -> Vec<(&'a str, Vec<&'a str>)> {
    let mut found = Vec::new();
    let (mut depth, mut start, mut callee, mut name) = (0, 0, None, None);
    for (index, &word) in words.iter().enumerate() {
        let previous = index.checked_sub(1).map(|before| words[before]);
        match (word, depth) {
            ("(", 0) if !previous.is_some_and(|word| word.starts_with("__attribute") || word.contains("asm")) => {
                callee = previous
            }
            ("{", 0) => name = name.or(callee),
            ("=" | "[", 0) => name = name.or(previous),
            _ => {}
        }
        depth += i32::from(matches!(word, "(" | "{" | "[")) - i32::from(matches!(word, ")" | "}" | "]"));
        if depth == 0 && matches!(word, ";" | "}" | "\n") {
            let text = &words[std::mem::replace(&mut start, index + 1)..=index];
            let is_local =
                text.iter().take_while(|&&word| word != "{").any(|word| ["static", "typedef", "extern"].contains(word));
            found.extend(name.take().filter(|_| !is_local).map(|name| (name, text.to_vec())));
            callee = None;
        }
    }
    found
}
