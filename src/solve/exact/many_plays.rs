//! The total of many independent plays or rounds, by convolution.

use super::convolve::{Adder, Spread};
use super::number::Number;
use super::theory::summarise;
use super::{TOLERANCE, no_mean};
use chancelab_core::math::{Fraction, NEARLY_CERTAIN, Quantity};
use chancelab_core::model::{Counters, Error, Outcome, Theory, Worth};
use chancelab_core::msg;
use std::collections::BTreeMap;

/// Past this many, only the mean and variance are given.
pub const MOST_ROUNDS: u64 = 10_000;
/// The same, where the result needs the joint distribution of two counters.
pub const MOST_JOINT_ROUNDS: u64 = 200;
/// Fractions are kept while a probability of the total would be no longer than this.
const MOST_BITS: u64 = 400;

/// The theory of the total of `plays` plays. It has no rows if there are too many to list.
pub fn many_plays(one: &Theory, plays: u64) -> Result<Theory, Error> {
    Ok(Rounds::of_theory(one, plays)?.theory())
}

/// How the house's day ends, as probabilities. `behind` includes `ruined`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Day {
    pub ahead: f64,
    pub level: f64,
    pub behind: f64,
    pub ruined: f64,
}

/// A day of `plays` plays with this `net` for the player. Given a starting balance, the day ends
/// early if the house's falls to 0 or less.
pub fn house_day(net: &Theory, plays: u64, start: Option<&Fraction>) -> Result<Day, Error> {
    let too_large =
        || Error::TooLarge(msg!("exact-day-too-large", plays = plays, most = MOST_ROUNDS));
    let rounds = Rounds::of_theory(net, plays)?;
    let grid = Grid::under(rounds.round.iter().map(|((amount, _), _)| amount));
    let one = rounds.spread(|amount, _| grid.place(amount), |chance| Some(chance.float));
    let one = one.filter(|_| plays <= MOST_ROUNDS).ok_or_else(too_large)?;
    let (mut adder, mut paid, mut ruined) = (Adder::whole(), vec![(0, 1.0)], 0.0);
    for played in 1..=plays {
        paid = adder.add(&paid, &one).ok_or_else(too_large)?;
        if let Some(start) = start {
            let solvent = paid.partition_point(|(place, _)| grid.amount(*place, played) < *start);
            ruined += paid.drain(solvent..).map(|(_, chance)| chance).sum::<f64>();
        }
    }
    let ahead = paid.partition_point(|(place, _)| grid.amount(*place, plays).is_negative());
    let level = paid.partition_point(|(place, _)| grid.amount(*place, plays) <= Fraction::ZERO);
    let sum = |part: &[(i64, f64)]| part.iter().fold(0.0, |sum, (_, chance)| sum + chance);
    // Rounding must not make a certainty of a day whose plays can go either way.
    let signs = || rounds.round.iter().map(|((amount, _), _)| amount.cmp(&Fraction::ZERO));
    let most = if signs().min() == signs().max() { 1.0 } else { NEARLY_CERTAIN };
    Ok(Day {
        ahead: sum(&paid[..ahead]).min(most),
        level: sum(&paid[ahead..level]).min(most),
        behind: (sum(&paid[level..]) + ruined).min(most),
        ruined: ruined.min(most),
    })
}

/// Rounds whose amounts add up, and whose points add up and are then put through a curve.
pub(super) struct Rounds {
    round: Vec<((Fraction, i64), Quantity)>,
    curve: Option<Worth>,
    count: u64,
}

impl Rounds {
    fn of_theory(one: &Theory, count: u64) -> Result<Self, Error> {
        if one.tail > TOLERANCE {
            return Err(Error::TooLarge(msg!("exact-day-endless")));
        }
        let round = one.rows.iter().map(|row| {
            let chance =
                if one.tail > 0.0 { row.probability.float.into() } else { row.probability.clone() };
            Some(((row.outcome.value()?.clone(), 0), chance))
        });
        Ok(Self { round: round.collect::<Option<_>>().ok_or_else(no_mean)?, curve: None, count })
    }

    pub fn of_counters(
        round: impl Iterator<Item = (Counters, Quantity)>,
        worths: &[Worth],
        count: u64,
    ) -> Self {
        let curved = worths.iter().position(|worth| matches!(worth, Worth::Curve(_)));
        let split = |counters: Counters| {
            let straight =
                worths.iter().zip(counters).filter(|(worth, _)| matches!(worth, Worth::Each(_)));
            (
                straight.map(|(worth, total)| worth.of(total)).sum(),
                curved.map_or(0, |place| counters[place]),
            )
        };
        let round = round.map(|(counters, chance)| (split(counters), chance)).collect();
        Self { round, curve: curved.map(|place| worths[place].clone()), count }
    }

