//! LLVM 19 beside LLVM 22, and bodies that need the newer.

use crate::support::{CLCGEN, Ran, SPEC, Scratch, TWICE, checkout, standard};

const OLDER: &str = "/usr/lib/llvm-19";
const NEWER: &str = "\n[[impl]]\nrequires = \"clang22\"\nbody = \"return __builtin_elementwise_ldexp(x, (intn)2);\"\n";

/// What `LLVM_DIR` names. Only LLVM's development package has the folder.
fn config_folder(scratch: &Scratch) -> String {
    std::os::unix::fs::symlink(
        format!("{OLDER}/bin"),
        scratch.write("llvm/lib/cmake/llvm/README", "").path("llvm/bin"),
    )
    .unwrap();
    scratch.path("llvm/lib/cmake/llvm").display().to_string()
}

fn with_clang(scratch: &Scratch, variable: &str, value: &str, arguments: &[&str]) -> Ran {
    Ran::from(scratch.command(CLCGEN).args(arguments).env_remove("CLCGEN_CLANG").env(variable, value))
}

#[test]
fn each_clang_gets_the_newest_body_that_it_compiles() {
    let scratch = Scratch::with_targets(&["host"]);
    scratch.write(SPEC, format!("{TWICE}{NEWER}{}", "\n[[impl]]\nrequires = \"clang19\"\nbody = \"return -x;\"\n"));
    let explain =
        |variable, value: &str| with_clang(&scratch, variable, value, &["explain", "twice", "--type", "float"]);
    explain("CLCGEN_CLANG", "clang-22").exits(0).says("from clang 22 on").says("return __builtin_elementwise_ldexp(x");
    explain("CLCGEN_CLANG", "clang-19").exits(0).says("return -x;");
    explain("LLVM_TOOLS_BINARY_DIR", &format!("{OLDER}/bin")).exits(0).says("return -x;");
    explain("LLVM_DIR", &config_folder(&scratch)).exits(0).says("return -x;");
    explain("CLCGEN_CLANG", "cmake").exits(2).says("CLCGEN_CLANG is cmake, which is no clang");
}

#[test]
fn a_body_for_a_newer_clang_needs_a_fallback() {
    let scratch = Scratch::new();
    let generate = |text: String| scratch.write(SPEC, text).clcgen(&["generate"]).exits(2);
    generate(TWICE.to_owned() + "requires = \"clang21\"\n").says("needs clang 21, and older ones get none");
    generate(TWICE.to_owned() + &NEWER.replace("\"clang22", "\"-clang22"))
        .says("only the oldest clang that compiles it");
    generate(format!("{TWICE}preamble = \"\"\n{NEWER}")).says("give both bodies the same preamble");
}

#[test]
fn cmake_takes_the_llvm_that_it_is_pointed_to() {
    let scratch = Scratch::with_targets(&["amdgpu", "spirv"]);
    scratch.write(SPEC, format!("{TWICE}{NEWER}")).clcgen(&["generate"]).exits(0);
    let hints = [format!("-DLLVM_TOOLS_BINARY_DIR={OLDER}/bin"), format!("-DLLVM_DIR={}", config_folder(&scratch))];
    for (hint, build) in hints.iter().zip(["tools", "config"]) {
        scratch.run("cmake", &["-S", "out", "-B", build, "-G", "Ninja", hint]).exits(0).says("Using clang 19");
    }
    let mut cmake = scratch.command("cmake");
    Ran::from(cmake.args(["-S", "out", "-B", "build", "-G", "Ninja"]).env("CLCGEN_CLANG", "clang-19"))
        .exits(0)
        .says("gets no libclc.spv");
    scratch.run("cmake", &["--build", "build"]).exits(0);
    scratch.run("cmake", &["--install", "build", "--prefix", "resources"]).exits(0);
    scratch.run("llvm-dis-19", &["resources/lib/amdgcn-amd-amdhsa/libclc.bc", "-o", "-"]).exits(0).says("fadd float");
}

#[test]
fn verify_says_what_an_older_clang_cannot_check() {
    let scratch = Scratch::with_targets(&["host", "spirv"]);
    let ran = with_clang(scratch.write(SPEC, TWICE), "CLCGEN_CLANG", "clang-19", &["verify", "--only", "linking"]);
    ran.exits(0).says("clang 19 emits no SPIR-V, so no code is checked for spirv64").says("1 passed");
}

#[test]
fn the_standard_fallbacks_pass_on_llvm_19() {
    let has_fallback = |spec: &&clcgen::model::Spec| {
        !spec.helper && spec.impls.iter().any(|i| i.variant.as_ref().is_some_and(|v| v.contains("+clang")))
    };
    let names =
        Vec::from_iter(standard().resolved.library.specs.iter().filter(has_fallback).map(|spec| spec.name.as_str()));
    assert!(names.contains(&"clz"));
    let (scratch, root) = (Scratch::bare(), checkout().to_str().unwrap());
    let arguments = [&["--root", root, "verify", "--only", "values", "--samples", "200"], &names[..]].concat();
    with_clang(&scratch, "CLCGEN_CLANG", "clang-19", &arguments).exits(0);
}
