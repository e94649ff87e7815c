//! A person's own run of rounds, on a board whose winning numbers are fixed before each entry.

use super::{Cap, Config, Item, NO, Stage, YES};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Outcome, Tally};
use rand::{Rng, RngExt};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Default)]
pub struct Sitting {
    /// `None` before the first entry.
    pub stage: Option<Stage>,
    /// This round's drawn number, then its picks. Numbers count from 1.
    pub opened: Vec<u32>,
    winners: BTreeSet<u32>,
    pub rounds: u32,
    pub spent: i64,
    pub wins: i64,
    pub earned: i64,
    /// The points not yet spent.
    pub points: i64,
    /// The value of all that was bought in the shop.
    pub bought: Fraction,
    /// After each round, the value per KRW with every point put to its best use.
    pub rates: Vec<f64>,
    /// What each round that is over would be worth on its own.
    pub round_values: Tally,
    /// The wins and the points earned before this round.
    before: (i64, i64),
}

impl Sitting {
    /// The hits so far, while an extra pick is on offer.
    pub fn offer(&self) -> Option<u32> {
        match self.stage {
            Some(Stage::Offer(hits)) => Some(hits),
            _ => None,
        }
    }

    /// Whether a number wins, if the player may know that yet.
    pub fn shown(&self, number: u32) -> Option<bool> {
        let is_known = matches!(self.stage, Some(Stage::Over(_))) || self.opened.contains(&number);
        is_known.then(|| self.winners.contains(&number))
    }

    /// The rewards and the shopping so far.
    pub fn gained(&self, config: &Config) -> Fraction {
        config.value(self.wins, 0) + &self.bought
    }

    /// Starts a round, giving up any pick that is on offer.
    pub fn enter(&mut self, config: &Config, rng: &mut impl Rng) {
        self.stop(config);
        self.winners.clear();
        while self.winners.len() < config.winners as usize {
            self.winners.insert(rng.random_range(1..=config.numbers));
        }
        self.opened.clear();
        self.rounds += 1;
        let number = rng.random_range(1..=config.numbers);
        self.wins += i64::from(self.winners.contains(&number));
        self.open(config, Stage::Entry, number, config.entry);
    }

    /// Does nothing unless a pick is on offer and the number is still closed.
    pub fn pick(&mut self, config: &Config, number: u32) {
        let is_closed = (1..=config.numbers).contains(&number) && !self.opened.contains(&number);
        if let Some(hits) = self.offer().filter(|_| is_closed) {
            self.open(config, Stage::Pick(hits), number, config.next_fee(hits));
        }
    }

    pub fn pick_at_random(&mut self, config: &Config, rng: &mut impl Rng) {
        let opened = self.opened.len();
        while self.offer().is_some() && self.opened.len() == opened {
            self.pick(config, rng.random_range(1..=config.numbers));
        }
    }

    pub fn stop(&mut self, config: &Config) {
        if let Some(hits) = self.offer() {
            self.arrive(config, config.follow(Stage::Offer(hits), NO));
        }
    }

    pub fn play_round(&mut self, config: &Config, cap: Cap, rng: &mut impl Rng) {
        self.enter(config, rng);
        while self.offer().is_some_and(|hits| hits < cap.0) {
            self.pick_at_random(config, rng);
        }
        self.stop(config);
    }

    /// Does nothing without enough points.
    pub fn buy(&mut self, item: Item, count: u64) {
        let price = i64::from(item.price) * count as i64;
        if price <= self.points {
            self.points -= price;
            self.bought += &(Fraction::from(item.value) * Fraction::from(count));
        }
    }

    pub fn buy_best(&mut self, config: &Config) {
        for (&item, count) in config.shop.items().iter().zip(config.shop.basket(self.points)) {
            self.buy(item, count);
        }
    }

    fn open(&mut self, config: &Config, stage: Stage, number: u32, fee: i64) {
        let is_winner = self.winners.contains(&number);
        let point = i64::from(is_winner || stage == Stage::Entry);
        self.opened.push(number);
        self.spent += fee;
        self.earned += point;
        self.points += point;
        self.arrive(config, config.follow(stage, if is_winner { YES } else { NO }));
    }

    fn arrive(&mut self, config: &Config, stage: Stage) {
        self.stage = Some(stage);
        if matches!(stage, Stage::Over(_)) {
            let (wins, earned) = std::mem::replace(&mut self.before, (self.wins, self.earned));
            let value = config.value(self.wins - wins, self.earned - earned);
            self.round_values.add(Outcome::Number(value), 1);
            let rate = config.value(self.wins, self.earned).over(&self.spent.into());
            self.rates.push(rate.map_or(0.0, |rate| rate.to_f64()));
        }
    }
}
