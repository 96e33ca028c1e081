//! Export of builtins that did not come from the checkout.

use super::fit::Written;
use super::index::Index;
use super::piece::{COPY_PREFIX, assemble};
use super::select::{Selection, select};
use super::{Order, Outline, is_inexact, standard_names};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::model::{GENERIC, Spec};
use crate::render::layout::{INCLUDE_ROOT, header};
use crate::render::{Layer, Style, Templates, source_path};
use crate::upstream::{Checkout, Guest, Placer};
use crate::{Project, Workspace};
use std::collections::BTreeMap;

const EXACT_DIVISION: &str = "-cl-fp32-correctly-rounded-divide-sqrt";

pub(super) fn outline(project: &Project, checkout: &Checkout, order: &Order) -> Result<Outline, Diagnostics> {
    order.request.specs.iter().try_for_each(|&spec| check_defines_no_cast(&project.resolved.library.specs[spec]))?;
    let (templates, index) = (templates(project, checkout)?, Index::new(checkout));
    let Selection { pieces, parts, forwarders, reasons, mut notes } =
        select(&project.resolved, &templates, &index, order)?;
    let resolved = assemble(&project.resolved, &pieces);
    let (specs, targets) = (&resolved.library.specs, &resolved.library.targets);
    let mut by_name = BTreeMap::new();
    if let Some((spec, other)) = specs.iter().find_map(|spec| Some((spec, by_name.insert(&spec.name, spec)?))) {
        let error =
            Diagnostic::new(format!("{} and {} would both be written as clc_{}.cl", other.path, spec.path, spec.name));
        return Err(error.help("libclc tells sources apart by base name alone, so rename one of them").into());
    }
    let numbers = BTreeMap::from_iter(pieces.keys().zip(0..));
    let plan = |number: usize, place: Option<usize>| match place {
        Some(target) => resolved.plans[number].overrides.get(&targets[target].name),
        None => resolved.plans[number].generic.as_ref(),
    };

    let (mut includes, mut errors) = (BTreeMap::new(), Diagnostics::default());
    for piece in reasons.keys() {
        let plans =
            parts.iter().filter(|(other, _)| other == piece).filter_map(|&(_, place)| plan(numbers[piece], place));
        includes.insert(
            &piece.name,
            errors.keep(standard_names::headers(checkout, &specs[numbers[piece]], plans)).unwrap_or_default(),
        );
    }
    let includes = |spec: &Spec, path: &str| {
        includes.get(&spec.name).filter(|_| path.starts_with("clc/")).cloned().unwrap_or_default()
    };
    let guest = Guest::new(&resolved, &templates, Style::Readable, checkout, includes)?;

    let mut placer = Placer::new(&guest, checkout);
    let (mut written, mut inexact) = (Vec::new(), Vec::new());
    let sources =
        parts.iter().map(|part| (Layer::Clc, part)).chain(forwarders.iter().map(|part| (Layer::Opencl, part)));
    for (layer, &(ref piece, place)) in sources {
        let Some(&number) = numbers.get(piece) else { continue };
        let (spec, target) = (&specs[number], place.map(|target| &targets[target]));
        let ours = source_path(layer, target.map_or(GENERIC, |target| &target.name), spec);
        let Some(path) = placer.source(&ours, spec, (layer, target))? else { continue };
        if place.is_none() || !checkout.is_hand_written(&format!("{INCLUDE_ROOT}{}", header(spec))) {
            placer.header(spec);
        }
        let mut definitions = plan(number, place).into_iter().flat_map(|plan| &plan.definitions);
        inexact.extend((layer == Layer::Clc && definitions.any(is_inexact)).then(|| path.clone()));
        let exporting = targets.iter().filter(|t| resolved.defines(number, &t.name));
        exporting.for_each(|target| placer.offer(&path, target));
        written.push(Written { path, spec, layer, target });
    }
    let built_in = Workspace::empty();
    for (name, source) in project.workspace.under("templates/include/") {
        if built_in.get(&source.path).is_none() && !parts.is_empty() {
            placer.support(&format!("{INCLUDE_ROOT}{}", name.trim_end_matches(".tera")));
        }
    }
    placer.give_option(&templates, EXACT_DIVISION, &inexact)?;

    let mut placed = placer.finish();
    for source in &written {
        errors.keep(source.check(&index, &placed, &mut notes));
    }
    notes.append(&mut placed.notes);
    let owners = placed.owners.iter().map(|(path, &spec)| (path.clone(), specs[spec].name.clone())).collect();
    let shown = |name: &str, is_copy: bool| {
        if is_copy { format!("{}, as {name}", &name[COPY_PREFIX.len()..]) } else { name.to_owned() }
    };
    let reasons = reasons
        .iter()
        .map(|(piece, reason)| (piece.name.clone(), shown(&piece.name, piece.is_copy), reason.clone()))
        .collect();
    errors.finish(Outline { placed, owners, reasons, notes })
}

/// With LLVM's banner, and with the usual names where the checkout lacks the workspace's own.
fn templates(project: &Project, checkout: &Checkout) -> Result<Templates, Diagnostics> {
    let mut workspace = project.workspace.clone();
    workspace.insert("templates/banner.tera", "{% include \"export/banner.tera\" %}");
    let base =
        ["clcfunc.h", "clc_as_type.h"].map(|name| checkout.text(&format!("{INCLUDE_ROOT}clc/{name}")).unwrap_or(""));
    for (_, usual) in Workspace::empty().under("templates/names/") {
        let own = project.workspace.get(&usual.path).map_or("", |own| own.text.trim());
        if !base.concat().contains(&format!("#define {own}")) {
            workspace.insert(&usual.path, &usual.text);
        }
    }
    Templates::load(&workspace)
}

/// Our headers make a plain conversion a macro. Upstream's make it a call, so there its own body would call itself.
fn check_defines_no_cast(spec: &Spec) -> Result<(), Diagnostic> {
    match spec.functions.iter().find(|function| function.signature.name.as_cast().is_some()) {
        Some(cast) => Err(Diagnostic::at(&cast.span, format!("`{}` cannot be exported", spec.name))
            .help("its bodies rest on plain conversions, which libclc must go on defining itself")),
        None => Ok(()),
    }
}
