//! Export from an imported workspace. Its callees are the checkout's own, so they must still be the same.

use super::{Order, Outline};
use crate::Project;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::import::comments;
use crate::kept::Kept;
use crate::model::GENERIC;
use crate::render::layout::{INCLUDE_ROOT, header};
use crate::render::{Layer, Style};
use crate::upstream::preprocess::Device;
use crate::upstream::{Checkout, Placer, Reading, concretely, is_header, layer_of};
use std::collections::BTreeSet;

pub(super) fn outline(
    project: &Project,
    kept: &Kept,
    checkout: &Checkout,
    order: &Order,
) -> Result<Outline, Diagnostics> {
    let (resolved, request) = (&project.resolved, &order.request);
    let library = &resolved.library;
    let guest = kept.guest(resolved, &project.templates, Style::Readable, checkout)?;
    let place = |specs: &BTreeSet<usize>, is_wanted: &dyn Fn(&str) -> bool| {
        let mut placer = Placer::new(&guest, checkout);
        specs.iter().try_for_each(|&spec| kept.place(&mut placer, resolved, spec, is_wanted))?;
        // A header that the checkout lacks goes only with a source that includes it.
        let path_of = |spec: usize| format!("{INCLUDE_ROOT}{}", header(&library.specs[spec]));
        let new_headers = |spec: usize| {
            let plans = resolved.plans[spec].generic.iter().chain(resolved.plans[spec].overrides.values());
            let included = plans.flat_map(|plan| plan.callees.keys().copied()).chain([spec]);
            included.filter(|&other| checkout.text(&path_of(other)).is_none())
        };
        specs.iter().flat_map(|&spec| new_headers(spec)).for_each(|spec| placer.header(&library.specs[spec]));
        let mut placed = placer.finish();
        let with_ours = checkout.with(placed.files.iter().map(|(path, file)| (path, &file.text)));
        let roots = placed
            .owners
            .keys()
            .filter(|path| path.ends_with(".cl") || (path.ends_with(".h") && checkout.text(path).is_some()));
        let mut needed = BTreeSet::new();
        for root in roots.filter(|root| !says_the_same(checkout, &with_ours, root, library.banner.trim())) {
            needed.extend(placed.reach(root));
            needed.extend(new_headers(placed.owners[root]).flat_map(|spec| placed.reach(&path_of(spec))));
        }
        placed.files.retain(|path, _| needed.contains(path));
        Ok::<_, Diagnostic>(placed)
    };

    let targets = || library.targets.iter().map(|target| target.name.as_str()).chain([GENERIC]);
    let reach = |&spec: &usize| targets().flat_map(move |target| resolved.reach(spec, target));
    let callees =
        BTreeSet::from_iter(request.specs.iter().flat_map(reach).filter(|spec| !request.specs.contains(spec)));
    let differing = place(&callees, &|_| true)?;
    let with_callees = checkout.with(differing.files.iter().map(|(path, file)| (path, &file.text)));
    let mut errors = Diagnostics::default();
    for (path, file) in
        differing.files.iter().filter(|(path, _)| path.ends_with(".cl") && layer_of(path) == Some(Layer::Clc))
    {
        let name = library.specs.iter().find(|spec| spec.path == file.origin).map_or("it", |spec| &spec.name);
        if Reading::code(checkout, path) != Reading::code(&with_callees, path) {
            let error = Diagnostic::new(format!("`{name}` is called, and {path} is not what {} makes", file.origin));
            errors.push(error.help(format!("export `{name}` too, or import again if it is the checkout that changed")));
        }
    }

    let mut placed = place(&request.specs, &|target| request.target.is_none_or(|wanted| wanted == target))?;
    let asked = request.specs.iter().map(|&spec| &library.specs[spec]);
    let reasons = asked.map(|spec| (spec.path.clone(), spec.name.clone(), "asked for".to_owned())).collect();
    let (owners, notes) = (
        placed.files.iter().map(|(path, file)| (path.clone(), file.origin.clone())).collect(),
        std::mem::take(&mut placed.notes),
    );
    errors.finish(Outline { placed, owners, reasons, notes })
}

/// Whether both have the same functions and the same comments there, so that writing ours would change only the layout.
fn says_the_same(theirs: &Checkout, ours: &Checkout, path: &str, banner: &str) -> bool {
    let content = |checkout: &Checkout| {
        let [full, bare] =
            [Device::Full, Device::Bare].map(|device| Reading::of(checkout, path, device, &concretely).ok());
        let (full, bare) = (full?, bare?);
        let texts = full.files.iter().filter(|file| !is_header(file)).filter_map(|file| checkout.text(file));
        let prose = texts.flat_map(|text| comments::others(text, banner)).map(|comment| comments::words(&comment));
        let words = BTreeSet::from_iter(Vec::from_iter(prose).join(" ").split(' ').map(str::to_owned));
        let has_content = !full.functions.is_empty();
        has_content
            .then(|| (full.codes(), bare.codes(), words, full.stray, full.open_question.filter(|_| !is_header(path))))
    };
    content(theirs).is_some_and(|theirs| Some(theirs) == content(ours))
}
