//! Version 1 of the order of draws, part one: a run's blocks, and each block's random bytes.
//!
//! Blocks start at one play and grow, so a short run is a prefix of a long one, and Stop loses
//! little however slow the game.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use std::ops::Range;

/// A play that has used this many random bytes without ending is cut off.
pub const MOST_DRAWS: u32 = 1 << 24;

const BLOCKS_PER_SIZE: u64 = 16;
const DOUBLINGS: u64 = 15;
/// Blocks come in groups a long jump apart, so that a late one is quick to reach.
const BLOCKS_PER_GROUP: u64 = 256;

/// How many plays the blocks before this one hold.
pub fn plays_before(block: u64) -> u64 {
    let doublings = (block / BLOCKS_PER_SIZE).min(DOUBLINGS);
    let size = 1 << doublings;
    BLOCKS_PER_SIZE * (size - 1) + (block - doublings * BLOCKS_PER_SIZE) * size
}

/// How many blocks a run has. Its last may be short.
pub fn blocks_for(plays: u64) -> u64 {
    let doublings = u64::from((plays / BLOCKS_PER_SIZE + 1).ilog2()).min(DOUBLINGS);
    let first = doublings * BLOCKS_PER_SIZE;
    first + (plays - plays_before(first)).div_ceil(1 << doublings)
}

/// Plays made one after another from one stream.
pub struct Block {
    pub stream: Stream,
    pub plays: u32,
}

/// Some of a run's blocks, in order.
pub struct Blocks {
    group: Xoshiro256PlusPlus,
    next: Xoshiro256PlusPlus,
    remaining: Range<u64>,
    plays: u64,
}

impl Blocks {
    pub fn new(seed: u64, plays: u64, blocks: Range<u64>) -> Self {
        let mut group = Xoshiro256PlusPlus::seed_from_u64(seed);
        (0..blocks.start / BLOCKS_PER_GROUP).for_each(|_| group.long_jump());
        let mut next = group.clone();
        (0..blocks.start % BLOCKS_PER_GROUP).for_each(|_| next.jump());
        Self { group, next, remaining: blocks.start..blocks.end.min(blocks_for(plays)), plays }
    }
}

impl Iterator for Blocks {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let block = self.remaining.next()?;
        let stream = Stream(self.next.clone());
        if (block + 1).is_multiple_of(BLOCKS_PER_GROUP) {
            self.group.long_jump();
            self.next = self.group.clone();
        } else {
            self.next.jump();
        }
        let plays = plays_before(block + 1).min(self.plays) - plays_before(block);
        Some(Block { stream, plays: plays as u32 })
    }
}

/// Random bytes: each 64-bit word gives eight, lowest first.
#[derive(Clone)]
pub struct Stream(Xoshiro256PlusPlus);

impl Stream {
    #[inline]
    pub fn word(&mut self) -> u64 {
        self.0.next_u64()
    }

    #[inline]
    pub fn fill<'a, const N: usize>(&mut self, pieces: impl Iterator<Item = &'a mut [u8; N]>) {
        // A local copy stays in registers.
        let mut generator = self.0.clone();
        for bytes in pieces {
            for word in bytes.as_chunks_mut::<8>().0 {
                *word = generator.next_u64().to_le_bytes();
            }
        }
        self.0 = generator;
    }

    pub fn bytes(mut self) -> impl FnMut() -> u8 {
        let (mut word, mut used) = (0, 0u8);
        move || {
            word = if used.is_multiple_of(8) { self.word() } else { word >> 8 };
            used = used.wrapping_add(1);
            word as u8
        }
    }
}
