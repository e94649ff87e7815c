use super::Fraction;
use serde::{Deserialize, Serialize};

/// Stands for a probability that is below 1 by less than a float can show.
pub const NEARLY_CERTAIN: f64 = 1.0 - f64::EPSILON;

/// A calculated number: always a float, and a fraction too where that is known.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Quantity {
    pub float: f64,
    pub exact: Option<Fraction>,
}

impl Quantity {
    pub fn plus(&self, other: &Self) -> Self {
        match (&self.exact, &other.exact) {
            (Some(left), Some(right)) => (left + right).into(),
            _ => (self.float + other.float).into(),
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.times(&Fraction::from(-1).into()))
    }

    pub fn times(&self, other: &Self) -> Self {
        match (&self.exact, &other.exact) {
            (Some(left), Some(right)) => (left * right).into(),
            _ => (self.float * other.float).into(),
        }
    }

    /// Division that refuses 0.
    pub fn over(&self, other: &Self) -> Option<Self> {
        match (&self.exact, &other.exact) {
            (Some(left), Some(right)) => left.over(right).map(Self::from),
            _ => (other.float != 0.0).then(|| (self.float / other.float).into()),
        }
    }
}

impl From<Fraction> for Quantity {
    fn from(exact: Fraction) -> Self {
        Self { float: exact.to_f64(), exact: Some(exact) }
    }
}

impl From<f64> for Quantity {
    fn from(float: f64) -> Self {
        Self { float, exact: None }
    }
}

impl std::iter::Sum for Quantity {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Fraction::ZERO.into(), |total: Self, term| total.plus(&term))
    }
}
