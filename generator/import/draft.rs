//! The regular sources of one builtin, as a spec.

use super::family::{Family, element_names, widths};
use super::source::{Body, Regular, names};
use super::standard::Standard;
use super::words::{text, with_parameters};
use super::{comments, headers, targets};
use crate::diagnostic::Diagnostic;
use crate::language::scan::code;
use crate::language::signature::Signature;
use crate::language::types::{AddressSpace, Element, Gentypes, WIDTHS};
use crate::model::GENERIC;
use crate::render::{Layer, Templates};
use crate::resolve::forward;
use crate::scaffold::Files;
use crate::upstream::Checkout;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// A longer body gets a file of its own, where an editor knows it for C.
const MAX_INLINE_LINES: usize = 20;
const MAX_COLUMNS: usize = 100;

pub struct Draft<'a> {
    /// The first gives the spec its category and its family.
    pub sources: Vec<&'a Regular>,
    /// Those that have the `__clc_` function. Empty for all.
    targets: BTreeSet<String>,
    /// A kept source defines it for some of them.
    is_kept: bool,
}

pub struct Surroundings<'a> {
    pub drafts: &'a BTreeMap<&'a str, Draft<'a>>,
    pub standard: &'a Standard,
    pub templates: &'a Templates,
}

/// Pairs of a key and a value in TOML.
type Table = Vec<(&'static str, String)>;

#[derive(Serialize)]
struct SpecText {
    comments: Vec<String>,
    keys: Table,
    tree: Table,
    impls: Vec<Table>,
    tests: String,
}

impl<'a> Draft<'a> {
    pub fn new(sources: Vec<&'a Regular>, checkout: &Checkout) -> Self {
        let file = format!("clc_{}.cl", sources[0].name);
        let listed =
            checkout.namesakes(Layer::Clc, &file).filter_map(|path| Some((path, checkout.folder_holding(path)?)));
        let target = |folder: &str| targets::name(&folder[Layer::Clc.folder("").len()..]);
        let is_converted = |path: &str| sources.iter().any(|source| source.path == path);
        let defining: BTreeMap<String, bool> =
            listed.map(|(path, folder)| (target(folder), is_converted(path))).collect();
        let (targets, is_kept) = match defining.get(GENERIC) {
            Some(is_converted) => (BTreeSet::new(), !is_converted),
            None => {
                let public = sources
                    .iter()
                    .filter(|source| source.layer == Layer::Opencl)
                    .map(|source| targets::name(&source.folder));
                let targets: BTreeSet<String> = defining.keys().cloned().chain(public).collect();
                let is_kept = targets.iter().any(|target| defining.get(target) != Some(&true));
                (if targets.contains(GENERIC) { BTreeSet::new() } else { targets }, is_kept)
            }
        };
        Self { sources, targets, is_kept }
    }

    pub fn path(&self) -> String {
        format!("specs/{}/{}.toml", self.sources[0].category, self.sources[0].name)
    }

    pub fn header(&self) -> String {
        format!("clc/{}/clc_{}.h", self.sources[0].category, self.sources[0].name)
    }

    /// The spec, and the files beside it.
    pub fn files(&self, around: &Surroundings, with_tests: bool) -> Result<Files, Diagnostic> {
        let Regular { name, category, family, path, .. } = self.sources[0];
        let in_layer = |layer| self.sources.iter().filter(move |source| source.layer == layer);
        let namesake = around.standard.namesake(name, family);
        // The standard's tests speak of the parameters by the standard's names.
        let standard_names = namesake.map(|spec| names(&spec.functions[0].signature)).filter(|new| {
            let renames = |source: &Regular, body: &Body| {
                with_parameters(&body.tokens, &names(&source.family.signatures[0]), new)
            };
            self.sources.iter().all(|source| source.bodies.iter().all(|body| renames(source, body).is_some()))
        });
        let (tests, beside) = match namesake.filter(|_| with_tests && standard_names.is_some()) {
            Some(spec) => around.standard.tests(spec),
            None => Default::default(),
        };
        let mut files: Files =
            beside.into_iter().map(|(file, text)| (format!("specs/{category}/{file}"), text)).collect();
        let family = renamed(family, &standard_names.unwrap_or_else(|| names(&family.signatures[0])));

        let public = Vec::from_iter(in_layer(Layer::Opencl).map(|source| targets::name(&source.folder)));
        let summary = namesake.map_or_else(|| format!("Imported from {path}."), |spec| spec.summary.clone());
        let mut keys = vec![
            ("summary", string(&summary)),
            ("signature", list(&Vec::from_iter(family.signatures.iter().map(Signature::to_string)))),
        ];
        keys.extend(family.gentypes.map(|gentypes| selection(gentypes, None)).unwrap_or_default());
        if !family.spaces.is_empty() && !family.spaces.iter().eq(&AddressSpace::WRITABLE) {
            keys.push((
                "address_spaces",
                format!("{:?}", Vec::from_iter(family.spaces.iter().map(|space| space.name()))),
            ));
        }
        keys.extend(public.is_empty().then(|| ("helper", "true".to_owned())));
        keys.extend(namesake.is_some_and(|spec| !spec.pure).then(|| ("pure", "false".to_owned())));
        keys.extend((!self.targets.is_empty()).then(|| ("targets", list(&Vec::from_iter(&self.targets)))));

        let (mut impls, mut includes) = (Vec::new(), BTreeSet::new());
        for source in in_layer(Layer::Clc) {
            includes.extend(self.add_impls(source, &family, around.drafts, &mut impls, &mut files));
        }
        let is_usual = public.is_empty()
            || if self.targets.is_empty() { public == [GENERIC] } else { self.targets.iter().eq(&public) };
        let mut tree = Table::from_iter(self.is_kept.then(|| ("kept", "true".to_owned())));
        tree.extend((!is_usual).then(|| ("public", list(&public))));
        tree.extend(self.sources.iter().any(|source| source.each_space).then(|| ("each_space", "true".to_owned())));
        tree.extend(self.sources.iter().any(|source| source.is_unrolled).then(|| ("unrolled", "true".to_owned())));
        tree.extend((!includes.is_empty()).then(|| ("includes", list(&Vec::from_iter(includes)))));

        let comments = in_layer(Layer::Opencl)
            .flat_map(|source| &source.comments)
            .map(|comment| comments::words(comment))
            .collect();
        let spec =
            around.templates.render("import/spec.toml.tera", &SpecText { comments, keys, tree, impls, tests })?;
        files.insert(self.path(), spec + "\n");
        Ok(files)
    }

    /// Gives the source's headers, less those that its calls imply.
    fn add_impls(
        &self,
        source: &'a Regular,
        family: &Family,
        drafts: &BTreeMap<&str, Draft>,
        impls: &mut Vec<Table>,
        files: &mut Files,
    ) -> impl Iterator<Item = &'a String> {
        let (signature, target) = (&family.signatures[0], targets::name(&source.folder));
        let has_spec = |name: &str| {
            drafts.get(name).is_some_and(|draft| draft.targets.is_empty() || draft.targets.contains(&target))
        };
        let mut implied = BTreeSet::from_iter(headers::BASE.map(String::from).into_iter().chain([self.header()]));
        for (index, body) in source.bodies.iter().enumerate() {
            let tokens = with_parameters(&body.tokens, &names(&source.family.signatures[0]), &names(signature));
            let text = text(tokens.as_ref().unwrap_or(&body.tokens), body.gentypes, &has_spec);
            let words = code(&text).unwrap_or_default();
            let called = words.windows(2).filter(|pair| pair[1] == "(").map(|pair| pair[0]);
            implied.extend(called.clone().filter_map(|name| drafts.get(name)).map(Draft::header));
            implied.extend(
                called.clone().any(|name| name.starts_with("convert_")).then(|| "clc/clc_convert.h".to_owned()),
            );

            let mut table = Table::from_iter((target != GENERIC).then(|| ("target", string(&target))));
            let claim = body.gentypes.map(|gentypes| selection(gentypes, family.gentypes)).unwrap_or_default();
            let stem = [string(&source.name), table.first().map(|(_, name)| name.clone()).unwrap_or_default()];
            let stem = stem.into_iter().chain(claim.iter().map(|(_, value)| value.clone()));
            let file = Vec::from_iter(
                Vec::from_iter(stem)
                    .join(" ")
                    .split(|c: char| !c.is_ascii_alphanumeric())
                    .filter(|word| !word.is_empty()),
            )
            .join("_")
                + ".cl";
            table.extend(claim);
            table.extend(source.is_unrolled.then(|| ("scalar", "true".to_owned())));
            if index == 0 && !source.comments.is_empty() {
                table.push(("preamble", string(&(source.comments.join("\n\n") + "\n"))));
            }
            table.push(match shorthand(&text, signature) {
                Some(entry) => entry,
                None if text.lines().count() <= MAX_INLINE_LINES => {
                    ("body", string(&if text.contains('\n') { text + "\n" } else { text }))
                }
                None => {
                    files.insert(format!("specs/{}/{file}", source.category), text + "\n");
                    ("file", string(&file))
                }
            });
            impls.push(table);
        }
        source.headers.iter().filter(move |header| !implied.contains(*header))
    }
}

