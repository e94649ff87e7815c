//! The sections that come from the rules alone.

use super::game::Subject;
use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, distribution_chart, distribution_table, moments};
use studies::data::follows_a_model;
use studies::data::{binomial, which_model, win_chance};
use studies::engine::Engine;
use studies::odds::Odds;
use studies::premise::Premise;
use studies::working;

/// The question that most teachers set: at least 3 wins in 5 plays.
const BINOMIAL: (u64, u64) = (5, 3);

pub fn distribution(engine: &mut Engine, subject: &Subject) -> Result<Vec<Block>, Error> {
    let (theory, variable) = (engine.theory_or_estimate(&subject.setup)?, &subject.result.label);
    let mut blocks = Vec::from_iter(subject.assumed_strategy());
    if theory.rows.is_empty() {
        blocks.push(Block::Note(msg!("report-mean-only")));
    } else {
        let premise = Premise::of(engine, &subject.setup);
        blocks.push(Block::Chart(premise.chart(distribution_chart(variable, &theory))));
        blocks.push(Block::Table(premise.table(distribution_table(variable, &theory))));
    }
    if theory.simulated.is_some() {
        return Ok(blocks);
    }
    let calculations = working::calculations(engine, &subject.setup);
    blocks.extend(calculations.unwrap_or_else(|error| vec![Block::Note(error.message())]));
    Ok(blocks)
}

pub fn expected_value(engine: &mut Engine, subject: &Subject) -> Result<Vec<Block>, Error> {
    let (mut blocks, premise) = (Vec::new(), Premise::of(engine, &subject.setup));
    let is_net = subject.net.as_ref() == Some(&subject.result);
    let working = moments(&*engine.theory_or_estimate(&subject.setup)?);
    if !is_net && !working.is_empty() {
        let variable = msg!("report-variable", variable = &subject.result.label);
        blocks.push(Block::Paragraph(premise.sentence(variable)));
        blocks.extend(working);
    }
    let Some(net) = &subject.net else { return Ok(blocks) };
    let theory = engine.theory_or_estimate(&subject.setup.with_result(&net.name))?;
    let bets = subject.definition.bets();
    let in_force = bets.iter().find(|bet| {
        bet.setup.has_same_rules(&subject.setup) && bet.setup.strategy == subject.setup.strategy
    });
    blocks.push(Block::Paragraph(match in_force {
        Some(bet) => msg!("report-variable-net-bet", bet = &bet.label),
        None => premise.sentence(msg!("report-variable-net")),
    }));
    if !is_net && !theory.rows.is_empty() {
        blocks.push(Block::Table(premise.table(distribution_table(&net.label, &theory))));
    }
    blocks.extend(moments(&theory));
    let odds = Odds::of(engine, &subject.setup)?;
    blocks.extend(odds.working());
    blocks.push(profit(&odds));
    blocks.extend((lessons::sections(&subject.setup.game).each_bet)(engine, &subject.setup)?);
    Ok(blocks)
}

fn profit(odds: &Odds) -> Block {
    let amount = |net| Some(odds.show_net(net, |it| Message::amount(it, odds.unit)));
    let (gain, [edge, returned]) =
        (odds.expected_loss(), odds.shares().map_or([None, None], |it| it.map(Some)));
    let facts = [
        (msg!("report-player-net"), amount(&odds.expected_net)),
        (msg!("report-house-profit"), amount(&gain)),
        (msg!("report-house-edge"), edge),
        (msg!("report-player-return"), returned),
    ];
    Block::Facts(facts.into_iter().filter_map(|(name, value)| Some((name, value?))).collect())
}

/// Which model the game follows, if any does, and the binomial working for its wins.
pub fn model(engine: &mut Engine, setup: &Setup) -> Result<Vec<Block>, Error> {
    let mut blocks = which_model(engine, setup)?;
    let is_matched = follows_a_model(&*engine.theory(setup)?);
    // Any result with two values is binomial with one trial, which says nothing.
    if engine.theory(setup)?.rows.len() <= 2 {
        blocks.clear();
    }
    blocks.retain(|block| {
        !matches!(block, Block::Table(_)) && (is_matched || !matches!(block, Block::Chart(_)))
    });
    if let Some(chance) = win_chance(engine, setup)? {
        let (plays, wins) = BINOMIAL;
        blocks.push(Block::Paragraph(msg!("report-binomial-example", plays = plays)));
        let is_kept =
            |it: &Block| matches!(it, Block::Lead(_) | Block::Formula(_) | Block::Table(_));
        blocks.extend(binomial(plays, &chance, wins)?.into_iter().filter(is_kept));
    }
    Ok(Premise::of(engine, setup).blocks(blocks))
}
