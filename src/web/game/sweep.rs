//! A criterion against the targets of each family of strategies.

use super::GameProps;
use super::trials::use_trials;
use crate::model::{Criterion, Tally};
use crate::studies::sweep::Vary;
use crate::text::Message;
use crate::web::engine::use_task;
use crate::web::{figure, ui};
use crate::{games, t};
use yew::prelude::*;

const PLAYS: [u64; 4] = [1_000, 10_000, 100_000, 1_000_000];

#[derive(Default)]
struct Judge(usize);

/// The place of the criterion that the student has chosen, the criterion, and its chooser.
#[hook]
pub fn use_criterion(game: &GameProps) -> (usize, Option<Criterion>, Html) {
    let chosen = ui::use_kept::<Judge>(&game.scope);
    let criteria = games::define(&game.setup).map(|it| it.criteria()).unwrap_or_default();
    let options =
        criteria.iter().enumerate().map(|(place, one)| (place.to_string(), one.label.to_string()));
    let on_change = chosen.callback(|chosen, place: String| chosen.0 = place.parse().unwrap_or(0));
    let place = chosen.get().0;
    (
        place,
        criteria.get(place).cloned(),
        ui::radios(t!("sweep-judge"), options.collect(), &place.to_string(), on_change),
    )
}

#[component]
pub fn Sweeps(game: &GameProps) -> Html {
    let ((criterion, by, chooser), plays) = (use_criterion(game), use_state(|| PLAYS[1]));
    let families = 0..games::declaration(&game.setup.game).families.len();
    let sweeps: Vec<_> = families
        .map(|family| Vary { setup: game.setup.without_choices(), family, criterion })
        .collect();
    let targets: Vec<_> = sweeps.iter().map(|sweep| sweep.trials().unwrap_or_default()).collect();
    let setups = targets.iter().flatten().map(|(_, setup)| setup.clone());
    let trials = use_trials(&format!("{}/sweep", game.scope), setups.collect());
    let mut tallies = trials.tallies().into_iter();
    let curve = |(sweep, targets): (Vary, &Vec<_>)| {
        html! { <Curve {sweep} tallies={tallies.by_ref().take(targets.len()).collect::<Vec<_>>()} /> }
    };
    let sizes = PLAYS.map(|plays| (plays.to_string(), Message::from(plays).worded())).to_vec();
    let on_plays = ui::setter(&plays).reform(|chosen: String| chosen.parse().unwrap_or(PLAYS[0]));
    html! {
        <>
            <div class="fields sweep-controls">
                { chooser }
                { by.map(|by| ui::select(by.plays.worded(), sizes, &plays.to_string(), on_plays)) }
                { trials.button(t!("sweep-simulate"), *plays) }
            </div>
            { trials.status() }
            <div class={(targets.len() > 1).then_some("split")}>{ for sweeps.into_iter().zip(&targets).map(curve) }</div>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct CurveProps {
    sweep: Vary,
    tallies: Vec<Tally>,
}

#[component]
fn Curve(props: &CurveProps) -> Html {
    let state = use_task(Some(props.sweep.clone()));
    let tallies = if state.output.is_some() { &props.tallies[..] } else { &[] };
    ui::task_view(&state, |sweep| figure::blocks(&sweep.blocks(tallies)))
}
