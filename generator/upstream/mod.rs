//! Somebody else's libclc: how to read it, and how to put generated files into it.

mod checkout;
mod functions;
mod guest;
mod list;
mod options;
mod place;
pub mod preprocess;
mod spelling;

pub use checkout::{Checkout, is_header};
pub(crate) use checkout::{layer_of, named_bodies, tidied};
pub use functions::{Code, Function, Reading, TYPED_LITERAL, concretely};
pub use guest::Guest;
pub use place::{Placed, Placer};
