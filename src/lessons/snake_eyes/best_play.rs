//! Matches between two strategies, and the map of best play.

use crate::chart::{Axis, Block, Chart, Ink, Series, Shape, Source, Table};
use crate::engine::Engine;
use crate::exact::TOLERANCE;
use crate::games::snake_eyes::{Plan, SnakeEyes, Standing};
use crate::model::{Error, OPTIMAL, Setup};
use crate::msg;
use crate::text::Message;

/// A map has a cell for each bank and turn total.
const HIGHEST_MAPPED_GOAL: i32 = 1000;

/// The setup whose result is 1 when the player who goes first wins.
pub fn match_setup(setup: &Setup, first: Plan, second: Plan) -> Setup {
    setup.with("opponent", &second.to_string()).with_strategy(&first.to_string()).with_result("win")
}

pub fn head_to_head(
    engine: &mut Engine,
    setup: &Setup,
    names: [&str; 2],
) -> Result<Vec<Block>, Error> {
    let [one, other] = [Plan::read("strategy", names[0])?, Plan::read("opponent", names[1])?];
    let mut first_wins = |first, second| engine.theory(&match_setup(setup, first, second));
    let (leading, following) = (first_wins(one, other)?, first_wins(other, one)?);
    let chances = [leading.average(), 1.0 - following.average()];
    let chances = [chances[0], chances[1], chances[0].midpoint(chances[1])];
    let [first, second, overall] = chances.map(|chance| Message::percent(chance, 2));
    let lead = msg!("snake-duel-lead", one = one.label(), other = other.label())
        .with("first", first)
        .with("second", second);
    let players =
        [msg!("snake-duel-a", plan = one.label()), msg!("snake-duel-b", plan = other.label())];
    let orders =
        vec![msg!("snake-duel-a-first"), msg!("snake-duel-b-first"), msg!("snake-duel-toss")];
    let (title, who) = (msg!("snake-duel-title"), msg!("snake-duel-who"));
    let y = Axis::percent(msg!("coach-chance")).limited(0.0, 1.0);
    let mut chart = Chart::new(title.clone(), Axis::categories(who.clone(), orders.clone()), y)
        .sourced(Source::of(&leading))
        .sourced(Source::of(&following));
    for (name, ink) in players.iter().zip(0..) {
        let own = chances.map(|chance| if ink == 0 { chance } else { 1.0 - chance });
        let points = [0.0, 1.0, 2.0].into_iter().zip(own);
        chart = chart.with(Series::new(name.clone(), Shape::Bars, Ink::Nth(ink), points));
    }
    let rows = orders.into_iter().zip(chances).map(|(order, chance)| {
        vec![order, Message::decimal(chance, 6), Message::decimal(1.0 - chance, 6)]
    });
    let mut table = Table::new(title, [&[who], &players[..]].concat(), rows.collect());
    table.sources.clone_from(&chart.sources);
    let mut blocks = vec![Block::Lead(lead), Block::Chart(chart)];
    blocks.push(Block::Paragraph(msg!("snake-duel-overall", chance = overall)));
    if [one, other].contains(&Plan::Optimal) {
        blocks.push(Block::Note(msg!("snake-duel-optimal")));
    }
    blocks.push(Block::Details(msg!("snake-duel-figures"), vec![Block::Table(table)]));
    Ok(blocks)
}

pub fn map(
    engine: &mut Engine,
    setup: &Setup,
    opponent_bank: Option<i32>,
) -> Result<Vec<Block>, Error> {
    let game = SnakeEyes::new(&setup.set)?;
    if game.goal > HIGHEST_MAPPED_GOAL {
        return Err(Error::TooLarge(msg!("snake-large-map", most = HIGHEST_MAPPED_GOAL)));
    }
    let setup = match opponent_bank {
        Some(_) => match_setup(setup, Plan::Optimal, game.opponent),
        None => setup.with_strategy(OPTIMAL).with_result("turns"),
    };
    let solution = engine.solution(&setup)?;
    let best = |bank, total| {
        solution.best_move(&Standing::choosing(bank, opponent_bank.unwrap_or(0), total).state())
    };
    let column = |bank| (0..game.goal - bank).map(|total| best(bank, total)).collect();
    let columns: Vec<Vec<_>> = (0..game.goal).map(column).collect();
    let (lead, title) = match opponent_bank {
        None => {
            let turns = Message::decimal(engine.mean(&setup)?, 4);
            (msg!("snake-map-alone", goal = game.goal, turns = turns), msg!("snake-map-turns"))
        }
        Some(bank) => {
            let chance = Message::percent(engine.theory(&setup)?.average(), 4);
            let lead = msg!("snake-map-match", opponent = game.opponent.label(), chance = chance);
            (lead, msg!("snake-map-win", bank = bank))
        }
    };
    if columns.iter().flatten().all(Option::is_none) {
        return Ok(vec![Block::Lead(lead), Block::Note(msg!("snake-map-empty"))]);
    }
    let chart =
        Chart::new(title, Axis::linear(msg!("snake-your-bank")), Axis::linear(msg!("snake-total")))
            .map(&[msg!("snake-move-roll"), msg!("snake-move-bank")], &columns)
            .sourced(Source::Numerical(TOLERANCE))
            .noted(msg!("snake-map-note"));
    Ok(vec![Block::Lead(lead), Block::Chart(chart)])
}
