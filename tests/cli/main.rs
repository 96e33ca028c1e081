//! clcgen as its users run it. One binary, since each would take seconds to link.

mod abis;
mod cmake;
mod diff;
mod errors;
mod explain;
mod export;
mod features;
mod format_1;
mod generate;
mod import;
mod one_function;
mod ordinary;
mod planted_faults;
mod pointers;
mod properties;
mod rendering;
mod scaffold;
mod sharing;
mod strain;
mod support;
mod templates;
mod trees;
mod types;
mod verify;
mod watch;
mod workflow;
