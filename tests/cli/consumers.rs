//! Targets that extend another, have only some functions, or are made on request.

use crate::support::{SPEC, Scratch, TWICE};

const PART: &str = r#"summary = "A part."
exports = ["twice"]
pkg_config = "part"

[[build]]
name = "part"
triple = "wasm32"
default = false
marker = "ours"
install = { "libclc.bc" = "vendor/part.bc" }
"#;

fn with_part() -> Scratch {
    let scratch = Scratch::with_targets(&["host"]);
    scratch.write(SPEC, TWICE).write("specs/math/other.toml", TWICE.replace("twice", "other"));
    scratch.write("specs/targets/part.toml", PART);
    scratch
}

#[test]
fn a_target_with_exports_compiles_only_those_and_only_on_request() {
    let scratch = with_part();
    assert!(!scratch.build(&[]).path("build/lib/part").exists());
    scratch.build(&["-DLIBCLC_TARGETS_TO_BUILD=all;part"]);
    assert!(scratch.exports("part/libclc.bc").iter().all(|symbol| symbol.starts_with("_Z5twice")));
    assert!(
        !scratch.path("build/obj/part/clc/clc_other.bc").exists() && !scratch.path("build/lib/part/libm.bc").exists()
    );
    assert!(scratch.path("build/obj/part/clc/clc_twice.bc").exists() && scratch.ir("part/libclc.bc").contains("!ours"));

    scratch.run("cmake", &["--install", "build", "--prefix", "prefix"]).exits(0);
    assert!(scratch.path("prefix/share/clc/vendor/part.bc").is_file());
    let folder = format!("libexecdir={}\n", scratch.path("prefix/share/clc").display());
    assert!(scratch.read("prefix/share/pkgconfig/part.pc").starts_with(&folder));
}

#[test]
fn a_target_takes_the_bodies_features_and_tests_of_the_one_that_it_extends() {
    let scratch = Scratch::with_targets(&["host"]);
    let own = "[[impl]]\ntarget = 'host'\nrequires = 'int128'\nbody = 'return x * 3;'\n";
    let test = "[[test]]\nreference = 'mpfr_mul_ui(result, x, 3, MPFR_RNDN);'\n[[test]]\ntarget = 'host'\nodd = 'x'\n";
    scratch.write(SPEC, format!("{TWICE}{own}{test}"));
    scratch.write("specs/targets/later.toml", "summary = 'Later.'\nextends = 'host'\n");
    scratch.clcgen(&["verify", "--as", "later", "--samples", "100"]).exits(0).says("2 passed");
    scratch.edit("specs/targets/later.toml", "'host'", "'host'\nfeatures = '-int128'");
    scratch.clcgen(&["verify", "--as", "later", "--samples", "100"]).exits(1);
}

#[test]
fn each_bad_key_is_refused_at_its_line() {
    let faults = [
        ("exports", "extends = \"hots\"\nexports", "part.toml:2:", "did you mean `host`?"),
        ("exports", "extends = \"part\"\nexports", "part.toml:2:", "itself extends a target"),
        ("[\"twice\"]", "[\"twise\"]", "part.toml:2:", "matches no public function"),
        ("default", "exports = \"twice\"\ndefault", "part.toml:8:", "already lists its exports"),
        ("default", "no_contraction = true\ndefault", "part.toml:6:", "makes no SPIR-V"),
        ("\"ours\"", "\"o urs\"", "part.toml:9:", "cannot name a marker"),
        ("vendor/", "../", "part.toml:10:", "cannot name a part of a path"),
        ("libclc.bc", "libclc.spv", "part.toml:10:", "unknown file"),
        ("config = \"part", "config = \"a;b", "part.toml:3:", "cannot name a package"),
    ];
    for (old, new, place, message) in faults {
        with_part().edit("specs/targets/part.toml", old, new).clcgen(&["generate"]).exits(2).says(place).says(message);
    }
}

#[test]
fn diff_and_explain_know_what_a_target_leaves_out() {
    let scratch = with_part();
    scratch.write("specs/abis/own.toml", "summary = 'Ours.'\ntargets = 'host'\n[names]\nown_twice = 'twice(float)'\n");
    scratch.commit().write("specs/math/third.toml", TWICE.replace("twice", "third"));
    let diff = |options: &[&str]| scratch.clcgen(&[&["diff", "--base", "HEAD"], options].concat()).exits(1);
    diff(&["--codegen"]).says("\n  host: 6 overloads added").says("No change reaches part");

    let of_part = "[[impl]]\ntarget = 'part'\nbody = 'return 2.0 * x;'\n[test]\nreference = 'mpfr_add(result, x, x, MPFR_RNDN);'\n";
    scratch.commit().write("specs/math/third.toml", TWICE.replace("twice", "third") + of_part);
    assert_eq!(diff(&["--accuracy", "--format", "json"]).json()["accuracy"], serde_json::json!([]));

    scratch.clcgen(&["explain", "other", "--target", "part"]).exits(2).says("no overload on part");
    let c_names =
        |target| scratch.clcgen(&["explain", "twice", "--target", target]).exits(0).stdout.contains("own_twice");
    assert!(c_names("host") && !c_names("part"));

    scratch.commit().edit("specs/targets/part.toml", "[\"twice\"]", "[\"other\"]");
    assert_eq!(diff(&["--format", "json"]).json()["breaking"], true);
    diff(&[]).says("part: 6 overloads removed").says("part: 6 overloads added");
    scratch.commit().edit("specs/targets/host.toml", "[[build]]\n", "[[build]]\nexports = ['twice', 'other']\n");
    diff(&[]).says("BREAKING host: 6 overloads no longer exported");
}
