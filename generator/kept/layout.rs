//! A spec's `[tree]` table: how it sits among the kept files.

use super::RECORD;
use crate::diagnostic::{Diagnostic, Span};
use crate::format::tree::TreeTable;
use crate::format::{Form, Spanned, Texts};
use crate::language::types::{Gentypes, WIDTHS};
use crate::language::word::Base;
use crate::load::Loaded;
use crate::model::{Body, GENERIC, Impl, Selection, Snippet, Spec, Target};
use crate::render::INTERNAL_PREFIX;
use crate::resolve::{Definition, Origin, Plan, Resolved, Spaces, forward};
use crate::workspace::Workspace;
use serde::Deserialize;
use std::collections::HashMap;

#[derive(Default)]
pub struct Layout {
    span: Option<Span>,
    pub includes: Vec<String>,
    /// The targets whose folders hold the forwarder. `None` leaves that to the plans.
    pub public: Option<Vec<String>>,
    kept: bool,
    each_space: bool,
    unrolled: bool,
    sets_inline: bool,
}

/// By the path of the spec.
#[derive(Default)]
pub struct Layouts {
    by_spec: HashMap<String, Layout>,
    plain: Layout,
}

/// What the model has no place for. `load` has reported all that is wrong with the file.
#[derive(Deserialize)]
struct Written {
    tree: Option<Spanned<TreeTable>>,
    inline: Option<bool>,
}

impl Layouts {
    pub fn read(workspace: &Workspace) -> Self {
        let is_imported = workspace.get(RECORD).is_some();
        let files = workspace
            .under("specs/")
            .filter(|(path, source)| path.ends_with(".toml") && (is_imported || source.text.contains("tree")));
        let layouts = files.filter_map(|(_, source)| {
            let Written { tree, inline } = toml::from_str(&source.text).ok()?;
            let span = tree.as_ref().map(|tree| Span::new(source, tree.span()));
            let TreeTable { includes, public, kept, each_space, unrolled } =
                tree.map(Spanned::into_inner).unwrap_or_default();
            let (includes, public) = (includes.map(words).unwrap_or_default(), public.map(words));
            Some((
                source.path.clone(),
                Layout { span, includes, public, kept, each_space, unrolled, sets_inline: inline.is_some() },
            ))
        });
        Self { by_spec: layouts.collect(), plain: Layout::default() }
    }

    pub fn of(&self, spec: &Spec) -> &Layout {
        self.by_spec.get(&spec.path).unwrap_or(&self.plain)
    }
}

fn words(texts: Texts) -> Vec<String> {
    match texts.into_inner() {
        Form::Plain(word) => vec![word.trim().to_owned()],
        Form::List(words) => words.iter().map(|word| word.get_ref().trim().to_owned()).collect(),
        Form::Table(_) => Vec::new(),
    }
}

impl Layout {
    /// Whether a kept source, and not this plan, defines the functions.
    pub fn leaves_to_kept(&self, spec: &Spec, plan: &Plan) -> bool {
        plan.choices.iter().any(|choice| self.stands_for_kept(&spec.impls[choice.implementation]))
    }

    fn stands_for_kept(&self, implementation: &Impl) -> bool {
        let Span { source, range } = &implementation.span;
        self.kept && self.span.as_ref().is_some_and(|span| span.range == *range && span.source.path == source.path)
    }

    fn check(&self, spec: &Spec, targets: &[&str]) -> Result<(), Diagnostic> {
        let Some(span) = &self.span else { return Ok(()) };
        if let Some(name) = self.public.iter().flatten().find(|name| !targets.contains(&name.as_str())) {
            return Err(Diagnostic::unknown(span, "target", name, targets));
        }
        let is_path =
            |name: &&String| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-./".contains(c));
        if let Some(name) = self.includes.iter().find(|name| !is_path(name)) {
            return Err(
                Diagnostic::at(span, format!("`{name}` cannot name a header")).help("write it as `clc/math/tables.h`")
            );
        }
        match spec.impls.iter().find(|i| self.kept && i.targets.is_empty() && i.audience().is_none()) {
            Some(generic) => {
                Err(Diagnostic::at(&generic.span, "a kept source defines this function, so the body is unused")
                    .label(span, "`kept = true` says so")
                    .help("remove `kept = true`, and delete that source under kept/"))
            }
            None => Ok(()),
        }
    }
}

/// The targets whose sources `target` compiles where it has none: those of its later `upstream_folders`.
pub fn wider<'a>(target: &'a Target, all: &'a [Target]) -> impl Iterator<Item = &'a Target> {
    let owner = |folder| all.iter().find(|other| other.upstream_folders.first() == Some(folder));
    target.upstream_folders.iter().skip(1).filter_map(owner)
}

