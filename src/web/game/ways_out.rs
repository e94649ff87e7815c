//! What a student can do when a game has no answer, or none yet.

use super::{GameProps, link};
use crate::engine::TaskState;
use crate::route::Tab;
use crate::ui::{self, Later};
use chancelab_core::model::{Error, Named, OPTIMAL, Setup};
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use language::syntax::RANDOM;
use studies::engine::bare_cause;
use yew::prelude::*;

/// A game that is only too large is no mistake, and gets another way to play it. Anything else gets
/// the place where it can be put right.
pub fn trouble(game: &GameProps, error: &Error) -> Html {
    let usual = Setup::named(&game.setup.game);
    let way_out = match error {
        _ if let Some(offer) = without_best_play(game, error) => return offer,
        Error::TooLarge(cause) => {
            let simulate = link(game, Tab::Simulate, t!("design-simulate"));
            return html! { <>{ ui::note(&msg!("design-too-large")) }{ simulate }{ why(cause) }</> };
        }
        _ if game.setup.rules.is_some() => link(game, Tab::Design, t!("design-go-fix")),
        _ => ui::button_if(
            !game.locked,
            t!("strategy-reset"),
            game.on_change.reform(move |()| usual.clone()),
        ),
    };
    html! { <>{ ui::error(&error.message()) }{ way_out }</> }
}

/// `None` unless it is best play that is out of reach.
pub fn without_best_play(game: &GameProps, error: &Error) -> Option<Html> {
    let Error::TooLarge(cause) = error else { return None };
    let others = other_strategies(game, t!("design-no-best-play"))?;
    Some(html! { <>{ others }{ why(cause) }</> })
}

/// Best play has no first estimate, so a long wait for it offers the strategies that do.
pub fn meanwhile<Output>(game: &GameProps, task: &TaskState<Output>) -> Html {
    let is_waiting = task.busy && !task.is_early;
    let others = is_waiting.then(|| other_strategies(game, t!("design-awaiting-best-play")));
    // Each change of the rules starts the wait again.
    let key = game.setup.rules.clone().unwrap_or_default();
    html! { if let Some(Some(others)) = others { <Later {key}>{ others }</Later> } }
}

fn why(refusal: &Message) -> Html {
    html! { <p class="hint">{ ui::prose(bare_cause(refusal).unwrap_or(refusal)) }</p> }
}

/// The game's named strategies and random play, if it is set to best play.
fn other_strategies(game: &GameProps, lead: String) -> Option<Html> {
    let setup = &game.setup;
    let mut offered = games::describe(setup).ok().filter(|_| setup.rules.is_some())?.strategies();
    let is_best = setup.strategy.as_ref().unwrap_or(&offered.first()?.name) == OPTIMAL;
    offered.retain(|it| it.name != OPTIMAL);
    offered.push(Named::new(RANDOM, msg!("rules-at-random")));
    let button = |Named { name, label }: Named| {
        let chosen = language::without_best_play(setup, &name);
        ui::button(label.to_string(), game.on_change.reform(move |()| chosen.clone()))
    };
    is_best.then(|| html! {
        <div class="stack"><p>{ lead }</p><div class="row">{ for offered.into_iter().map(button) }</div></div>
    })
}
