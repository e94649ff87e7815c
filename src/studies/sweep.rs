//! One criterion, worked out for every target of a family of strategies.

use super::best_places;
use crate::chart::{Axis, Block, Chart, Ink, Mark, Point, Series, Shape, Source, Z_95};
use crate::engine::{Engine, Task};
use crate::exact::TOLERANCE;
use crate::model::{Aim, Criterion, Error, Family, Setup, Tally};
use crate::text::Message;
use crate::{games, msg};
use serde::{Deserialize, Serialize};

/// Past this ratio of highest to lowest, a linear axis would flatten the dip that matters.
const WIDEST_LINEAR: f64 = 8.0;

/// The family and the criterion are given by their places among the game's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Vary {
    pub setup: Setup,
    pub family: usize,
    pub criterion: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sweep {
    pub of: Vary,
    pub criterion: Criterion,
    /// Each target with its value.
    pub points: Vec<(i64, f64)>,
    /// The targets that tie for the best mean. The safest target is always the most timid, so a
    /// risk is read at these too.
    pub best: Vec<i64>,
    /// What `best` is judged by.
    pub judge: Message,
    pub source: Source,
}

impl Task for Vary {
    type Output = Sweep;

    fn run(self, engine: &mut Engine) -> Result<Sweep, Error> {
        self.sweep(&|share| engine.progress(share))
    }
}

impl Vary {
    pub fn family(&self) -> &'static Family {
        &games::declaration(&self.setup.game).families[self.family]
    }

    /// Each target, with the setup that plays it.
    pub fn trials(&self) -> Result<Vec<(i64, Setup)>, Error> {
        let (game, family) = (games::define(&self.setup)?, self.family());
        let criterion = &game.criteria()[self.criterion];
        let setup = self.setup.with_result(&criterion.result.name);
        Ok(game
            .targets(family, criterion)?
            .map(|target| (target, setup.with_strategy(&family.member(target))))
            .collect())
    }

    /// `progress` hears the share of this sweep that is done.
    pub fn sweep(self, progress: &dyn Fn(f64)) -> Result<Sweep, Error> {
        let (criteria, trials) = (games::define(&self.setup)?.criteria(), self.trials()?);
        let criterion = criteria[self.criterion].clone();
        let (result, count) = (&criterion.result, trials.len());
        // The task's own engine would report each small solution's progress from 0 to 1.
        let mut engine = Engine::default();
        let (mut points, mut means, mut source) = (Vec::new(), Vec::new(), Source::Exact);
        for (target, setup) in trials {
            let (mean, risk, tolerance) = match &result.win {
                None => (engine.mean(&setup)?, 0.0, Some(TOLERANCE)),
                Some((win, _)) => {
                    let theory = engine.theory(&setup)?;
                    (
                        theory.average(),
                        theory.chance(|value| !win.covers(value)).float,
                        theory.tolerance,
                    )
                }
            };
            points.push((target, if criterion.is_risk { risk } else { mean }));
            means.push(mean);
            source = tolerance.map_or(source, Source::Numerical);
            progress(points.len() as f64 / count as f64);
        }
        let best =
            best_places(&means, result.aim).into_iter().map(|place| points[place].0).collect();
        let judge = criteria
            .iter()
            .find(|it| it.result == *result && !it.is_risk)
            .unwrap_or(&criterion)
            .label
            .clone();
        Ok(Sweep { of: self, criterion, points, best, judge, source })
    }
}

impl Sweep {
    pub fn at(&self, target: i64) -> f64 {
        self.points[(target - self.points[0].0) as usize].1
    }

    /// The value at the best target.
    pub fn best_value(&self) -> Message {
        let value = self.at(self.best[0]);
        if self.criterion.is_risk { Message::chance(value) } else { value.into() }
    }

    /// The best targets in words: "19", "1 to 4 (a tie)" or "100 or more".
    pub fn best_label(&self) -> Message {
        let run = |run: &[i64]| match *run {
            [first, ..] if run.contains(&self.last()) => msg!("sweep-or-more", target = first),
            [first, .., last] => msg!("sweep-tie", first = first, last = last),
            _ => run[0].into(),
        };
        Message::List(self.best.chunk_by(|below, above| below + 1 == *above).map(run).collect())
    }

