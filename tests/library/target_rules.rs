//! Rules that the targets' own documents and back ends set.

use crate::built::{AMDGCN, NVPTX, linking, product, run};

const INPUTS: &str = "tests/library/inputs";

/// Compiles OpenCL C, and gives the assembly or IR.
fn compile(flags: &str, source: &str) -> String {
    run(&format!("echo '{source}' | clang-22 -x cl - -cl-std=CL3.0 {flags} -S -o -"))
}

fn nvptx(machine: &str) -> String {
    format!("--target={NVPTX} -march={machine} --cuda-feature=+ptx70 {}", linking(NVPTX, "libclc.bc"))
}

#[test]
fn spirv_takes_optimised_calls_with_constant_arguments() {
    for (target, level) in [("spirv64", 1), ("spirv64", 2), ("spirv32", 2)] {
        let (library, module) = (linking(target, "libclc.bc"), product(&format!("constant_arguments.{target}.spv")));
        run(&format!(
            "clang-22 -fno-crash-diagnostics -cl-std=CL3.0 --target={target} -O{level} {library} -c {INPUTS}/constant_arguments.cl -o {module} && spirv-val {module}"
        ));
    }
}

#[test]
fn scans_follow_the_linear_id_however_sub_groups_are_laid_out() {
    let (library, object, program) = (linking("host", "libclc.bc"), product("tiled_scan.o"), product("tiled_scan"));
    run(&format!("clang-22 -march=x86-64-v3 -O2 -cl-std=CL3.0 {library} -c {INPUTS}/tiled_scan.cl -o {object}"));
    run(&format!("clang-22 -pthread {object} {INPUTS}/tiled_runtime.c -o {program}"));
    let sum_to = |n: u32| n * (n + 1) / 2;
    let expected = String::from_iter((0..40).map(|id| format!("{} {} {}\n", sum_to(id + 1), sum_to(id), sum_to(40))));
    assert_eq!(run(&program), expected);
}

#[test]
fn an_amd_atomic_works_on_fine_grained_memory_at_any_scope() {
    let source = "kernel void set(global atomic_int *p, global int *q) { atomic_fetch_or(p, 1); atomic_or(q, 1); }";
    for machine in ["gfx90a", "gfx1100"] {
        let library = linking(AMDGCN, "libclc.bc");
        let assembly = compile(&format!("--target={AMDGCN} -mcpu={machine} -nogpulib -O2 {library}"), source);
        assert!(assembly.contains("global_atomic_cmpswap") && !assembly.contains("global_atomic_or"), "{assembly}");
    }
}

/// One of the library's own sources, built with more flags.
fn amdgpu_source(path: &str, flags: &str) -> String {
    let settings = "-D__CLC_PRIVATE_ADDRSPACE_VAL=5 -D__CLC_GENERIC_ADDRSPACE_VAL=0 -I out/clc/include";
    let path = format!("out/clc/lib/amdgpu/{path}");
    run(&format!(
        "clang-22 --target={AMDGCN} -nogpulib -cl-std=CL3.0 -cl-no-stdinc -include opencl-c-base.h {settings} -I $(dirname {path}) {flags} -S -emit-llvm {path} -o -"
    ))
}

#[test]
fn a_build_may_opt_in_to_the_devices_own_memory() {
    let claims = |flags| amdgpu_source("atomic/clc_atomic_modify.cl", flags).contains("amdgpu.no.fine.grained.memory");
    assert!(claims("-O0 -DCLC_ATOMICS_IN_DEVICE_MEMORY") && !claims("-O0"));
}

#[test]
fn a_build_for_gfx7_rounds_a_half_fma_once() {
    let leaves_it_to_llvm = |flags| amdgpu_source("math/clc_fma.cl", flags).contains("llvm.fma.f16");
    assert!(leaves_it_to_llvm("-O0") && !leaves_it_to_llvm("-O0 -mcpu=gfx700"));
}

#[test]
fn ptx_before_sm_70_has_no_fence_instruction() {
    let source = "kernel void publish(global atomic_int *p, memory_order order, memory_scope scope) {
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
        atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, order, scope);
        mem_fence(CLK_GLOBAL_MEM_FENCE);
        work_group_barrier(CLK_GLOBAL_MEM_FENCE, scope);
        int expected = atomic_load_explicit(p, order, scope);
        atomic_compare_exchange_strong_explicit(p, &expected, 1, order, order, scope);
        atomic_store_explicit(p, atomic_fetch_add_explicit(p, 1, order, scope), order, scope);
    }";
    for level in ["-O0", "-O2"] {
        let ptx = |machine| compile(&format!("{} {level}", nvptx(machine)), source);
        let old = ptx("sm_60");
        assert!(old.contains("membar.") && !old.contains("fence."), "{old}");
        assert!(ptx("sm_70").contains("fence.acq_rel"));
    }
}

#[test]
fn a_kernels_collectives_share_256_bytes_of_local_memory() {
    let source = "kernel void both(global long *p) { *p = work_group_reduce_add(work_group_broadcast(*p, 1)); }";
    let ptx = compile(&format!("{} -O2 -D__opencl_c_work_group_collective_functions", nvptx("sm_80")), source);
    let variables = Vec::from_iter(ptx.lines().filter(|line| line.contains(".shared .")));
    assert!(variables.len() == 1 && variables[0].contains("[256]"), "{variables:?}");
}

#[test]
fn separately_compiled_nvptx_units_share_the_launch_variables() {
    let unit = |name| format!("kernel void {name}(global ulong *p) {{ p[get_global_id(0)] = get_work_dim(); }}");
    let ptx = compile(&format!("{} -O2", nvptx("sm_80")), &unit("first"));
    let variables = Vec::from_iter(ptx.lines().filter(|line| line.contains(".const ")));
    assert!(variables.len() == 2 && variables.iter().all(|line| line.starts_with(".weak ")), "{variables:?}");
    assert!(variables.iter().all(|line| !line.contains('=')), "each must start at 0: {variables:?}");

    let files = ["first", "second"].map(|name| {
        let file = product(&format!("{name}_unit.ll"));
        std::fs::write(&file, compile(&format!("{} -O2 -emit-llvm", nvptx("sm_80")), &unit(name))).unwrap();
        file
    });
    let joined =
        run(&format!("llvm-link-22 {} | llvm-nm-22 -j - | grep -E '__clc_(global_offset|work_dim)'", files.join(" ")));
    assert_eq!(joined, "__clc_global_offset\n__clc_work_dim\n");
}
