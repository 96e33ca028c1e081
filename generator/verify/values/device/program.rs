//! Builds the program that checks one spec's values on a device.

use super::Device;
use crate::toolchain::Fallible;
use crate::verify::values::driver::{Driver, Entry, Purpose};
use crate::verify::values::plan::{Kind, TestRow};
use crate::verify::values::program::{entries, link};
use crate::verify::values::runner::Runner;
use crate::verify::values::tables::{Calls, Tables, c_string};
use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

/// Each row is a process, so it has an image of only its own kernels.
pub fn build(runner: &Runner, device: &dyn Device, index: usize, rows: &[TestRow]) -> Fallible<PathBuf> {
    let spec = &runner.resolved().library.specs[index];
    let mut stubs =
        format!("#include \"device.h\"\nbool on_device = true, device_flushes = {};\n", device.flushes_float());
    let mut tables = Tables::default();
    let mut images = HashMap::new();
    for (number, row) in rows.iter().enumerate() {
        let mut driver = Driver::new(runner, index, Purpose::Device);
        let mut entries = entries(&mut driver, row)?;
        // The rows of properties have the kernels of the limit's.
        let image = images.entry(device.image(runner, &driver)?).or_insert_with_key(|text| {
            stubs.push_str(&format!("static const char image_{number}[] = {};\n", c_string(text)));
            format!("image_{number}")
        });
        let mut defined = BTreeSet::new();
        for Entry { symbol, twin, width, afterwards, .. } in &mut entries {
            let frames = if matches!(row.kind, Kind::Cases) { "1".to_owned() } else { format!("BLOCK / {width}") };
            for symbol in [symbol].into_iter().chain(twin) {
                let kernel = std::mem::replace(symbol, format!("{symbol}_{number}"));
                if defined.insert(kernel.clone()) {
                    let launch = format!("launch({image}, \"{kernel}\", {frames});");
                    stubs.push_str(&format!("void {symbol}(char *) {{ {launch} {afterwards} }}\n"));
                }
            }
        }
        tables.add(spec, row, Calls { entries, watched: None, hasty: None, never_flushes: true })?;
    }
    let compile = |text: &str| runner.harness.compile_c(runner.toolchain, text, "-O0");
    link(runner, vec![compile(&stubs)?, compile(&tables.finish(runner.build))?], rows, device.link_arguments())
}
