use crate::engine::{Engine, Task};
use chancelab_core::model::{Error, Outcome, Setup};
use chancelab_core::msg;
use chart::{Chart, Source, balance_chart};
use serde::{Deserialize, Serialize};

/// The most plays of a run that are followed one by one.
pub const MOST_FOLLOWED: u64 = 5_000;

/// How the first plays of a run went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Course {
    pub setup: Setup,
    pub seed: u64,
    pub plays: u64,
    /// Whether the balance is drawn beside what theory expects.
    pub with_theory: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Followed {
    /// The mean after so many plays, at points evenly spread on a log scale.
    pub means: Vec<(u64, f64)>,
    /// For a game that has the result `net`.
    pub balance: Option<Chart>,
}

impl Task for Course {
    type Output = Followed;

    fn run(self, engine: &mut Engine) -> Result<Followed, Error> {
        let (mut total, mut finished, mut means) = (0.0, 0.0, Vec::<(u64, f64)>::new());
        for (played, value) in (1..).zip(self.values(engine, &self.setup)?) {
            let Some(value) = value else { continue };
            (total, finished) = (total + value, finished + 1.0);
            let last = means.last().map_or(0, |(plays, _)| *plays);
            if played > last + last / 25 || played == self.plays {
                means.push((played, total / finished));
            }
        }
        let has_net = games::net(&*games::define(&self.setup)?).is_some();
        Ok(Followed { means, balance: has_net.then(|| self.balance(engine)).transpose()? })
    }
}

impl Course {
    fn values(&self, engine: &mut Engine, setup: &Setup) -> Result<Vec<Option<f64>>, Error> {
        let value = |outcome: Option<Outcome>| Some(outcome?.value()?.to_f64());
        Ok(engine.trace(setup, self.seed, self.plays)?.into_iter().map(value).collect())
    }

    fn balance(&self, engine: &mut Engine) -> Result<Chart, Error> {
        let net = self.setup.with_result("net");
        let mut balance = games::declaration(&net.game).house_start.unwrap_or(0) as f64;
        let mut balances = vec![balance];
        for won in self.values(engine, &net)? {
            balance -= won.unwrap_or_default();
            balances.push(balance);
        }
        let gain = self.with_theory.then(|| engine.mean(&net).ok()).flatten().map(|mean| -mean);
        let note = msg!("simulate-balance-note", count = self.plays);
        Ok(balance_chart(&balances, gain, Source::Simulated).noted(note))
    }
}
