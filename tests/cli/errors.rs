//! Each message for bad input, as a snapshot. All exit with 2 and leave `out/` as it was.

use crate::support::{SPEC, Scratch, TWICE};

const TARGET: &str = "specs/targets/gpu.toml";
const GPU: &str = "summary = \"A GPU.\"\n\n[[build]]\nname = \"gpu\"\ntriple = \"spirv64\"\n";

#[track_caller]
fn message(spoil: impl FnOnce(&Scratch) -> &Scratch) -> String {
    let scratch = Scratch::new();
    scratch.write(SPEC, TWICE).write(TARGET, GPU).clcgen(&["generate"]).exits(0);
    let before = scratch.files("out");
    let ran = spoil(&scratch).clcgen(&["generate"]).exits(2);
    assert_eq!(scratch.files("out"), before);
    ran.stderr
}

fn appending(text: &str) -> String {
    format!("{TWICE}\n{text}\n")
}

fn calling(name: &str, callee: &str) -> String {
    TWICE.replace("twice", name).replace("x + x", &format!("{callee}(x)"))
}

macro_rules! errors {
    ($($name:ident: $spoil:expr;)*) => {
        $(#[test]
        fn $name() {
            insta::assert_snapshot!(stringify!($name), message($spoil), "");
        })*
    };
}

