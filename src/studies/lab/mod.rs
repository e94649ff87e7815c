//! The studies that a student sets up, runs and keeps.

mod study;

pub use study::{Inquiry, Study};
