//! Every strategy that a game offers, side by side, in theory and by experiment.

use super::odds::assumed;
use super::theory::precisely;
use super::{best_places, is_tie};
use crate::chart::{Axis, Block, Chart, Histogram, Ink, Mark, Series, Shape, Source, Table, Z_95};
use crate::chart::{comparison_chart, distribution_chart, fraction_and_decimal, joined};
use crate::engine::{Engine, Task};
use crate::math::{Fraction, Quantity};
use crate::model::{Aim, Error, Named, OPTIMAL, ResultKind, Setup, Tally, Theory};
use crate::text::Message;
use crate::{games, msg};
use serde::{Deserialize, Serialize};

/// More strategies than this would crowd one chart until a student asks for them.
const FIRST_SHOWN: usize = 3;
/// Distributions with fewer values say less, drawn as lines, than their means do.
const FEWEST_OVERLAID: usize = 12;

/// The theory of a game's main result under each strategy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standings(pub Setup);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub result: ResultKind,
    pub entries: Vec<(Named, Theory)>,
    /// Best play can be out of reach where a named strategy, which prunes the game, is not.
    pub failures: Vec<Message>,
    /// A student's own strategies, in words.
    pub described: Vec<Message>,
    /// What best play takes for granted.
    pub assumed: Option<Block>,
}

impl Task for Standings {
    type Output = Comparison;

    fn run(self, engine: &mut Engine) -> Result<Comparison, Error> {
        let (game, setup) = (games::define(&self.0)?, self.0.without_choices());
        let (mut entries, mut failures, strategies) = (Vec::new(), Vec::new(), game.strategies());
        for strategy in &strategies {
            match engine.theory(&setup.with_strategy(&strategy.name)) {
                Ok(theory) => entries.push((strategy.clone(), theory.as_ref().clone())),
                Err(error) if strategies.len() == 1 => return Err(error),
                Err(error) => failures.push(msg!(
                    "design-strategy-fails",
                    name = &strategy.label,
                    cause = error.message()
                )),
            }
        }
        Ok(Comparison {
            result: games::result_of(&setup)?,
            entries,
            failures,
            described: game.strategies_in_words(),
            assumed: assumed(&setup)?,
        })
    }
}

impl Comparison {
    pub fn first_shown(&self) -> Vec<String> {
        self.entries.iter().take(FIRST_SHOWN).map(|(strategy, _)| strategy.name.clone()).collect()
    }

    /// One sentence, then two charts, the more telling first. `tallies` holds what has been
    /// simulated so far, in the order of `entries`.
    pub fn overview(&self, shown: &[String], tallies: &[Tally]) -> Vec<Block> {
        let mut blocks: Vec<_> = self.lead().map(Block::Lead).into_iter().collect();
        blocks.extend(self.assumed.clone());
        blocks.extend(self.failures.iter().cloned().map(Block::Warning));
        let mut charts: Vec<_> =
            self.means().into_iter().chain(self.overlay(shown, tallies)).collect();
        if self.entries.iter().any(|(_, theory)| theory.rows.len() >= FEWEST_OVERLAID) {
            charts.reverse();
        }
        blocks.extend(charts.into_iter().enumerate().map(|(place, chart)| match place {
            0 => Block::Chart(chart),
            _ => Block::Details(chart.title.clone(), vec![Block::Chart(chart)]),
        }));
        blocks
    }

    /// A histogram for each of the strategies that are shown.
    pub fn histograms(&self, shown: &[String], tallies: &[Tally]) -> Vec<Chart> {
        let histogram = |(place, (strategy, theory)): (usize, &(Named, Theory))| {
            let chart = match tallies.get(place) {
                Some(tally) => {
                    comparison_chart(&self.result.label, Some(theory), tally, Source::Simulated)
                }
                None => distribution_chart(&self.result.label, theory),
            };
            Chart {
                title: strategy.label.clone(),
                marks: averages(strategy, theory, Ink::Neutral),
                ..chart
            }
        };
        self.chosen(shown).map(histogram).collect()
    }

    /// Every strategy's figures: by experiment if there has been one, then in theory.
    pub fn tables(&self, tallies: &[Tally]) -> Vec<Block> {
        let tables = [self.experiment(tallies), self.theory()];
        let tables = tables.into_iter().filter(|table| !table.rows.is_empty()).map(Block::Table);
        tables
            .chain((!self.described.is_empty()).then(|| Block::List(self.described.clone())))
            .collect()
    }

