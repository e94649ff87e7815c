//! The IB assessment's own comparisons: a turn beside a race, four dice, and its estimate of turns.

use crate::chart::{Block, Ink, Series, Shape, Table, fraction_and_decimal};
use crate::engine::Engine;
use crate::games::snake_eyes::{NAME, PRESETS, Plan, SnakeEyes, die_label};
use crate::math::Fraction;
use crate::model::{Error, Setup};
use crate::msg;
use crate::studies::sweep::{Sweep, Vary};
use crate::studies::theory::distribution;
use crate::text::Message;

/// The places of a family and of two criteria among the game's.
pub const SCORE: usize = 0;
pub const BY_SCORE: usize = 0;
const BY_TURNS: usize = 2;

pub fn sweep(
    setup: &Setup,
    family: usize,
    criterion: usize,
    progress: &dyn Fn(f64),
) -> Result<Sweep, Error> {
    Vary { setup: setup.clone(), family, criterion }.sweep(progress)
}

pub fn theory(engine: &mut Engine, setup: &Setup) -> Result<Vec<Block>, Error> {
    let (game, plan) = (SnakeEyes::new(&setup.set)?, Plan::of(setup)?);
    let turn = engine.theory(&setup.with_result("turn-score"))?;
    let risk = Message::chance_of(&turn.chance(Fraction::is_zero));
    let mut blocks = vec![Block::Paragraph(msg!(
        "snake-theory-turn",
        plan = plan.label(),
        mean = turn.average(),
        risk = risk
    ))];
    match engine.theory(&setup.with_result("turns")) {
        Ok(race) => {
            let (turns, estimate) = (race.average(), f64::from(game.goal) / turn.average());
            blocks.push(Block::Paragraph(msg!(
                "snake-theory-race",
                goal = game.goal,
                turns = turns,
                estimate = estimate
            )));
            if setup.result.as_deref() != Some("turns") {
                blocks.extend(distribution(&msg!("snake-result-turns"), &race));
            }
        }
        Err(error) => blocks.push(Block::Warning(error.message())),
    }
    Ok(blocks)
}

pub fn estimate(engine: &Engine, setup: &Setup, family: usize) -> Result<Vec<Block>, Error> {
    let goal = SnakeEyes::new(&setup.set)?.goal;
    let turns = sweep(setup, family, BY_TURNS, &|share| engine.progress(share))?;
    let highest = turns.points.iter().map(|point| point.1).fold(0.0, f64::max);
    let scores =
        sweep(setup, family, BY_SCORE, &|_| ())?.points.into_iter().take(turns.points.len());
    let estimates = scores.map(|(target, score)| (target as f64, f64::from(goal) / score));
    let estimates = estimates.filter(|(_, turns)| *turns <= 2.0 * highest);
    let curve =
        Series::new(msg!("snake-estimate", goal = goal), Shape::Line, Ink::Nth(2), estimates);
    Ok(vec![Block::Lead(turns.lead()), Block::Chart(turns.chart(&[]).with(curve))])
}

pub fn four_dice(
    engine: &Engine,
    setup: &Setup,
    family: usize,
    criterion: usize,
) -> Result<Vec<Block>, Error> {
    let mut all = PRESETS.map(|(name, _)| setup.with("weights", name)).to_vec();
    all.extend(SnakeEyes::new(&setup.set)?.dice.preset().is_none().then(|| setup.clone()));
    let mut sweeps = Vec::new();
    for (done, setup) in all.iter().enumerate() {
        let progress = |share| engine.progress((done as f64 + share) / all.len() as f64);
        sweeps.push(sweep(setup, family, criterion, &progress)?);
    }
    let (mut chart, by) = (sweeps[0].frame(&sweeps), &sweeps[0].criterion.label);
    let best = msg!("snake-best-target", letter = sweeps[0].of.family().letter);
    let columns = vec![msg!("snake-die"), msg!("snake-roll-mean"), best, by.clone()];
    let mut table =
        Table::new(msg!("snake-four-table", by = &sweeps[0].judge), columns, Vec::new());
    for (sweep, ink) in sweeps.iter().zip(0..) {
        let dice = SnakeEyes::new(&sweep.of.setup.set)?.dice;
        let (name, roll) = (die_label(dice.preset()), fraction_and_decimal(&dice.mean().into()));
        chart = chart.with(sweep.curve(name.clone(), Ink::Nth(ink)));
        table.rows.push(vec![name, roll, sweep.best_label(), sweep.best_value()]);
    }
    table.sources.clone_from(&chart.sources);
    Ok(vec![Block::Chart(chart), Block::Table(table)])
}

/// The IB assessment's printed figures are in the catalogue; the right ones are worked out here.
pub fn source_notes() -> Result<Vec<Block>, Error> {
    const THEIR_BEST: i64 = 19;
    let with =
        |die, criterion| sweep(&Setup::named(NAME).with("weights", die), SCORE, criterion, &|_| ());
    let [lower, centre, fair] = ["lower", "centre", "fair"].map(|die| with(die, BY_SCORE));
    let turns = with("fair", BY_TURNS)?;
    let [fewest, theirs] =
        [turns.best[0], THEIR_BEST].map(|target| Message::decimal(turns.at(target), 4));
    let estimate = Message::decimal(100.0 / fair?.at(THEIR_BEST), 2);
    let notes = vec![
        msg!("snake-note-targets", lower = lower?.best_label(), centre = centre?.best_label()),
        msg!("snake-note-turns", best = turns.best_label(), fewest = fewest, theirs = theirs),
        msg!(
            "snake-note-estimate",
            estimate = estimate,
            turns = Message::decimal(turns.at(THEIR_BEST), 2)
        ),
    ];
    Ok(vec![Block::Paragraph(msg!("snake-note-source")), Block::List(notes)])
}
