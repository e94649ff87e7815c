//! The Play tab of a designed game: it draws each step's equipment and asks each choice.

mod events;
mod payouts;
mod sitting;

use super::Board;
use crate::chart::{Source, comparison_chart};
use crate::math::Fraction;
use crate::rules::syntax::{Kind, NET};
use crate::rules::{self, Upcoming};
use crate::studies::design::Turn;
use crate::studies::theory::Exact;
use crate::text::Message;
use crate::web::designer::read_back;
use crate::web::engine::use_task;
use crate::web::game::coach::{Coach, Pupil};
use crate::web::game::{link, pickers};
use crate::web::{GameProps, Tab, figure, teacher, ui};
use crate::{games, msg, t};
use events::{MOST_EVENTS, ending, happened, waiting};
use sitting::{Action, Sitting, actor, strategy_of};
use yew::prelude::*;

pub const BOARD: Board = Board {
    payouts: Some(|game| html! { <payouts::Payouts ..game.clone() /> }),
    ..Board::new(|game| html! { <Play ..game.clone() /> })
};

const QUICK_PLAYS: [u64; 3] = [10, 120, 1_000];
/// More options than this are chosen from a list.
const MOST_BUTTONS: usize = 16;

#[component]
fn Play(game: &GameProps) -> Html {
    let (setup, kept) = (&game.setup, ui::use_kept::<Sitting>(&game.scope));
    let opening = use_task(Some(Turn {
        setup: setup.clone(),
        history: Vec::new(),
        seed: None,
        hurry: false,
    }));
    let is_hidden = teacher::use_hidden(setup);
    let theory = use_task((!is_hidden).then(|| Exact(setup.with_result(NET))));
    let read = use_memo(setup.clone(), |setup| {
        rules::parse(setup.rules.as_ref()?).ok().zip(games::define(setup).ok())
    });
    let picked = use_state(|| 0);
    let Some((tree, definition)) = &*read else { return Html::default() };
    let (held, fresh) = (kept.get(), Sitting::default());
    let sitting = if held.rules == setup.rules { &*held } else { &fresh };
    let Some((_, start)) = opening.output.as_deref() else {
        return ui::task_view(&opening, |_| Html::default());
    };
    let table = sitting.table.as_ref().unwrap_or(start);
    let is_over = table.next == Upcoming::End && sitting.table.is_some() || sitting.error.is_some();
    let act = actor(&kept, setup, is_over, tree.unit);
    let next = if is_over { &start.next } else { &table.next };
    let amount = |amount: &Fraction| Message::Amount(amount.clone(), tree.unit);
    let total = sitting.tally.total().unwrap_or_default();
    let ledger = [
        (msg!("design-plays"), sitting.tally.plays().into()),
        (msg!("design-your-total"), amount(&total)),
        (msg!("design-house-total"), amount(&-&total)),
    ];
    let shown = table.events.len().saturating_sub(MOST_EVENTS);
    let values: Vec<_> =
        table.values.iter().map(|(name, value)| (name.into(), value.clone())).collect();
    let chart = sitting.by_strategy.get(&strategy_of(setup)).map(|plays| {
        let variable = &definition.results()[0].label;
        let source = if plays.has_simulated { Source::Simulated } else { Source::Played };
        figure::chart(&comparison_chart(variable, theory.output.as_deref(), &plays.tally, source))
    });
    let pupil = |history: &[usize]| Pupil::alone(setup, NET, history);
    let choosing = matches!(next, Upcoming::Choice { .. })
        .then(|| pupil(if is_over { &[] } else { &sitting.history }));
    let finished =
        Vec::from_iter((is_over && sitting.error.is_none()).then(|| pupil(&sitting.history)));
    let start_over = kept.clearing(t!("ui-plays-cleared"), |sitting| sitting);
    let quick = |plays| {
        ui::button(t!("design-quick", count = plays), act.reform(move |()| Action::Simulate(plays)))
    };
    html! {
        <div class="split">
            <div class="stack">
                <div class="card stack design-table">
                    { controls(next, is_over, &picked, &act) }
                    if let Some(error) = &sitting.error { { ui::error(error) } }
                    if is_over && sitting.error.is_none() {
                        <p class="lead">{ ui::math(&ending(table, tree.unit)) }</p>
                    }
                    if table.events.is_empty() && let Upcoming::Draw { equipment, .. } = next {
                        { waiting(equipment) }
                    }
                    <ol class="events" key={sitting.begun}>
                        for (place, event) in table.events.iter().enumerate().skip(shown) {
                            <li key={place}>{ happened(event, tree.unit) }</li>
                        }
                    </ol>
                    if !values.is_empty() { { figure::facts(&values) } }
                </div>
                { figure::facts(&ledger) }
                if tree.has_choices() { <Coach setup={setup.clone()} {choosing} {finished} /> }
                <h2>{ t!("design-how-to-play") }</h2>
                { read_back(tree) }
            </div>
            <div class="stack">
                { chart.unwrap_or_else(|| ui::empty(t!("design-no-plays"))) }
                if sitting.by_strategy.keys().any(|other| *other != strategy_of(setup)) {
                    <p class="hint">{ t!("design-own-plays") }</p>
                }
                <div class="row">
                    { for QUICK_PLAYS.map(quick) }
                    { link(game, Tab::Simulate, t!("design-simulate")) }
                    { ui::button_if(sitting.begun > 0 || sitting.tally.plays() > 0, t!("design-start-over"), start_over) }
                </div>
                if !game.locked { <div class="fields">{ pickers::strategy(game) }</div> }
            </div>
        </div>
    }
}

