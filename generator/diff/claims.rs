//! What the tests claimed before, and now do not. No generated file shows it.

use super::tokens::code;
use crate::Project;
use crate::language::types::Gentypes;
use crate::model::{Function, Overload, PropertyKind, Snippet, Spec, Test};
use crate::verify::MODELS_FOLDER;
use indexmap::IndexMap;
use serde::Serialize;
use std::collections::{HashMap, HashSet};

/// A limit or a test that is looser or gone, or that changed and so may be.
#[derive(Debug, Serialize)]
pub struct Weakening {
    /// `category/name`, or a file of models.
    pub spec: String,
    pub what: String,
    /// The elements of the gentypes that lose it.
    pub types: Vec<&'static str>,
}

/// A function's signature, a kind of claim, and its text.
type Claim = (String, &'static str, String);
/// For each claim: the gentypes that have it, and how to show it.
type Claims = IndexMap<Claim, (Gentypes, String)>;

pub fn weakenings(before: &Project, after: &Project) -> Vec<Weakening> {
    let specs: HashMap<&str, &Spec> =
        after.resolved.library.specs.iter().map(|spec| (spec.name.as_str(), spec)).collect();
    let shared = |project| Vec::from_iter(shared_files(project));
    let shares_same = shared(before) == shared(after);
    let targets = Vec::from_iter(after.resolved.library.targets.iter().map(|target| target.name.as_str()));
    let mut found = Vec::new();
    for (old, new) in before.resolved.library.specs.iter().filter_map(|old| Some((old, *specs.get(old.name.as_str())?)))
    {
        if shares_same && old.path == new.path && before.workspace.get(&old.path) == after.workspace.get(&new.path) {
            continue;
        }
        let mut losses: IndexMap<String, Gentypes> = IndexMap::new();
        for (what, gentypes) in looser_limits(old, new).into_iter().chain(lost_claims(old, new, &targets)) {
            let entry = losses.entry(what).or_default();
            *entry = [*entry, gentypes].into_iter().collect();
        }
        found.extend(losses.into_iter().map(|(what, gentypes)| {
            let types = gentypes.elements().filter(|_| new.generic).map(|element| element.name()).collect();
            Weakening { spec: new.full_name(), what, types }
        }));
    }
    for (path, old) in before.workspace.under(MODELS_FOLDER) {
        let path = format!("{MODELS_FOLDER}{path}");
        // An addition leaves the old words in their order.
        let [old, new] = [Some(old), after.workspace.get(&path)]
            .map(|source| source.and_then(|source| code(&source.text)).unwrap_or_default());
        let mut rest = new.iter();
        if !old.iter().all(|word| rest.any(|other| other == word)) {
            found.push(Weakening { spec: path, what: "a model changed or is gone".to_owned(), types: Vec::new() });
        }
    }
    found
}

/// Those beside its own that can change what a spec's tests say.
fn shared_files(project: &Project) -> impl Iterator<Item = (&str, &str)> {
    let files = project.workspace.under("specs/").map(|(path, source)| (path, source.text.as_str()));
    files.filter(|(path, _)| !path.contains('/') || path.starts_with("targets/") || path.ends_with(".h"))
}

fn looser_limits(old: &Spec, new: &Spec) -> Vec<(String, Gentypes)> {
    let judges = |spec: &'_ Spec, overload| {
        Vec::from_iter(
            (0..spec.tests.len())
                .filter(|&t| spec.tests[t].reference.is_some() && spec.tests[t].selection.contains(overload)),
        )
    };
    let limit = |test: &Test, overload: Overload| {
        test.ulp.iter().find(|(set, _)| set.contains(overload.gentype)).map_or(0.0, |&(_, ulp)| ulp)
    };
    let domain = |test: &Test, name: &str| {
        let found = test.intervals.iter().find(|interval| interval.is_domain && interval.parameter.text == name);
        found.map_or([f64::NEG_INFINITY, f64::INFINITY], |interval| [interval.low, interval.high])
    };
    let earlier: HashMap<String, Overload> =
        old.overloads().map(|overload| (old.describe(overload), overload)).collect();
    let mut found = Vec::new();
    for (was, overload) in
        new.overloads().filter_map(|overload| Some((*earlier.get(&new.describe(overload))?, overload)))
    {
        let gentypes = Gentypes::of_element(overload.gentype.element);
        let tests = Vec::from_iter(judges(new, overload).into_iter().map(|test| &new.tests[test]));
        for old_test in judges(old, was).into_iter().map(|test| &old.tests[test]) {
            let narrowed = |test: &Test| {
                let names = test.intervals.iter().map(|interval| &interval.parameter.text);
                let mut changes = names.map(|name| (name, domain(old_test, name), domain(test, name)));
                let (name, _, [low, high]) = changes.find(|(_, old, new)| new[0] > old[0] || new[1] < old[1])?;
                Some(format!("the domain of {name} is narrowed to [{low:?}, {high:?}]"))
            };
            let loosened = |test: &Test| {
                let (from, to) = (limit(old_test, was), limit(test, overload));
                (to > from).then(|| format!("the limit is loosened from {from} to {to} ulp"))
            };
            // One test that is as strict as before is enough.
            let faults = tests.iter().map(|test| Vec::from_iter(loosened(test).into_iter().chain(narrowed(test))));
            found.extend(faults.min_by_key(Vec::len).into_iter().flatten().map(|what| (what, gentypes)));
        }
    }
    found
}

