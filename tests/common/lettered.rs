//! A rule as running text, so that a test can state all of it in one string.

use chancelab_core::text::{Message, Rule};

/// With what is beneath it in lettered parts.
pub fn in_line(rule: &Rule) -> Message {
    lettered(rule, "")
}

/// `mark` is its own letters, which those of its steps begin with.
fn lettered(rule: &Rule, mark: &str) -> Message {
    let step = |(place, step): (usize, &Rule)| {
        let mark = match mark.ends_with(|last: char| last.is_alphabetic()) {
            true => format!("{mark}{}", place + 1),
            false => format!("{mark}{}", char::from(b'a' + (place % 26) as u8)),
        };
        [format!(" ({mark}) ").into(), lettered(step, &mark)]
    };
    let note = (!rule.note.is_empty()).then(|| format!("{} ", rule.note).into());
    let own = note.into_iter().chain([rule.words.clone()]);
    let prizes = rule.prizes.iter().flat_map(|row| [" ".into(), row.sentence()]);
    let steps = rule.steps.iter().enumerate().flat_map(step);
    Message::Joined(own.chain(steps).chain(prizes).collect())
}
