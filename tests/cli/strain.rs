//! `generate` on a machine that fails it, and on specs at and past the limits.

use crate::support::{CLCGEN, Ran, SPEC, Scratch, TWICE, generated};
use crate::trees::{Dialect, libclc};
use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};
use std::process::Stdio;

const BODY: &str = "out/clc/lib/generic/math/clc_twice.inc";

fn with_body(body: &str) -> String {
    TWICE.replace("\"return x + x;\"", &format!("'''\n{body}'''"))
}

/// `spec`, as a family of this many members.
fn family(spec: &str, members: usize) -> String {
    let values: Vec<String> = (0..members).map(|value| value.to_string()).collect();
    spec.replace("twice(", "twice_{k}(").replace("[[impl]]", &format!("axes.k = {values:?}\n[[impl]]"))
}

/// Limits files to 512 bytes. A longer write kills the run or, with `trap`, fails just as on a full disk.
fn with_no_room(scratch: &Scratch, trap: &str, arguments: &[&str]) -> Ran {
    scratch.run("sh", &[&["-c", &format!("{trap} ulimit -f 1; exec \"$0\" \"$@\""), CLCGEN], arguments].concat())
}

#[test]
fn a_failed_write_changes_no_file() {
    let scratch = generated();
    let before = scratch.files("out");
    scratch.edit(SPEC, "Doubles x.", "Adds x to x.").edit(SPEC, "return", &format!("{}return", "x = x;".repeat(200)));
    with_no_room(&scratch, "trap '' XFSZ;", &["generate"]).exits(2).says("cannot write");
    assert_eq!(scratch.files("out"), before);
}

#[test]
fn init_can_be_run_again_after_a_failed_write() {
    let scratch = Scratch::bare();
    with_no_room(&scratch, "trap '' XFSZ;", &["init", "."]).exits(2).says("cannot write");
    assert_eq!(scratch.files(""), []);
    fs::create_dir_all(scratch.path("specs/math")).unwrap();
    scratch.clcgen(&["init", ".", "--empty"]).exits(0);
}

#[test]
fn a_killed_run_leaves_whole_files_and_the_next_one_tidies_up() {
    let scratch = generated();
    let before = scratch.files("out");
    scratch.edit(SPEC, "return", &format!("{}return", "x = x;".repeat(200)));
    assert_eq!(with_no_room(&scratch, "", &["generate"]).code, None, "the signal kills it in mid-write");
    let after = scratch.files("out");
    assert!(after.len() > before.len() && before.iter().all(|file| after.contains(file)));

    scratch.clcgen(&["generate"]).exits(0);
    assert_eq!(scratch.files("out").len(), before.len());
}

#[test]
fn each_verb_that_writes_can_be_killed_and_run_again() {
    let (source, workspace) = (libclc(Dialect::Sources), generated());
    workspace.edit(SPEC, "return", &format!("{}return", "x = x;".repeat(200)));
    let (source, workspace) = (source.root().to_str().unwrap(), workspace.root().to_str().unwrap());
    type Folder = fn() -> Scratch;
    let verbs: [(&[&str], Folder); 4] = [
        (&["init", "."], Scratch::bare),
        (&["import", "--from", source, "."], Scratch::bare),
        (&["--root", workspace, "export", "--into", ".", "twice"], || libclc(Dialect::Sources)),
        (&["schema", "--write"], Scratch::new),
    ];
    for (verb, folder) in verbs {
        let (calm, killed) = (folder(), folder());
        calm.clcgen(verb).exits(0);
        assert_eq!(with_no_room(&killed, "", verb).code, None, "{verb:?} is killed in mid-write");
        killed.clcgen(verb).exits(0);
        assert!(killed.files("") == calm.files(""), "{verb:?}");
    }
}

#[test]
fn runs_at_the_same_time_agree() {
    let scratch = Scratch::new();
    scratch.write(SPEC, TWICE);
    let start = |_| scratch.command(CLCGEN).arg("generate").stdout(Stdio::null()).spawn().unwrap();
    for mut child in (0..4).map(start).collect::<Vec<_>>() {
        assert!(child.wait().unwrap().success());
    }
    scratch.clcgen(&["check"]).exits(0);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let scratch = generated();
    assert_eq!(Ran::from(scratch.command(CLCGEN).arg("list").stdout(writer)).exits(0).stderr, "");
}

#[test]
fn a_full_standard_output_is_an_error() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let scratch = generated();
    Ran::from(scratch.command(CLCGEN).arg("list").stdout(full)).exits(2).says("cannot print: No space left");
}

#[test]
fn a_read_only_output_is_refused_and_can_still_be_checked() {
    let scratch = generated();
    let before = scratch.files("out");
    scratch.run("chmod", &["-R", "a-w", "out"]).exits(0);
    let run = |verb| match fs::metadata(scratch.root()).unwrap().uid() {
        // Root writes anywhere until it gives that power up.
        0 => scratch.run("setpriv", &["--bounding-set=-dac_override", "--inh-caps=-all", CLCGEN, verb]),
        _ => scratch.clcgen(&[verb]),
    };
    run("generate").exits(0).says("0 changed");
    scratch.edit(SPEC, "x + x", "x");
    run("check").exits(1).says("changed");
    run("generate").exits(2).says("clc_twice.inc: Permission denied");
    assert_eq!(scratch.files("out"), before);
    scratch.run("chmod", &["-R", "u+w", "out"]).exits(0);
}

