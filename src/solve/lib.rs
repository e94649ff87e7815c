//! Exact analysis and simulation of any game.

pub mod exact;
pub mod simulate;