errors! {
    bad_toml: |s| s.edit(SPEC, "[\"float\"]", "[\"float\"");
    unknown_key: |s| s.edit(SPEC, "gentypes", "gentpyes");
    missing_key: |s| s.edit(SPEC, "summary = \"Doubles x.\"\n", "");
    wrong_kind_of_value: |s| s.edit(SPEC, "[\"float\"]", "3");
    unknown_type: |s| s.edit(SPEC, "\"float\"", "\"flaot\"");
    unknown_width: |s| s.edit(SPEC, "gentypes", "widths = [1, 5]\ngentypes");
    unknown_target: |s| s.edit(SPEC, "body", "target = \"gup\"\nbody");
    unknown_callee: |s| s.write("specs/math/four.toml", calling("four", "twise"));
    unknown_callee_in_a_file: |s| s
        .edit(SPEC, "body = \"return x + x;\"", "file = \"twice.cl\"")
        .write("specs/math/twice.cl", "// café()\nreturn as_gentpye(x);\n");
    unknown_constant: |s| s.edit(SPEC, "x + x", "GENTYPE_MAXX");
    unknown_axis: |s| s.edit(SPEC, "twice(", "twice{mdoe}(").edit(SPEC, "[[impl]]", "axes.mode = [\"_a\"]\n[[impl]]");
    unknown_variant: |s| s.edit(TARGET, "[[build]]", "variants = { twice = \"software\" }\n[[build]]");
    unknown_machine: |s| s.write(SPEC, appending("[[lowering]]\nmachine = \"gfx9\"\nlacks = \"call\""));
    unknown_parameter: |s| s.write(SPEC, appending("[test]\nranges.y = [[0, 1]]"));
    unknown_address_space: |s| s.edit(SPEC, "x)\"", "x, intn *p)\"\naddress_spaces = [\"globl\"]");
    bad_signature: |s| s.edit(SPEC, "gentype x)", "gentype x gentype y)");
    unknown_type_in_a_signature: |s| s.edit(SPEC, "(gentype", "(gentipe");
    generic_without_gentypes: |s| s.edit(SPEC, "gentypes = [\"float\"]\n", "");
    no_wider_type: |s| s.edit(SPEC, "float", "double").edit(SPEC, "x + x", "(wgentype)x");
    declared_twice: |s| s.write("specs/common/again.toml", TWICE);
    two_specs_of_one_name: |s| s.write("specs/common/twice.toml", calling("other", "twice"));
    overlapping_bodies: |s| s.write(SPEC, appending("[[impl]]\nbody = \"return 2.0 * x;\""));
    crossing_bodies: |s| s
        .write(SPEC, appending("[[impl]]\nwidths = [2, 3]\nbody = \"return x;\""))
        .edit(SPEC, "body = \"return x + x", "widths = [1, 2]\nbody = \"return x + x");
    missing_body: |s| s.edit(SPEC, "body", "widths = [1]\nbody");
    two_bodies_in_one_table: |s| s.edit(SPEC, "body", "builtin = \"__builtin_x\"\nbody");
    body_for_nothing: |s| s.edit(SPEC, "body", "gentypes = [\"int\"]\nbody");
    via_itself: |s| s.edit(SPEC, "body = \"return x + x;\"", "via = \"float\"");
    halves_of_a_pair: |s| s.write(SPEC, appending("[[impl]]\nwidths = [2, 4]\nhalves = true"));
    halves_with_one_result: |s| s.write(SPEC, appending("[[impl]]\nhalves = true")).edit(SPEC, "gentype twice", "int twice");
    empty_body: |s| s.edit(SPEC, "return x + x;", "");
    no_break_space_after_a_key: |s| s.edit(SPEC, "gentypes =", "gentypes\u{a0}=");
    unbalanced_body: |s| s.edit(SPEC, "x + x", "(x + x");
    no_break_space_in_a_body: |s| s.edit(SPEC, "x + x", "x\u{a0}+ x");
    call_cycle: |s| s.write(SPEC, calling("twice", "again")).write("specs/math/again.toml", calling("again", "twice"));
    call_to_itself: |s| s.write(SPEC, calling("twice", "twice"));
    callee_on_another_target: |s| s
        .write("specs/targets/cpu.toml", "summary = \"A CPU.\"")
        .edit(SPEC, "gentypes", "targets = \"gpu\"\ngentypes")
        .write("specs/math/four.toml", calling("four", "twice"));
    missing_file: |s| s
        .edit(SPEC, "body = \"return x + x;\"", "file = \"twise.cl\"")
        .write("specs/math/twice.cl", "return x;");
    file_outside_its_folder: |s| s.edit(SPEC, "body = \"return x + x;\"", "file = \"../../twice.cl\"");
    build_outside_its_folder: |s| s.edit(TARGET, "\"gpu\"", "\"../gpu\"");
    bad_spec_name: |s| s.write("specs/math/My Spec.toml", calling("mine", "twice"));
    spec_in_no_category: |s| s.write("specs/stray.toml", calling("stray", "twice"));
    flag_that_cmake_would_split: |s| s.write(TARGET, format!("{GPU}flags = [\"-DA=1;2\"]"));
    colliding_outputs: |s| s
        .edit(SPEC, "[[impl]]", "[[impl]]\ntarget = \"gpu\"\nbody = \"return x;\"\n[[impl]]")
        .write("specs/math/gpu_twice.toml", calling("gpu_twice", "twice"));
    one_c_name_twice: |s| s
        .edit(SPEC, "gentypes", "libm = \"twice\"\ngentypes")
        .write("specs/math/again.toml", calling("again", "twice").replace("gentypes", "libm.float = \"twicef\"\ngentypes"));
    two_relaxed_candidates: |s| s.edit(SPEC, "gentypes", "relaxed = { float = \"a\", floats = \"b\" }\ngentypes");
    relaxed_variant_that_would_narrow: |s| s
        .write("specs/math/quick.toml", TWICE.replace("twice", "quick"))
        .edit(SPEC, "[\"float\"]", "\"floats\"\nrelaxed.double = \"quick\"");
    relaxed_helper_that_calls: |s| s
        .write("specs/math/again.toml", TWICE.replace("twice", "again"))
        .write("specs/math/quick.toml", calling("quick", "again").replace("gentypes", "helper = true\ngentypes"))
        .edit(SPEC, "gentypes", "relaxed.float = \"quick\"\ngentypes");
    newer_format: |s| s.write("specs/library.toml", "format = 2\nnew_key = true\n");
    not_utf8: |s| s.write(SPEC, b"\xff\xfes\0u\0m\0");
    too_large: |s| s.write(SPEC, appending(&"#".repeat(1 << 20)));
    too_many_functions: |s| {
        let axes: String = ('a'..='h').map(|axis| format!("axes.{axis} = {:?}\n", Vec::from_iter(('0'..='9').map(String::from)))).collect();
        s.edit(SPEC, "[[impl]]", &format!("{axes}[[impl]]"))
    };
    broken_templates: |s| s
        .write("templates/body.inc.tera", "{% for section in %}\n")
        .write("templates/header.h.tera", "#ifndef {{ guard }\n");
    unknown_name_in_a_template: |s| s.write("templates/header.h.tera", "#ifndef {{ gaurd }}\n");
    banner_without_the_marker: |s| s.write("templates/banner.tera", "{{ comment }} Ours.\n");
    every_bad_spec_at_once: |s| s
        .edit(SPEC, "\"float\"", "\"flaot\"")
        .write("specs/math/fine.toml", calling("fine", "twice"))
        .write("specs/math/lost.toml", calling("lost", "nowhere"))
        .write("specs/math/odd.toml", calling("odd", "fine").replace("summary", "sumary"));
}
