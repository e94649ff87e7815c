//! The shortcut where one counter runs through a play: add up what each stride does to it.

use super::chunk::{STRIDES, Trace};
use super::kernel::Shortcut;
use super::lane::{Counts, Lane};
use super::strides::Strides;
use super::table::Table;

/// A chunk's gains must add up within 32 bits.
const LARGEST_GAIN: i64 = 100_000;

/// Three totals in one word, so that one addition keeps them all. From the top: 32 bits of gains,
/// 16 of strides and 16 of ends.
#[derive(Clone, Copy, Default)]
struct Totals(u64);

impl Totals {
    fn of_stride(gain: i32, is_end: bool) -> Self {
        Self((gain as u64) << 32 | 1 << 16 | u64::from(is_end))
    }

    fn gains(self) -> i32 {
        (self.0 >> 32) as i32
    }

    fn strides(self) -> usize {
        usize::from((self.0 >> 16) as u16)
    }

    fn ends(self) -> usize {
        usize::from(self.0 as u16)
    }
}

/// A stride that ends a play.
#[derive(Clone, Copy, Default)]
struct Split {
    outcome: u32,
    /// What the stride gives the play that it ends.
    gain: i32,
}

pub struct Sums<'a> {
    table: &'a Table,
    strides: &'a Strides,
    /// By stride; a power of two of them.
    steps: Vec<Totals>,
    splits: Vec<Split>,
    marks: Box<[Totals; STRIDES]>,
}

impl<'a> Sums<'a> {
    pub fn of(table: &'a Table, strides: &'a Strides) -> Option<Self> {
        let gain = |event: u32| match table.events[event as usize].gain {
            [gain, 0, 0] if gain.abs() <= LARGEST_GAIN => Some(gain as i32),
            _ => None,
        };
        let outcome = |event: u32| table.events[event as usize].end.map(|(outcome, _)| outcome);
        let (mut steps, mut splits) = (Vec::new(), Vec::new());
        for &[first, second] in &strides.stride_events {
            let both = gain(first)? + gain(second)?;
            let split = match (outcome(first), outcome(second)) {
                (Some(_), Some(_)) => return None,
                (Some(outcome), None) => Some(Split { outcome, gain: gain(first)? }),
                (None, end) => end.map(|outcome| Split { outcome, gain: both }),
            };
            steps.push(Totals::of_stride(both, split.is_some()));
            splits.push(split.unwrap_or_default());
        }
        steps.resize(steps.len().next_power_of_two(), Totals::default());
        let marks = Box::new([Default::default(); STRIDES]);
        Some(Self { table, strides, steps, splits, marks })
    }
}

impl Shortcut for Sums<'_> {
    fn read(&mut self, lane: &mut Lane, trace: Trace, counts: &mut Counts) {
        let (total, mut settled) = (mark(trace, &self.steps, &mut self.marks), 0);
        lane.draws += (STRIDES * self.strides.bytes) as u32;
        for before in &self.marks[..total.ends().min(lane.plays_left as usize)] {
            let split = self.splits[usize::from(trace.at(before.strides()).0)];
            lane.counters[0] += i64::from(before.gains() + split.gain - settled);
            counts.add(split.outcome, lane.counters, 1);
            (lane.counters, settled) = (self.table.opening_gain, before.gains() + split.gain);
            lane.plays_left -= 1;
            lane.draws = trace.bytes_after_end(before.strides(), self.strides);
        }
        lane.counters[0] += i64::from(total.gains() - settled);
    }
}

/// Marks each end with the totals just before it, and returns the totals of the whole trace.
#[inline(never)]
fn mark(trace: Trace, steps: &[Totals], marks: &mut [Totals; STRIDES]) -> Totals {
    let mut total = Totals::default();
    let Some(mask) = steps.len().checked_sub(1) else { return total };
    for group in trace.tiles() {
        for kind in group {
            // Written every time and kept only at an end, which is quicker than a branch.
            marks[total.ends() % STRIDES] = total;
            total.0 = total.0.wrapping_add(steps[usize::from(kind.0) & mask].0);
        }
    }
    total
}
