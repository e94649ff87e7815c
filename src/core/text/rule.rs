//! One of a game's rules in words, with the steps or prizes beneath it.

use super::Message;
use crate::msg;
use serde::{Deserialize, Serialize};

const LONG_RULE: usize = 140;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    /// The designer's own explanation, or nothing.
    pub note: String,
    pub words: Message,
    /// Where its step was written; 0 for a rule that is no step.
    pub line: u32,
    pub steps: Vec<Rule>,
    pub prizes: Vec<PrizeRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PrizeRow {
    pub when: Message,
    pub prize: Message,
    pub line: u32,
}

impl From<Message> for Rule {
    fn from(words: Message) -> Self {
        Self { words, ..Self::default() }
    }
}

impl PrizeRow {
    pub fn sentence(&self) -> Message {
        msg!("prose-prize-row", when = &self.when, prize = &self.prize)
    }
}

impl Rule {
    /// Whether it is a long calculation that its designer has put into words.
    pub fn is_explained(&self) -> bool {
        !self.note.is_empty() && self.words.to_string().len() > LONG_RULE
    }

    pub fn gist(&self) -> Message {
        if self.is_explained() { self.note.trim().into() } else { self.words.clone() }
    }
}
