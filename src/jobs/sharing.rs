use super::Batch;
use chancelab_core::model::{Setup, Tally};
use solve::simulate::{LANES, blocks_for, plays_before};
use std::collections::BTreeMap;

/// Long enough to hide a message's round trip, short enough for a lively chart.
const BATCH_MILLIS: f64 = 50.0;
const FIRST_BATCH: u64 = 16;
const MOST_GROWTH: f64 = 64.0;
const MOST_SHRINKING: u64 = 16;
/// The points that a charted run keeps along its length, besides those near its start.
const CHECKPOINTS: u64 = 64;

/// One simulation, dealt out to workers in batches and put back together in order.
///
/// The tally only ever holds a prefix of the run, so the seed and its count reproduce it.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub setup: Setup,
    pub seed: u64,
    /// The plays asked for.
    pub plays: u64,
    pub tally: Tally,
    /// The mean after so many plays, at a bounded number of points. Kept only by a charted run.
    pub checkpoints: Vec<(u64, f64)>,
    charted: bool,
    workers: u64,
    dealt: u64,
    merged: u64,
    early: BTreeMap<u64, (u64, Tally)>,
    batch_plays: u64,
}

impl Run {
    pub fn new(setup: Setup, seed: u64, plays: u64, workers: usize) -> Self {
        Self {
            setup,
            seed,
            plays,
            tally: Tally::default(),
            checkpoints: Vec::new(),
            charted: false,
            workers: workers.max(1) as u64,
            dealt: 0,
            merged: 0,
            early: BTreeMap::new(),
            batch_plays: FIRST_BATCH,
        }
    }

    /// Trades a little speed for checkpoints close enough to draw.
    pub fn charted(self) -> Self {
        Self { charted: true, ..self }
    }

    /// Work for an idle worker, until all of it has been dealt.
    pub fn next_batch(&mut self) -> Option<Batch> {
        let last = blocks_for(self.plays);
        if self.dealt == last {
            return None;
        }
        let before = plays_before(self.dealt);
        // Batches shrink towards the end, so that the workers finish together.
        let share = (self.plays - before).div_ceil(2 * self.workers - 1);
        let mut plays = share.clamp(self.batch_plays.div_ceil(MOST_SHRINKING), self.batch_plays);
        if self.charted {
            plays = plays.min(self.spacing(before));
        }
        let mut blocks = blocks_for(before + plays) - self.dealt;
        if blocks > 1 {
            blocks = blocks.next_multiple_of(LANES as u64);
        }
        let blocks = self.dealt..last.min(self.dealt + blocks);
        self.dealt = blocks.end;
        Some(Batch { setup: self.setup.clone(), seed: self.seed, plays: self.plays, blocks })
    }

    /// Takes a batch's tally, and how long it took, which sizes later batches.
    pub fn accept(&mut self, batch: &Batch, tally: Tally, millis: f64) {
        let growth = (BATCH_MILLIS / millis.max(0.0)).min(MOST_GROWTH);
        self.batch_plays = ((tally.plays() as f64 * growth) as u64).max(1);
        self.early.insert(batch.blocks.start, (batch.blocks.end, tally));
        while let Some((end, tally)) = self.early.remove(&self.merged) {
            self.merged = end;
            self.tally.merge(tally);
            self.checkpoint();
        }
    }

    pub fn is_finished(&self) -> bool {
        self.tally.plays() == self.plays
    }

    /// The share of the plays that has been tallied.
    pub fn progress(&self) -> f64 {
        self.tally.plays() as f64 / self.plays.max(1) as f64
    }

    fn spacing(&self, plays: u64) -> u64 {
        (plays / 4).min(self.plays / CHECKPOINTS).max(FIRST_BATCH)
    }

    fn checkpoint(&mut self) {
        let last = self.checkpoints.last().map_or(0, |(plays, _)| *plays);
        let due = self.tally.plays() >= last + self.spacing(last) / 2 || self.is_finished();
        if self.charted && due {
            self.checkpoints.extend(self.tally.mean().map(|mean| (self.tally.plays(), mean)));
        }
    }
}
