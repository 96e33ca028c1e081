//! What `diff` makes of each kind of change, in each format.

use crate::support::{SPEC, Scratch, TWICE};
use serde_json::{Value, json};
use std::fs;

const TARGET: &str = "summary = \"A CPU.\"\n[[build]]\nname = \"cpu\"\ntriple = \"x86_64\"\nmachines.cpu = []\n";

/// `four` calls `twice`, which has a C name.
fn generated() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("specs/targets/cpu.toml", TARGET);
    scratch.write(SPEC, TWICE.replace("[\"float\"]", "[\"float\", \"double\"]\nwidths = [1, 4]\nlibm = \"twice\""));
    let four = TWICE.replace("twice", "four").replace("x + x", "twice(twice(x))");
    scratch.write("specs/math/four.toml", four.replace("gentypes", "widths = [1]\ngentypes"));
    scratch.clcgen(&["generate"]).exits(0);
    scratch
}

fn report(scratch: &Scratch) -> Value {
    scratch.clcgen(&["diff", "--format", "json"]).exits(1).json()
}

/// The part of the text report that comes before the patches.
fn meaning(scratch: &Scratch) -> String {
    scratch.clcgen(&["diff"]).exits(1).stdout.split("\n\n---").next().unwrap().to_owned()
}

#[test]
fn an_edited_body_shows_with_its_callers_in_each_format() {
    let scratch = generated();
    let before = scratch.files("out");
    scratch.edit(SPEC, "x + x", "2.0 * x");
    for format in ["text", "markdown", "json"] {
        insta::assert_snapshot!(format, scratch.clcgen(&["diff", "--format", format]).exits(1).stdout);
    }
    assert_eq!(scratch.files("out"), before);
}

#[test]
fn the_text_is_a_patch_that_git_applies() {
    let scratch = generated();
    scratch.commit().edit(SPEC, "x + x", "2.0 * x").write("specs/common/again.toml", TWICE.replace("twice", "again"));
    fs::remove_file(scratch.path("specs/math/four.toml")).unwrap();
    scratch.write("patch", scratch.clcgen(&["diff"]).exits(1).stdout).run("git", &["apply", "patch"]).exits(0);
    scratch.clcgen(&["check"]).exits(0);
}

#[test]
fn removed_overloads_and_c_names_are_breaking() {
    let scratch = generated();
    scratch.edit(SPEC, ", \"double\"", "");
    insta::assert_snapshot!(meaning(&scratch));
    assert_eq!(report(&scratch)["breaking"], true);
    let ran = scratch.clcgen(&["diff", "--format", "markdown"]).exits(1);
    ran.says("**Breaking:** 2 overloads removed (double): `twice(double)`")
        .says("**Breaking:** 1 C name removed: `twice`");
}

#[test]
fn a_c_name_alone_can_break_callers() {
    let scratch = generated();
    let changed = |effect: &str, breaking: bool, name: &str| json!({ "spec": "math/twice", "effect": effect, "breaking": breaking, "names": [name] });
    let renamed = report(scratch.edit(SPEC, "libm = \"twice\"", "libm = { name = \"twice\", float = \"dupf\" }"));
    assert_eq!(renamed["c_names"], json!([changed("removed", true, "twicef"), changed("added", false, "dupf")]));
    assert_eq!([&renamed["breaking"], &renamed["changes"]], [&json!(true), &json!([])]);

    let retyped = report(scratch.edit(SPEC, "float = \"dupf\"", "result = \"float\""));
    assert_eq!(retyped["c_names"], json!([changed("retyped", true, "twice")]));
}

#[test]
fn a_relaxed_variant_is_a_symbol_too() {
    let scratch = generated();
    scratch.write("specs/math/quick.toml", TWICE.replace("twice", "quick"));
    scratch.edit(SPEC, "libm", "relaxed.float = \"quick\"\nlibm");
    assert!(meaning(&scratch).contains("math/twice: 1 C name added: __clc_relaxed_twice_float"));
}

#[test]
fn another_result_type_or_a_lost_build_is_breaking() {
    let scratch = generated();
    scratch.edit("specs/math/four.toml", "gentype four", "intn four");
    assert!(meaning(&scratch).contains("BREAKING cpu: 1 overload with another result type"));
    scratch.edit("specs/math/four.toml", "intn four", "gentype four");
    scratch.edit("specs/targets/cpu.toml", "name = \"cpu\"", "name = \"x86\"");
    assert_eq!(meaning(&scratch), "BREAKING cpu: build cpu removed, with all its symbols\ncpu: build x86 added");
}

