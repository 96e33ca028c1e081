//! Builtins that only some targets have, or that only `opencl-c.h` declares.

use crate::support::Scratch;

const SPEC: &str = "specs/vendor/amd_bfm.toml";
const MASK: &str = r#"summary = "A mask."
signature = "gentype amd_bfm(gentype width, gentype offset)"
gentypes = "uint"
requires = "masks"

[[impl]]
body = "return (((gentype)1 << width) - 1) << offset;"
"#;

/// Two targets have the builtin, and clang declares it for a third as well.
fn workspace() -> Scratch {
    let scratch = Scratch::new();
    for (name, features) in [("first", "masks"), ("second", "masks"), ("third", "fma")] {
        let build = format!("name = \"{name}\"\ntriple = \"x86_64-linux-gnu\"\nmachines = {{ {name} = [] }}");
        let target = format!("summary = \"A target.\"\nfeatures = \"{features}\"\n[[build]]\n{build}\n");
        scratch.write(&format!("specs/targets/{name}.toml"), target);
    }
    scratch.write(SPEC, MASK);
    scratch
}

#[test]
fn a_vendors_builtin_is_linked_like_any_other_and_not_asked_of_a_target_without_its_feature() {
    let scratch = workspace();
    scratch.clcgen(&["verify", "amd_bfm", "--only", "coverage,linking"]).exits(0);
    scratch.edit(SPEC, "\"return ", "\"void __missing(void); __missing(); return ");
    scratch.clcgen(&["verify", "amd_bfm", "--only", "linking"]).exits(1).says("undefined: __missing");
}

#[test]
fn targets_that_agree_include_one_body() {
    let scratch = workspace();
    scratch.clcgen(&["generate"]).exits(0);
    assert!(scratch.read("out/clc/include/clc/vendor/clc_amd_bfm_def.inc").contains("<< offset"));
    for target in ["first", "second"] {
        let source = scratch.read(&format!("out/clc/lib/{target}/vendor/clc_amd_bfm.cl"));
        assert!(source.contains("<clc/vendor/clc_amd_bfm_def.inc>"), "{source}");
    }
    assert!(!scratch.path("out/clc/lib/third/vendor").exists());
}
