//! One builtin on one target: its overloads and their symbols, the body that each takes, and why.

mod expand;
mod query;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::language::types::{Element, Gentype};
use crate::model::{Build, Impl, Overload, Products, Spec, Target};
use crate::render::{CSymbol, Layer};
use crate::resolve::{Origin, Plan, Rank, Resolved, Tier};
use crate::toolchain::{Sources, Toolchain};
use crate::{Project, output};
use indexmap::IndexMap;
use serde::Serialize;

pub use query::Query;

#[derive(Debug, Serialize)]
pub struct Explanation {
    /// `category/name`
    pub spec: String,
    pub summary: String,
    /// The file and line of its first signature.
    pub place: String,
    pub target: String,
    pub build: String,
    /// The generated file that defines it.
    pub source: String,
    /// The other targets that have bodies of their own.
    pub overridden_on: Vec<String>,
    /// Its symbols in `libm.bc` and the other ABIs' files.
    pub c_names: Vec<String>,
    pub calls: Vec<String>,
    pub called_by: Vec<String>,
    pub bodies: Vec<ChosenBody>,
    pub expansion: Option<Expansion>,
}

/// One `[[impl]]`, and the overloads that take it.
#[derive(Debug, Serialize)]
pub struct ChosenBody {
    pub place: String,
    pub tier: Tier,
    pub reason: String,
    pub overloads: Vec<Row>,
}

#[derive(Debug, Serialize)]
pub struct Row {
    pub overload: String,
    /// `None` if the build lacks one of its types or address spaces.
    pub symbol: Option<String>,
    /// Where its code is written, or how it is derived.
    pub code: String,
}

#[derive(Debug, Serialize)]
pub struct Expansion {
    pub overload: String,
    pub code: String,
}

/// Some overloads of one spec on one build, with their symbols.
struct Subject<'a> {
    index: usize,
    target: &'a Target,
    build: &'a Build,
    plan: &'a Plan,
    overloads: Vec<(Overload, Option<String>)>,
}

/// One explanation for each spec that the query means. It is empty if no build has the symbol asked for.
pub fn explain(project: &Project, toolchain: &Toolchain, query: &Query) -> Result<Vec<Explanation>, Diagnostics> {
    let resolved = &project.resolved;
    let sources = Sources::new(resolved, &project.templates)?;
    let mut explanations = Vec::new();
    let renamed =
        query.name.strip_prefix(&sources.names.internal_prefix).filter(|name| resolved.library.find(name).is_ok());
    let query = Query { name: renamed.unwrap_or(query.name), ..*query };
    let products = project.products()?;
    let is_asked = |symbol: &CSymbol| {
        let has = |target: &str| {
            products.abis.iter().any(|abi| abi.name == symbol.abi && abi.targets.iter().any(|t| t == target))
        };
        query.target.is_none_or(has)
    };
    for subject in query.subjects(resolved, &products, toolchain)? {
        let Subject { index, target, build, plan, .. } = subject;
        let specs = &resolved.library.specs;
        let spec = &specs[index];
        let overrides = &resolved.plans[index].overrides;
        let source = sources
            .kept_source(index, &target.name)
            .or(project.tree.source(Layer::Clc, &target.name, spec))
            .unwrap_or_default();
        explanations.push(Explanation {
            spec: spec.full_name(),
            summary: spec.summary.clone(),
            place: spec.functions[0].span.place(),
            target: target.name.clone(),
            build: build.name.text.clone(),
            source: format!("{}/{}", output::FOLDER, source),
            overridden_on: overrides.keys().filter(|&name| *name != target.name).cloned().collect(),
            c_names: CSymbol::all_of(spec).filter(is_asked).map(|symbol| sources.names.respell(symbol.name)).collect(),
            calls: plan.callees.keys().map(|&callee| specs[callee].name.clone()).collect(),
            called_by: callers(resolved, &products, index, &target.name),
            bodies: bodies(spec, &subject),
            expansion: expansion(&sources, toolchain, spec, &subject)?,
        });
    }
    Ok(explanations)
}

