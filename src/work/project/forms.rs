//! The forms on a game's tabs. They hold values, each with one spelling, and never what was typed.

use super::{Game, GameEdit, Project, settled};
use crate::link::Link;
use chancelab_core::model::{Set, Setup};
use std::collections::BTreeMap;
use studies::questions::Question;

/// The name of each form, and of the fields that a link fills.
pub mod form {
    use studies::lab::Inquiry;

    pub const SIMULATION: &str = "simulation";
    pub const SEED: &str = "seed";
    pub const PLAYS: &str = "plays";
    /// How plays are entered, and those that are half recorded.
    pub const RECORDING: &str = "recording";
    /// A field for each step that the student has gone on from.
    pub const STEPS: &str = "steps";
    /// The events and the question that are in view.
    pub const EVENTS: &str = "events";
    pub const QUESTIONS: &str = "questions";
    pub const TABLE: &str = "table";
    pub const PLAYERS: &str = "players";
    pub const POSTER: &str = "poster";
    /// As `#e6b422`.
    pub const COLOUR: &str = "colour";
    /// The id of one of the report's photos.
    pub const PICTURE: &str = "picture";
    /// Of a study. No option has a space at its start.
    pub const TITLE: &str = " title";

    /// The totals of a data set that are not yet saved.
    pub fn totals(set: crate::Id) -> String {
        format!("totals {set}")
    }

    /// A lesson may preset some of a study's options, which gives it a form of its own.
    pub fn study(inquiry: Inquiry, preset: &[(&str, &str)]) -> String {
        let name = match inquiry {
            Inquiry::Sweep => "sweep",
            Inquiry::Compare => "compare",
            Inquiry::Match => "match",
            Inquiry::BestPlay => "best-play",
            Inquiry::Days => "days",
            Inquiry::Formula => "formula",
            Inquiry::FirstStep => "first-step",
            Inquiry::Betting => "betting",
        };
        preset.iter().fold(format!("study {name}"), |name, (_, value)| format!("{name} {value}"))
    }
}

/// Some fields of a form. `None` is a field's default.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Fill(pub BTreeMap<String, Option<String>>);

impl Fill {
    pub fn one(field: &str, value: String) -> Self {
        Self::default().and(field, value)
    }

    pub fn and(mut self, field: &str, value: String) -> Self {
        self.0.insert(field.to_owned(), Some(value));
        self
    }

    pub fn of(self, form: &str) -> GameEdit {
        GameEdit::Fill(form.to_owned(), self)
    }
}

/// A path means nothing under other rules, so each has a field of its own.
fn path_field(play: &str, setup: &Setup) -> String {
    let settings = setup.set.iter().map(|(name, value)| format!("\n{name}={value}"));
    let rules: String = setup.rules.iter().cloned().chain(settings).collect();
    format!("{play} {:08x}", data::code::digest(rules.as_bytes()))
}

impl GameEdit {
    /// Keeps the pieces and moves so far of a play that is recorded stage by stage.
    pub fn half_record(play: &str, setup: &Setup, path: &[u32]) -> Self {
        let places: Vec<_> = path.iter().map(u32::to_string).collect();
        let value = (!path.is_empty()).then(|| places.join(" "));
        Fill([(path_field(play, setup), value)].into()).of(form::RECORDING)
    }
}

impl Game {
    /// What [`GameEdit::half_record`] kept.
    pub fn half_recorded(&self, play: &str, setup: &Setup) -> Vec<u32> {
        let kept = self.form(form::RECORDING).remove(&path_field(play, setup)).unwrap_or_default();
        kept.split(' ').map_while(|place| place.parse().ok()).collect()
    }

    pub fn form(&self, name: &str) -> Set {
        self.forms.get(name).cloned().unwrap_or_default()
    }

    /// Gives what those fields held.
    pub(super) fn fill(&mut self, name: &str, Fill(values): Fill) -> Fill {
        let (mut form, mut before) = (self.forms.remove(name).unwrap_or_default(), BTreeMap::new());
        for (field, value) in values {
            before.insert(field.clone(), form.remove(&field));
            form.extend(value.map(|value| (field, value)));
        }
        self.forms.extend((!form.is_empty()).then(|| (name.to_owned(), form)));
        Fill(before)
    }
}

impl Project {
    /// Makes a link's game the one that a new project is about.
    pub(crate) fn take_up(&mut self, setup: &Setup) {
        let id = match setup.rules {
            Some(_) => self.add_design(setup),
            None => self.routed(&setup.game),
        };
        self.with_game(&id, |game| game.setup = settled(setup));
        if setup.rules.is_some() {
            self.settle_subject(&id, super::subject::Effort::Designing);
        }
    }

    /// With the simulation or the study that a link asks for.
    pub(crate) fn fill_from(&mut self, link: &Link) {
        let Some(setup) = &link.setup else { return };

        self.with_game(&self.routed(&setup.game), |game| {
            for question in link.questions.iter().filter_map(|stored| Question::parse(stored)) {
                game.fill(form::QUESTIONS, game.keeping(&question));
            }
            if let Some(run) = link.run {
                let fill = Fill::one(form::SEED, run.seed.to_string());
                game.fill(form::SIMULATION, fill.and(form::PLAYS, run.plays.to_string()));
            }
            if let Some(study) = &link.study {
                let mut values = study.options.clone();
                values.insert(form::TITLE.to_owned(), study.title.clone());
                game.forms.insert(form::study(study.inquiry, &[]), values);
            }
        });
    }
}
