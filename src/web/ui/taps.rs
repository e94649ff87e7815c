//! A double click acts once, whatever has slid under the pointer or changed in between.

use super::Listener;
use crate::host;
use std::cell::RefCell;
use web_sys::Element;
use yew::prelude::*;

/// For buttons that are meant to be pressed again and again, such as Undo.
pub fn repeating(buttons: Html) -> Html {
    html! { <div class="contents" data-repeats="">{ buttons }</div> }
}

/// For as long as it is held.
pub fn guard_second_taps() -> Listener {
    // The button that the first click pressed, and whether it may be pressed twice.
    let first = RefCell::new(None::<(Element, bool)>);
    let on_click = move |event: Event| {
        let Some(click) = wasm_bindgen::JsCast::dyn_ref::<MouseEvent>(&event) else { return };
        let within = |selector| event.target_dyn_into::<Element>()?.closest(selector).ok()?;
        let button = within("button");
        if click.detail() == 1 {
            first.replace(button.map(|button| (button, within("[data-repeats]").is_some())));
        } else if click.detail() == 2
            && first.take().is_some_and(|(first, repeats)| !repeats || Some(first) != button)
        {
            event.prevent_default();
            event.stop_propagation();
        }
    };
    Listener::capturing(&host::window(), "click", on_click.into())
}
