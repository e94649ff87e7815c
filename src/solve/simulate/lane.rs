//! One block's way through a table, a byte at a time. The kernel's loops are shortcuts for this.

use super::streams::{Block, MOST_DRAWS, Stream};
use super::table::Table;
use chancelab_core::model::{Counters, add_gain};
use rustc_hash::FxHashMap;

const SMALL_TOTALS: usize = 256;

/// Plays by the place of their outcome in the table, and their counters.
pub struct Counts {
    /// The commonest kind needs no hashing: the first outcome, with a small first counter alone.
    small: [u64; SMALL_TOTALS],
    others: FxHashMap<(u32, Counters), u64>,
    pub cut_off: u64,
}

impl Counts {
    pub fn new() -> Self {
        Self { small: [0; SMALL_TOTALS], others: FxHashMap::default(), cut_off: 0 }
    }

    #[inline]
    pub fn add(&mut self, outcome: u32, counters: Counters, plays: u64) {
        match (outcome, counters) {
            (0, [total, 0, 0]) if (total as u64) < SMALL_TOTALS as u64 => {
                self.small[total as usize] += plays
            }
            _ => self.add_other(outcome, counters, plays),
        }
    }

    #[inline(never)]
    fn add_other(&mut self, outcome: u32, counters: Counters, plays: u64) {
        *self.others.entry((outcome, counters)).or_default() += plays;
    }

    /// Counts the plays that an event ends, in a table whose ends tell all.
    pub fn add_event(&mut self, table: &Table, event: u32, times: u64) {
        let event = &table.events[event as usize];
        if let Some((outcome, _)) = event.end {
            let mut counters = table.opening_gain;
            add_gain(&mut counters, &event.gain);
            self.add(outcome, counters, times);
        }
    }

    pub fn into_plays(self) -> impl Iterator<Item = ((u32, Counters), u64)> {
        let small = (0..).zip(self.small).map(|(total, plays)| ((0, [total, 0, 0]), plays));
        small.chain(self.others).filter(|(_, plays)| *plays > 0)
    }
}

pub struct Lane {
    pub stream: Stream,
    pub plays_left: u32,
    /// The rest describe the play in hand.
    pub row: u32,
    pub draws: u32,
    pub counters: Counters,
    rounds: u32,
}

impl Lane {
    pub fn new(Block { stream, plays }: Block, table: &Table) -> Self {
        Self {
            stream,
            plays_left: plays,
            row: 0,
            draws: 0,
            counters: table.opening_gain,
            rounds: 0,
        }
    }

    /// Plays these bytes, or as many as the block still needs.
    pub fn play(&mut self, table: &Table, bytes: &[u8], counts: &mut Counts) {
        for &byte in bytes {
            if self.plays_left == 0 {
                return;
            }
            let (row, event) = table.step(self.row, byte);
            let event = &table.events[event as usize];
            (self.row, self.draws) = (row, self.draws + 1);
            add_gain(&mut self.counters, &event.gain);
            if let Some((outcome, opening_gain)) = event.end {
                self.rounds += 1;
                if self.rounds >= table.rounds {
                    counts.add(outcome, self.counters, 1);
                    self.start_next_play(table);
                } else {
                    add_gain(&mut self.counters, &opening_gain);
                }
            }
            if self.draws == MOST_DRAWS {
                counts.cut_off += 1;
                self.start_next_play(table);
            }
        }
    }

    fn start_next_play(&mut self, table: &Table) {
        self.plays_left -= 1;
        (self.row, self.draws, self.rounds, self.counters) = (0, 0, 0, table.opening_gain);
    }
}
