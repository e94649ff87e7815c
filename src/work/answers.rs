//! A student's answers to the worksheet.

use chancelab_core::model::Setup;
use lessons::worksheet::{Question, Topic};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    pub(super) texts: BTreeMap<Question, String>,
    /// The critique questions whose findings the student has asked to see.
    pub(super) revealed: BTreeSet<Question>,
    /// What was typed in "Try it first", by game.
    pub(super) tries: BTreeMap<String, Tries>,
    /// The answers whose marks are read as formulas, lists and emphasis.
    pub formatted: BTreeSet<Question>,
}

/// A student's own calculations, by cell.
pub type Tries = BTreeMap<String, Try>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Try {
    pub typed: String,
    /// It is marked only once the student has asked.
    pub checked: bool,
}

impl Answers {
    pub fn text(&self, question: Question) -> &str {
        self.texts.get(&question).map_or("", String::as_str)
    }

    pub fn set_text(&mut self, question: Question, text: String) {
        if text.is_empty() {
            self.texts.remove(&question);
        } else {
            self.texts.insert(question, text);
        }
    }

    pub fn is_answered(&self, question: Question) -> bool {
        !self.text(question).trim().is_empty()
    }

    /// Findings are shown only while the question has an answer.
    pub fn is_revealed(&self, question: Question) -> bool {
        self.is_answered(question) && self.revealed.contains(&question)
    }

    pub fn reveal(&mut self, question: Question) {
        if self.is_answered(question) {
            self.revealed.insert(question);
        }
    }

    pub fn tries(&self, game: &str) -> Tries {
        self.tries.get(game).cloned().unwrap_or_default()
    }

    pub fn set_try(&mut self, game: &str, cell: &str, typed: String) {
        let tries = self.tries.entry(game.to_owned()).or_default();
        tries.insert(cell.to_owned(), Try { typed, checked: false });
    }

    /// Asks for a cell to be marked, unless it is blank.
    pub fn check_try(&mut self, game: &str, cell: &str) {
        if let Some(one) = self.tries.get_mut(game).and_then(|tries| tries.get_mut(cell)) {
            one.checked = !one.typed.trim().is_empty();
        }
    }

    pub(super) fn has_marks(&self, game: &str, topic: Topic) -> bool {
        self.tries
            .get(game)
            .into_iter()
            .flatten()
            .any(|(cell, one)| one.checked && Topic::of(cell) == topic)
    }

    pub(super) fn unmark(&mut self, game: &str, topic: Topic) {
        let tries = self.tries.get_mut(game).into_iter().flatten();
        tries.filter(|(cell, _)| Topic::of(cell) == topic).for_each(|(_, one)| one.checked = false);
    }

    /// Whether the student has had a calculation of their own marked for this game.
    pub fn has_tried(&self, setup: &Setup) -> bool {
        self.tries.get(&setup.game).is_some_and(|tries| tries.values().any(|one| one.checked))
    }

    /// How many questions are answered, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        let answered = Question::ALL.iter().filter(|question| self.is_answered(**question));
        (answered.count(), Question::ALL.len())
    }
}
