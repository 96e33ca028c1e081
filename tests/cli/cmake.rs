//! The generated CMake project, on workspaces small enough to build afresh.

use crate::support::{Scratch, TWICE};

#[test]
fn a_new_builtin_and_a_new_target_each_need_one_file() {
    let scratch = Scratch::with_targets(&["host"]);
    scratch.write("specs/math/twice.toml", TWICE);
    scratch.write(
        "specs/targets/wasm.toml",
        "summary = \"WebAssembly.\"\n[[build]]\nname = \"wasm32\"\ntriple = \"wasm32\"\n",
    );
    scratch.build(&[]);
    for name in ["host", "wasm32"] {
        let symbols = scratch.exports(&format!("{name}/libclc.bc"));
        assert_eq!(symbols.iter().filter(|symbol| symbol.starts_with("_Z5twice")).count(), 6, "{symbols:?}");
    }
    scratch.run("llvm-dis-22", &["build/lib/wasm32/libclc.bc", "-o", "-"]).exits(0).says("target triple = \"wasm32");
}

#[test]
fn it_tracks_headers_uses_a_launcher_and_installs() {
    let scratch = Scratch::with_targets(&["host", "spirv"]);
    scratch.write("specs/math/twice.toml", TWICE).write("launcher", "echo launched >> \"$0.log\"\nexec \"$@\"\n");
    let launcher = format!("-DCMAKE_C_COMPILER_LAUNCHER=sh;{}", scratch.path("launcher").display());
    scratch.build(&["-DLIBCLC_TARGETS_TO_BUILD=spirv64", &launcher]);
    let compiles = || {
        scratch.run("cmake", &["--build", "build"]).exits(0);
        scratch.read("launcher.log").lines().count()
    };
    assert_eq!(compiles(), 3, "one source in each layer");
    assert_eq!(compiles(), 3);
    scratch.edit("specs/math/twice.toml", "x + x", "2.0 * x").clcgen(&["generate"]).exits(0);
    assert_eq!(compiles(), 4, "only the source that includes the body is compiled again");

    scratch.run("cmake", &["--install", "build", "--prefix", "prefix"]).exits(0);
    let installed: Vec<_> =
        scratch.files("prefix/share").into_iter().map(|(path, _)| path.display().to_string()).collect();
    assert_eq!(
        installed,
        [
            "prefix/share/clc/spirv64/libclc.bc",
            "prefix/share/clc/spirv64/libclc.spv",
            "prefix/share/clc/spirv64/libm.bc"
        ]
    );
    assert!(scratch.path("prefix/include/clc/device_math.h").is_file());
}

#[test]
fn an_unknown_target_is_named_beside_the_known_ones() {
    let scratch = Scratch::with_targets(&["host"]);
    scratch.clcgen(&["generate"]).exits(0);
    let ran = scratch.run("cmake", &["-S", "out", "-B", "build", "-G", "Ninja", "-DLIBCLC_TARGETS_TO_BUILD=r600"]);
    ran.exits(1).says("Unknown target 'r600'.  The targets are: host.");
}
