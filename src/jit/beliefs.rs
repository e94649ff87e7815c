//! What a player who cannot see everything believes. A module keeps only a belief's number.

use chancelab_core::model::State;
use machine::Watcher;
use machine::program::{Machine, Op, Program, Value};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The words that the beliefs may take. After that, a play that needs another is walked.
const ROOM: usize = 4 << 20;
const WORDS_PER_BELIEF: usize = 16;

#[derive(Default)]
pub struct Beliefs {
    watcher: Watcher,
    /// The first is that before anything is seen.
    all: Vec<Rc<[i32]>>,
    numbers: FxHashMap<Rc<[i32]>, usize>,
    words: usize,
}

impl Beliefs {
    pub fn is_full(&self) -> bool {
        self.words > ROOM
    }

    fn get(&mut self, program: &Program, number: usize) -> Option<State> {
        if self.all.is_empty() {
            self.number(&Watcher::first(program).ok()?)?;
        }
        Some(State::from_slice(&self.all[number]))
    }

    fn number(&mut self, belief: &[i32]) -> Option<usize> {
        if !self.numbers.contains_key(belief) && !self.is_full() {
            let belief = Rc::<[i32]>::from(belief);
            self.words += WORDS_PER_BELIEF + belief.len();
            self.numbers.insert(belief.clone(), self.all.len());
            self.all.push(belief);
        }
        self.numbers.get(belief).copied()
    }

    /// What a belief becomes on seeing the step that a play waits at.
    pub fn at_step(&mut self, number: usize, machine: &Machine) -> Option<State> {
        Some(Watcher::at_step(self.get(machine.program, number)?, machine))
    }

    /// The number of what that becomes after the step's outcome or move.
    pub fn past_step(&mut self, belief: State, machine: &Machine, index: usize) -> Option<usize> {
        self.number(&self.watcher.past_step(belief, machine, index).ok()?)
    }

    /// The same for a whole draw, whose pieces are in its hand. Their order tells nothing more.
    pub fn past_draw(&mut self, number: usize, machine: &mut Machine) -> Option<usize> {
        let (program, Op::Pieces(site)) = (machine.program, machine.op()) else { return None };
        let hand = machine.cells[program.draws[site.draw].hand].clone();
        let (mut belief, mut left) = (self.get(program, number)?, hand.size());
        for (face, &(class, _)) in program.sources[site.source].faces.iter().enumerate() {
            for _ in 0..hand.held(class) {
                machine.cells[program.ledger.left] = Value::Whole(left.into());
                belief = self
                    .watcher
                    .past_step(Watcher::at_step(belief, machine), machine, face)
                    .ok()?;
                left -= 1;
            }
        }
        self.number(&belief)
    }
}
