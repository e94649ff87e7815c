//! A designed game's program as WebAssembly, for simulating a game that no table can hold.
//!
//! Control flow, numbers, hands and draws are emitted. For anything else the module asks the
//! machine, and remembers the answer. A play that meets a fault or outgrows its numbers is handed
//! back, to be walked from its first byte, so the language keeps one meaning.

mod answers;
mod beliefs;
mod cells;
mod emit;
mod kinds;
mod layout;
mod memory;
mod question;
#[cfg_attr(target_arch = "wasm32", path = "runtime/browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "runtime/native.rs")]
mod runtime;

pub use runtime::DRAWS_PER_STEP;

use answers::Answers;
use chancelab_core::model::{Episode, Outcome};
use machine::Designed;
use memory::{ENDS, MOST_PLAYS, Memory, PROGRESS};
use runtime::Instance;
use std::cell::RefCell;
use std::rc::Rc;

pub struct Module {
    instance: Instance,
    answers: Rc<RefCell<Answers>>,
    /// The addresses of the random bytes at hand.
    bytes: std::ops::Range<usize>,
}

/// Why a module has stopped playing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Halt {
    Done,
    OutOfBytes,
    /// The next play must be walked.
    Unusual,
}

/// Some plays, one after another.
pub struct Stint {
    /// The number of each one's outcome, in four bytes, lowest first.
    pub ends: Vec<u8>,
    /// The first byte of the next play.
    pub next: usize,
    pub halt: Halt,
}

impl Module {
    /// `None` for a game that has no program, or where the runtime will not take the module.
    pub fn of(episode: &Episode) -> Option<Self> {
        let game: &Designed = episode.game.program()?.downcast_ref()?;
        let emitted = emit::module(game)?;
        let answers =
            Answers::new(episode.clone(), emitted.layout, emitted.questions, emitted.free);
        let answers = Rc::new(RefCell::new(answers));
        Some(Self {
            instance: Instance::new(&emitted.wasm, answers.clone())?,
            answers,
            bytes: 0..0,
        })
    }

    /// Replaces the random bytes at hand.
    pub fn load(&mut self, bytes: &[u8]) {
        let start = memory::place_for_bytes(self.answers.borrow().arena, bytes.len());
        self.instance.memory().write(start, bytes);
        self.bytes = start..start + bytes.len();
    }

    /// Makes at most so many plays, from this one of the bytes at hand.
    pub fn play(&mut self, from: usize, plays: u32) -> Stint {
        let last = ENDS + 4 * (plays as usize).min(MOST_PLAYS);
        let halt = self.instance.play([self.bytes.start + from, self.bytes.end, last]);
        let memory = self.instance.memory();
        let progress = memory.read(PROGRESS, 8);
        let [next, ended] = [0, 4].map(|at| memory::number(&progress[at..at + 4]) as usize);
        Stint {
            ends: memory.read(ENDS, ended - ENDS),
            next: next - self.bytes.start,
            halt: [Halt::Done, Halt::OutOfBytes, Halt::Unusual][halt],
        }
    }

    pub fn outcome(&self, number: usize) -> Outcome {
        self.answers.borrow().outcomes[number].clone()
    }

    /// Forgets its outcomes and other values, if they have become many.
    pub fn tidy(&mut self) {
        self.answers.borrow_mut().tidy(&mut self.instance.memory());
    }
}
