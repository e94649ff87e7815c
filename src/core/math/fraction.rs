use super::Natural;
use dashu_int::IBig;
use dashu_int::ops::{BitTest, Gcd, UnsignedAbs};
use dashu_ratio::RBig;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub};

/// An exact rational number in lowest terms. It prints and serialises as `21/2` or `3`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fraction(RBig);

impl Fraction {
    pub const ZERO: Self = Self(RBig::ZERO);
    pub const ONE: Self = Self(RBig::ONE);

    /// Panics if `denominator` is 0, as `/` does.
    pub fn new(numerator: i64, denominator: u64) -> Self {
        Self(RBig::from_parts(numerator.into(), denominator.into()))
    }

    /// `part` out of `whole`. Panics if `whole` is 0.
    pub fn ratio(part: Natural, whole: Natural) -> Self {
        Self(RBig::from_parts(part.into(), whole))
    }

    /// Reads `3`, `-1.25`, `.5` or `27/216`. For what people type, see `text::read_number`.
    pub fn parse(text: &str) -> Option<Self> {
        match text.split_once('/') {
            Some((top, bottom)) => Self::parse_decimal(top)?.over(&Self::parse_decimal(bottom)?),
            None => Self::parse_decimal(text),
        }
    }

    fn parse_decimal(text: &str) -> Option<Self> {
        let text = text.trim();
        if let Ok(whole) = text.parse::<i64>() {
            return Some(whole.into());
        }
        let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
        let (whole, decimals) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = [whole, decimals].concat();
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let size = Self::ratio(digits.parse().ok()?, Natural::from(10u8).pow(decimals.len()));
        Some(if text.starts_with('-') { -size } else { size })
    }

    /// Division that refuses 0.
    pub fn over(&self, divisor: &Self) -> Option<Self> {
        (!divisor.is_zero()).then(|| self / divisor)
    }

    /// The numerator, without its sign.
    pub fn numerator(&self) -> Natural {
        self.0.numerator().unsigned_abs()
    }

    pub fn denominator(&self) -> &Natural {
        self.0.denominator()
    }

    /// The numerators, without their signs, over the least common denominator; and that.
    pub fn over_common_denominator(fractions: &[&Self]) -> (Vec<Natural>, Natural) {
        let common = Self::common_denominator(fractions.iter().copied());
        (
            fractions
                .iter()
                .map(|each| each.numerator() * (&common / each.denominator()))
                .collect(),
            common,
        )
    }

    pub fn common_denominator<'a>(fractions: impl IntoIterator<Item = &'a Self>) -> Natural {
        fractions.into_iter().map(Self::denominator).fold(Natural::ONE, |common, next| {
            if (&common % next).is_zero() { common } else { next / (&common).gcd(next) * common }
        })
    }

    /// The length of the longer of its two parts.
    pub fn bits(&self) -> usize {
        self.0.numerator().bit_len().max(self.denominator().bit_len())
    }

    /// Whether it is short enough to be read as a fraction.
    pub fn is_readable(&self) -> bool {
        const MOST_BITS: usize = 47;
        const MOST_BELOW: u32 = 99_999_999;
        let together = self.0.numerator().bit_len() + self.denominator().bit_len();
        together <= MOST_BITS && *self.denominator() <= MOST_BELOW.into()
    }

    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    pub fn is_negative(&self) -> bool {
        *self.0.numerator() < IBig::ZERO
    }

    pub fn is_whole(&self) -> bool {
        self.denominator().is_one()
    }

    pub fn abs(&self) -> Self {
        if self.is_negative() { -self } else { self.clone() }
    }

    pub fn floor(&self) -> Self {
        Self(self.0.floor().into())
    }

    pub fn ceil(&self) -> Self {
        -(-self).floor()
    }

    /// The nearest whole number; halves go away from 0, as in school.
    pub fn round(&self) -> Self {
        let size = (self.abs() + Self::new(1, 2)).floor();
        if self.is_negative() { -size } else { size }
    }

    pub fn pow(&self, exponent: u32) -> Self {
        let power = exponent as usize;
        Self(RBig::from_parts(self.0.numerator().pow(power), self.denominator().pow(power)))
    }

    /// The value, if it is a whole number that fits.
    pub fn to_i64(&self) -> Option<i64> {
        i64::try_from(self.0.numerator()).ok().filter(|_| self.is_whole())
    }

    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }

    /// Rounded to exactly `places` decimals, with a point and no grouping.
    pub fn to_decimal(&self, places: usize) -> String {
        let scaled = (self * Self::from(10).pow(places as u32)).round();
        let digits = format!("{:0>width$}", scaled.numerator().to_string(), width = places + 1);
        let (whole, decimals) = digits.split_at(digits.len() - places);
        let sign = if scaled.is_negative() { "-" } else { "" };
        let point = if places == 0 { "" } else { "." };
        format!("{sign}{whole}{point}{decimals}")
    }

    /// How many decimals write it exactly, if at most `most` do.
    pub fn decimal_places(&self, most: usize) -> Option<usize> {
        (0..=most).find(|&places| (Natural::from(10u8).pow(places) % self.denominator()).is_zero())
    }
}

