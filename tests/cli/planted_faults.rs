//! `verify` must catch each kind of fault that libraries like this one have had.

use crate::support::{Ran, Scratch};

const SPEC: &str = "specs/math/third.toml";
const THIRD: &str = r#"summary = "A third of x, and its negation."
signature = "gentype third(gentype x, gentype *negated)"
gentypes = ["float", "double"]
widths = [1, 4]

[[impl]]
body = '''
gentype y = x / 3.0;
*negated = -y;
return y;
'''

[test]
ulp = 1
reference = "mpfr_div_ui(result, x, 3, MPFR_RNDN); mpfr_neg(negated, result, MPFR_RNDN);"
estimate = "x / 3, -x / 3"
cases = ["6 -> 2, -2"]
"#;

fn workspace() -> Scratch {
    let scratch = Scratch::with_targets(&["host"]);
    scratch.write(SPEC, THIRD);
    scratch
}

/// Verifies `third` with `fault` run just before it returns `y`.
fn with_fault(fault: &str) -> Ran {
    workspace().edit(SPEC, "return y;", &format!("{fault}\nreturn y;")).clcgen(&["verify", "--only", "values"])
}

#[test]
fn the_sound_spec_passes() {
    workspace().clcgen(&["verify"]).exits(0).says("0 failed");
}

#[test]
fn an_error_just_past_the_limit() {
    // One step from the nearest float is at most 4/3 ulp from a third.
    let scratch = workspace();
    scratch.edit(SPEC, "return y;", "return x > 1.0 && x < 2.0 && x != 1.5 ? as_gentype(as_ugentype(y) + 1) : y;");
    let verify = |limit: &str| {
        scratch.write(
            "specs/math/third.toml",
            scratch.read(SPEC).replace("ulp = 1.34\n", "ulp = 1\n").replace("ulp = 1\n", limit),
        );
        scratch.clcgen(&["verify", "--only", "values"])
    };
    verify("ulp = 1.34\n").exits(0).says("1.34");
    verify("ulp = 1.33\n").exits(1).says("(1.333 ulp off, limit 1.33)");
}

#[test]
fn the_sign_of_a_zero() {
    with_fault("y += 0.0;").exits(1).says("x = -0x0p+0: result is 0x0p+0, not -0x0p+0");
}

#[test]
fn one_wrong_lane() {
    with_fault("#if GENTYPE_WIDTH == 4\ny.z = -y.z;\n#endif").exits(1).says("third(float4, private float4 *): x = ");
}

#[test]
fn a_lane_spoilt_by_its_neighbour() {
    let fault = "#if GENTYPE_WIDTH == 4\nif (x.x > (sgentype)1e30 && x.y > (sgentype)1e-2 && x.y < 1) y.y = 0;\n#endif";
    with_fault(fault).exits(1).says("third(float4");
}

#[test]
fn a_wrong_output() {
    with_fault("*negated = y;").exits(1).says("negated is");
}

#[test]
fn one_wrong_address_space() {
    let scratch = workspace();
    // Naming the address spaces gives each a body of its own.
    scratch.edit(SPEC, "gentype *negated", "{space} gentype *negated");
    scratch.edit(SPEC, "widths", "axes.space = [\"private\", \"local\"]\nwidths");
    scratch.edit(
        SPEC,
        "[test]",
        "[[impl]]\nwhere.space = \"local\"\nbody = \"(void)negated; return x / 3.0;\"\n[test]",
    );
    let ran = scratch.clcgen(&["verify", "--only", "values"]).exits(1).says("third(float, local float *)");
    assert!(!ran.stdout.contains("private float"));
}

#[test]
fn a_flushed_subnormal() {
    with_fault("y = y > 0.0 && y < GENTYPE_MIN ? 0.0 : y;").exits(1).says("result is 0x0p+0, not 0x");
}

#[test]
fn an_answer_that_is_wrong_only_while_flushing() {
    // Only a flushing comparison takes a number with bits set for zero.
    let fault = "volatile gentype zero = 0.0;\ny = x == zero && as_igentype(x) > 0 ? 1.0 : y;";
    with_fault(fault).exits(1).says("with subnormals flushed: result is 0x1p+0");
}

#[test]
fn a_case_that_is_wrong_only_when_folded() {
    // The processor gives one answer for a conversion that is out of range, and the optimiser takes any.
    let fault = "#if GENTYPE_WIDTH == 4\nif (convert_intn(x * 0x1p40).x != INT_MIN && x.x == 6) y = 0;\n#endif";
    with_fault(fault).exits(1).says("with literal arguments");
}

