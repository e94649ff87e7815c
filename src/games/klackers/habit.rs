//! The rules of thumb for which tiles to close.

use super::board::{Board, FACES, ONE_DIE, Stage, TWO_DICE};
use super::tiles::Tiles;
use chancelab_core::model::{Error, Moves, State, Strategy};
use smallvec::smallvec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Habit {
    Fewest,
    Random,
    Most,
    FewestHighest,
    Highest,
}

impl Habit {
    /// Higher is preferred, and equals are picked at random.
    fn liking(self, set: Tiles) -> (i32, Tiles) {
        let count = set.count() as i32;
        match self {
            Self::Fewest => (-count, Tiles::default()),
            Self::Random => (0, Tiles::default()),
            Self::Most => (count, Tiles::default()),
            Self::FewestHighest => (-count, set),
            Self::Highest => (0, set),
        }
    }
}

impl Strategy for Habit {
    fn choose(&self, state: &State, _memory: u16) -> Result<Moves, Error> {
        let Board { open, stage } = Board::of(state);
        let Stage::Closing { roll } = stage else {
            return Ok(smallvec![(if open.sum() <= FACES { ONE_DIE } else { TWO_DICE }, 1)]);
        };
        let likings = open.closable(roll).map(|set| self.liking(set));
        let best = likings.clone().max();
        let favourites = likings.enumerate().filter(|(_, liking)| Some(*liking) == best);
        Ok(favourites.map(|(index, _)| (index, 1)).collect())
    }
}
