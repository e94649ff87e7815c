//! Every strategy of a game, side by side.

use super::trials::use_trials;
use super::{GameProps, link, trouble};
use crate::model::{Named, Theory};
use crate::studies::strategies::{BestChoices, Standings};
use crate::t;
use crate::web::engine::use_task;
use crate::web::{Tab, figure, ui};
use yew::prelude::*;

/// Enough to tell means apart in their second decimal.
const GAMES: u64 = 10_000_000;

/// The strategies to chart, once the student has chosen.
#[derive(Default)]
struct Shown(Option<Vec<String>>);

#[component]
pub fn Compare(game: &GameProps) -> Html {
    let (chosen, setup) = (ui::use_kept::<Shown>(&game.scope), game.setup.without_choices());
    let standings = use_task(Some(Standings(setup.clone())));
    let entries = standings.output.iter().flat_map(|compared| &compared.entries);
    let trials = use_trials(
        &format!("{}/compare", game.scope),
        entries.map(|(one, _)| setup.with_strategy(&one.name)).collect(),
    );
    if let Some(error) = &standings.error {
        return trouble(game, error);
    }
    ui::task_view(&standings, |all| {
        let is_offered = |name: &String| all.entries.iter().any(|(one, _)| one.name == *name);
        let shown = chosen.get().0.clone().filter(|names| names.iter().all(is_offered));
        let (shown, tallies) = (shown.unwrap_or_else(|| all.first_shown()), trials.tallies());
        let checkbox = |(Named { name, label }, _): &(Named, Theory)| {
            let mut toggled: Vec<_> =
                shown.iter().filter(|known| *known != name).cloned().collect();
            toggled.extend((!shown.contains(name)).then(|| name.clone()));
            let on_change = chosen.callback(move |chosen, _| chosen.0 = Some(toggled.clone()));
            ui::checkbox(label.to_string(), shown.contains(name), on_change)
        };
        let choice = html! {
            <fieldset class="radios" aria-label={t!("strategy-to-chart")}>{ for all.entries.iter().map(checkbox) }</fieldset>
        };
        let each = html! { <div class="split">{ for all.histograms(&shown, &tallies).iter().map(figure::chart) }</div> };
        html! {
            <>
                { figure::blocks(&all.overview(&shown, &tallies)) }
                { ui::details(t!("strategy-to-chart"), choice) }
                { ui::details(t!("strategy-each"), each) }
                { trials.button(t!("strategy-simulate", games = GAMES as f64), GAMES) }
                { trials.status() }
                <div class="wrapping">{ figure::blocks(&all.tables(&tallies)) }</div>
                { ui::details(t!("design-policy-open"), figure::task_blocks(BestChoices(setup.clone()))) }
                if setup.rules.is_some() && !game.locked {
                    <p class="hint">{ t!("design-strategies-where") }</p>
                    { link(game, Tab::Design, t!("design-edit-strategies")) }
                }
            </>
        }
    })
}
