//! `verify` must judge the code that ships, on every target, and never pass having checked nothing.

use crate::support::{Ran, Scratch, TWICE, checkout, standard};

const SPEC: &str = "specs/math/twice.toml";
const TEST: &str = "[test]\nreference = \"mpfr_mul_2si(result, x, 1, MPFR_RNDN);\"\n";

/// With scalars alone, which compile quickest.
fn twice(targets: &[&str]) -> Scratch {
    let scratch = Scratch::with_targets(targets);
    scratch.write(SPEC, TWICE.replace("gentypes", "widths = [1]\ngentypes") + TEST);
    scratch
}

fn values(scratch: &Scratch, arguments: &[&str]) -> Ran {
    scratch.clcgen(&[&["verify", "--only", "values", "--samples", "2000"], arguments].concat())
}

/// The standard specs, with one edit to the spec of that name.
fn edited(name: &str, old: &str, new: &str) -> Scratch {
    let library = &standard().resolved.library;
    let path = &library.specs[library.find(name).unwrap()[0]].path;
    let scratch = Scratch::bare();
    scratch.write("specs/library.toml", "format = 1\nextends = \"standard\"\n").copy(path);
    scratch.edit(path, old, new);
    scratch
}

#[test]
fn a_request_that_selects_no_check_says_why() {
    let scratch = twice(&["host", "nvptx"]);
    scratch.clcgen(&["verify", "twice", "--type", "int"]).exits(2).says("`twice` has no overload for int");
    scratch.clcgen(&["verify", "--only", "lowering"]).exits(2).says("there is no [[lowering]]");
    scratch.edit(SPEC, "gentypes", "targets = \"host\"\ngentypes");
    values(&scratch, &["--as", "nvptx"]).exits(2).says("`nvptx` has no code to run");
    scratch.write(SPEC, scratch.read(SPEC) + "[[lowering]]\nmachine = \"sm_80\"\ncontains = \"nonsense\"\n");
    scratch.clcgen(&["verify", "--only", "lowering"]).exits(1).says("twice.toml:11: `twice` does not exist on nvptx");
}

const HELPER: &str = r#"summary = "A sum."
signature = "float sum(float a, float b)"
helper = true
test.through = "twice"

[[impl]]
body = """
#define TWO 2
return a + b;"""
"#;

#[test]
fn a_helper_is_judged_by_its_callers_and_keeps_its_macros_to_itself() {
    let scratch = twice(&["host"]);
    scratch.write("specs/math/sum.toml", HELPER).edit(SPEC, "x + x", "sum(x, x)");
    values(&scratch, &["sum"]).exits(0).says("1 passed");
    scratch.edit("specs/math/sum.toml", "a + b", "a - b");
    values(&scratch, &["sum"]).exits(1).says("FAILED twice");
    scratch.edit(SPEC, "sum(x, x)", "sum(x, 0.0) * TWO");
    values(&scratch, &["twice"]).exits(1).says("twice.toml:7:").says("undeclared identifier 'TWO'");
}

#[test]
fn a_variant_that_no_target_asks_for_is_run() {
    let scratch = twice(&["host", "nvptx"]);
    scratch
        .write("specs/abis/theirs.toml", "summary = \"\"\ntargets = \"nvptx\"\nnames.double_it = \"twice(float)\"\n");
    scratch.edit(SPEC, "[test]", "[[impl]]\nvariant = \"other\"\nbody = \"return x;\"\n[test]");
    values(&scratch, &["twice"]).exits(1).says("twice float (variant other)").says("1 passed");
}

#[test]
fn a_target_is_held_to_its_stricter_limit() {
    let scratch = twice(&["host", "nvptx"]);
    scratch.edit(SPEC, "x + x", "x * 0x1.000004p1").edit(SPEC, "[test]", "[[test]]\nulp = 5\ndomain.x = [1, 2]");
    scratch.write(SPEC, scratch.read(SPEC) + "[[test]]\ntarget = \"nvptx\"\nulp = { float = 1.5 }\n");
    values(&scratch, &[]).exits(0);
    values(&scratch, &["--as", "nvptx"]).exits(1).says("limit 1.5");
    scratch.edit(SPEC, "ulp = 5", "ulp = 1");
    values(&scratch, &["--as", "nvptx"]).exits(1).says("limit 1)");
}

#[test]
fn a_helper_that_passes_its_own_test_and_fails_a_caller() {
    let (scratch, helper) = (twice(&["host"]), "specs/math/doubled.toml");
    let own = scratch.read(SPEC).replace("twice", "doubled").replace("gentypes", "helper = true\ngentypes");
    scratch.write(helper, own + "domain.x = [1, 4]\n").edit(SPEC, "x + x", "doubled(x)");
    values(&scratch, &["doubled"]).exits(0).says("2 passed");
    scratch.edit(helper, "x + x", "__builtin_fabsf(x) + x");
    values(&scratch, &["doubled"]).exits(1).says("FAILED twice").says("1 passed");
}

