//! A calculation that can be both shown and worked out, so that what is shown can be checked.

use chancelab_core::math::{Fraction, Natural, choose};
use chancelab_core::text::Notation;

use chancelab_core::text::Message;
use chart::{combinations, joined, over, power};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Formula {
    Whole(Natural),
    Choose(u32, u32),
    Power(Box<Formula>, u32),
    Over(Box<Formula>, Box<Formula>),
    Product(Vec<Formula>),
    Sum(Vec<Formula>),
    /// 1 minus this.
    Complement(Box<Formula>),
}

impl Formula {
    pub fn whole(whole: impl Into<Natural>) -> Self {
        Self::Whole(whole.into())
    }

    pub fn over(self, bottom: Self) -> Self {
        Self::Over(Box::new(self), Box::new(bottom))
    }

    pub fn power(self, exponent: u32) -> Self {
        if exponent == 1 { self } else { Self::Power(Box::new(self), exponent) }
    }

    /// With each run of equal factors as a power.
    pub fn product(factors: Vec<Self>) -> Self {
        let runs = factors.chunk_by(|one, other| one == other);
        let mut factors: Vec<_> = runs.map(|run| run[0].clone().power(run.len() as u32)).collect();
        match factors.len() {
            0 => Self::whole(1u8),
            1 => factors.remove(0),
            _ => Self::Product(factors),
        }
    }

    pub fn sum(mut terms: Vec<Self>) -> Self {
        if terms.len() == 1 { terms.remove(0) } else { Self::Sum(terms) }
    }

    pub fn value(&self) -> Fraction {
        match self {
            Self::Whole(whole) => whole.clone().into(),
            Self::Choose(n, r) => choose((*n).into(), (*r).into()).into(),
            Self::Power(base, exponent) => base.value().pow(*exponent),
            Self::Over(top, bottom) => top.value().over(&bottom.value()).unwrap_or_default(),
            Self::Product(factors) => {
                factors.iter().fold(Fraction::ONE, |all, it| all * it.value())
            }
            Self::Sum(terms) => terms.iter().map(Self::value).sum(),
            Self::Complement(inner) => Fraction::ONE - inner.value(),
        }
    }

    /// Whether it is this fraction, in lowest terms.
    pub fn is_just(&self, fraction: &Fraction) -> bool {
        *self == Self::whole(fraction.numerator()).over(Self::whole(fraction.denominator().clone()))
    }

    /// Whether it has a count that a student could neither list nor get from a formula.
    pub fn has_bare_count(&self) -> bool {
        const MOST_LISTED: u32 = 1_296;
        match self {
            Self::Over(top, bottom) => match **top {
                Self::Whole(_) if !matches!(**bottom, Self::Whole(_)) => {
                    bottom.value() > MOST_LISTED.into()
                }
                _ => top.has_bare_count(),
            },
            Self::Power(inner, _) | Self::Complement(inner) => inner.has_bare_count(),
            Self::Product(parts) | Self::Sum(parts) => parts.iter().any(Self::has_bare_count),
            Self::Whole(_) | Self::Choose(..) => false,
        }
    }

    pub fn message(&self) -> Message {
        match self {
            Self::Whole(whole) => Fraction::from(whole.clone()).into(),
            Self::Choose(n, r) => combinations(*n, *r),
            Self::Power(base, exponent) if matches!(**base, Self::Choose(..)) => {
                Notation::Power(base.message(), (*exponent).into()).into()
            }
            Self::Power(base, exponent) => power(base.message(), *exponent),
            Self::Over(top, bottom) => over(top.message(), bottom.message()),
            Self::Product(factors) => joined(factors.iter().map(Self::as_factor), " × "),
            Self::Sum(terms) => joined(terms.iter().map(Self::message), " + "),
            Self::Complement(inner) => joined([1.into(), inner.as_factor()], " − "),
        }
    }

    fn as_factor(&self) -> Message {
        match self {
            Self::Sum(_) | Self::Complement(_) => {
                Message::Joined(vec!["(".into(), self.message(), ")".into()])
            }
            _ => self.message(),
        }
    }
}
