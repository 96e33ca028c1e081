//! `ocml.bc` and `libdevice.10.bc`, in place of the vendors' files.

use crate::built::{checkout, run};
use crate::device::LEVELS;
use crate::vendor::{VENDORS, Vendor, fetched, scratch_file};
use regex_lite::Regex;
use std::collections::BTreeMap;

const INPUTS: &str = "tests/library/inputs";

fn written(text: &str) -> String {
    let path = scratch_file();
    std::fs::write(checkout().join(&path), text).unwrap();
    path
}

#[derive(Debug, Clone, PartialEq)]
struct Interface {
    is_linkonce_and_hidden: bool,
    is_always_inlined: bool,
    result: Vec<String>,
    parameters: Vec<String>,
}

/// By name. No body is read.
fn interfaces(file: &str, prefix: &str) -> BTreeMap<String, Interface> {
    let text = run(&format!("llvm-dis-22 {file} -o - | grep -E '^(define |attributes |%.* = type |@.* alias )'"));
    let pattern = |pattern: &str| Regex::new(pattern).unwrap();
    let pairs = |of: &str| {
        BTreeMap::from_iter(pattern(of).captures_iter(&text).map(|found| (found[1].to_owned(), found[2].to_owned())))
    };
    let (structs, attributes) = (pairs(r"(?m)^(%\S+) = type (.*)"), pairs(r"(?m)^attributes (#\d+) = (.*)"));
    let part = pattern(r"<[^>]*>|\[[^]]*\]|addrspace\(\d\)|\b(void|half|float|double|ptr|i\d+|zeroext|signext)\b");
    let hint = pattern(r"\b(range|nofpclass)\([^)]*\)");
    let types = |text: &str| Vec::from_iter(part.find_iter(&hint.replace_all(text, "")).map(|m| m.as_str().to_owned()));

    let mut functions = BTreeMap::new();
    let definition = pattern(&format!(r"(?m)^define (linkonce_odr hidden )?(.*) @({prefix}\w+)\((.*)\).* (#\d+)"));
    for found in definition.captures_iter(&text).filter(|found| !found[2].starts_with("internal")) {
        let interface = Interface {
            is_linkonce_and_hidden: found.get(1).is_some(),
            is_always_inlined: attributes[&found[5]].contains("alwaysinline"),
            result: types(structs.get(&found[2]).map_or(&found[2], String::as_str)),
            parameters: types(&found[4]),
        };
        functions.insert(found[3].to_owned(), interface);
    }
    for (alias, function) in pairs(r"(?m)^@(\w+) = .* alias .* @(\w+)") {
        functions.insert(alias, functions[&function].clone());
    }
    functions
}

#[test]
fn each_function_of_the_vendors_is_there_with_its_type_and_linkage() {
    for (vendor, count) in VENDORS.into_iter().zip([530, 349]) {
        let [ours, theirs] = [vendor.ours(), vendor.theirs()].map(|file| interfaces(&file, vendor.prefix()));
        assert_eq!(theirs.len(), count);
        let differing = theirs.iter().filter(|&(name, ty)| ours.get(name) != Some(ty));
        let differing = Vec::from_iter(differing.map(|(name, ty)| format!("{name}: {:?}, not {ty:?}", ours.get(name))));
        assert!(differing.is_empty(), "{}", differing.join("\n"));
    }
}

#[test]
fn a_program_links_at_each_level_with_and_without_fast_math() {
    for (vendor, level) in VENDORS.into_iter().flat_map(|vendor| LEVELS.map(|level| (vendor, level))) {
        for mode in ["", "-ffast-math -Wno-nan-infinity-disabled -fgpu-flush-denormals-to-zero"] {
            vendor.links(&format!("{level} {mode} {INPUTS}/vendor_math.cu"));
        }
    }
}

