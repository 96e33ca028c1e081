//! `export`, into small trees that have the shape of upstream's.

use crate::import::export;
use crate::support::{Scratch, TWICE};
use crate::trees::{DIALECTS, Dialect, changed_files, functions, libclc};
use std::fs;

const GENERIC_LIST: &str = "clc/lib/generic/CMakeLists.txt";
const SOURCE: &str = "clc/lib/generic/math/clc_twice.cl";
const FLOATS: &str = "[\"floats\"]";

/// `twice` has a C name and overrides. It calls a helper, and a `fabs` that has the tree's code.
fn workspace() -> Scratch {
    let scratch = Scratch::with_targets(&["host", "nvptx", "spirv"]);
    let own = "[[impl]]\ntarget = [\"host\", \"nvptx\"]\nbody = \"return 2.0 * x;\"\n";
    let twice = TWICE.replace("x + x", "fabs(x) + same(x)").replace("gentypes", "libm = \"twice\"\ngentypes");
    let same = TWICE.replace("twice", "same").replace("x + x", "x + GENTYPE_MIN");
    let fabs =
        TWICE.replace("twice", "fabs").replace("[\"float\"]", FLOATS).replace("x + x", "__builtin_elementwise_abs(x)");
    scratch.write("specs/math/twice.toml", twice + own).write("specs/math/fabs.toml", fabs);
    scratch.write("specs/math/same.toml", same.replace("gentypes", "helper = true\ngentypes"));
    scratch
}

#[test]
fn a_builtin_goes_in_with_what_the_tree_lacks_in_each_dialect() {
    for dialect in DIALECTS {
        let (scratch, tree, list) = (workspace(), libclc(dialect), dialect.list("clc/lib/generic"));
        let (before, generic) = (tree.files(""), tree.read(&list));
        let printed =
            export(&scratch, &tree, &["twice"]).exits(0).stdout.replace(tree.root().to_str().unwrap(), "TREE");
        let printed = printed.replace(dialect.nvptx_folder(), "nvptx").replace("SOURCES", "CMakeLists.txt");
        insta::allow_duplicates! {
            insta::assert_snapshot!("exported_files", printed);
        }
        assert!(printed.starts_with(&format!("{} files for twice", changed_files(&tree, &before).len())));
        let indent = if dialect == Dialect::Sources { "" } else { "  " };
        let longer = generic.replace("peek.cl\n", &format!("peek.cl\n{indent}math/clc_same.cl\n"));
        assert_eq!(tree.read(&list), longer.replace("thrice.cl\n", &format!("thrice.cl\n{indent}math/clc_twice.cl\n")));
        let pick = if dialect == Dialect::Sources { "\n../generic/math/twice.cl\n" } else { "\n  math/twice.cl\n)" };
        assert!(tree.read(&dialect.list("opencl/lib/spirv")).contains(pick));
        assert!(tree.read(SOURCE).contains("// Part of the LLVM Project"));

        let after = tree.files("");
        export(&scratch, &tree, &["twice"]).exits(0).says("is up to date");
        assert_eq!(tree.files(""), after);
    }
}

#[test]
fn what_it_writes_builds_with_the_macros_of_llvm_21() {
    let (scratch, tree) = (workspace(), libclc(Dialect::Sources));
    let signed = "[[impl]]\ngentypes = \"signed\"\nbody = \"return -x;\"\n";
    scratch.write("specs/integer/odd.toml", TWICE.replace("twice", "odd").replace("float", "integers") + signed);
    export(&scratch, &tree, &["twice", "odd"]).exits(0);
    let functions = functions(&tree, "");
    assert!(functions["_Z5twicef"].contains("llvm.fabs") && !functions.contains_key("_Z5twiced"));
    assert!(functions["_Z3oddi"].contains(" sub ") && functions["_Z3oddj"].contains(" shl "));
}

