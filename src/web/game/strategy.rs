//! The Strategy tab: one study at a time.

use super::GameProps;
use super::compare::Compare;
use super::sweep::Sweeps;
use crate::web::{lessons, ui};
use crate::{games, t};
use yew::prelude::*;

/// Its name, and what it shows.
pub type Study = (String, Html);

#[derive(Default)]
struct Chosen(usize);

#[component]
pub fn Strategy(game: &GameProps) -> Html {
    let chosen = ui::use_kept::<Chosen>(&game.scope);
    let has_families = !games::declaration(&game.setup.game).families.is_empty();
    let sweeps = has_families.then(|| (t!("sweep-study"), html! { <Sweeps ..game.clone() /> }));
    let general =
        sweeps.into_iter().chain([(t!("strategy-compare"), html! { <Compare ..game.clone() /> })]);
    let studies = (lessons::of(&game.setup.game).studies)(game, general.collect());
    let shown = chosen.get().0.min(studies.len() - 1);
    let button = |(place, (name, _)): (usize, &Study)| {
        ui::toggle(
            place == shown,
            name.clone(),
            chosen.callback(move |chosen, ()| chosen.0 = place),
        )
    };
    html! {
        <>
            if studies.len() > 1 {
                <div class="row" role="group" aria-label={t!("strategy-studies")}>
                    { for studies.iter().enumerate().map(button) }
                </div>
            }
            <div><div key={shown} class="stack">{ studies[shown].1.clone() }</div></div>
        </>
    }
}
