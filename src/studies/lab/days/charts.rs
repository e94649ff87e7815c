//! The days as a histogram, and the first of them play by play.

use super::{Experiment, Score};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Tally, Theory};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Axis, Block, Chart, Histogram, Ink, Mark, Scale, Series, Shape, Source};
use data::DataSet;

impl Experiment {
    fn amount(&self, value: f64) -> Message {
        Message::amount(&value.into(), self.unit)
    }

    pub(super) fn distribution(&self, days: &Tally, theory: Option<&Theory>) -> Vec<Block> {
        let (count, plays) = (days.finished(), self.plays());
        let Some(mean) = days.mean() else { return Vec::new() };
        let title = msg!("days-title", figure = &self.label, days = count, plays = plays);
        let mut histogram = Histogram::new(title, self.label.clone())
            .tally(msg!("days-simulated", days = count), Shape::Bars, Ink::Experimental, days)
            .sourced(Source::Simulated);
        if let Some(theory) = theory {
            histogram = histogram.theory(
                msg!("chart-theoretical"),
                Shape::Markers,
                Ink::Theoretical,
                theory,
            );
        }
        let mut chart = histogram.chart();
        let figures =
            days.counts.iter().flat_map(|(it, &count)| std::iter::repeat_n(it, count as usize));
        let figures: Vec<_> = figures.filter_map(|it| Some(it.value()?.to_f64())).collect();
        let tail = figures.len() / 40;
        let (low, high) =
            (self.amount(figures[tail]), self.amount(figures[figures.len() - 1 - tail]));
        let spread =
            msg!("days-spread", figure = &self.label, plays = plays, low = low, high = high);
        let mut facts = vec![(msg!("days-mean"), self.amount(mean))];
        facts.extend(theory.map(|theory| (msg!("days-expected"), self.amount(theory.average()))));
        facts.extend(
            days.standard_deviation().map(|it| (msg!("design-deviation"), self.amount(it))),
        );
        if matches!(self.score, Score::Profit) {
            let ahead = days.count(|profit| *profit > Fraction::ZERO) as f64 / count as f64;
            facts.push((msg!("days-ahead"), Message::percent(ahead, 1)));
        }
        let Some(own) = self.own.as_ref().map(|own| self.figure(self.score.total(own))) else {
            return vec![Block::Lead(spread), Block::Chart(chart), Block::Facts(facts)];
        };
        let (centre, shown) = (theory.map_or(mean, Theory::average), self.amount(own.to_f64()));
        let reach = (own.to_f64() - centre).abs() * (1.0 - 1e-9) - 1e-9;
        let is_extreme = |figure: &Fraction| (figure.to_f64() - centre).abs() >= reach;
        let (extreme, listed) = (days.count(is_extreme), theory.filter(|it| !it.rows.is_empty()));
        let share = Message::percent(extreme as f64 / count as f64, 1);
        facts.extend(listed.map(|it| {
            (msg!("days-extreme"), Message::chance(it.chance(is_extreme).float.min(1.0)))
        }));
        let place = match &chart.x.scale {
            Scale::Categories(names) => {
                names.iter().position(|it| *it == (&own).into()).map(|it| it as f64)
            }
            _ => Some(own.to_f64()),
        };
        chart.marks.extend(
            place.map(|at| Mark::vertical(msg!("days-own", value = &shown), at, Ink::Neutral)),
        );
        let lead =
            msg!("days-lead", figure = &self.label, value = shown, share = share, days = count);
        vec![Block::Lead(lead), Block::Chart(chart), Block::Paragraph(spread), Block::Facts(facts)]
    }

    pub(super) fn course(
        &self,
        paths: Vec<Vec<(f64, f64)>>,
        theory: Option<&Theory>,
        own: Option<&DataSet>,
    ) -> Block {
        let (x, y) = (Axis::linear(msg!("chart-plays")), Axis::linear(self.label.clone()));
        let mut chart = Chart::new(msg!("days-course", figure = &self.label), x, y)
            .sourced(Source::Simulated)
            .noted(msg!("days-course-note", days = paths.len()));
        for (path, day) in paths.into_iter().zip(1..) {
            let name = msg!("days-day", day = day);
            chart.series.push(Series::new(name, Shape::Path, Ink::Experimental, path));
        }
        if let Some(theory) = theory {
            let each = theory.average() / self.figure(self.plays().into()).to_f64();
            let expected = self.path(vec![each; self.plays() as usize]);
            chart.series.push(Series::new(
                msg!("chart-expected"),
                Shape::Line,
                Ink::Theoretical,
                expected,
            ));
        }
        let is_followed = |set: &&DataSet| set.ledger().len() as u64 == set.plays();
        if let Some(set) = own.filter(is_followed).filter(|_| matches!(self.score, Score::Profit)) {
            let profits = set.ledger().map(|it| -it.net.as_ref().map_or(0.0, Fraction::to_f64));
            let path = self.path(profits.collect());
            chart = chart
                .with(Series::new(set.title(), Shape::Line, Ink::Neutral, path))
                .sourced(Source::Recorded);
        }
        Block::Chart(chart)
    }
}
