//! Version 2 of the project file: version 1, but a kept run holds values and no labels.

use super::mirror::{Mirror, record};
use super::v1::{self, Setup, Value};
use crate::{model, project};

pub type Project = v1::Project<Vec<Run>>;

record! {
    #[serde(deny_unknown_fields)]
    Run = project::KeptRun { setup: Setup, seed: String, counts: Vec<(Value, u64)>, cut_off: u64 }
}

impl Mirror<(model::Value, u64)> for (Value, u64) {
    fn of((value, count): &(model::Value, u64)) -> Self {
        (Value::of(value), *count)
    }

    fn live(self) -> Option<(model::Value, u64)> {
        Some((self.0.live()?, self.1))
    }
}

pub fn migrated(old: v1::Project<Vec<v1::Run>>) -> Project {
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
    Project { name, setups, subject, data, chosen_data, runs, answers, report, assignment }
}