#[test]
fn a_callee_that_may_differ_goes_along_under_another_name() {
    let (scratch, tree) = (workspace(), libclc(Dialect::Newer));
    scratch.edit("specs/math/fabs.toml", "elementwise_abs", "elementwise_ceil");
    let theirs = tree.read("clc/lib/generic/math/clc_fabs.cl");
    export(&scratch, &tree, &["twice"]).exits(0).says("fabs, as gen_fabs: twice calls it, and the checkout's may give");
    assert_eq!(tree.read("clc/lib/generic/math/clc_fabs.cl"), theirs);
    let functions = functions(&tree, "");
    assert!(functions["_Z5twicef"].contains("llvm.ceil") && functions["_Z4fabsf"].contains("llvm.fabs"));

    // The same generic code is not enough, if a target overrides it.
    let (scratch, tree) = (workspace(), libclc(Dialect::Newer));
    tree.write("clc/lib/amdgpu/math/clc_fabs.cl", "").edit(
        "clc/lib/amdgpu/CMakeLists.txt",
        "FILES",
        "FILES math/clc_fabs.cl",
    );
    export(&scratch, &tree, &["twice", "fabs", "--force"])
        .exits(0)
        .says("as gen_fabs")
        .says("clc_fabs.cl still overrides");
}

#[test]
fn a_callee_of_one_targets_body_brings_only_what_that_target_runs() {
    let (scratch, tree) = (workspace(), libclc(Dialect::Newer));
    let own = "[[impl]]\ntarget = [\"nvptx\", \"spirv\"]\nbody = \"return -x;\"\n";
    scratch.write("specs/math/same.toml", scratch.read("specs/math/same.toml") + own);
    scratch.edit("specs/math/twice.toml", " + same(x)", "").edit("specs/math/twice.toml", "2.0 * x", "same(x)");
    let before = tree.files("");
    export(&scratch, &tree, &["twice"]).exits(0);
    let sources = Vec::from_iter(changed_files(&tree, &before).into_iter().filter(|path| path.ends_with("same.cl")));
    assert_eq!(sources, ["clc/lib/nvptx/math/clc_same.cl"]);
}

#[test]
fn a_source_that_divides_gets_its_option_where_the_dialect_keeps_them() {
    let option = "-cl-fp32-correctly-rounded-divide-sqrt";
    let top = "  ${CMAKE_CURRENT_SOURCE_DIR}/clc/lib/generic/math";
    let expected = [
        (
            "CMakeLists.txt",
            format!(
                "set_source_files_properties(\n{top}/clc_same.cl\n{top}/clc_twice.cl\n  PROPERTIES COMPILE_OPTIONS {option}\n)\n"
            ),
        ),
        (
            GENERIC_LIST,
            format!(
                "libclc_configure_source_options(${{CMAKE_CURRENT_SOURCE_DIR}} {option}\n  math/clc_same.cl\n  math/clc_twice.cl\n)\n"
            ),
        ),
        (GENERIC_LIST, format!("libclc_set_source_options({option}\n  math/clc_same.cl\n  math/clc_twice.cl\n)\n")),
    ];
    for (dialect, (path, call)) in DIALECTS.into_iter().zip(expected) {
        let (scratch, tree) = (workspace(), libclc(dialect));
        export(scratch.edit("specs/math/same.toml", "x + ", "x / "), &tree, &["same"]).exits(0);
        export(scratch.edit("specs/math/twice.toml", ") + ", ") / "), &tree, &["twice"]).exits(0);
        let text = tree.read(path);
        assert!(text.split("foreach").next().unwrap().contains(&call), "{text}");
        export(&scratch, &tree, &["twice"]).exits(0).says("is up to date");
    }
}

#[test]
fn a_family_comes_apart_where_the_tree_has_it_apart() {
    let (scratch, tree) = (workspace(), libclc(Dialect::Older));
    let family = TWICE.replace("twice", "{name}") + "[axes]\nname = [\"double_up\", \"thrice\"]\n";
    scratch.write("specs/math/double_up.toml", family);
    export(&scratch, &tree, &["double_up"]).exits(0);
    assert!(tree.read("clc/lib/generic/math/clc_thrice.cl").contains("FACTOR"));
    export(&scratch, &tree, &["thrice", "--force"]).exits(0);
    let functions = functions(&tree, "");
    assert!(functions["_Z9double_upf"].contains("fadd") && functions["_Z6thricef"].contains("fadd"));
}

