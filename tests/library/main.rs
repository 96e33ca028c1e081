//! The libraries that CMake builds from the committed `out/`, as a toolchain uses them.

mod amdgcn_cost;
mod built;
mod c_names;
mod clspv;
mod contraction;
mod denormals;
mod device;
mod drop_in;
mod exports;
mod fast_math;
mod host_levels;
mod image_forms;
mod images_amdgcn;
mod images_host;
mod images_nvptx;
mod kernels;
mod manual;
mod mesa;
mod ptx;
mod standard_library;
mod target_rules;
mod vendor;
