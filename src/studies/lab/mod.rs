//! The studies that a student sets up, runs and keeps. Each is one function of a [`Desk`], which
//! gathers its form as it asks, and lets it do a little more of its work each time that it is called.

mod best_play;
mod betting;
mod compare;
mod curves;
mod days;
mod desk;
mod dials;
mod job;
mod matches;
mod measure;
mod numbers;
mod policy;
mod ruin;
mod study;
mod sweep;
mod values;
mod variants;

pub use curves::{Curve, Curves};
pub use desk::{Control, Input, Notebook, SEED};
pub use job::{Swept, Vary};
pub use study::{Inquiry, Study};
pub use values::read_values;

use crate::engine::{Engine, Task};
use chancelab_core::model::Error;
use chart::Block;
use data::DataSet;
use desk::Desk;
use serde::{Deserialize, Serialize};

/// Does up to `more` new pieces of a study's work, and says how it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advance {
    pub study: Study,
    /// The student's own plays of the game, which a study may set beside its results.
    pub recorded: Option<DataSet>,
    pub notebook: Notebook,
    pub more: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub form: Vec<Control>,
    pub blocks: Result<Vec<Block>, Error>,
    pub notebook: Notebook,
    /// Pieces of work. More may come to light as these are done.
    pub done: u32,
    pub all: u32,
}

impl Task for Advance {
    type Output = Progress;

    fn run(self, engine: &mut Engine) -> Result<Progress, Error> {
        let mut desk = Desk::new(engine, &self.study, self.notebook, self.more);
        let blocks = match self.study.inquiry {
            Inquiry::Sweep => sweep::study(&mut desk),
            Inquiry::Compare => compare::study(&mut desk),
            Inquiry::Match => matches::study(&mut desk),
            Inquiry::BestPlay => best_play::study(&mut desk),
            Inquiry::Days => days::study(&mut desk, self.recorded.as_ref()),
            Inquiry::Betting => betting::study(&mut desk),
        };
        Ok(desk.progress(blocks))
    }
}

impl Study {
    /// All of it at once.
    pub fn blocks(
        &self,
        engine: &mut Engine,
        recorded: Option<&DataSet>,
    ) -> Result<Vec<Block>, Error> {
        let (study, recorded) = (self.clone(), recorded.cloned());
        Advance { study, recorded, notebook: Notebook::new(), more: u32::MAX }.run(engine)?.blocks
    }

    /// A sweep's figures, for a lesson that says something more of them.
    pub fn curves(&self, engine: &mut Engine) -> Result<Curves, Error> {
        sweep::curves(&mut Desk::new(engine, self, Notebook::new(), u32::MAX))
    }
}
