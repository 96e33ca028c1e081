//! The vendors' own toolkits, with our file in place of theirs.

use crate::built::{AMDGCN, NVPTX, attempt, built, product, run};
use std::hash::{BuildHasher, RandomState};
use std::sync::OnceLock;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Vendor {
    Rocm,
    Cuda,
}

pub const VENDORS: [Vendor; 2] = [Vendor::Rocm, Vendor::Cuda];
const ROCM_LIBRARIES: &str = "conda/lib/amdgcn/bitcode";
const LIBDEVICE: &str = "nvvm/libdevice/libdevice.10.bc";

/// What `tests/vendors` fetches, from the checkout.
pub fn fetched(path: &str) -> String {
    static FETCH: OnceLock<String> = OnceLock::new();
    FETCH.get_or_init(|| run("tests/vendors"));
    format!("target/vendors/{path}")
}

/// A folder with `rocm/` and `cuda/`, which hold our files and links to the rest of the vendors'.
pub fn swapped() -> &'static str {
    static FOLDER: OnceLock<String> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let (folder, rocm, cuda) = (product("swapped"), fetched(ROCM_LIBRARIES), fetched("cuda"));
        let [ocml, libdevice] = VENDORS.map(Vendor::ours);
        run(&format!(
            "rm -rf {folder} && mkdir -p {folder}/rocm {folder}/cuda/nvvm/libdevice \
             && ln -sr {rocm}/*.bc {folder}/rocm && ln -sfr {ocml} {folder}/rocm \
             && ln -sr {cuda}/bin {cuda}/include {cuda}/lib64 {folder}/cuda && ln -sr {libdevice} {folder}/cuda/{LIBDEVICE}"
        ));
        folder
    })
}

pub fn scratch_file() -> String {
    product(&format!("{:x}", RandomState::new().hash_one(0)))
}

impl Vendor {
    pub fn theirs(self) -> String {
        match self {
            Self::Rocm => fetched(&format!("{ROCM_LIBRARIES}/ocml.bc")),
            Self::Cuda => fetched(&format!("cuda/{LIBDEVICE}")),
        }
    }

    pub fn ours(self) -> String {
        match self {
            Self::Rocm => built(AMDGCN, "ocml.bc"),
            Self::Cuda => built(NVPTX, "libdevice.10.bc"),
        }
    }

    pub fn prefix(self) -> &'static str {
        match self {
            Self::Rocm => "__ocml_",
            Self::Cuda => "__nv_",
        }
    }

    /// The flags by which clang finds the toolkit, for any language.
    pub fn paths(self) -> String {
        match self {
            Self::Rocm => format!("--rocm-device-lib-path={}/rocm", swapped()),
            Self::Cuda => format!("--cuda-path={}/cuda", swapped()),
        }
    }

    pub fn processor(self) -> &'static str {
        match self {
            Self::Rocm => "gfx1100",
            Self::Cuda => "sm_80",
        }
    }

    /// For device code, with the vendor's headers. A later `--offload-arch` needs `--no-offload-arch=all` before it.
    pub fn clang(self) -> String {
        let hip = fetched("debian/usr");
        let language = match self {
            // HIP 5.2 wants a macro that clang 22 has dropped.
            Self::Rocm => format!(
                "hip --rocm-path={hip} -isystem {hip}/include -D__AMDGCN_WAVEFRONT_SIZE=32 -include hip/hip_runtime.h \
                 --no-gpu-bundle-output"
            ),
            Self::Cuda => "cuda -Wno-unknown-cuda-version".to_owned(),
        };
        let (processor, paths) = (self.processor(), self.paths());
        format!(
            "clang-22 -fno-crash-diagnostics --offload-device-only --offload-arch={processor} {paths} -x {language}"
        )
    }

    pub fn assembly(self, arguments: &str) -> String {
        run(&format!("{} {arguments} -S -o -", self.clang()))
    }

    /// Down to a code object, or through `ptxas`. Nothing may be printed, or be left undefined.
    #[track_caller]
    pub fn links(self, arguments: &str) {
        let (output, stage) = (scratch_file(), if self == Self::Cuda { "-c" } else { "" });
        // NVIDIA's driver supplies a variable of its own.
        let undefined = format!("llvm-nm-22 -u {output} | sed '/\\.nv\\./d'");
        let line = format!("{} {arguments} {stage} -o {output} && {undefined} && rm {output}", self.clang());
        assert_eq!(attempt(&line), (true, String::new()), "{line}");
    }
}
