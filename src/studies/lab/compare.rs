//! Strategies or variants of a game side by side, in theory and by experiment.

use super::context::{Context, USUAL_PLAYS};
use super::measure::is_numeric;
use super::variants;
use crate::engine::bare_cause;
use crate::odds::{assumptions, note};
use crate::rough::Margin;
use crate::strategies::briefly;
use crate::theory::precisely;
use crate::{best_places, is_tie};
use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::model::{Aim, Error, OPTIMAL, ResultKind, Setup, Tally, Theory};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Axis, Block, Chart, Histogram, Ink, Mark, Series, Shape, Source, Table, Z_95};
use chart::{comparison_chart, distribution_chart, joined};

/// The means and medians of more than this would crowd one chart.
const MOST_MARKED: usize = 3;
/// Distributions with fewer values are drawn as bars.
const FEWEST_AS_LINES: usize = 12;

struct Entry {
    label: Message,
    theory: Option<Theory>,
    tally: Option<Tally>,
}

struct Comparison {
    result: ResultKind,
    entries: Vec<Entry>,
}

pub fn study(context: &mut Context) -> Result<Vec<Block>, Error> {
    let game = games::define(context.setup)?;
    let (setup, variants) =
        variants::ask(context, &Setup { result: None, ..context.setup.clone() }, None)?;
    let result =
        context.result(game.results(), &games::net(&*game).map(|it| it.name).unwrap_or_default());
    let (setup, plays) = (setup.with_result(&result.name), context.plays());
    let are_strategies = context.form.iter().any(|control| control.name == variants::STRATEGIES);
    // Strategies that were copied into the rules are nothing to best play, which may be known already.
    let written = context.setup.rules.clone();
    let as_written = |own: Setup| match own.strategy.as_deref() {
        Some(OPTIMAL) if are_strategies => Setup { rules: written.clone(), ..own },
        _ => own,
    };
    let mut worked = Vec::new();
    for variant in variants {
        let theory = variant.of(&setup).map(as_written).map(|it| (context.theory(&it), it));
        worked.push((variant.label, theory));
    }
    let (mut entries, mut notes, mut in_force) = (Vec::new(), Vec::new(), Vec::new());
    for (nth, (label, worked)) in worked.into_iter().enumerate() {
        let (theory, own) = worked.unwrap_or_else(|error| (Some(Err(error)), setup.clone()));
        let plays = match &theory {
            Some(Err(Error::TooLarge(_))) => plays.or(Some(USUAL_PLAYS)),
            Some(Err(_)) => None,
            _ => plays,
        };
        let tally = plays.and_then(|plays| {
            let seed = context.seed(nth);
            context.trial(&own, (seed, plays), |engine| engine.simulate(&own, seed, plays)?.whole())
        });
        let fault = theory.as_ref().and_then(|it| it.as_ref().err());
        if let Some(error) = fault.or(tally.as_ref().and_then(|it| it.as_ref().err())) {
            let cause = bare_cause(error.cause()).unwrap_or(error.cause());
            notes.push(match tally {
                Some(Ok(_)) => {
                    Block::Note(msg!("strategy-only-simulated", name = &label, cause = cause))
                }
                _ => Block::Warning(msg!("design-strategy-fails", name = &label, cause = cause)),
            });
        }
        let (theory, tally) = (theory.and_then(Result::ok), tally.and_then(Result::ok));
        if theory.is_some() || tally.is_some() {
            entries.push(Entry { label, theory, tally });
            in_force.extend(assumptions(&own)?);
        }
    }

    // The game's own strategy may have failed, or been left out, and then no figure assumes it.
    notes.extend(note(
        assumptions(&setup)?.into_iter().filter(|it| in_force.contains(it)).collect(),
    ));
    let has_means = is_numeric(&setup, &result)?;
    let mut blocks = Comparison { result, entries }.blocks(has_means);
    let described = game.strategies_in_words();

    blocks.extend((are_strategies && !described.is_empty()).then_some(Block::List(described)));
    Ok([blocks, notes, context.seed_note().into_iter().collect()].concat())
}

impl Entry {
    fn mean(&self) -> f64 {
        let simulated = || self.tally.as_ref()?.mean();
        self.theory.as_ref().map(Theory::average).or_else(simulated).unwrap_or(0.0)
    }

    fn margin(&self) -> Margin {
        self.tally
            .as_ref()
            .filter(|_| self.theory.is_none())
            .map(Margin::of_tally)
            .unwrap_or_default()
    }

    /// The mean to so many places, or to as many as its simulation supports.
    fn shown_mean(&self, places: u8) -> Message {
        match self.margin() {
            margin if margin.is_estimate() => {
                margin.show(&self.mean().into(), Message::approximately)
            }
            _ => Message::decimal(self.mean(), places),
        }
    }

