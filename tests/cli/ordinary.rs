//! Input as people write it: taken as it was meant, or refused by name, and never misread.

use crate::support::{CLCGEN, Ran, SPEC, Scratch, TWICE, generated};
use std::os::unix::fs::symlink;

fn with_body(body: &str) -> String {
    TWICE.replace("\"return x + x;\"", &format!("'''\n{body}'''"))
}

fn generates(spec: &str) -> Vec<(std::path::PathBuf, Vec<u8>)> {
    let scratch = Scratch::new();
    scratch.write(SPEC, spec).clcgen(&["generate"]).exits(0);
    scratch.files("out")
}

#[test]
fn qualifiers_stand_wherever_c_takes_them() {
    let with = |signature: &str| generates(&TWICE.replace("gentype twice(gentype x)", signature));
    let plain = with("gentype twice(gentype x, const global int *p)");
    for signature in [
        "const gentype twice(const gentype x, global const int *restrict p)",
        "gentype twice(gentype const x, int const __global *const p)",
        "gentype twice(private gentype x, global int const *__restrict__ volatile p)",
    ] {
        assert!(with(signature) == plain, "{signature}");
    }
    let scratch = Scratch::new();
    scratch
        .write(SPEC, TWICE.replace("(gentype", "(global gentype"))
        .clcgen(&["generate"])
        .exits(2)
        .says("expected `*`");
}

#[test]
fn a_misspelt_axis_or_field_is_refused_wherever_it_stands() {
    let family =
        TWICE.replace("twice(", "twice{op}(").replace("[[impl]]", "axes.op = { _a = { sign = \"-\" } }\n[[impl]]");
    let scratch = Scratch::new();
    let faults = [
        ("x + x", "{op.sing}x"),
        ("x + x", "{opp.sign}x"),
        ("x + x", "{ op.sign }x"),
        ("x + x", "{Op.sign}x"),
        ("\"return x + x;\"", "\"return x;\"\n[test]\ncases = \"1 -> {op.sing}1\""),
    ];
    for (old, new) in faults {
        scratch.write(SPEC, family.replace(old, new));
        scratch.clcgen(&["generate"]).exits(2).says("specs/math/twice.toml:").says("did you mean `op.sign`?");
    }
    scratch.write(SPEC, format!("{family}preamble = \"#define S {{op.sign}}\""));
    scratch.clcgen(&["generate"]).exits(2).says("no axis is filled in here");
    generates(&family.replace("return x + x;", "gentype o = x, all[] = {o}; /* {op.x} */ return all[0];"));
}

#[test]
fn each_branch_of_a_condition_may_open_the_same_block() {
    let body = "#if GENTYPE_WIDTH == 1\nif (x > 0) {\n#else\nif (x.x > 0) {\n#endif\n  return x;\n}\nreturn -x;";
    Scratch::with_targets(&["host"]).write(SPEC, with_body(body)).build(&[]);
    let scratch = Scratch::new();
    scratch.write(SPEC, with_body(&body.replace("\n}", ""))).clcgen(&["generate"]).exits(2).says("is never closed");
}

#[test]
fn one_string_does_for_a_list_in_a_target() {
    let target = r#"summary = "A GPU."
upstream_folders = ["gpu"]
[[build]]
name = "gpu"
flags = ["-Wno-psabi"]
library_flags = ["-DA"]
arch_flags.x86 = ["-DB"]
machines.small = ["-DC"]
[[omit]]
names = ["clock_read_*"]
reason = "It has none."
"#;
    let scratch = Scratch::new();
    scratch.write("specs/targets/gpu.toml", target).clcgen(&["generate"]).exits(0);
    scratch
        .write("specs/targets/gpu.toml", target.replace("[\"", "\"").replace("\"]", "\""))
        .clcgen(&["check"])
        .exits(0);
    scratch
        .edit("specs/targets/gpu.toml", "-DA", "-DA -DD")
        .clcgen(&["check"])
        .exits(2)
        .says("this would be one argument");
}

#[test]
fn one_string_does_for_a_types_qualifiers() {
    let scratch = Scratch::new();
    scratch.write(SPEC, TWICE.replace("gentype x)", "gentype x, shiny queue_t queue)"));
    scratch.write("specs/types.toml", "queue_t = { qualifiers = \"shiny\" }").clcgen(&["generate"]).exits(0);
    scratch.write("specs/types.toml", "queue_t = { qualifiers = 1 }").clcgen(&["check"]).exits(2).says("or a list");
}

#[test]
fn a_template_may_have_a_chain_of_any_length() {
    let scratch = Scratch::new();
    let chain = format!("{{% if false %}}{}{{% else %}}LAST{{% endif %}}", "{% elif false %}".repeat(20_000));
    scratch.write("templates/guard.tera", chain).write(SPEC, TWICE).clcgen(&["generate"]).exits(0);
    assert!(scratch.read("out/clc/include/clc/math/clc_twice.h").contains("#ifndef LAST"));
}

