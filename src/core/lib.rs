//! Fractions, statistics, messages, and what a game is.

pub mod math;
pub mod model;
pub mod stats;
pub mod text;
