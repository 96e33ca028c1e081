//! `verify FUNCTION` checks that member of a family, and the members that go with it.

use crate::support::Scratch;
use std::collections::BTreeSet;

const SPEC: &str = "specs/integer/step.toml";
const FAMILY: &str = r#"summary = "Adds a fixed amount."
signature = "gentype add_{by.name}(gentype x)"
gentypes = ["uint"]
widths = [1, 4]

[axes]
by.one = { name = "one", amount = "1" }
by.two = { name = "two", amount = "2" }
by.five = { name = "five", amount = "5" }
by.nine = { name = "nine", amount = "9" }

[[impl]]
body = "return x + {by.amount};"

[[impl]]
where = { by = "two" }
body = "return add_one(add_one(x));"

[[impl]]
where = { by = "nine" }
body = "return x + 9;"

[test]
reference = "result = x + {by.amount};"
cases = ["add_five: 1 -> 6", "add_nine: 1 -> 10"]

[[lowering]]
machine = "host"
where = { by = "nine" }
contains = "9"
widths = [1]
"#;

fn workspace() -> Scratch {
    let scratch = Scratch::with_targets(&["host"]);
    scratch.write(SPEC, FAMILY);
    scratch
}

/// The subjects of the rows, all of which must pass.
fn checked(scratch: &Scratch, names: &[&str], check: &str) -> BTreeSet<String> {
    let report = scratch.clcgen(&[&["verify", "--format", "json"], names].concat()).exits(0).json();
    let rows = report["rows"].as_array().unwrap().iter().filter(|row| row["check"] == check);
    rows.map(|row| row["subject"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_function_takes_its_own_rows_cases_and_claims() {
    let scratch = workspace();
    assert_eq!(checked(&scratch, &["add_five"], "values"), ["add_five uint", "cases"].map(String::from).into());
    assert_eq!(checked(&scratch, &["add_five"], "linking").len(), 1);
    assert_eq!(checked(&scratch, &["add_five"], "lowering").len(), 0);
    assert_eq!(checked(&scratch, &["add_nine"], "lowering").len(), 1);
    assert_eq!(checked(&scratch, &["add_five", "step"], "values").len(), 5);
}

#[test]
fn members_that_call_one_another_go_together() {
    let scratch = workspace();
    for name in ["add_one", "add_two"] {
        assert_eq!(checked(&scratch, &[name], "values"), ["add_one uint", "add_two uint"].map(String::from).into());
    }
}

#[test]
fn another_spec_keeps_the_members_that_it_calls() {
    let text = r#"summary = "Adds ten."
signature = "uint add_ten(uint x)"

[[impl]]
body = "return add_nine(x) + 1;"

[test]
body = "expect(add_ten(0) == add_two(8u));"
"#;
    let scratch = workspace();
    scratch.write("specs/integer/add_ten.toml", text);
    assert!(checked(&scratch, &["add_five", "add_ten"], "values").contains("add_ten"));
}

#[test]
fn a_fault_fails_its_function_and_names_it_to_repeat() {
    let scratch = workspace();
    scratch.edit(SPEC, "return x + 9;", "return x + 9 + (x >> 31);");
    scratch.clcgen(&["verify", "add_five"]).exits(0);
    scratch.clcgen(&["verify", "add_nine"]).exits(1).says("add_nine(uint): x = ");
    scratch.clcgen(&["verify", "step"]).exits(1).says("clcgen verify add_nine --only values --type uint");
}

#[test]
fn a_case_for_no_function_is_still_an_error() {
    workspace().edit(SPEC, "add_nine: 1", "add_nein: 1").clcgen(&["verify", "add_five"]).exits(1).says("no overload");
}
