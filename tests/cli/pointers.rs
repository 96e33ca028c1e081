//! A pointer that a body reads as well as writes.

use crate::support::Scratch;

const SPEC: &str = "specs/math/add_to.toml";

/// `check` sees `memory`, two gentypes that start as 5 and 7, after a call with 2 and one with 0.
fn workspace(impls: &str, check: &str) -> Scratch {
    let scratch = Scratch::with_targets(&["host"]);
    let spec = format!(
        r#"summary = "Adds x to what sum points to."
signature = "gentype add_to(gentype x, gentype *sum)"
gentypes = ["half", "float"]
widths = [1, 2, 4]

{impls}

[test]
body = '''
ADDRESS_SPACE gentype *memory = (ADDRESS_SPACE gentype *)after_guard();
memory[0] = 5;
memory[1] = 7;
add_to((gentype)2, memory);
add_to((gentype)0, memory);
for (int i = 0; i < GENTYPE_WIDTH; ++i) {{
  sgentype first = ((ADDRESS_SPACE sgentype *)memory)[i];
  sgentype second = ((ADDRESS_SPACE sgentype *)(memory + 1))[i];
  expect({check});
}}
'''
"#
    );
    scratch.write(SPEC, spec);
    scratch
}

fn derived_from(body: &str) -> String {
    format!(
        "[[impl]]\nscalar = true\nbody = \"{body}\"\n[[impl]]\ngentypes = \"half\"\nvia = \"float\"\n\
         [[impl]]\ngentypes = \"float\"\nhalves = true"
    )
}

#[test]
fn its_value_reaches_the_body_through_every_derived_overload() {
    for body in ["*sum += x; return x;", "*sum = *sum + x; return x;", "if (x > 0) *sum = 7; return x;"] {
        workspace(&derived_from(body), "first == 7 && second == 7").clcgen(&["verify", "--only", "values"]).exits(0);
    }
}

#[test]
fn a_body_that_reaches_past_it_is_compiled_for_each_address_space_or_refused() {
    let body = "sum[1] += x; return x;";
    let check = "first == 5 && second == 9";
    workspace(&format!("[[impl]]\nbody = \"{body}\""), check).clcgen(&["verify", "--only", "values"]).exits(0);
    let ran = workspace(&derived_from(body), check).clcgen(&["generate"]).exits(2);
    ran.says("this needs the address in `sum`").says(&format!("{SPEC}:8:"));
}

#[test]
fn a_plain_output_is_never_read() {
    let scratch = workspace(&derived_from("*sum = x; return x + *sum;"), "1");
    scratch.clcgen(&["generate"]).exits(0);
    assert!(!scratch.read("out/clc/lib/generic/math/clc_add_to.inc").contains("= *sum"));
}
