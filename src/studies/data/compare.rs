//! The `compare` job of the command line and of `window.chancelab.run`.

use super::{Study, Upload, paytable};
use crate::engine::{Engine, Task};
use chancelab_core::math::Quantity;
use chancelab_core::model::{Error, Outcome, Setup};
use chancelab_core::msg;
use chancelab_core::stats::{MONTE_CARLO_TRIALS, Test};
use chancelab_core::text::Message;
use chart::Block;
use data::import::{Choices, Reading};
use data::{DataSet, Paytable, Record};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compare {
    pub setup: Setup,
    pub upload: Upload,
    /// The column or sheet that holds the results, where the file leaves that unclear.
    pub column: Option<String>,
    /// For the Monte Carlo test.
    pub seed: Option<u64>,
}

/// Recorded plays beside the theory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Compared {
    pub plays: u64,
    /// `chi-square` or `monte-carlo`.
    pub method: String,
    pub chi_square: Option<f64>,
    pub df: Option<u64>,
    pub p_value: f64,
    /// Each outcome with its count and its theoretical probability.
    pub rows: Vec<(Outcome, u64, Quantity)>,
    /// What was read and assumed, such as which column.
    pub notes: Vec<Message>,
}

impl Task for Compare {
    type Output = Compared;

    fn run(self, engine: &mut Engine) -> Result<Compared, Error> {
        let is_settled = self.setup.rules.is_none() || self.setup.result.is_some();
        let mut read = |choices| self.upload.read(engine, &self.setup, is_settled, &choices);
        let mut reading = read(Choices::default())?;
        if let Some(name) = &self.column {
            reading = read(answer(&reading, name.trim())?)?;
        }
        let plays = self.as_asked(engine, reading.plays.map_err(with_hint)?.without_order())?;
        // A request says how the players chose by its strategy, or by a built-in game's settings.
        let is_vouched = self.setup.strategy.is_some() || self.setup.rules.is_none();
        let mut study = Study::of(engine, &plays, is_vouched)?;
        if let Err(why) = study.choices.known() {
            let is_untold = plays.counts().all(|(it, _)| it.bet.is_none() && it.path.is_empty());
            let hint = Error::Refused(msg!("data-answer-with-strategy", question = why.message()));
            return Err(if is_untold { hint } else { why });
        }
        study.seed = self.seed.unwrap_or(study.seed);
        let fit = study.fit()?;
        let mut notes = [reading.form, reading.notices].concat();
        if let Some(Block::Note(note)) = study.choices.note() {
            notes.push(note);
        }
        let (method, chi_square, df) = match fit.test {
            Test::ChiSquare { statistic, degrees, .. } => {
                ("chi-square", Some(statistic.float), Some(degrees))
            }
            Test::MonteCarlo { seed, .. } => {
                let seed = seed.to_string();
                notes.push(msg!(
                    "data-fit-by-simulation",
                    trials = MONTE_CARLO_TRIALS,
                    seed = seed
                ));
                ("monte-carlo", None, None)
            }
        };
        let (plays, rows) = (study.tally.finished(), study.rows());
        let (method, p_value) = (method.to_owned(), fit.p_value);
        Ok(Compared { plays, method, chi_square, df, p_value, rows, notes })
    }
}

impl Compare {
    /// The plays as values of the result asked for, whichever one the file wrote down.
    fn as_asked(&self, engine: &mut Engine, plays: DataSet) -> Result<DataSet, Error> {
        let asked = paytable(engine, &self.setup)?;
        if self.setup.result.is_none() && !asked.is_net() {
            return Ok(plays);
        }
        // Where the file names no bet, the request's own settings say what was bet.
        let as_set_up = Paytable { bets: Vec::new(), ..paytable(engine, &plays.setup)? };
        let priced = plays.rewritten(|record: &Record| {
            let own = as_set_up.record(&record.outcome, None, None);
            own.filter(|_| record.net.is_none() && record.bet.is_none()).unwrap_or(record.clone())
        });
        match asked.restated(&priced) {
            Some(restated) => Ok(restated),
            None if self.setup.result.is_none() => Ok(plays),
            None => Err(Error::Refused(msg!("data-cannot-restate", result = &asked.result.label))),
        }
    }
}

/// Takes a name for a sheet, a heading, or a column's number or letter.
fn answer(reading: &Reading, name: &str) -> Result<Choices, Error> {
    let is_named = |known: &str| known.to_lowercase() == name.to_lowercase();
    let headings: Vec<_> = (1..)
        .zip(&reading.columns)
        .map(|(number, column): (usize, _)| match column {
            Message::Text(heading) => heading.clone(),
            _ => number.to_string(),
        })
        .collect();
    let by_place = |place: &usize| {
        let letter = ('a'..='z').nth(*place).map(String::from);
        is_named(&(place + 1).to_string()) || letter.is_some_and(|letter| is_named(&letter))
    };
    let column = headings.iter().position(|heading| is_named(heading));
    let column = column.or_else(|| (0..headings.len()).find(by_place));
    let mut choices = Choices::default();
    match (column, reading.sheets.iter().position(|sheet| is_named(sheet))) {
        (Some(column), _) => choices.column = Some(column),
        (None, Some(sheet)) => choices.sheet = Some(sheet),
        (None, None) => {
            let known: Vec<_> =
                headings.iter().chain(&reading.sheets).map(String::as_str).collect();
            let unread = reading.plays.clone().err().filter(|_| known.is_empty());
            return Err(unread.unwrap_or_else(|| Error::unknown("column", name, &known)));
        }
    }
    Ok(choices)
}

/// Says how a request can answer a question.
fn with_hint(error: Error) -> Error {
    match error {
        Error::Field { name, message } if name == "result" => {
            Error::Refused(msg!("data-answer-with-result", question = message))
        }
        Error::Field { message, .. } => {
            Error::Refused(msg!("data-answer-with-column", question = message))
        }
        other => other,
    }
}
