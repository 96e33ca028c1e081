//! Opaque types and axes that a workspace declares once.

use crate::support::Scratch;

const SPEC: &str = "specs/queue/has_queue.toml";
const HAS_QUEUE: &str = r#"summary = "Whether there is a queue."
signature = "int has_queue(queue_t queue, read_only image2d_t image)"

[[impl]]
body = "return __builtin_astype(queue, size_t) != __builtin_astype(image, size_t);"

[[lowering]]
machine = "host"
contains = "cmp"
"#;

fn refusal(types: &str, signature: &str) -> String {
    let scratch = Scratch::new();
    scratch.write("specs/types.toml", types);
    scratch.write(SPEC, format!("summary = \"One.\"\nsignature = \"{signature}\"\n[[impl]]\nbody = \"return 1;\"\n"));
    scratch.clcgen(&["generate"]).exits(2).stderr
}

#[test]
fn a_declared_type_reaches_machine_code_beside_a_built_in_one() {
    let scratch = Scratch::with_targets(&["host"]);
    let unknown = scratch.write(SPEC, HAS_QUEUE).clcgen(&["generate"]).exits(2).stderr;
    assert!(unknown.contains("unknown type `queue_t`"), "{unknown}");

    scratch
        .write("specs/types.toml", "\u{feff}queue_t = { kernel_argument = true }\r\n")
        .clcgen(&["generate"])
        .exits(0);
    assert!(scratch.read("out/clc/include/clc/queue/clc_has_queue.h").contains("read_only image2d_t image"));
    scratch.clcgen(&["verify", "has_queue", "--only", "linking,lowering"]).exits(0);
}

#[test]
fn a_workspace_that_declares_nothing_has_the_types_of_the_first_format() {
    let names = "bool size_t ptrdiff_t intptr_t uintptr_t event_t memory_order memory_scope cl_mem_fence_flags \
                 atomic_flag atomic_size_t atomic_ptrdiff_t atomic_intptr_t atomic_uintptr_t";
    let parameters = Vec::from_iter(names.split(' ').map(|name| format!("{name} a_{name}"))).join(", ");
    let scratch = Scratch::new();
    scratch.write(SPEC, format!("summary = \"One.\"\nsignature = \"void f({parameters})\"\n[[impl]]\nbody = \"\"\n"));
    scratch.clcgen(&["generate"]).exits(0);
}

#[test]
fn a_wrong_type_is_refused_at_its_line() {
    for (types, signature, message, place) in [
        ("", "int f(image2d_t a)", "needs a qualifier, as in `read_only image2d_t`", "has_queue.toml:2"),
        ("", "int f(read_only image2_t a)", "did you mean `read_only image", "has_queue.toml:2"),
        ("", "int f(read_onyl image2d_t a)", "did you mean `read_only`", "has_queue.toml:2"),
        ("", "int f(read_only", "unknown type `read_only`", "has_queue.toml:2"),
        ("\nfloat4 = {}", "int f(int a)", "`float4` already means something", "types.toml:2"),
        ("a_t = { qualifiers = [\"const\"] }", "int f(int a)", "`const` already means something", "types.toml:1"),
        ("a_t = { qualifiers = [\"a b\"] }", "int f(int a)", "`a b` cannot name a qualifier", "types.toml:1"),
        ("a_t = { qualifier = [] }", "int f(int a)", "did you mean `qualifiers`", "types.toml:1"),
    ] {
        let printed = refusal(types, signature);
        assert!(printed.contains(message) && printed.contains(place), "{printed}");
    }
}

#[test]
fn a_spec_takes_a_shared_axis_only_by_using_it_and_its_own_wins() {
    let scratch = Scratch::new();
    scratch.write(
        "specs/axes.toml",
        "step.up = { sign = \"+\" }\nstep.down = { sign = \"-\" }\nunused = [\"a\", \"b\"]\n",
    );
    let spec =
        "summary = \"Moves x.\"\nsignature = \"int go_{step}(int x)\"\n[[impl]]\nbody = \"return x {step.sign} 1;\"\n";
    scratch.write("specs/math/go.toml", spec).clcgen(&["generate"]).exits(0);
    let source = || scratch.read("out/clc/lib/generic/math/clc_go.cl");
    assert!(source().contains("x + 1") && source().contains("x - 1"), "{}", source());

    scratch
        .edit("specs/math/go.toml", "[[impl]]", "axes.step.on = { sign = \"|\" }\n[[impl]]")
        .clcgen(&["generate"])
        .exits(0);
    assert!(source().contains("x | 1") && !source().contains("x + 1"), "{}", source());
}
