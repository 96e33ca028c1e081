//! Kernels linked with the built libraries.

use crate::built::{AMDGCN, NVPTX, files_in, linking, product, run};
use regex_lite::Regex;

#[test]
fn frexp_is_two_instructions_on_gfx900() {
    let library = linking(AMDGCN, "libclc.bc");
    let assembly = run(&format!(
        "clang-22 --target={AMDGCN} -mcpu=gfx900 -nogpulib -O2 -cl-std=CL3.0 {library} -S tests/library/inputs/frexp_kernel.cl -o -"
    ));
    assert!(assembly.contains("v_frexp_mant_f32") && assembly.contains("v_frexp_exp_i32_f32"), "{assembly}");
}

#[test]
fn the_widest_vectors_of_the_longest_functions_stay_in_registers() {
    let library = linking(AMDGCN, "libclc.bc");
    let assembly = run(&format!(
        "clang-22 --target={AMDGCN} -mcpu=gfx900 -nogpulib -O2 -cl-std=CL3.0 {library} -S tests/library/inputs/wide_vectors.cl -o -"
    ));
    let scratch = Regex::new(r"\.private_segment_fixed_size: +(\d+)").unwrap();
    let sizes = Vec::from_iter(scratch.captures_iter(&assembly).map(|found| found.extract::<1>().1[0]));
    assert_eq!(sizes, ["0"; 3]);
}

#[test]
fn the_host_frexp_is_right_through_each_address_space() {
    let (library, object, program) = (linking("host", "libclc.bc"), product("frexp_host.o"), product("frexp_host"));
    run(&format!(
        "clang-22 -march=x86-64-v3 -O2 -cl-std=CL3.0 -cl-no-stdinc -include opencl-c-base.h {library} -c tests/library/inputs/frexp_host.cl -o {object}"
    ));
    run(&format!("clang-22 {object} tests/library/inputs/frexp_host.c -o {program}"));
    let expected =
        ["0x1.8p-1 3", "-0x1p-1 -148", "0x1.008p-1 -139", "-0x0p+0 0", "inf 0", "0x1p-1 -1073", "0x1p-1 -23"];
    assert_eq!(run(&program).lines().collect::<Vec<_>>(), expected.repeat(4));
}

#[test]
fn the_example_kernels_link_with_the_library_alone() {
    let kernels = files_in("tests/kernels");
    assert!(kernels.len() >= 3);
    for kernel in kernels {
        let (source, stem) = (kernel.display(), kernel.file_stem().unwrap().display());
        for machine in ["gfx900", "gfx1100"] {
            let (library, object) = (linking(AMDGCN, "libclc.bc"), product(&format!("{stem}.{machine}.co")));
            run(&format!(
                "clang-22 --target={AMDGCN} -mcpu={machine} -nogpulib -O2 -cl-std=CL3.0 {library} {source} -o {object}"
            ));
            assert_eq!(run(&format!("llvm-nm-22 -u {object}")), "", "{source} on {machine}");
        }
        let library = linking(NVPTX, "libclc.bc");
        let features = "-Xclang -cl-ext=+__opencl_c_work_group_collective_functions,+__opencl_c_images";
        let ptx = run(&format!(
            "clang-22 --target={NVPTX} -march=sm_80 --cuda-feature=+ptx70 -O2 -cl-std=CL3.0 {features} {library} -S {source} -o -"
        ));
        assert!(ptx.contains(".entry") && !ptx.contains(".extern"), "{ptx}");
    }
}

#[test]
fn the_lean_library_gives_the_same_code() {
    for mode in ["-O0", "-O2", "-O2 -Xclang -fdenormal-fp-math-f32=preserve-sign"] {
        let ptx = |file| {
            let library = linking(NVPTX, file);
            let text = run(&format!(
                "clang-22 --target={NVPTX} -march=sm_80 --cuda-feature=+ptx70 -cl-std=CL3.0 {mode} {library} -S tests/kernels/matrix_product.cl -o -"
            ));
            // Variables come in the order in which the linker met them.
            let (mut variables, code): (Vec<_>, Vec<_>) =
                text.lines().map(String::from).partition(|line| line.starts_with(".weak .const"));
            variables.sort();
            (variables, code)
        };
        assert_eq!(ptx("libclc-lean.bc"), ptx("libclc.bc"), "{mode}");
    }
}

#[test]
fn amdgcn_reads_the_hidden_arguments_where_clang_lays_them_out() {
    let argument = Regex::new(r"\.offset: +(\d+)\s+\.size: +(\d+)\s+\.value_kind: +(hidden_\w+)").unwrap();
    for version in [5, 6] {
        let clang = format!(
            "clang-22 --target={AMDGCN} -mcpu=gfx900 -mcode-object-version={version} -nogpulib -O2 -cl-std=CL3.0 {} -S -o -",
            linking(AMDGCN, "libclc.bc")
        );
        let assembly = run(&format!("{clang} tests/kernels/reduction.cl"));
        let fields = Vec::from_iter(argument.captures_iter(&assembly).map(|found| found.extract::<3>().1));
        let offset = |field: &[&str; 3]| field[0].parse::<usize>().unwrap();
        let define = |field: &[&str; 3]| {
            format!(" '-D{}=FIELD({}, {})'", field[2], field[1], offset(field) - offset(&fields[0]))
        };
        let macros = String::from_iter(fields.iter().map(define));
        let ir = run(&format!("{clang} -emit-llvm{macros} tests/library/inputs/hidden_arguments.cl"));
        assert!(ir.contains("@check(") && !ir.contains("@differs("), "version {version}:\n{ir}");
    }
}
