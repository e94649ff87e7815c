//! One press of a button in a designed game's Play tab.

use super::text;
use crate::engine::{Engine, Task};
use crate::model::{Draw, Error, Setup};
use crate::rules::{Table, Upcoming, replay};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde::{Deserialize, Serialize};

/// Each piece replays the play so far, so one press draws only so many.
const MOST_PIECES: usize = 300;

/// Follows a play's history, and goes on from there if it has a seed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub setup: Setup,
    pub history: Vec<usize>,
    /// Draws the pieces of the next step.
    pub seed: Option<u64>,
    /// Goes on drawing until the play ends or comes to a choice.
    pub hurry: bool,
}

impl Task for Turn {
    /// The longer history, and the table that it leads to.
    type Output = (Vec<usize>, Table);

    fn run(self, _: &mut Engine) -> Result<Self::Output, Error> {
        let Self { setup, mut history, seed, hurry } = self;
        let follow = |history: &[usize]| replay(text(&setup), setup.strategy.as_deref(), history);
        let mut table = follow(&history)?;
        if let Some(mut rng) = seed.map(Xoshiro256PlusPlus::seed_from_u64) {
            for _ in 0..MOST_PIECES {
                let Upcoming::Draw { weights, pieces, left, .. } = &table.next else { break };
                let is_last = left <= pieces;
                history.push(Draw::several(weights, *pieces).sample(&mut rng));
                table = follow(&history)?;
                if is_last && !hurry {
                    break;
                }
            }
        }
        Ok((history, table))
    }
}
