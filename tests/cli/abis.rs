//! What a build exports: the ABIs' files, a list of exports, and public bodies.

use crate::support::{SPEC, Scratch, TWICE};

const ABI: &str = "specs/abis/acme.toml";
const ACME: &str = r#"summary = "Acme's names."
output = "acme.10.bc"
targets = "host"

[names]
acme_twice = "twice(float)"
acme_twice_pair = "twice(float2)"
acme_split = "frexp(half, int *)"
"#;

fn workspace() -> Scratch {
    let scratch = Scratch::with_builtins(&["frexp"]);
    scratch.write(SPEC, TWICE).write(ABI, ACME);
    scratch
}

#[test]
fn an_abi_of_three_names_builds_into_its_own_file_on_its_own_targets() {
    let scratch = workspace();
    scratch.build(&["-DLIBCLC_TARGETS_TO_BUILD=host;spirv32"]);
    assert_eq!(scratch.exports("host/acme.10.bc"), ["acme_split", "acme_twice", "acme_twice_pair"]);
    assert!(scratch.ir("host/acme.10.bc").contains("fadd <2 x float>"));
    assert!(!scratch.path("build/lib/spirv32/acme.10.bc").exists());
    assert!(scratch.exports("host/libm.bc").iter().all(|name| !name.contains("acme")));
    assert!(!scratch.read("out/clc/include/clc/device_math.h").contains("acme"));

    scratch.commit().edit(ABI, "acme_twice =", "acme_double =");
    scratch.clcgen(&["diff", "--base", "HEAD"]).exits(1).says("1 C name removed: acme_twice");
}

const SHAPED: &str = r#"summary = "Acme's names, as its own compiler has them."
targets = "amdgpu"
address_space = "private"
linkage = "linkonce_odr"
inline = true

[axes.type]
float = { suffix = "f32" }
double = { suffix = "f64" }

[names]
"acme_split_{type.suffix}" = "frexp({type})"
"acme_both_{type.suffix}" = { calls = "frexp({type})", result = "struct" }
acme_wide = { calls = "twice(float)", result = "double" }
"#;

#[test]
fn an_abi_shapes_its_names_and_verify_calls_them_so() {
    let scratch = workspace();
    scratch.write(ABI, SHAPED).build(&["-DLIBCLC_TARGETS_TO_BUILD=amdgcn-amd-amdhsa"]);
    let file = "amdgcn-amd-amdhsa/acme.bc";
    let ir = scratch.ir(file);
    let head =
        |name: &str| ir.lines().find(|line| line.starts_with("define linkonce_odr") && line.contains(name)).unwrap();
    assert!(head("@acme_split_f64(").contains("ptr addrspace(5)") && !head("@acme_both_f64(").contains("ptr"));
    assert!(head("@acme_both_f32(").contains("[2 x i32]") && head("@acme_wide(").contains("double"));
    assert!(ir.contains("alwaysinline"));

    let verify = ["verify", "--samples", "100", "--library", &format!("build/lib/{file}")];
    scratch.clcgen(&verify).exits(1).says("no [test] with a reference or a probe covers `acme_wide`");
    scratch.write(SPEC, format!("{TWICE}[test]\nreference = \"mpfr_mul_ui(result, x, 2, MPFR_RNDN);\"\n"));
    scratch.clcgen(&verify).exits(0);
    scratch.edit("specs/math/representation/frexp.toml", "? power : 0", "? power + 1 : 0");
    scratch.clcgen(&verify).exits(1).says("the C name of frexp");
}

#[test]
fn a_bad_shape_is_refused_at_its_line() {
    let scratch = workspace();
    let many =
        format!("[axes]\na = [{0}]\nb = [{0}]\n[names]\n\"x{{a}}{{b}}\" = \"twice(float)\"", "\"x\",".repeat(101));
    let faults = [
        ("\"private\"", "\"privat\"", ":3:", "did you mean `private`?"),
        ("linkonce_odr", "linkonce", ":4:", "unknown linkage"),
        ("inline = true", "opt_flags = \"-a;b\"", ":5:", "CMake cannot pass this on"),
        ("split_{type.suffix}", "split_{type.sufix}", ":12:", "did you mean `type.suffix`?"),
        ("split_{type.suffix}", "split", ":12:", "unknown axis `type`"),
        ("\"frexp({type})\"", "[]", ":12:", "names no overload"),
        ("\"double\" }", "\"struct\" }", ":14:", "it has no output"),
        ("\"double\" }", "\"real\" }", ":14:", "unknown result"),
        ("twice(float)", "twice(float2)", ":14:", "only a scalar is converted"),
        ("[names]", &many, ":15:", "more than 10000 names"),
    ];
    for (old, new, line, message) in faults {
        scratch.write(ABI, SHAPED.replacen(old, new, 1));
        scratch.clcgen(&["generate"]).exits(2).says(&format!("{ABI}{line}")).says(message);
    }
}

