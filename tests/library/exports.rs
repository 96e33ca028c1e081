//! What each built library defines and needs.

use crate::built::{AMDGCN, NVPTX, built, checkout, run};
use clcgen::model::Build;
use clcgen::toolchain::{Toolchain, unmangled};
use clcgen::{Project, Workspace};
use std::collections::BTreeSet;

/// What an nvptx runtime finds by name.
const LAUNCH_VARIABLES: [&str; 2] = ["__clc_global_offset", "__clc_work_dim"];

fn symbols(name: &str, which: &str) -> BTreeSet<String> {
    symbols_of(&built(name, "libclc.bc"), which)
}

fn symbols_of(file: &str, which: &str) -> BTreeSet<String> {
    run(&format!("llvm-nm-22 -j --extern-only {which} {file}")).lines().map(String::from).collect()
}

#[test]
fn each_library_exports_all_that_clang_declares_but_imports_and_omissions() {
    let resolved = Project::build(&Workspace::standard()).unwrap().resolved;
    let toolchain = Toolchain::new(checkout()).unwrap();
    let whole = [AMDGCN, NVPTX, "host", "spirv64", "spirv32"];
    for (target, build) in resolved.library.builds().filter(|(_, build)| whole.contains(&build.name.text.as_str())) {
        let name = &build.name.text;
        let specs = resolved.library.specs.iter().enumerate();
        let imported = specs.filter(|&(index, _)| resolved.plan(index, &target.name).is_some_and(|plan| plan.imported));
        let imports: BTreeSet<String> = imported.flat_map(|(_, spec)| spec.function_names()).collect();

        let exports = symbols(name, "--defined-only");
        let mut declared = toolchain.declared(build).unwrap();
        declared.retain(|function, _| {
            !imports.contains(function) && !target.omissions.iter().any(|omission| omission.covers(function))
        });
        let missing = Vec::from_iter(
            declared.values().flatten().map(|d| &d.mangled).filter(|&symbol| !exports.contains(symbol)).take(20),
        );
        assert!(missing.is_empty(), "{name} lacks {missing:?}");
        let is_internal = |symbol: &String| symbol.contains("__clc_") && !LAUNCH_VARIABLES.contains(&symbol.as_str());
        assert!(!exports.iter().any(is_internal), "{name} exports an internal name");
        assert!(
            symbols(name, "-u").iter().all(|symbol| imports.contains(unmangled(symbol))),
            "{name} needs more than its imports"
        );
    }
}

#[test]
fn the_gpu_libraries_need_nothing() {
    for name in [AMDGCN, NVPTX] {
        assert_eq!(symbols(name, "-u"), BTreeSet::new());
    }
}

#[test]
fn the_lean_library_has_what_a_kernel_with_no_flags_can_call() {
    let library = Project::build(&Workspace::standard()).unwrap().resolved.library;
    let (_, build) = library.builds().find(|(_, build)| build.name.text == NVPTX).unwrap();
    let declared = Toolchain::new(checkout()).unwrap().declared(&Build { flags: Vec::new(), ..build.clone() }).unwrap();
    let mut wanted = BTreeSet::from_iter(declared.into_values().flatten().map(|declared| declared.mangled));
    wanted.extend(["__to_global", "__to_local", "__to_private", "__translate_sampler_initializer"].map(String::from));
    wanted.extend(LAUNCH_VARIABLES.map(String::from));

    let lean = built(NVPTX, "libclc-lean.bc");
    assert_eq!(Vec::from_iter(symbols_of(&lean, "--defined-only").symmetric_difference(&wanted)), [""; 0]);
    assert_eq!(symbols_of(&lean, "-u"), BTreeSet::new());
}

#[test]
fn amdgcn_has_72_frexp_overloads() {
    assert_eq!(symbols(AMDGCN, "--defined-only").iter().filter(|symbol| unmangled(symbol) == "frexp").count(), 72);
}

#[test]
fn the_spirv_modules_are_valid() {
    for name in ["spirv64", "spirv32"] {
        assert_eq!(run(&format!("spirv-val {}", built(name, "libclc.spv"))), "");
    }
}