    /// The mean as a solid line and the median as a dashed one.
    fn averages(&self, ink: Ink) -> Vec<Mark> {
        let (mean, plan) = (self.mean(), &self.label);
        let said = msg!("strategy-mark-mean", plan = plan, mean = Message::decimal(mean, 2));
        let median =
            self.theory.as_ref().and_then(Theory::median).map(Fraction::to_f64).map(|at| {
                Mark::vertical(msg!("strategy-mark-median", plan = plan, median = at), at, ink)
                    .dashed()
            });
        [Mark::vertical(said, mean, ink)].into_iter().chain(median).collect()
    }

    fn sources(&self) -> impl Iterator<Item = Source> {
        self.theory.iter().map(Source::of).chain(self.tally.as_ref().map(|_| Source::Simulated))
    }
}

/// Marks stand at values, which an axis of named bars does not have.
fn marked(chart: Chart, marks: Vec<Mark>) -> Chart {
    if matches!(chart.x.scale, chart::Scale::Categories(_)) {
        chart
    } else {
        Chart { marks, ..chart }
    }
}

impl Comparison {
    fn blocks(&self, has_means: bool) -> Vec<Block> {
        let mut blocks: Vec<_> =
            self.lead().filter(|_| has_means).map(Block::Lead).into_iter().collect();
        let overlay = Some(self.overlay()).filter(|chart| !chart.series.is_empty());
        let means = (has_means && self.entries.len() > 1).then(|| self.means());
        let mut charts = overlay.into_iter().chain(means);
        blocks.extend(charts.next().map(Block::Chart));
        let tables = [self.theory(), self.experiment()].into_iter();
        blocks.extend(tables.filter(|it| has_means && !it.rows.is_empty()).map(Block::Table));
        blocks.extend(charts.map(|it| Block::Details(it.title.clone(), vec![Block::Chart(it)])));
        let each: Vec<_> = self.entries.iter().filter_map(|it| self.histogram(it)).collect();
        blocks.extend((each.len() > 1).then(|| Block::Details(msg!("strategy-each"), each)));
        blocks
    }

    fn histogram(&self, entry: &Entry) -> Option<Block> {
        let (variable, theory) = (&self.result.label, entry.theory.as_ref());
        let theory = theory.filter(|theory| !theory.rows.is_empty());
        let chart = match &entry.tally {
            Some(tally) => comparison_chart(variable, theory, tally, Source::Simulated),
            None => distribution_chart(variable, theory?),
        };
        let chart = Chart { title: entry.label.clone(), ..chart };
        Some(Block::Chart(marked(chart, entry.averages(Ink::Neutral))))
    }

    fn averages(&self) -> Vec<f64> {
        self.entries.iter().map(Entry::mean).collect()
    }

    fn win_chance(&self, theory: &Theory) -> Option<Quantity> {
        self.result.win.as_ref().map(|(win, _)| theory.chance(|value| win.covers(value)))
    }

    fn lead(&self) -> Option<Message> {
        let other = if self.result.aim == Aim::Maximise { Aim::Minimise } else { Aim::Maximise };
        let pick = |aim| Some(&self.entries[*best_places(&self.averages(), aim).first()?]);
        let (top, bottom, variable) = (pick(self.result.aim)?, pick(other)?, &self.result.label);
        let is_close = (top.mean() - bottom.mean()).abs() < 0.1;
        let [best, worst] = [top, bottom].map(|it| it.shown_mean(if is_close { 4 } else { 2 }));
        let rivals = self.entries.iter().filter(|it| {
            !std::ptr::eq(*it, top) && top.margin().may_explain(it.margin(), top.mean() - it.mean())
        });
        let rivals: Vec<_> = [top].into_iter().chain(rivals).map(|it| it.label.clone()).collect();
        if rivals.len() > 1 {
            return Some(msg!(
                "strategy-lead-unsure",
                variable = variable,
                rivals = rivals,
                mean = best
            ));
        }
        if is_tie(top.mean(), bottom.mean()) {
            let mean = top.margin().show(&top.mean().into(), Message::approximately);
            let all: Vec<_> = self.entries.iter().map(|it| it.label.clone()).collect();
            return Some(msg!("strategy-lead-same", variable = variable, mean = mean, all = all));
        }
        let lead = msg!("strategy-lead", variable = variable, best = best, top = &top.label)
            .with("worst", worst)
            .with("bottom", bottom.label.clone());
        let chances =
            self.entries.iter().map(|it| Some(self.win_chance(it.theory.as_ref()?)?.float));
        let most =
            chances.collect::<Option<Vec<_>>>().and_then(|all| all.into_iter().reduce(f64::max));
        Some(match self.result.win.as_ref().zip(most) {
            Some(((_, win), most)) => {
                msg!("strategy-lead-win", lead = lead, win = win, chance = Message::chance(most))
            }
            None => lead,
        })
    }

