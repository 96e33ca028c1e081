//! A file in a target's own folder, which adds that target's bodies to a spec.

use super::file::File;
use super::{Loaded, Surroundings, body, test};
use crate::diagnostic::{Diagnostic, Diagnostics, Source, Span};
use crate::format::spec::OverrideFile;
use std::sync::Arc;

pub fn apply(
    loaded: &mut Loaded,
    target: &str,
    name: &str,
    source: &Arc<Source>,
    around: &Surroundings,
) -> Result<(), Diagnostics> {
    let file = File(source);
    let start = Span::first_line(source);
    if !around.targets.contains(&target) {
        return Err(Diagnostic::unknown(&start, "target", target, &around.targets).into());
    }
    let written: OverrideFile = file.parse()?;
    let specs = &mut loaded.library.specs;
    let spec = match specs.iter().position(|spec| spec.name == name) {
        Some(index) => &mut specs[index],
        None if loaded.broken.iter().any(|broken| broken == name) => return Ok(()),
        None => {
            let error = Diagnostic::at(&start, format!("there is no spec `{name}` to override"))
                .help("name this file after a spec; `clcgen list FUNCTION` shows the spec of a function");
            return Err(error.suggest(name, specs.iter().map(|spec| &spec.name)).into());
        }
    };

    let mut errors = Diagnostics::default();
    for table in &written.impls {
        if table.get_ref().target.is_some() || table.get_ref().variant.is_some() {
            let error = Diagnostic::at(&file.span(table), "an override takes no `target` and no `variant`");
            errors.push(error.help(format!("its folder makes it a body for {target}")));
        } else if let Some(impls) = errors.keep(body::load(file, table, &spec.functions, Some(target), around)) {
            if table.get_ref().public { loaded.public.entry(name.to_owned()).or_default() } else { &mut spec.impls }
                .extend(impls);
        }
    }
    for table in &written.lowerings {
        spec.lowerings.extend(errors.keep(test::lowering(file, table, &spec.functions, around)));
    }
    if !written.impls.is_empty() && !spec.exists_on(target) {
        spec.targets.extend(around.features.with_heirs(vec![target.to_owned()]));
    }
    errors.finish(())
}
