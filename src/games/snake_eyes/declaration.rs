//! The settings, the two families of strategies, and the results.

use super::{PRESETS, Plan, SnakeEyes, die_label, read_weights, write_weights};
use chancelab_core::model::{
    Aim, Declaration, Error, Family, Kind, Named, OPTIMAL, ResultKind, Setting, Win,
};
use chancelab_core::msg;
use chancelab_core::text::Unit;
use std::rc::Rc;

pub const NAME: &str = "snake-eyes";
const HIGHEST_SCORE: i64 = 1_000_000;
/// The ranges of R in the IB assessment that this game comes from, for a turn and for whole games.
const TURN_ROLLS: u32 = 25;
const RACE_ROLLS: u32 = 15;
const MOST_TARGETS: u32 = 300;
const FEWEST_TARGETS: u32 = 20;
/// A sweep of whole games visits about goal × targets² states. This allows all of a goal of 200.
const RACE_STATES: u32 = 8_000_000;

pub fn declare() -> Declaration {
    let weights = Kind::List(|typed| Ok(write_weights(&read_weights(typed)?)));
    let score = Family {
        name: "score",
        label: msg!("snake-kind-score"),
        target: msg!("snake-axis-score"),
        noun: msg!("snake-noun-score"),
        letter: "S",
        allowed: 1..=HIGHEST_SCORE,
        usual: 19,
        describe: |target| Plan::Score(target as i32).label(),
    };
    let rolls = Family {
        name: "rolls",
        label: msg!("snake-kind-rolls"),
        target: msg!("snake-axis-rolls"),
        noun: msg!("snake-noun-rolls"),
        letter: "R",
        allowed: 1..=1_000,
        usual: 3,
        describe: |target| Plan::Rolls(target as u16).label(),
    };
    Declaration {
        name: NAME,
        title: msg!("nav-snake-eyes"),
        settings: vec![
            Setting::new("goal", msg!("snake-goal"), Kind::Whole(1..=HIGHEST_SCORE), "100"),
            Setting::new("dice", msg!("snake-dice"), Kind::Whole(1..=2), "2"),
            Setting {
                item: Some(|place| msg!("snake-weight-of", face = place + 1)),
                presets: PRESETS
                    .map(|(name, die)| Named::new(&write_weights(&die), die_label(Some(name))))
                    .into(),
                ..Setting::new("weights", msg!("snake-weights"), weights, "1,1,1,1,1,1")
            },
            Setting::new("stop-at-goal", msg!("snake-stop-at-goal"), Kind::Flag, "true"),
            Setting::new("opponent", msg!("snake-opponent"), Kind::Strategy, OPTIMAL),
        ],
        families: vec![score, rolls],
        house_start: None,
        describe: |set| Ok(Rc::new(SnakeEyes::new(set)?)),
    }
}

pub(super) fn results() -> [ResultKind; 3] {
    let score =
        ResultKind::new("turn-score", msg!("snake-result-turn-score"), Unit::Points, Aim::Maximise);
    let turns = ResultKind::new("turns", msg!("snake-result-turns"), Unit::Plain, Aim::Minimise);
    let win = ResultKind::new("win", msg!("snake-result-win"), Unit::Plain, Aim::Maximise);
    [
        score.won(Win::AboveZero, msg!("snake-chance-scores")),
        turns,
        win.won(Win::AtOne, msg!("coach-chance")),
    ]
}

/// Far enough to pass the best target, where that can be done quickly.
pub(super) fn last_target(
    game: &SnakeEyes,
    family: &Family,
    by: &ResultKind,
) -> Result<u32, Error> {
    let (goal, is_score) = (game.goal as u32, family.name == "score");
    if by.name != "turn-score" {
        return match (RACE_STATES / goal).isqrt() {
            ..FEWEST_TARGETS => Err(Error::TooLarge(msg!("snake-large-sweep", goal = goal))),
            affordable if is_score => Ok(goal.min(affordable)),
            _ => Ok(RACE_ROLLS),
        };
    }
    let break_even = game.dice.break_even().map_or(0.0, |total| total.to_f64());
    let (usual, best, most) = match is_score {
        true => (goal.max(FEWEST_TARGETS), break_even, MOST_TARGETS),
        false => (TURN_ROLLS, break_even / game.dice.mean().to_f64(), MOST_TARGETS / 5),
    };
    Ok(usual.max((best * 1.1 + 2.0) as u32).min(most))
}
