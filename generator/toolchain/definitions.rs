//! The IR of each function, in a form in which equal code is equal text.

use super::{Fallible, Key, Tool, Toolchain, run};
use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::process::Command;

const LOOP_MARK: &str = "!llvm.loop ";

impl Toolchain {
    /// For each function of some bitcode, its IR less the name.
    pub fn definitions(&self, bitcode: &Path) -> Fallible<BTreeMap<String, String>> {
        let listing = self.cache.text(Key::of(("definitions", Key::of_file(bitcode)?)), |_| {
            // Inlining names values after the functions that they came from.
            run(Command::new(self.tools.path(Tool::Opt)?).args(["-passes=strip", "-S"]).arg(bitcode), "")
        })?;
        Ok(definitions(&listing))
    }
}

fn definitions(listing: &str) -> BTreeMap<String, String> {
    let hints: HashMap<&str, &str> = listing.lines().filter_map(loop_hints).collect();
    // Each loop has a node of its own, so its number says nothing but its hints do.
    let plain = |line: &str| {
        let parts = line.rsplit_once(LOOP_MARK).and_then(|(branch, node)| Some([branch, hints.get(node)?]));
        parts.map_or_else(|| line.to_owned(), |parts| parts.join(LOOP_MARK))
    };
    let definition = |text: &str| {
        let (result, rest) = text.split_once('@')?;
        let (name, rest) = rest.split_once("\n}")?.0.split_once('(')?;
        Some((name.to_owned(), format!("{result}({}", Vec::from_iter(rest.lines().map(plain)).join("\n"))))
    };
    listing.split("\ndefine ").skip(1).filter_map(definition).collect()
}

/// The node and what follows its reference to itself, in `!7 = distinct !{!7, !8}`.
fn loop_hints(line: &str) -> Option<(&str, &str)> {
    let (node, operands) = line.split_once(" = distinct !{")?;
    Some((node, operands.strip_prefix(node)?))
}
