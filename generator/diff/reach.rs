//! Which specs may compile to other code than before, whether a spec changed or a template.

use super::tokens::code;
use crate::Project;
use crate::diagnostic::Diagnostics;
use crate::emit::unit::Unit;
use crate::emit::{Rest, emit};
use crate::render::Layer;
use rayon::prelude::*;
use std::collections::{BTreeSet, HashMap};

pub struct Reach<'a> {
    before: Inputs<'a>,
    after: Inputs<'a>,
    /// The files that differ in more than comments and white space.
    edited: BTreeSet<&'a str>,
    /// By target, the specs that it now compiles and does not import.
    defined: HashMap<&'a str, BTreeSet<usize>>,
}

impl<'a> Reach<'a> {
    pub fn new(before: &'a Project, after: &'a Project) -> Result<Self, Diagnostics> {
        let (resolved, products) = (&after.resolved, after.products()?);
        let defined = |target: &'a str| {
            let is_compiled = resolved.compiles(target, &products);
            let specs = (0..resolved.plans.len()).filter(|&spec| is_compiled(spec) && resolved.defines(spec, target));
            (target, specs.collect())
        };
        let differs = |old: &str, new: &str| old != new && code(old).is_none_or(|old| Some(old) != code(new));
        let files = after.tree.0.par_iter();
        let edited =
            files.filter(|(path, new)| before.tree.0.get(*path).is_none_or(|old| differs(&old.text, &new.text)));
        Ok(Self {
            defined: resolved.library.targets.iter().map(|target| defined(&target.name)).collect(),
            before: Inputs::new(before),
            after: Inputs::new(after),
            edited: edited.map(|(path, _)| path.as_str()).collect(),
        })
    }

    /// Whether the target has code of its own for `spec`, an index into the library as it is now.
    pub fn is_defined(&self, spec: usize, target: &str) -> bool {
        self.defined.get(target).is_some_and(|specs| specs.contains(&spec))
    }

    /// Whether that code may have changed.
    pub fn covers(&self, spec: usize, target: &str) -> bool {
        if !self.is_defined(spec, target) {
            return false;
        }
        let name = &self.after.project.resolved.library.specs[spec].name;
        let old = self.before.project.resolved.library.specs.iter().position(|spec| spec.name == *name);
        let files = self.after.of(spec, target);
        files.iter().any(|path| self.edited.contains(path.as_str()))
            || old.is_none_or(|old| self.before.of(old, target) != files)
    }
}

struct Inputs<'a> {
    project: &'a Project,
    units: HashMap<String, Unit>,
    /// The headers that are templates through and through. Any source may include any of them.
    support: BTreeSet<String>,
}

impl<'a> Inputs<'a> {
    fn new(project: &'a Project) -> Self {
        let support = project.tree.0.iter().filter(|(_, file)| file.origin.starts_with("templates/include/"));
        let units = emit(&project.resolved, Rest::Included, &[]).into_iter().collect();
        Self { project, units, support: support.map(|(path, _)| path.clone()).collect() }
    }

    /// Every file that is compiled for a call to the spec.
    fn of(&self, spec: usize, target: &str) -> BTreeSet<String> {
        let Project { resolved, tree, .. } = self.project;
        let source = |layer, spec: usize| tree.source(layer, target, &resolved.library.specs[spec]).map(str::to_owned);
        let reached = resolved.reach(spec, target).into_iter().map(|spec| source(Layer::Clc, spec));
        let mut pending: Vec<String> = reached.chain([source(Layer::Opencl, spec)]).flatten().collect();
        let mut files = self.support.clone();
        while let Some(path) = pending.pop() {
            if files.insert(path.clone()) {
                pending.extend(self.units.get(&path).into_iter().flat_map(|unit| unit.reads(&path)));
            }
        }
        files
    }
}
