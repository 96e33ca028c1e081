//! Workspace files to the model. Each file is checked alone; `resolve` checks how they fit together.

mod abi_entries;
mod abi_names;
mod axes;
mod body;
mod c_names;
mod delivery;
mod features;
mod file;
mod functions;
mod halves;
mod lanes;
mod limits;
mod overrides;
mod placeholders;
mod products;
mod public;
mod select;
mod shared;
mod spaces;
mod spec;
mod target;
mod test;
mod types;

use crate::diagnostic::{Diagnostic, Diagnostics, Source, Span};
use crate::format::VERSION;
use crate::format::library::{Base, LibraryFile, VersionOnly};
use crate::model::{Impl, Library, Products, abi_of};
use crate::workspace::{LIBRARY_FILE, Workspace, built_in};
use features::Features;
use file::File;
use rayon::prelude::*;
use shared::Shared;
use std::collections::HashMap;
use std::sync::Arc;

/// The specs that are sound, and the errors of the others.
#[derive(Debug, Default)]
pub struct Loaded {
    pub library: Library,
    /// The names of the specs with errors. A call to one is no further error.
    pub broken: Vec<String>,
    pub errors: Diagnostics,
    /// By spec, the `public` bodies that are still to become a helper.
    pub public: HashMap<String, Vec<Impl>>,
}

/// What a spec may refer to outside itself.
struct Surroundings<'a> {
    workspace: &'a Workspace,
    targets: Vec<&'a str>,
    features: Features,
    shared: Shared,
    /// `None` if a target's file is bad, so that its machines are unknown.
    machines: Option<Vec<String>>,
}

/// Fails outright only if `library.toml` does, since the format of the rest is then unknown.
pub fn load(workspace: &Workspace) -> Result<Loaded, Diagnostic> {
    let mut loaded = Loaded::default();
    let LibraryFile { banner, extends, .. } = library_file(workspace)?;
    loaded.library.banner = banner;

    let mut targets = Vec::new();
    let mut specs = Vec::new();
    let mut overrides = Vec::new();
    let mut sources_by_name = HashMap::new();
    for (path, source) in workspace.under("specs/") {
        let Some(stem) = path.strip_suffix(".toml") else { continue };
        match stem.split('/').collect::<Vec<_>>()[..] {
            ["library"] => {}
            _ if abi_of(source).is_some() => {}
            [name] if shared::FILES.contains(&name) => {}
            ["targets", name] => targets.push((name, source)),
            ["targets", target, name] => overrides.push((target, name, source)),
            [category, .., name] if category != "targets" => match sources_by_name.insert(name, source) {
                None => specs.push((category, name, source)),
                Some(earlier) => {
                    loaded.errors.push(same_name(name, source, earlier));
                    loaded.broken.push(name.to_owned());
                }
            },
            _ => {
                loaded.errors.push(Diagnostic::at(&Span::first_line(source), "this file is in no category").help(
                    "a spec lives at specs/CATEGORY/[SUBFOLDER/]NAME.toml, and a target at specs/targets/NAME.toml",
                ))
            }
        }
    }

    // A subfolder changes nothing that is generated, not even an order.
    specs.sort_by_cached_key(|(category, name, _)| format!("{category}/{name}.toml"));

    let shared = Shared::load(workspace, &mut loaded.errors);
    let mut features = Features { declared: shared.features.clone(), ..Features::default() };
    let files = target::Files { by_name: &targets, extends_standard: extends.is_some() };
    for (name, source) in &targets {
        match loaded.errors.keep(target::load(name, source, &files, &shared)) {
            Some((target, switches, base)) => {
                features.bases.extend(base.map(|base| (target.name.clone(), base)));
                features.by_target.insert(target.name.clone(), switches);
                loaded.library.targets.push(target);
            }
            None => features.incomplete = true,
        }
    }
    features.misspelt().for_each(|error| loaded.errors.push(error));
    loaded.errors.keep(target::check_build_names(&loaded.library));

    let machines = loaded.library.builds().flat_map(|(_, build)| &build.machines).map(|machine| machine.name.clone());
    let surroundings = Surroundings {
        workspace,
        machines: (!features.incomplete).then(|| machines.collect()),
        features,
        shared,
        targets: targets.iter().map(|&(name, _)| name).collect(),
    };
    let results: Vec<_> = specs
        .par_iter()
        .map(|&(category, name, source)| (name, spec::load(category, name, source, &surroundings)))
        .collect();
    for (name, result) in results {
        match loaded.errors.keep(result) {
            Some((spec, public)) => {
                loaded.public.insert(spec.name.clone(), public);
                loaded.library.specs.push(spec);
            }
            None => loaded.broken.push(name.to_owned()),
        }
    }
    for (target, name, source) in overrides {
        let applied = overrides::apply(&mut loaded, target, name, source, &surroundings);
        loaded.errors.keep(applied);
    }
    finish_specs(&mut loaded);
    if let Some(products) = loaded.errors.keep(products::load(workspace, &loaded.library, &surroundings.targets)) {
        let Loaded { library, broken, errors, .. } = &mut loaded;
        let by_name = abi_names::index(library);
        for abi in &products.abis {
            // A spec that replaces a standard one may have fewer overloads, and a standard ABI then has fewer names.
            let is_inherited = extends.is_some() && built_in(&abi.path).as_ref() == workspace.get(&abi.path);
            let mut ignored = Diagnostics::default();
            abi_names::apply(abi, library, &by_name, broken, if is_inherited { &mut ignored } else { errors });
        }
        if broken.is_empty() {
            let is_own = |path: &str| extends.is_none() || built_in(path).as_ref() != workspace.get(path);
            products::check_exports(&products, library, is_own, errors);
        }
    }
    Ok(loaded)
}

