//! The files of one spec: its header, its sources for each target, and its public forwarder.

use super::layout::{self, INCLUDE_ROOT, INTERNAL_PREFIX, Layer};
use super::passes::{Pass, iterators};
use super::sections::{GENERIC_DISTINCT, GENERIC_SUPPORTED, Section, Sections};
use super::shapes::Shape;
use super::{File, Files, Renderer, Style, wrap};
use crate::diagnostic::Diagnostic;
use crate::language::signature::Type;
use crate::language::types::{AddressSpace, Gentypes};
use crate::model::{Function, GENERIC, Snippet, Spec};
use crate::resolve::{Plan, Spaces};
use heck::ToShoutySnakeCase;
use serde::Serialize;
use std::collections::BTreeSet;

/// What `header.h.tera` and `source.cl.tera` lay out.
#[derive(Default, Serialize)]
struct Unit {
    /// A header's include guard.
    guard: String,
    comment: Vec<String>,
    includes: BTreeSet<String>,
    preambles: Vec<String>,
    passes: Vec<Pass>,
    /// Functions that need no iterator.
    sections: Vec<Section>,
}

#[derive(Serialize)]
pub(super) struct Body {
    pub sections: Vec<Section>,
}

struct Builtin<'a> {
    renderer: &'a Renderer<'a>,
    spec: &'a Spec,
    /// What the iterators visit, which may be more than the spec has.
    visited: Gentypes,
    shape: Option<&'static Shape>,
    /// The file that the next banner names.
    origin: &'a str,
    files: Vec<(String, File)>,
}

pub fn files(renderer: &Renderer, index: usize) -> Files {
    let spec = &renderer.resolved.library.specs[index];
    let plans = &renderer.resolved.plans[index];
    let visited = iterators(spec).map(|iterator| iterator.visits).collect();
    // The shared declarations say `const`.
    let shape = Shape::of(spec, visited).filter(|_| is_pure(renderer, index));
    let mut builtin = Builtin { renderer, spec, visited, shape, origin: &spec.path, files: Vec::new() };

    builtin.header()?;
    let generic = plans.generic.iter().map(|plan| (GENERIC, plan));
    let generic_exports = plans.generic.as_ref().is_some_and(|plan| !plan.imported);
    for (target, plan) in generic.chain(plans.overrides.iter().map(|(target, plan)| (target.as_str(), plan))) {
        let mut written_in = plan.choices.iter().map(|choice| &spec.impls[choice.implementation].span.source.path);
        builtin.origin = written_in.find(|&path| *path != spec.path).unwrap_or(&spec.path);
        builtin.source(target, plan)?;
        let inherits_forwarder = target != GENERIC && generic_exports;
        match (plan.imported, inherits_forwarder) {
            _ if spec.helper && spec.exports.is_none() => {}
            (false, false) => builtin.forwarder(target)?,
            (true, true) => builtin.opt_out(target)?,
            _ => {}
        }
    }
    Ok(builtin.files)
}

/// `verify` leaves no gentypes to the functions that it does not need.
fn present(spec: &Spec) -> impl Iterator<Item = &Function> {
    spec.functions.iter().filter(|function| !function.gentypes.is_empty())
}

fn is_pure(renderer: &Renderer, index: usize) -> bool {
    let resolved = renderer.resolved;
    let targets = resolved.plans.iter().flat_map(|plans| plans.overrides.keys()).map(String::as_str);
    let targets: BTreeSet<&str> = targets.chain([GENERIC]).collect();
    let has_effects = |spec: &Spec| !spec.pure || spec.functions.iter().any(|f| f.signature.result == Type::VOID);
    !targets
        .iter()
        .flat_map(|target| resolved.reach(index, target))
        .any(|spec| has_effects(&resolved.library.specs[spec]))
}

