//! What is stored and shared: the project, links, each format's versions and their migrations.

pub mod answers;
mod assignment;
mod bin;
pub mod bookmark;
pub mod course;
mod designs;
mod draft;
pub mod file;
pub mod link;
pub mod marking;
mod picture;
mod section;
pub mod shelf;
mod stored;

pub use assignment::Assignment;
pub use bin::Removed;
pub use designs::design_title;
pub use draft::{OwnRules, Report};
pub use picture::{Picture, fitted};
pub use section::{Paper, Review, Section, Template};

use chancelab_core::model::{Error, Question, Setup, Tally, Value};
use chancelab_core::text::Message;
use data::DataSet;
use lessons::worksheet::Topic;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use studies::lab::Study;

/// Everything that a student has done.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    pub name: String,
    /// Each game as it was last set, by the game's name.
    setups: BTreeMap<String, Setup>,
    /// The game that the student has chosen to write about.
    subject: Option<String>,
    pub data: Vec<DataSet>,
    /// The place in `data` of the set that the worksheet and the report use.
    pub chosen_data: usize,
    pub runs: Vec<KeptRun>,
    pub studies: Vec<KeptStudy>,
    pub answers: crate::answers::Answers,
    pub report: Report,
    pub assignment: Option<Assignment>,
    /// The game as it was when a sheet of calculations was marked, if it has changed since.
    marked_under: BTreeMap<String, Setup>,
    bin: Vec<Removed>,
    /// The number of the designed game that is open.
    open_design: u32,
}

impl Project {
    /// Names a game of this project for as long as it exists, whichever design is open.
    pub fn identity(&self, game: &str) -> String {
        if game == Setup::DESIGNED {
            format!("{game}-{}", self.open_design)
        } else {
            game.to_owned()
        }
    }

    /// A game's current settings. A design that has not been started has no `rules`.
    pub fn setup(&self, game: &str) -> Setup {
        self.setups.get(game).cloned().unwrap_or_else(|| Setup::named(game))
    }

    pub fn set_setup(&mut self, setup: Setup) {
        for topic in Topic::ALL.into_iter().filter(|&it| self.answers.has_marks(&setup.game, it)) {
            let before = self.setup(&setup.game);
            self.marked_under.entry(topic.sheet(&setup.game)).or_insert(before);
        }
        self.setups.insert(setup.game.clone(), games::canonical(&setup));
    }

    /// The game that a sheet of calculations is about: marks stay with the rules that earned them.
    pub fn marked_setup(&self, game: &str, topic: Topic) -> Setup {
        self.marked_under.get(&topic.sheet(game)).cloned().unwrap_or_else(|| self.setup(game))
    }

    /// Turns a sheet to the game as it is now. What was typed stays, to be marked again.
    pub fn mark_afresh(&mut self, game: &str, topic: Topic) {
        self.marked_under.remove(&topic.sheet(game));
        self.answers.unmark(game, topic);
    }

    /// The game that the worksheet and the report are about: the one chosen, or else the
    /// student's own design, or else the game that they recorded or studied, or else the first.
    pub fn subject(&self) -> Setup {
        let own = self.data.iter().filter(|set| !set.is_example && !set.is_empty());
        let recorded = own.map(|set| set.setup.game.as_str());
        let studied = self.studies.iter().map(|kept| kept.study.setup.game.as_str());
        let likely = self.subject.as_deref().into_iter().chain([Setup::DESIGNED]).chain(recorded);
        likely
            .chain(studied)
            .map(|game| self.setup(game))
            .find(|setup| {
                setup.game == Setup::DESIGNED && setup.rules.is_some()
                    || games::names().contains(&setup.game.as_str())
            })
            .unwrap_or_else(|| self.setup(games::names()[0]))
    }

    pub fn subject_data(&self) -> Option<&DataSet> {
        self.recorded(&self.subject().game)
    }

    /// A game's recorded plays: the chosen set, or else its first with any plays.
    pub fn recorded(&self, game: &str) -> Option<&DataSet> {
        let mut sets = self.data.get(self.chosen_data).into_iter().chain(&self.data);
        sets.find(|set| set.setup.game == game && !set.is_empty())
    }

    pub fn subject_runs(&self) -> impl Iterator<Item = &KeptRun> {
        let game = self.subject().game;
        self.runs.iter().filter(move |run| run.setup.game == game)
    }

    pub fn set_subject(&mut self, game: &str) {
        self.subject = Some(game.to_owned());
    }

    /// Whether the assignment keeps this game's theory covered until the student has tried it.
    pub fn hides_theory(&self, setup: &Setup) -> bool {
        self.assignment.as_ref().is_some_and(|assignment| assignment.hide_answers)
            && setup.game == self.subject().game
            && !self.answers.has_tried(setup)
    }

    /// Keeps a simulation for the report, unless that very run is kept already.
    pub fn keep_run(&mut self, run: KeptRun) {
        if !self.runs.contains(&run) {
            self.runs.push(run);
        }
    }

    /// Keeping a study again only changes its title.
    pub fn keep_study(&mut self, kept: KeptStudy) {
        match self.studies.iter_mut().find(|other| other.study == kept.study) {
            Some(other) => other.title = kept.title,
            None => self.studies.push(kept),
        }
    }
}

/// A study for the report. It holds its own game, so later changes to the rules leave it as it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptStudy {
    pub title: String,
    pub study: Study,
}

impl KeptStudy {
    pub fn heading(&self) -> Message {
        match self.title.trim() {
            "" => self.study.inquiry.label(),
            title => title.into(),
        }
    }
}

/// A simulation with all that is needed to show it and to repeat it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptRun {
    pub setup: Setup,
    /// As text, because many readers of JSON round whole numbers above 2^53.
    pub seed: String,
    counts: Vec<(Value, u64)>,
    cut_off: u64,
}

impl KeptRun {
    pub fn new(setup: &Setup, seed: u64, tally: &Tally) -> Self {
        let counts = tally.counts.iter().map(|(outcome, &count)| (outcome.into(), count)).collect();
        Self {
            setup: games::canonical(setup),
            seed: seed.to_string(),
            counts,
            cut_off: tally.cut_off,
        }
    }

    /// Its categories get their names back from the rules.
    pub fn tally(&self) -> Result<Tally, Error> {
        let (game, result) = (games::define(&self.setup)?, games::result_of(&self.setup)?);
        let question = Question::new(&result.name, self.setup.strategy.as_deref());
        let mut tally = Tally { cut_off: self.cut_off, ..Tally::default() };
        for (value, count) in &self.counts {
            tally.add(game.outcome(question, value)?, *count);
        }
        Ok(tally)
    }

    /// `None` if the counts are too large to add up, as in a damaged file.
    pub fn plays(&self) -> Option<u64> {
        self.counts.iter().try_fold(self.cut_off, |sum, (_, count)| sum.checked_add(*count))
    }
}
