//! The rounds played on screen.

use chancelab_core::math::Fraction;
use chancelab_core::model::{Episode, Error, Next, Outcome, Play, Setup, Tally};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Source, Table, joined};
use games::three_dice::HOUSE_COUNTERS;
use rand::Rng;
use std::cell::OnceCell;
use std::collections::VecDeque;

/// The ledger keeps a game day's worth of rounds.
const LEDGER_ROUNDS: usize = 120;

pub(super) struct Round {
    pub dice: Vec<u32>,
    pub net: Fraction,
    bets: Message,
    /// The player's balance afterwards.
    balance: Fraction,
}

/// The counters on the board. Their game is compiled once, when it is first played.
pub(super) struct Wager {
    setup: Setup,
    bets: Message,
    episode: OnceCell<Result<Episode, Error>>,
}

impl Wager {
    pub fn new(setup: &Setup, bets: Message) -> Self {
        Self { setup: setup.with_result("sum"), bets, episode: OnceCell::new() }
    }

    fn episode(&self) -> Result<Episode, Error> {
        let compile = || games::episode_with(&self.setup, |question| question.with_net = true);
        self.episode.get_or_init(compile).clone()
    }
}

#[derive(Default)]
pub(super) struct Session {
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
    pub fn play(&mut self, wager: &Wager, rounds: u32, rng: &mut impl Rng) -> Result<(), Error> {
        let episode = wager.episode()?;
        let Next::Chance(draw) = Play::new(episode.clone()).next() else { return Ok(()) };
        // Settling thousands of counters is slow, so each throw is settled only once.
        let mut settled = vec![None; draw.outcomes()];
        for _ in 0..rounds {
            if self.is_over() {
                break;
            }
            let throw = draw.sample(rng);
            if settled[throw].is_none() {
                settled[throw] = Play::replay(episode.clone(), &[throw])?.outcome();
            }
            let Some(Outcome::WithNet(sum, net)) = settled[throw].clone() else { break };
            self.balance += &net;
            self.sums.add(*sum, 1);
            self.house_balances.push(self.house().to_f64());
            let dice = draw.faces(throw).map(|face| face as u32 + 1).collect();
            self.ledger.truncate(LEDGER_ROUNDS - 1);
            self.ledger.push_front(Round {
                dice,
                net,
                bets: wager.bets.clone(),
                balance: self.balance.clone(),
            });
        }
        Ok(())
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
