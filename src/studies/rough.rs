//! How a figure is written if it is an estimate: "about", and only the digits that its plays support.

use crate::odds;
use chancelab_core::math::Quantity;
use chancelab_core::model::{Tally, Theory};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::Z_95;

/// Half of an estimate's 95% interval. A figure that is no estimate has none, and is written in full.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Margin(Option<f64>);

impl Margin {
    pub fn of_mean(theory: &Theory) -> Self {
        Self(theory.margin(Z_95))
    }

    pub fn of_tally(tally: &Tally) -> Self {
        Self(tally.margin(Z_95))
    }

    /// Whether chance alone could put this gap between two independent figures.
    pub fn may_explain(self, other: Self, gap: f64) -> bool {
        gap.abs() < self.0.unwrap_or(0.0).hypot(other.0.unwrap_or(0.0))
    }

    /// Of a share of these simulated plays.
    pub fn of_chance(chance: &Quantity, plays: Option<u64>) -> Self {
        let variance = (chance.float * (1.0 - chance.float)).max(0.0);
        Self(plays.map(|plays| Z_95 * (variance / plays as f64).sqrt()))
    }

    /// That of a figure which is worked out from this one.
    pub fn carried(self, onward: impl FnOnce(f64) -> f64) -> Self {
        Self(self.0.map(|margin| onward(margin).abs()))
    }

    pub fn is_estimate(self) -> bool {
        self.0.is_some()
    }

    /// To the place of the margin's first digit.
    pub fn round(self, value: &Quantity) -> Quantity {
        let Some(margin) = self.0.filter(|margin| margin.is_normal()) else { return value.clone() };
        let step = 10f64.powf(margin.log10().floor());
        ((value.float / step).round() * step).into()
    }

    pub fn show(self, value: &Quantity, written: impl FnOnce(&Quantity) -> Message) -> Message {
        let figure = written(&self.round(value));
        if self.is_estimate() { msg!("design-about", amount = figure) } else { figure }
    }
}

/// A percentage.
pub fn chance(chance: &Quantity, plays: Option<u64>) -> Message {
    Margin::of_chance(chance, plays).show(chance, Message::chance_of)
}

pub fn chance_and_odds(share: &Quantity, plays: Option<u64>) -> [Message; 2] {
    [chance(share, plays), odds_against(share, Margin::of_chance(share, plays))]
}

pub fn odds_against(chance: &Quantity, margin: Margin) -> Message {
    let rarer = chance.float.min(1.0 - chance.float);
    if !margin.is_estimate() || rarer <= 0.0 {
        return odds::odds_against(chance);
    }
    // One or two wins leave a margin as large as the odds themselves.
    let margin = margin.carried(|margin| (margin / (rarer * rarer)).min(1.0 / rarer - 1.0));
    margin.show(&(1.0 / rarer - 1.0).into(), |longer| {
        let (longer, one) = (Message::compact(longer.float), Message::from(1));
        let (against, to) = if chance.float < 0.5 { (longer, one) } else { (one, longer) };
        msg!("data-odds", against = against, to = to)
    })
}
