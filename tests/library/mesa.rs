//! The files for Mesa, as its build finds them and as rusticl runs them.

use crate::built::{built, product, run};
use std::collections::BTreeSet;

const BUILDS: [&str; 2] = ["spirv64-mesa3d", "spirv32-mesa3d"];
/// The extended instructions that Mesa lowers by itself. Any other would be a call back into the library.
const LOWERED: &str = "ceil clz copysign fabs floor fmax fmin mad rint s_max s_min sqrt trunc u_add_sat";

fn listing(build: &str) -> String {
    run(&format!("spirv-dis --raw-id --no-indent {}", built(build, "libclc.spv")))
}

#[test]
fn it_has_the_names_that_mesa_looks_up_and_no_others() {
    for (build, size) in BUILDS.into_iter().zip(["m", "j"]) {
        let listing = listing(build);
        let linked = |kind: &str| {
            let lines = listing.lines().filter(|line| line.ends_with(kind));
            BTreeSet::from_iter(lines.filter_map(|line| line.split('"').nth(1)))
        };
        let exports = linked(" Export");
        let copy = format!("_Z29async_work_group_strided_copyPU3AS3Dv2_jPU3AS1KS_{size}{size}9ocl_event");
        for name in [
            "_Z5frexpfPi",
            "_Z6sincosDv4_fPU3AS1S_",
            "_Z6remquoDv2_dS_PU3AS3Dv2_i",
            "_Z3fmaDhDhDh",
            "_Z6rotatejj",
            &copy,
        ] {
            assert!(exports.contains(name), "{build} lacks {name}");
        }
        let is_unwanted =
            |name: &&&str| ["U3AS4", "__clc_", "_Z4fabs", "native_"].iter().any(|part| name.contains(part));
        assert_eq!(exports.iter().find(is_unwanted), None);
        assert_eq!(
            Vec::from_iter(linked(" Import")),
            ["__spirv_BuiltInLocalInvocationId", "__spirv_BuiltInWorkgroupSize"]
        );

        let mut extended = listing.lines().filter_map(|line| line.split_once("OpExtInst ")?.1.split(' ').nth(2));
        assert_eq!(extended.find(|&name| LOWERED.split(' ').all(|lowered| lowered != name)), None);
    }
}

/// SPIR-V allows that decoration only in shaders.
#[test]
fn each_sum_forbids_contraction_and_the_rest_is_valid() {
    for build in BUILDS {
        let listing = listing(build);
        let decorated =
            listing.lines().filter_map(|line| line.strip_prefix("OpDecorate ")?.strip_suffix(" NoContraction"));
        let decorated = BTreeSet::from_iter(decorated);
        let sums = Vec::from_iter(listing.lines().filter_map(|line| Some(line.split_once(" = OpFAdd ")?.0)));
        assert!(!sums.is_empty() && sums.iter().all(|sum| decorated.contains(sum)));

        let (file, plain) = (built(build, "libclc.spv"), product(&format!("{build}.spv")));
        run(&format!("spirv-dis --raw-id {file} | grep -v NoContraction | spirv-as --target-env spv1.4 -o {plain} -"));
        assert_eq!(run(&format!("spirv-val {plain}")), "");
    }
}

#[test]
fn pkg_config_leads_to_the_installed_files() {
    let files = BUILDS.map(|build| built(build, "libclc.spv"));
    let stage = tempfile::TempDir::new().unwrap();
    let stage = stage.path().display();
    run(&format!("DESTDIR='{stage}' cmake --install build --prefix /usr"));
    for package in ["mesa-libclc", "libclc"] {
        let folder =
            run(&format!("PKG_CONFIG_LIBDIR='{stage}/usr/share/pkgconfig' pkg-config --variable=libexecdir {package}"));
        assert_eq!(folder, "/usr/share/clc\n");
    }
    for (file, name) in files.iter().zip(["spirv64-mesa3d-.spv", "spirv-mesa3d-.spv"]) {
        run(&format!("cmp {file} '{stage}/usr/share/clc/{name}'"));
    }
}

fn on_rusticl(command: &str) -> String {
    run(&format!("tests/rusticl {} {command}", built(BUILDS[0], "libclc.spv")))
}

/// Between them these have a loop, an output in each address space, error terms and the software fma.
/// On a processor with AVX-512, `pow` also steers round a fault of the driver's LLVM.
#[test]
fn rusticl_gives_the_right_values() {
    let clcgen = env!("CARGO_BIN_EXE_clcgen");
    let printed = on_rusticl(&format!("{clcgen} verify --on opencl --as mesa --samples 1000 exp frexp fmod fma pow"));
    assert!(printed.contains("Running on llvmpipe") && printed.contains("verify: 14 passed, 0 failed"), "{printed}");
}

#[test]
fn rusticl_copies_between_global_and_local_memory() {
    let program = product("async_copy");
    on_rusticl(&format!("clang-22 tests/library/inputs/async_copy.c -lOpenCL -o {program}"));
    assert_eq!(on_rusticl(&program), "0 of 600 words are wrong\n");
}
