//! Gives generated files their paths in a checkout, and each source its line in a list.

use super::checkout::Checkout;
use super::guest::Guest;
use super::list::{Dialect, Edit};
use super::options;
use crate::diagnostic::Diagnostic;
use crate::model::{GENERIC, Spec, Target};
use crate::render::layout::{self, INCLUDE_ROOT, base_name, folder_of};
use crate::render::{File, Layer, Templates};
use std::collections::{BTreeMap, BTreeSet};

/// Every libclc has these, and ours only imitate them.
const UPSTREAM_HEADERS: [&str; 7] = [
    "clc/clc_as_type.h",
    "clc/clc_convert.h",
    "clc/clcfunc.h",
    "clc/integer/gentype.inc",
    "clc/internal/clc.h",
    "clc/math/gentype.inc",
    "clc/utils.h",
];

#[derive(Default)]
pub struct Placed {
    /// By their path from `libclc/`.
    pub files: BTreeMap<String, File>,
    /// The index of the spec that each file belongs to, if it does.
    pub owners: BTreeMap<String, usize>,
    /// Those of `files` that each includes.
    reads: BTreeMap<String, Vec<String>>,
    /// To the checkout's lists and its top `CMakeLists.txt`, by path.
    pub edits: BTreeMap<String, Vec<Edit>>,
    /// What the user should know, and may have to do by hand.
    pub notes: BTreeSet<String>,
}

pub struct Placer<'a> {
    pub guest: &'a Guest,
    checkout: &'a Checkout,
    /// New sources, by the folder of the list and the folder that they lie under.
    joining: BTreeMap<(String, String), BTreeSet<String>>,
    pub placed: Placed,
}

impl<'a> Placer<'a> {
    pub fn new(guest: &'a Guest, checkout: &'a Checkout) -> Self {
        Self { guest, checkout, joining: BTreeMap::new(), placed: Placed::default() }
    }

    pub fn header(&mut self, spec: &Spec) {
        let path = format!("{INCLUDE_ROOT}{}", layout::header(spec));
        self.copy(&path, &path);
    }

    /// A header that belongs to no spec, unless the checkout has its own.
    pub fn support(&mut self, path: &str) {
        if !self.checkout.is_hand_written(path) {
            self.copy(path, path);
        }
    }

    /// Puts the source `ours` into the target's folder, and gives its path.
    /// `None` if there is no such source, or the checkout has no list for it.
    pub fn source(
        &mut self,
        ours: &str,
        spec: &Spec,
        (layer, target): (Layer, Option<&Target>),
    ) -> Result<Option<String>, Diagnostic> {
        if !self.guest.tree.0.contains_key(ours) {
            return Ok(None);
        }
        let list = self.checkout.folder(layer, target).and_then(|folder| self.checkout.list(&folder));
        let Some(list) = list.filter(|list| list.takes(&list.folder)) else {
            self.placed.notes.insert(format!("{ours} is left out: the checkout has no list that could hold it"));
            return Ok(None);
        };
        // libclc tells sources apart by base name, so one that it has in another category stays there.
        let (name, inside) = (base_name(ours), format!("{}/", list.folder));
        let listed = list.namesakes(name).find(|path| path.starts_with(&inside));
        let path = listed.map_or_else(|| format!("{inside}{}/{name}", spec.category), str::to_owned);

        for body in self.guest.reads(ours).iter().filter(|body| !body.starts_with(INCLUDE_ROOT)) {
            let beside = format!("{}{}", folder_of(&path), base_name(body));
            let mut namesakes = self.checkout.namesakes(layer, base_name(body));
            if let Some(other) = namesakes.find(|&other| other != beside && self.checkout.shares_include_path()) {
                return Err(Diagnostic::new(format!("{other} could be included in place of {beside}"))
                    .help("libclc puts every source folder on the include path, so rename or remove it"));
            }
        }
        self.copy(ours, &path);
        if listed.is_none() {
            self.joining.entry((list.folder.clone(), list.folder.clone())).or_default().insert(path.clone());
        }
        Ok(Some(path))
    }

