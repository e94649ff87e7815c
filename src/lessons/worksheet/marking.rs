//! Marks a student's own calculation, and recognises the usual ways of getting it wrong.

use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::msg;
use chancelab_core::text::{Message, read_number};
use serde::{Deserialize, Serialize};

/// A wrong answer this near the right one probably comes from rounding too soon.
const NEARLY: f64 = 0.02;

/// One number to work out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    /// What the student's try is stored under.
    pub id: String,
    pub label: Message,
    pub kind: Kind,
    pub answer: Quantity,
    /// What each slip would lead to, the likeliest first.
    pub slips: Vec<(Slip, Quantity)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Probability,
    Amount,
    /// A share that is usually said as a percentage, so its sign may be left off.
    Percentage,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slip {
    EquallyLikely,
    CostForgotten,
    StakeRule,
    Replaced,
    NotReplaced,
    Sign,
    /// The share returned to the player, given for the share that the house keeps.
    ReturnForEdge,
    NotPerStake,
    OrdersForgotten,
    WinsForLosses,
    Cumulative,
    PercentSign,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Right,
    /// Correctly rounded, but to too few digits to tell.
    Rough,
    Nearly,
    Slipped(Slip),
    NotAProbability,
    Wrong,
    Unreadable,
}

/// A typed number, and what its last digit counts if it is a decimal.
struct Reading {
    value: Fraction,
    step: Option<Fraction>,
}

impl Reading {
    fn of(typed: &str) -> Option<Self> {
        let value = read_number(typed)?;
        let digits = typed.split(['e', 'E']).next().filter(|_| !typed.contains(['/', '^']));
        let last = digits.and_then(|digits| digits.rfind(|symbol: char| symbol.is_ascii_digit()));
        // Changing the last digit by one shows its place, however the number is written.
        let step = last.and_then(|last| {
            let other = char::from(typed.as_bytes()[last] ^ 1);
            let neighbour =
                read_number(&format!("{}{other}{}", &typed[..last], &typed[last + 1..]));
            Some((neighbour? - &value).abs())
        });
        Some(Self { value, step })
    }

    fn as_percentage(&self) -> Self {
        let hundredth = |number: &Fraction| number / Fraction::from(100);
        Self { value: hundredth(&self.value), step: self.step.as_ref().map(hundredth) }
    }

    fn distance(&self, target: &Quantity) -> f64 {
        target.minus(&self.value.clone().into()).float.abs()
    }

    fn rounds(&self, target: &Quantity) -> bool {
        let half_step = self.step.as_ref().map_or(0.0, |step| step.to_f64() / 2.0);
        self.distance(target) <= half_step * (1.0 + 1e-9)
    }

    /// Exact, or rounded to two significant digits, to the cent, or to three decimals.
    fn matches(&self, target: &Quantity, kind: Kind) -> bool {
        let slack = if target.exact.is_some() { 0.0 } else { 1e-9 * target.float.abs() };
        let fine = Fraction::new(1, if kind == Kind::Amount { 100 } else { 1000 });
        let is_precise = |step: &Fraction| {
            self.value.abs() >= step * Fraction::from(10) || *step <= fine && !self.value.is_zero()
        };
        self.distance(target) <= slack
            || self.rounds(target) && self.step.as_ref().is_some_and(is_precise)
    }

    /// A bare 0 or 1 is a rounding of every probability, and so says nothing.
    fn is_informative(&self, kind: Kind) -> bool {
        let is_decimal = self.step.as_ref().is_some_and(|step| *step < Fraction::ONE);
        is_decimal || kind == Kind::Amount && !self.value.is_zero()
    }
}

impl Exercise {
    pub fn mark(&self, typed: &str) -> Verdict {
        // "1,925" may be a thousand or a decimal, whatever the page's language.
        let spellings = [typed.to_owned(), typed.replace(',', ".")];
        let mut readings: Vec<_> = spellings.iter().filter_map(|one| Reading::of(one)).collect();
        let Some(first) = readings.first() else { return Verdict::Unreadable };
        let is_probability = (Fraction::ZERO..=Fraction::ONE).contains(&first.value);
        let percentage = (!typed.contains(['%', '/'])).then(|| first.as_percentage());
        let lacks_sign =
            percentage.as_ref().is_some_and(|one| one.matches(&self.answer, self.kind));
        readings.extend(percentage.filter(|_| self.kind == Kind::Percentage));
        let any = |test: &dyn Fn(&Reading) -> bool| readings.iter().any(test);
        let gives = |target| any(&|reading| reading.matches(target, self.kind));
        if gives(&self.answer) {
            Verdict::Right
        } else if let Some((slip, _)) = self.slips.iter().find(|(_, result)| gives(result)) {
            Verdict::Slipped(*slip)
        } else if self.kind == Kind::Probability && lacks_sign {
            Verdict::Slipped(Slip::PercentSign)
        } else if self.kind == Kind::Probability && !is_probability {
            Verdict::NotAProbability
        } else if any(&|one| one.rounds(&self.answer) && one.is_informative(self.kind)) {
            Verdict::Rough
        } else if any(&|one| one.distance(&self.answer) <= NEARLY * self.answer.float.abs()) {
            Verdict::Nearly
        } else {
            Verdict::Wrong
        }
    }
}

impl Verdict {
    /// Never gives the answer away.
    pub fn message(self) -> Message {
        match self {
            Self::Right => msg!("worksheet-mark-right"),
            Self::Rough => msg!("worksheet-mark-rough"),
            Self::Nearly => msg!("worksheet-mark-nearly"),
            Self::NotAProbability => msg!("worksheet-mark-range"),
            Self::Wrong => msg!("worksheet-mark-wrong"),
            Self::Unreadable => msg!("worksheet-mark-unreadable"),
            Self::Slipped(Slip::EquallyLikely) => msg!("worksheet-slip-equally-likely"),
            Self::Slipped(Slip::CostForgotten) => msg!("worksheet-slip-cost"),
            Self::Slipped(Slip::StakeRule) => msg!("worksheet-slip-stake"),
            Self::Slipped(Slip::Replaced) => msg!("worksheet-slip-replaced"),
            Self::Slipped(Slip::NotReplaced) => msg!("worksheet-slip-not-replaced"),
            Self::Slipped(Slip::Sign) => msg!("worksheet-slip-sign"),
            Self::Slipped(Slip::ReturnForEdge) => msg!("worksheet-slip-return"),
            Self::Slipped(Slip::NotPerStake) => msg!("worksheet-slip-per-stake"),
            Self::Slipped(Slip::OrdersForgotten) => msg!("worksheet-slip-orders"),
            Self::Slipped(Slip::WinsForLosses) => msg!("worksheet-slip-swapped"),
            Self::Slipped(Slip::Cumulative) => msg!("worksheet-slip-cumulative"),
            Self::Slipped(Slip::PercentSign) => msg!("worksheet-slip-percent"),
        }
    }
}
