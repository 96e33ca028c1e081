//! clcgen as its users run it. One binary, since each would take seconds to link.

mod cmake;
mod diff;
mod errors;
mod explain;
mod export;
mod generate;
mod one_function;
mod planted_faults;
mod properties;
mod rendering;
mod scaffold;
mod strain;
mod support;
mod types;
mod verify;
mod watch;
mod workflow;