    /// A target that picks among the generic public functions has made no choice about a new one, so it gets it.
    pub fn offer(&mut self, source: &str, target: &Target) {
        let generic = Layer::Opencl.folder(GENERIC);
        let is_new = self.joining.get(&(generic.clone(), generic.clone())).is_some_and(|new| new.contains(source));
        if let Some(list) = self.checkout.folder(Layer::Opencl, Some(target)).filter(|_| is_new) {
            self.joining.entry((list, generic)).or_default().insert(source.to_owned());
        }
    }

    pub fn give_option(&mut self, templates: &Templates, option: &str, sources: &[String]) -> Result<(), Diagnostic> {
        let mut by_list: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
        for source in sources {
            let folder = self.checkout.folder_holding(source).filter(|_| self.checkout.dialect() != Dialect::Plain);
            by_list.entry(folder.unwrap_or("")).or_default().push(source);
        }
        for (folder, mut sources) in by_list {
            sources.sort_unstable();
            match options::give(self.checkout, templates, folder, option, &sources)? {
                Some((path, edits)) => self.placed.edits.entry(path).or_default().extend(edits),
                None => self.placed.notes.extend([format!(
                    "the checkout has no CMakeLists.txt; give {} the option {option}",
                    sources.join(", ")
                )]),
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Placed {
        for ((list, folder), sources) in &self.joining {
            let Some(list) = self.checkout.list(list) else { continue };
            let sources = Vec::from_iter(sources.iter().map(String::as_str));
            let edits = list.add(self.checkout.text(&list.path).unwrap_or(""), folder, &sources);
            // Before any option's call that starts at the same place.
            self.placed.edits.entry(list.path.clone()).or_default().splice(0..0, edits);
        }
        self.placed.edits.retain(|_, edits| !edits.is_empty());
        self.placed
    }

    /// Takes the file `ours` with its bodies, and the support headers that they need and the checkout lacks.
    fn copy(&mut self, ours: &str, path: &str) {
        let Some(file) = self.guest.tree.0.get(ours).filter(|_| !self.placed.files.contains_key(path)) else { return };
        self.placed.files.insert(path.to_owned(), file.clone());
        self.placed.owners.extend(self.guest.owner(ours).map(|spec| (path.to_owned(), spec)));
        for inner in self.guest.reads(ours) {
            let place = match (inner.strip_prefix(INCLUDE_ROOT), self.guest.owner(&inner)) {
                (None, _) => format!("{}{}", folder_of(path), base_name(&inner)),
                (Some(name), None) if !UPSTREAM_HEADERS.contains(&name) && !self.checkout.is_hand_written(&inner) => {
                    inner.clone()
                }
                (Some(name), Some(_)) if name.ends_with(".inc") => inner.clone(),
                _ => continue,
            };
            self.copy(&inner, &place);
            self.placed.reads.entry(path.to_owned()).or_default().push(place);
        }
    }
}

impl Placed {
    /// The file, and all that came along with it.
    pub fn reach(&self, path: &str) -> Vec<String> {
        let inner = self.reads.get(path).into_iter().flatten().flat_map(|inner| self.reach(inner));
        inner.chain([path.to_owned()]).collect()
    }

    /// The bytes of each list that changes.
    pub fn edited<'a>(&'a self, checkout: &'a Checkout) -> impl Iterator<Item = (&'a String, Vec<u8>)> {
        self.edits.iter().map(|(path, edits)| {
            let (old, mut new, mut done) = (checkout.bytes(path).unwrap_or_default(), Vec::new(), 0);
            let mut edits = Vec::from_iter(edits);
            edits.sort_by_key(|(range, _)| (range.start, range.end));
            for (range, text) in edits {
                new.extend([&old[done..range.start.max(done)], text.as_bytes()].concat());
                done = range.end.max(done);
            }
            new.extend(&old[done..]);
            (path, new)
        })
    }
}
