//! The host library at the other levels of x86-64.

use crate::built::{product, run};

/// What `exp`, `fma` and the roundings reach, under `out/clc/lib`.
const SOURCES: &str = "host/math/clc_fma host/math/clc_rint host/math/clc_trunc host/math/clc_floor host/math/clc_ceil
    host/math/clc_round host/math/clc_horner_pair generic/math/clc_fma_in_float generic/math/clc_sw_fma
    generic/math/clc_sw_round generic/math/clc_exp generic/math/clc_exp2_product generic/math/clc_exp2_reduced
    generic/math/clc_exp_scale generic/math/clc_fabs generic/math/clc_copysign generic/relational/clc_any_true
    generic/math/clc_muladd generic/math/clc_rising_quadratic generic/math/clc_frexp generic/integer/clc_clz generic/integer/clc_mul_hi";

#[test]
fn a_library_for_the_first_level_needs_no_later_instruction_and_no_libm() {
    let clang = "clang-22 -march=x86-64 -Wno-psabi -cl-std=CL3.0 -cl-no-stdinc -include opencl-c-base.h -I out/clc/include \
        -D__CLC_PRIVATE_ADDRSPACE_VAL=0 -D__CLC_GENERIC_ADDRSPACE_VAL=4 -ffp-contract=off -O2 -Xclang -disable-llvm-passes";
    let compile = |source: String| {
        let module = product(&format!("level1.{}.bc", source.replace('/', ".")));
        run(&format!("{clang} -I $(dirname {source}) -emit-llvm -c {source} -o {module}"));
        module
    };
    let caller = compile("tests/library/inputs/first_level.cl".to_owned());
    let library = Vec::from_iter(SOURCES.split_whitespace().map(|name| compile(format!("out/clc/lib/{name}.cl"))));
    let (joined, program) = (product("level1.bc"), product("level1"));
    run(&format!("llvm-link-22 {} -o {joined}", library.join(" ")));
    let assembly = run(&format!(
        "llvm-link-22 {caller} --only-needed --internalize {joined} | clang-22 -march=x86-64 -O2 -x ir - -S -o - | tee {program}.s"
    ));
    assert!(!assembly.contains("\tv") && !assembly.contains("\tround"), "{assembly}");

    // With no -lm, a call to libm would not link.
    run(&format!("clang-22 {program}.s tests/library/inputs/first_level.c -o {program}"));
    assert_eq!(run(&program), "0x1.5bf0a8p+1 0x1p-104 -2 -2 -3 -2 -3\n");
}
