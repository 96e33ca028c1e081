//! Another processor's own machine code, in a static program under qemu-user.

use super::Device;
use crate::diagnostic::Diagnostic;
use crate::model::Build;
use crate::toolchain::{Fallible, Key, Toolchain, link_flags, run};
use crate::verify::values::driver::Driver;
use crate::verify::values::harness::Harness;
use crate::verify::values::program::libraries;
use crate::verify::values::runner::Runner;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

const RUNTIME: &str = include_str!("../../harness/devices/qemu.c");
const GUEST: &str = include_str!("../../harness/devices/qemu_guest.c");
/// The guest finds a kernel by its name, in the section where these records gather.
const PRELUDE: &str = r#"
#pragma OPENCL EXTENSION __cl_clang_function_pointers : enable
typedef struct { constant char *name; void (*call)(global char *, int); } Kernel;
#define KERNEL(name) void name(global char *, int); \
  __attribute__((used, section("kernels"))) constant Kernel name##_record = {#name, name}; \
  void name(global char *frames, int ITEM)
#define LOCAL_POINTER(type, name) type name##_value; local type *name = (local type *)(size_t)&name##_value
"#;

pub struct Qemu {
    emulator: String,
    link_arguments: Vec<OsString>,
    guest: PathBuf,
}

impl Qemu {
    pub fn open(toolchain: &Toolchain, harness: &Harness, build: &Build) -> Result<Self, Diagnostic> {
        let Some((arch, _)) = build.triple.as_ref().filter(|t| t.contains("-linux")).and_then(|t| t.split_once('-'))
        else {
            return Err(Diagnostic::new(format!("qemu-user cannot run the build `{}`", build.name.text))
                .help("name one with --as whose `triple` is a Linux one"));
        };
        let emulator = format!("qemu-{arch}");
        run(Command::new(&emulator).arg("--version"), "")
            .map_err(|printed| Diagnostic::new(printed).help("install it (on Debian, `apt-get install qemu-user`)"))?;
        let flags = toolchain.target_flags(build);
        let guest = toolchain.cache.file(Key::of(("guest", GUEST, &flags)), |output| {
            run(toolchain.clang().args(&flags).args(["-x", "c", "-O1", "-c", "-", "-o"]).arg(output), GUEST).map(drop)
        });
        let guest = guest.map_err(|printed| {
            Diagnostic::new(format!("cannot compile C for {arch}"))
                .help(format!("install its C library (on Debian, `libc6-dev-ARCH-cross`)\n{printed}"))
        })?;
        let runtime = format!("#define EMULATOR \"{emulator}\"\n{RUNTIME}");
        let runtime = harness.compile_c(toolchain, &runtime, "-O1").map_err(Diagnostic::new)?;
        Ok(Self { emulator, link_arguments: vec![runtime.into()], guest })
    }
}

impl Device for Qemu {
    fn name(&self) -> &str {
        &self.emulator
    }

    fn link_arguments(&self) -> &[OsString] {
        &self.link_arguments
    }

    /// The path of the program.
    fn image(&self, runner: &Runner, driver: &Driver) -> Fallible<String> {
        let toolchain = runner.toolchain;
        let (unit, libraries) = (driver.unit_after(PRELUDE), libraries(runner, driver)?);
        let flags = toolchain.library_flags(runner.build);
        let key = Key::of(("guest program", unit.key, &flags, Key::of_files(&libraries)?, &self.guest));
        let program = toolchain.cache.file(key, |output| {
            let object = output.with_extension("o");
            let mut clang = toolchain.clang();
            clang.args(&flags).args(link_flags(libraries.iter().map(PathBuf::as_path)));
            runner.sources.compile(&unit, clang.args(["-O1", "-w", "-c", "-", "-o"]).arg(&object))?;
            let mut clang = toolchain.clang();
            clang.args(toolchain.target_flags(runner.build)).args([&self.guest, &object]);
            run(clang.args(["-static", "-fuse-ld=lld", "-s", "-o"]).arg(output), "").map(drop)
        })?;
        Ok(program.display().to_string())
    }
}
