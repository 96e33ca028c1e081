//! The look of the output: what the built-in templates give, and what a workspace's own can change.

use crate::support::{SPEC, Scratch, TWICE, checkout, standard};
use similar::{ChangeTag, TextDiff};

#[test]
fn a_workspace_renames_the_specifier_and_the_prefix() {
    let scratch = Scratch::with_builtins(&["frexp", "fast_two_sum"]);
    scratch
        .write("templates/names/define.tera", "ACME_DEF\r\n")
        .write("templates/names/internal_prefix.tera", " __acme_");
    scratch.write("templates/guard.tera", "ACME_{{ name | upper }}_H");
    scratch.build(&["-DLIBCLC_TARGETS_TO_BUILD=host"]);
    for (path, text) in scratch.files("out") {
        let text = String::from_utf8(text).unwrap();
        assert!(!text.contains("__clc_") && !text.contains("_CLC_DEF"), "{}", path.display());
    }
    assert!(scratch.read("out/clc/include/clc/math/clc_frexp.h").contains("#ifndef ACME_FREXP_H"));
    assert!(scratch.read("out/clc/lib/generic/math/clc_frexp.inc").contains("ACME_DEF __CLC_GENTYPE\n__acme_frexp("));
    assert!(scratch.exports("host/libclc.bc").iter().any(|symbol| symbol.starts_with("_Z5frexpf")));
    scratch.clcgen(&["verify", "frexp", "fast_two_sum"]).exits(0);
    scratch.clcgen(&["explain", "__acme_frexp", "--target", "host"]).exits(0).says("float __acme_frexp(float x");

    scratch.write("templates/names/define.tera", "two words");
    scratch.clcgen(&["generate"]).exits(2).says("templates/names/define.tera:1:").says("one C name");
}

#[test]
fn templates_spell_prototypes_and_conditions() {
    let scratch = Scratch::with_targets(&["host"]);
    let prototype = std::fs::read_to_string(checkout().join("templates/prototype.tera")).unwrap();
    scratch.write("templates/prototype.tera", prototype.replace("_CLC_OVERLOAD", "[[clang::overloadable]]"));
    scratch.write("templates/condition.tera", "#  if {{ test }}").write(SPEC, format!("widths = [1]\n{TWICE}"));
    assert_eq!(scratch.build(&[]).exports("host/libclc.bc"), ["_Z5twicef"]);
    let body = scratch.read("out/clc/lib/generic/math/clc_twice.inc");
    assert!(
        body.contains("#  if defined(__CLC_SCALAR)\n[[clang::overloadable]] _CLC_DEF float __clc_twice(float x) {"),
        "{body}"
    );
    scratch.write("templates/condition.tera", "").clcgen(&["generate"]).exits(2).says("it gives no text");
}

#[test]
fn a_condition_that_the_types_settle_is_left_out() {
    let body = "#if GENTYPE_BITS == 64\nx = 1;\n#elif 0 == 0 && (0 > 1 || GENTYPE_WIDTH > 2)\nx = 2;\n#ifdef A\nx = 3;\n#endif\n\
                #elif GENTYPE_BITS - 2 == 30\nx = 4;\n#else\n#ifdef B\nx = 5;\n#else\nx = 6;\n#endif\n#endif\nreturn x;";
    let scratch = Scratch::new();
    scratch.write(SPEC, TWICE.replace("\"return x + x;\"", &format!("'''{body}'''"))).clcgen(&["generate"]).exits(0);
    let folded = "{\n#if __CLC_VECSIZE_OR_1 > 2\n  x = 2;\n#ifdef A\n  x = 3;\n#endif\n#else\n  x = 4;\n#endif\n  return x;\n}\n";
    let text = scratch.read("out/clc/lib/generic/math/clc_twice.inc");
    assert!(text.ends_with(folded), "{text}");
}

#[test]
fn a_space_after_a_backslash_does_not_join_two_statements() {
    let body = "'''\n#define TWICE(v) \\ \n  ((v) + (v))\nreturn TWICE(x);'''";
    let scratch = Scratch::with_targets(&["host"]);
    scratch.write(SPEC, TWICE.replace("\"return x + x;\"", body));
    assert!(scratch.build(&[]).ir("host/libclc.bc").contains("fadd float"));
}

#[test]
fn clang_format_would_change_under_one_line_in_twenty() {
    let is_c = |path: &str| [".cl", ".inc", ".h"].iter().any(|extension| path.ends_with(extension));
    let files = Vec::from_iter(standard().tree.0.iter().filter(|(path, _)| is_c(path)));
    let scratch = Scratch::bare();
    files.iter().for_each(|(path, file)| _ = scratch.write(path, &file.text));
    let paths = files.iter().map(|(path, _)| path.as_str());
    scratch.run("clang-format-22", &Vec::from_iter(["--style=LLVM", "-i"].into_iter().chain(paths))).exits(0);
    let (mut lines, mut changed) = (0, 0);
    for (path, file) in files {
        let formatted = scratch.read(path);
        let diff = TextDiff::from_lines(&file.text, &formatted);
        let count = |tag| diff.iter_all_changes().filter(|change| change.tag() == tag).count();
        lines += file.text.lines().count();
        changed += count(ChangeTag::Delete).max(count(ChangeTag::Insert));
    }
    assert!(changed * 20 < lines, "{changed} of {lines}");
}

#[test]
fn the_manual_has_every_template() {
    let manual = std::fs::read_to_string(checkout().join("docs/templates.md")).unwrap();
    for (path, _) in standard().workspace.under("templates/") {
        assert!(manual.contains(&format!("`{path}`")), "{path}");
    }
}
