//! Whether counts are consistent with probabilities.

use super::{binomial, pool};
use crate::math::{Fraction, Quantity};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use statrs::function::gamma::checked_gamma_ur;

pub const MONTE_CARLO_TRIALS: u32 = 100_000;

/// With more outcomes, the exact statistic is too long a fraction to be worth finding.
const MOST_EXACT_OUTCOMES: usize = 64;

/// Outcomes that are tested as one.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub places: Vec<usize>,
    pub observed: u64,
    pub expected: Quantity,
    /// (O − E)² / E.
    pub term: Quantity,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Test {
    ChiSquare {
        cells: Vec<Cell>,
        statistic: Quantity,
        degrees: u64,
    },
    /// Of the simulated sets of plays, `as_far` were at least as far from theory.
    MonteCarlo {
        seed: u64,
        as_far: u32,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    pub test: Test,
    pub p_value: f64,
}

/// Takes each outcome's count and probability; the probabilities add up to 1.
pub fn fit(outcomes: &[(u64, Quantity)], in_order: bool, seed: u64) -> Fit {
    match cells(outcomes, in_order) {
        cells if cells.is_empty() => by_simulation(outcomes, seed),
        cells => chi_square(cells, 1),
    }
}

/// One test of several samples, each with categories of its own, such as the stages of a play.
/// Their statistics and their degrees of freedom add (Anderson and Goodman, 1957). A cell's places
/// run on from one sample to the next. With too few plays for that, the first sample is tested.
pub fn fit_together(samples: &[Vec<(u64, Quantity)>], seed: u64) -> Fit {
    let (mut all, mut tested, mut first) = (Vec::new(), 0, 0);
    for sample in samples {
        let mut cells = cells(sample, false);
        cells.iter_mut().flat_map(|cell| &mut cell.places).for_each(|place| *place += first);
        tested += u64::from(!cells.is_empty());
        first += sample.len();
        all.extend(cells);
    }
    if all.is_empty() { by_simulation(&samples[0], seed) } else { chi_square(all, tested) }
}

fn by_simulation(outcomes: &[(u64, Quantity)], seed: u64) -> Fit {
    let as_far = monte_carlo(outcomes, outcomes.iter().map(|outcome| outcome.0).sum(), seed);
    // The plays themselves count as one of the sets, so the p-value is never 0.
    let p_value = f64::from(as_far + 1) / f64::from(MONTE_CARLO_TRIALS + 1);
    Fit { test: Test::MonteCarlo { seed, as_far }, p_value }
}

/// None at all, if pooling leaves only one.
fn cells(outcomes: &[(u64, Quantity)], in_order: bool) -> Vec<Cell> {
    let plays: u64 = outcomes.iter().map(|outcome| outcome.0).sum();
    let expected: Vec<_> = outcomes.iter().map(|outcome| outcome.1.float * plays as f64).collect();
    let cells = pool(&expected, in_order);
    let is_exact = outcomes.len() <= MOST_EXACT_OUTCOMES;
    let cell = |places: Vec<usize>| {
        let chance = |&place: &usize| match &outcomes[place].1 {
            chance if is_exact => chance.clone(),
            chance => chance.float.into(),
        };
        let observed: u64 = places.iter().map(|&place| outcomes[place].0).sum();
        let expected = places.iter().map(chance).sum::<Quantity>().times(&whole(plays));
        let gap = whole(observed).minus(&expected);
        Cell {
            term: gap.times(&gap).over(&expected).unwrap_or_default(),
            places,
            observed,
            expected,
        }
    };
    if cells.len() < 2 { Vec::new() } else { cells.into_iter().map(cell).collect() }
}

/// Each sample's total is fixed, which takes a degree of freedom.
fn chi_square(cells: Vec<Cell>, samples: u64) -> Fit {
    let statistic: Quantity = cells.iter().map(|cell| cell.term.clone()).sum();
    let degrees = cells.len() as u64 - samples;
    // The function refuses only a statistic of 0, a perfect fit.
    let p_value = checked_gamma_ur(degrees as f64 / 2.0, statistic.float / 2.0).unwrap_or(1.0);
    Fit { test: Test::ChiSquare { cells, statistic, degrees }, p_value }
}

fn whole(count: u64) -> Quantity {
    Fraction::from(count).into()
}

/// Ranks sets of plays by Σ O²/p, which orders them as the unpooled chi-square does.
///
/// Pooling left one cell, so all but the likeliest outcome expect only a few plays between them,
/// however many plays there are. Drawing just those few keeps a trial quick.
fn monte_carlo(outcomes: &[(u64, Quantity)], plays: u64, seed: u64) -> u32 {
    let term =
        |count: u64, chance: f64| if count == 0 { 0.0 } else { (count as f64).powi(2) / chance };
    let mut chances: Vec<_> = outcomes.iter().map(|outcome| outcome.1.float).collect();
    let observed: f64 = outcomes.iter().map(|(count, chance)| term(*count, chance.float)).sum();
    chances.sort_by(f64::total_cmp);
    let likeliest = chances.pop().unwrap_or(1.0);
    let which = running_totals(chances.iter().copied());
    let rare = which.last().copied().unwrap_or(0.0);
    let most_rare = plays.min(200);
    let how_many = running_totals((0..=most_rare).map(|n| binomial::probability(plays, rare, n)));
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut draw = |totals: &[f64]| {
        let point = (rng.next_u64() >> 11) as f64 / (1u64 << 53) as f64 * totals[totals.len() - 1];
        totals.partition_point(|&total| total <= point).min(totals.len() - 1)
    };
    let mut drawn = Vec::new();
    let is_as_far = |_: &u32| {
        let count = draw(&how_many);
        drawn.clear();
        drawn.extend((0..count).map(|_| draw(&which)));
        drawn.sort_unstable();
        let alike = drawn.chunk_by(usize::eq).map(|run| term(run.len() as u64, chances[run[0]]));
        let distance = alike.sum::<f64>() + term(plays - count as u64, likeliest);
        distance >= observed * (1.0 - 1e-13)
    };
    (0..MONTE_CARLO_TRIALS).filter(is_as_far).count() as u32
}

fn running_totals(parts: impl Iterator<Item = f64>) -> Vec<f64> {
    let add = |total: &mut f64, part| {
        *total += part;
        Some(*total)
    };
    parts.scan(0.0, add).collect()
}
