//! `import`, and the other verbs on the workspace that it makes.

use crate::support::{Ran, Scratch, TWICE};
use crate::trees::{DIALECTS, Dialect, NOTICE, changed_files, functions, libclc};
use std::fs;
use std::os::unix::fs::PermissionsExt;

fn run_import(tree: &Scratch, scratch: &Scratch, arguments: &[&str]) -> Ran {
    scratch.clcgen(&[&["import", "--from", tree.root().to_str().unwrap()], arguments].concat())
}

pub fn imported(tree: &Scratch) -> Scratch {
    let scratch = Scratch::bare();
    run_import(tree, &scratch, &["."]).exits(0);
    scratch
}

pub fn export(scratch: &Scratch, tree: &Scratch, arguments: &[&str]) -> Ran {
    scratch.clcgen(&[&["export", "--into", tree.root().to_str().unwrap()], arguments].concat())
}

#[test]
fn regular_sources_become_specs_and_each_other_has_a_reason() {
    let (tree, scratch) = (libclc(Dialect::Sources), Scratch::bare());
    insta::assert_snapshot!("report", run_import(&tree, &scratch, &["new"]).exits(0).stdout);
    let names = ["math/squash", "math/frexp", "math/thrice", "integer/flip", "workitem/get_local_id"];
    let specs = names.map(|name| format!("# {name}\n{}", scratch.read(&format!("new/specs/{name}.toml"))));
    insta::assert_snapshot!("specs", specs.map(|spec| spec.split("\n[test]").next().unwrap().to_owned()).join("\n"));
    assert!(scratch.read("new/specs/library.toml").contains(NOTICE));

    let report = run_import(&tree, &scratch, &["other", "--format", "json"]).exits(0).json();
    let entry =
        |name: &str| report["files"].as_array().unwrap().iter().find(|file| file["path"] == name).unwrap().clone();
    assert_eq!(entry("clc/lib/generic/math/clc_squash.cl")["status"], "spec");
    assert_eq!(entry("clc/lib/generic/math/clc_peek.cl")["status"], "kept");
}

