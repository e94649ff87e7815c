//! Reading a paste or a file for a game.

use super::paytable;
use crate::engine::{Engine, Task};
use chancelab_core::model::{Error, Setup};
use data::Paytable;
use data::import::{self, Choices, Equipped, Grid, Reading, Target};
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
        let (game, expected) = (games::define(setup)?, paytable(engine, setup)?);
        let mut others = game.results();
        others.retain(|result| expected.has_money() && *result != expected.result);
        // A translation with choices plays only a part of its game, under names of its own.
        let translated = || {
            Some(Setup::designed(&game.in_rules().filter(|_| game.strategies().is_empty())?.text))
        };
        let rules = setup.rules.as_ref().map(|_| setup.clone()).or_else(translated);
        let equipped = |paytable: Paytable, is_expected: bool| {
            // A built-in game's rules stand for one bet, and so do not tell what a play won.
            let name = &paytable.result.name;
            let is_told = !import::is_winnings(name) || is_expected && setup.rules.is_some();
            let equipped =
                rules.as_ref().filter(|_| is_told).and_then(|rules| Equipped::new(rules, name));
            (paytable, equipped)
        };
        let mut known = vec![equipped(expected, true)];
        let (usual, unusual): (Vec<_>, Vec<_>) = others
            .into_iter()
            .map(|result| result.name)
            .partition(|name| import::is_winnings(name) || choices.result.as_ref() == Some(name));
        let mut read_with = |results: &[String]| {
            let tables = results.iter().map(|name| paytable(engine, &setup.with_result(name)));
            known.extend(tables.flatten().map(|paytable| equipped(paytable, false)));
            let target = Target { results: &known, is_settled };
            match self {
                Self::Text(text, encoding) => import::read_text(text, encoding, &target, choices),
                Self::Sheets(sheets) => import::read_sheets(sheets, &target, choices),
            }
        };
        let reading = read_with(&usual);
        let is_asking =
            matches!(&reading.plays, Err(Error::Field { name, .. }) if name != "column");
        let is_read = (reading.plays.is_ok() || is_asking) && !reading.passes_over_sums();
        Ok(if is_read || unusual.is_empty() { reading } else { read_with(&unusual) })
    }
}
