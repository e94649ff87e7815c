//! A rule with the steps or prizes beneath it. It travels as a [`Message`], so that whatever shows
//! a game's rules gets it: the page as nested lists and a table, and plain text as lettered parts.

use chancelab_core::msg;
use chancelab_core::text::Message;

const RULE: &str = "prose-rule";
const LONG_RULE: usize = 140;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rule {
    /// The designer's own explanation, or nothing.
    pub note: String,
    pub words: Message,
    /// Where its step was written; 0 for a rule that is no step.
    pub line: u32,
    pub steps: Vec<Rule>,
    pub prizes: Vec<PrizeRow>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PrizeRow {
    pub when: Message,
    pub prize: Message,
    pub line: u32,
}

impl Rule {
    /// `mark` is its own letters, which those of its steps begin with.
    pub fn message(&self, mark: &str) -> Message {
        let step = |(place, step): (usize, &Rule)| {
            let mark = match mark.ends_with(|last: char| last.is_alphabetic()) {
                true => format!("{mark}{}", place + 1),
                false => format!("{mark}{}", char::from(b'a' + (place % 26) as u8)),
            };
            [format!(" ({mark}) ").into(), step.message(&mark)]
        };
        let row = |PrizeRow { when, prize, line }: &PrizeRow| {
            [" ".into(), msg!("prose-prize-row", when = when, prize = prize, line = *line)]
        };
        msg!(
            "prose-rule",
            note = if self.note.is_empty() { String::new() } else { format!("{} ", self.note) },
            words = &self.words,
            steps = Message::Joined(self.steps.iter().enumerate().flat_map(step).collect()),
            prizes = Message::Joined(self.prizes.iter().flat_map(row).collect()),
            line = self.line
        )
    }

    /// The structure of a message, if it is one of a designed game's steps.
    pub fn within(message: &Message) -> Option<Self> {
        let Message::Key(key, parts) = message else { return None };
        let [(_, note), (_, words), (_, Message::Joined(steps)), (_, Message::Joined(rows)), line] =
            &parts[..]
        else {
            return None;
        };
        let number = |(_, line): &(_, Message)| line.size().unwrap_or_default() as u32;
        let row = |row: &Message| match row {
            Message::Key(_, parts) if let [(_, when), (_, prize), line] = &parts[..] => {
                Some(PrizeRow { when: when.clone(), prize: prize.clone(), line: number(line) })
            }
            _ => None,
        };
        (key == RULE).then(|| Self {
            note: note.to_string(),
            words: words.clone(),
            line: number(line),
            steps: steps.iter().filter_map(Self::within).collect(),
            prizes: rows.iter().filter_map(row).collect(),
        })
    }

    /// Whether it is a long calculation that its designer has put into words.
    pub fn is_explained(&self) -> bool {
        !self.note.is_empty() && self.words.to_string().len() > LONG_RULE
    }

    pub fn gist(&self) -> Message {
        if self.is_explained() { self.note.trim().into() } else { self.words.clone() }
    }

    /// Any game's rule: a plain sentence has nothing beneath it.
    pub fn of(message: &Message) -> Self {
        Self::within(message).unwrap_or_else(|| Self { words: message.clone(), ..Self::default() })
    }
}
