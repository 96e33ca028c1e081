//! A libclc tree to a workspace that generates it again.
//!
//! A source becomes part of a spec only if that spec gives back the same functions, token for token.

pub(crate) mod comments;
mod draft;
mod family;
mod headers;
mod source;
mod standard;
mod targets;
mod trial;
mod words;

use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::format::VERSION;
use crate::model::GENERIC;
use crate::render::layout::{INCLUDE_ROOT, base_name};
use crate::render::{Layer, Templates};
use crate::scaffold::{self, Files};
use crate::upstream::{Checkout, Reading};
use crate::workspace::{LIBRARY_FILE, Workspace};
use draft::{Draft, Surroundings};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use source::Regular;
use standard::Standard;
use std::collections::{BTreeMap, BTreeSet};
use trial::Trial;

pub struct Import {
    /// The workspace's own, by their path from its root.
    pub files: Files,
    /// The paths of the files that go under `kept/`.
    pub kept: Vec<String>,
    pub sources: Vec<Verdict>,
}

#[derive(Serialize)]
pub struct Verdict {
    pub path: String,
    #[serde(flatten)]
    pub status: Status,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Status {
    Spec { spec: String },
    Kept { reason: String },
}

/// What has been ruled out so far.
#[derive(Default)]
struct Refusals {
    /// The reason for each source that is kept.
    sources: BTreeMap<String, String>,
    headers: BTreeSet<String>,
    /// The specs that the standard's tests do not fit.
    tests: BTreeSet<String>,
}

pub fn import(checkout: &Checkout) -> Result<Import, Diagnostics> {
    let paths = Vec::from_iter(checkout.texts().map(|(path, _)| path).filter(|path| path.ends_with(".cl")));
    let names = BTreeSet::from_iter(
        paths.iter().map(|path| base_name(path).trim_start_matches("clc_").trim_end_matches(".cl")),
    );
    let (standard, templates) = (Standard::load(|name| names.contains(name))?, Templates::load(&Workspace::empty())?);
    let banner = comments::usual_banner(checkout);
    let mut base = targets::files(checkout, &standard, &templates)?;
    let library = json!({ "format": VERSION, "banner": draft::string(&(banner.clone() + "\n")) });
    base.insert(LIBRARY_FILE.to_owned(), templates.render("import/library.toml.tera", &library)? + "\n");

    let read = |path: &str| Ok::<_, String>((Regular::read(checkout, path, &banner)?, Reading::code(checkout, path)?));
    let (mut regular, mut originals, mut refusals) = (Vec::new(), BTreeMap::new(), Refusals::default());
    for (&path, result) in paths.iter().zip(Vec::from_par_iter(paths.par_iter().map(|path| read(path)))) {
        match result {
            Ok((source, code)) => (regular.push(source), originals.insert(path.to_owned(), code)).0,
            Err(reason) => drop(refusals.sources.insert(path.to_owned(), reason)),
        }
    }
    regular.sort_by_key(|source| (source.folder != GENERIC, source.layer != Layer::Clc));
    let headers = Vec::from_iter(
        drafts(&regular, checkout, &mut refusals).values().map(|draft| format!("{INCLUDE_ROOT}{}", draft.header())),
    );
    originals.par_extend(
        headers
            .into_par_iter()
            .filter_map(|path| Some((path.clone(), headers::declarations(checkout, &path, &banner)?))),
    );

    // Each round that fails rules something out, so the rounds end.
    loop {
        let drafts = drafts(&regular, checkout, &mut refusals);
        let around = Surroundings { drafts: &drafts, standard: &standard, templates: &templates };
        let trial = Trial::new(checkout, &around, &base, &originals, &refusals)?;
        if trial.passes(&mut refusals)? {
            let specs: BTreeMap<&str, String> = drafts
                .values()
                .flat_map(|draft| draft.sources.iter().map(|source| (source.path.as_str(), draft.path())))
                .collect();
            let verdict = |&path: &&str| Verdict {
                path: path.to_owned(),
                status: match specs.get(path) {
                    Some(spec) => Status::Spec { spec: spec.clone() },
                    None => Status::Kept { reason: refusals.sources.remove(path).unwrap_or_default() },
                },
            };
            let (sources, mut files) = (paths.iter().map(verdict).collect(), trial.files);
            files.extend(standard.models());
            files.extend(scaffold::editor_files(&templates)?);
            files.insert(".gitignore".to_owned(), templates.render("new/gitignore.tera", &json!({}))? + "\n");
            return Ok(Import { files, kept: trial.kept, sources });
        }
    }
}

/// By name. The sources that cannot share the spec of their builtin are refused.
fn drafts<'a>(regular: &'a [Regular], checkout: &Checkout, refusals: &mut Refusals) -> BTreeMap<&'a str, Draft<'a>> {
    let mut by_name: BTreeMap<&str, Vec<&Regular>> = BTreeMap::new();
    for source in regular {
        if refusals.sources.contains_key(&source.path) {
            continue;
        }
        let is_notice =
            |comment: &String| ["copyright", "licen"].iter().any(|word| comment.to_lowercase().contains(word));
        let reason = match by_name.get(source.name.as_str()).map(|sources| sources[0]) {
            _ if source.layer == Layer::Opencl && source.comments.iter().any(is_notice) => {
                "it has a notice of its own, which a generated forwarder would lose".to_owned()
            }
            Some(first) if first.category != source.category => {
                format!("it lies in another category than {}", first.path)
            }
            Some(first) if !first.family.is_like(&source.family) => {
                format!("its overloads are not those of {}", first.path)
            }
            _ => {
                by_name.entry(&source.name).or_default().push(source);
                continue;
            }
        };
        refusals.sources.insert(source.path.clone(), reason);
    }
    by_name.into_iter().map(|(name, sources)| (name, Draft::new(sources, checkout))).collect()
}

fn unusable(errors: Vec<Diagnostic>) -> Diagnostics {
    let mut all =
        Diagnostics::from(Diagnostic::new("the workspace that this tree gives does not build, so nothing was written"));
    errors.into_iter().for_each(|error| all.push(error));
    all
}
