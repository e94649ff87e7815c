//! The rounds played on screen.

use chancelab_core::math::Fraction;
use chancelab_core::model::{Draw, Outcome, Tally};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Source, Table, joined};
use games::three_dice::{Board, HOUSE_COUNTERS, SUMS};
use lessons::three_dice::placed;
use rand::Rng;
use std::collections::VecDeque;

/// The ledger keeps a game day's worth of rounds.
const LEDGER_ROUNDS: usize = 120;

#[derive(Clone)]
pub struct Round {
    pub dice: Vec<u32>,
    pub net: Fraction,
    bets: Message,
    /// The player's balance afterwards.
    balance: Fraction,
}

#[derive(Clone, Default)]
pub struct Session {
    /// What the player has won so far, and so what the house has lost.
    pub balance: Fraction,
    pub sums: Tally,
    /// The house's balance after each round.
    pub house_balances: Vec<f64>,
    /// The latest first.
    pub ledger: VecDeque<Round>,
}

fn house(balance: &Fraction) -> Fraction {
    Fraction::from(HOUSE_COUNTERS) - balance
}

impl Session {
    pub fn house(&self) -> Fraction {
        house(&self.balance)
    }

    pub fn is_over(&self) -> bool {
        self.house() <= Fraction::ZERO
    }

    /// Plays rounds with the same counters, stopping early if the house runs out.
    pub(super) fn play(&mut self, board: &Board, rounds: u32, rng: &mut impl Rng) {
        // Settling thousands of counters is slow, so each sum is settled only once.
        let nets: Vec<_> = SUMS.map(|sum| board.net_for(sum)).collect();
        let (draw, bets) = (Draw::several(&[1; 6], 3), placed(board));
        for _ in 0..rounds {
            if self.is_over() {
                break;
            }
            let dice: Vec<_> = draw.faces(draw.sample(rng)).map(|face| face as u32 + 1).collect();
            let sum: u32 = dice.iter().sum();
            let net = nets[(sum - SUMS.start()) as usize].clone();
            self.balance += &net;
            self.sums.add(Outcome::number(sum), 1);
            self.house_balances.push(self.house().to_f64());
            self.ledger.truncate(LEDGER_ROUNDS - 1);
            let (bets, balance) = (bets.clone(), self.balance.clone());
            self.ledger.push_front(Round { dice, net, bets, balance });
        }
    }

    pub fn ledger_table(&self) -> Table {
        let row = |(number, round): (u64, &Round)| {
            vec![
                number.into(),
                round.bets.clone(),
                joined(round.dice.iter().map(|&face| face.into()), " + "),
                round.sum().into(),
                (&round.net).into(),
                (&round.balance).into(),
                house(&round.balance).into(),
            ]
        };
        let columns = vec![
            msg!("ledger-round"),
            msg!("ledger-counters"),
            msg!("ledger-dice"),
            msg!("ledger-sum"),
            msg!("ledger-net"),
            msg!("board-you"),
            msg!("board-house"),
        ];
        let rows = (1..=self.sums.plays()).rev().zip(&self.ledger).map(row).collect();
        let note = msg!("ledger-note", count = LEDGER_ROUNDS);
        Table::new(msg!("ledger-title"), columns, rows).sourced(Source::Played).noted(note)
    }
}

impl Round {
    pub fn sum(&self) -> u32 {
        self.dice.iter().sum()
    }

    pub fn story(&self) -> Message {
        let (sum, count) = (self.sum(), self.net.abs());
        match &self.net {
            net if net.is_zero() => msg!("board-rolled-level", sum = sum),
            net if net.is_negative() => msg!("board-rolled-lost", sum = sum, count = count),
            _ => msg!("board-rolled-won", sum = sum, count = count),
        }
    }
}