#[test]
fn a_dry_run_prints_a_patch_that_applies_whatever_the_lists_bytes() {
    let (scratch, trees) = (workspace(), [Dialect::Older; 2].map(libclc));
    for tree in &trees {
        let list = tree.read(GENERIC_LIST).replace('\n', "\r\n").replace("peek.cl", "peek.cl # ?");
        tree.write(GENERIC_LIST, Vec::from_iter(list.bytes().map(|byte| if byte == b'?' { 0xa9 } else { byte })));
        tree.write("clc/lib/generic/math/clc_peek.cl", b"// \xa9\n");
    }
    let [tree, twin] = &trees;
    let mut dry_run = scratch.command(crate::support::CLCGEN);
    let patch = dry_run.args(["export", "twice", "--dry-run", "--into"]).arg(tree.root()).output().unwrap().stdout;
    assert_eq!(tree.files(""), twin.files(""));
    tree.run("git", &["apply", scratch.write("patch", patch).path("patch").to_str().unwrap()]).exits(0);
    export(&scratch, twin, &["twice"]).exits(0);
    assert_eq!(tree.files(""), twin.files(""));
    let added = b"# \xa9\r\n  math/clc_same.cl\r\n";
    assert!(fs::read(twin.path(GENERIC_LIST)).unwrap().windows(added.len()).any(|bytes| bytes == added));
}

#[test]
fn a_source_joins_the_call_for_its_own_folder_and_no_other_line_changes() {
    let shared = "libclc_add_sources(T BASE_DIR ${CMAKE_CURRENT_SOURCE_DIR}/../shared FILES\n  math/clc_a.cl\n)\n";
    let lists = [
        ("libclc_configure_source_list(SOURCES .\r\n\tmath/clc_a.cl@)\r\n".to_owned(), "\r\n\tmath/clc_same.cl"),
        ("# One line.\r\nlibclc_add_sources(T FILES\n  math/clc_a.cl # Slow.\n@)\n".to_owned(), "  math/clc_same.cl\n"),
        (format!("{shared}libclc_add_sources(T FILES\n@  math/clc_z.cl\n)\n"), "  math/clc_same.cl\n"),
        ("\u{feff}@math/clc_z.cl\r\n".to_owned(), "math/clc_same.cl\r\n"),
        ("math/clc_a.cl@".to_owned(), "\nmath/clc_same.cl"),
    ];
    for (list, line) in lists {
        let dialect = if list.contains('(') { Dialect::Newer } else { Dialect::Sources };
        let (tree, path) = (libclc(dialect), dialect.list("clc/lib/generic"));
        export(&workspace(), tree.write(&path, list.replace('@', "")), &["same"]).exits(0);
        assert_eq!(tree.read(&path), list.replace('@', line));
    }
}

#[test]
fn how_a_template_spells_a_directive_changes_no_list_of_files() {
    let (scratch, [tree, twin]) = (workspace(), [Dialect::Newer; 2].map(libclc));
    export(&scratch, &tree, &["twice"]).exits(0);
    scratch.copy("templates/unit.tera");
    scratch.edit("templates/unit.tera", "#define", "#  define").edit("templates/unit.tera", "#include", "#  include");
    export(&scratch, &twin, &["twice"]).exits(0);
    assert!(tree.files("").iter().map(|(path, _)| path).eq(twin.files("").iter().map(|(path, _)| path)));
}

#[test]
fn a_workspace_with_names_and_headers_of_its_own_exports_what_builds() {
    let (scratch, tree) = (workspace(), libclc(Dialect::Newer));
    scratch.write("templates/names/define.tera", "ACME_DEF").write("templates/names/internal_prefix.tera", "__acme_");
    scratch.write("templates/include/acme.h.tera", "#define ACME_STEP 7.0f\n");
    scratch.edit("specs/math/same.toml", "GENTYPE_MIN;\"", "ACME_STEP;\"\npreamble = \"#include <acme.h>\"");
    export(&scratch, &tree, &["twice"]).exits(0);
    assert!(functions(&tree, "")["_Z5twicef"].contains("7.000000e+00"));
}

