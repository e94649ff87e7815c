//! The table and chart that every distribution model has.

use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::model::{Outcome, Row, Theory};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{
    Block, Histogram, Ink, Shape, Source, Table, decimal, fraction_and_decimal, joined, over,
};

const MOST_ROWS: usize = 41;

/// A model's probabilities, from its least value up.
pub(super) struct Listing {
    pub title: Message,
    pub variable: Message,
    pub first: i64,
    pub chances: Vec<Quantity>,
    /// A denominator that all of them share, as the working gives them.
    pub common: Option<Fraction>,
    /// The place of the value asked about.
    pub asked: Option<usize>,
}

impl Listing {
    /// The chances of at least and at most each value.
    fn tails(&self) -> Vec<(Quantity, Quantity)> {
        let mut below = Quantity::from(Fraction::ZERO);
        let mut tails = Vec::new();
        for chance in &self.chances {
            let at_least = complement(&below);
            below = below.plus(chance);
            tails.push((at_least, below.clone()));
        }
        // In floats, 1 − P(X < k) would round a small upper tail away.
        if below.exact.is_none() && below.float > 1.0 - 1e-9 {
            let mut above = 0.0;
            for (chance, tail) in self.chances.iter().zip(&mut tails).rev() {
                above += chance.float;
                *tail = (above.min(1.0).into(), tail.1.float.min(1.0).into());
            }
        }
        tails
    }

    pub fn written(&self, chance: &Quantity) -> Message {
        let is_short = |common: &&Fraction| (Fraction::ONE / *common).is_readable();
        match chance.exact.as_ref().zip(self.common.as_ref().filter(is_short)) {
            Some((exact, common)) if !exact.is_whole() => {
                joined([over(exact * common, common), decimal(chance.float)], " ≈ ")
            }
            _ => fraction_and_decimal(chance),
        }
    }

    pub fn blocks(&self) -> Vec<Block> {
        let (tails, value) = (self.tails(), |place: usize| self.first + place as i64);
        let theory = self.theory();
        let mut blocks = Vec::new();
        if let Some(place) = self.asked {
            let (k, (at_least, at_most)) = (value(place), &tails[place]);
            blocks.push(Block::Facts(vec![
                (msg!("data-exactly-k", k = k), self.written(&self.chances[place])),
                (msg!("data-at-least-k", k = k), self.written(at_least)),
                (msg!("data-at-most-k", k = k), self.written(at_most)),
            ]));
        }
        let top = self.asked.unwrap_or(0).saturating_sub(MOST_ROWS / 2);
        let top = top.min(self.chances.len().saturating_sub(MOST_ROWS));
        let line = |place: usize| {
            let chances = [&self.chances[place], &tails[place].0, &tails[place].1];
            std::iter::once(value(place).into()).chain(chances.map(|it| self.written(it))).collect()
        };
        let rows: Vec<_> = (top..self.chances.len()).take(MOST_ROWS).map(line).collect();
        let columns =
            [self.variable.clone(), "P(X = k)".into(), "P(X ≥ k)".into(), "P(X ≤ k)".into()];
        let mut table =
            Table::new(self.title.clone(), columns.to_vec(), rows).sourced(Source::of(&theory));
        table.marked.extend(self.asked.map(|place| place - top));
        if table.rows.len() < self.chances.len() {
            let (first, last) = (value(top), value(top + MOST_ROWS - 1));
            table = table.noted(msg!("data-rows-between", first = first, last = last));
        }
        let chart = Histogram::new(self.title.clone(), self.variable.clone())
            .theory(msg!("data-theoretical"), Shape::Bars, Ink::Theoretical, &theory)
            .chart();
        blocks.extend([Block::Table(table), Block::Chart(chart)]);
        blocks
    }

    fn theory(&self) -> Theory {
        let row = |(chance, value): (&Quantity, i64)| Row {
            outcome: Outcome::number(value),
            probability: chance.clone(),
        };
        let rows = self.chances.iter().zip(self.first..).map(row).collect();
        let tolerance = self.chances.iter().any(|chance| chance.exact.is_none()).then_some(1e-9);
        Theory { rows, tolerance, ..Theory::default() }
    }
}

pub(super) fn complement(chance: &Quantity) -> Quantity {
    Quantity::from(Fraction::ONE).minus(chance)
}