/// A kernel for each function of clang's math headers for the vendor, and for each other that calls its library.
fn calls_of_every_function(vendor: Vendor) -> Vec<String> {
    let text = run(&format!("{} -DOCML_BASIC_ROUNDED_OPERATIONS -E /dev/null", vendor.clang()));
    let attribute = Regex::new(r"__attribute__\(\(\w+\)\)|\b(static|inline|__inline__|constexpr)\b").unwrap();
    let definition = Regex::new(r"(?m)^\s*(\w[\w ]*?)\s+(\w+)\(([^()]*)\)\s*\{([^}]*)").unwrap();
    let parameter = Regex::new(r"([^,]*[ *])\w+\s*(,|$)").unwrap();
    let mut kernels = Vec::new();
    for (header, takes_all) in [("_math.h\"", true), ("_device_functions.h\"", false)] {
        let pieces = text.split("\n# ").filter_map(|piece| piece.split_once('\n'));
        let pieces = pieces.filter(|(place, _)| place.contains("/__clang_") && place.contains(header));
        let source = Vec::from_iter(pieces.map(|(_, source)| source)).join("\n");
        for found in definition.captures_iter(&attribute.replace_all(&source, "")) {
            let (result, name) = (&found[1], &found[2]);
            // A template, and what is only a statement.
            if result == "T" || result == "else" || !(takes_all || found[4].contains(vendor.prefix())) {
                continue;
            }
            let arguments = parameter.captures_iter(&found[3]).enumerate();
            let arguments = Vec::from_iter(arguments.map(|(index, ty)| format!("*({} *)in[{index}]", &ty[1])));
            let store = if result == "void" { String::new() } else { format!("*({result} *)out = ") };
            let call = format!("{store}{name}({})", arguments.join(", "));
            kernels.push(format!("__global__ void call{}(void **in, void *out) {{ {call}; }}\n", kernels.len()));
        }
    }
    kernels
}

fn every_function_links(vendor: Vendor, least: usize) {
    let kernels = calls_of_every_function(vendor);
    assert!(kernels.len() >= least, "{}", kernels.len());
    let source = written(&kernels.concat());
    for mode in ["-O0 -ffast-math -Wno-nan-infinity-disabled", "-O2"] {
        vendor.links(&format!("{mode} -DOCML_BASIC_ROUNDED_OPERATIONS {source}"));
    }
}

#[test]
fn every_function_of_hips_headers_links() {
    every_function_links(Vendor::Rocm, 250);
}

#[test]
fn every_function_of_cudas_headers_links() {
    every_function_links(Vendor::Cuda, 330);
}

/// The assembly of a kernel that gives `value` of floats `x` and `y`.
fn code_of(vendor: Vendor, value: &str, flags: &str) -> String {
    let kernel = format!("__global__ void k(float *out) {{ float x = out[0], y = out[1]; *out = {value}; }}");
    vendor.assembly(&format!("-O2 {flags} {}", written(&kernel)))
}

#[test]
fn libdevice_follows_what_the_compiler_reflects() {
    let value = "__fadd_ru(x, y) + __expf(x) + __float2int_rd(x) + sqrtf(y) + __nv_fast_tanhf(x)";
    let declaration = written("extern \"C\" __device__ float __nv_fast_tanhf(float);");
    let code = |flags: &str| code_of(Vendor::Cuda, value, &format!("-include {declaration} {flags}"));
    let plain = code("");
    for instruction in ["add.rp.f32", "ex2.approx.f32", "cvt.rmi.s32.f32", "sqrt.approx.f32", "tanh.approx.f32"] {
        assert!(plain.contains(instruction), "no {instruction} in {plain}");
    }
    let switched = code(
        "-fgpu-flush-denormals-to-zero -mllvm -nvvm-reflect-add=__CUDA_PREC_SQRT=1 --no-offload-arch=all --offload-arch=sm_70",
    );
    for instruction in ["add.rp.ftz.f32", "ex2.approx.ftz.f32", "cvt.rmi.ftz.s32.f32", "sqrt.rn.ftz.f32"] {
        assert!(switched.contains(instruction), "no {instruction} in {switched}");
    }
    assert!(!switched.contains("tanh.approx") && !plain.contains(".ftz"));
}

#[test]
fn ocml_follows_the_constants_that_clang_links() {
    let switches = [
        ("__ocml_exp_f32(x)", "-funsafe-math-optimizations -ffp-contract=fast"),
        ("__ocml_sqrt_f32(x)", "-fno-hip-fp32-correctly-rounded-divide-sqrt"),
    ];
    for (value, flag) in switches {
        let [precise, quick] = ["", flag].map(|flag| code_of(Vendor::Rocm, value, flag).matches("\tv_").count());
        assert!(2 * quick <= precise, "{value}: {quick} instructions with {flag}, and {precise} without");
    }
}

