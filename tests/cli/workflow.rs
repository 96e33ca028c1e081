//! The walks of `docs/workflow.md`.

use crate::import::{export, imported};
use crate::support::Scratch;
use crate::trees::{Dialect, changed_files, libclc};
use serde_json::{Value, json};

fn paths(report: &Value) -> Vec<&str> {
    report["files"].as_array().unwrap().iter().map(|file| file["path"].as_str().unwrap()).collect()
}

/// The instructions for one overload, before and after.
fn instructions(report: &Value, machine: &str, overload: &str) -> [u64; 2] {
    let mut rows = report["codegen"]["measurements"].as_array().unwrap().iter();
    let row = rows.find(|row| row["machine"] == machine && row["overload"] == overload).unwrap();
    ["before", "after"].map(|side| row[side]["instructions"].as_u64().unwrap())
}

#[test]
fn an_override_is_reviewed_and_exported() {
    const SPEC: &str = "specs/math/representation/frexp.toml";
    let scratch = Scratch::with_builtins(&["frexp"]);
    let whole = scratch.read(SPEC);
    let start = whole.find("[[impl]]\ntarget = \"amdgpu\"").unwrap();
    let table = whole[start..].split("\n\n").next().unwrap();
    scratch.edit(SPEC, table, "").clcgen(&["generate"]).exits(0);
    scratch.write(SPEC, &whole);

    let ran = scratch.clcgen(&["diff", "--codegen"]).exits(1);
    let ran = ran.says("amdgpu: 72 overloads moved from the generic body to an override (half, float, double)");
    ran.says("\n+  math/clc_frexp.cl\n").says("__builtin_frexpf(x, exp)").says("No change reaches host, nvptx, spirv.");

    let files = ["CMakeLists.txt", "math/clc_amdgpu_frexp.inc", "math/clc_frexp.cl"];
    let report = scratch.clcgen(&["diff", "--codegen", "--format", "json"]).exits(1).json();
    assert_eq!(paths(&report), files.map(|file| format!("out/clc/lib/amdgpu/{file}")));
    let [before, after] = instructions(&report, "gfx900", "frexp(float, global int *)");
    assert!(after < before, "{before} -> {after}");

    let llvm = libclc(Dialect::Older);
    let (before, list) = (llvm.files(""), llvm.read("clc/lib/amdgpu/CMakeLists.txt"));
    scratch.clcgen(&["export", "--into", llvm.root().to_str().unwrap(), "--target", "amdgpu", "frexp"]).exits(0);
    assert_eq!(changed_files(&llvm, &before), files.map(|file| format!("clc/lib/amdgpu/{file}")));
    let longer = list.replace("  math/clc_squash.cl\n", "  math/clc_frexp.cl\n  math/clc_squash.cl\n");
    assert_eq!(llvm.read("clc/lib/amdgpu/CMakeLists.txt"), longer);
}

#[test]
fn a_builtin_is_added_in_ten_lines() {
    const SPEC: &str = "specs/math/square.toml";
    let scratch = Scratch::with_targets(&["host"]);
    scratch.commit().clcgen(&["new", "math/square"]).exits(0).says(SPEC);
    scratch.clcgen(&["generate"]).exits(0);
    scratch.clcgen(&["verify", "square"]).exits(0);

    scratch.edit(SPEC, "Returns x.", "Multiplies x by itself.").edit(SPEC, "return x;", "return x * x;");
    scratch.edit(SPEC, "mpfr_set", "mpfr_sqr").edit(SPEC, "-> -0.0", "-> 0.0");
    assert!(scratch.read(SPEC).lines().filter(|line| !line.starts_with('#')).count() <= 10);
    scratch.clcgen(&["generate"]).exits(0).says("2 changed");
    scratch.clcgen(&["verify", "square"]).exits(0);
    scratch.clcgen(&["diff"]).exits(0).says("No difference from out/.");
    scratch.clcgen(&["diff", "--base", "HEAD"]).exits(1).says("host: 18 overloads added (half, float, double)");
}

#[test]
fn a_vendor_overrides_one_type_for_a_new_target() {
    let scratch = Scratch::bare();
    scratch.clcgen(&["init", ".", "--empty"]).exits(0);
    scratch.clcgen(&["new", "targets/acme"]).exits(0);
    scratch.clcgen(&["new", "targets/acme/ldexp"]).exits(0);
    scratch.clcgen(&["generate"]).exits(0);
    let body = "[[impl]]\ngentypes = \"float\"\nbuiltin = \"__builtin_elementwise_ldexp\"\n";
    scratch.write("specs/targets/acme/ldexp.toml", body);
    assert_eq!(scratch.files("specs").len(), 3);

    let report = scratch.clcgen(&["diff", "--codegen", "ldexp", "--format", "json"]).exits(1).json();
    let [change] = &report["changes"].as_array().unwrap()[..] else { panic!("{report}") };
    assert_eq!([&change["targets"], &change["types"]], [&json!(["acme"]), &json!(["float"])]);
    assert!(paths(&report).iter().all(|path| path.starts_with("out/clc/lib/acme/")), "{report}");
    let [before, after] = instructions(&report, "acme", "ldexp(float, int)");
    assert!(after < before, "{before} -> {after}");
    let [before, after] = instructions(&report, "acme", "ldexp(double, int)");
    assert_eq!(before, after);

    let ran = scratch.clcgen(&["explain", "ldexp", "--target", "acme"]).exits(0);
    ran.says("specs/targets/acme/ldexp.toml:1: acme's own body").says("the generic body, since acme has none");
    scratch.clcgen(&["generate"]).exits(0).says("2 new, 1 changed");
}

#[test]
fn a_maintainer_imports_edits_reviews_verifies_and_exports() {
    const SPEC: &str = "specs/math/fabs.toml";
    let llvm = libclc(Dialect::Sources);
    let (scratch, before) = (imported(&llvm), llvm.files(""));
    scratch.clcgen(&["generate"]).exits(0);
    scratch.edit(SPEC, "builtin = \"__builtin_elementwise_abs\"", "body = \"return x < 0.0 ? -x : x;\"");
    let ran = scratch.clcgen(&["diff", "--codegen", "fabs"]).exits(1).says("+  return x < __CLC_FP_LIT(0.0) ? -x : x;");
    ran.says("sm_80    fabs(float)");
    scratch.clcgen(&["verify", "fabs", "--only", "values", "--type", "float"]).exits(1).says("FAILED fabs");

    scratch.edit(SPEC, "x < 0.0 ? -x : x", "as_gentype((ugentype)(as_ugentype(x) & ((ugentype)-1 >> 1)))");
    scratch.clcgen(&["generate"]).exits(0);
    scratch.clcgen(&["verify", "fabs", "--type", "float"]).exits(0);
    export(&scratch, &llvm, &["fabs"]).exits(0);
    assert_eq!(changed_files(&llvm, &before), ["cl", "inc"].map(|end| format!("clc/lib/generic/math/clc_fabs.{end}")));
}
