//! The example of `docs/images.md`, run on the host library. `verify` checks the values of every overload.

use crate::built::{checkout, linking, product, run};

#[test]
fn the_example_in_the_manual_prints_what_it_says() {
    let page = std::fs::read_to_string(checkout().join("docs/images.md")).unwrap();
    let block = |language: &str| {
        let mut blocks = page.split("```").skip(1).step_by(2);
        blocks.find_map(|block| block.strip_prefix(language)?.strip_prefix('\n')).unwrap()
    };
    let [kernel, caller, program] = ["halve.cl", "halve.c", "halve"].map(product);
    std::fs::write(checkout().join(&kernel), block("opencl")).unwrap();
    std::fs::write(checkout().join(&caller), block("c")).unwrap();
    for level in ["-O0", "-O2"] {
        let library = linking("host", "libclc.bc");
        run(&format!("clang-22 -march=x86-64-v3 {level} -cl-std=CL3.0 {library} -c {kernel} -o {program}.o"));
        run(&format!("clang-22 {caller} {program}.o -o {program}"));
        assert_eq!(run(&program), block("text"));
    }
}
