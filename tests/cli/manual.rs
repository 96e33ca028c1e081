//! The manual's examples, as they are printed there.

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

#[test]
fn the_readme_quotes_its_files_as_they_are() {
    let read = |path: &str| std::fs::read_to_string(checkout().join(path)).unwrap();
    let readme = read("README.md");
    for opening in ["```toml\n# ", "```c\n// "] {
        let block = readme.split_once(opening).unwrap().1.split_once("```").unwrap().0;
        let (path, quoted) = block.split_once('\n').unwrap();
        assert!(read(path).contains(quoted), "{path}");
    }
}
