//! "Try it first": the numbers of a game to work out, with what each common slip would give.

use super::slips::misread;
use crate::worksheet::Topic;
use crate::worksheet::{Exercise, Kind, Slip};
use chancelab_core::math::{Fraction, Quantity, choose};
use chancelab_core::model::{Error, Outcome, Row, Setup, Theory};
use chancelab_core::msg;
use chancelab_core::stats::binomial_row;
use chancelab_core::text::Message;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use studies::data::win_chance;
use studies::engine::{Engine, Task};
use studies::odds::Odds;

/// Of a longer distribution, only the likeliest few rows are asked for.
const MOST_ROWS: usize = 20;
const LIKELIEST_ROWS: usize = 6;
const PLAYS: u64 = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercises(pub Setup, pub Topic);

impl Task for Exercises {
    /// What the student needs to be told first, then the exercises.
    type Output = (Vec<Message>, Vec<Exercise>);

    fn run(self, engine: &mut Engine) -> Result<Self::Output, Error> {
        let setup = Setup { result: None, ..self.0 };
        language::require_answers(&setup, false)?;
        let (mut notes, exercises) = match self.1 {
            Topic::Theory => theory(engine, &setup)?,
            Topic::Binomial => binomial(engine, &setup)?,
        };
        let game = games::describe(&setup)?;
        if setup.game == "three-dice" {
            let counters = setup.set.get("counters").map_or("10", String::as_str);
            notes.push(msg!("worksheet-try-counters", counters = counters));
        }
        let chosen = games::strategy_label(&*game, &setup);
        notes.extend(chosen.map(|strategy| msg!("worksheet-try-strategy", strategy = strategy)));
        Ok((notes, exercises))
    }
}

type Slips = Vec<(Slip, Quantity)>;

fn exercise(id: String, label: Message, kind: Kind, answer: &Quantity, slips: Slips) -> Exercise {
    Exercise { id, label, kind, answer: answer.clone(), slips }
}

fn negated(quantity: &Quantity) -> Quantity {
    Quantity::from(Fraction::ZERO).minus(quantity)
}

fn share(count: usize) -> Quantity {
    Fraction::new(1, count.max(1) as u64).into()
}

fn theory(engine: &mut Engine, setup: &Setup) -> Result<(Vec<Message>, Vec<Exercise>), Error> {
    let result = games::result(games::describe(setup)?.as_ref(), None)?;
    let theory = engine.theory(setup)?;
    let versions = misread(setup).into_iter().filter(|(slip, _)| *slip != Slip::StakeRule);
    let versions: Vec<_> = versions
        .filter_map(|(slip, version)| Some((slip, engine.theory(&version).ok()?)))
        .collect();
    let mut notes = vec![msg!("worksheet-try-variable", variable = &result.label)];
    let mut rows: Vec<&Row> = theory.rows.iter().collect();
    if rows.len() > MOST_ROWS || theory.tail > 0.0 {
        rows.sort_by(|one, other| other.probability.float.total_cmp(&one.probability.float));
        rows.truncate(LIKELIEST_ROWS);
        rows.sort_by_key(|row| &row.outcome);
        notes.push(msg!("worksheet-try-some-rows"));
    }
    let probability = |row: &Row| {
        let mut slips: Slips = Vec::new();
        for (slip, version) in &versions {
            let alike = version.rows.iter().find(|other| other.outcome == row.outcome);
            slips.extend(alike.map(|alike| (*slip, alike.probability.clone())));
        }
        slips.push((Slip::EquallyLikely, share(theory.rows.len())));
        let id = match &row.outcome {
            Outcome::Category { rank, .. } => format!("category {rank}"),
            other => format!("p {}", other.value().cloned().unwrap_or_default()),
        };
        let label = msg!("worksheet-try-probability", value = row.outcome.label());
        exercise(id, label, Kind::Probability, &row.probability, slips)
    };
    let mut exercises: Vec<_> = rows.into_iter().map(probability).collect();
    if let Some(mean) = theory.mean.as_ref().filter(|_| result.name != "net") {
        let values = theory.rows.iter().filter_map(|row| row.outcome.value().cloned());
        let flat = Quantity::from(values.sum::<Fraction>()).times(&share(theory.rows.len()));
        let slips = vec![(Slip::EquallyLikely, flat)];
        exercises.push(exercise(
            "mean".into(),
            msg!("worksheet-try-mean"),
            Kind::Amount,
            mean,
            slips,
        ));
    }
    exercises.extend(money(engine, setup)?);
    Ok((notes, exercises))
}