/// What can be done only when a spec has all of its bodies.
fn finish_specs(loaded: &mut Loaded) {
    for spec in std::mem::take(&mut loaded.library.specs) {
        let public = loaded.public.remove(&spec.name).filter(|impls| !impls.is_empty());
        let helper = public.and_then(|impls| loaded.errors.keep(public::helper(&spec, impls)));
        for mut spec in [spec].into_iter().chain(helper) {
            let checked = limits::check_bodies(&spec)
                .and_then(|()| placeholders::check(&spec))
                .and_then(|()| lanes::check_pointers(&spec));
            if loaded.errors.keep(checked).is_none() {
                loaded.broken.push(spec.name);
                break;
            }
            halves::write(&mut spec);
            loaded.library.specs.push(spec);
        }
    }
}

/// The ABIs and export lists of a library that has been loaded from `workspace`, and may since have lost targets.
pub fn products(workspace: &Workspace, library: &Library) -> Result<Products, Diagnostics> {
    let own = Vec::from_iter(library.targets.iter().map(|target| target.name.as_str()));
    let written = workspace.under("specs/targets/").filter_map(|(path, _)| path.strip_suffix(".toml"));
    let known = Vec::from_iter(own.iter().copied().chain(written.filter(|name| !own.contains(name))));
    let mut products = products::load(workspace, library, &known)?;
    products.abis.iter_mut().for_each(|abi| abi.targets.retain(|name| own.contains(&name.as_str())));
    Ok(products)
}

/// The workspace, over the specs that its `library.toml` extends. What is wrong with that file is left to [`load`].
pub fn with_base(workspace: &Workspace) -> Workspace {
    match library_file(workspace).ok().and_then(|file| file.extends) {
        Some(Base::Standard) => workspace.over(Workspace::standard()),
        None => workspace.clone(),
    }
}

fn library_file(workspace: &Workspace) -> Result<LibraryFile, Diagnostic> {
    let file = File(workspace.get(LIBRARY_FILE).ok_or_else(|| Diagnostic::new(format!("{LIBRARY_FILE} is missing")))?);
    let VersionOnly { format } = file.parse()?;
    let span = file.span(&format);
    match format.into_inner() {
        1..=VERSION => file.parse(),
        newer if newer > VERSION => {
            Err(Diagnostic::at(&span, format!("spec format {newer} is newer than this clcgen"))
                .help(format!("this clcgen reads formats up to {VERSION}; install a newer one")))
        }
        other => Err(Diagnostic::at(&span, format!("there is no spec format {other}"))
            .help(format!("write `format = {VERSION}`"))),
    }
}

fn same_name(name: &str, source: &Arc<Source>, earlier: &Arc<Source>) -> Diagnostic {
    Diagnostic::at(&Span::first_line(source), format!("two specs are named `{name}`"))
        .label(&Span::first_line(earlier), "the other one")
        .help("libclc tells sources apart by base name alone, so rename one of the files")
}