    pub fn theory(&self) -> Theory {
        let listed = self
            .listed(|chance| self.short_fraction(chance))
            .or_else(|| self.listed(|chance| Some(chance.float)));
        let mut theory = listed.map_or_else(
            || Theory { tail: 1.0, ..Theory::default() },
            |rows| summarise(rows.into_iter()),
        );
        if theory.tolerance.is_some() || theory.rows.is_empty() {
            theory.mean = self.mean();
            if self.curve.is_none() {
                theory.variance =
                    self.amounts().variance.map(|variance| self.times_count(&variance));
            }
            let is_exact = theory.rows.is_empty()
                && theory.mean.as_ref().is_some_and(|mean| mean.exact.is_some());
            theory.tolerance = (!is_exact).then_some(TOLERANCE);
        }
        theory
    }

    /// The curve's share needs only the distribution of the points, so any count will do.
    pub fn mean(&self) -> Option<Quantity> {
        let amounts = self.times_count(&self.amounts().mean?);
        let Some(curve) = &self.curve else { return Some(amounts) };
        let points = self.spread(|_, points| Some(points), |chance| Some(chance.float))?;
        if let [(always, _)] = points[..] {
            return Some(amounts.plus(&curve.of(always.checked_mul(self.count as i64)?).into()));
        }
        let totals = Adder::for_mean().double_up(&points, self.count)?;
        // Doubling also doubles the rounding error in the total probability.
        let whole: f64 = totals.iter().map(|(_, chance)| chance).sum();
        let bought = totals.iter().map(|(points, chance)| curve.of(*points).to_f64() * chance);
        Some(amounts.plus(&(bought.sum::<f64>() / whole).into()))
    }

    fn amounts(&self) -> Theory {
        summarise(
            self.round
                .iter()
                .map(|((amount, _), chance)| (Outcome::Number(amount.clone()), chance.clone())),
        )
    }

    fn times_count(&self, each: &Quantity) -> Quantity {
        each.times(&Fraction::from(self.count).into())
    }

    fn short_fraction(&self, chance: &Quantity) -> Option<Fraction> {
        chance
            .exact
            .clone()
            .filter(|chance| (chance.bits() as u64 - 1).saturating_mul(self.count) <= MOST_BITS)
    }

    /// Amount and points share one whole number: the points fill its low places.
    fn listed<N: Number>(
        &self,
        chance: impl Fn(&Quantity) -> Option<N>,
    ) -> Option<Vec<(Outcome, Quantity)>> {
        let grid = Grid::under(self.round.iter().map(|((amount, _), _)| amount));
        let points = self.round.iter().map(|((_, points), _)| *points);
        let (fewest, most) = (points.clone().min()?, points.max()?);
        let is_joint = most > fewest && !grid.step.is_zero();
        if self.count > if is_joint { MOST_JOINT_ROUNDS } else { MOST_ROUNDS } {
            return None;
        }
        let count = self.count as i64;
        let stride = (most - fewest).checked_mul(count)? + 1;
        let pack = |amount: &Fraction, points: i64| {
            grid.place(amount)?.checked_mul(stride)?.checked_add(points - fewest)
        };
        let totals = Adder::whole().repeat(&self.spread(pack, chance)?, self.count)?;
        let mut bought = BTreeMap::new();
        let rows = totals.into_iter().map(|(packed, mass)| {
            let points = packed % stride + fewest * count;
            let of_points =
                || self.curve.as_ref().map(|curve| curve.of(points)).unwrap_or_default();
            let value = grid.amount(packed / stride, self.count)
                + &*bought.entry(points).or_insert_with(of_points);
            (Outcome::Number(value), mass.into())
        });
        Some(rows.collect())
    }

    fn spread<N: Number>(
        &self,
        place: impl Fn(&Fraction, i64) -> Option<i64>,
        chance: impl Fn(&Quantity) -> Option<N>,
    ) -> Option<Spread<N>> {
        let mut spread: BTreeMap<i64, N> = BTreeMap::new();
        for ((amount, points), probability) in &self.round {
            spread.entry(place(amount, *points)?).or_default().add(&chance(probability)?);
        }
        Some(spread.into_iter().collect())
    }
}

/// The coarsest evenly spaced values that include some amounts.
struct Grid {
    least: Fraction,
    step: Fraction,
}

impl Grid {
    fn under<'a>(amounts: impl Iterator<Item = &'a Fraction> + Clone) -> Self {
        let least = amounts.clone().min().cloned().unwrap_or_default();
        let step =
            amounts.fold(Fraction::ZERO, |step, amount| common_measure(step, amount - &least));
        Self { least, step }
    }

    fn place(&self, amount: &Fraction) -> Option<i64> {
        (amount - &self.least).over(&self.step).map_or(Some(0), |place| place.to_i64())
    }

    /// The total of `plays` amounts whose places add up to `place`.
    fn amount(&self, place: i64, plays: u64) -> Fraction {
        &self.least * Fraction::from(plays) + &self.step * Fraction::from(place)
    }
}

/// Euclid's algorithm.
fn common_measure(mut one: Fraction, mut other: Fraction) -> Fraction {
    while let Some(times) = one.over(&other) {
        let rest = one - times.floor() * &other;
        (one, other) = (other, rest);
    }
    one
}