/// The expected net if every value of the result were as likely as every other.
fn flat_net(joint: &Theory) -> Quantity {
    let mut by_result: BTreeMap<&Outcome, Vec<(Quantity, &Quantity)>> = BTreeMap::new();
    for row in &joint.rows {
        if let Outcome::Paired(result, net) = &row.outcome {
            by_result.entry(result).or_default().push((net.clone().into(), &row.probability));
        }
    }
    let means = by_result.values().filter_map(|nets| {
        let total: Quantity = nets.iter().map(|(net, chance)| net.times(chance)).sum();
        total.over(&nets.iter().map(|(_, chance)| (*chance).clone()).sum())
    });
    means.sum::<Quantity>().times(&share(by_result.len()))
}

fn money(engine: &mut Engine, setup: &Setup) -> Result<Vec<Exercise>, Error> {
    let Some(odds) = Odds::if_any(engine, setup)? else { return Ok(Vec::new()) };
    let mut nets = vec![(Slip::Sign, negated(&odds.expected_net))];
    nets.extend(
        odds.expected_stake
            .iter()
            .map(|stake| (Slip::CostForgotten, odds.expected_net.plus(stake))),
    );
    for (slip, version) in misread(setup) {
        let theory = engine.theory(&version.with_result("net")).ok();
        nets.extend(theory.and_then(|theory| theory.mean.clone()).map(|mean| (slip, mean)));
    }
    // The prizes alone, leaving out a returned stake as well as the cost.
    let prizes = engine.theory(&setup.with_result("payout")).ok();
    nets.extend(
        prizes.and_then(|prizes| prizes.mean.clone()).map(|mean| (Slip::CostForgotten, mean)),
    );
    nets.extend(engine.theory_with_net(setup).map(|joint| (Slip::EquallyLikely, flat_net(&joint))));
    let label = msg!("worksheet-try-net");
    let mut exercises =
        vec![exercise("net".into(), label, Kind::Amount, &odds.expected_net, nets.clone())];
    if let (Some(edge), Some(stake)) = (odds.house_edge(), &odds.expected_stake) {
        let mut slips = vec![(Slip::ReturnForEdge, Quantity::from(Fraction::ONE).minus(&edge))];
        slips
            .extend(nets.iter().filter_map(|(slip, net)| Some((*slip, negated(net).over(stake)?))));
        slips.push((Slip::NotPerStake, negated(&odds.expected_net)));
        exercises.push(exercise(
            "edge".into(),
            msg!("worksheet-edge"),
            Kind::Percentage,
            &edge,
            slips,
        ));
    }
    Ok(exercises)
}

fn binomial(engine: &mut Engine, setup: &Setup) -> Result<(Vec<Message>, Vec<Exercise>), Error> {
    let chance =
        win_chance(engine, setup)?.ok_or_else(|| Error::Refused(msg!("worksheet-try-no-wins")))?;
    let table = binomial_row(PLAYS, &chance);
    let mut chances: Slips = Vec::new();
    for (slip, version) in misread(setup) {
        chances.extend(win_chance(engine, &version).ok().flatten().map(|chance| (slip, chance)));
    }
    if setup.game == "three-dice" {
        chances.push((Slip::EquallyLikely, share(games::three_dice::SUMS.count())));
    }
    chances.push((Slip::WinsForLosses, Quantity::from(Fraction::ONE).minus(&chance)));
    let row = |wins: usize| {
        let orders = Fraction::from(choose(PLAYS, wins as u64));
        let mut slips =
            vec![(Slip::OrdersForgotten, table[wins].times(&(Fraction::ONE / orders).into()))];
        slips.extend(
            chances.iter().map(|(slip, other)| (*slip, binomial_row(PLAYS, other)[wins].clone())),
        );
        slips.extend(
            [&table[..=wins], &table[wins..]]
                .map(|rows| (Slip::Cumulative, rows.iter().cloned().sum())),
        );
        let label = msg!("worksheet-try-wins", count = wins);
        exercise(format!("wins {wins}"), label, Kind::Probability, &table[wins], slips)
    };
    let rows: Vec<_> = (0..table.len()).map(row).collect();
    let first =
        exercise("win".into(), msg!("worksheet-try-win"), Kind::Probability, &chance, chances);
    Ok((vec![msg!("worksheet-try-win-means")], [vec![first], rows].concat()))
}
