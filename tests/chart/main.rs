//! Charts, tables and the content that every game shares.

#[path = "../common/mod.rs"]
mod common;
mod drawing;
mod histograms;
mod predictions;
mod tables;
mod three_dice;

use chancelab_core::math::Fraction;
use chancelab_core::model::{Outcome, Row, Theory};
use chart::Table;

/// A distribution from each value and its weight.
fn theory_of(weights: impl IntoIterator<Item = (i64, u64)>) -> Theory {
    let weights: Vec<_> = weights.into_iter().collect();
    let total = weights.iter().map(|(_, weight)| weight).sum();
    let row = |&(value, weight): &(i64, u64)| Row {
        outcome: Outcome::number(value),
        probability: Fraction::new(weight as i64, total).into(),
    };
    let sum: i64 = weights.iter().map(|&(value, weight)| value * weight as i64).sum();
    let mean = Some(Fraction::new(sum, total).into());
    Theory { rows: weights.iter().map(row).collect(), mean, ..Theory::default() }
}

/// Each line of a table, with ` | ` between its cells.
fn lines(table: &Table) -> Vec<String> {
    let line =
        |cells: &Vec<_>| cells.iter().map(ToString::to_string).collect::<Vec<_>>().join(" | ");
    table.lines().map(line).collect()
}
