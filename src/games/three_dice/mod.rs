//! Triple Your Chances, Double Your Counters: counters on the sum of three dice.

mod board;
mod definition;
mod odds;
mod sums;

pub use board::{Board, HOUSE_COUNTERS, MOST_COUNTERS, NAME, Stake, declare};
pub use odds::{Odds, Placement, Placements};
pub use sums::{OUTCOMES, SUMS, Sums};
