//! What the student has removed, kept so that it can be brought back.

use super::{KeptRun, KeptStudy, Picture, Project, design_title};
use chancelab_core::model::Setup;
use chancelab_core::msg;
use chancelab_core::text::Message;
use data::DataSet;

const MOST_KEPT: usize = 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Removed {
    Data(DataSet),
    Picture(Picture),
    Run(KeptRun),
    /// Its data and runs stay in the project, out of sight.
    Design(Setup),
    Study(KeptStudy),
}

impl Removed {
    pub fn name(&self) -> Message {
        match self {
            Self::Data(set) => msg!("data-set-option", name = set.title(), count = set.plays()),
            Self::Picture(picture) if picture.caption.trim().is_empty() => {
                msg!("projects-a-picture")
            }
            Self::Picture(picture) => picture.caption.trim().into(),
            Self::Design(setup) => design_title(setup),
            Self::Study(kept) => kept.heading(),
            Self::Run(run) => {
                msg!("report-run", plays = run.plays().unwrap_or(0), seed = &run.seed)
            }
        }
    }
}

impl Project {
    /// Moves a thing to the bin, if the project still has it.
    pub fn remove(&mut self, thing: &Removed) {
        let Some(place) = self.place_of(thing) else { return };
        match thing {
            Removed::Data(_) => {
                self.data.remove(place);
                self.chosen_data -= usize::from(self.chosen_data > place);
            }
            Removed::Picture(_) => drop(self.report.pictures.remove(place)),
            Removed::Run(_) => drop(self.runs.remove(place)),
            Removed::Study(_) => drop(self.studies.remove(place)),
            Removed::Design(setup) => drop(self.setups.remove(&setup.game)),
        }
        self.bin.retain(|other| other != thing);
        self.bin.insert(0, thing.clone());
        self.bin.truncate(MOST_KEPT);
    }

    pub fn bring_back(&mut self, thing: &Removed) {
        let Some(place) = self.bin.iter().position(|other| other == thing) else { return };
        match self.bin.remove(place) {
            Removed::Data(set) => {
                self.chosen_data = self.data.len();
                self.data.push(set);
            }
            Removed::Picture(picture) => self.report.pictures.push(picture),
            Removed::Run(run) => self.keep_run(run),
            Removed::Study(kept) => self.keep_study(kept),
            Removed::Design(setup) => self.restore_design(setup),
        }
    }

    /// The latest first, without what Undo has already put back.
    pub fn removed(&self) -> impl Iterator<Item = &Removed> {
        self.bin.iter().filter(|thing| self.place_of(thing).is_none())
    }

    /// As it is handed in, or stored where room is short.
    pub fn without_bin(&self) -> Self {
        Self { bin: Vec::new(), ..self.clone() }
    }

    fn place_of(&self, thing: &Removed) -> Option<usize> {
        match thing {
            Removed::Data(set) => self.data.iter().position(|other| other == set),
            Removed::Picture(picture) => {
                self.report.pictures.iter().position(|other| other == picture)
            }
            Removed::Run(run) => self.runs.iter().position(|other| other == run),
            Removed::Study(kept) => self.studies.iter().position(|other| other == kept),
            Removed::Design(setup) => self.setups.values().position(|other| other == setup),
        }
    }
}