impl<'a> Builtin<'a> {
    fn sections(&self) -> Sections<'a> {
        Sections::new(self.spec, self.visited, self.renderer.style)
    }

    fn header(&mut self) -> Result<(), Diagnostic> {
        let spec = self.spec;
        let mut unit = match self.shape {
            Some(shape) => self.shared(&shape.declarations(), INTERNAL_PREFIX, &["__CLC_FUNCTION"]),
            None => {
                let mut sections = self.sections();
                present(spec).for_each(|function| sections.declare(function, INTERNAL_PREFIX));
                let body = layout::declarations(spec);
                let passes = self.passes(&body, GENERIC_SUPPORTED, false);
                self.unit(sections.list, sections.headers, format!("{INCLUDE_ROOT}{body}"), passes)?
            }
        };
        // Case conversion would merge doubled underscores, and so give two specs one guard.
        unit.guard = format!("__CLC_{}_CLC_{}_H__", spec.category.to_shouty_snake_case(), spec.name.to_uppercase());
        unit.comment = wrap::comment(&spec.summary);
        unit.includes.insert("clc/internal/clc.h".to_owned());
        self.emit(format!("{INCLUDE_ROOT}{}", layout::header(spec)), "header.h.tera", &unit)
    }

    fn source(&mut self, target: &str, plan: &Plan) -> Result<(), Diagnostic> {
        let mut sections = self.sections();
        plan.definitions.iter().try_for_each(|definition| sections.define(definition))?;
        let Sections { list, mut headers, .. } = sections;
        let specs = &self.renderer.resolved.library.specs;
        headers.extend(plan.callees.keys().map(|&callee| layout::header(&specs[callee])));
        headers.insert("clc/internal/clc.h".to_owned());
        let marks_private = plan.definitions.iter().any(|definition| definition.spaces != Spaces::All);
        let mut unit = self.defining(Layer::Clc, target, list, headers, marks_private)?;
        let chosen: BTreeSet<usize> = plan.choices.iter().map(|choice| choice.implementation).collect();
        let preambles = chosen.into_iter().filter_map(|index| self.spec.impls[index].preamble.as_ref());
        unit.preambles = preambles.map(|preamble| self.verbatim(preamble)).collect();
        self.emit_source(Layer::Clc, target, unit)
    }

    fn verbatim(&self, code: &Snippet) -> String {
        match self.renderer.style {
            Style::Readable => code.text.trim().to_owned(),
            _ => format!("{}\n{}", code.span.line_directive(), code.text),
        }
    }

    fn forwarder(&mut self, target: &str) -> Result<(), Diagnostic> {
        let mut unit = match self.shape {
            _ if self.spec.helper => Unit::default(),
            Some(shape) => self.shared(&shape.forwarders(), "", &["__CLC_IMPL_FUNCTION", "__CLC_FUNCTION"]),
            None => {
                let mut sections = self.sections();
                present(self.spec).try_for_each(|function| sections.forward(function))?;
                self.defining(Layer::Opencl, target, sections.list, sections.headers, false)?
            }
        };
        unit.preambles.extend(self.spec.exports.iter().map(|exports| self.verbatim(exports)));
        self.emit_source(Layer::Opencl, target, unit)
    }

    /// An empty source, which replaces the generic forwarder.
    fn opt_out(&mut self, target: &str) -> Result<(), Diagnostic> {
        let unit = Unit { comment: wrap::comment("The runtime defines these functions."), ..Unit::default() };
        self.emit(layout::source_path(Layer::Opencl, target, self.spec), "source.cl.tera", &unit)
    }

    fn defining(
        &mut self,
        layer: Layer,
        target: &str,
        sections: Vec<Section>,
        headers: BTreeSet<String>,
        marks_private: bool,
    ) -> Result<Unit, Diagnostic> {
        let spec = self.spec;
        let body = layout::body_name(layer, target, spec);
        let guard = if spec.spaces.contains(&AddressSpace::Private) { GENERIC_DISTINCT } else { GENERIC_SUPPORTED };
        let passes = self.passes(&body, guard, marks_private);
        self.unit(sections, headers, format!("{}/{}/{body}", layer.folder(target), spec.category), passes)
    }

    /// Puts the sections into a body at `body_path`, or into the unit itself if nothing iterates.
    fn unit(
        &mut self,
        sections: Vec<Section>,
        includes: BTreeSet<String>,
        body_path: String,
        passes: Vec<Pass>,
    ) -> Result<Unit, Diagnostic> {
        if !self.spec.generic && self.spec.spaces.is_empty() {
            return Ok(Unit { includes, sections, ..Unit::default() });
        }
        self.emit(body_path, "body.inc.tera", &Body { sections })?;
        Ok(Unit { includes, passes, ..Unit::default() })
    }

    fn shared(&self, body: &str, prefix: &str, undefines: &[&'static str]) -> Unit {
        let function = format!("__CLC_FUNCTION {prefix}{}", self.spec.functions[0].signature.name);
        let passes =
            iterators(self.spec).map(|iterator| iterator.pass(body, vec![function.clone()], undefines.to_vec(), None));
        Unit { passes: passes.collect(), ..Unit::default() }
    }

    fn passes(&self, body: &str, generic_guard: &'static str, marks_private: bool) -> Vec<Pass> {
        let mut passes = Vec::new();
        for space in self.spec.each_space() {
            let mut defines = Vec::from_iter(space.map(|space| format!("__CLC_ADDRESS_SPACE {}", space.name())));
            let mut undefines = Vec::from_iter(space.map(|_| "__CLC_ADDRESS_SPACE"));
            if marks_private && space == Some(AddressSpace::Private) {
                defines.push("__CLC_PRIVATE".to_owned());
                undefines.push("__CLC_PRIVATE");
            }
            let condition = (space == Some(AddressSpace::Generic)).then_some(generic_guard);
            passes.extend(iterators(self.spec).map(|it| it.pass(body, defines.clone(), undefines.clone(), condition)));
        }
        passes
    }

    fn emit_source(&mut self, layer: Layer, target: &str, mut unit: Unit) -> Result<(), Diagnostic> {
        unit.includes.insert(layout::header(self.spec));
        self.emit(layout::source_path(layer, target, self.spec), "source.cl.tera", &unit)
    }

    fn emit(&mut self, path: String, template: &str, values: &impl Serialize) -> Result<(), Diagnostic> {
        let (path, file) = self.renderer.file(path, template, Some(self.origin), values)?;
        self.files.push((path, File { origin: self.spec.path.clone(), ..file }));
        Ok(())
    }
}
