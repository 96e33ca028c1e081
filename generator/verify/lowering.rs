//! What a spec says a call must, and must not, compile to.

use super::{Check, Row, Run};
use crate::model::{Build, Lowering, Machine, Overload, Snippet, Spec};
use crate::render::translate;
use crate::toolchain::{Call, Fallible, KernelJob, Listing, Prototype};
use crate::toolchain::{count_instructions, function_text, ir, kernel_name, kernels};
use rayon::prelude::*;
use regex_lite::RegexBuilder;
use std::collections::HashSet;
use std::path::Path;

pub fn claims<'a>(spec: &'a Spec, build: &'a Build) -> impl Iterator<Item = (&'a Lowering, &'a Machine)> {
    let pairs = spec.lowerings.iter().flat_map(|claim| build.machines.iter().map(move |machine| (claim, machine)));
    pairs.filter(|(claim, machine)| claim.machines.contains(&machine.name))
}

/// For a target that lacks the spec.
pub fn absent(spec: &Spec, build: &Build, target: &str) -> Vec<Row> {
    let row = |(claim, machine): (&Lowering, &Machine)| {
        let failure =
            format!("{}: `{}` does not exist on {target}, so nothing can be checked", claim.span.place(), spec.name);
        Row::new(spec, Check::Lowering, &machine.name, Err(failure))
    };
    claims(spec, build).map(row).collect()
}

pub fn check(run: &Run, spec: &Spec, build: &Build, library: &Path) -> Vec<Row> {
    let pairs = Vec::from_iter(claims(spec, build));
    let row = |&(claim, machine): &(&Lowering, &Machine)| {
        let outcome = check_claim(run, spec, claim, build, machine, library);
        Row::new(
            spec,
            Check::Lowering,
            &machine.name,
            outcome.map_err(|failure| format!("{}: {failure}", claim.span.place())),
        )
    };
    pairs.par_iter().map(row).collect()
}

fn check_claim(
    run: &Run,
    spec: &Spec,
    claim: &Lowering,
    build: &Build,
    machine: &Machine,
    library: &Path,
) -> Fallible<()> {
    let overloads: Vec<Overload> =
        spec.overloads().filter(|&o| claim.selection.contains(o) && o.space == spec.usual_space()).collect();
    let mut declarations = String::new();
    let mut calls = Vec::new();
    for &overload in &overloads {
        let prototype = Prototype::of(spec, overload);
        declarations.push_str(&prototype.declaration());
        let names: Vec<String> = spec.signature(overload).parameters.iter().map(|p| p.name.clone()).collect();
        let mut call = Call::with_names(&prototype, &names);
        for (_, name, fixed) in &mut call.variables {
            let given = claim.arguments.iter().find(|(parameter, _)| parameter.text == *name);
            *fixed = given.map(|(_, value)| concrete(spec, overload, value)).transpose()?;
        }
        let rival = claim.no_longer_than.as_ref().map(|text| concrete(spec, overload, text)).transpose()?;
        let rival = rival.map(|expression| Call { expression, ..call.clone() });
        calls.extend([call].into_iter().chain(rival));
    }

    let text = &run.sources.names.respell(kernels(&declarations, &calls, 1));
    let job = KernelJob::self_declared(text, library, build, machine);
    let listing = run.toolchain.listing(&job, if claim.ir { Listing::OptimisedIr } else { Listing::Assembly })?;
    let kernels_each = calls.len() / overloads.len().max(1);
    for (index, &overload) in overloads.iter().enumerate() {
        let mut code = function_text(&listing, &kernel_name(index * kernels_each));
        if claim.ir {
            code.extend(variables_of(&code, &listing).into_iter().flat_map(|line| ["\n", line]));
        }
        let rival = (kernels_each > 1).then(|| function_text(&listing, &kernel_name(index * kernels_each + 1)));
        let fault = |what: String| format!("{} {what}\n{code}", spec.describe(overload));
        judge(spec, claim, overload, &code, rival.as_deref()).map_err(fault)?;
    }
    Ok(())
}

/// IR defines a variable, and so gives its size, outside the functions that use it.
fn variables_of<'a>(code: &str, listing: &'a str) -> Vec<&'a str> {
    let named = code.match_indices('@').filter_map(|(at, _)| ir::global_name(&code[at..]));
    let used = HashSet::<&str>::from_iter(named.map(|(name, _)| name));
    let is_used = |line: &&str| {
        ir::global_name(line).is_some_and(|(name, rest)| used.contains(name) && rest.contains(" global "))
    };
    listing.lines().filter(|line| line.starts_with('@')).filter(is_used).collect()
}

fn judge(spec: &Spec, claim: &Lowering, overload: Overload, code: &str, rival: Option<&str>) -> Fallible<()> {
    if code.trim().is_empty() {
        return Err("is not in the listing".to_owned());
    }
    let patterns =
        claim.contains.iter().map(|pattern| (pattern, true)).chain(claim.lacks.iter().map(|pattern| (pattern, false)));
    for (pattern, wanted) in patterns {
        let pattern = spec.functions[overload.function].member.fill(&pattern.text);
        let regex = RegexBuilder::new(&pattern)
            .multi_line(true)
            .build()
            .map_err(|e| format!("has a bad pattern `{pattern}`: {e}"))?;
        if regex.is_match(code) != wanted {
            return Err(format!("{} `{pattern}`:", if wanted { "lacks" } else { "contains" }));
        }
    }
    match rival.map(|rival| (count_instructions(code), count_instructions(rival))) {
        Some((ours, theirs)) if ours > theirs => {
            Err(format!("takes {ours} instructions, and the expression {theirs}:"))
        }
        _ => Ok(()),
    }
}

fn concrete(spec: &Spec, overload: Overload, text: &Snippet) -> Fallible<String> {
    let filled = spec.functions[overload.function].member.fill(&text.text);
    translate::concrete(&filled, overload.gentype, overload.space, |name| name).map_err(|error| error.message)
}
