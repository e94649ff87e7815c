//! The computer as a player, moving slowly enough to follow.

use crate::engine::{Background, rng, use_task};
use crate::{host, ui};
use chancelab_core::model::Setup;
use chancelab_core::{msg, t};
use games::snake_eyes::{BANK, Plan, ROLL, Stage, Standing, Table};
use lessons::snake_eyes::match_setup;
use studies::coach::Advise;
use yew::prelude::*;

const PAUSE_MS: i32 = 900;
/// A longer match has more positions than the solver holds, which it takes long to find out.
const LONGEST_SOLVED: i32 = 150;

#[derive(Clone, Copy, PartialEq)]
enum Intent {
    Wait,
    Move(usize),
    AskSolver(Standing),
}

#[derive(PartialEq, Properties)]
struct ComputerProps {
    /// The match to solve, for a computer that plays as well as possible.
    solved: Option<Setup>,
    intent: Intent,
    /// It plays its best by banking at this total, where the match cannot be solved.
    fallback: Option<i32>,
    goal: i32,
    /// Tells one move from the next, when both are the same.
    step: usize,
    on_move: Callback<usize>,
}

pub fn player(setup: &Setup, table: &Table, on_move: Callback<usize>) -> Html {
    let player = table.player();
    let intent = match (player.computer, table.stage()) {
        (None, _) | (_, Stage::Over) => Intent::Wait,
        (_, Stage::Rolling) => Intent::Move(ROLL),
        (Some(Plan::Optimal), _) => {
            let other_bank = table.players[1 - table.current].standing().bank;
            Intent::AskSolver(Standing { player: table.current, other_bank, ..player.standing() })
        }
        _ => player.play.automatic(&mut rng()).ok().flatten().map_or(Intent::Wait, Intent::Move),
    };
    let is_optimal = table.game.opponent == Plan::Optimal;
    let goal = table.game.goal;
    let solved = (is_optimal && goal <= LONGEST_SOLVED)
        .then(|| match_setup(setup, Plan::Optimal, Plan::Optimal));
    let break_even =
        table.game.dice.break_even().and_then(|total| total.ceil().to_i64()?.try_into().ok());
    let fallback = is_optimal.then(|| break_even.unwrap_or(goal).clamp(1, goal));
    html! { <Computer {solved} {intent} {fallback} {goal} step={table.history.len()} {on_move} /> }
}

#[component]
fn Computer(props: &ComputerProps) -> Html {
    let ask = |states| props.solved.clone().map(|setup| Advise { setup, states });
    // Solving starts at once, while the student takes the first turn.
    let solving = use_task(ask(Vec::new()));
    let advice = use_task(match props.intent {
        Intent::AskSolver(now) if solving.output.is_some() => ask(vec![now.state().to_vec()]),
        _ => None,
    });
    let is_unsolved = props.solved.is_none() || solving.error.is_some() || advice.error.is_some();
    let fallback = props.fallback.filter(|_| is_unsolved);
    let chosen = match props.intent {
        Intent::Wait => None,
        Intent::AskSolver(now) if let Some(target) = fallback => {
            Some(if now.total >= target || now.bank + now.total >= props.goal {
                BANK
            } else {
                ROLL
            })
        }
        Intent::Move(chosen) => Some(chosen),
        Intent::AskSolver(_) => advice.output.as_ref().and_then(|all| Some(all.first()?.best)),
    };
    let on_move = props.on_move.clone();
    use_effect_with((chosen, props.step), move |&(chosen, _)| {
        let moving = chosen.map(|chosen| {
            Background::spawn(async move {
                host::sleep(PAUSE_MS).await;
                on_move.emit(chosen);
            })
        });
        move || drop(moving)
    });
    match fallback {
        Some(target) => ui::note(&msg!("snake-computer-fallback", target = target)),
        None if solving.busy => ui::progress(t!("snake-solving"), solving.progress),
        None => Html::default(),
    }
}
