//! `halves = true`: a vector is computed by one loop over its two halves, so that the code and its registers are
//! those of the narrower overload.

use super::lanes::is_lanewise;
use crate::diagnostic::{Diagnostic, Span};
use crate::language::signature::{Parameter, Signature};
use crate::language::types::{Gentype, Gentypes};
use crate::model::{Body, Function, Impl, PointerUse, Selection, Spec};

/// Half of a narrower vector is no vector.
const WIDTHS: [u8; 3] = [4, 8, 16];

pub fn gentypes() -> Gentypes {
    WIDTHS.into_iter().map(Gentypes::of_width).collect()
}

/// A body for each function that `table` claims, as each has its own parameters.
pub fn expand(table: &Impl, functions: &[Function]) -> Result<Vec<Impl>, Diagnostic> {
    let claimed = functions.iter().zip(&table.claim.0).enumerate().filter(|(_, (_, gentypes))| !gentypes.is_empty());
    let implementation = |(index, (function, &gentypes)): (usize, (&Function, &Gentypes))| {
        check(function, gentypes, &table.span)?;
        let mut claim = Selection(vec![Gentypes::default(); functions.len()]);
        claim.0[index] = gentypes;
        Ok(Impl { claim, ..table.clone() })
    };
    claimed.map(implementation).collect()
}

/// Gives each loop its text.
pub fn write(spec: &mut Spec) {
    for index in (0..spec.impls.len()).filter(|&index| spec.impls[index].is_in_halves()).collect::<Vec<_>>() {
        let Some(function) = spec.impls[index].claim.0.iter().position(|claimed| !claimed.is_empty()) else { continue };
        let text =
            body(&spec.functions[function].signature, |p| !matches!(spec.pointer_use(function, p), PointerUse::Set));
        if let Body::Code(code) = &mut spec.impls[index].body {
            code.text = text;
        }
    }
}

fn check(function: &Function, claimed: Gentypes, span: &Span) -> Result<(), Diagnostic> {
    let signature = &function.signature;
    if !is_lanewise(signature) || signature.name.is_generic() {
        return Err(Diagnostic::at(span, format!("`{}` cannot be computed in halves", signature.name)).help(
            "that needs one name for all widths, a result with the gentype's width, and no pointer but outputs",
        ));
    }
    let has_half = |gentype: &Gentype| {
        gentypes().contains(*gentype) && function.gentypes.contains(Gentype { width: gentype.width / 2, ..*gentype })
    };
    match claimed.iter().find(|gentype| !has_half(gentype)) {
        Some(gentype) => {
            Err(Diagnostic::at(span, format!("`{}` has no vector half as wide as `{gentype}`", signature.name))
                .help("`halves` is for widths 4, 8 and 16; name those that apply in `widths`"))
        }
        None => Ok(()),
    }
}

fn body(signature: &Signature, is_read: impl Fn(&Parameter) -> bool) -> String {
    let (result, part) = (signature.unused_name("result"), signature.unused_name("part"));
    let half = |parameter: &Parameter| signature.unused_name(&format!("{}_half", parameter.name));
    let whole = |parameter: &Parameter| signature.unused_name(&format!("{}_lanes", parameter.name));
    let outputs = || signature.parameters.iter().filter(|p| p.pointer.is_some());
    let vectors = signature.parameters.iter().filter(|p| p.pointer.is_none() && p.ty.follows_width());
    let argument = |p: &Parameter| match p.pointer {
        Some(_) => format!("&{}", half(p)),
        None if p.ty.follows_width() => format!("{}.lo", p.name),
        None => p.name.clone(),
    };
    let arguments: Vec<_> = signature.parameters.iter().map(argument).collect();
    let lower = |name: &str| format!("  {name}.lo = {name}.hi;");
    let push = |name: &str, value: &str| [lower(name), format!("  {name}.hi = {value};")];

    let mut lines = vec![format!("{} {result} = 0;", signature.result)];
    lines.extend(outputs().map(|p| {
        format!("{} {} = {};", p.ty, whole(p), if is_read(p) { format!("*{}", p.name) } else { "0".to_owned() })
    }));
    lines.push("// One half at a time. They move down, as an index would need memory.".to_owned());
    lines.push("#pragma nounroll".to_owned());
    lines.push(format!("for (int {part} = 0; {part} < 2; ++{part}) {{"));
    let start = |p: &Parameter| if is_read(p) { format!(" = {}.lo", whole(p)) } else { String::new() };
    lines.extend(outputs().map(|p| format!("  __typeof__({}.lo) {}{};", whole(p), half(p), start(p))));
    lines.extend(push(&result, &format!("{}({})", signature.name, arguments.join(", "))));
    lines.extend(outputs().flat_map(|p| push(&whole(p), &half(p))));
    lines.extend(vectors.map(|p| lower(&p.name)));
    lines.push("}".to_owned());
    lines.extend(outputs().map(|p| format!("*{} = {};", p.name, whole(p))));
    lines.push(format!("return {result};"));
    lines.join("\n")
}
