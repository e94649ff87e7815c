//! The Simulate tab, which every game shares.

mod controls;
mod day;
mod findings;

pub use controls::ask_for_a_million;
pub use day::GameDayPanel;

use super::pickers;
use super::ways_out::without_best_play;
use crate::engine::{use_simulation, use_task};
use crate::{GameProps, figure, teacher, ui};
use chancelab_core::model::Tally;
use chancelab_core::{msg, t};
use chart::{Source, comparison_chart};
use controls::Controls;
use findings::Findings;
use studies::engine::bare_cause;
use studies::theory::Exact;
use yew::prelude::*;

#[component]
pub fn Simulate(game: &GameProps) -> Html {
    let setup = &game.setup;
    let (simulator, is_hidden) =
        (use_simulation(&game.scope, setup), teacher::use_hidden(&game.id));
    let theory = use_task((!is_hidden).then(|| Exact(setup.clone())));
    let premise = pickers::use_premise(setup);
    let result = games::result_of(setup).or_else(|_| games::result_of(&setup.without_choices()));
    let Ok((definition, result)) = games::describe(setup).and_then(|game| Ok((game, result?)))
    else {
        return Html::default();
    };
    let (latest, running) = (simulator.latest(), simulator.running());
    let (starter, stopper) = (simulator.clone(), simulator.clone());
    let finished = latest.as_ref().filter(|run| run.is_finished()).map(|run| (run.seed, run.plays));
    // Another result may be out of reach where best play is not.
    let unsolved = theory.error.clone().filter(|_| definition.results().first() == Some(&result));
    let offer = simulator.error().or(unsolved.filter(|_| latest.is_none() && !running));
    let offer = offer.and_then(|error| without_best_play(game, &error));
    let remark = simulator.error().map(|error| ui::error(&error.message())).or_else(|| {
        let cause = theory.error.as_ref()?.cause();
        Some(ui::note(&msg!("simulate-no-theory", cause = bare_cause(cause).unwrap_or(cause))))
    });
    let has_net = games::net(&*definition).is_some();
    html! {
        <div class="stack simulate">
            <Controls game={game.clone()} {running} {finished} on_stop={move |()| stopper.stop()}
                on_start={move |(seed, plays)| starter.start(seed, plays)}>
                if !game.locked { { pickers::both(game) } }
            </Controls>
            { remark.filter(|_| offer.is_none()) }
            if let Some(offer) = offer {
                <div class="stack findings">{ offer }</div>
            } else if let Some(run) = latest {
                <Findings game={game.id.clone()} {run} {running} {result} theory={theory.output} {is_hidden} />
            } else if running {
                { ui::progress(t!("simulate-starting"), None) }
            } else if let Some(theory) = theory.output.as_deref() {
                <div class="stack findings">
                    <p class="lead">{ t!("simulate-waiting") }</p>
                    { figure::chart(&premise.chart(comparison_chart(&result.label, Some(theory), &Tally::default(), Source::Simulated))) }
                </div>
            } else {
                { ui::empty(t!("simulate-empty")) }
            }
            if has_net && !is_hidden {
                { ui::details(t!("day-title"), html! { <GameDayPanel setup={setup.clone()} /> }) }
            }
        </div>
    }
}
