//! Says what was just removed, and offers to bring it back.

use super::{Listener, announce, button, icon_button};
use crate::t;
use crate::web::host;
use std::cell::RefCell;
use yew::prelude::*;

type Offer = Option<(String, Callback<()>)>;

thread_local!(static SHOW: RefCell<Callback<Offer>> = RefCell::default());

pub fn offer_back(said: String, bring_back: Callback<()>) {
    announce(&said);
    SHOW.with_borrow(Callback::clone).emit(Some((said, bring_back)));
}

/// Drawn once, by the app's frame. It floats, so that nothing moves under a second tap.
#[component]
pub fn Removal() -> Html {
    let offer = use_state(Offer::default);
    let show = super::setter(&offer);
    SHOW.set(show.clone());
    use_memo((), |()| Listener::new(&host::window(), "hashchange", show.reform(|_| None)));
    let Some((said, bring_back)) = (*offer).clone() else { return Html::default() };
    let accept = show.reform(move |()| {
        bring_back.emit(());
        announce(&t!("ui-brought-back"));
        None
    });
    html! {
        <div class="removal no-print">
            <p>{ said }</p>
            { button(t!("ui-bring-back"), accept) }
            { icon_button("×", t!("projects-dismiss"), show.reform(|()| None)) }
        </div>
    }
}
