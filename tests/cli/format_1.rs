//! The specs and templates of the release that fixed spec format 1, which the archive beside this file holds.

use crate::support::{Scratch, checkout};
use std::fs;

fn unpacked(folders: &[&str]) -> Scratch {
    let scratch = Scratch::bare();
    let archive = checkout().join("tests/cli/format-1.tar.gz");
    scratch.run("tar", &[&["-xzf", archive.to_str().unwrap()], folders].concat()).exits(0);
    scratch
}

#[test]
fn they_generate_a_library_that_builds() {
    let scratch = unpacked(&["specs", "templates"]);
    let symbols = scratch.build(&["-DLIBCLC_TARGETS_TO_BUILD=spirv32"]).exports("spirv32/libclc.bc");
    assert!(symbols.len() > 12_000, "{}", symbols.len());
    assert!(scratch.exports("spirv32/libm.bc").contains(&"expf".to_owned()));
}

#[test]
fn each_template_works_among_todays() {
    let released = unpacked(&["templates"]);
    let scratch = Scratch::with_builtins(&["frexp"]);
    for (path, text) in released.files("templates") {
        scratch.write(path.to_str().unwrap(), text).clcgen(&["generate"]).exits(0);
        if path.starts_with("templates/cmake") || path.ends_with("sections.tera") {
            scratch.build(&["-DLIBCLC_TARGETS_TO_BUILD=amdgcn-amd-amdhsa"]);
        }
        fs::remove_file(scratch.path(path.to_str().unwrap())).unwrap();
    }
}

#[test]
fn the_specs_replace_todays_standard_ones() {
    for folder in ["specs", "specs/targets", "specs/math"] {
        let scratch = unpacked(&[folder]);
        scratch.write("specs/library.toml", "format = 1\nextends = \"standard\"\n").clcgen(&["generate"]).exits(0);
    }
}

#[test]
fn a_category_may_still_be_called_abis() {
    let scratch = Scratch::new();
    scratch.write("specs/abis/twice.toml", format!("libm = \"twice\"\n{}", crate::support::TWICE));
    scratch.clcgen(&["generate"]).exits(0);
    assert!(scratch.read("out/libm/lib/generic/abis/twice.cl").contains("twicef"));
}