    fn chosen(&self, shown: &[String]) -> impl Iterator<Item = (usize, &(Named, Theory))> {
        let entries = self.entries.iter().enumerate();
        entries.filter(|(_, (strategy, theory))| {
            shown.contains(&strategy.name) && !theory.rows.is_empty()
        })
    }

    fn averages(&self) -> Vec<f64> {
        self.entries.iter().map(|(_, theory)| theory.average()).collect()
    }

    fn win_chance(&self, theory: &Theory) -> Option<Quantity> {
        self.result.win.as_ref().map(|(win, _)| theory.chance(|value| win.covers(value)))
    }

    fn lead(&self) -> Option<Message> {
        let other = if self.result.aim == Aim::Maximise { Aim::Minimise } else { Aim::Maximise };
        let pick = |aim| Some(&self.entries[*best_places(&self.averages(), aim).first()?]);
        let ((top, best), (bottom, worst)) = (pick(self.result.aim)?, pick(other)?);
        let amount =
            |theory: &Theory| Some(Message::amount(theory.mean.as_ref()?, self.result.unit));
        if self.result.name == "net" && top.name == OPTIMAL {
            return Some(msg!("design-best-lead", amount = amount(best)?));
        }
        let [best, worst] = [best, worst].map(|theory| Message::decimal(theory.average(), 2));
        let (variable, top, bottom) = (&self.result.label, &top.label, &bottom.label);
        let lead = msg!(
            "strategy-lead",
            variable = variable,
            best = best,
            top = top,
            worst = worst,
            bottom = bottom
        );
        let chances = self.entries.iter().filter_map(|(_, theory)| self.win_chance(theory));
        Some(match self.result.win.as_ref().zip(chances.map(|it| it.float).reduce(f64::max)) {
            Some(((_, win), most)) => {
                msg!("strategy-lead-win", lead = lead, win = win, chance = Message::chance(most))
            }
            None => lead,
        })
    }

    fn overlay(&self, shown: &[String], tallies: &[Tally]) -> Option<Chart> {
        let variable = &self.result.label;
        let (mut histogram, mut marks) = (
            Histogram::new(msg!("strategy-overlay", variable = variable), variable.clone()),
            Vec::new(),
        );
        for (place, (strategy, theory)) in self.chosen(shown) {
            let (plan, ink) = (&strategy.label, Ink::Nth(place as u8));
            histogram = histogram.theory(
                msg!("strategy-theoretical", plan = plan),
                Shape::Line,
                ink,
                theory,
            );
            if let Some(tally) = tallies.get(place) {
                let name = msg!("strategy-experimental", plan = plan);
                histogram =
                    histogram.tally(name, Shape::Markers, ink, tally).sourced(Source::Simulated);
            }
            marks.extend(averages(strategy, theory, ink));
        }
        (!marks.is_empty()).then(|| Chart { marks, ..histogram.chart() })
    }

    fn means(&self) -> Option<Chart> {
        let names = self.entries.iter().map(|(strategy, _)| strategy.label.clone()).collect();
        let (mean, points) = (
            msg!("coach-mean", result = &self.result.label),
            (0..).map(f64::from).zip(self.averages()),
        );
        let (x, y) = (Axis::categories(msg!("strategy-name"), names), Axis::linear(mean.clone()));
        let chart = Chart::new(msg!("strategy-means"), x, y).with(Series::new(
            mean,
            Shape::Bars,
            Ink::Theoretical,
            points,
        ));
        let sources = self.entries.iter().map(|(_, theory)| Source::of(theory));
        (self.entries.len() > 1).then(|| sources.fold(chart, Chart::sourced))
    }

