//! A spec that only some targets have gets no generic source. Those of them that agree include one body.

use super::Units;
use super::layout::{self, INCLUDE_ROOT, Layer};
use super::unit::{Kind, Pass, Unit};
use crate::resolve::{Plan, Resolved};

pub fn share_bodies(resolved: &Resolved, index: usize, mut units: Units) -> Units {
    let (spec, plans) = (&resolved.library.specs[index], &resolved.plans[index]);
    if spec.targets.is_empty() {
        return units;
    }
    for layer in Layer::ALL {
        let agree = |(a, first): (&String, &Plan), (b, second): (&String, &Plan)| match layer {
            _ if first.imported || second.imported => false,
            Layer::Clc => first.has_same_bodies(second),
            Layer::Opencl => resolved.public_bodies(index, a) == resolved.public_bodies(index, b),
        };
        let agreeing = |one| Vec::from_iter(plans.overrides.iter().filter(|&other| agree(one, other)));
        let largest = plans.overrides.iter().map(agreeing).max_by_key(Vec::len);
        let name = format!("clc/{}/{}_{}_def.inc", spec.category, layer.name(), spec.name);
        let mut shared = None;
        for (target, _) in largest.filter(|group| group.len() > 1).unwrap_or_default() {
            let paths = (layout::source_path(layer, target, spec), layout::body_path(layer, target, spec));
            shared = take_body(&mut units, &paths.0, &paths.1, &name).or(shared);
        }
        units.extend(shared.map(|body| (format!("{INCLUDE_ROOT}{name}"), body)));
    }
    units
}

/// Takes the functions away from a source, or from the body that it iterates over, and has it include `name`.
fn take_body(units: &mut Units, source_path: &str, body_path: &str, name: &str) -> Option<Unit> {
    let iterated = units.iter().position(|(path, _)| path == body_path).map(|at| units.remove(at).1);
    let (_, source) = units.iter_mut().find(|(path, _)| path == source_path)?;
    if iterated.is_some() {
        source.passes.iter_mut().for_each(|pass| redirect(pass, name));
        return iterated;
    }
    let sections = Some(std::mem::take(&mut source.sections)).filter(|sections| !sections.is_empty())?;
    let (macros, undefines) = (Vec::new(), Vec::new());
    source.passes.push(Pass { condition: None, iterator: None, body: name.to_owned(), macros, undefines });
    Some(Unit { kind: Kind::Body, owner: source.owner.clone(), sections, ..Unit::default() })
}

fn redirect(pass: &mut Pass, name: &str) {
    for value in pass.macros.iter_mut().filter_map(|definition| definition.value.as_mut()) {
        *value = value.replace(&pass.body, name);
    }
    name.clone_into(&mut pass.body);
}