    fn overlay(&self) -> Chart {
        let variable = &self.result.label;
        let mut histogram =
            Histogram::new(msg!("strategy-overlay", variable = variable), variable.clone());
        let values = |it: &Entry| it.theory.as_ref().map_or(FEWEST_AS_LINES, |it| it.rows.len());
        let are_few = self.entries.iter().all(|entry| values(entry) < FEWEST_AS_LINES);
        let mut marks = Vec::new();
        for (entry, ink) in self.entries.iter().zip((0..).map(Ink::Nth)) {
            if let Some(theory) = &entry.theory {
                let shape = if are_few { Shape::Bars } else { Shape::Line };
                histogram = histogram.theory(entry.label.clone(), shape, ink, theory);
            }
            if let Some(tally) = entry.tally.as_ref().filter(|_| !are_few) {
                let name = msg!("strategy-experimental", plan = &entry.label);
                histogram =
                    histogram.tally(name, Shape::Markers, ink, tally).sourced(Source::Simulated);
            }
            marks.extend(
                entry.averages(ink).into_iter().filter(|_| self.entries.len() <= MOST_MARKED),
            );
        }
        marked(histogram.chart(), marks)
    }

    fn means(&self) -> Chart {
        let names = self.entries.iter().map(|entry| entry.label.clone()).collect();
        let mean = msg!("coach-mean", result = &self.result.label);
        let (x, y) = (Axis::categories(msg!("study-variant"), names), Axis::linear(mean.clone()));
        let bars = Series::new(
            mean,
            Shape::Bars,
            Ink::Theoretical,
            (0..).map(f64::from).zip(self.averages()),
        );
        let sources = self.entries.iter().filter_map(|entry| entry.sources().next());
        sources.fold(Chart::new(msg!("strategy-means"), x, y).with(bars), Chart::sourced)
    }

    fn theory(&self) -> Table {
        let known = self.entries.iter().filter_map(|it| Some((&it.label, it.theory.as_ref()?)));
        let known: Vec<_> = known.collect();
        let means: Vec<_> = known.iter().map(|(_, theory)| theory.average()).collect();
        let marked = best_places(&means, self.result.aim);
        let best = marked.first().map_or(0.0, |&place| means[place]);
        let row = |&(label, theory): &(&Message, &Theory)| {
            let behind =
                if is_tie(theory.average(), best) { 0.0 } else { (theory.average() - best).abs() };
            let mut row =
                vec![theory.mean.as_ref().map(briefly), theory.median().map(Message::from)];
            row.extend(self.win_chance(theory).map(|chance| Some(precisely(&chance))));
            row.extend([Some(behind.into()), theory.standard_deviation().map(Message::from)]);
            [label.clone()]
                .into_iter()
                .chain(row.into_iter().map(|it| it.unwrap_or("–".into())))
                .collect()
        };
        let mean = msg!("coach-mean", result = &self.result.label);
        let mut columns = vec![msg!("study-variant"), mean, msg!("theory-median")];
        columns.extend(self.result.win.iter().map(|(_, name)| name.clone()));
        columns.extend([msg!("strategy-behind"), msg!("design-deviation")]);
        let table = Table::new(msg!("strategy-table"), columns, known.iter().map(row).collect());
        let sources = known.iter().map(|(_, theory)| Source::of(theory));
        sources
            .fold(Table { marked, ..table }, Table::sourced)
            .noted(msg!("strategy-median-note").advice())
    }

    fn experiment(&self) -> Table {
        let row = |entry: &Entry| {
            let tally = entry.tally.as_ref()?;
            let figures =
                [tally.mean(), tally.margin(Z_95)].map(|it| Message::decimal(it.unwrap_or(0.0), 4));
            let expected =
                entry.theory.as_ref().map(|theory| Message::decimal(theory.average(), 4));
            let (plays, mean) = (tally.finished(), joined(figures, " ± "));
            let mut row =
                vec![entry.label.clone(), plays.into(), mean, expected.unwrap_or("–".into())];
            let wins =
                self.result.win.iter().map(|(win, _)| tally.count(|value| win.covers(value)));
            row.extend(wins.map(|wins| Message::percent(wins as f64 / plays as f64, 4)));
            Some(row)
        };
        let mut columns = vec![
            msg!("study-variant"),
            msg!("strategy-games"),
            msg!("strategy-mean-interval"),
            msg!("strategy-mean-exact"),
        ];
        columns.extend(self.result.win.iter().map(|(_, name)| name.clone()));
        let rows = self.entries.iter().filter_map(row).collect();
        Table::new(msg!("strategy-table-simulated"), columns, rows).sourced(Source::Simulated)
    }
}
