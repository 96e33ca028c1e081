//! `verify --on`: it must see a device's wrong answers, and say why it cannot run.

use crate::support::{CLCGEN, SPEC, Scratch, TWICE, checkout};

const TEST: &str = "[test]\nreference = 'mpfr_mul_2si(result, x, 1, MPFR_RNDN);'\nodd = 'x'\ncases = ['2 -> 4']\n";

#[test]
fn another_processors_code_runs_under_qemu() {
    let scratch = Scratch::with_targets(&["host"]);
    scratch.copy("specs/targets/host_aarch64.toml");
    let verify = || scratch.clcgen(&["verify", "--on", "qemu", "--as", "host-aarch64", "--samples", "100"]);
    scratch.write(SPEC, format!("{TWICE}{TEST}"));
    verify().exits(0).says("Running on qemu-aarch64").says("3 passed");
    let wrong = "'''\n#ifdef __aarch64__\nx += 1.0;\n#endif\nreturn x + x;'''";
    scratch.edit(SPEC, "\"return x + x;\"", wrong);
    verify().exits(1).says("0 passed, 3 failed").says("result is 0x1.8p+2, not 0x1p+2").says("--on qemu");
    scratch.clcgen(&["verify", "--on", "qemu"]).exits(2).says("qemu-user cannot run the build `host`");
}

#[test]
fn an_opencl_drivers_own_builtins_are_judged() {
    let scratch = Scratch::with_targets(&["host"]);
    let rusticl = checkout().join("tests/rusticl");
    let verify = || scratch.run(&rusticl, &["stock", CLCGEN, "verify", "--on", "opencl", "--samples", "100"]);
    // The driver never sees this body.
    let fabs = TWICE.replace("twice", "fabs").replace("[\"float\"]", "\"floats\"\nwidths = [1, 3]");
    let test = "[test]\nreference = 'mpfr_abs(result, x, MPFR_RNDN);'\ncases = ['-2 -> 3']\n";
    scratch.write("specs/math/fabs.toml", fabs + test);
    verify().exits(1).says("1 passed, 1 failed").says("result is 0x1p+1, not 0x1.8p+1");

    let mut command = scratch.command(CLCGEN);
    command.args(["verify", "--on", "opencl"]).env("OCL_ICD_VENDORS", scratch.path("specs"));
    crate::support::Ran::from(&mut command).exits(2).says("no driver offers one");
    scratch.clcgen(&["verify", "--on", "opencl", "--library", "x.bc"]).exits(2).says("leave out --library");
}
