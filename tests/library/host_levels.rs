//! The host library at the other levels of x86-64.

use crate::built::{checkout, product, run};
use regex_lite::Regex;
use std::collections::BTreeSet;

/// The host's sources for the builtins, and for all that they include the headers of.
fn sources(builtins: &[&str]) -> BTreeSet<String> {
    let header = Regex::new(r"#include <clc/(\w+/clc_\w+)\.h>").unwrap();
    let (mut pending, mut found) =
        (Vec::from_iter(builtins.iter().map(|name| format!("math/clc_{name}"))), BTreeSet::new());
    while let Some(name) = pending.pop() {
        let paths = ["host", "generic"].map(|folder| format!("out/clc/lib/{folder}/{name}.cl"));
        let path = paths.into_iter().find(|path| checkout().join(path).exists()).expect(&name);
        let text = std::fs::read_to_string(checkout().join(&path)).unwrap();
        if found.insert(path) {
            pending.extend(header.captures_iter(&text).map(|included| included[1].to_owned()));
        }
    }
    found
}

#[test]
fn a_library_for_the_first_level_needs_no_later_instruction_and_no_libm() {
    let clang = "clang-22 -march=x86-64 -Wno-psabi -cl-std=CL3.0 -cl-no-stdinc -include opencl-c-base.h -I out/clc/include \
        -D__CLC_PRIVATE_ADDRSPACE_VAL=0 -D__CLC_GENERIC_ADDRSPACE_VAL=4 -ffp-contract=off -O2 -Xclang -disable-llvm-passes";
    let compile = |source: String| {
        let module = product(&format!("level1.{}.bc", source.replace('/', ".")));
        run(&format!("{clang} -I $(dirname {source}) -emit-llvm -c {source} -o {module}"));
        module
    };
    let caller = compile("tests/library/inputs/first_level.cl".to_owned());
    let library =
        Vec::from_iter(sources(&["exp", "fma", "rint", "trunc", "floor", "ceil", "round"]).into_iter().map(compile));
    let (joined, program) = (product("level1.bc"), product("level1"));
    run(&format!("llvm-link-22 {} -o {joined}", library.join(" ")));
    let assembly = run(&format!(
        "llvm-link-22 {caller} --only-needed --internalize {joined} | clang-22 -march=x86-64 -O2 -x ir - -S -o - | tee {program}.s"
    ));
    assert!(!assembly.contains("\tv") && !assembly.contains("\tround"), "{assembly}");

    // With no -lm, a call to libm would not link.
    run(&format!("clang-22 {program}.s tests/library/inputs/first_level.c -o {program}"));
    assert_eq!(run(&program), "0x1.5bf0a8p+1 0x1p-104 -2 -2 -3 -2 -3\n");
}