#[test]
fn a_comment_changes_no_body_but_a_preamble_does() {
    let scratch = generated();
    assert_eq!(meaning(scratch.edit(SPEC, "x + x", "x + /* again */ x")), "No overload and no body changes.");
    scratch.clcgen(&["diff", "--codegen"]).exits(1).says("No change reaches cpu.");
    assert!(meaning(scratch.edit(SPEC, "body", "preamble = \"#define ONE 1\"\nbody")).contains("4 overloads changed"));
}

#[test]
fn codegen_covers_callers_and_names_a_body_that_does_not_compile() {
    let scratch = generated();
    scratch.edit(SPEC, "x + x", "(x + 1.0) * (x + 3.0) / x");
    let report = scratch.clcgen(&["diff", "--codegen", "--format", "json"]).exits(1).json();
    let rows = report["codegen"]["measurements"].as_array().unwrap();
    let overloads = ["four(float)", "twice(float)", "twice(float4)", "twice(double)", "twice(double4)"];
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["overload"])), overloads);
    for figure in ["instructions", "registers"] {
        assert!(
            rows.iter().all(|row| row["after"][figure].as_u64().unwrap() > row["before"][figure].as_u64().unwrap())
        );
    }
    scratch.edit(SPEC, "/ x", "/ y").clcgen(&["diff", "--codegen"]).exits(2).says("specs/math/twice.toml:8:");
}

#[test]
fn markdown_stays_short_when_a_template_changes_every_file() {
    let scratch = Scratch::new();
    scratch.write("specs/library.toml", "format = 1\nextends = \"standard\"\n").clcgen(&["generate"]).exits(0);
    scratch.write("templates/source.cl.tera", "// Ours.\n{% include \"unit.tera\" %}");
    assert!(report(&scratch)["files"].as_array().unwrap().len() > 400);
    let ran = scratch.clcgen(&["diff", "--format", "markdown"]).exits(1).says("and the same edit in");
    assert!(ran.stdout.lines().count() < 60, "{}", ran.stdout);

    fs::remove_dir_all(scratch.path("out")).unwrap();
    let ran = scratch.clcgen(&["diff", "--format", "markdown"]).exits(1).says("rows not shown");
    assert!(ran.stdout.len() < 30_000, "a pull request's comment holds 65,536 characters");
}

#[test]
fn markdown_keeps_users_text_as_text() {
    let scratch = generated();
    scratch.commit().run("git", &["branch", "a`<b>"]).exits(0);
    scratch.edit(SPEC, "\"return x + x;\"", "'''\n/*\n````\n</details> @someone\n*/\nreturn x;'''");
    insta::assert_snapshot!(scratch.clcgen(&["diff", "--base", "a`<b>", "--format", "markdown"]).exits(1).stdout);
}

#[test]
fn a_fresh_clone_takes_its_meaning_from_the_commit() {
    let scratch = generated();
    fs::remove_dir_all(scratch.path(".clcgen")).unwrap();
    let report = report(scratch.commit().edit(SPEC, "x + x", "2.0 * x"));
    assert_eq!([&report["warning"], &report["changes"][0]["effect"]], [&Value::Null, &json!("changed")]);
}

#[test]
fn an_output_that_no_specs_explain_gets_a_warning() {
    let scratch = generated();
    scratch.edit("out/clc/lib/generic/math/clc_twice.inc", "x + x", "x");
    scratch.clcgen(&["diff"]).exits(1).says("No known specs generate out/").says("\n-  return x;\n");
}

#[test]
fn a_base_is_read_from_a_workspace_below_the_top_of_its_repository() {
    let scratch = Scratch::bare();
    scratch.write("lib rary/specs/library.toml", "format = 1").write("lib rary/specs/math/twice.toml", TWICE).commit();
    let diff = |base: &str| scratch.clcgen(&["--root", "lib rary", "diff", &format!("--base={base}")]);
    diff("HEAD").exits(0).says("No difference from HEAD.");
    scratch.edit("lib rary/specs/math/twice.toml", "x + x", "x");
    diff("HEAD").exits(1).says("6 overloads changed");
    diff("nowhere").exits(2).says("cannot read the specs at `nowhere`");
    diff("--full-tree").exits(2).says("cannot read the specs at `--full-tree`");
}

