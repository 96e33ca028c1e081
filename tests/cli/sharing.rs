//! What stands once: constants, omissions, generic bodies, and a spec whatever its subfolder.

use crate::support::{SPEC, Scratch, TWICE, generated};
use std::fs;

const BODY: &str = "out/clc/lib/generic/math/clc_twice.inc";

#[test]
fn a_subfolder_changes_only_the_banners() {
    let scratch = generated();
    let code = || {
        Vec::from_iter(
            scratch
                .files("out")
                .into_iter()
                .map(|(path, text)| (path, String::from_utf8(text).unwrap().replace("math/family/", "math/"))),
        )
    };
    let before = code();
    fs::remove_file(scratch.path(SPEC)).unwrap();
    scratch.write("specs/math/family/twice.toml", TWICE).clcgen(&["generate"]).exits(0);
    assert_eq!(code(), before);
}

#[test]
fn a_file_replaces_the_standard_one_whatever_their_subfolders() {
    let scratch = Scratch::bare();
    scratch.write("specs/library.toml", "format = 1\nextends = \"standard\"\n");
    scratch.write("specs/math/frexp.cl", "*exp = 12345;\nreturn x;\n");
    let tanpi = "summary = \"Mine.\"\nsignature = \"gentype tanpi(gentype x)\"\ngentypes = \"float\"\n[[impl]]\nfile = \"tanpi.cl\"\n";
    scratch.write("specs/math/tanpi.toml", tanpi).clcgen(&["generate"]).exits(0);
    assert!(scratch.read("out/clc/lib/generic/math/clc_frexp.inc").contains("12345"));
    assert!(scratch.read("out/clc/include/clc/math/clc_tanpi.h").contains("Mine."));
}

#[test]
fn a_body_names_a_standard_constant_or_one_of_the_workspace() {
    let scratch = Scratch::new();
    scratch.write("specs/constants.toml", "\u{feff}bias = \" -0x1p-3 \"\r\n");
    scratch.write(SPEC, TWICE.replace("x + x", "{const.ln2} -{const.bias}")).clcgen(&["generate"]).exits(0);
    assert!(scratch.read(BODY).contains("__CLC_FP_LIT(0x1.62e42fefa39efp-1) - -__CLC_FP_LIT(0x1p-3)"));
    scratch
        .edit(SPEC, "bias", "bais")
        .clcgen(&["generate"])
        .exits(2)
        .says("twice.toml:6:")
        .says("did you mean `bias`?");
    scratch.write(SPEC, TWICE).write("specs/constants.toml", "bias = \"1; abort()\"\n");
    scratch.clcgen(&["generate"]).exits(2).says("specs/constants.toml:1:").says("is not a number");
}

#[test]
fn a_target_names_only_omissions_that_exist() {
    let scratch = Scratch::new();
    scratch.write("specs/targets/gpu.toml", "summary = \"A GPU.\"\nomissions = \"clocks\"\n");
    scratch.clcgen(&["generate"]).exits(2).says("specs/targets/gpu.toml:2:").says("did you mean `clock`?");
    scratch.write("specs/omissions.toml", "[clocks]\nnames = [\"tick*\"]\nreason = \"It has none.\"\n");
    scratch.clcgen(&["generate"]).exits(0);
}

#[test]
fn an_override_includes_the_generic_bodies_that_it_keeps() {
    let family = r#"summary = "Adds a constant."
signature = "TYPE add{k}(TYPE x)"
axes.k = ["1", "2"]
[[impl]]
body = "return x + 100{k};"
[[impl]]
target = "host"
where = { k = "2" }
body = "return x + 77;"
"#;
    let scratch = Scratch::with_targets(&["host"]);
    let by_type =
        family.replace("TYPE", "gentype").replace("axes", "gentypes = [\"int\", \"long\"]\nwidths = [1]\naxes")
            + "gentypes = \"long\"\n";
    scratch.write("specs/integer/add.toml", by_type);
    scratch.write("specs/integer/plain.toml", family.replace("TYPE", "uint"));
    let ir = scratch.build(&[]).ir("host/libclc.bc");
    let addend = |symbol: &str| {
        let function = ir.split("\ndefine ").find(|function| function.contains(&format!("@{symbol}("))).unwrap();
        function.lines().find(|line| line.contains(" add ")).unwrap().rsplit(' ').next().unwrap()
    };
    let symbols = ["_Z4add1i", "_Z4add1l", "_Z4add1j", "_Z4add2i", "_Z4add2l", "_Z4add2j"];
    assert_eq!(symbols.map(addend), ["1001", "1001", "1001", "1002", "77", "77"]);
    assert!(scratch.files("out/clc/lib/host").iter().all(|(_, text)| !String::from_utf8_lossy(text).contains("100")));
}
