use super::Snippet;
pub use crate::format::target::Code;

/// The folder for what every target shares. No target may take the name.
pub const GENERIC: &str = "generic";

/// Clang flags for every library source, on every target.
pub const LIBRARY_FLAGS: [&str; 16] = [
    "-x",
    "cl",
    "-cl-std=CL3.0",
    "-cl-no-stdinc",
    "-nostdlibinc",
    "-include",
    "opencl-c-base.h",
    "-Wall",
    "-Wextra",
    "-Werror=undef",
    "-ffp-contract=off",
    "-cl-fp32-correctly-rounded-divide-sqrt",
    "-fdenormal-fp-math=dynamic",
    "-fdiscard-value-names",
    "-fno-ident",
    "-fno-strict-aliasing",
];

/// Keeps clang from optimising, since `opt` does that once, on the linked library.
pub const UNOPTIMISED_FLAGS: [&str; 3] = ["-O2", "-Xclang", "-disable-llvm-passes"];

/// Is among the flags of each build whose target lacks the feature `fma`.
pub(crate) const NO_FMA_FLAG: &str = "-D__CLC_HAS_FMA=0";

#[derive(Debug, Clone)]
pub struct Target {
    pub name: String,
    pub path: String,
    pub summary: String,
    /// Pairs of a spec's name and the variant taken.
    pub variants: Vec<(Snippet, Snippet)>,
    /// What `export` looks for in an LLVM checkout, in this order.
    pub upstream_folders: Vec<String>,
    pub builds: Vec<Build>,
    pub omissions: Vec<Omission>,
}

#[derive(Debug, Clone)]
pub struct Build {
    pub name: Snippet,
    /// `None` is clang's default triple.
    pub triple: Option<String>,
    pub flags: Vec<String>,
    /// Includes the definitions of the address space numbers.
    pub library_flags: Vec<String>,
    pub arch_flags: Vec<(String, Vec<String>)>,
    pub passes: String,
    pub code: Code,
    pub machines: Vec<Machine>,
}

impl Build {
    pub(crate) fn has_fma(&self) -> bool {
        self.flags.iter().all(|flag| flag != NO_FMA_FLAG)
    }
}

#[derive(Debug, Clone)]
pub struct Machine {
    pub name: String,
    pub flags: Vec<String>,
}

#[derive(Debug, Clone)]
pub struct Omission {
    pub names: Vec<String>,
    pub reason: String,
}

impl Omission {
    pub fn covers(&self, function: &str) -> bool {
        self.names.iter().any(|pattern| matches_glob(pattern, function))
    }
}

pub(crate) fn matches_glob(pattern: &str, text: &str) -> bool {
    let mut parts = pattern.split('*');
    let Some(rest) = parts.next().and_then(|head| text.strip_prefix(head)) else { return false };
    let Some(tail) = parts.next_back() else { return rest.is_empty() };
    parts.try_fold(rest, |rest, part| Some(rest.split_once(part)?.1)).is_some_and(|rest| rest.ends_with(tail))
}
