//! The numbers, tables and charts of a report.

mod game;
mod kept_studies;
mod runs;
mod theory;

use crate::reader::for_reader;
use crate::{Content, Figures, Results};
use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::Block;
use data::DataSet;
use game::Subject;
use serde::{Deserialize, Serialize};
use studies::data::{Part, Study, same_rules};
use studies::engine::{Engine, Task};
use studies::lab::Inquiry;
use work::{KeptRun, KeptStudy, Project, Section, Studied};

/// Past this a ledger is too long to hand in, and the report has its totals alone.
const LONGEST_LEDGER: usize = 250;

/// Every calculated section. One that cannot be made says why, and the rest are still given.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WorkOut {
    pub setup: Setup,
    /// Those that are in the report.
    pub sections: Vec<Section>,
    pub data: Option<DataSet>,
    /// The plays have an order, but are too many to list.
    pub is_ledger_long: bool,
    pub runs: Vec<KeptRun>,
    /// Each with the recorded plays of its own game, if it may need them.
    pub studies: Vec<(KeptStudy, Option<DataSet>)>,
    /// The seed and the plays of each simulation to run now.
    pub fresh_runs: Vec<(u64, u64)>,
}

impl WorkOut {
    pub fn of(project: &Project) -> Self {
        let sent = |set: &DataSet| match set.ledger().len() {
            ..=LONGEST_LEDGER => set.clone(),
            _ => set.without_order(),
        };
        let with_plays = |Studied { game, kept }: &Studied| {
            let plays = project.recorded(game).filter(|_| kept.study.inquiry == Inquiry::Days);
            (kept.clone(), plays.map(sent))
        };
        Self {
            setup: project.subject(),
            sections: Section::ALL
                .into_iter()
                .filter(|it| !it.is_written() && project.report.includes(*it))
                .collect(),
            data: project.subject_data().map(sent),
            is_ledger_long: project
                .subject_data()
                .is_some_and(|set| set.ledger().len() > LONGEST_LEDGER),
            runs: project.game(&project.subject_id()).runs.values().cloned().collect(),
            studies: project.studies.values().map(with_plays).collect(),
            fresh_runs: Vec::new(),
        }
    }

    /// `None` for a section that the game has no use for.
    fn section(
        &self,
        engine: &mut Engine,
        subject: &Subject,
        study: Option<&Result<Study, Error>>,
        section: Section,
    ) -> Option<Content> {
        let studied = |parts: &[Part]| match study {
            None => Err(msg!("report-no-plays")),
            Some(Err(error)) => Err(failure(error)),
            Some(Ok(study)) => Ok(parts.iter().flat_map(|&part| study.part(part)).collect()),
        };
        let content = match section {
            Section::Materials => {
                let drawn = Some(games::equipment(&self.setup)).filter(|all| !all.is_empty());
                Ok(list(subject.definition.materials())
                    .into_iter()
                    .chain(drawn.map(Block::Equipment))
                    .collect())
            }
            Section::Rules => Ok(vec![Block::Steps(subject.definition.rules())]),
            Section::Cost => Ok([subject.cost(engine), subject.prizes(engine)].concat()),
            Section::Data => studied(&[Part::DataTable])
                .map(|blocks| [subject.caveats(engine, self.data.as_ref()), blocks].concat()),
            Section::Ledger if self.is_ledger_long => {
                Ok(vec![Block::Note(msg!("report-long-ledger", most = LONGEST_LEDGER))])
            }
            Section::Ledger => studied(&[Part::Ledger]),
            Section::FitTest => studied(&[Part::Fit, Part::Surprises]),
            Section::Winnings => subject.net.as_ref().map(|_| studied(&[Part::Winnings]))?,
            Section::Theoretical => worked(theory::distribution(engine, subject)),
            // Its table is part of the comparison's.
            Section::Experimental if self.sections.contains(&Section::Comparison) => {
                studied(&[Part::Experimental])
                    .map(|all| only(all, |it| matches!(it, Block::Chart(_))))
            }
            Section::Experimental => studied(&[Part::Experimental]),
            Section::ExpectedValue => worked(theory::expected_value(engine, subject)),
            Section::Outcomes => {
                worked((lessons::sections(&self.setup.game).diagrams)(engine, &subject.setup))
            }
            Section::Comparison => studied(&[Part::Overview, Part::Probabilities]).map(|blocks| {
                let [fit, wins] =
                    [Part::Fit, Part::Wins].map(|it| studied(&[it]).unwrap_or_default());
                let fit = only(fit, |block| matches!(block, Block::Formula(_)));
                let wins = only(wins, |block| !matches!(block, Block::Note(_)));
                [subject.caveats(engine, self.data.as_ref()), blocks, fit, wins].concat()
            }),
            Section::Model => worked(theory::model(engine, &subject.setup)),
            Section::Simulations if self.runs.is_empty() && self.fresh_runs.is_empty() => {
                Err(msg!("report-no-runs"))
            }
            Section::Simulations => {
                worked(runs::section(engine, &subject.setup, &self.runs, &self.fresh_runs))
            }
            Section::Strategy => {
                worked((lessons::sections(&self.setup.game).strategy)(engine, &self.setup))
            }
            Section::Studies => Ok(kept_studies::section(engine, &self.setup, &self.studies)),
            _ => return None,
        };
        Some(content.map(for_reader)).filter(|content| !content.as_ref().is_ok_and(Vec::is_empty))
    }
}

