//! What holds of plays whose choices nobody wrote down.

use super::observed::{Ending, Stretches};
use chancelab_core::model::{Next, Setup, State, Value};
use data::{DataSet, Payoff, Paytable, Record};
use std::collections::BTreeMap;

/// Each stretch takes an analysis, so choices in a longer or wider game are taken to matter.
const MOST_STRETCHES: usize = 200;
const MOST_CHOICES_IN_A_PLAY: usize = 6;

type Chances = BTreeMap<Value, f64>;

fn are_alike(one: &Chances, other: &Chances) -> bool {
    one.keys().eq(other.keys())
        && one.values().zip(other.values()).all(|(one, other)| (one - other).abs() <= 1e-9 * one)
}

fn chances_of(payoffs: &[Payoff]) -> Chances {
    let mut chances = Chances::new();
    for payoff in payoffs {
        *chances.entry(payoff.outcome.clone()).or_default() += payoff.probability;
    }
    chances
}

/// Whether the opening bet changes the chances of what was written down.
pub fn bets_matter(paytable: &Paytable) -> bool {
    let own = chances_of(&paytable.own);
    paytable.bets.iter().any(|(_, payoffs)| !are_alike(&chances_of(payoffs), &own))
}

/// Whether any way of choosing could change the chances of the setup's result.
pub fn choices_matter(setup: &Setup) -> bool {
    let open = Setup { strategy: None, ..setup.clone() };
    let Ok(episode) = games::episode_with(&open, |question| question.with_net = true) else {
        return true;
    };
    let (start, mut budget) = (episode.game.start(), MOST_STRETCHES);
    let mut stretches = Stretches::new(episode.game);
    however_chosen(&mut stretches, &start, MOST_CHOICES_IN_A_PLAY, &mut budget).is_none()
}

fn however_chosen(
    stretches: &mut Stretches,
    from: &State,
    depth: usize,
    budget: &mut usize,
) -> Option<Chances> {
    *budget = budget.checked_sub(1)?;
    let (game, mut chances) = (stretches.game.clone(), Chances::new());
    for (ending, (_, reached)) in stretches.from(from).ok()?.iter() {
        let onward = match ending {
            Ending::Over(value) => Chances::from([(value.clone(), 1.0)]),
            Ending::Choice(at) => {
                let Next::Choice { moves, .. } = game.next(at) else { return None };
                let mut each = (0..moves).map(|option| {
                    let after = game.apply(at, option).ok()?.state;
                    however_chosen(stretches, &after, depth.checked_sub(1)?, budget)
                });
                let first = each.next()??;
                each.all(|other| other.is_some_and(|it| are_alike(&it, &first))).then_some(first)?
            }
        };
        for (value, chance) in onward {
            *chances.entry(value).or_default() += reached.float * chance;
        }
    }
    Some(chances)
}

/// Where no two opening bets share an outcome, each outcome tells its bet.
pub fn with_evident_bets(set: &DataSet, paytable: &Paytable) -> DataSet {
    if paytable.has_stages || paytable.is_open || paytable.bets.len() < 2 {
        return set.clone();
    }
    let mut bets = BTreeMap::new();
    for (bet, payoffs) in &paytable.bets {
        if payoffs.iter().any(|it| *bets.entry(&it.outcome).or_insert(&bet.name) != &bet.name) {
            return set.clone();
        }
    }
    set.rewritten(|record| {
        let evident = || bets.get(&record.outcome).map(|&name| name.clone());
        Record { bet: record.bet.clone().or_else(evident), ..record.clone() }
    })
}
