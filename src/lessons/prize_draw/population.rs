//! Many users who play by habit, simulated beside what theory expects of each.

use super::{rate, users_chart};
use crate::prize_draw::{Expected, Habits, User};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Aim, Episode, Error, Outcome, Setup, Tally};
use chancelab_core::msg;
use chancelab_core::stats::z_score;
use chancelab_core::text::{Message, Unit};
use chart::{Block, Source, Table};
use games::prize_draw::{Config, krw, worth};
use serde::{Deserialize, Serialize};
use studies::engine::{Engine, Task};

/// With fewer users the normal approximation behind the interval is not to be trusted.
const FEWEST_FOR_INTERVAL: u32 = 30;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Population {
    pub setup: Setup,
    pub habits: Habits,
    pub seed: u64,
}

/// What a population's run found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Crowd {
    /// All the value gained over all that was spent.
    pub per_krw: Option<f64>,
    /// Its 95% interval.
    pub interval: Option<(f64, f64)>,
    pub blocks: Vec<Block>,
}

impl Task for Population {
    type Output = Crowd;

    fn run(self, engine: &mut Engine) -> Result<Crowd, Error> {
        let config = Config::read(&self.setup.set)?;
        let user = User::new(&config, &self.habits)?;
        let (coin, expected) = (Fraction::from(user.coin()), user.expected());
        let episode = Episode::new(user, Aim::Maximise);
        let counted = engine.simulate_counters(&episode, self.seed, self.habits.users.into())?;
        let (mut values, mut spends, mut pairs) = (Tally::default(), Tally::default(), Vec::new());
        for ([wins, points, coins], count) in counted {
            let (value, spend) = (config.value(wins, points), &coin * Fraction::from(coins));
            pairs.push((value.to_f64(), spend.to_f64(), count as f64));
            values.add(Outcome::Number(value), count);
            spends.add(Outcome::Number(spend), count);
        }
        let ratio = |(value, spend): (Fraction, Fraction)| Some(value.over(&spend)?.to_f64());
        let per_krw = values.total().zip(spends.total()).and_then(ratio);
        let enough = per_krw.filter(|_| self.habits.users >= FEWEST_FOR_INTERVAL);
        let interval = enough.map(|per_krw| interval(per_krw, &pairs));
        let mut blocks = vec![
            Block::Lead(match interval {
                Some((low, high)) => msg!(
                    "prize-population-lead",
                    rate = rate(per_krw),
                    low = rate(Some(low)),
                    high = rate(Some(high))
                ),
                None if per_krw.is_some() => {
                    msg!("prize-population-few", rate = rate(per_krw), least = FEWEST_FOR_INTERVAL)
                }
                None => msg!("prize-population-idle"),
            }),
            Block::Chart(users_chart(
                msg!("prize-result-value"),
                &values,
                expected.map(|expected| expected.value),
            )),
            Block::Chart(users_chart(
                msg!("prize-spend-krw"),
                &spends,
                expected.map(|expected| expected.spend),
            )),
            Block::Table(self.table(&values, &spends, per_krw, expected)),
        ];
        blocks.extend(expected.is_none().then(|| Block::Note(msg!("prize-population-unsolved"))));
        Ok(Crowd { per_krw, interval, blocks })
    }
}

/// The delta method for a ratio of means, from each value, spend and number of users.
fn interval(ratio: f64, pairs: &[(f64, f64, f64)]) -> (f64, f64) {
    let (mut users, mut spent, mut squares) = (0.0, 0.0, 0.0);
    for (value, spend, count) in pairs {
        users += count;
        spent += spend * count;
        squares += (value - ratio * spend).powi(2) * count;
    }
    let margin = z_score(0.95) * (squares * users / (users - 1.0)).sqrt() / spent;
    ((ratio - margin).max(0.0), ratio + margin)
}

impl Population {
    fn table(
        &self,
        values: &Tally,
        spends: &Tally,
        per_krw: Option<f64>,
        expected: Option<Expected>,
    ) -> Table {
        let or_dash = |cell: Option<Message>| cell.unwrap_or_else(|| "–".into());
        let spend = |amount: f64| Message::amount(&amount.into(), Unit::Krw);
        let expected_rate = expected.filter(|one| one.spend > 0.0).map(|one| one.value / one.spend);
        let rows = [
            (
                msg!("prize-user-value"),
                values.mean().map(Message::from),
                expected.map(|one| one.value.into()),
            ),
            (
                msg!("prize-user-spend"),
                spends.mean().map(spend),
                expected.map(|one| spend(one.spend)),
            ),
            (msg!("prize-per-krw"), Some(rate(per_krw)), Some(rate(expected_rate))),
            (
                msg!("prize-all-spend"),
                spends.total().map(krw),
                expected.map(|one| spend(one.spend * f64::from(self.habits.users))),
            ),
            (
                msg!("prize-all-value"),
                values.total().map(worth),
                expected.map(|one| (one.value * f64::from(self.habits.users)).into()),
            ),
            (msg!("prize-user-entries"), None, expected.map(|one| one.entries.into())),
        ];
        let rows = rows.map(|(name, seen, due)| vec![name, or_dash(seen), or_dash(due)]);
        let columns = vec![msg!("prize-figure"), msg!("prize-simulated"), msg!("prize-expected")];
        let (users, rounds, seed) = (self.habits.users, self.habits.rounds, self.seed.to_string());
        Table::new(msg!("prize-population-table"), columns, rows.to_vec())
            .sourced(Source::Simulated)
            .sourced(Source::Numerical(Expected::TOLERANCE))
            .noted(msg!("prize-population-run", users = users, rounds = rounds, seed = seed))
    }
}
