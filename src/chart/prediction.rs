//! A student's sketch of the distribution that they expect, beside what happens and the theory.

use super::binning::Layout;
use super::histogram::{compared, theoretical};
use super::{Axis, Chart, Ink, Shape, Source};
use chancelab_core::model::{Outcome, Tally, Theory};
use chancelab_core::msg;
use chancelab_core::text::Message;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Prediction {
    /// One for each bar of the theory's chart.
    pub bars: Vec<SketchedBar>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SketchedBar {
    pub label: Message,
    /// From 0 to [`Prediction::TALLEST`]. Only the shape counts.
    pub height: u8,
    /// The first outcome that falls in it, and the chance of them all.
    outcome: Outcome,
    chance: f64,
}

impl Prediction {
    pub const TALLEST: u8 = 100;

    pub fn blank(theory: &Theory) -> Self {
        let shares = theoretical(theory);
        let layout = Layout::new(&shares.iter().cloned().collect());
        let axis = Axis { scale: layout.scale.clone(), ..Axis::default() };
        let (mut bars, mut last) = (Vec::<SketchedBar>::new(), None);
        for (outcome, chance) in shares {
            let Some(place) = layout.place(&outcome) else { continue };
            match bars.last_mut().filter(|_| last == Some(place)) {
                Some(bar) => bar.chance += chance,
                None => {
                    bars.push(SketchedBar { label: axis.value(place), height: 0, outcome, chance })
                }
            }
            last = Some(place);
        }
        Self { bars }
    }

    /// The same heights over another theory, if it has the same bars.
    pub fn carried_to(&self, theory: &Theory) -> Self {
        let mut carried = Self::blank(theory);
        if carried.bars.iter().map(|bar| &bar.label).eq(self.bars.iter().map(|bar| &bar.label)) {
            carried.bars.iter_mut().zip(&self.bars).for_each(|(new, old)| new.height = old.height);
        }
        carried
    }

    pub fn is_blank(&self) -> bool {
        self.bars.iter().all(|bar| bar.height == 0)
    }

    /// Each bar's share of the sketch.
    pub fn shares(&self) -> Vec<f64> {
        let total: f64 = self.bars.iter().map(|bar| f64::from(bar.height)).sum();
        self.bars.iter().map(|bar| f64::from(bar.height) / total.max(1.0)).collect()
    }

    /// The area that the sketch and the theory have in common: 1 if they are the same.
    pub fn overlap(&self) -> f64 {
        self.shares().iter().zip(&self.bars).map(|(share, bar)| share.min(bar.chance)).sum()
    }

    /// While it `is_covered`, the theory gives the chart its bars' places and nothing else.
    pub fn chart(
        &self,
        variable: &Message,
        (theory, is_covered): (Option<&Theory>, bool),
        tally: &Tally,
        source: Source,
    ) -> Chart {
        let mut histogram = compared(variable, theory.filter(|_| !is_covered), tally, source);
        histogram.unseen = theory.map(theoretical).unwrap_or_default();
        if !self.is_blank() {
            let outcomes = self.bars.iter().map(|bar| bar.outcome.clone());
            let shares = outcomes.zip(self.shares()).collect();
            histogram =
                histogram.layer(msg!("predict-yours"), Shape::Line, Ink::Neutral, shares, 0);
        }
        histogram.chart()
    }
}
