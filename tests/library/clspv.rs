//! The files for clspv, against what its source asks of them. Nothing here runs clspv.

use crate::built::{built, product, run};
use std::collections::BTreeSet;

const BUILDS: [&str; 2] = ["clspv", "clspv64"];
/// The intrinsics that the library may use, all of which clspv lowers.
const LOWERED: &str = "ceil copysign ctlz fabs floor fmuladd lifetime maxnum minnum rint smax smin sqrt trunc vector";

#[test]
fn each_function_can_be_swapped_for_a_native_one_and_needs_only_what_clspv_lowers() {
    for build in BUILDS {
        let ir = run(&format!("llvm-dis-22 {} -o -", built(build, "libclc.bc")));
        let marked = ir.lines().filter(|line| line.contains("noinline") && line.contains("\"clspv_libclc_builtin\""));
        let groups = BTreeSet::from_iter(marked.filter_map(|line| line.split(' ').nth(1)));
        let public =
            Vec::from_iter(ir.lines().filter(|line| line.starts_with("define ") && !line.contains(" internal ")));
        for line in &public {
            let has_attributes = line.split(' ').any(|word| groups.contains(word));
            assert!(
                has_attributes && line.contains("!clspv_libclc_builtin") && !line.contains("addrspace(4)"),
                "{line}"
            );
        }
        for name in ["@_Z5frexpfPi(", "@_Z3fmaDv4_fS_S_(", "@_Z15vstore_half_rtzf"] {
            assert!(public.iter().any(|line| line.contains(name)), "{build} lacks {name}");
        }
        for line in ir.lines().filter(|line| line.starts_with("declare ")) {
            let intrinsic = line.split_once("@llvm.").and_then(|(_, name)| name.split('.').next());
            assert!(LOWERED.split(' ').any(|name| Some(name) == intrinsic), "{line}");
        }
    }
}

#[test]
fn float_code_needs_neither_doubles_nor_long_integers() {
    let (library, floats) = (built("clspv", "libclc.bc"), product("clspv-float.ll"));
    // Their first parameter is a float or a float4.
    run(&format!(
        "llvm-extract-22 --recursive --rfunc='^_Z[0-9]+[a-z_]+(2|10|1p|2pi)?(Dv4_)?f(f*|S_.*|[Pij].*)$' {library} -S -o {floats}"
    ));
    let ir = std::fs::read_to_string(crate::built::checkout().join(floats)).unwrap();
    assert!(ir.contains("@_Z3sinf(") && ir.contains("@_Z3fmafff("));
    // A lane's constant number takes no type in SPIR-V.
    let mut instructions = ir.lines().filter(|line| line.starts_with("  ") && !line.contains("element <"));
    assert_eq!(instructions.find(|line| line.contains("i64") || line.contains("double")), None);
}
