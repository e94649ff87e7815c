//! What the student has removed, kept so that it can be brought back.

use super::{Game, GameId, Id, KeptRun, Picture, Project, Studied, design_title};
use chancelab_core::msg;
use chancelab_core::text::Message;
use data::DataSet;

const MOST_KEPT: usize = 10;

/// Names something that can be removed.
#[derive(Clone, Debug, PartialEq)]
pub enum Thing {
    Design(GameId),
    Data(GameId, Id),
    Run(GameId, Id),
    Study(Id),
    Picture(Id),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Removed {
    /// With all that belongs to it.
    Design(GameId, Box<Game>),
    Data(GameId, Id, DataSet),
    Run(GameId, Id, KeptRun),
    Study(Id, Studied),
    Picture(Id, Picture),
}

impl Removed {
    pub fn thing(&self) -> Thing {
        match self {
            Self::Design(game, _) => Thing::Design(game.clone()),
            Self::Data(game, id, _) => Thing::Data(game.clone(), *id),
            Self::Run(game, id, _) => Thing::Run(game.clone(), *id),
            Self::Study(id, _) => Thing::Study(*id),
            Self::Picture(id, _) => Thing::Picture(*id),
        }
    }

    pub fn name(&self) -> Message {
        match self {
            Self::Data(.., set) => msg!("data-set-option", name = set.title(), count = set.plays()),
            Self::Picture(_, picture) if picture.caption.trim().is_empty() => {
                msg!("projects-a-picture")
            }
            Self::Picture(_, picture) => picture.caption.trim().into(),
            Self::Design(_, game) => design_title(&game.setup),
            Self::Study(_, studied) => studied.kept.heading(),
            Self::Run(.., run) => {
                msg!("report-run", plays = run.plays().unwrap_or(0), seed = &run.seed)
            }
        }
    }
}

impl Project {
    /// `None` if the project no longer has it.
    pub(super) fn remove(&mut self, thing: &Thing) -> Option<()> {
        let removed = match thing.clone() {
            Thing::Design(id) => {
                let game = id.design_number().and_then(|_| self.games.remove(&id))?;
                if self.open_design.as_ref() == Some(&id) {
                    self.open_design = self.designs().pop().cloned();
                }
                Removed::Design(id, game.into())
            }
            Thing::Data(game, id) => {
                let set = self.with_game(&game, |it| it.data.remove(&id))??;
                Removed::Data(game, id, set)
            }
            Thing::Run(game, id) => {
                let run = self.with_game(&game, |it| it.runs.remove(&id))??;
                Removed::Run(game, id, run)
            }
            Thing::Study(id) => Removed::Study(id, self.studies.remove(&id)?),
            Thing::Picture(id) => Removed::Picture(id, self.report.pictures.remove(&id)?),
        };
        self.bin.retain(|other| other.thing() != *thing);
        self.bin.insert(0, removed);
        self.bin.truncate(MOST_KEPT);
        Some(())
    }

    /// To the place that it had.
    pub(super) fn bring_back(&mut self, thing: &Thing) -> Option<()> {
        self.removed().find(|it| it.thing() == *thing)?;
        match self.bin.remove(self.bin.iter().position(|it| it.thing() == *thing)?) {
            Removed::Design(id, game) => {
                self.games.insert(id.clone(), *game);
                self.open_design = Some(id);
            }
            Removed::Data(game, id, set) => {
                self.with_game(&game, |game| {
                    game.data.insert(id, set);
                    game.in_view = Some(id);
                });
            }
            Removed::Run(game, id, run) => {
                drop(self.with_game(&game, |it| it.runs.insert(id, run)))
            }
            Removed::Study(id, studied) => drop(self.studies.insert(id, studied)),
            Removed::Picture(id, picture) => drop(self.report.pictures.insert(id, picture)),
        }
        Some(())
    }

    /// What can be brought back. A removed game's own removals wait for the game.
    pub fn removed(&self) -> impl Iterator<Item = &Removed> {
        self.bin.iter().filter(|removed| match removed {
            Removed::Data(game, id, _) => self.has(game) && !self.game(game).data.contains_key(id),
            Removed::Run(game, ..) => self.has(game),
            Removed::Design(..) | Removed::Study(..) | Removed::Picture(..) => true,
        })
    }

    /// As it is handed in, or stored where room is short.
    pub fn without_bin(&self) -> Self {
        Self { bin: Vec::new(), ..self.clone() }
    }
}
