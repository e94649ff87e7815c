//! Exact analysis: the graph of a game's states, the best strategy, and the distribution under it.
//!
//! A policy is found in floats. It is then evaluated in fractions, or in floats again if those grow
//! too long.

mod chain;
mod convolve;
mod distribution;
mod equations;
mod explore;
mod given;
mod graph;
mod iterate;
mod many_plays;
mod number;
mod order;
mod positions;
mod solution;
mod tails;
mod theory;
mod traps;
mod values;

pub use equations::eliminate;
pub use given::theory_given;
pub use many_plays::{Day, MOST_JOINT_ROUNDS, MOST_ROUNDS, house_day, many_plays};
pub use solution::is_within;
pub use solution::{Solution, seat_best, solve};
pub use theory::{mean, mean_watched, theory};

use chancelab_core::model::Error;
use chancelab_core::msg;

/// The relative error of a numerical answer is below this.
pub const TOLERANCE: f64 = 1e-9;

pub fn no_mean() -> Error {
    Error::Refused(msg!("exact-no-mean"))
}
