//! Recording a play: a tap for the bet and a tap for the outcome, or a tap for each stage.

use super::stages::Stages;
use super::{EntryProps, setter};

use crate::ui;
use chancelab_core::text::{Message, read_entry};
use chancelab_core::{msg, t};
use data::{Paytable, Record, Value};
use std::rc::Rc;
use work::{DataEdit, GameId};
use yew::prelude::*;

/// With more outcomes than this, typing the number is quicker than finding its button.
pub const MOST_BUTTONS: usize = 60;

#[component]
pub fn Recorder(EntryProps { editor, paytable }: &EntryProps) -> Html {
    let set = &editor.set;
    let on_pick = {
        let editor = editor.clone();
        Callback::from(move |record| editor.edit(DataEdit::Record(record)))
    };
    let listed = set.ledger().len();
    let last = set.row(listed.wrapping_sub(1)).map(|record| {
        let play = msg!("data-last-play", number = listed, play = described(paytable, record));
        match record.net {
            Some(_) => {
                let (balance, in_all) =
                    (set.balance_after(listed), &set.house_start + set.house_profit());
                let play =
                    msg!("data-with-balance", play = play, balance = paytable.amount(&balance));
                if balance == in_all {
                    play.worded()
                } else {
                    t!("data-with-totals", play = play, balance = paytable.amount(&in_all))
                }
            }
            None => play.to_string(),
        }
    });
    html! {
        <div class="stack">
            <Picker {paytable} {on_pick} bet={None::<String>} game={editor.game.id.clone()} name="new" />
            <p class="data-last" role="status">{ last }</p>
        </div>
    }
}

fn described(paytable: &Paytable, record: &Record) -> Message {
    let outcome = paytable.with_prize_name(paytable.label(&record.outcome), record);
    match record.bet.as_deref() {
        Some(bet) => {
            msg!("data-outcome-on-bet", outcome = outcome, bet = paytable.bet_label(Some(bet)))
        }
        None => outcome,
    }
}

#[derive(Clone, PartialEq, Properties)]
pub struct PickerProps {
    pub paytable: Rc<Paytable>,
    /// The bet that starts chosen.
    pub bet: Option<String>,
    pub on_pick: Callback<Record>,
    pub game: GameId,
    /// Tells this play from the game's others while it is half recorded.
    pub name: AttrValue,
}

#[component]
pub fn Picker(props: &PickerProps) -> Html {
    html! {
        if props.paytable.needs_stages { <Stages ..props.clone() /> } else { <ResultPicker ..props.clone() /> }
    }
}

#[component]
fn ResultPicker(PickerProps { paytable, bet, on_pick, .. }: &PickerProps) -> Html {
    let (chosen, typed) = (use_state_eq(|| bet.clone()), use_state_eq(String::new));

    let fault = use_state_eq(|| None::<Message>);
    let bet = chosen.as_deref().filter(|name| paytable.bets.iter().any(|bet| bet.0.name == *name));
    let bet_button = |name: Option<String>, label: String| {
        let is_chosen = name.as_deref() == bet;
        ui::toggle(is_chosen, label, setter(&chosen).reform(move |()| name.clone()))
    };
    let outcome_button = |record: Record| {
        let (label, pays) = (paytable.label(&record.outcome), paytable.pays(&record));
        let onclick = on_pick.reform(move |_| record.clone());
        html! {
            <button type="button" {onclick}>
                <b>{ label.to_string() }</b>
                if let Some(pays) = pays { { " " }<small>{ pays.worded() }</small> }
            </button>
        }
    };
    let enter = {
        let (paytable, on_pick, typed, fault) =
            (paytable.clone(), on_pick.clone(), typed.clone(), fault.clone());
        let bet = bet.map(str::to_owned);
        Callback::from(move |()| {
            let value = read_entry(&typed).map(Value::Number);
            let Some(record) = value.and_then(|it| paytable.record(&it, bet.as_deref(), None))
            else {
                let (result, range) = (&paytable.result.label, paytable.range());
                return fault.set(Some(msg!(
                    "data-impossible",
                    text = typed.trim(),
                    result = result,
                    range = range
                )));
            };
            fault.set(None);
            typed.set(String::new());
            on_pick.emit(record);
        })
    };
    let has_names = paytable.outcomes.first().is_some_and(|first| first.value().is_none());
    let has_buttons = has_names || !paytable.is_open && paytable.outcomes.len() <= MOST_BUTTONS;
    let result = paytable.result.label.to_string();
    html! {
        <>
            if !paytable.bets.is_empty() && !paytable.has_stages {
                <fieldset class="data-bets">
                    <legend>{ t!("data-bet-first") }</legend>
                    <div>
                        for (bet, _) in &paytable.bets { { bet_button(Some(bet.name.clone()), bet.label.to_string()) } }
                        { bet_button(None, t!("data-bet-not-noted")) }
                    </div>
                </fieldset>
            }
            if has_buttons {
                <fieldset class={classes!("data-outcomes", (has_names || paytable.is_net()).then_some("wide"))}>
                    <legend>{ t!("data-tap-outcome", result = result) }</legend>
                    <div data-repeats="">{ for paytable.records(bet).into_iter().map(outcome_button) }</div>
                </fieldset>
            } else {
                <div class="fields">
                    <ui::Field label={result} value={(*typed).clone()} on_input={setter(&typed)}
                        on_enter={&enter} numeric=true error={(*fault).clone()} />
                    { ui::primary(true, t!("data-record"), enter) }
                </div>
            }
        </>
    }
}
