//! The Theory tab: a result's distribution, then the working.

use super::{GameProps, pickers, trouble};
use crate::model::{OPTIMAL, Setup};
use crate::studies::theory::Distribution;
use crate::studies::working::Working;
use crate::web::engine::use_task;
use crate::web::{figure, lessons, ui};
use crate::{games, msg};
use yew::prelude::*;

#[component]
pub fn Theory(game: &GameProps) -> Html {
    let setup = &game.setup;
    let distribution = use_task(Some(Distribution(setup.clone())));
    let plays_for_net = games::define(setup)
        .is_ok_and(|it| games::net(&*it).is_some() && !it.strategies().is_empty());
    html! {
        <>
            <div class="fields">{ pickers::both(game) }</div>
            if plays_for_net && setup.strategy.as_deref().is_none_or(|name| name == OPTIMAL) {
                { ui::note(&msg!("design-played-best")) }
            }
            if let Some(error) = &distribution.error {
                { trouble(game, error) }
            } else {
                { ui::task_view(&distribution, |blocks| figure::blocks(blocks)) }
                { (lessons::of(&setup.game).theory)(game) }
                { figure::task_blocks(Working { setup: Setup { result: None, ..setup.clone() } }) }
            }
        </>
    }
}
