//! What calls cost on AMD GPUs, in instructions and in scratch memory.

use crate::built::{AMDGCN, linking, run};
use crate::device::INCLUDES;
use regex_lite::Regex;

const MACHINES: [&str; 2] = ["gfx900", "gfx1100"];

/// Instructions for widths 2, 3 and 4 with libclc 22, on each machine.
const LIBCLC: [(&str, &str, [[usize; 3]; 2]); 12] = [
    ("dot", "half", [[3, 4, 7], [4, 5, 6]]),
    ("dot", "float", [[3, 4, 5], [4, 5, 6]]),
    ("dot", "double", [[3, 4, 5], [3, 4, 5]]),
    ("length", "half", [[35, 37, 43], [28, 33, 36]]),
    ("length", "float", [[44, 49, 54], [38, 41, 44]]),
    ("length", "double", [[108, 113, 118], [79, 84, 89]]),
    ("distance", "half", [[35, 42, 48], [28, 37, 40]]),
    ("distance", "float", [[49, 55, 61], [43, 47, 51]]),
    ("distance", "double", [[112, 118, 124], [84, 90, 96]]),
    ("normalize", "half", [[52, 65, 82], [43, 56, 68]]),
    ("normalize", "float", [[57, 70, 86], [50, 61, 77]]),
    ("normalize", "double", [[72, 88, 106], [58, 73, 91]]),
];

fn assembly(machine: &str, flags: &str, input: &str) -> String {
    let library = linking(AMDGCN, "libclc.bc");
    let clang = format!("clang-22 --target={AMDGCN} -mcpu={machine} -nogpulib -O2 -cl-std=CL3.0 {library}");
    run(&format!("{clang} {flags} -S tests/library/inputs/{input} -o -"))
}

#[test]
fn relaxed_geometry_is_as_short_as_libclcs() {
    let function = Regex::new(r"(?ms)^call_\w+:.*?^\.Lfunc_end").unwrap();
    let opcode = Regex::new(r"(?m)^\t[a-z]\w*_\w+").unwrap();
    let is_work = |opcode: &str| !["\ts_wait", "\ts_nop", "\ts_delay_alu"].iter().any(|idle| opcode.starts_with(idle));
    let relaxed = format!("-cl-fast-relaxed-math {INCLUDES} -include clc/relaxed_math.h");
    for (name, element, limits) in LIBCLC {
        for (machine, limits) in MACHINES.into_iter().zip(limits) {
            let code = assembly(machine, &format!("{relaxed} -DFUNCTION={name} -DELEMENT={element}"), "geometric.cl");
            assert!(!code.contains("rel32@lo"), "a call would go uncounted:\n{code}");
            let count = |body: &str| opcode.find_iter(body).filter(|found| is_work(found.as_str())).count();
            let counts = Vec::from_iter(function.find_iter(&code).map(|body| count(body.as_str())));
            let fits = counts.len() == 3 && counts.iter().zip(limits).all(|(count, limit)| (1..=limit).contains(count));
            assert!(fits, "{name} of {element} on {machine} takes {counts:?}, and libclc's {limits:?}");
        }
    }
}

#[test]
fn no_vector_of_a_math_function_reserves_scratch_memory() {
    let kernel = Regex::new(r"\.name: +call_(\w+)\s+\.private_segment_fixed_size: +(\d+)").unwrap();
    let elements =
        [("half", "-DBITS=ushort", 67), ("float", "-DBITS=uint -DIS_FLOAT", 95), ("double", "-DBITS=ulong", 67)];
    for (element, macros, functions) in elements {
        for (machine, width) in MACHINES.into_iter().flat_map(|machine| [2, 3, 4, 8, 16].map(|n| (machine, n))) {
            // Without each kernel's callable copy, the back end has half the work.
            let flags = format!("-mllvm -amdgpu-internalize-symbols -DELEMENT={element} -DWIDTH={width} {macros}");
            let code = assembly(machine, &flags, "math_kernels.cl");
            let mut sizes = Vec::from_iter(kernel.captures_iter(&code).map(|found| found.extract::<2>().1));
            assert_eq!(sizes.len(), functions);
            sizes.retain(|[_, bytes]| *bytes != "0");
            assert!(sizes.is_empty(), "{element}{width} on {machine}: {sizes:?}");
        }
    }
}
