//! What a change to the specs does: to overloads and their bodies, to the generated text, and to machine code.

mod accuracy;
mod baseline;
mod c_names;
mod claims;
mod codegen;
mod exports;
mod inventory;
mod meaning;
mod reach;
mod text;
mod tokens;

pub(crate) use accuracy::{ErrorChange, error_changes};
pub use baseline::{Baseline, remember};
pub use c_names::CNameChange;
pub(crate) use claims::{Weakening, weakenings};
pub use codegen::{Codegen, Measurement};
pub use meaning::{BodyChange, BuildChange, Callers, Effect, Meaning};
pub use text::{FileChange, Status, file_changes};
