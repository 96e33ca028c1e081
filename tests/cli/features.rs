//! Targets that say what they have, and bodies that say what they need.

use crate::support::{SPEC, Scratch, TWICE};

fn target(name: &str, features: &str, triple: &str) -> String {
    format!("summary = \"A target.\"\nfeatures = {features}\n[[build]]\nname = \"{name}\"\n{triple}\n")
}

const X86: &str = r#"triple = "x86_64-unknown-linux-gnu"
flags = ["-march=x86-64-v3", "-Wno-psabi"]
generic_address_space = 4
machines = { small = [] }"#;

#[test]
fn a_target_of_one_file_with_neither_half_nor_double_builds_and_verifies() {
    let scratch = Scratch::with_builtins(&["frexp", "vload_half", "vstore_half", "atomic_store"]);
    scratch.write("specs/targets/small.toml", target("small", r#"["-fp16", "-fp64"]"#, X86));
    let symbols = scratch.build(&["-DLIBCLC_TARGETS_TO_BUILD=small"]).exports("small/libclc.bc");
    assert!(symbols.iter().any(|symbol| symbol.starts_with("_Z16vstore_half4_rtzDv4_f")), "{symbols:?}");
    assert!(!symbols.iter().any(|symbol| symbol.starts_with("_Z5frexpd") || symbol.starts_with("_Z5frexpDh")));
    assert_eq!(
        scratch.exports("small/libm.bc").iter().filter(|name| name.starts_with("frexp")).collect::<Vec<_>>(),
        ["frexpf"]
    );
    scratch.clcgen(&["verify", "frexp", "vload_half4", "vstore_half_rtp"]).exits(0);
    scratch.clcgen(&["verify", "frexp", "vload_half4", "vstore_half_rtp", "--as", "small"]).exits(0);
}

#[test]
fn a_third_gpu_gets_the_fast_bodies_by_its_features_and_a_primitive() {
    let scratch = Scratch::with_builtins(&["cosh"]);
    let build = "triple = \"amdgcn-mesa-mesa3d\"\nflags = [\"-nogpulib\"]\nprivate_address_space = 5";
    scratch.write("specs/targets/third.toml", target("third", "\"hw_exp2\"", build));
    scratch.clcgen(&["generate"]).exits(2).says("`hw_exp2(float)` has no body on third");

    scratch.write("specs/targets/third/hw_exp2.toml", "[[impl]]\nbuiltin = { float = \"__builtin_amdgcn_exp2f\" }\n");
    let ir = scratch.build(&["-DLIBCLC_TARGETS_TO_BUILD=third"]).ir("third/libclc.bc");
    let half = ir.split("\ndefine ").find(|function| function.contains("@_Z4coshDh(")).unwrap();
    assert!(half.contains("@llvm.amdgcn.exp2"), "{half}");
    let ran = scratch.clcgen(&["explain", "cosh", "--target", "third"]).exits(0);
    ran.says("the body for `hw_exp2`, as specs/targets/third.toml has it");
}

#[test]
fn a_targets_own_body_wins_and_then_the_one_that_requires_most() {
    let body = |key: &str, factor: u8| format!("[[impl]]\n{key}\nbody = \"return x * {factor};\"\n");
    let bodies = [("requires = \"wide\"", 3), ("requires = [\"wide\", \"-fma\"]", 4), ("target = \"own\"", 5)];
    let scratch = Scratch::new();
    scratch.write(SPEC, TWICE.to_owned() + &bodies.map(|(key, factor)| body(key, factor)).concat());
    let targets = [("none", "\"-fma\""), ("one", "\"wide\""), ("both", r#"["+wide", "-fma"]"#), ("own", "\"wide\"")];
    for (name, features) in targets {
        scratch.write(&format!("specs/targets/{name}.toml"), target(name, features, ""));
    }
    scratch.clcgen(&["generate"]).exits(0);
    assert!(!scratch.path("out/clc/lib/none/math").exists());
    for (name, factor) in [("one", 3), ("both", 4), ("own", 5)] {
        assert!(
            scratch.read(&format!("out/clc/lib/{name}/math/clc_{name}_twice.inc")).contains(&format!("x * {factor}"))
        );
    }

    scratch.write(SPEC, scratch.read(SPEC) + &body("requires = \"fp64\"", 6));
    scratch.clcgen(&["generate"]).exits(2).says("two bodies claim `twice(float)`");
}

#[test]
fn a_function_or_a_body_that_no_target_can_have_is_left_out() {
    let scratch = Scratch::with_targets(&["host"]);
    scratch.write(SPEC, format!("{TWICE}[[impl]]\nrequires = \"-fp64\"\nbody = \"return x;\"\n"));
    scratch.write("specs/math/rare.toml", format!("requires = \"hw_log2\"\n{}", TWICE.replace("twice", "rare")));
    assert!(scratch.build(&[]).exports("host/libclc.bc").iter().all(|symbol| symbol.starts_with("_Z5twice")));
    assert!(!scratch.path("out/clc/lib/host/math").exists());
}

#[test]
fn a_misspelt_feature_is_named_at_its_line() {
    let scratch = Scratch::new();
    scratch.write(SPEC, TWICE).write("specs/targets/gpu.toml", target("gpu", "\"hw_epx2\"", ""));
    scratch.clcgen(&["generate"]).exits(2).says("specs/targets/gpu.toml:2:").says("did you mean `hw_exp2`?");
    scratch.edit("specs/targets/gpu.toml", "\"hw_epx2\"", "\"!fma\"");
    scratch.clcgen(&["generate"]).exits(2).says("`-name` for one that is off");
    scratch.edit("specs/targets/gpu.toml", "!fma", " -fma ").edit(SPEC, "body", "requires = \"fp46\"\nbody");
    scratch.clcgen(&["generate"]).exits(2).says("specs/math/twice.toml:6:").says("did you mean `fp");
}