impl Task for WorkOut {
    type Output = Results;

    fn run(self, engine: &mut Engine) -> Result<Results, Error> {
        let subject = match Subject::new(&self.setup, self.data.as_ref()) {
            Ok(subject) => subject,
            Err(error) => {
                let calculated = self.sections.iter().copied().filter(|it| *it != Section::Studies);
                let sections = calculated.map(|section| (section, Err(failure(&error)))).collect();
                return Ok(Results { title: msg!("report-broken-game"), sections });
            }
        };
        let study = self.data.as_ref().map(|set| Study::new(engine, set));
        let sections = self.sections.iter().filter_map(|&section| {
            Some((section, self.section(engine, &subject, study.as_ref(), section)?))
        });
        Ok(Results { title: subject.definition.title(), sections: sections.collect() })
    }
}

fn only(blocks: Vec<Block>, is_kept: fn(&Block) -> bool) -> Vec<Block> {
    blocks.into_iter().filter(is_kept).collect()
}

fn list(items: Vec<Message>) -> Vec<Block> {
    if items.is_empty() { Vec::new() } else { vec![Block::List(items)] }
}

fn worked(blocks: Result<Vec<Block>, Error>) -> Content {
    blocks.map_err(|error| failure(&error))
}

fn failure(error: &Error) -> Message {
    msg!("report-failed", cause = error.message())
}

/// The figures by which a project is checked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assess {
    setup: Setup,
    data: Option<DataSet>,
    has_game: bool,
}

impl Assess {
    pub fn of(project: &Project) -> Self {
        let own = project.subject_data().filter(|set| !set.is_example);
        let has_game = project.has_own_game();
        Self { setup: project.subject(), data: own.map(DataSet::without_order), has_game }
    }
}

impl Task for Assess {
    type Output = Figures;

    fn run(mut self, engine: &mut Engine) -> Result<Figures, Error> {
        let other = self.data.take_if(|set| !same_rules(engine, &set.setup, &self.setup));
        let study = self.data.as_ref().and_then(|set| Study::new(engine, set).ok());
        let summary = study.map(|study| study.summary());
        let mut figures = Figures {
            title: msg!("report-broken-game"),
            has_game: self.has_game,
            other_plays: other.map_or(0, |set| set.plays()),
            plays: self.data.as_ref().map_or(0, DataSet::plays),
            p_value: summary.as_ref().and_then(|summary| summary.p_value),
            house_profit: summary.and_then(|summary| summary.house_profit),
            ..Figures::default()
        };
        let assessed = Subject::new(&self.setup, self.data.as_ref()).and_then(|subject| {
            figures.title = subject.definition.title();
            figures.cost = subject.definition.cost();
            figures.stakes = subject.net.as_ref().map(|net| net.unit);
            figures.player_return = subject.player_return(engine)?;
            engine.theory(&subject.setup)
        });
        figures.fault = assessed.err().map(|error| error.message());
        Ok(figures)
    }
}
