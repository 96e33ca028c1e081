//! Makes IR tell the harness of each comparison, and of undefined behaviour.

use super::rewritten::Rewritten;
use crate::toolchain::{ir, unmangled};
use std::collections::HashSet;

/// How the names start and end that clang's checks call.
const HANDLER: (&str, &str) = ("__ubsan_handle_", "_minimal");

pub fn watch(text: &str) -> String {
    let mut out = Rewritten::default();
    let (mut function, mut comparisons) = ("", 0);
    for line in text.lines() {
        if line.starts_with("define ") {
            function = ir::global_name(line).map_or("", |(name, _)| name);
        }
        let (assignment, instruction) = ir::instruction(line);
        let call = line.contains(HANDLER.0).then(|| ir::call(line)).flatten();
        if let Some(fault) = call.and_then(|call| call.name.strip_prefix(HANDLER.0)?.strip_suffix(HANDLER.1)) {
            let what = out.string(&format!("{} in {}", fault.replace('_', " "), unmangled(function)));
            out.call("", "void", "clcgen_undefined", &[("ptr", &what)]);
            continue;
        }
        out.line(line);
        let compares =
            ["fcmp ", "icmp "].iter().any(|word| instruction.starts_with(word)) && !line.contains("!nosanitize");
        let Some(comparison) = compares.then(|| ir::binary(line)).flatten() else { continue };
        if ir::suffix(comparison.result).is_some() && !function.starts_with("clcgen_") {
            let is_number = |value: &&str| value.starts_with(|c: char| c.is_ascii_digit() || c == '-');
            let literal = comparison.arguments.iter().map(|&(_, value)| value).find(is_number);
            let real = literal.filter(|_| matches!(comparison.result, "float" | "double")).unwrap_or("0.0");
            let integer = literal.filter(|value| value.parse::<i64>().is_ok()).unwrap_or("0");
            let (number, answer) = (comparisons.to_string(), assignment.trim_end_matches(" = "));
            out.call(
                "",
                "void",
                "clcgen_compared",
                &[("i32", &number), ("i1", answer), ("double", real), ("i64", integer)],
            );
            comparisons += 1;
        }
    }
    out.finish()
}

/// Whether some branch goes back to a block above it.
pub fn has_loop(text: &str) -> bool {
    let mut labels = HashSet::new();
    text.lines().any(|line| {
        if line.starts_with("define ") {
            labels.clear();
        } else if !line.starts_with(' ') {
            labels.extend(line.split_once(':').map(|(label, _)| label));
        }
        let mut targets = line.split("label %").skip(1).filter_map(|rest| rest.split([',', ' ']).next());
        targets.any(|target| labels.contains(target))
    })
}
