//! Editing the rubric.

use crate::{store, ui};
use chancelab_core::t;
use work::Mark;
use work::marking::{Criterion, MOST_CRITERIA, MOST_MARKS, Marking};
use yew::prelude::*;

pub fn view(marking: &Marking) -> Html {
    let line = |(place, criterion): (usize, &Criterion)| {
        let (id, number) = (criterion.id, place + 1);
        let on_input = store::sender(move |typed| Mark::NameCriterion(id, typed));
        let on_most = store::sender(move |most: i64| Mark::OutOf(id, most as u32));
        let said = t!("ui-removed", name = criterion.title());
        let remove =
            move |()| store::offering(said.clone(), || store::send(Mark::RemoveCriterion(id)));
        html! {
            <div key={id} class="rubric-line">
                <ui::Field label={t!("marking-criterion", number = number)} value={criterion.name.clone()} {on_input} />
                { ui::whole_field(t!("marking-out-of"), criterion.out_of.into(), 1..=MOST_MARKS.into(), on_most) }
                if marking.rubric.len() > 1 {
                    { ui::icon_button("×", t!("marking-remove-criterion", number = number), remove.into()) }
                }
            </div>
        }
    };
    let has_room = marking.rubric.len() < MOST_CRITERIA;
    html! {
        <>
            <p class="hint">{ t!("marking-rubric-hint", most = MOST_CRITERIA, total = marking.out_of()) }</p>
            <div>{ for marking.rubric.iter().enumerate().map(line) }</div>
            { ui::button_if(has_room, t!("marking-add-criterion"), store::sender(|()| Mark::AddCriterion)) }
        </>
    }
}
