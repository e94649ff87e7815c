//! What all the rounds come to, how one can end, and what it takes to afford each item.

use super::Means;
use chancelab_core::math::{Fraction, NEARLY_CERTAIN, Quantity};
use chancelab_core::model::{Error, Setup, Theory};
use chancelab_core::msg;
use chancelab_core::text::{Message, Unit};
use chart::{Block, Source, Table};
use games::prize_draw::{Cap, Config, Haul, krw, points, worth};
use serde::{Deserialize, Serialize};
use studies::engine::{Engine, Task};

const MOST_ENDINGS: usize = 30;

/// The theory of a setup under its cap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Overview(pub Setup);

impl Task for Overview {
    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let (setup, config) = (&self.0, Config::read(&self.0.set)?);
        let cap = Cap::read(setup.strategy.as_deref())?;
        let means = Means::of(engine, setup)?;
        let mut blocks = vec![Block::Paragraph(means.sentence(&config))];
        let earned = engine.theory(&setup.with_result("points"))?;
        let mut facts = means.facts();
        facts.extend(
            earned.mean.iter().map(|mean| (msg!("prize-expected-points"), mean.float.into())),
        );
        blocks.extend([Block::Facts(facts), Block::Note(msg!("prize-exchange-rate"))]);
        let endings = cap.endings(&config);
        let tables = [endings_table(&config, &endings), reach_table(&config, &endings, &earned)];
        blocks.extend(
            [msg!("prize-endings"), msg!("prize-reach")]
                .into_iter()
                .zip(tables)
                .map(|(title, table)| Block::Details(title, vec![Block::Table(table)])),
        );
        blocks
            .extend((!earned.rows.is_empty()).then(|| Block::Paragraph(msg!("prize-convolution"))));
        Ok(blocks)
    }
}

fn ending(haul: Haul) -> Message {
    match haul {
        Haul { won: true, .. } => msg!("prize-end-won"),
        Haul { picks: 0, .. } => msg!("prize-end-lost"),
        Haul { picks, hits, .. } if picks > hits => msg!("prize-end-missed", count = hits),
        Haul { hits, .. } => msg!("prize-end-stopped", count = hits),
    }
}

fn endings_table(config: &Config, endings: &[(Haul, Fraction)]) -> Table {
    let row = |(haul, chance): &(Haul, Fraction)| {
        let fraction = (&Quantity::from(chance.clone())).into();
        let (points, spend) = (haul.points().into(), krw(config.spend(*haul)));
        vec![ending(*haul), fraction, Message::chance(chance.to_f64()), points, spend]
    };
    let columns = vec![
        msg!("prize-ending"),
        msg!("prize-probability"),
        msg!("prize-chance"),
        msg!("prize-result-points"),
        msg!("prize-result-spend"),
    ];
    let mean = |of: &dyn Fn(Haul) -> i64| -> Quantity {
        let terms = endings.iter().map(|(haul, chance)| chance * Fraction::from(of(*haul)));
        terms.sum::<Fraction>().into()
    };
    let spend = Message::amount(&mean(&|haul| config.spend(haul)), Unit::Krw);
    let points = chart::fraction_and_decimal(&mean(&Haul::points));
    let rows = endings.iter().take(MOST_ENDINGS).map(row).collect();
    let table = Table::new(msg!("prize-endings"), columns, rows)
        .total(vec![msg!("prize-round-mean"), "".into(), "".into(), points, spend])
        .sourced(Source::Exact);
    let rest: f64 = endings.iter().skip(MOST_ENDINGS).map(|(_, chance)| chance.to_f64()).sum();
    match rest > 0.0 {
        true => table.noted(msg!("prize-endings-rest", chance = Message::chance(rest))),
        false => table,
    }
}

/// The mean number of rounds that it takes to earn 0, 1, 2… `most` points.
fn rounds_to_earn(endings: &[(Haul, f64)], most: u32) -> Vec<f64> {
    let mut rounds = vec![0.0];
    for wanted in 1..=most as usize {
        let after = |haul: &Haul| rounds[wanted.saturating_sub(haul.points() as usize)];
        let later: f64 = endings.iter().map(|(haul, chance)| chance * after(haul)).sum();
        rounds.push(1.0 + later);
    }
    rounds
}

fn reach_table(config: &Config, endings: &[(Haul, Fraction)], earned: &Theory) -> Table {
    let endings: Vec<_> = endings.iter().map(|(haul, chance)| (*haul, chance.to_f64())).collect();
    let items = config.shop.items();
    let rounds = rounds_to_earn(&endings, items.last().map_or(0, |item| item.price));
    let spend: f64 = endings.iter().map(|(haul, chance)| chance * config.spend(*haul) as f64).sum();
    let most = endings.iter().map(|(haul, _)| haul.points()).max().unwrap_or(1);
    let reach = |price: u32| {
        let chance = earned.chance(|total| *total >= price.into()).float;
        if price <= config.rounds {
            msg!("prize-certain")
        } else if i64::from(price) > most * i64::from(config.rounds) {
            msg!("prize-impossible")
        } else if earned.rows.is_empty() {
            msg!("prize-simulate-it")
        } else if chance > 100.0 * earned.tail {
            Message::chance(chance.min(NEARLY_CERTAIN))
        } else {
            msg!("prize-under", chance = Message::chance((chance + earned.tail).max(1e-300)))
        }
    };
    let rows = items.iter().map(|item| {
        let rounds = rounds[item.price as usize];
        let cost = Message::amount(&(rounds * spend).round().into(), Unit::Krw);
        let rounds = Message::decimal(rounds, 2);
        vec![points(item.price), worth(item.value), reach(item.price), rounds, cost]
    });
    let columns = vec![
        msg!("prize-price"),
        msg!("prize-value"),
        msg!("prize-reach-within", count = config.rounds),
        msg!("prize-reach-rounds"),
        msg!("prize-reach-spend"),
    ];
    Table::new(msg!("prize-reach-table"), columns, rows.collect()).sourced(Means::SOURCE)
}