    fn theory(&self) -> Table {
        let marked = best_places(&self.averages(), self.result.aim);
        let best = marked.first().map_or(0.0, |&place| self.entries[place].1.average());
        let row = |(strategy, theory): &(Named, Theory)| {
            let behind =
                if is_tie(theory.average(), best) { 0.0 } else { (theory.average() - best).abs() };
            let mut row =
                vec![theory.mean.as_ref().map(briefly), theory.median().map(Message::from)];
            row.extend(self.win_chance(theory).map(|chance| Some(precisely(&chance))));
            row.extend([Some(behind.into()), theory.standard_deviation().map(Message::from)]);
            [strategy.label.clone()]
                .into_iter()
                .chain(row.into_iter().map(|cell| cell.unwrap_or("–".into())))
                .collect()
        };
        let mut columns = vec![
            msg!("strategy-name"),
            msg!("coach-mean", result = &self.result.label),
            msg!("theory-median"),
        ];
        columns.extend(self.result.win.iter().map(|(_, name)| name.clone()));
        columns.extend([msg!("strategy-behind"), msg!("design-deviation")]);
        let table =
            Table::new(msg!("strategy-table"), columns, self.entries.iter().map(row).collect());
        let sources = self.entries.iter().map(|(_, theory)| Source::of(theory));
        sources.fold(Table { marked, ..table }, Table::sourced).noted(msg!("strategy-median-note"))
    }

    fn experiment(&self, tallies: &[Tally]) -> Table {
        let row = |((strategy, theory), tally): (&(Named, Theory), &Tally)| {
            let figures = [tally.mean(), tally.margin(Z_95)]
                .map(|size| Message::decimal(size.unwrap_or(0.0), 4));
            let wins =
                self.result.win.iter().map(|(win, _)| tally.count(|value| win.covers(value)));
            let mut row = vec![
                strategy.label.clone(),
                tally.finished().into(),
                joined(figures, " ± "),
                Message::decimal(theory.average(), 4),
            ];
            row.extend(wins.map(|wins| Message::percent(wins as f64 / tally.finished() as f64, 4)));
            row
        };
        let mut columns = vec![
            msg!("strategy-name"),
            msg!("strategy-games"),
            msg!("strategy-mean-interval"),
            msg!("strategy-mean-exact"),
        ];
        columns.extend(self.result.win.iter().map(|(_, name)| name.clone()));
        let rows = self.entries.iter().zip(tallies).map(row).collect();
        Table::new(msg!("strategy-table-simulated"), columns, rows).sourced(Source::Simulated)
    }
}

/// A mean, with its fraction if that is short enough to compare by eye.
pub(super) fn briefly(mean: &Quantity) -> Message {
    const MOST_BITS: usize = 24;
    match &mean.exact {
        Some(exact) if exact.bits() <= MOST_BITS => fraction_and_decimal(mean),
        _ => mean.float.into(),
    }
}

/// The mean as a solid line and the median as a dashed one.
fn averages(strategy: &Named, theory: &Theory, ink: Ink) -> Vec<Mark> {
    let (mean, median) = (theory.average(), theory.median().map_or(0.0, Fraction::to_f64));
    let (plan, rounded) = (&strategy.label, Message::decimal(mean, 2));
    vec![
        Mark::vertical(msg!("strategy-mark-mean", plan = plan, mean = rounded), mean, ink),
        Mark::vertical(msg!("strategy-mark-median", plan = plan, median = median), median, ink)
            .dashed(),
    ]
}

/// Best play for a game's main result, situation by situation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BestChoices(pub Setup);

impl Task for BestChoices {
    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let setup = self.0.without_choices();
        let (theory, policy) = engine.solve(&setup, games::result_of(&setup)?.aim)?;
        let shown = policy.listed.len();
        let rows = policy.rows().into_iter().map(Vec::from).collect();
        let columns = vec![msg!("design-situation"), msg!("design-best-choice")];
        let table = Table::new(msg!("design-policy"), columns, rows).sourced(Source::of(&theory));
        let note = (shown < policy.size)
            .then(|| msg!("design-policy-part", shown = shown, size = policy.size));
        Ok(vec![Block::Table(Table { note, ..table })])
    }
}

/// All of the above, for a report. Empty for a game without choices.
pub fn in_full(engine: &mut Engine, setup: &Setup) -> Result<Vec<Block>, Error> {
    /// A longer table of best choices would fill pages.
    const MOST_PRINTED: usize = 500;
    if games::define(setup)?.strategies().is_empty() {
        return Ok(Vec::new());
    }
    let compared = Standings(setup.clone()).run(engine)?;
    let mut blocks = compared.overview(&compared.first_shown(), &[]);
    blocks.retain(|block| !matches!(block, Block::Details(..)));
    blocks.extend(compared.tables(&[]));
    let mut choices = BestChoices(setup.clone()).run(engine).unwrap_or_default();
    choices
        .retain(|block| matches!(block, Block::Table(table) if table.rows.len() <= MOST_PRINTED));
    Ok([blocks, choices].concat())
}
