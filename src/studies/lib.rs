//! Any game in, blocks out. Nothing here knows a game by name.

pub mod chain;
pub mod coach;
pub mod course;
pub mod data;
pub mod design;
pub mod engine;
pub mod files;
pub mod formula;
pub mod lab;
pub mod odds;
pub mod premise;
pub mod questions;
pub mod rough;
pub mod strategies;
pub mod theory;
pub mod typed;
pub mod working;

use chancelab_core::model::Aim;
use chancelab_core::text::Message;

/// Whether two means are equal but for rounding.
pub fn is_tie(one: f64, other: f64) -> bool {
    (one - other).abs() <= 1e-11 * one.abs().min(other.abs())
}

/// A move's value as `show` has it, unless the play may never end after that move.
fn move_value(value: f64, show: impl Fn(f64) -> Message) -> Message {
    match value {
        f64::INFINITY => "∞".into(),
        f64::NEG_INFINITY => "−∞".into(),
        _ => show(value),
    }
}

/// The places of the values that tie for an aim.
pub fn best_places(values: &[f64], aim: Aim) -> Vec<usize> {
    let better = if aim == Aim::Maximise { f64::max } else { f64::min };
    let best = values.iter().copied().reduce(better).unwrap_or_default();
    (0..values.len()).filter(|&place| is_tie(values[place], best)).collect()
}
