//! The student's own part of the report: their words, pictures and arrangement.

use super::{Paper, Picture, Review, Section, Template};
use chancelab_core::model::Setup;
use chancelab_core::msg;
use chancelab_core::text::Message;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// Blank for the game's own title.
    pub title: String,
    pub author: String,
    pub course: String,
    pub date: String,
    pub(super) texts: BTreeMap<Section, String>,
    /// Empty until the student moves a section.
    pub(super) order: Vec<Section>,
    pub(super) left_out: BTreeSet<Section>,
    pub pictures: Vec<Picture>,
    pub paper: Paper,
    /// The checklist items that the student has ticked.
    pub reviewed: BTreeSet<Review>,
    pub template: Template,
    /// Sections that the template does not have.
    pub(super) added: BTreeSet<Section>,
    /// In place of the usual ones.
    pub(super) titles: BTreeMap<Section, String>,
    /// The texts whose marks are read as formulas, lists and emphasis.
    pub formatted: BTreeSet<Section>,
    /// By game, in place of the rules as the app words them.
    pub(super) own_rules: BTreeMap<String, OwnRules>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OwnRules {
    pub text: String,
    /// The game as it was when they were last written.
    pub setup: Setup,
}

impl Report {
    pub fn text(&self, section: Section) -> &str {
        self.texts.get(&section).map_or("", String::as_str)
    }

    pub fn has_text(&self, section: Section) -> bool {
        !self.text(section).trim().is_empty()
    }

    pub fn set_text(&mut self, section: Section, text: String) {
        self.texts.insert(section, text);
    }

    /// The student's own, which may be blank.
    pub fn own_title(&self, section: Section) -> &str {
        self.titles.get(&section).map_or("", String::as_str)
    }

    pub fn rename(&mut self, section: Section, title: String) {
        self.titles.insert(section, title);
    }

    pub fn title_of(&self, section: Section) -> Message {
        match (self.own_title(section).trim(), self.template, section) {
            ("", Template::Exploration, Section::Studies) => msg!("report-results"),
            ("", ..) => section.title(),
            (own, ..) => own.into(),
        }
    }

    pub fn own_rules(&self, game: &str) -> &str {
        self.own_rules.get(game).map_or("", |own| &own.text)
    }

    pub fn set_own_rules(&mut self, setup: &Setup, text: String) {
        let own = OwnRules { text, setup: setup.without_choices() };
        self.own_rules.insert(setup.game.clone(), own);
    }

    pub fn has_outdated_rules(&self, setup: &Setup) -> bool {
        let own = self.own_rules.get(&setup.game).filter(|own| !own.text.trim().is_empty());
        own.is_some_and(|own| !own.setup.has_same_rules(setup))
    }

    /// Every section once, in the student's order.
    pub fn order(&self) -> Vec<Section> {
        let mut order = Vec::new();
        for &section in &self.order {
            order.extend((!order.contains(&section)).then_some(section));
        }
        for (place, section) in Section::ALL.into_iter().enumerate() {
            // An order that was stored before these were sections has them where they would have been.
            let follows = |before: usize| order.iter().position(|it| *it == Section::ALL[before]);
            let at = match section {
                _ if order.contains(&section) => continue,
                Section::Question | Section::Method | Section::Studies => {
                    place.checked_sub(1).and_then(follows).map_or(0, |before| before + 1)
                }
                _ => order.len(),
            };
            order.insert(at, section);
        }
        order
    }

    /// The sections to tick and move: the template's, and any that the student has had a hand in.
    pub fn listed(&self) -> Vec<Section> {
        let is_listed = |it: &Section| {
            self.template.has(*it)
                || self.added.contains(it)
                || Section::OWN.contains(it) && self.is_used(*it)
        };
        self.order().into_iter().filter(is_listed).collect()
    }

    fn is_used(&self, section: Section) -> bool {
        let is_pictured = self.pictures.iter().any(|picture| picture.section == section);
        self.has_text(section) || !self.own_title(section).is_empty() || is_pictured
    }

    pub fn swap(&mut self, first: Section, second: Section) {
        self.order = self.order();
        for section in &mut self.order {
            if *section == first {
                *section = second;
            } else if *section == second {
                *section = first;
            }
        }
    }

    pub fn includes(&self, section: Section) -> bool {
        (self.template.has(section) || self.added.contains(&section))
            && !self.left_out.contains(&section)
    }

    pub fn include(&mut self, section: Section, included: bool) {
        if included {
            self.left_out.remove(&section);
            self.added.extend((!self.template.has(section)).then_some(section));
        } else {
            self.left_out.insert(section);
        }
    }
}
