//! Notes, warnings, errors, progress, and screens with nothing on them yet.

use super::{math, prose};
use chancelab_core::text::Message;
use yew::prelude::*;

pub fn note(message: &Message) -> Html {
    html! { <p class="note">{ prose(message) }</p> }
}

pub fn warning(message: &Message) -> Html {
    html! { <p class="note warning">{ prose(message) }</p> }
}

pub fn error(message: &Message) -> Html {
    html! { <p class="note error" role="alert">{ math(message) }</p> }
}

/// Stands where something will be, and says what to do to get it.
pub fn empty(what_to_do: String) -> Html {
    html! { <p class="empty">{ what_to_do }</p> }
}

/// `done` runs from 0 to 1, and is `None` when there is no telling.
pub fn progress(label: String, done: Option<f64>) -> Html {
    let percent = done.map(|done| ((done * 100.0) as u32).to_string());
    html! {
        <div class="progress">
            <span>{ &label }</span>
            <div role="progressbar" aria-label={label} aria-valuenow={percent.clone()}>
                <div style={percent.map(|percent| format!("width:{percent}%"))} />
            </div>
        </div>
    }
}
