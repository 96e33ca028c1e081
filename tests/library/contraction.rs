//! What a caller's compiler may fuse into the library's code.

use crate::built::{AMDGCN, NVPTX, built, linking, product, run};
use regex_lite::Regex;
use std::collections::BTreeSet;

/// An exported function of scalars, with at least one floating argument.
struct Overload {
    name: String,
    parameters: Vec<String>,
}

fn is_floating(ty: &str) -> bool {
    ["half", "float", "double"].contains(&ty)
}

fn scalar_overloads(target: &str) -> Vec<Overload> {
    let prototype = Regex::new(r"(?m)^(\w+)\(((?:(?:half|float|double|int)\*?(?:, )?)+)\)$").unwrap();
    let symbols = run(&format!("llvm-nm-22 -j -C --defined-only --extern-only {}", built(target, "libclc.bc")));
    let overloads = prototype.captures_iter(&symbols).map(|found| Overload {
        name: found[1].to_owned(),
        parameters: found[2].split(", ").map(String::from).collect(),
    });
    // These promise no exact result, and the last two no order of their sums.
    let loose = ["native_", "half_", "mad", "sub_group_", "work_group_"];
    let overloads = Vec::from_iter(
        overloads
            .filter(|overload| overload.parameters.iter().any(|ty| is_floating(ty)))
            .filter(|overload| !loose.iter().any(|start| overload.name.starts_with(start))),
    );
    assert!(overloads.len() > 500, "{}", overloads.len());
    overloads
}

/// A function that calls the overload, with `argument` for the parameter at `place`.
fn caller(overload: &Overload, label: &str, place: usize, argument: &str) -> String {
    let Overload { name, parameters } = overload;
    let declared = String::from_iter(parameters.iter().enumerate().map(|(i, ty)| format!("{ty} p{i}, ")));
    let given = (0..parameters.len()).map(|i| if i == place { argument.to_owned() } else { format!("p{i}") });
    let call = format!("{name}({})", Vec::from_iter(given).join(", "));
    let (ty, tag) = (&parameters[place], parameters.concat().replace('*', "p"));
    format!(
        "void {name}__{tag}_{place}_{label}({declared}{ty} factor, uchar count, global void *out) {{
           *(global __typeof__({call}) *)out = {call};
         }}\n"
    )
}

fn compile(name: &str, source: &str, flags: &str) -> String {
    let file = product(name);
    // Clang's implicit declarations lack the vendors' functions.
    let vendors = "__attribute__((overloadable)) ushort intel_convert_bfloat16_as_ushort(float);
        __attribute__((overloadable)) float amd_min3(float, float, float), amd_max3(float, float, float),
          amd_median3(float, float, float);";
    std::fs::write(&file, format!("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n{vendors}\n{source}")).unwrap();
    run(&format!("clang-22 -O2 -cl-std=CL3.0 -mllvm -inline-threshold=100000 {flags} -S {file} -o -"))
}

/// Whether the first product in a function's IR goes into a sum, which a back end that contracts would fuse with it.
fn sums_its_product(ir: &str) -> bool {
    let mut products = Vec::new();
    for (result, operation) in ir.lines().filter_map(|line| line.trim().split_once(" = ")) {
        let words = Vec::from_iter(operation.split([' ', ',']));
        let takes_product = words.iter().any(|word| products.contains(word));
        match words[0] {
            "fmul" if products.is_empty() => products.push(result),
            "fneg" | "fpext" if takes_product => products.push(result),
            "fadd" | "fsub" if takes_product => return true,
            _ => {}
        }
    }
    false
}

#[test]
fn an_argument_that_is_a_product_never_meets_a_sum() {
    let targets = [
        (AMDGCN, "-mcpu=gfx900 -nogpulib"),
        (NVPTX, "-march=sm_80 --cuda-feature=+ptx70 -Xclang -cl-ext=+cl_khr_fp16"),
    ];
    for (target, flags) in targets {
        let mut source = "void control(float a, float b, global float *out) { *out = a * b; *out -= a; }\n".to_owned();
        for overload in scalar_overloads(target) {
            for (place, ty) in overload.parameters.iter().enumerate().filter(|(_, ty)| is_floating(ty)) {
                source += &caller(&overload, "any", place, &format!("p{place} * factor"));
                // The compiler knows this one's sign, and so drops a fabs that would have stood between.
                source += &caller(&overload, "positive", place, &format!("({ty})count * ({ty})0.3f"));
            }
        }
        let flags = format!("--target={target} {flags} {} -emit-llvm", linking(target, "libclc.bc"));
        let ir = compile(&format!("products.{target}.cl"), &source, &flags);
        let functions = ir.split("\ndefine ").filter_map(|text| text.split_once('@')?.1.split_once('('));
        let fused = Vec::from_iter(functions.filter(|(_, body)| sums_its_product(body)).map(|(name, _)| name));
        assert_eq!(fused, ["control"], "{target}");
    }
}

/// LLVM makes a mixed fma with an addend of +0 out of a product that is narrowed to half, and -0 + 0 is +0.
#[test]
fn a_narrowed_product_keeps_the_sign_of_zero_on_every_amd_processor() {
    // Their last product is never -0, or is not the result there.
    let unharmed = ["acospi", "asinh", "atanh", "cos", "cosh", "cospi", "log", "log10", "log1p", "sinh", "smoothstep"];
    let mut source = "
        half control__(float a, float b) { return (half)(a * b); }
        half2 normalize__(half2 p) { return normalize(p); }
        half sincos__(half x) { half cosine; return sincos(x, &cosine); }
        void vstore_half__(float a, float b, global half *p) { vstore_half(a * b, 0, p); }
    "
    .to_owned();
    for overload in scalar_overloads(AMDGCN) {
        if overload.name.starts_with("convert_half") {
            source += &caller(&overload, "product", 0, "p0 * factor");
        } else if overload.parameters[0] == "half" && overload.name != "sincos" {
            source += &caller(&overload, "plain", 0, "p0");
        }
    }
    let label = Regex::new(r"(?m)^([a-z]\w*?)__\w*:").unwrap();
    let adds_zero = Regex::new(r"(?m)_mix(lo|hi)_f16 [^,]+, [^,]+, [^,]+, 0( |$)").unwrap();
    for machine in ["gfx906", "gfx90a", "gfx942", "gfx1030", "gfx1100", "gfx1201"] {
        let flags = format!("--target={AMDGCN} -mcpu={machine} -nogpulib {}", linking(AMDGCN, "libclc.bc"));
        let assembly = compile("narrowed.cl", &source, &flags);
        let functions = assembly.split("-- Begin function").filter(|code| adds_zero.is_match(code));
        let names = functions.map(|code| label.captures(code).unwrap().extract::<1>().1[0]);
        let harmed = BTreeSet::from_iter(names.filter(|name| !unharmed.contains(name)));
        assert_eq!(Vec::from_iter(harmed), ["control"], "{machine}");
    }
}
