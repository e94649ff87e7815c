//! The number of wins in many plays.

use super::normal_tail;
use crate::math::{Fraction, Quantity, choose};
use statrs::function::factorial::ln_binomial;

/// Longer fractions than this are of no use to a reader.
const MOST_EXACT_BITS: u64 = 1000;
/// Plays with differing chances are convolved up to here, and approximated beyond.
const MOST_CONVOLVED: u64 = 5000;

/// The chances of a count at least and at most as large as the one seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tails {
    pub at_least: f64,
    pub at_most: f64,
}

impl Tails {
    /// The chance of a count as far out in either direction: twice the smaller tail.
    pub fn two_sided(self) -> f64 {
        (2.0 * self.at_least.min(self.at_most)).min(1.0)
    }
}

/// P(X = k) for k from 0 to `trials`.
pub fn binomial_row(trials: u64, chance: &Quantity) -> Vec<Quantity> {
    let exact = chance.exact.as_ref().filter(|p| trials * p.bits() as u64 <= MOST_EXACT_BITS);
    let term = |wins: u64| match exact {
        Some(p) => {
            let losing = (Fraction::ONE - p).pow((trials - wins) as u32);
            (Fraction::from(choose(trials, wins)) * p.pow(wins as u32) * losing).into()
        }
        None => probability(trials, chance.float, wins).into(),
    };
    (0..=trials).map(term).collect()
}

pub(super) fn probability(trials: u64, chance: f64, wins: u64) -> f64 {
    let log = |count: u64, log_each: f64| if count == 0 { 0.0 } else { count as f64 * log_each };
    let chance = chance.clamp(0.0, 1.0);
    (ln_binomial(trials, wins) + log(wins, chance.ln()) + log(trials - wins, (-chance).ln_1p()))
        .exp()
}

/// Sums outwards from `wins`, so that a tiny tail keeps its precision.
pub fn binomial_tails(trials: u64, chance: f64, wins: u64) -> Tails {
    if wins as f64 > trials as f64 * chance {
        let Tails { at_least, at_most } = lower_tail(trials, 1.0 - chance, trials - wins);
        return Tails { at_least: at_most, at_most: at_least };
    }
    lower_tail(trials, chance, wins)
}

fn lower_tail(trials: u64, chance: f64, wins: u64) -> Tails {
    let exactly = probability(trials, chance, wins);
    let (mut term, mut fewer) = (exactly, 0.0);
    for count in (1..=wins).rev() {
        if term <= fewer * 1e-17 {
            break;
        }
        term *= count as f64 / (trials - count + 1) as f64 * (1.0 - chance) / chance;
        fewer += term;
    }
    Tails { at_least: (1.0 - fewer).max(0.0), at_most: (fewer + exactly).min(1.0) }
}

/// For groups of plays, each with its size and its own chance of a win.
pub fn wins_tails(groups: &[(u64, f64)], wins: u64) -> Tails {
    let plays: u64 = groups.iter().map(|group| group.0).sum();
    let first = groups.first().map_or(0.0, |group| group.1);
    if groups.iter().all(|group| group.1 == first) {
        return binomial_tails(plays, first, wins);
    }
    if plays > MOST_CONVOLVED {
        let sum = |each: fn(f64) -> f64| -> f64 {
            groups.iter().map(|&(plays, chance)| plays as f64 * each(chance)).sum()
        };
        let (excess, spread) = (wins as f64 - sum(|p| p), sum(|p| p * (1.0 - p)).sqrt());
        let tail = |excess: f64| normal_tail((excess - 0.5) / spread);
        return Tails { at_least: tail(excess), at_most: tail(-excess) };
    }
    let mut chances = vec![1.0];
    for &(plays, chance) in groups {
        for _ in 0..plays {
            chances.push(0.0);
            for count in (1..chances.len()).rev() {
                chances[count] = chances[count] * (1.0 - chance) + chances[count - 1] * chance;
            }
            chances[0] *= 1.0 - chance;
        }
    }
    let total = |part: &[f64]| part.iter().sum::<f64>().min(1.0);
    Tails { at_least: total(&chances[wins as usize..]), at_most: total(&chances[..=wins as usize]) }
}
