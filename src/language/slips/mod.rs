//! Rules that would run, but perhaps not as the game that was meant. Each is a question at its
//! line, and the game has no figures until every one is answered.

mod meaning;
mod sight;
mod steps;
mod typing;

use crate::check::checked;
use crate::syntax::Rules;
use crate::{parse, print};
use chancelab_core::model::{Error, Setup};
use chancelab_core::text::Message;
use chancelab_core::{msg, t};

/// More than this many are one slip repeated.
const MOST_SLIPS: usize = 20;
/// A comment that begins so, on a line or just above it, answers that line's question.
const AS_WRITTEN: [&str; 2] = ["as written", "tel quel"];

#[derive(Clone, Debug, PartialEq)]
pub struct Slip {
    pub line: u32,
    /// What was understood, and what to write.
    pub message: Message,
    /// Each other thing that may have been meant, with the whole of the rules that say it.
    pub readings: Vec<(Message, String)>,
    /// Whether the rules make sense as they stand.
    may_be_meant: bool,
}

impl Slip {
    fn new(line: u32, message: Message) -> Self {
        Self { line, message, readings: Vec::new(), may_be_meant: true }
    }

    fn or_text(mut self, label: Message, text: String) -> Self {
        self.readings.push((label, text));
        self
    }

    fn or(self, label: Message, rules: &Rules, change: impl FnOnce(&mut Rules)) -> Self {
        let mut meant = rules.clone();
        change(&mut meant);
        self.or_text(label, print(&meant))
    }

    fn never_meant(self) -> Self {
        Self { may_be_meant: false, ..self }
    }

    /// The readings, and last of all "I meant this".
    pub fn answers(&self, text: &str) -> Vec<(Message, String)> {
        let marked = with_line(text, self.line, |line| format!("{line}  # {}", t!("slip-mark")));
        let own = self.may_be_meant.then(|| (msg!("slip-meant"), marked));
        self.readings.iter().cloned().chain(own).collect()
    }

    pub fn with_line(&self) -> Message {
        msg!("slip-on-line", line = self.line, slip = &self.message)
    }

    fn refusal(&self) -> Error {
        let said = self.with_line();
        Error::Refused(if self.may_be_meant {
            msg!("slip-or-mark", slip = said, mark = msg!("slip-mark"))
        } else {
            said
        })
    }
}

fn lines(text: &str) -> Vec<String> {
    text.trim_start_matches('\u{feff}')
        .replace("\r\n", "\n")
        .split(['\n', '\r'])
        .map(String::from)
        .collect()
}

fn with_line(text: &str, line: u32, change: impl FnOnce(&str) -> String) -> String {
    let mut all = lines(text);
    if let Some(old) = all.get_mut(line as usize - 1) {
        *old = change(old);
    }
    all.join("\n")
}

fn is_answered(all: &[String], line: u32) -> bool {
    let mut back = all.iter().take(line as usize).rev();
    let own = back.next();
    let above = back.take_while(|line| line.trim_start().starts_with('#'));
    own.into_iter().chain(above).any(|line| {
        let mut comments = line
            .split('#')
            .skip(1)
            .map(|it| it.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase());
        comments.any(|comment| AS_WRITTEN.iter().any(|mark| comment.starts_with(mark)))
    })
}

/// In reading order. Rules that do not run have an error, and no slips. `has_aim` says that the
/// question itself tells best play what to play for.
pub fn slips(setup: &Setup, has_aim: bool) -> Vec<Slip> {
    let Some(text) = &setup.rules else { return Vec::new() };
    let Ok(rules) = parse(text) else { return Vec::new() };
    let Ok(checked) = checked(&rules) else { return Vec::new() };
    let is_best = setup.strategy.as_deref().is_none_or(|it| it == crate::syntax::OPTIMAL);
    let aimless = (is_best && !has_aim).then(|| steps::aimless(&rules)).flatten();
    let mut slips = [
        typing::slips(text),
        meaning::slips(&rules),
        steps::unreachable(&rules),
        sight::slips(&rules, &checked.rules),
        Vec::from_iter(aimless),
    ]
    .concat();
    let all = lines(text);
    slips.retain(|slip| !slip.may_be_meant || !is_answered(&all, slip.line));
    slips.sort_by_key(|slip| slip.line);
    slips.truncate(MOST_SLIPS);
    for slip in &mut slips {
        slip.readings.retain(|(_, meant)| {
            meant != text && parse(meant).is_ok_and(|it| crate::check(&it).is_ok())
        });
    }
    slips
}

/// For whatever gives figures to a reader who has no buttons.
pub fn require_answers(setup: &Setup, has_aim: bool) -> Result<(), Error> {
    slips(setup, has_aim).first().map_or(Ok(()), |slip| Err(slip.refusal()))
}

/// What must be answered before a game has any figures. A built-in one has nothing.
pub fn open_question(setup: &Setup) -> Option<Slip> {
    slips(setup, false).into_iter().next()
}
