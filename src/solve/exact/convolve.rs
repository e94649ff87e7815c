//! Sums of independent whole-number variables.

use super::number::Number;

/// Values in rising order, with their probabilities.
pub type Spread<N> = Vec<(i64, N)>;

/// In float multiplications: about a second's worth.
const MOST_WORK: usize = 800_000_000;
/// What sorting costs for each product, when the sums are too scattered for an array.
const SORTING_WORK: usize = 40;
const LONGEST_SPREAD: usize = 2_000_000;

/// Adds variables up, until its allowance of work runs out.
pub struct Adder {
    work: usize,
    /// Floats below this are dropped.
    negligible: f64,
}

impl Adder {
    /// Keeps every probability that a float can hold.
    pub fn whole() -> Self {
        Self { work: MOST_WORK, negligible: 1e-300 }
    }

    /// Keeps only what can affect a mean.
    pub fn for_mean() -> Self {
        Self { work: MOST_WORK * 4, negligible: 1e-22 }
    }

    pub fn add<N: Number>(&mut self, one: &Spread<N>, other: &Spread<N>) -> Option<Spread<N>> {
        let (Some(first), Some(last)) =
            (one.first().zip(other.first()), one.last().zip(other.last()))
        else {
            return Some(Vec::new());
        };
        let least = first.0.0.checked_add(first.1.0)?;
        let span = last.0.0.checked_add(last.1.0)?.checked_sub(least)?;
        let products = one.len().checked_mul(other.len())?;
        let is_dense = span < products.saturating_mul(8).min(LONGEST_SPREAD * 4) as i64;
        let cost = if is_dense { N::COST } else { N::COST + SORTING_WORK };
        self.work = self.work.checked_sub(products.checked_mul(cost)?)?;
        let mut sums: Spread<N>;
        if is_dense {
            let mut cells = vec![N::default(); span as usize + 1];
            for (right, chance) in other {
                for (left, mass) in one {
                    cells[(left + right - least) as usize].add(&mass.times(chance));
                }
            }
            sums = (least..).zip(cells).filter(|(_, mass)| self.keeps(mass)).collect();
        } else {
            let shifted = |(right, chance): &(i64, N)| {
                one.iter()
                    .map(|(left, mass)| (left + right, mass.times(chance)))
                    .collect::<Vec<_>>()
            };
            sums = other.iter().flat_map(shifted).collect();
            sums.sort_by_key(|(sum, _)| *sum);
            sums.dedup_by(|later, earlier| {
                (later.0 == earlier.0).then(|| earlier.1.add(&later.1)).is_some()
            });
            sums.retain(|(_, mass)| self.keeps(mass));
        }
        (sums.len() <= LONGEST_SPREAD).then_some(sums)
    }

    fn keeps<N: Number>(&self, mass: &N) -> bool {
        if N::COST == 1 { mass.float() > self.negligible } else { !mass.is_zero() }
    }

    /// The sum of `copies` copies, one at a time: quickest when a copy has few, scattered values.
    pub fn repeat<N: Number>(&mut self, one: &Spread<N>, copies: u64) -> Option<Spread<N>> {
        (0..copies).try_fold(vec![(0, N::one())], |total, _| self.add(&total, one))
    }

    /// The same by doubling: quickest when the sum stays narrow.
    pub fn double_up<N: Number>(&mut self, one: &Spread<N>, copies: u64) -> Option<Spread<N>> {
        (0..=copies.max(1).ilog2()).rev().try_fold(vec![(0, N::one())], |total, bit| {
            let doubled = self.add(&total, &total)?;
            if copies >> bit & 1 == 1 { self.add(&doubled, one) } else { Some(doubled) }
        })
    }
}