#[test]
fn a_helper_brings_in_only_the_callers_that_the_target_has() {
    let scratch = twice(&["host"]);
    let spec = scratch.read(SPEC);
    let helper = spec.replace("twice", "doubled").replace("gentypes", "helper = true\ngentypes");
    scratch.write("specs/math/doubled.toml", helper).edit(SPEC, "x + x", "doubled(x)");
    scratch.write("specs/math/wrong.toml", spec.replace("twice", "wrong").replace("x + x", "-doubled(x)"));
    values(&scratch, &["doubled"]).exits(1).says("FAILED wrong");
    scratch.edit("specs/targets/host.toml", "summary", "exports = [\"twice\"]\nsummary");
    values(&scratch, &["doubled"]).exits(0).says("2 passed");
}

#[test]
fn a_name_wired_to_the_wrong_function() {
    let scratch = twice(&["host"]);
    scratch.write("specs/math/again.toml", scratch.read(SPEC).replace("twice", "again"));
    scratch.edit(SPEC, "gentypes", "libm.float = \"twicef\"\nrelaxed.float = \"again\"\ngentypes");
    values(&scratch, &["twice"]).exits(0).says("2 passed");
    scratch.edit(SPEC, "twicef", "sinhf");
    values(&scratch, &["twice"]).exits(1).says("what C means by sinhf");
    scratch.edit(SPEC, "sinhf", "twicef").edit("specs/math/again.toml", "x + x", "x * x");
    values(&scratch, &["twice"]).exits(1).says("twice float (other names)");
}

#[test]
fn a_relaxed_helper_is_judged_as_the_header_has_it() {
    let (scratch, helper) = (Scratch::with_targets(&["host"]), "specs/math/quick.toml");
    let spec = TWICE.replace("[\"float\"]", "[\"half\", \"float\"]\nwidths = [1, 2]");
    scratch.write(SPEC, spec.replace("gentypes", "relaxed.floats = \"quick\"\ngentypes") + TEST);
    let body = r"#if GENTYPE_BITS < 64\nreturn 2.0 * y; // Exact.\n#endif";
    let quick = spec.replace("twice(gentype x)", "quick(gentype y)").replace("return x + x;", body);
    scratch.write(helper, quick.replace("gentypes", "helper = true\ngentypes") + "[test]\nthrough = \"twice\"\n");
    values(&scratch, &["quick"]).exits(0).says("4 passed");
    scratch.clcgen(&["generate"]).exits(0);
    let header = scratch.read("out/clc/include/clc/relaxed_math.h");
    assert!(header.contains("twice(half2 y) __CLC_PREFERRED {\n  return (half2)(2.0h) * y; // Exact.\n}"), "{header}");
    scratch.edit(helper, "2.0", "2.125");
    values(&scratch, &["quick"]).exits(1).says("twice half (other names)").says("twice float (other names)");
}

#[test]
fn undefined_behaviour_that_gives_the_right_answer() {
    let scratch = twice(&["host"]);
    scratch.edit(SPEC, "return", "volatile int bits = as_int(x) + 0x1000000; (void)bits; return");
    values(&scratch, &[]).exits(1).says("undefined behaviour: add overflow");
    scratch.edit(SPEC, "[test]", "[test]\ndomain.x = [-1e30, 1e30]");
    values(&scratch, &[]).exits(0);
}

#[test]
fn a_narrow_window_beside_a_threshold() {
    let scratch = twice(&["host"]);
    scratch.edit(
        SPEC,
        "return x + x",
        "gentype s = x * x; return s < 1234.5 ? x + x : s > 1234.51 ? x * 2.0 : x != x ? x : 0.0",
    );
    values(&scratch, &[]).exits(1).says("0x1.191");
}

#[test]
fn a_loop_that_only_a_nan_ends() {
    let scratch = twice(&["host"]);
    scratch.edit(
        SPEC,
        "return",
        "for (volatile gentype left = x * 0.0; left >= 1.0 || !(left < 1.0 || left != left);) {} return",
    );
    values(&scratch, &[]).exits(1).says("in a caller with fast math: hangs");
}

#[test]
fn a_targets_instructions_run_over_their_models() {
    let scratch = twice(&["host", "amdgpu"]);
    let own =
        "[[impl]]\ntarget = \"amdgpu\"\nbuiltin.float = \"__builtin_amdgcn_rcpf\"\n[test]\nulp = 1\ndomain.x = [1, 9]";
    scratch.edit(SPEC, "x + x", "1.0 / x").edit(SPEC, "[test]", own).edit(
        SPEC,
        "mul_2si(result, x, 1",
        "ui_div(result, 1, x",
    );
    scratch.copy("specs/models/amdgcn/math.cl");
    values(&scratch, &["--as", "amdgpu"]).exits(0).says("over models");
    scratch.edit(SPEC, "rcpf", "sqrtf");
    values(&scratch, &["--as", "amdgpu"]).exits(1).says("ulp off");
    scratch.edit(SPEC, "sqrtf", "fractf");
    values(&scratch, &["--as", "amdgpu"])
        .exits(1)
        .says("no model of `llvm.amdgcn.fract.f32`; add one under specs/models/amdgcn/");
}

