//! Where libclc keeps each kind of file.

use crate::model::{GENERIC, Spec};

/// What internal names start with in specs, and in the output unless the templates rename it.
pub const INTERNAL_PREFIX: &str = "__clc_";
pub const INCLUDE_ROOT: &str = "clc/include/";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Layer {
    /// The algorithms, under `__clc_` names.
    Clc,
    /// The public names, which forward to them.
    Opencl,
}

impl Layer {
    pub const ALL: [Self; 2] = [Self::Clc, Self::Opencl];

    pub fn name(self) -> &'static str {
        match self {
            Self::Clc => "clc",
            Self::Opencl => "opencl",
        }
    }

    pub fn folder(self, target: &str) -> String {
        format!("{}/lib/{target}", self.name())
    }

    fn prefix(self) -> &'static str {
        match self {
            Self::Clc => "clc_",
            Self::Opencl => "",
        }
    }
}

/// The spec's header, as `#include` names it.
pub fn header(spec: &Spec) -> String {
    format!("clc/{}/clc_{}.h", spec.category, spec.name)
}

/// The body of declarations that the header iterates over, as `#include` names it.
pub fn declarations(spec: &Spec) -> String {
    format!("clc/{}/clc_{}_decl.inc", spec.category, spec.name)
}

/// A target's source replaces the generic one by having the same base name.
pub fn source_path(layer: Layer, target: &str, spec: &Spec) -> String {
    format!("{}/{}/{}{}.cl", layer.folder(target), spec.category, layer.prefix(), spec.name)
}

/// The body that a source iterates over. Its base name is its own, as every source folder is on the include path.
pub fn body_path(layer: Layer, target: &str, spec: &Spec) -> String {
    let owner = if target == GENERIC { String::new() } else { format!("{target}_") };
    format!("{}/{}/{}{owner}{}.inc", layer.folder(target), spec.category, layer.prefix(), spec.name)
}

/// An ABI's sources are the same for every target.
pub fn abi_folder(abi: &str) -> String {
    format!("{abi}/lib/{GENERIC}")
}

pub fn abi_source_path(abi: &str, spec: &Spec) -> String {
    format!("{}/{}.cl", abi_folder(abi), spec.full_name())
}

pub fn base_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// With the slash that ends it.
pub fn folder_of(path: &str) -> &str {
    path.trim_end_matches(|c| c != '/')
}