#[test]
fn a_change_that_only_spacing_or_exports_shows() {
    let scratch = generated();
    let exports = "exports = 'int __one(void) { return 1; } static int own(void) { return 2; }'\ngentypes";
    scratch.edit(SPEC, "gentypes", exports).edit(SPEC, "x + x", "x++ + x").clcgen(&["generate"]).exits(0);
    assert!(meaning(scratch.edit(SPEC, "x++ + x", "x + ++x")).contains("4 overloads changed"));
    scratch.clcgen(&["generate"]).exits(0);
    assert_eq!(report(scratch.edit(SPEC, "own", "other"))["breaking"], false);
    let report = report(scratch.edit(SPEC, "__one", "__two"));
    assert_eq!((&report["breaking"], &report["changes"][0]["overloads"]), (&json!(true), &json!(["__one"])));
}

const TEST: &str = r#"[test]
ulp = 1
reference = "mpfr_mul_2si(result, x, 1, MPFR_RNDN);"
cases = ["1 -> 2", "2 -> 4"]
odd = "x"

[[lowering]]
machine = "cpu"
contains = ["add", "mov"]
"#;

#[test]
fn a_test_that_claims_less_is_a_difference() {
    let scratch = generated();
    let text = scratch.read(SPEC) + TEST;
    scratch.write(SPEC, &text).clcgen(&["generate"]).exits(0);
    scratch.commit();
    for (old, new, said) in [
        ("ulp = 1", "ulp = { float = 1000, double = 1 }", "the limit is loosened from 1 to 1000 ulp (float)"),
        ("ulp = 1", "ulp = 1\ndomain.x = [0, 1]", "the domain of x is narrowed to [0.0, 1.0]"),
        ("ulp = 1", "ulp = 1\ngentypes = 'float'", "the reference is gone (double)"),
        ("mpfr_mul", "judge->undefined = true; mpfr_mul", "the reference changed"),
        (", \"2 -> 4\"", "", "the case `2 -> 4` is gone"),
        ("odd = \"x\"", "", "the property `odd x` is gone"),
        (", \"mov\"", "", "the claim that the code for cpu contains `mov` is gone"),
    ] {
        scratch.write(SPEC, text.replace(old, new));
        scratch.clcgen(&["diff", "--base", "HEAD"]).exits(1).says(said);
    }
    scratch.clcgen(&["diff", "--format", "markdown"]).exits(1).says("contains `mov` is gone");
    scratch.write(SPEC, text.replace("ulp = 1", "ulp = 0.5").replace("\"1 -> 2\"", "\"3 -> 6\", \"1->2\""));
    scratch.clcgen(&["diff"]).exits(0);
}

#[test]
fn accuracy_gives_the_worst_error_before_and_after() {
    let scratch = Scratch::with_targets(&["host"]);
    let test = "[test]\nulp = 2\ndomain.x = [1, 2]\nreference = 'mpfr_div_ui(result, x, 3, MPFR_RNDN);'";
    scratch.write(SPEC, TWICE.replace("x + x", "x / 3.0") + test).clcgen(&["generate"]).exits(0);
    scratch.edit(SPEC, "x / 3.0", "x * 0x1.555556p-2").clcgen(&["diff", "--accuracy"]).exits(1).says("0.34 -> 0.67");
    scratch.edit(SPEC, "p-2", "p-1").clcgen(&["diff", "--accuracy"]).exits(1).says("0.34 -> fails");
}

#[test]
fn codegen_takes_arguments_to_differ_by_lane() {
    let scratch = Scratch::with_targets(&["amdgpu"]);
    let spec =
        "summary = 'A product.'\nsignature = 'uint product(uint a, uint b)'\nimpl = [{ body = 'return a * b;' }]";
    scratch.write(SPEC, spec).clcgen(&["generate"]).exits(0);
    // It does nothing to a value that is the same in every lane.
    scratch.edit(SPEC, "a * b", "__builtin_amdgcn_readfirstlane(a * b)");
    let report = scratch.clcgen(&["diff", "--codegen", "--format", "json"]).exits(1).json();
    let row = &report["codegen"]["measurements"][0];
    assert!(row["after"]["instructions"].as_u64() > row["before"]["instructions"].as_u64(), "{row}");
}
