//! The values that a study goes through.

use chancelab_core::math::Fraction;
use chancelab_core::model::Error;
use chancelab_core::msg;
use chancelab_core::text::{Language, read_number_in};

pub const MOST_VALUES: usize = 500;

fn too_many(count: Fraction) -> Error {
    Error::field("vary", msg!("sweep-too-many", count = count, most = MOST_VALUES))
}

/// From `first` in steps, as far as `last`. Too many are refused before any is made.
pub fn between(first: &Fraction, last: &Fraction, step: &Fraction) -> Result<Vec<Fraction>, Error> {
    if last < first {
        return Err(Error::field("vary", msg!("sweep-backwards", first = first, last = last)));
    }
    let steps = (last - first).over(step).filter(|_| !step.is_negative());
    let count = steps.ok_or(Error::field("vary", msg!("sweep-no-step")))?.floor() + Fraction::ONE;
    match count.to_i64().filter(|count| *count <= MOST_VALUES as i64) {
        Some(count) => Ok((0..count).map(|nth| first + step * Fraction::from(nth)).collect()),
        None => Err(too_many(count)),
    }
}

/// Reads `1..40`, `0..1 by 0.1`, `4,6,8`, or a list with ranges in it. Each value comes once.
pub fn read_values(typed: &str) -> Result<Vec<Fraction>, Error> {
    const MOST_BITS: usize = 96;
    let number = |typed: &str| {
        let shown: String = typed.trim().chars().take(30).collect();
        let number = read_number_in(typed, Language::En).filter(|it| it.bits() <= MOST_BITS);
        number.ok_or(Error::field("vary", msg!("sweep-unreadable", typed = shown)))
    };
    let mut values = Vec::new();
    for item in typed.trim().trim_end_matches(',').split(',') {
        let (range, step) = item.split_once("by").unwrap_or((item, "1"));
        let (first, last) = range.split_once("..").unwrap_or((range, range));
        // In `1...5`, the third dot would make the end one half.
        let last = if range.contains("...") { range } else { last };
        for value in between(&number(first)?, &number(last)?, &number(step)?)? {
            if !values.contains(&value) {
                values.push(value);
            }
        }
        if values.len() > MOST_VALUES {
            return Err(too_many(values.len().into()));
        }
    }
    Ok(values)
}

/// The least of 1, 2 and 5 times a power of ten that covers `span` in so many steps.
pub fn round_step(span: &Fraction, steps: i64) -> Fraction {
    let (least, mut decade) = (span.abs() / Fraction::from(steps), Fraction::new(1, 1_000_000));
    loop {
        let mut round = [1, 2, 5].into_iter().map(|digit| &decade * Fraction::from(digit));
        match round.find(|step| *step >= least) {
            Some(step) => return step,
            None => decade = decade * Fraction::from(10),
        }
    }
}

/// Enough of a long path to draw, with both of its ends.
pub fn thinned(path: Vec<(f64, f64)>) -> Vec<(f64, f64)> {
    const MOST_POINTS: usize = 120;
    let (every, last) = (path.len().div_ceil(MOST_POINTS).max(1), path.len().saturating_sub(1));
    let kept = path.into_iter().enumerate().filter(|(nth, _)| nth % every == 0 || *nth == last);
    kept.map(|(_, point)| point).collect()
}