    pub fn curve(&self, name: Message, ink: Ink) -> Series {
        Series::new(
            name,
            Shape::Line,
            ink,
            self.points.iter().map(|&(target, value)| (target as f64, value)),
        )
    }

    /// Empty axes that suit this sweep and others of its kind.
    pub fn frame(&self, others: &[Self]) -> Chart {
        let (all, family, by) =
            (|| others.iter().chain([self]), self.of.family(), self.criterion.label.clone());
        let values = || all().flat_map(|sweep| sweep.points.iter().map(|point| point.1));
        let (least, most) = (values().fold(f64::MAX, f64::min), values().fold(0.0, f64::max));
        let has_dip = self.criterion.result.aim == Aim::Minimise
            && least > 0.0
            && most / least > WIDEST_LINEAR;
        let title = msg!("sweep-title", by = &by, noun = &family.noun);
        let y = match self.criterion.is_risk {
            true => Axis::percent(by),
            false if has_dip => Axis::log(by),
            false => Axis::linear(by),
        };
        let chart = Chart::new(title, Axis::linear(family.target.clone()), y);
        all().map(|sweep| sweep.source).fold(chart, Chart::sourced)
    }

    pub fn lead(&self) -> Message {
        let lead = if self.criterion.is_risk { msg!("sweep-risk") } else { msg!("sweep-best") };
        self.about_the_best(lead)
            .with("noun", self.of.family().noun.clone())
            .with("value", self.best_value())
    }

    /// `tallies` holds what has been simulated so far, in the order of the targets.
    pub fn chart(&self, tallies: &[Tally]) -> Chart {
        let mark = Mark::vertical(
            self.about_the_best(msg!("sweep-best-mark")),
            self.best[0] as f64,
            Ink::Neutral,
        );
        let chart = self
            .frame(&[])
            .with(self.curve(msg!("chart-theoretical"), Ink::Theoretical))
            .marked(mark);
        let chart = chart.noted(msg!("sweep-range", first = self.points[0].0, last = self.last()));
        let Some(first) = tallies.first() else { return chart };
        let point = |(&(target, _), tally)| {
            let (value, low, high) = self.estimate(tally)?;
            Some(Point::from((target as f64, value, low, high)))
        };
        let (name, points) = (
            msg!("sweep-simulated-points", plays = first.plays()),
            self.points.iter().zip(tallies).filter_map(point),
        );
        chart
            .with(Series::new(name, Shape::Markers, Ink::Experimental, points))
            .sourced(Source::Simulated)
    }

    pub fn blocks(&self, tallies: &[Tally]) -> Vec<Block> {
        vec![Block::Lead(self.lead()), Block::Chart(self.chart(tallies))]
    }

    fn about_the_best(&self, words: Message) -> Message {
        words
            .with("by", self.judge.clone())
            .with("letter", self.of.family().letter.into())
            .with("targets", self.best_label())
    }

    fn last(&self) -> i64 {
        self.points[self.points.len() - 1].0
    }

    /// What simulated plays say of the criterion, then the low and high ends of a 95% interval.
    fn estimate(&self, tally: &Tally) -> Option<(f64, f64, f64)> {
        let Some((win, _)) = self.criterion.result.win.as_ref().filter(|_| self.criterion.is_risk)
        else {
            let (mean, margin) = (tally.mean()?, tally.margin(Z_95)?);
            let least = tally.counts.keys().next()?.value()?.to_f64().min(0.0);
            return Some((mean, (mean - margin).max(least), mean + margin));
        };
        // Wilson's interval, which stays between 0 and 1 when nearly every play is lost.
        let (plays, lost) =
            (tally.finished() as f64, tally.count(|value| !win.covers(value)) as f64);
        let (share, squared) = (lost / plays, Z_95 * Z_95);
        let middle = (lost + squared / 2.0) / (plays + squared);
        let margin = Z_95 * (lost * (1.0 - share) + squared / 4.0).sqrt() / (plays + squared);
        Some((share, (middle - margin).max(0.0), (middle + margin).min(1.0)))
    }
}
