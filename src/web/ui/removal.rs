//! Says what was just removed, and offers to bring it back.

use super::{Listener, announce, button, icon_button};
use crate::host;
use chancelab_core::t;
use std::cell::RefCell;
use yew::prelude::*;

/// What happened; and any way to reverse it, with its name and what to say once it is done.
type Offer = Option<(String, Option<([String; 2], Callback<()>)>)>;

thread_local!(static SHOW: RefCell<Callback<Offer>> = RefCell::default());

pub fn offer_back(said: String, bring_back: Callback<()>) {
    show(said, Some(([t!("ui-bring-back"), t!("ui-brought-back")], bring_back)));
}

pub fn offer_undo(said: String, undo: Callback<()>) {
    show(said, Some(([t!("ui-take-out"), t!("ui-taken-out")], undo)));
}

pub fn tell(said: String) {
    show(said, None);
}

pub fn withdraw_offer() {
    SHOW.with_borrow(Callback::clone).emit(None);
}

fn show(said: String, reverse: Option<([String; 2], Callback<()>)>) {
    announce(&said);
    SHOW.with_borrow(Callback::clone).emit(Some((said, reverse)));
}

/// Drawn once, by the app's frame. It floats, so that nothing moves under a second tap.
#[component]
pub fn Removal() -> Html {
    let offer = use_state(Offer::default);
    let show = super::setter(&offer);
    SHOW.set(show.clone());
    use_memo((), |()| Listener::new(&host::window(), "hashchange", show.reform(|_| None)));
    let Some((said, reverse)) = (*offer).clone() else { return Html::default() };
    let reverse = reverse.map(|([name, done], action)| {
        let show = show.clone();
        let accept = Callback::from(move |()| {
            show.emit(None);
            announce(&done);
            action.emit(());
        });
        button(name, accept)
    });
    html! {
        <div class="removal no-print">
            <p>{ said }</p>
            { reverse }
            { icon_button("×", t!("projects-dismiss"), show.reform(|()| None)) }
        </div>
    }
}