fn callers(resolved: &Resolved, products: &Products, callee: usize, target: &str) -> Vec<String> {
    let specs = resolved.library.specs.iter().enumerate();
    let calls = |index| resolved.plan(index, target).is_some_and(|plan| plan.callees.contains_key(&callee));
    let is_compiled = resolved.compiles(target, products);
    specs.filter(|&(index, _)| is_compiled(index) && calls(index)).map(|(_, spec)| spec.name.clone()).collect()
}

fn bodies(spec: &Spec, subject: &Subject) -> Vec<ChosenBody> {
    let mut bodies: IndexMap<String, ChosenBody> = IndexMap::new();
    for (overload, symbol) in &subject.overloads {
        let plan = subject.plan;
        let (Some(chosen), Some(definition)) = (plan.implementation_of(spec, *overload), plan.definition_of(*overload))
        else {
            continue;
        };
        let code = match &definition.origin {
            Origin::Written(body) => body.span.place(),
            Origin::Builtin(name) => spec.functions[overload.function].member.fill(&name.text),
            Origin::Via(element) => format!("through {}", element.name()),
            Origin::Import => "left to the runtime".to_owned(),
            Origin::Lanes => "lane by lane".to_owned(),
            Origin::PrivateOverload => "through the private overload".to_owned(),
            Origin::Broadcast => "by broadcast".to_owned(),
        };
        let (place, reason) = (chosen.span.place(), reason(spec, subject.target, chosen, *overload));
        let key = format!("{place} {reason}");
        let body = ChosenBody { place, tier: Tier::of(chosen), reason, overloads: Vec::new() };
        let row = Row { overload: spec.describe(*overload), symbol: symbol.clone(), code };
        bodies.entry(key).or_insert(body).overloads.push(row);
    }
    bodies.into_values().collect()
}

fn reason(spec: &Spec, target: &Target, chosen: &Impl, overload: Overload) -> String {
    let name = &target.name;
    let function = spec.functions[overload.function].broadcasts_to.unwrap_or(overload.function);
    let rank = |implementation| Rank::of(implementation, spec, Some(target));
    let variant = chosen.audience().unwrap_or_default();
    let mut reason = match rank(chosen) {
        Some(Rank::Own) => format!("{name}'s own body"),
        Some(Rank::Variant) => format!("the variant `{variant}`, which {} asks for", target.path),
        Some(Rank::Features) => format!("the body for `{}`, as {} has it", variant.replace('+', ""), target.path),
        _ => format!("the generic body, since {name} has none of its own for these"),
    };
    reason.extend(chosen.least_clang().map(|version| format!(", from clang {version} on")));
    let rivals = spec.impls.iter().filter(|&other| !std::ptr::eq(other, chosen));
    for rival in rivals.filter(|rival| rival.claim.contains(Overload { function, ..overload })) {
        let what = match rank(rival) {
            None => continue,
            _ if rival.least_clang() < chosen.least_clang() => "the one for older ones",
            same if same == rank(chosen) && rival.claim != chosen.claim => "the one with a wider claim",
            Some(Rank::Variant) => "the variant",
            Some(Rank::Features) => "the one for its features",
            _ => "the generic one",
        };
        reason.push_str(&format!("; it wins over {what} at {}", rival.span.place()));
    }
    reason
}

/// That of the scalar `float` overload, or else of the first.
fn expansion(
    sources: &Sources,
    toolchain: &Toolchain,
    spec: &Spec,
    subject: &Subject,
) -> Result<Option<Expansion>, Diagnostic> {
    let present = subject.overloads.iter().filter(|(_, symbol)| symbol.is_some()).map(|&(overload, _)| overload);
    let Some(overload) = present.min_by_key(|overload| overload.gentype != Gentype::scalar(Element::Float)) else {
        return Ok(None);
    };
    let text = toolchain.preprocessed(sources, subject.index, &subject.target.name, subject.build);
    let text = text.map_err(|printed| Diagnostic::new(format!("cannot preprocess {}", spec.name)).help(printed))?;
    Ok(expand::definition(&text, spec, overload, &sources.names.internal_prefix)
        .map(|code| Expansion { overload: spec.describe(overload), code }))
}
