//! One axis: the range that it covers, and its ticks.

use crate::binning::round_step;
use crate::{Axis, Format, Scale};
use chancelab_core::text::Message;

pub(super) struct Ruler {
    is_log: bool,
    is_whole: bool,
    /// As powers of ten on a log scale.
    range: (f64, f64),
}

impl Ruler {
    /// Covers `values`, with `margin` to spare at each end.
    pub fn new(axis: &Axis, values: &[f64], margin: f64) -> Self {
        let is_log = axis.scale == Scale::Log;
        let is_whole = axis.format == Format::Number && values.iter().all(|x| x.fract() == 0.0);
        let mut ruler = Self { is_log, is_whole, range: (0.0, 1.0) };
        let limits = axis.limits.map(<[f64; 2]>::from);
        let covered = limits.as_ref().map_or(values, |limits| limits);
        let scaled = covered.iter().map(|&value| ruler.scaled(value)).filter(|x| x.is_finite());
        let (low, high) =
            scaled.fold((f64::MAX, f64::MIN), |(low, high), x| (low.min(x), high.max(x)));
        if low <= high {
            let is_flat = high - low + margin <= high.abs() * 1e-12;
            let margin = if is_flat { (high.abs() / 10.0).max(1.0) } else { margin };
            let floor = if is_flat && low == 0.0 { 0.0 } else { low - margin };
            ruler.range = (floor, high + margin);
        }
        ruler
    }

    /// Leaves room for markers at the ends, but does not take an end past 0.
    pub fn padded(self, share: f64) -> Self {
        let (low, high) = self.range;
        let room = |to_zero: f64| match (high - low) * share {
            wanted if to_zero >= 0.0 && !self.is_log => wanted.min(to_zero),
            wanted => wanted,
        };
        Self { range: (low - room(low), high + room(-high)), ..self }
    }

    fn scaled(&self, value: f64) -> f64 {
        if self.is_log { value.log10() } else { value }
    }

    /// How far along a value lies: 0 at the low end and 1 at the high.
    pub fn share(&self, value: f64) -> f64 {
        let share = (self.scaled(value) - self.range.0) / (self.range.1 - self.range.0);
        if share.is_nan() { -1.0 } else { share }
    }

    /// Up to about `most` round values, each with its label.
    pub fn ticks(&self, axis: &Axis, most: usize) -> Vec<(f64, String)> {
        let (low, high) = self.range;
        let least = (high - low) / most.max(1) as f64;
        let multiples = |step: f64| {
            let (first, last) = ((low / step - 1e-9).ceil(), (high / step + 1e-9).floor());
            (0..=(last - first).min(200.0) as i32).map(move |nth| (first + f64::from(nth)) * step)
        };
        let values: Vec<f64> = match &axis.scale {
            Scale::Categories(names) => {
                let nths = (0..names.len()).step_by(names.len().div_ceil(most.max(1)).max(1));
                return nths.map(|nth| (nth as f64, names[nth].to_string())).collect();
            }
            Scale::Log if least < 0.34 => (low.floor() as i32..=high as i32)
                .flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)))
                .collect(),
            Scale::Log => multiples(least.ceil()).map(|power| 10f64.powi(power as i32)).collect(),
            _ => multiples(round_step(least).max(f64::from(self.is_whole))).collect(),
        };
        let label = |value: f64| match axis.format {
            Format::Percent => Message::percent(value, 6),
            Format::Number => Message::compact(value),
        };
        let shown =
            values.into_iter().filter(|&value| (-1e-6..1.000001).contains(&self.share(value)));
        let mut ticks: Vec<_> = shown.map(|value| (value, label(value).worded())).collect();
        // A narrow range needs more decimals than a number usually gets.
        if ticks.windows(2).any(|pair| pair[0].1 == pair[1].1) {
            let places = (-round_step(least).log10().floor()).clamp(0.0, 12.0) as u8;
            ticks.iter_mut().for_each(|tick| tick.1 = Message::decimal(tick.0, places).worded());
        }
        ticks
    }
}
