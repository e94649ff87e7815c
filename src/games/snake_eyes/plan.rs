//! Ways to decide between rolling and banking.

use super::turns::{BANK, ROLL, Standing};
use chancelab_core::model::{Error, Moves, Seat, Setup, State, Strategy};
use chancelab_core::msg;
use chancelab_core::text::Message;
use smallvec::smallvec;
use std::fmt;
use std::rc::Rc;

/// A strategy as the interface names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plan {
    /// Bank at a turn total of this or more.
    Score(i32),
    /// Bank after this many rolls.
    Rolls(u16),
    Optimal,
}

impl Plan {
    pub const DEFAULT: Self = Self::Score(19);
    pub const USUAL_ROLLS: Self = Self::Rolls(3);

    /// Reads what was typed in the field `name`.
    pub fn read(name: &str, typed: &str) -> Result<Self, Error> {
        Ok(match crate::declaration(super::NAME).member(name, typed)? {
            Some((family, target)) if family.name == "score" => Self::Score(target as i32),
            Some((_, target)) => Self::Rolls(target as u16),
            None => Self::Optimal,
        })
    }

    /// A setup's strategy, or the default.
    pub fn of(setup: &Setup) -> Result<Self, Error> {
        setup.strategy.as_deref().map_or(Ok(Self::DEFAULT), |typed| Self::read("strategy", typed))
    }

    pub fn label(self) -> Message {
        match self {
            Self::Score(target) => msg!("snake-plan-score", target = target),
            Self::Rolls(rolls) => msg!("snake-plan-rolls", count = u32::from(rolls)),
            Self::Optimal => msg!("snake-plan-optimal"),
        }
    }

    pub(super) fn seat(self) -> Seat {
        match self {
            Self::Score(target) => Seat::Fixed(Rc::new(BankAt(target))),
            Self::Rolls(rolls) => Seat::Fixed(Rc::new(BankAfter(rolls))),
            Self::Optimal => Seat::Open,
        }
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Score(target) => write!(out, "score:{target}"),
            Self::Rolls(rolls) => write!(out, "rolls:{rolls}"),
            Self::Optimal => out.write_str("optimal"),
        }
    }
}

fn bank_if(enough: bool) -> Result<Moves, Error> {
    Ok(smallvec![(if enough { BANK } else { ROLL }, 1)])
}

struct BankAt(i32);

impl Strategy for BankAt {
    fn choose(&self, state: &State, _memory: u16) -> Result<Moves, Error> {
        bank_if(Standing::of(state).total >= self.0)
    }
}

/// Remembers how often it has chosen to roll again in this turn.
struct BankAfter(u16);

impl Strategy for BankAfter {
    fn choose(&self, _state: &State, rolled_again: u16) -> Result<Moves, Error> {
        bank_if(rolled_again + 1 >= self.0)
    }

    fn remember(&self, rolled_again: u16, chosen: usize) -> u16 {
        if chosen == ROLL { rolled_again + 1 } else { 0 }
    }

    fn forgets(&self, state: &State) -> bool {
        Standing::of(state).total == 0
    }
}
