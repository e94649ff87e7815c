//! The rules of one round.

use super::{Config, FeePer};
use chancelab_core::math::Fraction;
use chancelab_core::model::Draw;

/// The outcome "a winning number" of a draw, and the move "buy" at an offer.
pub const YES: usize = 0;
pub const NO: usize = 1;

/// What a round came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Haul {
    pub won: bool,
    pub picks: u32,
    pub hits: u32,
}

impl Haul {
    pub fn points(self) -> i64 {
        1 + i64::from(self.hits)
    }
}

/// A point in a round. `Offer` and `Pick` hold the hits so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Entry,
    Offer(u32),
    Pick(u32),
    Over(Haul),
}

impl Stage {
    /// How a round that has ended is written in a state.
    pub const OVER: i32 = -1;

    /// The stage as one number of a state. A finished round's haul is forgotten.
    pub fn code(self) -> i32 {
        match self {
            Self::Entry => 0,
            Self::Offer(hits) => 2 * hits as i32 + 1,
            Self::Pick(hits) => 2 * hits as i32 + 2,
            Self::Over(_) => Self::OVER,
        }
    }

    pub fn from_code(code: i32) -> Self {
        match code {
            ..0 => Self::Over(Haul::default()),
            0 => Self::Entry,
            _ if code % 2 == 1 => Self::Offer(code as u32 / 2),
            _ => Self::Pick(code as u32 / 2 - 1),
        }
    }
}

impl Config {
    /// The winning and the losing numbers that are left, where a number is drawn or picked.
    pub fn numbers_left(&self, stage: Stage) -> [u32; 2] {
        let losers = self.numbers - self.winners;
        match stage {
            Stage::Offer(hits) | Stage::Pick(hits) => {
                [self.winners - hits, losers.saturating_sub(1)]
            }
            Stage::Entry | Stage::Over(_) => [self.winners, losers],
        }
    }

    pub fn draw(&self, stage: Stage) -> Draw {
        Draw::one(&self.numbers_left(stage))
    }

    /// The chance of a winning number.
    pub fn chance(&self, stage: Stage) -> Fraction {
        let [winning, losing] = self.numbers_left(stage);
        Fraction::new(winning.into(), (winning + losing).into())
    }

    /// Where [`YES`] or [`NO`] leads.
    pub fn follow(&self, stage: Stage, answer: usize) -> Stage {
        let lost = |picks, hits| Stage::Over(Haul { won: false, picks, hits });
        let offer = |hits| if hits < self.winners { Stage::Offer(hits) } else { lost(hits, hits) };
        match (stage, answer == YES) {
            (Stage::Entry, true) => Stage::Over(Haul { won: true, ..Haul::default() }),
            (Stage::Entry, false) => offer(0),
            (Stage::Offer(hits), true) => Stage::Pick(hits),
            (Stage::Offer(hits), false) => lost(hits, hits),
            (Stage::Pick(hits), true) => offer(hits + 1),
            (Stage::Pick(hits), false) => lost(hits + 1, hits),
            (Stage::Over(_), _) => stage,
        }
    }

    /// How many times the pick fee is charged for this many picks.
    pub fn fees(&self, picks: u32) -> i64 {
        match self.fee_per {
            FeePer::Pick => picks.into(),
            FeePer::Chain => picks.min(1).into(),
        }
    }

    /// What the pick after `hits` hits costs.
    pub fn next_fee(&self, hits: u32) -> i64 {
        (self.fees(hits + 1) - self.fees(hits)) * self.pick_fee
    }

    pub fn spend(&self, haul: Haul) -> i64 {
        self.entry + self.fees(haul.picks) * self.pick_fee
    }

    /// Every way that a round can end, with its probability, for a player whose chance of buying
    /// a pick after so many hits is `buys`.
    pub fn endings(&self, buys: &dyn Fn(u32) -> Fraction) -> Vec<(Haul, Fraction)> {
        let mut endings = Vec::new();
        let mut open = vec![(Stage::Entry, Fraction::ONE)];
        while let Some((stage, reach)) = open.pop() {
            let yes = match stage {
                Stage::Over(haul) => {
                    endings.push((haul, reach));
                    continue;
                }
                Stage::Offer(hits) => buys(hits),
                Stage::Entry | Stage::Pick(_) => self.chance(stage),
            };
            for (answer, chance) in [(NO, Fraction::ONE - &yes), (YES, yes)] {
                if !chance.is_zero() {
                    open.push((self.follow(stage, answer), &reach * chance));
                }
            }
        }
        endings.sort_by_key(|(haul, _)| (!haul.won, haul.hits, haul.picks));
        endings
    }
}
