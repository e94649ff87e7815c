//! The odds on the poster for game day.

use super::paytable::bets;
use crate::design::{Wager, prize_list, prize_names};
use crate::engine::{Engine, Task};
use crate::premise::Premise;
use crate::rough::{Margin, chance_and_odds};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Error, Outcome, ResultKind, Setup, Theory};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, Source, Table};
use language::syntax::{Rules, WIN};
use serde::{Deserialize, Serialize};

/// A longer list of outcomes would not fit on the page.
const MOST_ROWS: usize = 24;
/// More rows of bets against prizes would leave the rules too small.
const MOST_PRIZE_ROWS: usize = 12;

/// The odds of each bet and each prize, or else of each outcome.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Poster(pub Setup);

impl Task for Poster {
    const ESTIMATES: bool = true;

    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let definition = games::define(&self.0)?;
        let net = games::result(definition.as_ref(), Some("net"));
        let result = net
            .clone()
            .or_else(|_| games::result(definition.as_ref(), self.0.result.as_deref()))?;
        let wagers =
            if self.0.rules.is_some() { Wager::each(engine, &self.0)? } else { Vec::new() };
        if !wagers.is_empty() {
            let rules = language::as_set(&self.0)?;
            let premise = if rules.has_only_a_bet() {
                Premise::default()
            } else {
                Premise::unsolved(&self.0)
            };
            return Ok(premise.blocks(odds_of_wagers(&wagers, &rules)));
        }
        let premise = Premise::of(engine, &self.0);
        match net {
            Ok(_)
                if self.0.rules.is_some()
                    && let Some(prizes) = odds_of_prizes(engine, &self.0) =>
            {
                Ok(premise.blocks(prizes))
            }
            Ok(net) if !definition.bets().is_empty() => odds_of_bets(engine, &self.0, &net),
            _ => odds_of_outcomes(engine, &self.0, &result).map(|odds| premise.blocks(odds)),
        }
    }
}

/// Each bet against each prize, or else its chance of any profit if that would be too long.
fn odds_of_wagers(wagers: &[Wager], rules: &Rules) -> Vec<Block> {
    let mut rows = Vec::new();
    for wager in wagers {
        let mut name = wager.name(rules).capitalised();
        let prizes = prize_names(rules).into_iter().zip(&wager.prizes);
        for (cause, prize) in prizes.filter(|(_, it)| it.chance.float > 0.0) {
            let amount =
                prize.amount.clone().map_or("–".into(), |it| Message::Amount(it, rules.unit));
            let [chance, odds] = chance_and_odds(&prize.chance, prize.simulated);
            rows.push(vec![std::mem::take(&mut name), cause.capitalised(), amount, chance, odds]);
        }
    }
    let mut columns =
        vec![msg!("data-bet"), msg!("report-won-for"), msg!("working-prize"), msg!("data-chance")];
    let is_fixed = wagers.iter().flat_map(|it| &it.prizes).all(|it| it.amount.is_some());
    if rows.len() > MOST_PRIZE_ROWS || !is_fixed {
        columns = vec![msg!("data-bet"), msg!("design-chance-ahead")];
        let row = |wager: &Wager| {
            let [chance, odds] = chance_and_odds(&wager.odds.ahead(), wager.odds.net.simulated);
            vec![wager.name(rules).capitalised(), chance, odds]
        };
        rows = wagers.iter().map(row).collect();
    }
    columns.push(msg!("data-odds-against"));
    vec![Block::Table(
        Table::new(msg!("poster-prizes"), columns, rows).sourced(Source::of(&wagers[0].odds.net)),
    )]
}

/// `None` unless the game has a short list of prizes.
fn odds_of_prizes(engine: &Engine, setup: &Setup) -> Option<Vec<Block>> {
    let prizes =
        prize_list(engine, setup).ok().filter(|all| (1..=MOST_ROWS).contains(&all.len()))?;
    let row = |[prize, cause, chance, odds]: [Message; 4]| {
        prize.is_simple().then(|| vec![cause.capitalised(), prize, chance, odds])
    };
    let columns = vec![
        msg!("report-won-for"),
        msg!("working-prize"),
        msg!("data-chance"),
        msg!("data-odds-against"),
    ];
    let table = Table::new(
        msg!("poster-prizes"),
        columns,
        prizes.into_iter().map(row).collect::<Option<_>>()?,
    );
    Some(vec![Block::Table(table)])
}

fn odds_of_bets(engine: &mut Engine, setup: &Setup, net: &ResultKind) -> Result<Vec<Block>, Error> {
    let columns = vec![
        msg!("data-bet"),
        msg!("data-best-net"),
        msg!("data-win-chance"),
        msg!("data-odds-against"),
        msg!("data-average-net"),
    ];
    let mut table = Table::new(msg!("data-odds-table"), columns, Vec::new());
    for bet in bets(setup)? {
        let theory = engine.theory_or_estimate(&bet.setup.with_result("net"))?;
        let best =
            theory.rows.last().and_then(|row| row.outcome.value()).filter(|_| theory.tail == 0.0);
        let best = best.map_or("–".into(), |best| Message::Amount(best.clone(), net.unit));
        let [chance, odds] =
            chance_and_odds(&theory.chance(|net| *net > Fraction::ZERO), theory.simulated);
        table.rows.push(vec![bet.label, best, chance, odds, average(&theory, net)]);
        table = table.sourced(Source::of(&theory));
    }
    Ok(vec![Block::Table(table)])
}

fn odds_of_outcomes(
    engine: &mut Engine,
    setup: &Setup,
    result: &ResultKind,
) -> Result<Vec<Block>, Error> {
    let theory = engine.theory_or_estimate(&setup.with_result(&result.name))?;
    let run = theory.rows.len().div_ceil(MOST_ROWS).max(1);
    let is_won_or_lost = result.name == WIN;
    let label = |outcome: &Outcome| match outcome.value() {
        Some(value) if is_won_or_lost && value.is_zero() => msg!("board-tree-lose"),
        Some(_) if is_won_or_lost => msg!("board-tree-win"),
        Some(value) => Message::Amount(value.clone(), result.unit),
        None => outcome.label(),
    };
    let rows = theory.rows.chunks(run).map(|rows| {
        let name = match rows {
            [first, .., last] => {
                msg!("data-cell-range", first = label(&first.outcome), last = label(&last.outcome))
            }
            _ => label(&rows[0].outcome),
        };
        let share = rows.iter().map(|row| row.probability.clone()).sum();
        let [chance, odds] = chance_and_odds(&share, theory.simulated);
        vec![name, chance, odds]
    });
    let heading = if is_won_or_lost { msg!("prose-when-column") } else { result.label.clone() };
    let columns = vec![heading, msg!("data-chance"), msg!("data-odds-against")];
    let table =
        Table::new(msg!("data-odds-table"), columns, rows.collect()).sourced(Source::of(&theory));
    let mean =
        msg!("data-poster-average", variable = &result.label, amount = average(&theory, result));
    Ok([Block::Table(table)]
        .into_iter()
        .chain((!is_won_or_lost).then_some(Block::Paragraph(mean)))
        .collect())
}

fn average(theory: &Theory, result: &ResultKind) -> Message {
    let show = |mean| Margin::of_mean(theory).show(mean, |mean| Message::amount(mean, result.unit));
    theory.mean.as_ref().map_or("–".into(), show)
}
