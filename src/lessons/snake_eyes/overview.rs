//! The IB assessment's own comparisons: a turn beside a race, and its estimate of turns.

use chancelab_core::math::Fraction;
use chancelab_core::model::{Aim, Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, Ink, Series, Shape};
use games::snake_eyes::{NAME, Plan, SnakeEyes};
use studies::engine::Engine;
use studies::lab::{Curves, Inquiry, Study};
use studies::theory::distribution;

/// The place of a family among the game's.
pub const SCORE: usize = 0;
pub const BY_SCORE: &str = "turn-score";
const BY_TURNS: &str = "turns";

pub fn sweep(setup: &Setup, family: usize, result: &str) -> Study {
    let options = [("vary", games::declaration(NAME).families[family].name), ("result", result)];
    Study::new(&setup.without_choices(), Inquiry::Sweep, &options)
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

pub fn estimate(engine: &mut Engine, setup: &Setup, family: usize) -> Result<Vec<Block>, Error> {
    let goal = SnakeEyes::new(&setup.set)?.goal;
    let turns = sweep(setup, family, BY_TURNS).curves(engine)?;
    let (scores, spots) = (sweep(setup, family, BY_SCORE).curves(engine)?, &turns.all[0].spots);
    let highest = spots.iter().filter_map(|spot| spot.value()).fold(0.0, f64::max);
    let estimate =
        |at: &Fraction| Some((at.to_f64(), f64::from(goal) / scores.all[0].at(at.clone())?));
    let estimates = spots.iter().filter_map(|spot| estimate(&spot.at));
    let estimates = estimates.filter(|(_, turns)| *turns <= 2.0 * highest);
    let curve =
        Series::new(msg!("snake-estimate", goal = goal), Shape::Line, Ink::Nth(2), estimates);
    let lead = turns.lead(&turns.all[0]).map(Block::Lead);
    Ok(lead.into_iter().chain([Block::Chart(turns.chart(true).with(curve))]).collect())
}

/// The IB assessment's printed figures are in the catalogue; the right ones are worked out here.
pub fn source_notes(engine: &mut Engine) -> Result<Vec<Block>, Error> {
    const THEIR_BEST: i64 = 19;
    let mut with =
        |die, by| sweep(&Setup::named(NAME).with("weights", die), SCORE, by).curves(engine);
    let [lower, centre, fair] = ["lower", "centre", "fair"].map(|die| with(die, BY_SCORE));
    let turns = with("fair", BY_TURNS)?;
    let best = |curves: &Curves| curves.best_label(&curves.all[0]);
    let at_theirs = |curves: &Curves| curves.all[0].at(THEIR_BEST).unwrap_or_default();
    let fewest = turns.all[0].best(Aim::Minimise)[0].value().unwrap_or_default();
    let [fewest, theirs] = [fewest, at_theirs(&turns)].map(|turns| Message::decimal(turns, 4));
    let [estimate, true_turns] =
        [100.0 / at_theirs(&fair?), at_theirs(&turns)].map(|it| Message::decimal(it, 2));
    let notes = vec![
        msg!("snake-note-targets", lower = best(&lower?), centre = best(&centre?)),
        msg!("snake-note-turns", best = best(&turns), fewest = fewest, theirs = theirs),
        msg!("snake-note-estimate", estimate = estimate, turns = true_turns),
    ];
    Ok(vec![Block::Paragraph(msg!("snake-note-source")), Block::List(notes)])
}
