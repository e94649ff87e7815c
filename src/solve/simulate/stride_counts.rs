//! The shortcut where a play's last event alone gives its result: count each stride made.

use super::chunk::{STRIDES, Trace};
use super::kernel::Shortcut;
use super::lane::{Counts, Lane};
use super::strides::{StrideEvents, Strides};
use super::table::Table;

/// Up to this many kinds of stride are counted two at a time.
const MOST_PAIRED: usize = 256;

/// By stride, or by pair. Neighbours are counted apart, so that fewer additions wait.
type Tallies = [[u64; 2]; MOST_PAIRED * MOST_PAIRED];

pub struct StrideCounts<'a> {
    table: &'a Table,
    strides: &'a Strides,
    tallies: Box<Tallies>,
}

impl<'a> StrideCounts<'a> {
    pub fn new(table: &'a Table, strides: &'a Strides) -> Self {
        let tallies = vec![[0; 2]; MOST_PAIRED * MOST_PAIRED].try_into();
        Self { table, strides, tallies: tallies.expect("it has that length") }
    }

    pub fn finish(self, counts: &mut Counts) {
        let kinds = self.strides.stride_events.len();
        let tally = |place: usize| self.tallies[place].iter().sum::<u64>();
        for (one, events) in self.strides.stride_events.iter().enumerate() {
            let beside = |other| tally(one * kinds + other) + tally(other * kinds + one);
            let times =
                if kinds <= MOST_PAIRED { (0..kinds).map(beside).sum() } else { tally(one) };
            events.iter().for_each(|&event| counts.add_event(self.table, event, times));
        }
    }

    /// Counts a block's last plays one by one.
    fn finish_block(&self, lane: &mut Lane, trace: Trace, counts: &mut Counts) {
        let events = trace.tiles().flatten().flat_map(|&kind| self.strides.events(kind));
        for event in events.filter(|&event| event != 0).take(lane.plays_left as usize) {
            counts.add_event(self.table, event, 1);
        }
        lane.plays_left = 0;
    }
}

impl Shortcut for StrideCounts<'_> {
    fn read(&mut self, lane: &mut Lane, trace: Trace, counts: &mut Counts) {
        let fours = trace.tiles().flat_map(|tile| tile.as_chunks().0);
        let ends: u32 = fours.map(StrideEvents::ends_in).sum();
        if ends >= lane.plays_left {
            return self.finish_block(lane, trace, counts);
        }
        lane.plays_left -= ends;
        match self.strides.stride_events.len() {
            kinds @ ..=MOST_PAIRED => count_pairs(trace, kinds as u16, &mut self.tallies),
            _ => count(trace, &mut self.tallies),
        }
        lane.draws = match (0..STRIDES).rfind(|&stride| trace.at(stride).ends_a_play()) {
            Some(stride) => trace.bytes_after_end(stride, self.strides),
            None => lane.draws + (STRIDES * self.strides.bytes) as u32,
        };
    }
}

#[inline(never)]
fn count(trace: Trace, tallies: &mut Tallies) {
    for tile in trace.tiles() {
        for (place, kind) in tile.iter().enumerate() {
            tallies[usize::from(kind.0)][place % 2] += 1;
        }
    }
}

#[inline(never)]
fn count_pairs(trace: Trace, kinds: u16, tallies: &mut Tallies) {
    for tile in trace.tiles() {
        for (place, [one, other]) in tile.as_chunks().0.iter().enumerate() {
            tallies[usize::from(one.0 * kinds + other.0)][place % 2] += 1;
        }
    }
}