#[test]
fn the_regenerated_tree_compiles_to_the_same_functions_in_each_dialect() {
    let original = functions(&libclc(Dialect::Newer), "");
    assert_eq!(original.len(), 18 + 18 + 72 + 6 + 2 + 1);
    for dialect in DIALECTS {
        let tree = libclc(dialect);
        let scratch = imported(&tree);
        scratch.clcgen(&["generate"]).exits(0);
        assert_eq!(functions(&scratch, "out"), original, "{dialect:?}");
        for (path, bytes) in tree.files("").iter().filter(|(path, _)| scratch.path("kept").join(path).exists()) {
            assert_eq!(&fs::read(scratch.path("out").join(path)).unwrap(), bytes, "{path:?}");
        }
        let source = scratch.read("out/clc/lib/generic/math/clc_squash.cl");
        assert!(source.contains(NOTICE) && source.contains("a second author"), "{source}");
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_no_spec() {
    let (clean, saved) = (libclc(Dialect::Sources), libclc(Dialect::Sources));
    for (path, bytes) in clean.files("") {
        saved.write(
            path.to_str().unwrap(),
            format!("\u{feff}{}", String::from_utf8(bytes).unwrap().replace('\n', " \r\n")),
        );
    }
    let specs = |tree| {
        Vec::from_iter(imported(tree).files("specs").into_iter().map(|(path, bytes)| (path, String::from_utf8(bytes))))
    };
    assert_eq!(specs(&saved), specs(&clean));
}

#[test]
fn a_kept_file_reaches_out_with_its_bytes_and_its_mode_and_follows_its_edits() {
    const LATIN: &str = "clc/lib/generic/math/clc_fabs.cl";
    let tree = libclc(Dialect::Older);
    let latin = [b"// \xa9 \r\n", tree.read(LATIN).as_bytes()].concat();
    tree.write(LATIN, &latin).write("check.sh", "#!/bin/sh\n");
    fs::set_permissions(tree.path("check.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    let scratch = Scratch::bare();
    run_import(&tree, &scratch, &["."]).exits(0).says("clc_fabs.cl is not UTF-8");
    scratch.clcgen(&["generate"]).exits(0);
    assert_eq!(fs::read(scratch.path("out").join(LATIN)).unwrap(), latin);
    scratch.run(scratch.path("out/check.sh"), &[]).exits(0);
    scratch.commit().clcgen(&["check"]).exits(0);
    scratch.clcgen(&["diff", "--base", "HEAD"]).exits(0);

    scratch.edit("kept/clc/lib/generic/math/clc_peek.cl", "3.0f", "4.0f");
    fs::remove_file(scratch.path("kept/check.sh")).unwrap();
    scratch.clcgen(&["diff"]).exits(1).says("+constant float STEPS[] = {1.0f, 4.0f};");
    scratch.clcgen(&["generate"]).exits(0).says("0 new, 2 changed, 1 removed");
}

#[test]
fn a_spec_that_comes_or_goes_joins_or_leaves_the_kept_lists() {
    let scratch = imported(&libclc(Dialect::Sources));
    scratch.write("specs/math/twice.toml", TWICE.replace("x + x", "fabs(x) + x"));
    fs::remove_file(scratch.path("specs/integer/flip.toml")).unwrap();
    scratch.clcgen(&["generate"]).exits(0);
    assert_eq!(scratch.read("out/opencl/lib/spirv/SOURCES"), "../generic/math/fabs.cl\n../generic/math/twice.cl\n");
    assert!(!scratch.read("out/clc/lib/generic/SOURCES").contains("flip"));
    assert!(functions(&scratch, "out")["_Z5twicef"].contains("llvm.fabs"));
}

#[test]
fn a_body_that_a_kept_source_would_hide_is_refused() {
    const THRICE: &str = "specs/math/thrice.toml";
    let scratch = imported(&libclc(Dialect::Newer));
    let (spec, body) = (scratch.read(THRICE), "\n[[impl]]\nbody = \"return x;\"\n");
    scratch.write(THRICE, spec.clone() + body).clcgen(&["generate"]).exits(2).says("so the body is unused");
    scratch.write(THRICE, format!("{spec}{body}target = \"amdgpu\"\nwidths = [1]\n"));
    scratch.clcgen(&["generate"]).exits(2).says("leaves some overloads to a kept source");
    scratch.write(THRICE, spec.replace("kept = true", "") + body);
    scratch.clcgen(&["generate"]).exits(2).says("delete kept/clc/lib/generic/math/clc_thrice.cl");
    scratch.write(THRICE, spec.replace("kept = true", "kept = true\npublic = \"amdgpus\""));
    scratch.clcgen(&["generate"]).exits(2).says("did you mean `amdgpu`?");
    Scratch::new().write(THRICE, spec).clcgen(&["generate"]).exits(2).says("`[tree]` needs kept files");
}

#[test]
fn verify_and_explain_reach_kept_sources_and_a_wider_targets_bodies() {
    let tree = libclc(Dialect::Sources);
    let scratch = imported(tree.write("clc/lib/amdgcn/SOURCES", ""));
    let ran = scratch.clcgen(&["explain", "squash", "--target", "amdgcn", "--type", "float"]).exits(0);
    ran.says("out/clc/lib/amdgpu/math/clc_squash.cl").says("amdgcn's own body").says("return x * (float)(0.5F);");

    let body = "((uint)__clc_peek(1) - 1) * x";
    let test =
        "[tree]\nincludes = \"clc/math/clc_peek.h\"\n[test]\nreference = \"mpfr_add(result, x, x, MPFR_RNDN);\"\n";
    scratch.write("specs/math/twice.toml", TWICE.replace("x + x", body) + test);
    let verify = || scratch.clcgen(&["verify", "twice", "--samples", "100"]);
    verify().exits(0);
    scratch.edit("kept/clc/lib/generic/math/clc_peek.cl", "3.0f", "4.0f");
    verify().exits(1).says("FAILED twice");
}

#[test]
fn an_export_back_writes_only_what_was_edited_and_loses_nobodys_change() {
    for dialect in DIALECTS {
        let tree = libclc(dialect);
        fs::remove_file(tree.path("clc/include/clc/integer/clc_flip.h")).unwrap();
        let (scratch, before) = (imported(&tree), tree.files(""));
        export(&scratch, &tree, &["math", "integer", "workitem"]).exits(0).says("is up to date");

        scratch.edit("specs/math/fabs.toml", "builtin = \"__builtin_elementwise_abs\"", "body = \"return x;\"");
        export(&scratch, &tree, &["squash"]).exits(2).says("export `fabs` too");
        tree.edit("clc/lib/generic/math/clc_fabs.cl", "elementwise_abs", "elementwise_ceil");
        export(&scratch, &tree, &["fabs"]).exits(2).says("clc_fabs.cl has changed since the import");
        tree.edit("clc/lib/generic/math/clc_fabs.cl", "elementwise_ceil", "elementwise_abs");
        export(&scratch, &tree, &["math"]).exits(0);
        assert_eq!(
            changed_files(&tree, &before),
            ["cl", "inc"].map(|end| format!("clc/lib/generic/math/clc_fabs.{end}"))
        );
    }
}

#[test]
fn what_is_no_libclc_of_two_layers_is_named_and_nothing_is_written() {
    let (tree, scratch) = (Scratch::bare(), Scratch::bare());
    run_import(&tree, &scratch, &["new"]).exits(2).says("--from takes the libclc/ folder");
    run_import(tree.write("libclc/README", ""), &scratch, &["new"]).exits(2).says("did you mean");
    run_import(tree.write("generic/lib/SOURCES", "math/a.cl\n"), &scratch, &["new"])
        .exits(2)
        .says("a libclc of one layer");
    let large = libclc(Dialect::Newer);
    fs::File::create(large.path("large")).unwrap().set_len(17 << 20).unwrap();
    run_import(&large, &scratch, &["new"]).exits(2).says("limit of 16 MiB");
    assert_eq!(fs::read_dir(scratch.root()).unwrap().count(), 0);

    let taken = Scratch::new();
    run_import(&libclc(Dialect::Newer), &taken, &["."]).exits(2).says("specs exists already");
    assert_eq!(taken.files("").len(), 1);
}

#[test]
fn a_source_that_would_never_end_is_kept() {
    let tree = libclc(Dialect::Sources);
    let doubling: String = (0..40).map(|level| format!("#define M{level} M{0} M{0}\n", level + 1)).collect();
    let texts = [
        ("fabs", format!("{doubling}M0\n"), "more than 4000000 tokens"),
        ("frexp", "#include \"clc_frexp.cl\"\n".to_owned(), "includes nest deeper than 32"),
        ("squash", format!("#define F(x) x\n{}1{}\n", "F(".repeat(500), ")".repeat(500)), "macros nest deeper than 64"),
        ("tenth", format!("#if {}1\n#endif\n", "!".repeat(100_000)), "cannot work out"),
    ];
    texts.iter().for_each(|(name, text, _)| _ = tree.write(&format!("clc/lib/generic/math/clc_{name}.cl"), text));
    texts.iter().fold(run_import(&tree, &Scratch::bare(), &["."]).exits(0), |ran, (.., reason)| ran.says(reason));
}

/// Whatever is done to its sources, a tree imports, and each source comes back: as it was, or from a spec.
#[test]
fn no_mangled_source_stops_an_import_or_is_lost() {
    const PIECES: [&str; 20] = [
        "#",
        "##",
        "(",
        ")",
        "{",
        "}",
        ";",
        ",",
        "\\\n",
        "\n#if 0\n",
        "\n#endif\n",
        "\n#else\n",
        "/*",
        "//",
        "'''",
        "\"",
        "é",
        "0.5",
        " gentype ",
        "\n#define x ",
    ];
    let rounds: u64 = std::env::var("CLCGEN_FUZZ_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for seed in 0..6 * rounds {
        let (mut random, tree) = (fastrand::Rng::with_seed(seed), libclc(DIALECTS[seed as usize % 3]));
        let sources = tree
            .files("")
            .into_iter()
            .filter(|(path, _)| path.extension().is_some_and(|end| end == "cl" || end == "inc"));
        let sources = Vec::from_iter(sources.filter(|(path, _)| !path.starts_with("clc/include")));
        for (path, mut bytes) in sources.iter().cloned() {
            let start = random.usize(..bytes.len());
            bytes.splice(start..(start + random.usize(..3)).min(bytes.len()), random.choice(PIECES).unwrap().bytes());
            tree.write(path.to_str().unwrap(), bytes);
        }
        let scratch = imported(&tree);
        scratch.clcgen(&["generate"]).exits(0);
        for (path, _) in sources.iter().filter(|(path, _)| path.extension().unwrap() == "cl") {
            let again =
                fs::read(scratch.path("out").join(path)).unwrap_or_else(|_| panic!("seed {seed} lost {path:?}"));
            let is_generated = clcgen::render::has_marker(&String::from_utf8_lossy(&again));
            assert!(is_generated || again == fs::read(tree.root().join(path)).unwrap(), "seed {seed}: {path:?}");
        }
    }
}
