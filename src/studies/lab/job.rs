//! The `sweep` job, which is the plainest case of the study.

use super::curves::{Curve, Spot};
use super::dials::{Dial, Place, dials};
use super::measure::{Measure, Reading};
use super::sweep::{Found, from_both_ends};
use crate::engine::{Engine, Task};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Error, Setup, haste};
use chancelab_core::msg;
use chancelab_core::text::Message;
use serde::{Deserialize, Serialize};

/// Fewer values than this are not worth starting a worker for.
const FEWEST_PER_SHARE: usize = 4;

/// A result's mean at each value of a setting, or of a family's target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vary {
    pub setup: Setup,
    pub name: String,
    pub values: Vec<Fraction>,
    /// What its shares have found.
    pub known: Vec<(Fraction, Reading)>,
}

/// One worker's values of a sweep. It leaves the large games, which take memory one at a time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share(Vary);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Swept {
    pub points: Vec<(Fraction, f64)>,
    /// The values that tie for the result's aim.
    pub best: Vec<Fraction>,
    pub gaps: Vec<(Fraction, Message)>,
}

impl Vary {
    /// None where one worker would do as well.
    pub fn shares(&self, workers: usize) -> Vec<Share> {
        let parts = workers.min(self.values.len() / FEWEST_PER_SHARE);
        let share = |part| {
            let values = self.values.iter().skip(part).step_by(parts).cloned().collect();
            Share(Self { values, ..self.clone() })
        };
        (0..parts).filter(|_| parts > 1).map(share).collect()
    }

    fn dial_and_measure(&self) -> Result<(Dial, Measure), Error> {
        let asked = games::asked(&self.setup)?.map(|asked| asked.kind);
        let measure = Measure::mean(asked.map_or_else(|| games::result_of(&self.setup), Ok)?);
        let mut all = dials(&self.setup)?;
        all.retain(|dial| matches!(dial.place, Place::Target(_) | Place::Setting));
        let (names, name): (Vec<_>, _) =
            (all.iter().map(|it| &*it.name).collect(), self.name.trim());
        let exactly = all.iter().find(|dial| dial.name == name);
        let dial = exactly.or(all.iter().find(|dial| dial.name.eq_ignore_ascii_case(name)));
        let dial = dial.ok_or_else(|| match names[..] {
            [] => Error::field("vary", msg!("sweep-no-settings")),
            _ => Error::unknown("vary", name, &names),
        })?;
        Ok((dial.clone(), measure))
    }

    /// Reads the values that are not known, each by way of `limit`.
    fn readings(&self, engine: &Engine, limit: Limit) -> Result<(Vec<Found>, Measure), Error> {
        let (dial, measure) = self.dial_and_measure()?;
        // The task's own engine would report each small solution's progress from 0 to 1.
        let (mut quiet, mut done) = (Engine::default(), self.known.len());
        let readings = from_both_ends(&self.values, &mut |at| {
            if let Some((_, reading)) = self.known.iter().find(|(known, _)| known == at) {
                return Some(Ok(*reading));
            }
            let reading = limit(&mut || measure.read(&mut quiet, &dial.turned(&self.setup, at)?));
            done += 1;
            engine.progress(done as f64 / self.values.len() as f64);
            Some(reading)
        });
        Ok((readings, measure))
    }
}

type Limit = fn(&mut dyn FnMut() -> Result<Reading, Error>) -> Result<Reading, Error>;

impl Task for Share {
    type Output = Vec<(Fraction, Reading)>;

    fn run(self, engine: &mut Engine) -> Result<Self::Output, Error> {
        let (readings, _) = self.0.readings(engine, |read| {
            let (reading, is_final) = haste::first_look(|| haste::unhurried(read));
            if is_final { reading } else { Err(Error::TooLarge(Message::default())) }
        })?;
        let found = self.0.values.into_iter().zip(readings);
        Ok(found.filter_map(|(at, reading)| Some((at, reading?.ok()?))).collect())
    }
}

impl Task for Vary {
    type Output = Swept;

    fn run(self, engine: &mut Engine) -> Result<Swept, Error> {
        let (readings, measure) = self.readings(engine, |read| read())?;
        let spot = |(at, reading): (&Fraction, _)| Spot { at: at.clone(), reading, estimate: None };
        let spots = self.values.iter().zip(readings).map(spot).collect();
        let curve = Curve { label: Message::default(), spots };
        let points: Vec<_> =
            curve.spots.iter().filter_map(|it| Some((it.at.clone(), it.value()?))).collect();
        if let (true, Some(error)) = (points.is_empty(), curve.spots.iter().find_map(Spot::gap)) {
            return Err(error.clone());
        }
        let gap = |spot: &Spot| Some((spot.at.clone(), spot.gap()?.cause().clone()));
        let best = curve.best(measure.aim).into_iter().map(|spot| spot.at.clone()).collect();
        Ok(Swept { points, best, gaps: curve.spots.iter().filter_map(gap).collect() })
    }
}
