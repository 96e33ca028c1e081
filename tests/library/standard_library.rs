//! C++'s own math, in device code that has `clc/device_math.h` and `libm.bc`.

use crate::built::run;
use crate::device::{DEVICES, Device, INCLUDES};
use crate::vendor::{VENDORS, fetched};

const SOURCE: &str = "tests/library/inputs/standard_library.cu";
/// Spells out the two instructions that the optimiser cannot work out.
const FOLDABLE: &str = r"s/= .*call .*@llvm.nvvm.mul24.ui\(.*/= add i32 0, 0/
    s/= .*call .*@llvm.nvvm.rcp.approx.ftz.d\(double ([^)]*)\).*/= fdiv double 1.0, \1/";

fn works_with(library: &str) {
    for device in DEVICES {
        device.links(&format!("-O2 -Wall -Wextra {library} {SOURCE} {}", device.with_libm()));
        let host = "--offload-host-only -Werror -Wno-unused-command-line-argument -S -emit-llvm -o /dev/null";
        run(&format!("{} {host} {library} {SOURCE}", device.clang()));
    }
    let (clang, libm) = (Device::Cuda.clang(), Device::Cuda.with_libm());
    let ir = run(&format!(
        "{clang} -O2 -DANSWERS {library} {SOURCE} {libm} -S -emit-llvm -o - | sed -E '{FOLDABLE}' | opt-22 -O2 -unroll-threshold=9999 -S"
    ));
    assert!(ir.contains("@answers(") && !ir.contains("@wrong_answer("), "{ir}");
}

#[test]
fn cmath_and_complex_of_libstdcxx_work() {
    works_with("");
}

#[test]
fn cmath_and_complex_of_libcxx_work() {
    works_with(&format!("-stdlib++-isystem {}", fetched("debian/usr/lib/llvm-22/include/c++/v1")));
}

#[test]
fn the_header_sits_beside_the_vendors() {
    for (vendor, device) in VENDORS.into_iter().zip(DEVICES) {
        let ours = format!("{INCLUDES} -include clc/device_math.h {}", device.with_libm());
        vendor.links(&format!("-O2 {ours} tests/library/inputs/vendor_math.cu"));
        vendor.links(&format!("-O2 {ours} -Wno-macro-redefined tests/library/inputs/complex.cu"));
    }
}
