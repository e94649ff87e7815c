//! Version 2 of the project file. A kept run holds values and no labels; a data set has its plays'
//! paths, its imports and its codes; and a project has the rules of its marks, a bin, several designs
//! and kept studies.

use super::mirror::{Mirror, record};
use super::report::{KeptStudy, Picture};
use super::v1::{self, Answers, Assignment, Report, Setup, Value};
use chancelab_core::model;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Project {
    pub name: String,
    pub setups: BTreeMap<String, Setup>,
    pub subject: Option<String>,
    pub data: Vec<DataSet>,
    pub chosen_data: usize,
    pub runs: Vec<Run>,
    pub answers: Answers,
    pub report: Report,
    pub assignment: Option<Assignment>,
    pub marked_under: BTreeMap<String, Setup>,
    pub bin: Vec<Removed>,
    pub open_design: u32,
    pub studies: Vec<KeptStudy>,
}

#[derive(Serialize, Deserialize)]
pub struct DataSet {
    #[serde(flatten)]
    plays: v1::DataSet,
    /// One for each record, or none at all.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    paths: Vec<Vec<u32>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    imports: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    sender: Option<Sender>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    codes: Vec<String>,
}

record!(Sender = data::code::Sender { id: u32, label: String });

impl Mirror<data::DataSet> for DataSet {
    fn of(live: &data::DataSet) -> Self {
        let paths: Vec<_> = live.packed().0.map(|(record, _)| record.path.clone()).collect();
        let paths = if paths.iter().all(Vec::is_empty) { Vec::new() } else { paths };
        let (sender, codes) = (Mirror::of(&live.sender), live.codes.clone());
        Self { plays: Mirror::of(live), paths, imports: Mirror::of(&live.imports), sender, codes }
    }

    fn live(self) -> Option<data::DataSet> {
        let (mut set, mut paths) = (self.plays.live()?, self.paths.into_iter());
        (set.imports, set.sender, set.codes) =
            (self.imports.live()?, self.sender.live()?, self.codes);
        let (records, order) = set.packed();
        let with_path = |(record, total): (&data::Record, u64)| {
            (data::Record { path: paths.next().unwrap_or_default(), ..record.clone() }, total)
        };
        let (records, order) = (records.map(with_path).collect(), order.to_vec());
        set.unpacked(records, order)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Removed {
    Data(DataSet),
    Picture(Picture),
    Run(Run),
    Design(Setup),
    Study(KeptStudy),
}

record! {
    #[serde(deny_unknown_fields)]
    Run = crate::KeptRun { setup: Setup, seed: String, counts: Vec<(Value, u64)>, cut_off: u64 }
}

impl Mirror<(model::Value, u64)> for (Value, u64) {
    fn of((value, count): &(model::Value, u64)) -> Self {
        (Value::of(value), *count)
    }

    fn live(self) -> Option<(model::Value, u64)> {
        Some((self.0.live()?, self.1))
    }
}

pub fn migrated(old: v1::Project) -> Project {
    let value = |outcome| match outcome {
        v1::Outcome::Number(number) => Value::Number(number),
        // The numbers among a choice's words all had the rank 0, and only their labels differed.
        v1::Outcome::Category { rank, label } => {
            match serde_json::from_value(label["Number"].clone()) {
                Ok(number) => Value::Number(number),
                Err(_) => Value::Category(rank),
            }
        }
    };
    let run = |v1::Run { setup, seed, counts, cut_off }| {
        let counts = counts.into_iter().map(|(outcome, count)| (value(outcome), count)).collect();
        Run { setup, seed, counts, cut_off }
    };
    let v1::Project { name, setups, subject, data, chosen_data, runs, answers, report, assignment } =
        old;
    let runs = runs.into_iter().map(run).collect();
    let set = |plays| DataSet {
        plays,
        paths: Vec::new(),
        imports: Vec::new(),
        sender: None,
        codes: Vec::new(),
    };
    let data = data.into_iter().map(set).collect();
    Project {
        name,
        setups,
        subject,
        data,
        chosen_data,
        runs,
        answers,
        report,
        assignment,
        ..Project::default()
    }
}
