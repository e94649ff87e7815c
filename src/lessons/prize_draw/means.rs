//! Expected value and expected spend, and the rate between them.

use super::rate;
use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::{Message, Unit};
use chart::Source;
use games::prize_draw::Config;
use serde::{Deserialize, Serialize};
use studies::engine::{Engine, Task};

/// Over all the rounds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Means {
    pub value: f64,
    pub spend: f64,
}

impl Means {
    pub const SOURCE: Source = Source::Numerical(1e-9);

    pub fn of(engine: &Engine, setup: &Setup) -> Result<Self, Error> {
        Ok(Self {
            value: engine.mean(&setup.with_result("value"))?,
            spend: engine.mean(&setup.with_result("spend"))?,
        })
    }

    pub fn per_krw(self) -> Option<f64> {
        (self.spend > 0.0).then(|| self.value / self.spend)
    }

    pub(super) fn spend_message(self) -> Message {
        Message::amount(&self.spend.into(), Unit::Krw)
    }

    pub fn facts(self) -> Vec<(Message, Message)> {
        vec![
            (msg!("prize-expected-value"), self.value.into()),
            (msg!("prize-expected-spend"), self.spend_message()),
            (msg!("prize-per-krw"), rate(self.per_krw())),
        ]
    }

    pub(super) fn sentence(self, config: &Config) -> Message {
        let (count, spend) = (config.rounds, self.spend_message());
        match self.per_krw() {
            None => msg!("prize-lead-free", value = self.value),
            per_krw => msg!(
                "prize-lead",
                count = count,
                spend = spend,
                value = self.value,
                rate = rate(per_krw)
            ),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary(pub Setup);

impl Task for Summary {
    type Output = Means;

    fn run(self, engine: &mut Engine) -> Result<Means, Error> {
        Means::of(engine, &self.0)
    }
}