#[test]
fn a_standard_abi_lacks_the_names_that_a_replaced_spec_does() {
    let scratch = Scratch::new();
    scratch.write("specs/library.toml", "format = 1\nextends = \"standard\"\n");
    scratch.write("specs/math/fdim.toml", TWICE.replace("twice", "fdim")).clcgen(&["generate"]).exits(0);
    let source = scratch.read("out/ocml/lib/generic/math/fdim.cl");
    assert!(source.contains("__ocml_fdim_f32") && !source.contains("__ocml_fdim_f64"));
}

#[test]
fn libm_takes_names_from_its_file_and_from_the_libm_key() {
    let scratch = Scratch::with_targets(&["host"]);
    scratch.write(SPEC, format!("libm = \"twice\"\n{TWICE}"));
    scratch.write("specs/abis/libm.toml", "summary = \"C.\"\nnames.doubledf = \"twice(float)\"\n");
    assert_eq!(scratch.build(&[]).exports("host/libm.bc"), ["doubledf", "twicef"]);
    assert!(scratch.read("out/clc/include/clc/device_math.h").contains("float doubledf(float x);"));
    scratch.edit("specs/abis/libm.toml", "doubledf", "twicef");
    scratch.clcgen(&["generate"]).exits(2).says("two functions have the C name `twicef`");
}

#[test]
fn a_bad_entry_is_refused_at_its_line() {
    let scratch = workspace();
    let faults = [
        ("twice(float)", "twise(float)", ":6:", "did you mean `twice`?"),
        ("twice(float)", "twice(double)", ":6:", "there is no overload"),
        ("twice(float)", "twice", ":6:", "could be 6 overloads"),
        ("acme_twice =", "\"acme twice\" =", ":6:", "is not a C name"),
        ("acme.10.bc", "libclc.bc", ":2:", "cannot name this ABI's file"),
        ("acme.10.bc", "../acme.bc", ":2:", "must stay in its folder"),
        ("\"host\"", "\"hots\"", ":3:", "did you mean `host`?"),
    ];
    for (old, new, line, message) in faults {
        scratch.write(ABI, ACME).edit(ABI, old, new);
        scratch.clcgen(&["generate"]).exits(2).says(&format!("{ABI}{line}")).says(message);
    }
    scratch.write(ABI, ACME).write(SPEC, format!("targets = \"amdgpu\"\n{TWICE}"));
    scratch.clcgen(&["generate"]).exits(2).says("`twice` does not exist on host");
}

#[test]
fn a_build_exports_only_what_it_lists() {
    let scratch = Scratch::with_targets(&["host"]);
    for name in ["twice", "twice2", "half_a", "half_b"] {
        scratch.write(&format!("specs/math/{name}.toml"), format!("widths = [1]\n{}", TWICE.replace("twice", name)));
    }
    scratch.edit("specs/targets/host.toml", "[[build]]", "[[build]]\nexports = [\"twice\", \"half_*\"]");
    assert_eq!(scratch.build(&[]).exports("host/libclc.bc"), ["_Z5twicef", "_Z6half_af", "_Z6half_bf"]);
    scratch.edit("specs/targets/host.toml", "\"twice\", ", "");
    assert_eq!(scratch.build(&[]).exports("host/libclc.bc"), ["_Z6half_af", "_Z6half_bf"]);
    scratch.edit("specs/targets/host.toml", "half_*", "twise");
    scratch.clcgen(&["generate"]).exits(2).says("`twise` matches no public function").says("did you mean `twice`?");
}

#[test]
fn a_public_body_serves_callers_and_leaves_other_bodies_the_internal_one() {
    let test = |factor: u8| format!("[test]\nreference = \"mpfr_mul_ui(result, x, {factor}, MPFR_RNDN);\"\n");
    let public = "[[impl]]\npublic = true\ntarget = \"host\"\nwidths = [1]\nbody = \"return twice(twice(x));\"\n";
    let scratch = Scratch::with_targets(&["host", "spirv"]);
    scratch.write(SPEC, format!("widths = [1]\n{TWICE}{public}{}", test(4)));
    scratch.write(
        "specs/math/again.toml",
        TWICE.replace("twice", "again").replace("x + x", "twice(x)").replace("gentypes", "widths = [1]\ngentypes")
            + &test(2),
    );
    scratch.clcgen(&["verify"]).exits(0);
    scratch.clcgen(&["verify", "twice", "--as", "spirv"]).exits(1);

    scratch.edit(SPEC, "widths = [1]\nsummary", "widths = [1, 2]\nsummary");
    scratch.build(&["-DLIBCLC_TARGETS_TO_BUILD=host;spirv32"]);
    assert_eq!(scratch.exports("host/libclc.bc"), ["_Z5againf", "_Z5twiceDv2_f", "_Z5twicef"]);
    let additions = |library| scratch.ir(library).matches("fadd").count();
    assert_eq!(additions("host/libclc.bc"), additions("spirv32/libclc.bc") + 1);
}