#[test]
fn one_wrong_float_in_four_billion() {
    let scratch = workspace();
    scratch.edit(SPEC, "return y;", "return as_ugentype(x) * 7 == 0x0091a2b8u * 7 ? y + y : y;");
    scratch.clcgen(&["verify", "--only", "values"]).exits(0);
    // The shard that holds the float 0x0091a2b8.
    let shard =
        |shard| scratch.clcgen(&["verify", "--only", "values", "--type", "float", "--exhaustive", "--shard", shard]);
    shard("292/4096").exits(1).says("x = 0x1.23457p-126");
    shard("293/4096").exits(0).says("1048576 sampled");
}

#[test]
fn a_crash_fails_its_own_row_and_no_other() {
    let ran = with_fault(
        "#if GENTYPE_BITS == 64 && GENTYPE_WIDTH == 1\nif (x == 100) *(volatile global int *)8 = 0;\n#endif",
    );
    let ran = ran.exits(1).says("crashes: Segmentation fault, in the call whose first lane has x = 0x1.9p+6");
    ran.says("2 passed, 1 failed").says("To repeat: clcgen verify third --only values --type double");
}

#[test]
fn a_hang_fails_its_own_row_and_no_other() {
    let ran = with_fault(
        "#if GENTYPE_BITS == 64 && GENTYPE_WIDTH == 1\nfor (volatile int stay = x == 100; stay;) {}\n#endif",
    );
    ran.exits(1).says("hangs").says("2 passed, 1 failed");
}

#[test]
fn a_read_past_the_end() {
    let scratch = Scratch::with_targets(&["host"]);
    let spec = r#"summary = "A load."
signature = "int load(const global int *p)"
impl = [{ body = "return p[0] + *(const volatile global int *)(p + 1) * 0;" }]
test.body = "global int *p = (global int *)before_guard(4); *p = 7; expect(load(p) == 7);""#;
    scratch.write(SPEC, spec).clcgen(&["verify"]).exits(1).says("crashes");
    scratch.edit(SPEC, "(p + 1) * 0", "p").clcgen(&["verify"]).exits(1).says("third.toml:4: expected load(p) == 7");
}

#[test]
fn a_missing_overload() {
    let scratch = Scratch::with_targets(&["host"]);
    scratch.copy("specs/math/representation/fabs.toml");
    scratch.edit(
        "specs/math/representation/fabs.toml",
        "gentypes",
        "except = [{ gentypes = \"half\", widths = [3] }]\ngentypes",
    );
    scratch
        .clcgen(&["verify", "--only", "coverage"])
        .exits(1)
        .says("fabs(half3), as _Z4fabsDv3_Dh")
        .says("Not yet written: ");
}

#[test]
fn an_undefined_callee() {
    let scratch = workspace();
    scratch.edit(SPEC, "return y;", "extern void __missing(void);\n__missing();\nreturn y;");
    scratch.clcgen(&["verify", "--only", "linking"]).exits(1).says("undefined: __missing");
}

#[test]
fn a_library_call_that_only_the_back_end_makes() {
    let scratch = workspace();
    scratch.edit(SPEC, "return y;", "return __builtin_elementwise_sin(y);");
    scratch.clcgen(&["verify", "--only", "linking"]).exits(1).says("undefined: sin, sinf");
}

#[test]
fn a_library_call_in_one_overload_among_many_twins() {
    const FAMILY: &str = "specs/relational/select.toml";
    let text = r#"summary = "Picks a or b."
signature = ["gentype select(gentype a, gentype b, igentype c)", "gentype select(gentype a, gentype b, ugentype c)"]
gentypes = ["integers", "floats"]

[[impl]]
body = "return c ? b : a;"

[[impl]]
gentypes = "double"
widths = [8]
body = "return c ? (b) : a;"
"#;
    let scratch = Scratch::with_targets(&["host"]);
    scratch.write(FAMILY, text);
    scratch.clcgen(&["verify", "--only", "linking"]).exits(0);
    scratch.edit(FAMILY, "(b)", "__builtin_elementwise_sin(b)");
    scratch.clcgen(&["verify", "--only", "linking"]).exits(1).says("undefined: sin");
}

#[test]
fn an_answer_that_is_right_only_without_flushing() {
    let scratch = workspace();
    scratch.edit(SPEC, "mpfr_neg(negated", "if (judge->flushed) mpfr_neg(result, result, MPFR_RNDN); mpfr_neg(negated");
    // No answer here changes with the mode.
    scratch.edit(SPEC, "cases =", "domain.x = [1, 2]\ncases =");
    scratch.clcgen(&["verify", "--only", "values"]).exits(1).says("with subnormals flushed: result is");
}

