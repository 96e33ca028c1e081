//! Which function a call reaches, with and without fast math.

use crate::built::{AMDGCN, linking, product, run};
use crate::device::{DEVICES, INCLUDES, LEVELS};

const SOURCE: &str = "tests/library/inputs/fast_exp.cu";

/// The functions that some IR leaves to a library.
fn needed(ir: &str) -> Vec<&str> {
    let declared = ir.lines().filter(|line| line.starts_with("declare"));
    let names = declared.filter_map(|line| line.split_once('@')?.1.split('(').next());
    names.filter(|name| !name.starts_with("llvm.")).collect()
}

#[test]
fn exp_of_a_double_is_ambiguous_without_the_header() {
    for (device, level) in DEVICES.into_iter().flat_map(|device| LEVELS.map(|level| (device, level))) {
        let kernel = format!("{level} -ffast-math {SOURCE} {}", device.with_libm());
        device.fails(&format!("{kernel} -DHAND_WRITTEN"), "call to 'exp' is ambiguous");
        device.links(&kernel);
        device.links(&format!("{kernel} -DTYPE=float"));
    }
}

#[test]
fn only_float_is_relaxed_in_hip_and_cuda() {
    let reached = [
        ("float", "expf", "__clc_relaxed_exp_float"),
        ("double", "exp", "exp"),
        ("_Float16", "expf", "expf"),
        ("int", "exp", "exp"),
    ];
    for (device, (ty, precise, fast)) in DEVICES.into_iter().flat_map(|device| reached.map(|row| (device, row))) {
        for (mode, wanted) in [("", precise), ("-ffast-math", fast)] {
            let ir = run(&format!("{} {mode} -DTYPE={ty} -S -emit-llvm {SOURCE} -o -", device.clang()));
            assert_eq!(needed(&ir), [wanted], "{ty} {mode} on {device:?}");
        }
    }
}

#[test]
fn only_float_is_relaxed_in_opencl() {
    let languages = [
        "-cl-std=CL1.2 -include clc/relaxed_math.h -DNAME=exp",
        "-cl-std=CL3.0 -cl-no-stdinc -include opencl-c.h -include clc/relaxed_math.h -DNAME=exp",
        "-cl-std=CLC++2021 -include clc/math_overloads.hpp -DNAME=clc::exp",
    ];
    let reached = [
        ("float", "_Z3expf", "_Z10native_expf"),
        ("float4", "_Z3expDv4_f", "_Z10native_expDv4_f"),
        ("double", "_Z3expd", "_Z3expd"),
        ("half2", "_Z3expDv2_Dh", "_Z3expDv2_Dh"),
    ];
    let clang = format!(
        "clang-22 --target={AMDGCN} -mcpu=gfx900 -nogpulib -Werror {INCLUDES} tests/library/inputs/fast_exp.cl"
    );
    for language in languages {
        for (ty, precise, fast) in reached {
            for (mode, wanted) in [("", precise), ("-cl-fast-relaxed-math", fast)] {
                let ir = run(&format!("{clang} {language} {mode} -DTYPE={ty} -O0 -S -emit-llvm -o -"));
                assert_eq!(needed(&ir), [wanted], "{ty} {mode} {language}");
            }
        }
        let (library, object) = (linking(AMDGCN, "libclc.bc"), product("fast_exp.co"));
        run(&format!("{clang} {language} -cl-fast-relaxed-math -DTYPE=float -O2 {library} -o {object}"));
        assert_eq!(run(&format!("llvm-nm-22 -u {object}")), "");
    }
}

#[test]
fn a_relaxed_dot_sums_each_product_and_hides_no_overload() {
    let integers = "-Dcl_khr_integer_dot_product -D__opencl_c_integer_dot_product_input_4x8bit";
    for language in ["-cl-std=CL3.0", "-cl-std=CL3.0 -cl-no-stdinc -include opencl-c.h", "-cl-std=CLC++2021"] {
        let clang = format!("clang-22 --target={AMDGCN} -nogpulib -Werror -O2 {integers} {language} {INCLUDES}");
        let relaxed = "-cl-fast-relaxed-math -include clc/relaxed_math.h";
        let ir = run(&format!("{clang} {relaxed} -S -emit-llvm tests/library/inputs/fast_dot.cl -o -"));
        assert_eq!(needed(&ir), ["_Z3dotDv4_hS_"], "{language}");
    }
}
