//! Chooses a horizontal axis for a distribution: a bar for each value, or bins if there are many.

use super::Scale;
use chancelab_core::math::Fraction;
use chancelab_core::model::Outcome;
use std::collections::BTreeMap;

/// The most bars that stay readable on a phone.
const MOST_BARS: f64 = 80.0;
/// Up to this many scattered values (prizes, say) each get a named bar.
const MOST_NAMED: usize = 24;
/// So few are named even if they are fairly close, since the ticks might miss them.
const FEW: usize = 8;
const BINS: f64 = 30.0;
/// The share of a wide distribution that may be left off each end, and reported instead.
const THIN_TAIL: f64 = 5e-4;

pub(super) struct Layout {
    pub scale: Scale,
    categories: Vec<Outcome>,
    shown: (f64, f64),
}

impl Layout {
    /// `weights` holds every outcome, with the largest share that any series gives it.
    pub fn new(weights: &BTreeMap<Outcome, f64>) -> Self {
        let everything = (f64::MIN, f64::MAX);
        let named = || Self {
            scale: Scale::Categories(weights.keys().map(Outcome::label).collect()),
            categories: weights.keys().cloned().collect(),
            shown: everything,
        };
        let numeric = |scale, shown| Self { scale, categories: Vec::new(), shown };
        let values = weights.iter().map(|(outcome, &weight)| Some((outcome.value()?, weight)));
        let Some(values) = values.collect::<Option<Vec<_>>>().filter(|all| all.len() > 2) else {
            return named();
        };
        let places = |values: &[(&Fraction, f64)]| {
            (values[values.len() - 1].0 - values[0].0).to_f64() / smallest_gap(values) + 1.0
        };
        let is_crowded = match values.len() {
            few @ ..=FEW => smallest_gap(&values) <= 1.0 && places(&values) <= 2.0 * few as f64,
            many => places(&values) <= MOST_BARS.min(4.0 * many as f64),
        };
        if is_crowded {
            return numeric(Scale::Linear, everything);
        }
        if values.len() <= MOST_NAMED {
            return named();
        }
        let first = thin_end(values.iter()).min(values.len() - 2);
        let last = (values.len() - 1 - thin_end(values.iter().rev())).max(first + 1);
        let (kept, low, high) =
            (&values[first..=last], values[first].0.to_f64(), values[last].0.to_f64());
        if places(kept) <= MOST_BARS {
            return numeric(Scale::Linear, (low, high));
        }
        // Bins that held unequal numbers of evenly spaced values would make a false saw-tooth.
        let gap = smallest_gap(kept);
        let width = match places(kept) <= 2.0 * kept.len() as f64 {
            true => gap * round_step((high - low) / BINS / gap),
            false => round_step((high - low) / BINS),
        };
        numeric(Scale::Bins(width), (bin(low, width), bin(high, width)))
    }

    /// Where an outcome goes, unless it is in a tail that is left off.
    pub fn place(&self, outcome: &Outcome) -> Option<f64> {
        let place = match self.scale {
            Scale::Categories(_) => self.categories.binary_search(outcome).ok()? as f64,
            Scale::Bins(width) => bin(outcome.value()?.to_f64(), width),
            Scale::Linear | Scale::Log => outcome.value()?.to_f64(),
        };
        (self.shown.0..=self.shown.1).contains(&place).then_some(place)
    }
}

fn bin(value: f64, width: f64) -> f64 {
    (value / width + 1e-9).floor() * width
}

fn smallest_gap(values: &[(&Fraction, f64)]) -> f64 {
    values.windows(2).map(|pair| (pair[1].0 - pair[0].0).to_f64()).fold(f64::MAX, f64::min)
}

/// How many values at this end hold next to nothing between them.
fn thin_end<'a>(values: impl ExactSizeIterator<Item = &'a (&'a Fraction, f64)>) -> usize {
    let (most, mut total) = (values.len() - 1, 0.0);
    let thin = values.take_while(|(_, weight)| {
        total += weight;
        total < THIN_TAIL
    });
    thin.count().min(most)
}

/// The smallest of 1, 2 or 5 times a power of ten that is at least `least`.
pub(super) fn round_step(least: f64) -> f64 {
    let decade = 10f64.powf(least.log10().floor());
    let steps = [1.0, 2.0, 5.0].map(|digit| digit * decade);
    steps.into_iter().find(|step| *step >= least * (1.0 - 1e-9)).unwrap_or(10.0 * decade)
}
