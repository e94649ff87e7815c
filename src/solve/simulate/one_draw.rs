//! The quickest case of all: a table of one row, where a play is a single draw. No byte depends on
//! another, so the bytes are simply counted.

use super::lane::{Counts, Lane};
use super::streams::Stream;
use super::table::Table;

/// A block's last plays are made a byte at a time.
const LAST_PLAYS: u32 = 64;

/// How often each byte came up. Odd and even ones are kept apart, so that fewer additions wait.
type Tallies = [[u64; 256]; 2];

/// Some byte ends such a play, so the chance that one is cut off is below 1 in 10^28000.
pub fn suits(table: &Table) -> bool {
    table.rows() == 1 && table.rounds == 1 && table.ends_tell_all()
}

pub fn play(table: &Table, lanes: impl Iterator<Item = Lane>, counts: &mut Counts) {
    let event = |byte: u8| table.step(0, byte).1;
    let thrown_away: Vec<_> = (0..=255).filter(|&byte| event(byte) == 0).map(usize::from).collect();
    let (mut tallies, mut wasted): (Tallies, u64) = ([[0; 256]; 2], 0);
    for mut lane in lanes {
        while lane.plays_left > LAST_PLAYS {
            // A byte is at most one play, so this many cannot pass the block's last.
            let words = lane.plays_left / 8;
            count(&mut lane.stream, words, &mut tallies);
            let now: u64 =
                thrown_away.iter().map(|&byte| tallies[0][byte] + tallies[1][byte]).sum();
            lane.plays_left -= words * 8 - (now - wasted) as u32;
            wasted = now;
        }
        while lane.plays_left > 0 {
            let bytes = lane.stream.word().to_le_bytes();
            lane.play(table, &bytes, counts);
        }
    }
    for (byte, (even, odd)) in (0..=255).zip(tallies[0].into_iter().zip(tallies[1])) {
        counts.add_event(table, event(byte), even + odd);
    }
}

#[inline(never)]
fn count(stream: &mut Stream, words: u32, tallies: &mut Tallies) {
    // A local copy stays in registers.
    let mut local = stream.clone();
    for _ in 0..words {
        for (place, byte) in local.word().to_le_bytes().into_iter().enumerate() {
            tallies[place % 2][usize::from(byte)] += 1;
        }
    }
    *stream = local;
}
