//! The textbook's game: its tables and working, its 216 outcomes, and its recorded game day.

mod example;
mod odds;
mod outcomes;

pub use example::worked_example;
pub use odds::*;
pub use outcomes::{outcome_grid, outcome_tree};

use chancelab_core::model::{Error, Setup};
use chart::Block;
use games::three_dice::{Board, Sums};
use studies::engine::Engine;

pub(super) fn each_bet(_: &mut Engine, setup: &Setup) -> Result<Vec<Block>, Error> {
    Ok(vec![Block::Table(odds_table(&Board::from_settings(&setup.set)?))])
}

/// The tree and the grid, for the first bet that has a counter on it, or else for 10.
pub(super) fn diagrams(_: &mut Engine, setup: &Setup) -> Result<Vec<Block>, Error> {
    let bet =
        Board::from_settings(&setup.set)?.counters.first().copied().unwrap_or(Sums::single(10));
    Ok(vec![Block::Tree(outcome_tree(bet)), Block::Grid(outcome_grid(bet))])
}
