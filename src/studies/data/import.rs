//! Reading a paste or a file for a game.

use super::paytable;
use crate::data::import::{self, Choices, Grid, Reading, Target};
use crate::engine::{Engine, Task};
use crate::games;
use crate::model::{Error, Setup};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Upload {
    /// With the name of the encoding that it came in.
    Text(String, String),
    Sheets(Vec<Grid>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Import {
    pub setup: Setup,
    pub upload: Upload,
    pub choices: Choices,
}

impl Task for Import {
    type Output = Reading;

    fn run(self, engine: &mut Engine) -> Result<Reading, Error> {
        let is_settled = self.setup.rules.is_none();
        self.upload.read(engine, &self.setup, is_settled, &self.choices)
    }
}

impl Upload {
    pub fn typed(text: String) -> Self {
        Self::Text(text, "UTF-8".to_owned())
    }

    /// In a game for money a play can be written down by its prize's name, its prize or its net.
    /// Each other result takes an analysis of its own, so those are tried only if these fail.
    pub(super) fn read(
        &self,
        engine: &mut Engine,
        setup: &Setup,
        is_settled: bool,
        choices: &Choices,
    ) -> Result<Reading, Error> {
        let mut paytables = vec![paytable(engine, setup)?];
        let mut others = games::define(setup)?.results();
        others.retain(|result| paytables[0].has_money() && *result != paytables[0].result);
        let (usual, unusual): (Vec<_>, Vec<_>) = others
            .into_iter()
            .map(|result| result.name)
            .partition(|name| import::is_winnings(name) || choices.result.as_ref() == Some(name));
        let mut read_with = |results: &[String]| {
            let tables = results.iter().map(|name| paytable(engine, &setup.with_result(name)));
            paytables.extend(tables.flatten());
            let target = Target { paytables: &paytables, is_settled };
            match self {
                Self::Text(text, encoding) => import::read_text(text, encoding, &target, choices),
                Self::Sheets(sheets) => import::read_sheets(sheets, &target, choices),
            }
        };
        let reading = read_with(&usual);
        let is_asking =
            matches!(&reading.plays, Err(Error::Field { name, .. }) if name != "column");
        let is_read = reading.plays.is_ok() || is_asking || reading.columns.is_empty();
        Ok(if is_read || unusual.is_empty() { reading } else { read_with(&unusual) })
    }
}
