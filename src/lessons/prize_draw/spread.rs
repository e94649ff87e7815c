//! How far one user's own value per KRW strays from what is expected.

use super::{Means, rate, users_chart};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Aim, Episode, Error, Outcome, Setup, Tally};
use chancelab_core::msg;
use chart::{Block, Source, Table};
use games::prize_draw::{Cap, Config, Measure, Rounds};
use serde::{Deserialize, Serialize};
use studies::engine::{Engine, Task};

const MOST_USERS: u64 = 10_000;
/// Fewer users are simulated where each plays so long that the rounds would pass this.
const MOST_ROUNDS_IN_ALL: u64 = 50_000_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub setup: Setup,
    pub seed: u64,
}

impl Spread {
    /// The own value per KRW of each simulated user who spent anything.
    pub fn ratios(&self, engine: &Engine, cap: Cap, users: u64) -> Result<Tally, Error> {
        let config = Config::read(&self.setup.set)?;
        let game = Rounds::new(&config, Measure::Everything);
        let episode = Episode::new(game, Aim::Maximise).seated(0, cap);
        // Each cap has users of its own.
        let seed = self.seed.wrapping_add(cap.0.into());
        let entries = Fraction::from(config.entry) * Fraction::from(config.rounds);
        let mut ratios = Tally::default();
        for ([wins, points, fees], count) in engine.simulate_counters(&episode, seed, users)? {
            let spend = &entries + Fraction::from(fees) * Fraction::from(config.pick_fee);
            if let Some(ratio) = config.value(wins, points).over(&spend) {
                ratios.add(Outcome::Number(ratio), count);
            }
        }
        Ok(ratios)
    }

    fn one_user_each(&self, engine: &Engine, config: &Config) -> Result<Table, Error> {
        let mut rows = Vec::new();
        for cap in config.caps().into_iter().filter(|cap| cap.0 <= 2 || cap.0 == config.winners) {
            let expected = Means::of(engine, &self.setup.with_strategy(&cap.name()))?.per_krw();
            let own = self.ratios(engine, cap, 1)?.mean();
            rows.push(vec![cap.label(config), rate(own), rate(expected)]);
        }
        let columns = vec![msg!("prize-strategy"), msg!("prize-one-user"), msg!("prize-expected")];
        Ok(Table::new(msg!("prize-one-user-each"), columns, rows)
            .sourced(Source::Simulated)
            .sourced(Means::SOURCE)
            .noted(msg!("prize-one-user-note", seed = self.seed.to_string())))
    }
}

impl Task for Spread {
    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let config = Config::read(&self.setup.set)?;
        let cap = Cap::read(self.setup.strategy.as_deref())?;
        let users = MOST_USERS.min(MOST_ROUNDS_IN_ALL / u64::from(config.rounds));
        let ratios = self.ratios(engine, cap, users)?;
        let Some(deviation) = ratios.standard_deviation() else {
            return Ok(vec![Block::Paragraph(msg!("prize-caps-free"))]);
        };
        let expected = Means::of(engine, &self.setup)?.per_krw();
        let sentence = msg!(
            "prize-spread-lead",
            users = ratios.finished(),
            expected = rate(expected),
            deviation = rate(Some(deviation))
        );
        Ok(vec![
            Block::Paragraph(sentence),
            Block::Chart(users_chart(msg!("prize-own-rate"), &ratios, expected)),
            Block::Table(self.one_user_each(engine, &config)?),
        ])
    }
}
