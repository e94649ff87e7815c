//! The rules of one game.

use super::tiles::Tiles;
use chancelab_core::model::{Branch, Draw, Error, Game, Next, Outcome, State, Step};
use chancelab_core::msg;
use chancelab_core::text::Message;
use std::ops::RangeInclusive;

/// The two moves when the player chooses the dice.
pub const TWO_DICE: usize = 0;
pub const ONE_DIE: usize = 1;

/// The most that one die can show.
pub(super) const FACES: u32 = 6;

/// When a single die is rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OneDie {
    Never,
    /// Whenever the open tiles add up to 6 or less.
    LowTotal,
    /// By choice, once every tile above 6 is closed.
    HighClosed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    ChoosingDice,
    Rolling { dice: u32 },
    Closing { roll: u32 },
    Over,
}

/// A state of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    pub open: Tiles,
    pub stage: Stage,
}

impl Board {
    #[inline]
    pub fn of(state: &State) -> Self {
        let stage = match (state[1], state[2] as u32) {
            (0, _) => Stage::ChoosingDice,
            (1, dice) => Stage::Rolling { dice },
            (2, roll) => Stage::Closing { roll },
            _ => Stage::Over,
        };
        Self { open: Tiles(state[0] as u16), stage }
    }

    #[inline]
    pub fn state(self) -> State {
        let (stage, number) = match self.stage {
            Stage::ChoosingDice => (0, 0),
            Stage::Rolling { dice } => (1, dice),
            Stage::Closing { roll } => (2, roll),
            Stage::Over => (3, 0),
        };
        State::from_slice(&[self.open.0.into(), stage, number as i32])
    }

    /// The position with these tiles open, before the next roll.
    pub fn before_roll(open: Tiles, one_die: OneDie) -> Self {
        let stage = match one_die {
            _ if open.is_empty() => Stage::Over,
            OneDie::LowTotal if open.sum() <= FACES => Stage::Rolling { dice: 1 },
            OneDie::HighClosed if open.is_within(Tiles::up_to(FACES)) => Stage::ChoosingDice,
            _ => Stage::Rolling { dice: 2 },
        };
        Self { open, stage }
    }

    /// What the next roll can come to.
    pub fn rolls(self) -> RangeInclusive<u32> {
        match self.stage {
            Stage::Rolling { dice } => dice..=dice * FACES,
            _ => 1..=2 * FACES,
        }
    }

    pub fn after_roll(open: Tiles, roll: u32) -> Self {
        let can_move = open.closable(roll).next().is_some();
        Self { open, stage: if can_move { Stage::Closing { roll } } else { Stage::Over } }
    }
}

/// What is read from the tiles left at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    Score,
    Shut,
    /// The set itself, as the number whose bits are [`Tiles`].
    TilesLeft,
}

pub(super) struct ShutTheBox {
    pub tiles: Tiles,
    pub one_die: OneDie,
    pub measure: Measure,
}

fn throw(dice: u32) -> Draw {
    Draw::several(&[1; FACES as usize], dice)
}

fn closed_by(open: Tiles, roll: u32, index: usize) -> Option<Tiles> {
    open.closable(roll).nth(index)
}

impl Game for ShutTheBox {
    fn start(&self) -> State {
        Board::before_roll(self.tiles, self.one_die).state()
    }

    fn next(&self, state: &State) -> Next {
        let Board { open, stage } = Board::of(state);
        match stage {
            Stage::ChoosingDice => Next::Choice { player: 0, moves: 2 },
            Stage::Rolling { dice } => Next::Chance(throw(dice)),
            Stage::Closing { roll } => {
                Next::Choice { player: 0, moves: open.closable(roll).count() }
            }
            Stage::Over => Next::End,
        }
    }

    fn apply(&self, state: &State, index: usize) -> Result<Step, Error> {
        let illegal = || Error::Refused(msg!("error-illegal-step"));
        let Board { open, stage } = Board::of(state);
        let next = match stage {
            Stage::ChoosingDice => {
                Board { open, stage: Stage::Rolling { dice: if index == ONE_DIE { 1 } else { 2 } } }
            }
            Stage::Rolling { dice } => {
                Board::after_roll(open, throw(dice).faces(index).sum::<usize>() as u32 + dice)
            }
            Stage::Closing { roll } => {
                let closed = closed_by(open, roll, index).ok_or_else(illegal)?;
                Board::before_roll(open.without(closed), self.one_die)
            }
            Stage::Over => return Err(illegal()),
        };
        Ok(Step::to(next.state()))
    }

    fn outcome(&self, end: &State) -> Outcome {
        let left = Board::of(end).open;
        Outcome::number(match self.measure {
            Measure::Score => left.sum(),
            Measure::Shut => left.is_empty().into(),
            Measure::TilesLeft => left.0.into(),
        })
    }

    fn label(&self, state: &State, index: usize) -> Message {
        let Board { open, stage } = Board::of(state);
        match stage {
            Stage::Rolling { dice } => {
                Message::List(throw(dice).faces(index).map(|face| (face + 1).into()).collect())
            }
            Stage::Closing { roll } => {
                let closed = closed_by(open, roll, index).unwrap_or_default();
                msg!("klackers-move-close", tiles = closed.label())
            }
            _ if index == ONE_DIE => msg!("klackers-move-one-die"),
            _ => msg!("klackers-move-two-dice"),
        }
    }

    fn situation(&self, state: &State) -> Message {
        let Board { open, stage } = Board::of(state);
        match stage {
            Stage::Closing { roll } => {
                msg!("klackers-situation-roll", tiles = open.label(), roll = roll)
            }
            _ => msg!("klackers-situation", tiles = open.label()),
        }
    }

    fn folded(&self, state: &State) -> Result<Option<Vec<Branch>>, Error> {
        let Board { open, stage: Stage::Rolling { dice: 2 } } = Board::of(state) else {
            return Ok(None);
        };
        let branch = |roll: u32| Branch {
            weight: (FACES - roll.abs_diff(FACES + 1)).into(),
            step: Step::to(Board::after_roll(open, roll).state()),
        };
        Ok(Some((2..=2 * FACES).map(branch).collect()))
    }
}
