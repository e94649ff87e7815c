//! The Theory tab: a result's distribution, then the working.

use super::questions::Questions;
use super::{GameProps, meanwhile, pickers, trouble};
use crate::engine::use_task;
use crate::{figure, lessons, ui};
use chancelab_core::model::Setup;
use studies::odds::assumed;
use studies::theory::Distribution;
use studies::working::Working;
use yew::prelude::*;

#[component]
pub fn Theory(game: &GameProps) -> Html {
    let setup = &game.setup;
    let distribution = use_task(Some(Distribution(setup.clone())));
    html! {
        <>
            <div class="theory-head">
                <div class="stack">
                    if let Some(error) = &distribution.error {
                        { trouble(game, error) }
                    } else {
                        { meanwhile(game, &distribution) }
                        { ui::task_view(&distribution, |blocks| figure::blocks(blocks)) }
                    }
                </div>
                <div class="fields">
                    { pickers::both(game) }
                    { figure::blocks(assumed(setup).unwrap_or_default().as_slice()) }
                </div>
            </div>
            <Questions game={game.clone()} shows_answers=true />
            if distribution.error.is_none() {
                { (lessons::of(&setup.game).theory)(game) }
                { figure::task_blocks(Working { setup: Setup { result: None, ..setup.clone() } }) }
            }
        </>
    }
}
