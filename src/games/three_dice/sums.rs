use chancelab_core::math::Fraction;
use chancelab_core::model::{Error, read_whole};
use chancelab_core::msg;
use std::fmt;
use std::ops::RangeInclusive;

pub const SUMS: RangeInclusive<u32> = 3..=18;
pub const OUTCOMES: u32 = 216;

pub(super) fn sum_of(outcome: u32) -> u32 {
    3 + outcome / 36 + outcome / 6 % 6 + outcome % 6
}

/// The sums that one bet covers. It prints as `10` or `3+4+17+18`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Sums(u32);

impl Sums {
    pub fn single(sum: u32) -> Self {
        Self(1 << sum)
    }

    /// Reads a bet typed in the field `name`.
    pub fn read(name: &str, typed: &str) -> Result<Self, Error> {
        let allowed = i64::from(*SUMS.start())..=i64::from(*SUMS.end());
        typed.split('+').try_fold(Self(0), |bet, sum| {
            let sum = read_whole(name, sum, allowed.clone())? as u32;
            if bet.covers(sum) {
                return Err(Error::field(name, msg!("dice-sum-twice", sum = sum)));
            }
            Ok(Self(bet.0 | 1 << sum))
        })
    }

    pub fn covers(self, sum: u32) -> bool {
        self.0 >> sum & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = u32> {
        SUMS.filter(move |&sum| self.covers(sum))
    }

    pub fn is_group(self) -> bool {
        self.0.count_ones() > 1
    }

    /// How many of the 216 outcomes win it.
    pub fn ways(self) -> u32 {
        (0..OUTCOMES).filter(|&outcome| self.covers(sum_of(outcome))).count() as u32
    }

    pub fn chance(self) -> Fraction {
        Fraction::new(self.ways().into(), OUTCOMES.into())
    }
}

impl FromIterator<u32> for Sums {
    fn from_iter<I: IntoIterator<Item = u32>>(sums: I) -> Self {
        Self(sums.into_iter().fold(0, |bits, sum| bits | 1 << sum))
    }
}

impl fmt::Display for Sums {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.iter().map(|sum| sum.to_string()).collect::<Vec<_>>().join("+"))
    }
}
