//! The computer as a player, moving slowly enough to follow.

use crate::games::snake_eyes::{Plan, ROLL, Stage, Standing, Table};
use crate::lessons::snake_eyes::match_setup;
use crate::model::Setup;
use crate::studies::coach::Advise;
use crate::t;
use crate::web::engine::{Background, rng, use_task};
use crate::web::{host, ui};
use yew::prelude::*;

const PAUSE_MS: i32 = 900;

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
    let solved = is_optimal.then(|| match_setup(setup, Plan::Optimal, Plan::Optimal));
    html! { <Computer {solved} {intent} step={table.history.len()} {on_move} /> }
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
    let chosen = match props.intent {
        Intent::Wait => None,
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
    match solving.error.as_ref().or(advice.error.as_ref()) {
        Some(error) => ui::error(&error.message()),
        None if solving.busy => ui::progress(t!("snake-solving"), solving.progress),
        None => Html::default(),
    }
}
