//! The worked example's game and data, and the figures that follow from them.

use crate::three_dice::worked_example;
use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::model::{Error, Outcome, Row, Tally, Theory};
use chancelab_core::stats::binomial_row;
use data::{DataSet, Value};
use games::three_dice::{Board, Odds, SUMS, Stake, Sums};
use std::rc::Rc;
use studies::engine::Engine;

/// The bet that the authors propose as a fairer one, and its payout.
const GROUP: ([u32; 4], i32) = ([3, 4, 17, 18], 9);

pub struct Example {
    /// With the proposed group as its last bet.
    pub board: Board,
    pub data: DataSet,
    /// Of the sum.
    pub theory: Rc<Theory>,
}

/// What was recorded of one sum.
#[derive(Default)]
pub struct Seen {
    pub rolled: u64,
    pub won: u64,
    pub paid: Fraction,
}

impl Example {
    pub fn new(engine: &mut Engine) -> Result<Self, Error> {
        let data = worked_example();
        let mut board = Board::from_settings(&data.setup.set)?;
        board.add_group(Self::group(), GROUP.1.into())?;
        Ok(Self { theory: engine.theory(&data.setup)?, board, data })
    }

    pub fn group() -> Sums {
        GROUP.0.into_iter().collect()
    }

    /// Each bet with its payout and its odds.
    pub fn bets(&self) -> impl Iterator<Item = (Sums, &Fraction, Odds)> {
        let bets = self.board.bets.iter();
        bets.filter_map(|(bet, payout)| Some((*bet, payout, self.board.odds(*bet)?)))
    }

    pub fn single_bets(&self) -> impl Iterator<Item = (Sums, &Fraction, Odds)> {
        self.bets().filter(|(bet, ..)| !bet.is_group())
    }

    /// The odds of a counter on every sum.
    pub fn full_board(&self, stake: Stake) -> Option<Odds> {
        let counters = SUMS.map(Sums::single).collect();
        Board { stake, counters, ..self.board.clone() }.placement_odds()
    }

    /// What was recorded of these sums together.
    pub fn seen(&self, sums: Sums) -> Seen {
        let mut seen = Seen::default();
        for (record, count) in self.data.counts() {
            if sums.iter().any(|sum| record.outcome == Value::Number(sum.into())) {
                let prize = record.prize.clone().unwrap_or_default();
                seen.rolled += count;
                seen.won += if prize.is_zero() { 0 } else { count };
                seen.paid += &(prize * Fraction::from(count));
            }
        }
        seen
    }

    pub fn all_seen(&self) -> Seen {
        self.seen(SUMS.collect())
    }

    pub fn paid_a_round(&self) -> Fraction {
        self.all_seen().paid / Fraction::from(self.data.plays())
    }

    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        SUMS.for_each(|sum| tally.add(Outcome::number(sum), self.seen(Sums::single(sum)).rolled));
        tally
    }

    pub fn best_chance(&self) -> Fraction {
        SUMS.map(|sum| Sums::single(sum).chance()).max().unwrap_or_default()
    }

    /// The wins in as many rounds as were played, by someone who always backs the likeliest sum.
    pub fn most_hopeful_wins(&self) -> Theory {
        let (rounds, chance) = (self.data.plays(), Quantity::from(self.best_chance()));
        let row = |(probability, wins): (Quantity, u64)| Row {
            outcome: Outcome::number(wins),
            probability,
        };
        Theory {
            rows: binomial_row(rounds, &chance).into_iter().zip(0..).map(row).collect(),
            mean: Some(chance.times(&Fraction::from(rounds).into())),
            ..Theory::default()
        }
    }
}
