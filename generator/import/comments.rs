//! The comments of a tree's files: the licence that most of them open with, and the rest.

use crate::language::scan::{Kind, tokenize};
use crate::render::has_marker;
use crate::upstream::{Checkout, tidied};
use std::collections::BTreeMap;

/// What most sources open with, as prose.
pub fn usual_banner(checkout: &Checkout) -> String {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    let sources = Vec::from_iter(checkout.texts().filter(|(path, text)| path.ends_with(".cl") && !has_marker(text)));
    for (_, text) in &sources {
        *counts.entry(opening(text).unwrap_or_default()).or_default() += 1;
    }
    let most = counts.into_iter().max_by_key(|&(_, count)| count);
    most.filter(|&(_, count)| 2 * count > sources.len()).map(|(banner, _)| banner).unwrap_or_default()
}

/// Each comment of the file that is not `banner`, nor clcgen's, nor the label of an `#endif`.
/// Comments on lines that follow each other are one.
pub fn others(text: &str, banner: &str) -> Vec<String> {
    let mut blocks = blocks(text);
    if has_marker(text) || opening(text).is_some_and(|opening| opening == banner) {
        blocks.drain(..blocks.len().min(1));
    }
    blocks
}

/// Without the marks that make it a comment, and with single spaces.
pub fn words(comment: &str) -> String {
    Vec::from_iter(prose(comment).split_whitespace()).join(" ")
}

fn opening(text: &str) -> Option<String> {
    let first = blocks(text).into_iter().next()?;
    tidied(text).trim_start().starts_with(&first).then(|| prose(&first))
}

fn blocks(text: &str) -> Vec<String> {
    let text = &tidied(text);
    let mut ranges: Vec<std::ops::Range<usize>> = Vec::new();
    for token in tokenize(text).unwrap_or_default().iter().filter(|t| t.kind == Kind::Trivia && t.text.starts_with('/'))
    {
        let line = text[..token.start].rsplit('\n').next().unwrap_or("").trim_start_matches([' ', '#']);
        match ranges.last_mut() {
            _ if line.starts_with("endif") || line.starts_with("else ") => {}
            Some(last) if text[last.end..token.start].trim_matches([' ', '\t']) == "\n" => last.end = token.range().end,
            _ => ranges.push(token.range()),
        }
    }
    ranges.into_iter().map(|range| text[range].to_owned()).collect()
}

fn prose(comment: &str) -> String {
    let lines =
        comment.lines().map(|line| line.trim().trim_end_matches("*/").trim_start_matches(['/', '*']).trim_end());
    let is_ruler = |line: &&str| line.len() > 8 && line.chars().all(|c| "=-/*".contains(c));
    let lines = lines.filter(|line| !is_ruler(line)).map(|line| line.strip_prefix(' ').unwrap_or(line));
    Vec::from_iter(lines).join("\n").trim().to_owned()
}