/// Checks the tables, and gives each function that a kept source defines a body that stands for it.
pub fn complete(mut loaded: Loaded, workspace: &Workspace) -> Loaded {
    let layouts = Layouts::read(workspace);
    let targets = Vec::from_iter(loaded.library.targets.iter().map(|target| target.name.as_str()).chain([GENERIC]));
    let all = if workspace.get(RECORD).is_some() { &loaded.library.targets[..] } else { &[] };
    let inherited =
        Vec::from_iter(all.iter().flat_map(|target| wider(target, all).map(|wider| (&target.name, &wider.name))));
    for spec in &mut loaded.library.specs {
        let layout = layouts.of(spec);
        loaded.errors.keep(layout.check(spec, &targets));
        if workspace.get(RECORD).is_none() {
            let error = |span| Diagnostic::at(span, format!("`[tree]` needs kept files, and {RECORD} is missing"));
            let help = "remove the table, or restore the kept/ folder that `clcgen import` made";
            layout.span.iter().for_each(|span| loaded.errors.push(error(span).help(help)));
        } else if !layout.sets_inline {
            // The kept tree's own `_CLC_DEF` decides.
            spec.inline = None;
        }
        for &(target, wider) in &inherited {
            if spec.impls.iter().all(|i| !i.targets.contains(target)) && spec.exists_on(target) {
                spec.impls
                    .iter_mut()
                    .filter(|i| i.targets.contains(wider))
                    .for_each(|i| i.targets.push(target.clone()));
            }
        }
        let Some(span) = layout.span.as_ref().filter(|_| layout.kept) else { continue };
        for (index, function) in spec.functions.iter().enumerate().filter(|(_, f)| f.broadcasts_to.is_none()) {
            let text = forward(&function.signature, &format!("{INTERNAL_PREFIX}{}", function.signature.name));
            let mut claim = Selection(vec![Default::default(); spec.functions.len()]);
            claim.0[index] = function.gentypes;
            spec.impls.push(Impl {
                span: span.clone(),
                targets: Vec::new(),
                variant: None,
                claim,
                body: Body::Code(Snippet { text, span: span.clone() }),
                scalar: false,
                model: None,
                preamble: None,
                compiled_only: false,
            });
        }
    }
    loaded
}

/// Derives bodies as the tables ask, and refuses a plan that is half kept.
pub fn adjust(mut resolved: Resolved, workspace: &Workspace) -> Result<Resolved, Diagnostic> {
    let layouts = Layouts::read(workspace);
    for (spec, plans) in resolved.library.specs.iter().zip(&mut resolved.plans) {
        let layout = layouts.of(spec);
        for plan in plans.generic.iter_mut().chain(plans.overrides.values_mut()) {
            let mut chosen = plan.choices.iter().map(|choice| &spec.impls[choice.implementation]);
            if let Some(own) = chosen.find(|i| !layout.stands_for_kept(i)).filter(|_| layout.leaves_to_kept(spec, plan))
            {
                return Err(Diagnostic::at(&own.span, "this body leaves some overloads to a kept source")
                    .help("libclc replaces a source whole, so give this target a body for every overload"));
            }
            if layout.unrolled {
                plan.definitions = plan.definitions.iter().flat_map(|definition| unrolled(spec, definition)).collect();
            }
            if layout.each_space {
                plan.definitions.retain(|definition| definition.spaces != Spaces::AllButPrivate);
                plan.definitions.iter_mut().for_each(|definition| definition.spaces = Spaces::All);
            }
        }
    }
    Ok(resolved)
}

/// In place of a loop over lanes, a definition for each width, as libclc's own scalarizing bodies give.
fn unrolled(spec: &Spec, definition: &Definition) -> Vec<Definition> {
    let signature = &spec.functions[definition.function].signature;
    if !matches!(definition.origin, Origin::Lanes) || signature.parameters.iter().any(|p| p.pointer.is_some()) {
        return vec![definition.clone()];
    }
    let sign = if signature.result.word().is_some_and(|word| word.base == Base::Relational) { "-" } else { "" };
    let call = |lane: u8| {
        let arguments = signature
            .parameters
            .iter()
            .map(|p| if p.ty.follows_width() { format!("{}.s{lane:x}", p.name) } else { p.name.clone() });
        format!("{sign}{}({})", signature.name.scalar(), Vec::from_iter(arguments).join(", "))
    };
    let at_width = |width: u8| Definition {
        gentypes: definition.gentypes & Gentypes::of_width(width),
        text: format!("return ({})({});", signature.result, Vec::from_iter((0..width).map(call)).join(", ")),
        ..definition.clone()
    };
    WIDTHS.map(at_width).into_iter().filter(|definition| !definition.gentypes.is_empty()).collect()
}
