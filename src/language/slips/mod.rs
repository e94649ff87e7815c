//! Rules that run, but are probably not the game that was meant. They keep their meaning.

mod meaning;
mod typing;

use super::{check, parse};
use chancelab_core::model::Setup;
use chancelab_core::msg;
use chancelab_core::text::Message;

/// More than this many are one slip repeated.
const MOST_SLIPS: usize = 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    pub line: u32,
    /// What was understood, and what to write.
    pub message: Message,
}

impl Slip {
    pub fn with_line(&self) -> Message {
        msg!("slip-on-line", line = self.line, slip = &self.message)
    }
}

/// In reading order. Rules that do not run have an error, and no slips.
pub fn slips(text: &str) -> Vec<Slip> {
    let Some(rules) = parse(text).ok().filter(|rules| check(rules).is_ok()) else {
        return Vec::new();
    };
    let mut slips = [typing::slips(text), meaning::slips(&rules)].concat();
    slips.sort_by_key(|slip| slip.line);
    slips.truncate(MOST_SLIPS);
    slips
}

/// What to say beside any figure for this game. A built-in one has none.
pub fn warnings(setup: &Setup) -> Vec<Message> {
    setup.rules.iter().flat_map(|text| slips(text)).map(|slip| slip.with_line()).collect()
}
