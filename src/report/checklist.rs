//! The part of the assessment checklist that the app can see for itself.

use super::Figures;
use chancelab_core::msg;
use chancelab_core::text::Message;
use work::{Project, Section};

#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    pub label: Message,
    /// What is wrong, and where to put it right. `None` once the item is done.
    pub lacking: Option<(Message, Place)>,
}

impl Check {
    pub fn done(checks: &[Self]) -> usize {
        checks.iter().filter(|check| check.lacking.is_none()).count()
    }

    /// "3 of 5 done".
    pub fn score(checks: &[Self]) -> Message {
        msg!("report-done-of", done = Self::done(checks), all = checks.len())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    TitlePage,
    Section(Section),
    Game,
    Recording,
    Simulating,
    Studying,
    Worksheet,
}

pub fn checklist(project: &Project, figures: &Figures) -> Vec<Check> {
    let report = &project.report;
    let unnamed = report.author.trim().is_empty();
    let mut checks = vec![Check {
        label: msg!("report-title-page"),
        lacking: unnamed.then(|| (msg!("report-lacks-name"), Place::TitlePage)),
    }];
    let asked = Section::ALL.into_iter().filter(|section| match section {
        Section::Outcomes | Section::Simulations | Section::Strategy | Section::Studies => false,
        Section::Cost | Section::Winnings => figures.stakes.is_some(),
        _ => true,
    });
    let asked = asked.filter(|section| report.template.has(*section));
    checks.extend(asked.map(|section| Check {
        label: section.title(),
        lacking: lacking(project, figures, section),
    }));
    let pictured = report.pictures.values().any(|it| it.is_photo() && report.includes(it.section));
    checks.push(Check {
        label: msg!("report-pictures"),
        lacking: (!pictured)
            .then(|| (msg!("report-lacks-picture"), Place::Section(Section::Description))),
    });
    checks
}

fn lacking(project: &Project, figures: &Figures, section: Section) -> Option<(Message, Place)> {
    let here = Place::Section(section);
    if !project.report.includes(section) {
        Some((msg!("report-lacks-section"), here))
    } else if section.is_written() {
        (!project.report.has_text(section)).then(|| (msg!("report-lacks-text"), here))
    } else if section.needs_plays() && figures.other_plays > 0 {
        Some((figures.found_plays(), Place::Recording))
    } else if section.needs_plays() && figures.plays == 0 {
        Some((msg!("report-lacks-plays"), Place::Recording))
    } else if !figures.has_game {
        Some((msg!("teacher-found-no-game"), Place::Game))
    } else if section.shows_theory() && figures.fault.is_some() {
        Some((msg!("report-lacks-theory"), Place::Game))
    } else if section.shows_theory() && project.hides_theory(&project.subject_id()) {
        Some((msg!("report-lacks-attempt"), Place::Worksheet))
    } else {
        None
    }
}
