use super::streams::{Blocks, blocks_for};
use super::strides::Strides;
use super::table::Table;
use super::{kernel, walk};
use crate::model::{Counters, Episode, Error, Outcome, Tally};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Compiling may take this many steps of the rules for each step that walking would cost.
const BUDGET_PER_DRAW: u64 = 4;
const LEAST_BUDGET: u64 = 100_000;
const MOST_BUDGET: u64 = 8_000_000;

/// Simulates one episode, whose seats are all filled: by table if that pays, else step by step.
pub struct Simulator {
    episode: Episode,
    table: Option<(Table, Option<Strides>)>,
    /// The largest budget that a table has been tried with.
    budget: u64,
    /// Bytes used step by step.
    walked: u64,
}

impl Simulator {
    pub fn new(episode: Episode) -> Self {
        Self { episode, table: None, budget: 0, walked: 0 }
    }

    /// One that never compiles a table, to check those that do.
    pub fn walking(episode: Episode) -> Self {
        Self { budget: MOST_BUDGET, ..Self::new(episode) }
    }

    /// Whether any play has been made step by step, and not by table.
    pub fn has_walked(&self) -> bool {
        self.walked > 0
    }

    /// Compiles the table, if a run of this many draws or more would repay that.
    pub fn prepare(&mut self, draws: u64) -> Result<(), Error> {
        let budget = draws.saturating_mul(BUDGET_PER_DRAW).clamp(LEAST_BUDGET, MOST_BUDGET);
        if self.table.is_none()
            && budget >= (self.budget * 4).min(MOST_BUDGET)
            && budget > self.budget
        {
            let table = Table::compile(&self.episode, budget)?;
            let strides = table.as_ref().and_then(Strides::of);
            self.table = table.map(|table| (table, strides));
            self.budget = budget;
        }
        Ok(())
    }

    /// Some of the blocks of a run of `plays` plays.
    pub fn tally(&mut self, seed: u64, plays: u64, blocks: Range<u64>) -> Result<Tally, Error> {
        let worths = self.episode.game.worths();
        let mut tally = Tally::default();
        tally.cut_off =
            self.play(Blocks::new(seed, plays, blocks), &mut |outcome, counters, count| {
                tally.add(outcome.with_counters(&worths, counters), count);
            })?;
        Ok(tally)
    }

    /// The same blocks' counters, with how many plays ended on them.
    pub fn counters(
        &mut self,
        seed: u64,
        plays: u64,
        blocks: Range<u64>,
    ) -> Result<Vec<(Counters, u64)>, Error> {
        let mut counted = Vec::new();
        self.play(Blocks::new(seed, plays, blocks), &mut |_, counters, count| {
            counted.push((*counters, count))
        })?;
        counted.sort_unstable();
        Ok(counted)
    }

    /// A run's plays in order; `None` is one that was cut off.
    pub fn trace(&mut self, seed: u64, plays: u64) -> Result<Vec<Option<Outcome>>, Error> {
        let (game, mut outcomes) = (&self.episode.game, Vec::new());
        let worths = game.worths();
        for block in Blocks::new(seed, plays, 0..blocks_for(plays)) {
            let mut next_byte = block.stream.bytes();
            for _ in 0..block.plays {
                let ended = walk::play(&self.episode, &mut next_byte, &mut self.walked)?;
                outcomes.push(
                    ended.map(|(end, counters)| {
                        game.outcome(&end).with_counters(&worths, &counters)
                    }),
                );
            }
        }
        Ok(outcomes)
    }

    /// Reports the plays that ended, and returns how many were cut off.
    fn play(
        &mut self,
        mut blocks: Blocks,
        report: &mut dyn FnMut(&Outcome, &Counters, u64),
    ) -> Result<u64, Error> {
        let mut cut_off = 0;
        let mut ends: FxHashMap<_, u64> = FxHashMap::default();
        while self.table.is_none()
            && let Some(block) = blocks.next()
        {
            let mut next_byte = block.stream.bytes();
            for _ in 0..block.plays {
                match walk::play(&self.episode, &mut next_byte, &mut self.walked)? {
                    Some((end, counters)) => {
                        *ends.entry((self.episode.game.outcome(&end), counters)).or_default() += 1
                    }
                    None => cut_off += 1,
                }
            }
            self.prepare(self.walked)?;
        }
        ends.iter().for_each(|((outcome, counters), &plays)| report(outcome, counters, plays));
        if let Some((table, strides)) = &self.table {
            let counts = kernel::run(table, strides.as_ref(), blocks);
            cut_off += counts.cut_off;
            for ((outcome, counters), plays) in counts.into_plays() {
                report(&table.outcomes[outcome as usize], &counters, plays);
            }
        }
        Ok(cut_off)
    }
}
