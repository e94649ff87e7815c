//! A game and its strategies as one flat table: a row for each place where a play waits for a
//! random byte, and a column for each class of bytes that every row treats alike.

use chancelab_core::model::{Counters, Outcome};

/// The next row, and the event's number.
pub type Transition = (u32, u32);

/// What a byte does besides moving to a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Event {
    pub gain: Counters,
    /// If it ends a round: the outcome's place, and what the next round gains before its first draw.
    pub end: Option<(u32, Counters)>,
}

pub struct Table {
    pub classes: [u8; 256],
    /// How many classes there are.
    pub width: usize,
    /// Row after row. The first row is the start.
    pub steps: Vec<Transition>,
    /// Nothing comes first.
    pub events: Vec<Event>,
    pub outcomes: Vec<Outcome>,
    pub opening_gain: Counters,
    pub rounds: u32,
    /// Whether a round can start anywhere but the first row.
    pub carries: bool,
}

impl Table {
    pub fn rows(&self) -> usize {
        self.steps.len() / self.width
    }

    /// Whether nothing is gained until a round ends, so that its last event gives its result.
    pub fn ends_tell_all(&self) -> bool {
        self.events[1..].iter().all(|event| event.end.is_some())
    }

    #[inline]
    pub fn step(&self, row: u32, byte: u8) -> Transition {
        self.steps[row as usize * self.width + usize::from(self.classes[usize::from(byte)])]
    }
}