/// What stays the same when a function's parameters are renamed.
fn identity(function: &Function) -> String {
    let parameters = function.signature.parameters.iter().map(|parameter| (parameter.ty, parameter.pointer));
    format!("{} {:?}", function.signature.name, Vec::from_iter(parameters))
}

fn lost_claims(old: &Spec, new: &Spec, targets: &[&str]) -> Vec<(String, Gentypes)> {
    let mut found = Vec::new();
    let mut by_loss: IndexMap<String, (HashSet<&str>, Gentypes)> = IndexMap::new();
    let places = if targets.is_empty() { &[crate::model::GENERIC] } else { targets };
    let [old_claims, new_claims] = [old, new].map(|spec| Vec::from_iter(spec.tests.iter().map(Test::claims)));
    let mut remaining: HashMap<String, Gentypes> = HashMap::new();
    for function in &new.functions {
        let gentypes = remaining.entry(identity(function)).or_default();
        *gentypes = *gentypes | function.gentypes;
    }
    // On most targets the same tests hold.
    let mut alike: IndexMap<Vec<bool>, Vec<&str>> = IndexMap::new();
    for &target in places {
        let held = old_claims.iter().chain(&new_claims).map(|claims| claims.hold_on(target));
        alike.entry(held.collect()).or_default().push(target);
    }
    for group in alike.values() {
        let (before, after) = (claims(old, &old_claims, group[0]), claims(new, &new_claims, group[0]));
        let added_kinds =
            HashSet::<_>::from_iter(after.keys().filter(|&claim| !before.contains_key(claim)).map(|claim| claim.1));
        for (claim @ (function, kind, _), (gentypes, shown)) in &before {
            let kept = remaining.get(function).copied().unwrap_or_default();
            let lost = (*gentypes & kept) - after.get(claim).map(|&(gentypes, _)| gentypes).unwrap_or_default();
            if !lost.is_empty() {
                let is_rewritten = shown.is_empty() && added_kinds.contains(kind);
                let what = format!("{kind}{shown} {}", if is_rewritten { "changed" } else { "is gone" });
                let (on, all) = by_loss.entry(what).or_default();
                on.extend(group);
                *all = [*all, lost].into_iter().collect();
            }
        }
    }
    for (what, (on, gentypes)) in by_loss {
        let on = Vec::from_iter(places.iter().copied().filter(|target| on.contains(target)));
        let on = if on.len() == places.len() { String::new() } else { format!(" on {}", on.join(", ")) };
        found.push((what + &on, gentypes));
    }
    let unrun = |spec: &Spec| spec.impls.iter().filter(|i| i.compiled_only || i.model.is_some()).count();
    found.extend(
        (unrun(new) > unrun(old)).then(|| ("a body is no longer run as it ships".to_owned(), Gentypes::default())),
    );
    found
}

