//! Walks a table with several blocks side by side, so that one's look-up overlaps another's.
//!
//! The lanes are first walked through a chunk of bytes with no branches at all, leaving a trace of
//! stride events. Each trace is then read for plays. Whatever follows a block's last play is ignored.

use super::chunk::{Chunk, LANES, STRIDES, Trace};
use super::lane::{Counts, Lane};
use super::one_draw;
use super::streams::{Block, MOST_DRAWS};
use super::stride_counts::StrideCounts;
use super::strides::Strides;
use super::sums::Sums;
use super::table::Table;

/// A quick way to read a trace. It leaves the plays, draws and counters as `Lane::play` would.
pub trait Shortcut {
    fn read(&mut self, lane: &mut Lane, trace: Trace, counts: &mut Counts);
}

pub fn run(
    table: &Table,
    strides: Option<&Strides>,
    blocks: impl Iterator<Item = Block>,
) -> Counts {
    let mut counts = Counts::new();
    let mut lanes = blocks.map(|block| Lane::new(block, table));
    match strides {
        _ if one_draw::suits(table) => one_draw::play(table, lanes, &mut counts),
        Some(strides) if table.ends_tell_all() => {
            let mut stride_events = StrideCounts::new(table, strides);
            play_together(table, strides, &mut lanes, &mut stride_events, &mut counts);
            stride_events.finish(&mut counts);
        }
        Some(strides) if let Some(mut sums) = Sums::of(table, strides) => {
            play_together(table, strides, &mut lanes, &mut sums, &mut counts);
        }
        _ => lanes.for_each(|lane| play_alone(table, lane, &mut counts)),
    }
    counts
}

fn play_alone(table: &Table, mut lane: Lane, counts: &mut Counts) {
    let mut bytes = [0; STRIDES];
    while lane.plays_left > 0 {
        lane.stream.fill([&mut bytes].into_iter());
        lane.play(table, &bytes, counts);
    }
}

fn play_together(
    table: &Table,
    strides: &Strides,
    waiting: &mut dyn Iterator<Item = Lane>,
    shortcut: &mut dyn Shortcut,
    counts: &mut Counts,
) {
    let mut chunk = Chunk::new();
    let mut lanes: [Option<Lane>; LANES] = Default::default();
    loop {
        let mut rows = [0; LANES];
        for (place, lane) in lanes.iter_mut().enumerate() {
            if lane.as_ref().is_none_or(|lane| lane.plays_left == 0) {
                *lane = waiting.next();
            }
            if let Some(lane) = lane {
                chunk.fill(place, strides, &mut lane.stream);
                rows[place] = lane.row;
            }
        }
        if lanes.iter().all(Option::is_none) {
            return;
        }
        let rows = chunk.walk(strides, rows);
        for (place, lane) in lanes.iter_mut().enumerate() {
            match lane {
                Some(lane) if lane.draws + (STRIDES * strides.bytes) as u32 >= MOST_DRAWS => {
                    chunk.bytes(place, strides).for_each(|bytes| lane.play(table, bytes, counts));
                }
                Some(lane) => {
                    shortcut.read(lane, chunk.trace(place), counts);
                    lane.row = rows[place];
                }
                None => {}
            }
        }
    }
}
