//! Editing the rubric.

use super::desk::{self, marker};
use crate::ui;
use chancelab_core::t;
use work::marking::{Criterion, MOST_CRITERIA, MOST_MARKS, Marking};
use yew::prelude::*;

const LONGEST_NAME: usize = 200;

pub fn view(marking: &Marking) -> Html {
    let line = |(place, criterion): (usize, &Criterion)| {
        let (id, number) = (criterion.id, place + 1);
        let edit = move |change: &dyn Fn(&mut Criterion)| {
            desk::mark(&mut |all| all.rubric.iter_mut().filter(|it| it.id == id).for_each(change));
        };
        let on_input =
            move |typed: String| edit(&|it| it.name = typed.chars().take(LONGEST_NAME).collect());
        let on_most = move |most: i64| edit(&|it| it.out_of = most as u32);
        let removed = criterion.clone();
        let remove = move |()| {
            desk::mark(&mut |all| all.rubric.retain(|it| it.id != id));
            let (said, removed) = (t!("ui-removed", name = removed.title()), removed.clone());
            ui::offer_back(said, marker(move |all, ()| bring_back(all, place, &removed)));
        };
        html! {
            <div key={id} class="rubric-line">
                <ui::Field label={t!("marking-criterion", number = number)} value={criterion.name.clone()} {on_input} />
                { ui::whole_field(t!("marking-out-of"), criterion.out_of.into(), 1..=MOST_MARKS.into(), on_most.into()) }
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
            { ui::button_if(has_room, t!("marking-add-criterion"), marker(|all, ()| all.add_criterion())) }
        </>
    }
}

/// Its marks were kept, unless it had none and a new criterion has taken its id.
fn bring_back(marking: &mut Marking, place: usize, removed: &Criterion) {
    if marking.rubric.len() < MOST_CRITERIA {
        let is_taken = marking.rubric.iter().any(|it| it.id == removed.id);
        marking.add_criterion();
        let id = marking.rubric.pop().filter(|_| is_taken).map_or(removed.id, |new| new.id);
        marking.rubric.insert(place.min(marking.rubric.len()), Criterion { id, ..removed.clone() });
    }
}
