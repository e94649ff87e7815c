//! The weighted dice, and what one roll of them does.

use chancelab_core::math::Fraction;
use chancelab_core::model::{Draw, Error};
use chancelab_core::msg;
use chancelab_core::text::{Language, Message, read_number_in};

pub const FACES: usize = 6;
pub const HEAVIEST: u32 = 1_000_000;

pub type Weights = [u32; FACES];

/// The four dice of the IB assessment that this game comes from.
pub const PRESETS: [(&str, Weights); 4] = [
    ("fair", [1, 1, 1, 1, 1, 1]),
    ("lower", [6, 5, 4, 3, 2, 1]),
    ("centre", [1, 2, 3, 3, 2, 1]),
    ("upper", [1, 2, 3, 4, 5, 6]),
];

/// What a roll does to the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Roll {
    /// Two 1s: the turn and the bank are lost.
    Reset,
    /// One 1: the turn is lost.
    Lost,
    Safe(i32),
}

impl Roll {
    /// Reads faces counted from 0.
    fn of(faces: impl Iterator<Item = usize>) -> Self {
        let (ones, sum) =
            faces.fold((0, 0), |(ones, sum), face| (ones + u8::from(face == 0), sum + face + 1));
        match ones {
            0 => Self::Safe(sum as i32),
            1 => Self::Lost,
            _ => Self::Reset,
        }
    }

    pub fn points(self) -> i32 {
        if let Self::Safe(points) = self { points } else { 0 }
    }
}

/// One or two alike dice.
#[derive(Clone, Debug, PartialEq)]
pub struct Dice {
    pub weights: Weights,
    pub draw: Draw,
    /// What each outcome of `draw` does.
    pub rolls: Vec<Roll>,
    /// The possible rolls in order, each once, with its weight.
    pub merged: Vec<(Roll, u64)>,
}

impl Dice {
    pub fn new(weights: Weights, count: u32) -> Self {
        let draw = Draw::several(&weights, count);
        let rolls: Vec<_> = (0..draw.outcomes()).map(|index| Roll::of(draw.faces(index))).collect();
        let kinds = [Roll::Reset, Roll::Lost].into_iter().chain((2..=12).map(Roll::Safe));
        let weight_of = |kind: Roll| -> u64 {
            let outcomes = (0..rolls.len()).filter(|&index| rolls[index] == kind);
            outcomes.map(|index| draw.weight(index) as u64).sum()
        };
        let merged =
            kinds.map(|kind| (kind, weight_of(kind))).filter(|(_, weight)| *weight > 0).collect();
        Self { weights, draw, rolls, merged }
    }

    pub fn count(&self) -> u32 {
        self.draw.pieces
    }

    /// The sum of the weights of every outcome.
    pub fn total_weight(&self) -> u64 {
        self.draw.piece_total().pow(self.count())
    }

    pub fn chance(&self, test: impl Fn(Roll) -> bool) -> Fraction {
        self.mean_of(|roll| test(roll).into())
    }

    /// The chance of a roll with no 1.
    pub fn safe_chance(&self) -> Fraction {
        self.chance(|roll| matches!(roll, Roll::Safe(_)))
    }

    /// The mean points of one roll, counting 0 for a roll with a 1.
    pub fn mean(&self) -> Fraction {
        self.mean_of(|roll| roll.points().into())
    }

    /// The turn total below which rolling again raises the turn's mean score.
    /// `None` if no 1 can come up, so that it always does.
    pub fn break_even(&self) -> Option<Fraction> {
        self.mean().over(&(Fraction::ONE - self.safe_chance()))
    }

    /// The name of the preset with these proportions, if there is one.
    pub fn preset(&self) -> Option<&'static str> {
        let alike = |other: &Weights| {
            let scaled = |left: u32, right: u32| u64::from(left) * u64::from(right);
            (0..FACES).all(|face| {
                scaled(self.weights[face], other[0]) == scaled(other[face], self.weights[0])
            })
        };
        PRESETS.iter().find(|(_, weights)| alike(weights)).map(|(name, _)| *name)
    }

    fn mean_of(&self, value: impl Fn(Roll) -> i64) -> Fraction {
        let total = self.merged.iter().map(|&(roll, weight)| value(roll) * weight as i64).sum();
        Fraction::new(total, self.total_weight())
    }
}

/// A preset's name in words; any other die is the student's own.
pub fn die_label(preset: Option<&str>) -> Message {
    match preset {
        Some("fair") => msg!("snake-die-fair"),
        Some("lower") => msg!("snake-die-lower"),
        Some("centre") => msg!("snake-die-centre"),
        Some("upper") => msg!("snake-die-upper"),
        _ => msg!("snake-die-own"),
    }
}

/// Weights as the setting spells them.
pub fn write_weights(weights: &Weights) -> String {
    weights.map(|weight| weight.to_string()).join(",")
}

/// Reads a preset's name, or six weights. Decimals and fractions are scaled to whole numbers.
pub fn read_weights(typed: &str) -> Result<Weights, Error> {
    if let Some((_, weights)) = PRESETS.iter().find(|(name, _)| name.eq_ignore_ascii_case(typed)) {
        return Ok(*weights);
    }
    let refuse = |message| Error::field("weights", message);
    let separator = [';', ','].into_iter().find(|mark| typed.contains(*mark)).unwrap_or(' ');
    let items: Vec<_> =
        typed.split(separator).map(str::trim).filter(|item| !item.is_empty()).collect();
    if items.len() != FACES {
        return Err(refuse(msg!("snake-error-weight-count", found = items.len())));
    }
    let mut numbers = Vec::new();
    for (face, item) in (1..).zip(items) {
        let shown: String = item.chars().take(30).collect();
        // Between semicolons a comma can only be a decimal mark, whatever the page's language.
        let number = read_number_in(item, Language::Fr).filter(|number| !number.is_negative());
        let unfit = || refuse(msg!("snake-error-weight", face = face, typed = &shown));
        numbers.push(number.ok_or_else(unfit)?);
    }
    let scale = numbers.iter().fold(Fraction::ONE, |scale, number| {
        Fraction::from((number * &scale).denominator().clone()) * scale
    });
    let mut weights = Weights::default();
    for (weight, number) in weights.iter_mut().zip(numbers) {
        let whole = (number * &scale).to_i64().filter(|whole| *whole <= HEAVIEST.into());
        *weight =
            whole.ok_or_else(|| refuse(msg!("snake-error-weight-size", most = HEAVIEST)))? as u32;
    }
    match weights {
        [0, 0, 0, 0, 0, 0] => Err(refuse(msg!("snake-error-weights-zero"))),
        [_, 0, 0, 0, 0, 0] => Err(refuse(msg!("snake-error-never-scores"))),
        _ => Ok(weights),
    }
}