fn claims(spec: &Spec, more: &[crate::model::Claims], target: &str) -> Claims {
    let mut claims = Claims::new();
    // The members of a family share most of their texts.
    let mut words_of: HashMap<String, String> = HashMap::new();
    for (index, function) in spec.functions.iter().enumerate() {
        let key = identity(function);
        let mut add = |gentypes: Gentypes, kind, text: &str, shown: String| {
            let spell = |filled: &String| code(filled).map_or_else(|| filled.clone(), |words| words.join(" "));
            let words = words_of.entry(function.member.fill(text)).or_insert_with_key(spell).clone();
            let (all, _) = claims.entry((key.clone(), kind, words)).or_insert((Gentypes::default(), shown));
            *all = [*all, gentypes].into_iter().collect();
        };
        let quoted = |text: &str| format!(" `{text}`");
        for (test, more) in spec.tests.iter().zip(more).filter(|(_, more)| more.hold_on(target)) {
            let gentypes = test.selection.0[index];
            let probes = Vec::from_iter(test.probe.iter().map(|probe| probe.body.clone()));
            let code: [(_, &[Snippet]); 4] = [
                ("the reference", test.reference.as_slice()),
                ("a probe", &probes),
                ("a header", &test.headers),
                ("a hard input", &test.hard),
            ];
            for (kind, snippets) in code {
                snippets.iter().for_each(|snippet| add(gentypes, kind, &snippet.text, String::new()));
            }
            test.cases.iter().for_each(|case| add(gentypes, "the case", &case.text, quoted(&case.text)));
            test.through.iter().for_each(|name| add(gentypes, "the test through", &name.text, quoted(&name.text)));
            test.estimate.iter().for_each(|_| add(gentypes, "the estimate for all floats", "", String::new()));
            test.work_group.then(|| add(gentypes, "the run in work-groups", "", String::new()));
            for range in test.intervals.iter().filter(|interval| !interval.is_domain) {
                let text = format!("{} = [{:?}, {:?}]", range.parameter.text, range.low, range.high);
                add(gentypes, "the range", &text, quoted(&text));
            }
            for property in &more.properties {
                let interval = property.interval.map_or(String::new(), |interval| format!(" {interval:?}"));
                let text = format!("{} {}{interval}", property.kind.name(), property.text.text);
                let shown = if property.kind == PropertyKind::Exact { quoted("exact") } else { quoted(&text) };
                // A domain that is added to a property narrows it.
                let domains = test.intervals.iter().filter(|interval| interval.is_domain && test.reference.is_none());
                let domains = String::from_iter(domains.map(|d| format!(" {} {} {}", d.parameter.text, d.low, d.high)));
                add(gentypes, "the property", &(text + &domains), shown);
            }
        }
        for lowering in &spec.lowerings {
            let fixed = String::from_iter(
                lowering.arguments.iter().map(|(name, value)| format!("{} {} ", name.text, value.text)),
            );
            let lists: [(_, &[Snippet]); 3] = [
                ("contains", &lowering.contains),
                ("lacks", &lowering.lacks),
                ("is no longer than", lowering.no_longer_than.as_slice()),
            ];
            for (machine, (verb, patterns)) in
                lowering.machines.iter().flat_map(|machine| lists.map(|list| (machine, list)))
            {
                for pattern in patterns {
                    let shown = format!(" the code for {machine} {verb}{}", quoted(&pattern.text));
                    add(lowering.selection.0[index], "the claim that", &format!("{fixed}{:?}", &shown), shown);
                }
            }
        }
    }
    claims
}