fn controls(
    next: &Upcoming,
    is_over: bool,
    picked: &UseStateHandle<usize>,
    act: &Callback<Action>,
) -> Html {
    let doing = |action: Action| act.reform(move |()| action);
    let again = |words: String| if is_over { t!("design-again", action = words) } else { words };
    match next {
        Upcoming::Draw { equipment, .. } => {
            let hurry = if is_over { t!("design-whole-play") } else { t!("design-hurry") };
            let label = match equipment.kind {
                Kind::Die => t!("design-do-roll"),
                Kind::Coin => t!("design-do-flip"),
                Kind::Spinner => t!("design-do-spin"),
                Kind::Bag => t!("design-do-pick"),
                Kind::Deck => t!("design-do-deal"),
            };
            html! {
                <div class="row">
                    { ui::primary(true, again(label), doing(Action::Draw)) }
                    { ui::button(hurry, doing(Action::Hurry)) }
                </div>
            }
        }
        Upcoming::Choice { name, options, advised, .. } => {
            let asked = again(t!("design-your-choice", name = name));
            let advice = advised.and_then(|place| options.get(place));
            let buttons = options.iter().enumerate().map(|(place, option)| {
                ui::button(option.to_string(), doing(Action::Choose(place)))
            });
            let (chosen, picked) = ((**picked).min(options.len() - 1), picked.clone());
            let listed = options
                .iter()
                .enumerate()
                .map(|(place, option)| (place.to_string(), option.to_string()));
            let on_pick =
                Callback::from(move |place: String| picked.set(place.parse().unwrap_or_default()));
            html! {
                <fieldset class="stack">
                    <legend>{ &asked }</legend>
                    if options.len() <= MOST_BUTTONS {
                        <div class="row">{ for buttons }</div>
                    } else {
                        <div class="fields">
                            { ui::select(name.clone(), listed.collect(), &chosen.to_string(), on_pick) }
                            { ui::primary(true, t!("design-choose"), doing(Action::Choose(chosen))) }
                        </div>
                    }
                    if let Some(option) = advice {
                        <p class="hint">{ t!("design-advice", option = option) }</p>
                    }
                </fieldset>
            }
        }
        Upcoming::End => {
            html! { <div class="row">{ ui::primary(true, t!("design-play"), doing(Action::Draw)) }</div> }
        }
    }
}