fn renamed(family: &Family, new: &[&str]) -> Family {
    let mut family = family.clone();
    for signature in &mut family.signatures {
        signature.parameters.iter_mut().zip(new).for_each(|(parameter, name)| parameter.name = (*name).to_owned());
    }
    family
}

/// The key that says the same as this body, if there is one.
fn shorthand(body: &str, signature: &Signature) -> Option<(&'static str, String)> {
    let is_same = |derived: String| !body.contains('/') && code(&derived) == code(body);
    let callee = *code(body)?.get(1)?;
    if callee.starts_with("__builtin_") && is_same(forward(signature, callee)) {
        return Some(("builtin", string(callee)));
    }
    let is_uniform = signature.types().all(|ty| ty.to_string() == "gentype");
    let arguments = Vec::from_iter(names(signature).iter().map(|name| format!("convert_floatn({name})"))).join(", ");
    let through_float = format!("return convert_gentype({}({arguments}));", signature.name);
    (is_uniform && is_same(through_float)).then(|| ("via", string(Element::Float.name())))
}

/// The keys that pick `gentypes` out of `all`. `None` stands for a spec's defaults.
fn selection(gentypes: Gentypes, all: Option<Gentypes>) -> Table {
    let mut table = Table::new();
    table.extend(
        (all.map(element_names) != Some(element_names(gentypes))).then(|| ("gentypes", list(&element_names(gentypes)))),
    );
    table.extend(
        (all.map_or(WIDTHS.into(), widths) != widths(gentypes)).then(|| ("widths", format!("{:?}", widths(gentypes)))),
    );
    table
}

pub fn string(text: &str) -> String {
    match text.contains('\n')
        && !text.contains("'''")
        && !text.contains(|c: char| c.is_control() && c != '\n' && c != '\t')
    {
        true => format!("'''\n{text}'''"),
        false => toml::Value::from(text).to_string(),
    }
}

pub fn list(items: &[impl AsRef<str>]) -> String {
    let items = Vec::from_iter(items.iter().map(|item| string(item.as_ref())));
    match items.join(", ") {
        one if items.len() == 1 => one,
        line if line.len() <= MAX_COLUMNS => format!("[{line}]"),
        _ => format!("[\n  {},\n]", items.join(",\n  ")),
    }
}