#[test]
fn cmake_builds_under_an_odd_path_or_says_what_it_may_not_hold() {
    let scratch = Scratch::with_targets(&["host"]);
    scratch.write(SPEC, TWICE).clcgen(&["generate"]).exits(0);
    let configure = |folder: &str| {
        std::fs::create_dir(scratch.path(folder)).unwrap();
        scratch.run("cp", &["-r", "out", folder]).exits(0);
        scratch.run("cmake", &["-S", &format!("{folder}/out"), "-B", &format!("{folder}/build"), "-G", "Ninja"])
    };
    for folder in ["a$b", "o'b & [c]"] {
        configure(folder).exits(0);
        let build = || scratch.run("ninja", &["-C", &format!("{folder}/build")]).exits(0);
        build();
        build().says("no work to do");
        scratch.edit(&format!("{folder}/out/clc/lib/generic/math/clc_twice.inc"), "x + x", "x");
        build().says("clc_twice.bc");
    }
    for folder in ["a;b", "a#b", "a[b"] {
        configure(folder).exits(1).says("CMake cannot build");
    }
}

#[test]
fn one_string_does_for_a_list_in_a_spec() {
    let spec = TWICE.replace("twice(gentype x)", "twice{k}(gentype x, const int *p)");
    let spec = spec.replace("[[impl]]", "address_spaces = [\"global\"]\naxes.k = [\"_a\"]\n[[impl]]");
    assert!(generates(&spec) == generates(&spec.replace("[\"", "\"").replace("\"]", "\"")));
}

#[test]
fn a_body_calls_what_its_preamble_defines() {
    let scratch = Scratch::with_builtins(&["fabs"]);
    let preamble =
        "preamble = '''\nstatic float one(void) { return 1; }\n#define two(x) (2 * (x))\n#define SIZE(x) fabs(x)'''";
    scratch.write(SPEC, TWICE.replace("x + x", "two(fabs(x)) * one()") + preamble);
    scratch.build(&["-DLIBCLC_TARGETS_TO_BUILD=host"]);
    assert!(scratch.read("out/clc/lib/generic/math/clc_twice.inc").contains("two(__clc_fabs(x)) * one()"));
}

#[test]
fn an_editors_lock_is_skipped_and_a_file_that_is_not_read_is_named() {
    let scratch = generated();
    symlink("someone@somewhere.123", scratch.path("specs/math/.#twice.toml")).unwrap();
    scratch.write("specs/math/twice.toml~", "").write("specs/README.md", "");
    assert_eq!(scratch.clcgen(&["check"]).exits(0).stderr, "");

    scratch.write("templates/baner.tera", "").write("templates/header.h", "");
    scratch.write("specs/math/a.TOML", TWICE).write("specs/math/b.toml.txt", TWICE).write("templates/unit", "");
    for verb in ["generate", "list"] {
        let ran =
            scratch.clcgen(&[verb]).exits(0).says("nothing uses templates/baner.tera; did you mean `banner.tera`?");
        let ran = ran
            .says("nothing uses templates/header.h; did you mean `header.h.tera`?")
            .says("templates/unit is not read");
        ran.says("specs/math/a.TOML is not read").says("specs/math/b.toml.txt is not read");
    }
}

#[test]
fn a_base_is_read_through_a_linked_folder_and_not_from_a_submodule() {
    let scratch = Scratch::new();
    scratch.write("shared/math/twice.toml", TWICE);
    symlink("../shared/math", scratch.path("specs/math")).unwrap();
    scratch.commit().clcgen(&["diff", "--base", "HEAD"]).exits(0).says("No difference");
    scratch.edit(SPEC, "x + x", "x").clcgen(&["diff", "--base", "HEAD"]).exits(1).says("6 overloads changed");

    let entry = format!("160000,{},specs/common", "1".repeat(40));
    std::fs::create_dir(scratch.path("specs/common")).unwrap();
    scratch.run("git", &["update-index", "--add", "--cacheinfo", &entry]).exits(0);
    scratch.commit().clcgen(&["diff", "--base", "HEAD"]).exits(2).says("specs/common is a submodule");
}

#[test]
fn a_base_is_read_under_a_git_hook() {
    let scratch = Scratch::bare();
    scratch.write("lib/specs/library.toml", "format = 1").write("lib/specs/math/twice.toml", TWICE).commit();
    let mut command = scratch.command(CLCGEN);
    command.env("GIT_DIR", scratch.path(".git")).args(["--root", "lib", "diff", "--base", "HEAD"]);
    Ran::from(&mut command).exits(0).says("No difference");
}
