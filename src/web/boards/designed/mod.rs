//! The Play tab of a designed game: it draws each step's equipment and asks each choice.

mod controls;
mod events;
mod payouts;
mod sitting;

use super::Board;
use crate::chart::{Source, comparison_chart};
use crate::math::Fraction;
use crate::model::{Definition, Kind, OPTIMAL, Win};
use crate::rules::syntax::NET;
use crate::rules::{Design, Upcoming};
use crate::studies::design::Turn;
use crate::studies::theory::Exact;
use crate::text::Message;
use crate::web::designer::read_back;
use crate::web::engine::use_task;
use crate::web::game::coach::{Coach, Pupil};
use crate::web::game::{link, pickers, settings};
use crate::web::{GameProps, Tab, figure, teacher, ui};
use crate::{games, msg, t};
use controls::{Computer, controls};
use events::{Company, MOST_EVENTS, ending, happened, laid_out, waiting};
use sitting::{Action, Sitting, actor, strategy_of};
use yew::prelude::*;

pub const BOARD: Board = Board {
    payouts: Some(|game| html! { <payouts::Payouts ..game.clone() /> }),
    ..Board::new(|game| html! { <Play ..game.clone() /> })
};

const QUICK_PLAYS: [u64; 3] = [10, 120, 1_000];

/// How many of the players, beyond the first, are people.
#[derive(Default)]
struct Guests(usize);

#[component]
fn Play(game: &GameProps) -> Html {
    let (setup, kept) = (&game.setup, ui::use_kept::<Sitting>(&game.scope));
    let guests = ui::use_kept::<Guests>(&game.scope);
    let read = use_memo(setup.clone(), |setup| {
        Design::of(setup).ok().map(|design| (design.results().swap_remove(0), design))
    });
    let opening = use_task(Some(Turn {
        setup: setup.clone(),
        history: Vec::new(),
        seed: None,
        hurry: false,
        people: 1,
    }));
    let is_hidden = teacher::use_hidden(setup);
    let theory = use_task(
        (*read).as_ref().filter(|_| !is_hidden).map(|(aim, _)| Exact(setup.with_result(&aim.name))),
    );
    let picked = use_state(|| 0);
    let Some((aim, design)) = &*read else { return Html::default() };
    let (tree, players) = (&design.rules, design.players());
    let company = Company { players, people: players.min(1 + guests.get().0), unit: tree.unit };
    let (held, fresh) = (kept.get(), Sitting::default());
    let sitting = if held.rules.has_same_rules(setup) { &*held } else { &fresh };
    let Some((_, start)) = opening.output.as_deref() else {
        return ui::task_view(&opening, |_| Html::default());
    };
    let table = sitting.table.as_ref().unwrap_or(start);
    let is_over = table.next == Upcoming::End && sitting.table.is_some() || sitting.error.is_some();
    let act = actor(&kept, setup, is_over, (aim, company));
    let next = if is_over { &start.next } else { &table.next };
    let amount = |amount: &Fraction| Message::Amount(amount.clone(), tree.unit);
    let total = sitting.tally.total().unwrap_or_default();
    let mut ledger = vec![(msg!("design-plays"), sitting.tally.plays().into())];
    ledger.extend(match aim.win {
        _ if aim.name == NET => vec![
            (msg!("design-your-total"), amount(&total)),
            (msg!("design-house-total"), amount(&-&total)),
        ],
        Some((Win::AtOne, _)) if players > 1 => vec![(msg!("design-first-wins"), (&total).into())],
        Some((Win::AtOne, _)) => vec![(msg!("design-your-wins"), (&total).into())],
        _ => Vec::from_iter(
            sitting.tally.mean().map(|mean| (msg!("coach-mean", result = &aim.label), mean.into())),
        ),
    });
    let shown = table.events.len().saturating_sub(MOST_EVENTS);
    let chart = sitting.by_strategy.get(&strategy_of(setup)).map(|plays| {
        let source = if plays.has_simulated { Source::Simulated } else { Source::Played };
        figure::chart(&comparison_chart(&aim.label, theory.output.as_deref(), &plays.tally, source))
    });
    let pupil = |history: &[usize]| Pupil::alone(setup, &aim.name, history);
    let player = table.player.filter(|_| !is_over);
    let has_coach = design.strategies().iter().any(|it| it.name == OPTIMAL);
    let choosing = (matches!(next, Upcoming::Choice { .. }) && player.unwrap_or(0) == 0)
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
                    if let Some(player) = player { <p class="lead">{ t!("design-to-play", player = company.name(player)) }</p> }
                    if player >= Some(company.people) {
                        <Computer step={sitting.history.len()} act={act.clone()} />
                    } else {
                        { controls(next, (is_over, sitting.history.len()), &picked, &act) }
                    }
                    if let Some(error) = &sitting.error { { ui::error(error) } }
                    if is_over && sitting.error.is_none() {
                        <p class="lead">{ ui::math(&ending(table, aim, company)) }</p>
                    }
                    if table.events.is_empty() && let Upcoming::Draw { equipment, .. } = next {
                        { waiting(equipment) }
                    }
                    <ol class="events" key={sitting.begun}>
                        for (place, event) in table.events.iter().enumerate().skip(shown) {
                            <li key={place}>{ happened(event, company) }</li>
                        }
                    </ol>
                    for (name, equipment, pieces) in &table.hands {
                        <div class="pieces small"><b>{ name.to_string() }</b>{ laid_out(equipment, pieces) }</div>
                    }
                    if !table.values.is_empty() { { figure::facts(&table.values) } }
                </div>
                { figure::facts(&ledger) }
                if has_coach { <Coach setup={setup.clone()} {choosing} {finished} /> }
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
                <div class="fields">
                    if !game.locked { { pickers::strategy(game) } }
                    if players > 1 {
                        { seats(game, company, guests.callback(|guests, people: String| guests.0 = people.parse().unwrap_or(1) - 1)) }
                    }
                </div>
            </div>
        </div>
    }
}

/// Who sits at the screen, and how the computer plays for the rest.
fn seats(game: &GameProps, company: Company, on_people: Callback<String>) -> Html {
    let mut options = super::people_options(company.players);
    options[0].1 = t!("design-against-computer");
    let declared = games::declared(&game.setup);
    let rivals = declared
        .settings
        .iter()
        .filter(|it| matches!(it.kind, Kind::OneOf(_)))
        .skip(company.people - 1);
    html! {
        <>
            { ui::select(t!("design-players"), options, &company.people.to_string(), on_people) }
            if !game.locked { for rival in rivals { { settings::control(rival.label.to_string(), game, rival) } } }
        </>
    }
}