#[test]
fn only_force_replaces_a_hand_written_file() {
    let (scratch, tree) = (workspace(), libclc(Dialect::Newer));
    let (before, list) = (tree.files(""), tree.read(GENERIC_LIST));
    export(&scratch, &tree, &["fabs", "twice"]).exits(2).says("math/clc_fabs.cl was written by hand").says("--force");
    assert_eq!(tree.files(""), before);

    export(&scratch, &tree, &["fabs", "--force"]).exits(0);
    assert!(tree.read("clc/lib/generic/math/clc_fabs.cl").contains("clc_fabs.inc"));
    assert_eq!(tree.read(GENERIC_LIST), list);
    scratch.edit("specs/math/fabs.toml", "elementwise_abs", "elementwise_ceil");
    export(&scratch, &tree, &["fabs"]).exits(0).says("Wrote 1 file");
}

#[test]
fn an_override_that_is_left_behind_gets_a_note() {
    let (scratch, tree) = (workspace(), libclc(Dialect::Newer));
    export(&scratch, &tree, &["twice"]).exits(0);
    scratch.edit("specs/math/twice.toml", ", \"nvptx\"", "");
    export(&scratch, &tree, &["twice"]).exits(0).says("clc/lib/nvptx/math/clc_twice.cl still overrides");
}

#[test]
fn a_builtin_of_targets_that_the_tree_lacks_gets_a_note() {
    let (scratch, tree) = (workspace(), libclc(Dialect::Newer));
    scratch.write("specs/math/twice.toml", TWICE.replace("gentypes", "targets = \"host\"\ngentypes"));
    export(&scratch, &tree, &["twice"]).exits(0).says("twice is left out").says("is up to date");
}

#[test]
fn a_name_of_the_base_header_is_found_in_a_tree_that_has_its_own() {
    let (scratch, tree) = (workspace(), libclc(Dialect::Sources));
    scratch.edit("specs/math/same.toml", "GENTYPE_MIN", "FLT_MIN");
    export(&scratch, tree.write("clc/include/clc/clctypes.h", ""), &["same"]).exits(2).says("`same` uses `FLT_MIN`");
    export(&scratch, tree.write("clc/include/clc/limits.h", "#define FLT_MIN 0x1p-126f\n"), &["same"]).exits(0);
    assert!(tree.read("clc/lib/generic/math/clc_same.cl").contains("#include <clc/limits.h>"));
}

#[test]
fn what_cannot_work_is_refused() {
    let (scratch, tree) = (workspace(), libclc(Dialect::Newer));
    let cast = TWICE.replace("gentype twice", "intn convert_intn").replace("x + x", "convert_intn(x)");
    scratch.write("specs/conversion/convert.toml", cast).edit("specs/math/fabs.toml", FLOATS, "\"float\"");
    let rival = "#include <clc/internal/clc.h>\n_CLC_OVERLOAD _CLC_DEF float __clc_twice(float x) { return x; }\n";
    let before = tree.write("clc/lib/amdgpu/math/clc_squash.cl", rival).files("");
    export(&scratch, &tree, &["convert"]).exits(2).says("`convert` cannot be exported");
    export(&scratch, &tree, &["twice", "--target", "host"]).exits(2).says("no source list for host");
    export(&scratch, &tree, &["fabs", "--target", "nvptx"]).exits(2).says("nvptx has no body of its own");
    export(&scratch, &tree, &["twice", "--force"]).exits(2).says("clc_squash.cl defines `__clc_twice(float)` too");
    export(&scratch, &tree, &["fabs", "--force"]).exits(2).says("which specs/math/fabs.toml lacks");
    assert_eq!(tree.files(""), before);

    fs::remove_file(tree.path(GENERIC_LIST)).unwrap();
    export(&scratch, &tree, &["twice"]).exits(2).says("--into takes the libclc/ folder");
}
