//! The names that `opencl-c-base.h` gives every body. Until LLVM 22, libclc has headers of its own in its place.

use crate::diagnostic::Diagnostic;
use crate::language::scan::{Meaning, scan};
use crate::model::Spec;
use crate::render::layout::INCLUDE_ROOT;
use crate::resolve::Plan;
use crate::upstream::Checkout;
use crate::upstream::preprocess::Line;
use std::collections::BTreeSet;

const OWN_TYPES: &str = "clc/include/clc/clctypes.h";
const STARTS: [&str; 22] = [
    "M_",
    "FP_",
    "FLT_",
    "DBL_",
    "HALF_",
    "CHAR_",
    "SCHAR_",
    "UCHAR_",
    "SHRT_",
    "USHRT_",
    "INT_",
    "UINT_",
    "LONG_",
    "ULONG_",
    "CLK_",
    "HUGE_VAL",
    "MAXFLOAT",
    "memory_order",
    "memory_scope",
    "cl_mem_",
    "ATOMIC_",
    "NULL",
];

/// The checkout's headers for those that the plan uses.
pub fn headers<'a>(
    checkout: &Checkout,
    spec: &Spec,
    plans: impl Iterator<Item = &'a Plan>,
) -> Result<Vec<String>, Diagnostic> {
    if checkout.text(OWN_TYPES).is_none() {
        return Ok(Vec::new());
    }
    let functions = spec.functions.iter().filter(|function| !function.gentypes.is_empty());
    let mut texts = Vec::from_iter(functions.map(|function| function.signature.to_string()));
    texts.extend(spec.exports.iter().map(|exports| exports.text.clone()));
    for plan in plans {
        texts.extend(plan.definitions.iter().map(|definition| definition.text.clone()));
        texts.extend(
            plan.choices.iter().filter_map(|choice| Some(spec.impls[choice.implementation].preamble.clone()?.text)),
        );
    }
    let tokens = texts.iter().flat_map(|text| scan(text).unwrap_or_default());
    let words = tokens.filter(|(_, meaning)| *meaning == Meaning::Verbatim).map(|(token, _)| token.text);
    let is_standard =
        |word: &&str| ["INFINITY", "NAN"].contains(word) || STARTS.iter().any(|start| word.starts_with(start));
    let is_local = |word: &&str| texts.iter().any(|text| text.contains(&format!("#define {word}")));
    let header = |name: &str| {
        let defines = |line: &Line| match line {
            Line::Define(definition) => *definition.name == *name,
            Line::Text(tokens) => tokens.iter().any(|t| t.is("typedef")) && tokens.iter().any(|t| t.is(name)),
            _ => false,
        };
        let mut candidates = checkout
            .texts()
            .filter(|(path, text)| path.starts_with(INCLUDE_ROOT) && path.ends_with(".h") && text.contains(name));
        let found = candidates.find(|(path, _)| checkout.lines(path).is_ok_and(|lines| lines.iter().any(defines)));
        found.map(|(path, _)| path[INCLUDE_ROOT.len()..].to_owned()).ok_or_else(|| {
            Diagnostic::at(
                &spec.functions[0].span,
                format!("`{}` uses `{name}`, which the checkout's clc layer lacks", spec.name),
            )
            .help(format!(
                "define it in a header under {INCLUDE_ROOT}, or export into a libclc that includes opencl-c-base.h"
            ))
        })
    };
    BTreeSet::from_iter(words.filter(is_standard)).into_iter().filter(|word| !is_local(word)).map(header).collect()
}
