//! The worked example of docs/math.md, as it is printed there.

use crate::support::{Scratch, checkout};

#[test]
fn a_math_function_goes_from_its_sollya_script_to_verify() {
    let page = std::fs::read_to_string(checkout().join("docs/math.md")).unwrap();
    let block = |language: &str| page.split_once(&format!("```{language}\n")).unwrap().1.split_once("```").unwrap().0;
    let scratch = Scratch::with_builtins(&["sin", "native_sin"]);
    scratch.copy("specs/math/sollya/bound.sol");
    for text in [block("sollya"), block("toml")] {
        scratch.write(text.lines().next().unwrap().trim_start_matches(['/', '#', ' ']), text);
    }
    let (command, printed) = block("console").trim_start_matches("$ ").split_once('\n').unwrap();
    assert_eq!(scratch.run("sh", &["-c", command]).exits(0).stdout, printed);
    scratch.run(checkout().join("tests/coefficients"), &["specs/math/trigonometric/sinc.sollya"]).exits(0);
    scratch.clcgen(&["verify", "sinc", "--only", "values"]).exits(0);
}
