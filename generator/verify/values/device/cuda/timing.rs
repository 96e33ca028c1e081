//! Builds the program that times the C functions of some specs, beside a peer's of the same names.

use super::{Cuda, ptx};
use crate::language::types::Element;
use crate::toolchain::{Fallible, Key, run};
use crate::verify::Run;
use crate::verify::given::Given;
use crate::verify::values::c_names::{self, CFunction};
use crate::verify::values::driver::{Driver, Purpose};
use crate::verify::values::plan::{Kind, Slot, TestRow};
use crate::verify::values::program::libraries;
use crate::verify::values::rows;
use crate::verify::values::runner::Runner;
use crate::verify::values::tables::c_string;
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const MAIN: &str = include_str!("../../../harness/devices/cuda_timing.c");
/// As `MAIN` has it. Each sample has room for 8 bytes.
const SAMPLES: usize = 1024;
/// As nvcc compiles. LLVM would otherwise give libdevice its approximate square root, as it must before 21.
const AS_NVCC: [&str; 3] = ["-ffp-contract=fast", "-mllvm", "-nvvm-reflect-add=__CUDA_PREC_SQRT=1"];

/// NVIDIA's libdevice, in the toolkit that `CUDA_HOME` names, or that of `ptxas`, or the usual one.
pub fn find_peer() -> Option<PathBuf> {
    let of_ptxas = which::which("ptxas").ok().and_then(|ptxas| Some(ptxas.parent()?.parent()?.to_owned()));
    let toolkits = [std::env::var_os("CUDA_HOME").map(PathBuf::from), of_ptxas, Some("/usr/local/cuda".into())];
    toolkits.into_iter().flatten().map(|top| top.join("nvvm/libdevice/libdevice.10.bc")).find(|file| file.is_file())
}

pub fn build(cuda: &Cuda, context: &Run, runner: &Runner, specs: &BTreeSet<usize>) -> Fallible<Option<PathBuf>> {
    let toolchain = runner.toolchain;
    let peer = cuda.peer.as_ref();
    let of_spec = |&index: &usize| {
        let rows = rows(context, runner, &runner.resolved().library.specs[index])?;
        let mut seen = BTreeSet::new();
        let mut chosen = Vec::from_iter(rows.iter().flat_map(|row| chosen(row, peer)));
        chosen.retain(|(function, ..)| seen.insert(&function.name));
        chosen.into_iter().map(|timed| entry(runner, index, timed, peer)).collect()
    };
    let entries = specs.par_iter().map(of_spec).collect::<Fallible<Vec<String>>>()?.concat();
    if entries.is_empty() {
        return Ok(None);
    }
    let table = format!("#include \"cuda_driver.h\"\nconst Timed timed[] = {{\n{entries}{{0}}}};\n");
    let compile = |text, level| runner.harness.compile_c(toolchain, text, level);
    let objects = [compile(MAIN, "-O1")?, compile(&table, "-O0")?];
    let link = |output: &Path| {
        let mut clang = toolchain.clang();
        run(clang.args(&objects).args(&cuda.link_arguments).args(["-lm", "-s", "-o"]).arg(output), "").map(drop)
    };
    toolchain.cache.file(Key::of(("timer", &objects, &cuda.link_arguments)), link).map(Some)
}

type Timed<'a> = (&'a CFunction, &'a [Slot], String);

/// Of a function on real scalars, the names that the peer has, or else the first.
fn chosen<'a>(row: &'a TestRow, peer: Option<&Given>) -> Vec<Timed<'a>> {
    let is_plain = matches!(row.kind, Kind::Limit) && row.test.probe.is_none();
    let slots = row.judged.as_ref().filter(|_| is_plain).map_or(&[][..], |judged| &judged.slots);
    let kind = |(index, slot): (usize, &Slot)| match (slot.element, slot.element.bits()) {
        _ if slot.array.is_some() => None,
        _ if index > 0 && !slot.is_input => Some('-'),
        (Element::Float, _) => Some('f'),
        (Element::Double, _) => Some('d'),
        (_, 32) => Some('i'),
        (_, 64) => Some('l'),
        _ => None,
    };
    let kinds: Option<String> = slots.iter().enumerate().map(kind).collect();
    let Some(kinds) = kinds.filter(|kinds| kinds.starts_with(['f', 'd']) && kinds[1..].contains(['f', 'd'])) else {
        return Vec::new();
    };
    let names = row.c_names.iter().filter(|function| peer.is_none_or(|peer| peer.defines(&function.name)));
    names.take(if peer.is_some() { usize::MAX } else { 1 }).map(|function| (function, slots, kinds.clone())).collect()
}

/// An element of the table `timed`.
fn entry(runner: &Runner, index: usize, (function, slots, kinds): Timed, peer: Option<&Given>) -> Fallible<String> {
    let mut driver = Driver::new(runner, index, Purpose::Device);
    driver.abis.insert(function.abi.clone());
    let unit = driver.unit_after(&(c_names::wrapper(driver.spec, function, "clcgen_callee") + &kernel(slots)));
    let flags = &AS_NVCC[..if runner.toolchain.tools.major < 21 { 1 } else { 3 }];
    let image = |libraries: &[PathBuf]| ptx(runner, &unit, libraries, flags).map(|text| c_string(&text));
    let ours = image(&libraries(runner, &driver)?)?;
    let peers = peer.map_or(Ok("NULL".to_owned()), |peer| image(std::slice::from_ref(&peer.path)))?;
    Ok(format!("{{{}, {ours}, {peers}, \"{kinds}\"}},\n", c_string(&function.name)))
}

/// Sums all that the calls give, so that none of their work can be left out.
fn kernel(slots: &[Slot]) -> String {
    let place = |index: usize| {
        format!("((global {} *)(slots + {}))[at % {SAMPLES}]", slots[index].element.name(), index * SAMPLES * 8)
    };
    let outputs = || slots.iter().enumerate().skip(1).filter(|(_, slot)| !slot.is_input);
    let declarations = String::from_iter(outputs().map(|(index, slot)| format!("{} a{index}; ", slot.element.name())));
    let sums = String::from_iter(outputs().map(|(index, _)| format!(" sum += a{index};")));
    let argument = |index: usize| if slots[index].is_input { place(index) } else { format!("&a{index}") };
    let arguments = Vec::from_iter((1..slots.len()).map(argument)).join(", ");
    format!(
        "kernel void clcgen_timed(global char *slots, uint calls) {{
           uint at = __nvvm_read_ptx_sreg_ctaid_x() * __nvvm_read_ptx_sreg_ntid_x() + __nvvm_read_ptx_sreg_tid_x();
           {} sum = 0;
           #pragma nounroll
           for (uint call = 0; call < calls; ++call, at += 32) {{
             {declarations}sum += clcgen_callee({arguments});{sums}
           }}
           at -= 32 * calls;
           {} = sum;
         }}\n",
        slots[0].element.name(),
        place(0)
    )
}
