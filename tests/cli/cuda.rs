//! `verify --on cuda` and `--pack`, over a mock driver. NVIDIA's assembler takes the PTX, which then runs as C.

use crate::support::{CLCGEN, Ran, SPEC, Scratch, checkout};
use std::path::{Path, PathBuf};
use std::process::Command;

const COMPILER: &str = r#"tee "$0.ptx" | python3 "$MOCK_TRANSLATOR" >"$0.c" && "$MOCK_PTXAS" -O0 -arch=sm_90 "$0.ptx" -o "$0.cubin" &&
    clang-22 -std=gnu23 -w -ffp-contract=off -frounding-math -shared -fPIC -Wl,-Bsymbolic "$0.c" -lm -o "$0.so""#;
const MAGNITUDE: &str = r#"summary = "The magnitude, and x again."
signature = "gentype magnitude(gentype x, gentype *again)"
gentypes = ["float"]
widths = [1, 3]
address_spaces = ["global", "local", "private"]

[[impl]]
body = "*again = x; return __builtin_elementwise_abs(x);"

[test]
reference = "mpfr_abs(result, x, MPFR_RNDN); mpfr_set(again, x, MPFR_RNDN);"
even = "x"
cases = ["-2 -> 2, -2"]
"#;

struct Mock {
    folder: Scratch,
    toolkit: PathBuf,
}

impl Mock {
    fn new() -> Self {
        let folder = Scratch::bare();
        let toolkit = Path::new(folder.run(checkout().join("tests/vendors"), &[]).exits(0).stdout.trim()).join("cuda");
        let mut clang = folder.command("clang-22");
        clang.args(["-std=gnu23", "-shared", "-fPIC", "-o", "libcuda.so.1", "-I"]).arg(toolkit.join("include"));
        Ran::from(clang.arg(checkout().join("tests/cli/inputs/mock_cuda.c"))).exits(0);
        Self { folder, toolkit }
    }

    fn command(&self, scratch: &Scratch, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = scratch.command(program);
        command.env("LD_LIBRARY_PATH", self.folder.root()).env("CUDA_HOME", &self.toolkit);
        command.env("MOCK_FOLDER", self.folder.root()).env("MOCK_COMPILER", COMPILER);
        command.env("MOCK_TRANSLATOR", checkout().join("tests/cli/inputs/ptx_to_c.py"));
        command.env("MOCK_PTXAS", self.toolkit.join("bin/ptxas"));
        command
    }
}

fn workspace() -> Scratch {
    let scratch = Scratch::with_targets(&["host", "nvptx"]);
    scratch.write(SPEC, MAGNITUDE);
    scratch
}

fn break_on_the_gpu(scratch: &Scratch) {
    scratch.edit(SPEC, "\"*again = x;", "\"\\n#ifdef __NVPTX__\\nx *= 2.0f;\\n#endif\\n*again = x;");
}

#[test]
fn a_gpus_answers_are_judged() {
    let (mock, scratch) = (Mock::new(), workspace());
    let verify = || {
        let mut command = mock.command(&scratch, CLCGEN);
        command.args(["verify", "--on", "cuda", "--samples", "100"]);
        command
    };
    Ran::from(&mut verify()).exits(0).says("Running on a mock GPU").says("3 passed");
    Ran::from(verify().env("MOCK_NO_GPU", "1")).exits(2).says("cuInit fails: no device").says("--pack DIR");
    Ran::from(verify().env("MOCK_COMPILER", "cat >/dev/null")).exits(1).says("the compiler's log").says("0 passed");
    Ran::from(verify().args(["--as", "host"])).exits(2).says("cannot run the build `host`");
    Ran::from(verify().args(["--peer", SPEC])).exits(2).says("as LLVM bitcode");
    break_on_the_gpu(&scratch);
    Ran::from(&mut verify()).exits(1).says("result is 0x1p+2, not 0x1p+1").says("--on cuda");
}

#[test]
fn a_pack_runs_elsewhere_and_times_the_names_of_libdevice() {
    let (mock, scratch) = (Mock::new(), Scratch::with_builtins(&["frexp"]));
    let abi = "summary = 'One name.'\ntargets = 'nvptx'\n[names]\n__nv_frexpf = 'frexp(float)'\n";
    scratch.write("specs/abis/libdevice.toml", abi);
    let arguments = ["verify", "--pack", "packed", "frexp", "--type", "float", "--samples", "100"];
    Ran::from(mock.command(&scratch, CLCGEN).args(arguments)).exits(0).says("Nothing has run");

    let elsewhere = Scratch::bare();
    std::fs::rename(scratch.path("packed"), elsewhere.path("moved")).unwrap();
    assert!(elsewhere.path("moved/lib/libmpfr.so.6").is_file());
    let run = || mock.command(&elsewhere, elsewhere.path("moved/run"));
    let printed = Ran::from(&mut run()).exits(0).says("passed frexp: frexp float").says(", 0 failed").stdout;
    let times = printed.lines().find_map(|line| line.strip_prefix("| __nv_frexpf |")).expect(&printed);
    let figures = Vec::from_iter(times.split('|').filter_map(|cell| cell.trim().parse::<f64>().ok()));
    assert!(matches!(figures[..], [ours, peers, ratio] if (ours / peers - ratio).abs() < 0.01), "{printed}");
    Ran::from(run().env("MOCK_NO_GPU", "1")).exits(2).says("cannot open a GPU");
    Ran::from(run().arg("frxep")).exits(2).says("`frxep` is not among");
}

#[test]
fn a_pack_shows_a_fault_and_replaces_only_a_pack() {
    let (mock, scratch) = (Mock::new(), workspace());
    let pack = |folder| scratch.clcgen(&["verify", "--pack", folder, "--samples", "100"]);
    pack("specs").exits(2).says("is no part of a pack");
    scratch.clcgen(&["verify", "--pack", "packed", "--on", "qemu"]).exits(2).says("are for NVIDIA GPUs");
    pack("packed").exits(0).says("Packed 3 rows");
    break_on_the_gpu(&scratch);
    pack("packed").exits(0);
    let run = Ran::from(mock.command(&scratch, scratch.path("packed/run")).arg("twice"));
    run.exits(1).says("FAILED twice: magnitude float: ").says("1 passed, 2 failed");

    let before = scratch.files("packed");
    scratch.edit(SPEC, "x *= 2.0f", "x *= unknown");
    pack("packed").exits(1).says("Nothing is packed");
    assert!(before == scratch.files("packed"));
}