#[test]
fn an_output_that_is_no_folder_is_left_alone() {
    let scratch = Scratch::new();
    scratch.write("out", "mine").clcgen(&["generate"]).exits(2).says("cannot create");
    assert_eq!(scratch.read("out"), "mine");
    fs::remove_file(scratch.path("out")).unwrap();
    symlink("nowhere", scratch.path("out")).unwrap();
    scratch.clcgen(&["generate"]).exits(2).says("cannot create");
    assert!(!scratch.path("nowhere").exists());
}

#[test]
fn a_loop_of_links_among_the_specs_is_named() {
    let scratch = generated();
    symlink("..", scratch.path("specs/math/again")).unwrap();
    scratch.clcgen(&["generate"]).exits(2).says("loop").says("specs/math/again");
}

#[test]
fn every_kind_of_line_end_gives_the_same_body() {
    let scratch = generated();
    scratch.edit(SPEC, "body = \"return x + x;\"", "file = \"twice.cl\"");
    for end in ["\n", "\r\n", "\r"] {
        scratch
            .write("specs/math/twice.cl", format!("// Exact.{end}return 2.0 * x;{end}"))
            .clcgen(&["generate"])
            .exits(0);
        assert!(scratch.read(BODY).ends_with("  // Exact.\n  return __CLC_FP_LIT(2.0) * x;\n}\n"), "{end:?}");
    }
}

#[test]
fn a_function_with_no_result_may_have_an_empty_body() {
    let scratch = Scratch::new();
    scratch.write(SPEC, with_body("").replace("gentype twice", "void twice")).clcgen(&["generate"]).exits(0);
    assert!(scratch.read(BODY).ends_with(" x) {}\n"), "{}", scratch.read(BODY));
}

#[test]
fn a_table_near_the_size_limit_is_laid_out_whole() {
    let rows = "0x1.234567p-3f, 0x1.234567p-3f, 0x1.234567p-3f,\n".repeat(20_000);
    let scratch = Scratch::new();
    scratch
        .write(SPEC, with_body(&format!("const float t[] = {{\n{rows}}};\nreturn x * t[0];")))
        .clcgen(&["generate"])
        .exits(0);
    let body = scratch.read(BODY);
    assert_eq!(body.matches("0x1.234567p-3f").count(), 60_000);
    assert!(body.lines().all(|line| line.len() <= 80));
}

#[test]
fn a_family_may_be_as_large_as_the_limit_and_no_larger() {
    let scratch = Scratch::new();
    scratch.write(SPEC, family(TWICE, 2000)).clcgen(&["list"]).exits(0).says("12000 overloads");
    scratch.write(SPEC, family(TWICE, 2001)).clcgen(&["list"]).exits(2).says("more than 2000 functions");
}

#[test]
fn each_limit_is_named_with_a_place() {
    let axes = |axes: &str, spec: &str| spec.replace("[[impl]]", &format!("{axes}\n[[impl]]"));
    let long_value = format!("axes.a = [{:?}]", "x + ".repeat(50_000));
    let many_axes: String = (0..101).map(|axis| format!("axes.a{axis} = [\"\"]\n")).collect();
    let parameters: String = (0..100).map(|index| format!(", gentype p{index}")).collect();
    for (spec, message) in [
        (family(&with_body(&"x = x + x;\n".repeat(1000)), 2000), "bodies multiply to more than 4 MiB"),
        (axes(&long_value, &with_body(&"{a}".repeat(100_000))), "bodies multiply to more than 4 MiB"),
        (axes(&long_value, &family(TWICE, 2000)), "values multiply to more than 4 MiB"),
        (axes(&many_axes, TWICE), "more than 100 axes and fields"),
        (TWICE.replace("gentype x", &format!("gentype x{parameters}")), "longer than 1000 bytes"),
        (TWICE.to_owned() + &"[[impl]]\nbody = \"return x;\"\n".repeat(1000), "more than 1000 `[[impl]]`"),
        (with_body(&"(".repeat(100_000)), "nest deeper than 256"),
        (format!("a = {}", "[".repeat(100_000)), "recursion"),
    ] {
        let scratch = Scratch::new();
        scratch.write(SPEC, spec).clcgen(&["generate"]).exits(2).says(message).says("specs/math/twice.toml:");
        assert!(!scratch.path("out").exists());
    }
}

#[test]
fn a_body_that_is_wrong_throughout_gets_a_short_report() {
    let body: String = (0..30_000).map(|index| format!("x = lost{index}(x);\n")).collect();
    Scratch::new().write(SPEC, with_body(&body)).clcgen(&["generate"]).exits(2).says("`lost0`").says("\n20 errors");
}
