//! Two events of one play, and the chance of each region of their Venn diagram.

use super::event::Event;
use super::question::{A, B, EventKind, Regions};
use crate::engine::{Engine, FEWEST_PLAYS};
use crate::rough::Margin;
use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chart::{Block, Source};
use solve::exact::TOLERANCE;

pub struct Pair {
    /// Asks for the region in which a play ends.
    pub setup: Setup,
    pub events: [Option<Event>; 2],
    chances: [Quantity; 4],
    pub source: Source,
    /// The plays that it is estimated from, if it is.
    pub simulated: Option<u64>,
    /// Each event's own calculation, once the working has been asked for.
    pub alone: [Vec<Block>; 2],
}

/// The places of some regions.
pub fn each(regions: Regions) -> impl Iterator<Item = usize> {
    (0..4).filter(move |place| regions >> place & 1 == 1)
}

impl Pair {
    /// An event that is left out never happens.
    pub fn of(
        engine: &mut Engine,
        setup: &Setup,
        events: [Option<Event>; 2],
    ) -> Result<Self, Error> {
        let term = |(event, worth): (&Option<Event>, u8)| {
            Some(format!("{worth} * ({})", event.as_ref()?.condition))
        };
        let terms: Vec<_> = events.iter().zip([1, 2]).filter_map(term).collect();
        let setup = setup.with_result(&terms.join(" + "));
        let theory = engine.theory_or_estimate(&setup)?;
        if theory.tail > TOLERANCE {
            return Err(Error::TooLarge(msg!("question-unsettled")));
        }
        let chances = [0, 1, 2, 3].map(|region| {
            let chance = theory.chance(|value| *value == Fraction::from(region));
            if theory.tail > 0.0 { chance.float.into() } else { chance }
        });
        Ok(Self {
            setup,
            events,
            chances,
            source: Source::of(&theory),
            simulated: theory.simulated,
            alone: Default::default(),
        })
    }

    pub fn chance(&self, regions: Regions) -> Quantity {
        each(regions).map(|place| self.chances[place].clone()).sum()
    }

    /// `None` where the condition is impossible.
    pub fn given(&self, regions: Regions, condition: Regions) -> Option<Quantity> {
        self.chance(regions & condition).over(&self.chance(condition))
    }

    pub fn answer(&self, kind: EventKind) -> Result<Quantity, Error> {
        let [regions, condition] = kind.regions();
        if self.plays_given(kind).is_some_and(|plays| plays < FEWEST_PLAYS) {
            return Err(Error::TooLarge(msg!("estimate-too-rare")));
        }
        self.given(regions, condition).ok_or_else(|| {
            let event = self.events[usize::from(condition == B)].clone();
            let typed = event.map(|it| it.words).unwrap_or_default();
            Error::Refused(msg!("question-impossible", typed = typed))
        })
    }

    /// Of an estimate: the plays that met the condition, or all of them if there is none.
    pub fn plays_given(&self, kind: EventKind) -> Option<u64> {
        Some((self.simulated? as f64 * self.chance(kind.regions()[1]).float).round() as u64)
    }

    pub fn margin(&self, kind: EventKind) -> Margin {
        Margin::of_chance(&self.answer(kind).unwrap_or_default(), self.plays_given(kind))
    }

    pub fn product(&self) -> Quantity {
        self.chance(A).times(&self.chance(B))
    }

    pub fn are_exclusive(&self) -> bool {
        self.chance(A & B).float == 0.0
    }

    pub fn are_independent(&self) -> bool {
        let (both, product) = (self.chance(A & B), self.product());
        match (both.exact, product.exact) {
            (Some(both), Some(product)) => both == product,
            _ => (both.float - product.float).abs() <= 10.0 * TOLERANCE * product.float,
        }
    }
}
