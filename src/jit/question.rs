//! What a module can ask the machine. Each answer depends on its key alone.

use crate::kinds::Kind;
use crate::layout::View;
use machine::program::{Cell, Code};

pub struct Question {
    pub task: Task,
    /// The key is a number for the task, and then these.
    pub inputs: Vec<Cell>,
    pub key_size: usize,
}

pub enum Task {
    Calculate(Code, Kind),
    /// A reading, from its draw's hand.
    Measure(usize),
    /// A mask of the classes that a count's tests pass.
    Passing(usize),
    /// Carries out an operation, and gives its outputs and then its chance. While it has any, it is
    /// asked again with the outcome as its number.
    Step {
        at: usize,
        outputs: Vec<Cell>,
        chance: Chance,
    },
    /// The same for the move that a seat makes. Its number says whether the play has just begun;
    /// or is that of the player's belief, and the answer then starts with the next.
    Seat {
        at: usize,
        outputs: Vec<Cell>,
    },
    /// The belief after a step. Its number has the belief before, and above that the outcome.
    SeeStep(usize),
    /// The same after a draw, whose hand has only the new pieces.
    SeeDraw(usize),
    /// The number of a play's outcome.
    End,
}

pub const OUTCOME_SHIFT: i64 = 32;
/// The number with which a step is first asked.
pub const UNBEGUN: i64 = -1;

/// What a step may leave to chance. Its answer gives the number of rolls, or 0 if it is done.
#[derive(Clone)]
pub enum Chance {
    None,
    /// A piece whose weights are always these. The outcome is its face. In place of its rolls, the
    /// answer gives the faces that differ: the last of them stands for all the rest.
    Fixed(Vec<u32>),
    /// A piece whose weights follow the number of rolls, in this running view.
    Weighed(View),
    /// The outcome is the roll itself.
    Even,
}
