//! The spec language: OpenCL's types, the words that stand for them, signatures and bodies.

pub mod axes;
pub mod constants;
pub(crate) mod expression;
pub mod name;
pub(crate) mod opaque;
pub mod scan;
pub mod signature;
pub mod types;
pub mod word;

use std::ops::Range;

/// A fault in a signature or a body, at a byte range of its text.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct SyntaxError {
    pub range: Range<usize>,
    pub message: String,
    /// Words that would have been right, for a spelling hint.
    pub expected: Vec<String>,
}

impl SyntaxError {
    fn new(range: Range<usize>, message: impl Into<String>) -> Self {
        Self { range, message: message.into(), expected: Vec::new() }
    }
}
