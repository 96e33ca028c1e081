//! Which of the tree's headers a spec can generate.

use super::comments;
use crate::upstream::preprocess::{Device, Line};
use crate::upstream::{Checkout, Code, Reading, concretely};

/// Every generated file brings these, or does when it needs them.
pub const BASE: [&str; 5] =
    ["clc/utils.h", "clc/internal/clc.h", "clc/clcfunc.h", "clc/clctypes.h", "clc/clc_as_type.h"];

/// What the header declares. `None` if it does more than that, or has a comment to keep.
pub fn declarations(checkout: &Checkout, path: &str, banner: &str) -> Option<[Code; 2]> {
    let lines = checkout.lines(path).ok()?;
    let is_switch = |name: &str| name.ends_with("FUNCTION") || name.ends_with("_ONLY") || name == "__CLC_BODY";
    let guards = lines.iter().filter(|line| matches!(line, Line::If(_))).count();
    let macros =
        lines.iter().filter(|line| matches!(line, Line::Define(definition) if !is_switch(&definition.name))).count();
    if guards > 1 || macros > 1 || !comments::others(checkout.text(path)?, banner).is_empty() {
        return None;
    }
    let full = Reading::of(checkout, path, Device::Full, &concretely).ok()?;
    let is_plain = full.stray.is_none()
        && full.definitions().next().is_none()
        && full.headers.iter().all(|name| BASE.contains(&name.as_str()));
    is_plain.then(|| declared(checkout, path))?
}

pub fn declared(checkout: &Checkout, path: &str) -> Option<[Code; 2]> {
    let on = |device| Reading::of(checkout, path, device, &concretely).ok().map(|reading| reading.codes());
    Some([on(Device::Full)?, on(Device::Bare)?])
}