/// `verify` judges a name by the overload that it is mapped to, so it cannot see a wrong mode in the map.
#[test]
fn a_name_with_a_rounding_mode_has_the_instruction_for_that_mode() {
    let library = Vendor::Cuda.ours();
    let names = run(&format!("llvm-nm-22 -j --defined-only {library} | grep -E '_r[zud]$'"));
    let list = written(&names);
    let ptx = run(&format!(
        "opt-22 -passes=internalize,globaldce -internalize-public-api-file={list} {library} | llc-22 -mcpu=sm_80"
    ));
    assert_eq!(names.lines().count(), 90);
    for name in names.lines() {
        let mode = [("z", ".rz"), ("u", ".rp"), ("d", ".rm")].iter().find(|mode| name.ends_with(mode.0)).unwrap().1;
        let body = ptx.split_once(&format!("Begin function {name}\n")).unwrap().1.split("End function").next().unwrap();
        assert!(body.contains(mode), "{body}");
    }
}

#[test]
fn openmp_offload_finds_the_math_functions() {
    // Debian has no OpenMP runtime for GPUs, so its names are the ones that stay undefined.
    let runtime = scratch_file();
    run(&format!("llvm-as-22 /dev/null -o {runtime}"));
    for (vendor, language) in VENDORS.into_iter().flat_map(|vendor| ["c", "c++"].map(|language| (vendor, language))) {
        let (processor, paths, output) = (vendor.processor(), vendor.paths(), scratch_file());
        let openmp = fetched("debian/usr/lib/llvm-22/lib/clang/22/include");
        let undefined = run(&format!(
            "clang-22 -O2 -fopenmp --offload-arch={processor} --offload-device-only {paths} -Wno-unknown-cuda-version \
             -idirafter {openmp} --libomptarget-nvptx-bc-path={runtime} -Wno-linker-warnings -Qunused-arguments \
             -x {language} {INPUTS}/offload.c.in -emit-llvm -c -o {output} \
             && llc-22 -mcpu={processor} {output} -o /dev/null && llvm-nm-22 -u -j {output}"
        ));
        let is_the_runtimes = |name: &str| name.starts_with("__kmpc_");
        assert!(!undefined.is_empty() && undefined.lines().all(is_the_runtimes), "{undefined}");
    }
}

#[test]
fn rocms_opencl_library_links_over_ocml() {
    let (paths, output) = (Vendor::Rocm.paths(), scratch_file());
    let kernel =
        written("kernel void k(global float4 *x) { int4 q; *x = remquo(tgamma(x[0]), sincos(x[1], x + 2), &q); }");
    let clang = format!("clang-22 -O2 -x cl -cl-std=CL1.2 --target=amdgcn-amd-amdhsa -mcpu=gfx900 {paths}");
    assert_eq!(run(&format!("{clang} {kernel} -o {output} && llvm-nm-22 -u {output}")), "");
}

#[test]
fn nvidias_own_compiler_takes_every_function() {
    let library = Vendor::Cuda.ours();
    let mut module = std::fs::read_to_string(checkout().join(INPUTS).join("nvvm_module.ll")).unwrap();
    let functions = interfaces(&library, Vendor::Cuda.prefix());
    for (name, Interface { result, parameters, .. }) in &functions {
        let types = parameters.iter().filter(|word| *word != "zeroext");
        let arguments = Vec::from_iter(types.enumerate().map(|(index, ty)| format!("{ty} %a{index}"))).join(", ");
        let result = result.last().unwrap();
        let callee = format!("{result} @{name}({arguments})");
        let body = match result.as_str() {
            "void" => format!("call {callee}"),
            _ => format!("%r = call {callee} store {result} %r, ptr %out"),
        };
        module += &format!(
            "declare {callee} define ptx_kernel void @call{name}(ptr %out, {arguments}) {{ {body} ret void }}\n"
        );
    }
    let (nvvm, module) = (fetched("nvvm/nvidia/cu13/lib/libnvvm.so.4"), written(&module));
    let ptx = run(&format!("python3 {INPUTS}/nvvm_compile.py {nvvm} {module} {library} -arch=compute_100 -ftz=1"));
    assert_eq!(ptx.matches(".entry").count(), functions.len());
    assert!(ptx.contains("add.rp.ftz.f32") && !ptx.contains(".extern"));
}
