//! A designed game on the screen. A worker follows each press, and its answer is the move.

use chancelab_core::math::Fraction;
use chancelab_core::model::{OPTIMAL, Outcome, Setup, Tally};
use chancelab_core::text::Message;
use language::prose;
use machine::{Table, Upcoming};
use std::collections::BTreeMap;
use studies::design::Turn;

#[derive(Clone, Default)]
pub struct Sitting {
    pub path: Vec<u32>,
    /// `None` before the first move.
    pub table: Option<Table>,
    /// Of the game's aim.
    pub tally: Tally,
    /// The same plays by the strategy that was selected, since each has a theory of its own.
    pub by_strategy: BTreeMap<String, Plays>,
    /// How many plays were begun on the screen.
    pub begun: usize,
    /// The play's events, and its rows of pegs, before the last press.
    pub seen: usize,
    pub hopped: usize,
    pub error: Option<Message>,
    /// All the luck of the play under way, however it is watched.
    seed: u64,
}

#[derive(Clone, Default)]
pub struct Plays {
    /// Of the result that is charted: the aim, or a pegboard's total.
    pub tally: Tally,
    /// Whether some of them were played unseen.
    pub has_simulated: bool,
}

#[derive(Clone, Copy)]
pub enum Press {
    Draw,
    Hurry,
    Choose(usize),
}

#[derive(Clone)]
pub enum Move {
    /// What came of a [`Sitting::turn`], with the luck that it was given.
    Turn {
        path: Vec<u32>,
        table: Box<Table>,
        seed: u64,
    },
    /// What `Unseen` gave for the charted result.
    Simulated(Tally),
    Failed(Message),
}

pub fn strategy_of(setup: &Setup) -> String {
    setup.strategy.as_deref().unwrap_or(OPTIMAL).to_owned()
}

impl Sitting {
    pub fn is_begun(&self) -> bool {
        self.begun > 0 || self.tally.plays() > 0
    }

    pub fn is_in_progress(&self) -> bool {
        self.error.is_none() && self.table.as_ref().is_some_and(|it| it.next != Upcoming::End)
    }

    /// What to ask a worker, in the play under way or else a new one, and that play's luck.
    pub fn turn(&self, setup: &Setup, press: Press, people: usize, fresh_seed: u64) -> (Turn, u64) {
        let (mut path, seed) = if self.is_in_progress() {
            (self.path.clone(), self.seed)
        } else {
            (Vec::new(), fresh_seed)
        };
        let chosen = if let Press::Choose(option) = press { Some(option as u32) } else { None };
        path.extend(chosen);
        let (setup, hurry) = (setup.clone(), matches!(press, Press::Hurry));
        (Turn { setup, path, seed: chosen.is_none().then_some(seed), hurry, people }, seed)
    }

    pub(super) fn play(&mut self, setup: &Setup, played: Move) {
        match played {
            Move::Turn { path, table, seed } => {
                let before = self.table.as_ref().filter(|_| self.is_in_progress());
                self.seen = before.map_or(0, |it| it.events.len());
                self.hopped = before.and_then(|it| it.walk.as_ref()).map_or(0, |it| it.trail.len());
                self.begun += usize::from(before.is_none());
                if table.next == Upcoming::End {
                    self.add(setup, charted(&table), table.result.clone(), 1);
                }
                (self.path, self.table, self.seed, self.error) = (path, Some(*table), seed, None);
            }
            Move::Simulated(played) => {
                let plays = self.by_strategy.entry(strategy_of(setup)).or_default();
                plays.has_simulated = true;
                plays.tally.cut_off += played.cut_off;
                self.tally.cut_off += played.cut_off;
                for (outcome, count) in played.counts {
                    match outcome {
                        Outcome::Paired(it, aim) => {
                            self.add(setup, *it, Outcome::Number(aim), count)
                        }
                        aim => self.add(setup, aim.clone(), aim, count),
                    }
                }
            }
            Move::Failed(cause) => self.error = Some(cause),
        }
    }

    fn add(&mut self, setup: &Setup, charted: Outcome, aim: Outcome, count: u64) {
        self.by_strategy.entry(strategy_of(setup)).or_default().tally.add(charted, count);
        self.tally.add(aim, count);
    }
}

/// Balls pile up by where they land, so that is what a pegboard's histogram shows.
fn charted(table: &Table) -> Outcome {
    let Some(walk) = &table.walk else { return table.result.clone() };
    match table.values.iter().find(|(name, _)| *name == prose::spoken(&walk.name)) {
        Some((_, Message::Number(place))) => Outcome::Number(place.clone()),
        _ => Outcome::Number(Fraction::ZERO),
    }
}
