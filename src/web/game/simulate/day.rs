//! The chance that the house ends a game day ahead.

use crate::{figure, ui};
use chancelab_core::model::Setup;
use chancelab_core::t;
use studies::theory::GameDay;
use yew::prelude::*;

const USUAL_PLAYS: i64 = 120;
const MOST_PLAYS: i64 = 10_000;
const MOST_START: i64 = 1_000_000;

#[derive(PartialEq, Properties)]
pub struct DayProps {
    /// A game that has the result `net`.
    pub setup: Setup,
}

#[component]
pub fn GameDayPanel(DayProps { setup }: &DayProps) -> Html {
    let declared = games::declaration(&setup.game).house_start;
    let (plays, start) = (use_state(|| USUAL_PLAYS), use_state(|| declared.unwrap_or(0)));
    let house_start = declared.map(|_| (*start).into());
    let field = |label, state: UseStateHandle<i64>, most| {
        ui::whole_field(label, *state, 1..=most, Callback::from(move |whole| state.set(whole)))
    };
    html! {
        <div class="stack">
            <div class="fields">
                { field(t!("day-plays"), plays.clone(), MOST_PLAYS) }
                if house_start.is_some() { { field(t!("day-start"), start, MOST_START) } }
            </div>
            { figure::task_blocks(GameDay { setup: setup.clone(), plays: *plays as u64, house_start }) }
        </div>
    }
}
