//! The studies that a student sets up, runs and keeps. Each is one function of a [`Context`], which
//! gathers its form as it asks, and lets it do a little more of its work each time that it is called.

mod best_play;
mod betting;
mod compare;
mod context;
mod curves;
mod days;
mod dials;
mod first_step;
mod formula;
mod job;
mod matches;
mod measure;
mod naming;
mod numbers;
mod own_formula;
mod policy;
mod ruin;
mod study;
mod sweep;
mod threshold;
mod typed;
mod unknowns;
mod values;
mod variants;

pub use context::{Control, Input, Notebook, SEED};
pub use curves::{Curve, Curves};
pub use job::{Share, Swept, Vary};
pub use study::{Inquiry, Study};
pub use typed::show_numbers;
pub use values::read_values;

use crate::engine::{Engine, Task};
use chancelab_core::model::Error;
use chart::Block;
use context::Context;
use data::DataSet;
use serde::{Deserialize, Serialize};

/// Does up to `more` new pieces of a study's work, and says how it stands.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advance {
    pub study: Study,
    /// The student's own plays of the game, which a study may set beside its results.
    pub recorded: Option<DataSet>,
    pub notebook: Notebook,
    pub more: u32,
    /// The workers that are doing as much before this one. With any, only its new work comes back.
    pub ahead: u32,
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
        let mut context = Context::new(engine, &self.study, self.notebook, self.more, self.ahead);
        let blocks = match self.study.inquiry {
            Inquiry::Sweep => sweep::study(&mut context),
            Inquiry::Compare => compare::study(&mut context),
            Inquiry::Match => matches::study(&mut context),
            Inquiry::BestPlay => best_play::study(&mut context),
            Inquiry::Days => days::study(&mut context, self.recorded.as_ref()),
            Inquiry::Formula => formula::study(&mut context),
            Inquiry::FirstStep => first_step::study(&mut context),
            Inquiry::Betting => betting::study(&mut context),
        };
        Ok(match self.ahead {
            0 => context.progress(blocks),
            _ => Progress {
                form: vec![],
                blocks: Ok(vec![]),
                notebook: context.into_fresh(),
                done: 0,
                all: 0,
            },
        })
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
        Advance { study, recorded, notebook: Notebook::new(), more: u32::MAX, ahead: 0 }
            .run(engine)?
            .blocks
    }

    /// A sweep's figures, for a lesson that says something more of them.
    pub fn curves(&self, engine: &mut Engine) -> Result<Curves, Error> {
        sweep::curves(&mut Context::new(engine, self, Notebook::new(), u32::MAX, 0))
    }
}
