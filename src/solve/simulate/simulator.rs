use super::compile::{Compiled, Compiler};
use super::dealing::Dealing;
use super::streams::{Block, Blocks, blocks_for};
use super::strides::Strides;
use super::table::Table;
use super::{kernel, walk};
use chancelab_core::model::{Counters, Episode, Error, Outcome, Tally};
use rustc_hash::FxHashMap;
use std::ops::Range;

/// Compiling may take so many steps of the rules for each draw that is walked, and only one for so
/// many draws that are run in place or remembered, which are that much quicker.
const STEPS_PER_WALKED_DRAW: u64 = 4;
const DRAWS_IN_PLACE_PER_STEP: u64 = 128;
const REMEMBERED_DRAWS_PER_STEP: u64 = 2_048;
const LEAST_BUDGET: u64 = 40_000;
const MOST_BUDGET: u64 = 16_000_000;

/// Simulates one episode, whose seats are all filled: by table if that pays, else step by step.
pub struct Simulator {
    episode: Episode,
    table: Option<(Table, Option<Strides>)>,
    /// `None` once a table is made or given up.
    compiler: Option<Compiler>,
    runs_in_place: bool,
    is_known_to_end: bool,
    /// Bytes used step by step.
    walked: u64,
}

/// Hears an outcome, the counters that are still to be added to it, and a number of plays.
type Report<'a> = &'a mut dyn FnMut(&Outcome, &Counters, u64);

impl Simulator {
    pub fn new(episode: Episode) -> Self {
        Self {
            compiler: Some(Compiler::new(&episode)),
            is_known_to_end: false,
            ..Self::in_place(episode)
        }
    }

    /// One that never compiles a table, to check those that do.
    pub fn in_place(episode: Episode) -> Self {
        let runs_in_place = episode.game.runner().is_some();
        Self { runs_in_place, ..Self::walking(episode) }
    }

    /// One that takes no shortcut at all.
    pub fn walking(episode: Episode) -> Self {
        Self {
            episode,
            table: None,
            compiler: None,
            runs_in_place: false,
            is_known_to_end: true,
            walked: 0,
        }
    }

    /// Whether any play has been made step by step, and not by table.
    pub fn has_walked(&self) -> bool {
        self.walked > 0
    }

    /// Compiles as much of the table as a run of this many draws or more would repay.
    pub fn prepare(&mut self, draws: u64) -> Result<(), Error> {
        let Some(compiler) = &mut self.compiler else { return Ok(()) };
        let budget = match self.episode.game.runner().map(|runner| runner.remembers()) {
            Some(true) => draws / REMEMBERED_DRAWS_PER_STEP,
            Some(false) => draws / DRAWS_IN_PLACE_PER_STEP,
            None => draws.saturating_mul(STEPS_PER_WALKED_DRAW),
        };
        match compiler.compile(&self.episode, budget.clamp(LEAST_BUDGET, MOST_BUDGET))? {
            Compiled::NotYet if budget < MOST_BUDGET => {}
            Compiled::Table(table) => {
                self.compiler = None;
                let strides = Strides::of(&table);
                self.table = Some((*table, strides));
                return Ok(());
            }
            _ => self.compiler = None,
        }
        // A game too large for a table may still show, without its prizes, that it can go on for ever.
        if !std::mem::replace(&mut self.is_known_to_end, true)
            && let Some(tail) = self.episode.game.tail()
        {
            let passes = tail.passes()?;
            Compiler::new(&passes).compile(&passes, LEAST_BUDGET)?;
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
        let (worths, mut outcomes) = (self.episode.game.worths(), Vec::new());
        for block in Blocks::new(seed, plays, 0..blocks_for(plays)) {
            self.step_through(block, true, &mut |ended| {
                outcomes.push(
                    ended.map(|(outcome, counters, _)| outcome.with_counters(&worths, &counters)),
                );
            })?;
        }
        Ok(outcomes)
    }

    /// Plays a block without a table. `hear` is given plays that ended alike, or one that was cut off.
    fn step_through(
        &mut self,
        block: Block,
        in_order: bool,
        hear: &mut dyn FnMut(Option<(Outcome, Counters, u64)>),
    ) -> Result<(), Error> {
        let game = &self.episode.game;
        let Some(mut runner) = game.runner().filter(|_| self.runs_in_place) else {
            let mut next_byte = block.stream.bytes();
            for _ in 0..block.plays {
                hear(
                    walk::play(&self.episode, &mut next_byte, &mut self.walked)?
                        .map(|(end, counters)| (game.outcome(&end), counters, 1)),
                );
            }
            return Ok(());
        };
        let mut dealing = Dealing::new(&self.episode, block.stream);
        for play in 1..=block.plays {
            if !dealing.play(&mut *runner, &mut self.walked)? {
                hear(None);
            }
            if in_order || play == block.plays {
                runner
                    .results()
                    .into_iter()
                    .for_each(|(outcome, plays)| hear(Some((outcome, Counters::default(), plays))));
            }
        }
        Ok(())
    }

    /// Reports the plays that ended, and returns how many were cut off.
    fn play(&mut self, mut blocks: Blocks, report: Report) -> Result<u64, Error> {
        let mut cut_off = 0;
        let mut ends: FxHashMap<_, u64> = FxHashMap::default();
        while self.table.is_none()
            && let Some(block) = blocks.next()
        {
            self.step_through(block, false, &mut |ended| match ended {
                Some((outcome, counters, plays)) => {
                    *ends.entry((outcome, counters)).or_default() += plays
                }
                None => cut_off += 1,
            })?;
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
