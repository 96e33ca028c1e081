//! `verify`'s reports, and what it says when a tool is missing.

use crate::support::{Ran, Scratch, TWICE};
use serde_json::Value;

const CLCGEN: &str = env!("CARGO_BIN_EXE_clcgen");

fn workspace() -> Scratch {
    let scratch = Scratch::with_targets(&["host"]);
    let test = "[test]\nulp = 1\nreference = \"mpfr_div_ui(result, x, 3, MPFR_RNDN);\"\n";
    scratch.write("specs/math/third.toml", TWICE.replace("twice", "third").replace("x + x", "x / 3.0") + test);
    scratch
}

#[test]
fn json_gives_the_worst_error_and_its_input() {
    let report: Value =
        serde_json::from_str(&workspace().clcgen(&["verify", "--format", "json"]).exits(0).stdout).unwrap();
    assert_eq!(report["passed"], true);
    assert_eq!(report["coverage"][0]["exported"], 0);
    let rows = report["rows"].as_array().unwrap();
    assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["check"])), ["coverage", "linking", "values"]);
    let accuracy = &rows[2]["accuracy"];
    assert!((accuracy["worst"].as_f64().unwrap() - 1.0 / 3.0).abs() < 1e-9, "{accuracy}");
    assert!(accuracy["input"].as_str().unwrap().contains("0x1"), "{accuracy}");
}

#[test]
fn the_page_has_the_matrix_a_plot_and_failures_as_text() {
    let scratch = workspace();
    scratch.write("specs/math/twice.toml", format!("{TWICE}[test]\nbody = \"int b = 1; expect(0<b>1);\""));
    scratch.clcgen(&["verify", "--report", "page"]).exits(1);
    let page = scratch.read("page/index.html");
    assert!(page.contains("<th>third<td") && page.contains("aria-label=\"Error of third for float\""), "{page}");
    assert!(page.contains("expected 0&lt;b&gt;1"), "{page}");
}

#[test]
fn a_reference_can_use_a_header_and_a_library() {
    let scratch = Scratch::with_targets(&["host"]);
    let test = "[test]\nlibraries = \"mpc\"\nheaders = \"shared.h\"\nreference = \"add_to_itself(result, x);\"\n";
    scratch.write("specs/math/twice.toml", format!("{TWICE}{test}"));
    let verify = || scratch.clcgen(&["verify", "--only", "values"]);
    verify().exits(2).says("there is no header file specs/math/shared.h");
    let header = |power: &str| {
        let body = format!("mpfr_mul_2si(sum, x, mpc_get_version() ? {power} : 0, MPFR_RNDN);");
        scratch.write("specs/math/shared.h", format!("void add_to_itself(mpfr_ptr sum, mpfr_ptr x) {{\n{body}\n}}"));
    };
    header("1");
    verify().exits(0);
    header("one");
    verify().exits(1).says("specs/math/shared.h:2:");
    scratch.write("specs/math/twice.toml", format!("{TWICE}{}", test.replace("mpc", "absent")));
    verify().exits(1).says("apt-get install libabsent-dev");
}

#[test]
fn shards_share_out_the_rows() {
    let scratch = workspace();
    let rows = |shard| {
        let report: Value =
            serde_json::from_str(&scratch.clcgen(&["verify", "--format", "json", "--shard", shard]).exits(0).stdout)
                .unwrap();
        report["rows"].as_array().unwrap().len()
    };
    assert_eq!(rows("1/2") + rows("2/2"), rows("1/1"));
    scratch.clcgen(&["verify", "--shard", "3/2"]).exits(2).says("I from 1 to N");
}

#[test]
fn a_target_can_choose_the_software_fma() {
    let scratch = Scratch::with_builtins(&["fma", "sw_fma"]);
    scratch
        .write("specs/targets/plain.toml", "summary = \"No fused multiply-add.\"\nvariants = { fma = \"software\" }\n");
    scratch.clcgen(&["generate"]).exits(0);
    assert!(scratch.read("out/clc/lib/plain/math/clc_plain_fma.inc").contains("__clc_sw_fma(a, b, c)"));
    scratch.clcgen(&["verify", "fma", "--as", "plain"]).exits(0).says("6 passed");
}

#[test]
fn halves_keep_each_lane_and_output_in_its_place() {
    let text = r#"summary = "x times one factor, and the complement of that."
signature = "gentype scale{sign.name}(gentype x, sgentype result, gentype *part)"
gentypes = ["int"]
axes.sign = { up = { name = "_up", factor = "1" }, down = { name = "_down", factor = "-1" } }

[[impl]]
widths = [1, 2, 3]
body = "gentype y = as_gentype(as_ugentype(x) * ((uint)result * {sign.factor})); *part = ~y; return y;"

[[impl]]
halves = true

[test]
signature = "gentype probe(gentype x, sgentype by, gentype *other)"
body = "return scale{sign.name}(x, by, other);"
reference = "result = x * by * {sign.factor}; other = ~result;"
"#;
    let scratch = Scratch::with_targets(&["host"]);
    scratch.write("specs/integer/scale.toml", text).clcgen(&["generate"]).exits(0);
    assert!(scratch.read("out/clc/lib/generic/integer/clc_scale.inc").contains("__clc_scale_down(x.lo, result, &"));
    scratch.clcgen(&["verify"]).exits(0).says("4 passed");
}

#[test]
fn without_clang_it_says_what_to_install() {
    Ran::from(workspace().command(CLCGEN).arg("verify").env("PATH", "").env_remove("CLCGEN_CLANG"))
        .exits(2)
        .says("apt-get install clang-22");
}

#[test]
fn without_mpfr_it_says_what_to_install() {
    let scratch = workspace();
    scratch.write("include/mpfr.h", "#error not installed\n");
    let mut command = scratch.command(CLCGEN);
    command.arg("verify").env("CPATH", scratch.path("include")).env("CLCGEN_CACHE", scratch.path("cache"));
    Ran::from(&mut command).exits(2).says("apt-get install libmpfr-dev");
}
