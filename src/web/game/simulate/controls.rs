//! How many plays, from which seed; and Stop.

use crate::GameProps;
use crate::engine::fresh_seed;
use crate::share::requested_run;
use crate::ui::{self, Field, use_kept};
use chancelab_core::model::{Error, read_whole};
use chancelab_core::t;
use jobs::{MOST_PLAYS, read_seed};
use std::cell::Cell;
use yew::prelude::*;

const MILLION: u64 = 1_000_000;
const QUICK_PLAYS: [u64; 5] = [10, 120, 1_000, 5_000, MILLION];
/// A fresh seed is short enough to copy down by hand.
const FRESH_SEEDS: u64 = 1_000_000;

thread_local!(static ASKED: Cell<Option<u64>> = const { Cell::new(None) });

/// Has the Simulate tab start a million plays as soon as it opens.
pub fn ask_for_a_million() {
    ASKED.set(Some(MILLION));
}

struct Typed {
    plays: String,
    seed: String,
    /// The link's run, once it has been made. Coming back to the tab does not make it again.
    followed: Option<(u64, u64)>,
}

impl Default for Typed {
    fn default() -> Self {
        Self {
            plays: "100000".to_owned(),
            seed: (fresh_seed() % FRESH_SEEDS).to_string(),
            followed: None,
        }
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct ControlsProps {
    pub game: GameProps,
    pub running: bool,
    /// Given the seed and the number of plays.
    pub on_start: Callback<(u64, u64)>,
    pub on_stop: Callback<()>,
    pub children: Html,
}

#[component]
pub(super) fn Controls(props: &ControlsProps) -> Html {
    let typed = use_kept::<Typed>(&props.game.scope);
    use_effect_with(requested_run(&props.game.setup), {
        let (typed, on_start) = (typed.clone(), props.on_start.clone());
        move |requested| {
            let asked = read_seed(&typed.get().seed).ok().zip(ASKED.take());
            let linked = requested.filter(|_| typed.get().followed != *requested);
            if let Some((seed, plays)) = asked.or(linked) {
                typed.edit(|typed| {
                    *typed = Typed {
                        plays: plays.to_string(),
                        seed: seed.to_string(),
                        followed: *requested,
                    }
                });
                on_start.emit((seed, plays));
            }
        }
    });
    let (typed_plays, typed_seed) = (typed.get().plays.clone(), typed.get().seed.clone());
    let plays = read_whole("plays", &typed_plays, 1..=MOST_PLAYS as i64);
    let seed = read_seed(&typed_seed);
    let start = |plays: Option<u64>| {
        let run = seed.clone().ok().zip(plays);
        let on_start = props.on_start.clone();
        Callback::from(move |()| run.into_iter().for_each(|run| on_start.emit(run)))
    };
    let start_typed = start(plays.clone().ok().map(|plays| plays as u64));
    let quick = |plays: u64| {
        let start = start(Some(plays));
        let choose = typed.callback(move |typed, ()| typed.plays = plays.to_string());
        let on_press =
            Callback::from(move |()| [&choose, &start].iter().for_each(|step| step.emit(())));
        let label = if plays == MILLION {
            t!("simulate-million")
        } else {
            t!("simulate-quick", count = plays)
        };
        ui::button_if(seed.is_ok(), label, on_press)
    };
    let cause = |error: Option<&Error>| error.map(|error| error.cause().clone());
    html! {
        <div class="card stack no-print">
            <div class="row quick" role="group" aria-label={t!("simulate-quick-group")}>
                { for QUICK_PLAYS.map(quick) }
                { ui::button_if(props.running, t!("simulate-stop"), props.on_stop.clone()) }
            </div>
            <div class="fields">
                { props.children.clone() }
                <div class="paired">
                    <Field label={t!("simulate-plays")} value={typed_plays} numeric=true
                        error={cause(plays.as_ref().err())} on_enter={start_typed.clone()}
                        on_input={typed.callback(|typed, text| typed.plays = text)} />
                    { ui::primary(seed.is_ok() && plays.is_ok(), t!("simulate-run"), start_typed.clone()) }
                </div>
                <div class="paired">
                    <Field label={t!("simulate-seed")} value={typed_seed} numeric=true
                        error={cause(seed.as_ref().err())} on_enter={start_typed}
                        on_input={typed.callback(|typed, text| typed.seed = text)} />
                    { ui::button(t!("simulate-new-seed"), typed.callback(|typed, ()| typed.seed = Typed::default().seed)) }
                </div>
            </div>
        </div>
    }
}