macro_rules! from_integers {
    ($($integer:ty),*) => {$(
        impl From<$integer> for Fraction {
            fn from(whole: $integer) -> Self {
                Self(whole.into())
            }
        }
    )*};
}
from_integers!(i32, i64, u32, u64, usize, Natural);

// Every pairing of owned and borrowed operands shares one compiled body, to keep the page small.
macro_rules! arithmetic {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator<&Fraction> for &Fraction {
            type Output = Fraction;
            fn $method(self, other: &Fraction) -> Fraction {
                Fraction((&self.0).$method(&other.0))
            }
        }
        impl $operator<Fraction> for &Fraction {
            type Output = Fraction;
            fn $method(self, other: Fraction) -> Fraction {
                self.$method(&other)
            }
        }
        impl $operator<&Fraction> for Fraction {
            type Output = Fraction;
            fn $method(self, other: &Fraction) -> Fraction {
                (&self).$method(other)
            }
        }
        impl $operator for Fraction {
            type Output = Fraction;
            fn $method(self, other: Fraction) -> Fraction {
                (&self).$method(&other)
            }
        }
    )*};
}
arithmetic!(Add add, Sub sub, Mul mul, Div div);

impl AddAssign<&Fraction> for Fraction {
    fn add_assign(&mut self, other: &Fraction) {
        *self = &*self + other;
    }
}

impl Neg for Fraction {
    type Output = Fraction;
    fn neg(self) -> Fraction {
        Fraction(-self.0)
    }
}

impl Neg for &Fraction {
    type Output = Fraction;
    fn neg(self) -> Fraction {
        -self.clone()
    }
}

impl Sum for Fraction {
    fn sum<I: Iterator<Item = Self>>(terms: I) -> Self {
        terms.fold(Self::ZERO, |total, term| total + term)
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", self.0.numerator())?;
        if self.is_whole() { Ok(()) } else { write!(out, "/{}", self.denominator()) }
    }
}

impl fmt::Debug for Fraction {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, out)
    }
}

impl Serialize for Fraction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Fraction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?)
            .ok_or_else(|| de::Error::custom("expected a fraction"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_and_rounds_exactly() {
        assert_eq!(Fraction::parse("27/216"), Some(Fraction::new(1, 8)));
        assert_eq!(Fraction::parse("-1.25"), Some(Fraction::new(-5, 4)));
        for bad in ["", ".", "1/0", "1e3", "1_0", "--1"] {
            assert_eq!(Fraction::parse(bad), None, "{bad}");
        }
        assert_eq!(Fraction::new(-1, 8).to_decimal(2), "-0.13");
        assert_eq!(Fraction::new(-1, 1000).to_decimal(2), "0.00");
        assert_eq!(Fraction::new(21, 2).to_string(), "21/2");
    }
}
