//! NVIDIA's own assembler takes the library's code, for an old processor and a new one.

use crate::built::{NVPTX, built, checkout, product, run};
use clcgen::toolchain::unmangled;
use std::collections::HashSet;

/// Of each builtin, the first scalar overload that ends in each type. The images have tests of their own.
fn chosen(library: &str) -> String {
    let symbols = run(&format!("llvm-nm-22 --defined-only --extern-only -j {library}"));
    let mut seen = HashSet::new();
    let is_first = |symbol: &&str| {
        let is_conversion = symbol.contains("convert_") && !symbol.contains("convert_float");
        let family = symbol.chars().last().filter(|_| !is_conversion);
        seen.insert((unmangled(symbol).to_owned(), family))
    };
    let is_scalar = |symbol: &&str| !symbol.contains("Dv") && !symbol.contains("ocl_image");
    symbols.lines().filter(is_scalar).filter(is_first).map(|symbol| format!("{symbol}\n")).collect()
}

fn assemble(processor: &str, ptx_version: u32) {
    let (library, path) = (built(NVPTX, "libclc.bc"), product(processor));
    std::fs::write(checkout().join(format!("{path}.txt")), chosen(&library)).unwrap();
    run(&format!(
        "opt-22 -passes=internalize,globaldce -internalize-public-api-file={path}.txt {library} \
         | llc-22 -O1 -mcpu={processor} -mattr=+ptx{ptx_version} -o {path}.ptx"
    ));
    let ptx = std::fs::read_to_string(checkout().join(format!("{path}.ptx"))).unwrap();
    for instruction in ["shfl.sync", "vote.sync", "membar.gl", "atom.", "ex2.approx", "ld.const", "cvt.rp.f32"] {
        assert!(ptx.contains(instruction), "no {instruction} in {path}.ptx");
    }
    run(&format!("\"$(tests/ptxas)\" -c -O0 -arch={processor} {path}.ptx -o {path}.cubin"));
}

#[test]
fn ptxas_takes_it_for_an_old_processor() {
    assemble("sm_60", 63);
}

#[test]
fn ptxas_takes_it_for_a_new_processor() {
    assemble("sm_90", 80);
}
