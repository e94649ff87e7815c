//! The Payouts or Settings tab: a form made from what the game declares.

use super::{GameProps, history, pickers};
use crate::model::{Kind, Set, Setting, Setup};
use crate::text::{Message, Unit, read_whole};
use crate::web::boards;
use crate::web::ui::{self, CheckedField};
use crate::{games, t};
use yew::prelude::*;

/// A whole number with no more values than this is chosen from a list.
const MOST_LISTED: i64 = 12;

#[component]
pub fn Settings(game: &GameProps) -> Html {
    let board = boards::of(&game.setup.game);
    if let Some(payouts) = board.payouts {
        return payouts(game);
    }
    let usual = Setup { set: Set::new(), ..game.setup.clone() };
    let reset = ui::resetting(game.on_change.reform(move |()| usual.clone()));
    let own = board.editor.map(|(name, _)| name);
    let declared =
        games::declaration(&game.setup.game).settings.iter().filter(|it| Some(it.name) != own);
    let (numbers, others): (Vec<_>, Vec<_>) =
        declared.partition(|it| matches!(it.kind, Kind::Whole(_)));
    let form = html! {
        <div class="split">
            <fieldset class="card stack one-a-line" disabled={game.locked}>
                <h2>{ t!("strategy-settings") }</h2>
                <div class="settings">for setting in numbers { { field(game, setting.name) } }</div>
                for setting in others { { field(game, setting.name) } }
            </fieldset>
            <div class="stack">
                { board.editor.map(|(_, editor)| editor(game)) }
                { games::define(&game.setup).ok().map(|game| super::rules(&*game)) }
            </div>
        </div>
    };
    html! {
        <>
            <div class="fields">
                { pickers::strategy(game) }
                if !game.locked {
                    <div class="row">{ history::buttons(game) }{ ui::button(t!("payouts-reset"), reset) }</div>
                }
            </div>
            <div>{ form }</div>
        </>
    }
}

fn declared(game: &GameProps, name: &str) -> &'static Setting {
    let mut settings = games::declaration(&game.setup.game).settings.iter();
    settings.find(|setting| setting.name == name).expect("a game's own page names its own settings")
}

/// A setting's canonical value.
pub fn value<'a>(game: &'a GameProps, name: &str) -> &'a str {
    declared(game, name).value(&game.setup.set)
}

/// The control that suits a setting's type.
pub fn field(game: &GameProps, name: &str) -> Html {
    labelled(declared(game, name).label.to_string(), game, name)
}

pub fn labelled(label: String, game: &GameProps, name: &str) -> Html {
    let Setting { name, kind, .. } = declared(game, name);
    let (value, on_change) = (value(game, name), game.setter(name));
    match kind {
        Kind::Whole(allowed) if allowed.end() - allowed.start() < MOST_LISTED => {
            let options = allowed.clone().map(|whole| (whole.to_string(), whole.to_string()));
            ui::select(label, options.collect(), value, on_change)
        }
        Kind::Flag => {
            ui::checkbox(label, value == "true", on_change.reform(|on: bool| on.to_string()))
        }
        Kind::OneOf(options) => ui::radios(label, ui::options(options), value, on_change),
        Kind::Strategy => html! {
            <fieldset class="fields" disabled={game.locked} aria-label={label.clone()}>
                { pickers::strategy_field(label, &game.setup.with_strategy(value), on_change) }
            </fieldset>
        },
        Kind::Whole(_) | Kind::List(_) => {
            let (numeric, disabled, game) =
                (matches!(kind, Kind::Whole(_)), game.locked, game.clone());
            let accept = Callback::from(move |typed: String| game.set(name, &typed));
            html! { <CheckedField {label} value={value.to_owned()} {accept} hint={in_words(value)} {numeric} {disabled} /> }
        }
    }
}

/// A long number in words, to save counting its zeros.
pub fn in_words(value: &str) -> Option<String> {
    let long = read_whole(value).filter(|whole| *whole >= 10_000_000)?;
    Some(Message::Amount(long.into(), Unit::Plain).worded())
}