#[test]
fn a_compile_error_points_into_the_spec() {
    with_fault("y = z;").exits(1).says("specs/math/third.toml:10:").says("undeclared identifier 'z'");
    let scratch = workspace();
    scratch
        .edit(SPEC, "result, x, 3", "result, z, 3")
        .clcgen(&["verify", "--only", "values"])
        .exits(1)
        .says("specs/math/third.toml:15:");
}

#[test]
fn no_test_or_one_that_judges_nothing() {
    let scratch = workspace();
    scratch
        .edit(SPEC, "ulp = 1", "widths = [1]")
        .clcgen(&["verify"])
        .exits(1)
        .says("no [test] with a reference or a probe covers third(float4");
    let scratch = workspace();
    scratch
        .edit(SPEC, "mpfr_div_ui", "judge->undefined = true; mpfr_div_ui")
        .clcgen(&["verify"])
        .exits(1)
        .says("every input undefined");
}

#[test]
fn a_model_that_errs_too_much() {
    let scratch = workspace();
    scratch.copy("specs/targets/amdgpu.toml");
    let hardware = r#"[[impl]]
target = "amdgpu"
gentypes = "float"
scalar = true
body = "*negated = -x / 3.0; return x * __builtin_amdgcn_rcpf(3.0);"
model = "*negated = -x / 3.0; return __model_error((double)x / 3, 3);"
[test]"#;
    scratch.edit(SPEC, "cases = [\"6 -> 2, -2\"]", "");
    scratch.edit(SPEC, "[test]", hardware).clcgen(&["verify", "--only", "values"]).exits(0);
    scratch.clcgen(&["verify", "--as", "amdgpu"]).exits(1).says("limit 1)").says("--as amdgpu");
    scratch.edit(SPEC, "ulp = 1", "ulp = 3").clcgen(&["verify", "--as", "amdgpu"]).exits(0).says("over models");
}

#[test]
fn code_that_breaks_a_lowering_claim() {
    let verify = |claim: &str| {
        let scratch = workspace();
        scratch
            .write(SPEC, format!("{THIRD}[[lowering]]\nmachine = \"host\"\n{claim}\n"))
            .clcgen(&["verify", "--only", "lowering"])
    };
    verify("contains = \"div\"\nlacks = \"call\"").exits(0).says("1 passed");
    verify("contains = \"sqrt\"").exits(1).says("lacks `sqrt`");
    verify("lacks = \"fdiv\"\nir = true").exits(1).says("contains `fdiv`");
    verify("no_longer_than = \"x\"").exits(1).says("instructions, and the expression");
}

#[test]
fn each_property_that_the_limit_does_not_imply() {
    let step = |condition: &str| format!("y = {condition} ? as_gentype(as_ugentype(y) + 3) : y;\nreturn y;");
    for (claim, condition, subject) in [
        ("odd = 'x'", "x > 5.0 && x < 6.0", "third float (odd in x)"),
        (
            "increasing.x = [[-inf, inf]]",
            "x > 5.0 && x < 6.0 && (as_igentype(x) & 1) == 0",
            "third double (increasing x",
        ),
        ("exact = 'mpfr_set_si(x, 3 * random_int(-99, 99), MPFR_RNDN);'", "x == 261.0", "third float (exact, line"),
        ("agrees = 'x / (gentype)3, _'", "x > 5.0 && x < 6.0", "but the other way gives"),
        ("domain.x = [-3, 3]\nwithin = [-1, 1]", "x == 3.0", "x = 0x1.8p+1 gives result = 0x1.000006p+0"),
    ] {
        let scratch = workspace();
        scratch.edit(SPEC, "[test]\nulp = 1", &format!("[[test]]\n{claim}\n\n[[test]]\nulp = 7"));
        scratch.clcgen(&["verify", "--only", "values"]).exits(0);
        let ran = scratch.edit(SPEC, "return y;", &step(condition)).clcgen(&["verify", "--only", "values"]);
        ran.exits(1).says(subject).says("2 failed");
    }
}

#[test]
fn a_step_back_between_two_floats_needs_all_of_them() {
    let scratch = workspace();
    scratch.edit(SPEC, "ulp = 1\n", "ulp = 4\nincreasing.x = [[0, 1]]\ndomain.x = [0.25, 1]\n");
    scratch.edit(SPEC, "return y;", "return as_ugentype(x) == 0x3f123456 ? as_gentype(as_ugentype(y) + 3) : y;");
    scratch
        .clcgen(&["verify", "--only", "values", "--type", "float", "--exhaustive"])
        .exits(1)
        .says("(increasing x [0, 1])");
}
