//! The Snake Eyes study: which target is best, for which die, and what beats every target.

mod best_play;
mod formulas;
mod overview;

pub use best_play::match_setup;
pub use formulas::{HIGHEST_WORKED_SCORE, MOST_WORKED_ROLLS};

use crate::chart::Block;
use crate::engine::{Engine, Task};
use crate::games::snake_eyes::SnakeEyes;
use crate::model::{Error, Setup};
use crate::studies::working;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Study(pub Setup, pub Part);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Part {
    /// The chances and mean of one roll, in brief.
    Die,
    /// The same, with the grid and the distribution.
    OneRoll,
    /// One turn and the whole race, under the setup's strategy.
    Theory,
    /// A family and a criterion, by their places, for each preset die.
    FourDice {
        family: usize,
        criterion: usize,
    },
    /// The turns that each target of a family takes, beside the usual estimate of them.
    Estimate {
        family: usize,
    },
    Formulas {
        rolls: u32,
        score: u32,
    },
    /// Two strategies, by name.
    HeadToHead(String, String),
    /// Best play alone, or against the setup's opponent with this bank.
    Map {
        opponent_bank: Option<i32>,
    },
    SourceNotes,
}

impl Task for Study {
    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let setup = &self.0;
        match self.1 {
            Part::Die => formulas::die_facts(setup).map(|facts| vec![facts]),
            Part::OneRoll => formulas::one_roll(engine, setup),
            Part::Theory => overview::theory(engine, setup),
            Part::FourDice { family, criterion } => {
                overview::four_dice(engine, setup, family, criterion)
            }
            Part::Estimate { family } => overview::estimate(engine, setup, family),
            Part::Formulas { rolls, score } => formulas::formulas(setup, rolls, score),
            Part::HeadToHead(one, other) => best_play::head_to_head(engine, setup, [&one, &other]),
            Part::Map { opponent_bank } => best_play::map(engine, setup, opponent_bank),
            Part::SourceNotes => overview::source_notes(),
        }
    }
}

pub(super) fn diagrams(_: &mut Engine, setup: &Setup) -> Result<Vec<Block>, Error> {
    let grid = Block::Grid(formulas::grid(&SnakeEyes::new(&setup.set)?.dice));
    Ok([working::diagrams(setup)?, vec![grid]].concat())
}

pub(super) fn strategy(engine: &mut Engine, setup: &Setup) -> Result<Vec<Block>, Error> {
    let mut blocks =
        overview::sweep(setup, overview::SCORE, overview::BY_SCORE, &|_| ())?.blocks(&[]);
    match overview::estimate(engine, setup, overview::SCORE) {
        Err(Error::TooLarge(why)) => blocks.push(Block::Note(why)),
        turns => blocks.extend(turns?),
    }
    Ok(blocks)
}