#[test]
fn lanes_fences_and_local_memory_on_a_gpu() {
    for (name, old, new, target, verdict) in [
        ("sub_group_vote", "predicate == 0) == 0", "predicate == 0) != 0", "amdgpu", "expected !sub_group_all"),
        ("work_group_barrier", " || scope == __OPENCL_MEMORY_SCOPE_ALL_SVM_DEVICES", "", "nvptx", "barrier_holds"),
        // The first of its two barriers, and then the last.
        ("work_group_broadcast", "LOCAL_MEM_FENCE);\nx =", "GLOBAL_MEM_FENCE);\nx =", "amdgpu", "barrier_holds"),
        ("work_group_broadcast", "LOCAL_MEM_FENCE);\nreturn", "GLOBAL_MEM_FENCE);\nreturn", "amdgpu", "barrier_holds"),
        ("get_work_dim", "= 0;\n#endif", "= 1;\n#endif", "nvptx", "expected get_work_dim()"),
    ] {
        values(&edited(name, old, new), &[name, "--as", target]).exits(1).says(verdict);
    }
    let scratch = edited("work_group_scratch", "slots[32]", "slots[15]");
    values(&scratch, &["work_group_any", "--as", "amdgpu"]).exits(1).says("past the end of a local variable");
    scratch.edit("specs/collective/work_group_scratch.toml", "slots[15]", "slots[33]");
    scratch.clcgen(&["verify", "--only", "lowering", "work_group_scratch"]).exits(1).says("global [33 x i64]");
}

#[test]
fn any_bitcode_file_can_be_judged() {
    let scratch = twice(&["host", "nvptx"]);
    let judge = |triple: &str, text: &str| {
        scratch.write("theirs.cl", text);
        scratch
            .run("clang-22", &["-target", triple, "-O1", "-emit-llvm", "-c", "theirs.cl", "-o", "their lib.bc"])
            .exits(0);
        scratch.clcgen(&["verify", "--samples", "2000", "--library", "their lib.bc"])
    };
    let defining = |value: &str| format!("__attribute__((overloadable)) float twice(float x) {{ return {value}; }}");
    judge("nvptx64--", &defining("2 * x")).exits(0).says("nvptx's code");
    judge("nvptx64--", &defining("3 * x")).exits(1).says("twice(float): x = ").says("--library 'their lib.bc'");
    judge("nvptx64--", "int other(void) { return 1; }").exits(2).says("does not define any spec");
    judge("spirv64", &defining("2 * x")).exits(2).says("is for spirv64, for which no target has a build");
    let readme = checkout().join("README.md");
    scratch.clcgen(&["verify", "--library", readme.to_str().unwrap()]).exits(2).says("as LLVM bitcode");
    scratch.edit(SPEC, "gentypes", "libm.float = \"twicef\"\ngentypes");
    judge("nvptx64--", "float twicef(float x) { return x; }").exits(1).says("twicef, the C name of twice(float)");
}

#[test]
fn a_file_may_lack_an_optional_type_but_not_a_part_of_one() {
    let scratch = Scratch::with_builtins(&["fabs"]);
    let judge = |types: &[&str]| {
        let define = |ty| format!("__attribute__((overloadable)) {ty} fabs({ty} x) {{ return x; }}\n");
        scratch.write("theirs.cl", String::from_iter(types.iter().map(define)));
        scratch.run("clang-22", &["-target", "nvptx64--", "-emit-llvm", "-c", "theirs.cl", "-o", "theirs.bc"]).exits(0);
        scratch.clcgen(&["verify", "fabs", "--only", "coverage", "--library", "theirs.bc"])
    };
    let types = ["float", "float2", "float3", "float4", "float8", "float16", "double"];
    judge(&types[..6]).exits(0);
    judge(&types[..5]).exits(1).says("fabs(float16)");
    judge(&types).exits(1).says("fabs(double2)");
}

#[test]
fn a_cache_that_has_lost_its_contents_is_made_again() {
    let scratch = twice(&["host"]);
    let verify = || {
        let mut command = scratch.command(crate::support::CLCGEN);
        Ran::from(command.args(["verify", "--only", "values"]).env("CLCGEN_CACHE", scratch.path("cache")))
    };
    verify().exits(0);
    scratch.files("cache").iter().for_each(|(path, _)| std::fs::write(scratch.root().join(path), "").unwrap());
    verify().exits(0).says("1 passed");
}

#[test]
fn a_short_run_takes_more_than_edge_values() {
    let scratch = Scratch::with_targets(&["host"]);
    // The middle bits of an edge value are all alike, and there is no comparison to search around.
    let body = "uint bits = as_uint(x); return as_float(bits ^ (bits >> 9 & ~bits >> 10 & 1));";
    for (others, used) in [("float y", "(void)y;"), ("float y, float z", "(void)y, (void)z;")] {
        let head = format!("summary = \"Gives x.\"\nsignature = \"float first(float x, {others})\"");
        let test = "[test]\nreference = \"mpfr_set(result, x, MPFR_RNDN);\"";
        scratch.write("specs/math/first.toml", format!("{head}\n[[impl]]\nbody = \"{used} {body}\"\n{test}\n"));
        values(&scratch, &[]).exits(1).says("it must be correctly rounded");
    }
}
