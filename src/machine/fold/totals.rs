//! Sums and counts of independent pieces, as a power of a polynomial.
//!
//! If one piece has the polynomial A, then n pieces have C = Aⁿ. Comparing coefficients in
//! A·C′ = n·A′·C gives each of C's from the few before it:
//! k·a₀·c(k) = Σ ((n + 1)·j − k)·a(j)·c(k − j). Several totals share one exponent, as its digits.

use super::{Handful, Spent, Totals, Work};
use chancelab_core::math::Natural;
use language::syntax::Measure;

const MOST_TERMS: u64 = 400_000;

/// One total as a digit of the exponent.
struct Digit {
    least: i64,
    place: u64,
    base: u64,
}

/// `None` if the handful is not of this kind, or its totals are too widely spread.
pub fn fold(handful: &Handful, work: &Work) -> Option<Result<Vec<(Totals, Natural)>, Spent>> {
    let Handful { pieces, groups, measures, empties } = handful;
    if *empties || measures.iter().any(|&measure| measure != Measure::Sum) {
        return None;
    }
    let (mut digits, mut size) = (Vec::new(), 1u64);
    for reading in 0..measures.len() {
        let adds = || groups.iter().map(|group| group.adds[reading]);
        let least = adds().min()?;
        let base = adds().max()?.abs_diff(least) * pieces + 1;
        digits.push(Digit { least, place: size, base });
        size = size.checked_mul(base).filter(|&size| size <= MOST_TERMS)?;
    }
    let exponent = |adds: &Totals| -> u64 {
        digits.iter().zip(adds).map(|(digit, add)| add.abs_diff(digit.least) * digit.place).sum()
    };
    let mut terms: Vec<_> = groups.iter().map(|it| (exponent(&it.adds), it.weight)).collect();
    terms.sort_unstable();
    let lowest = terms.first()?.0;
    terms.iter_mut().for_each(|(exponent, _)| *exponent -= lowest);

    Some(power(&terms, *pieces, work).map(|coefficients| {
        let totals = |exponent: u64| {
            let digit =
                |it: &Digit| (exponent / it.place % it.base) as i64 + it.least * *pieces as i64;
            digits.iter().map(digit).collect()
        };
        let terms = (lowest * pieces..).zip(coefficients).filter(|(_, weight)| !weight.is_zero());
        terms.map(|(exponent, weight)| (totals(exponent), weight)).collect()
    }))
}

/// The coefficients of a polynomial to the power `n`. Its terms rise from the exponent 0.
fn power(terms: &[(u64, u64)], n: u64, work: &Work) -> Result<Vec<Natural>, Spent> {
    let (constant, degree) = (terms[0].1, terms[terms.len() - 1].0 * n);
    let total: u64 = terms.iter().map(|(_, weight)| weight).sum();
    let words = u64::from(total.ilog2() + 1) * n / 64;
    // Each coefficient is later reduced as a fraction, which takes the square of its length.
    let effort = (degree + 1) * (terms.len() as u64 * (1 + words / 8) + words * words / 4);
    work.spend(usize::try_from(effort).unwrap_or(usize::MAX))?;

    let mut coefficients = vec![Natural::from(constant).pow(n as usize)];
    for k in 1..=degree {
        let (mut added, mut removed) = (Natural::ZERO, Natural::ZERO);
        for &(j, weight) in terms[1..].iter().take_while(|(j, _)| *j <= k) {
            let factor = u128::from(((n + 1) * j).abs_diff(k)) * u128::from(weight);
            let side = if (n + 1) * j > k { &mut added } else { &mut removed };
            *side += &coefficients[(k - j) as usize] * factor;
        }
        coefficients.push((added - removed) / (k * constant));
    }
    Ok(coefficients)
}
