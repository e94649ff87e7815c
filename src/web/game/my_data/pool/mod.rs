//! Pooling plays with a partner or a class.

mod inbox;
mod intake;
mod view;

pub use inbox::{follow_link, has_waiting};
pub use intake::Intake;
pub use view::Together;

use super::EntryProps;
use crate::engine::use_task;
use crate::route::{Tab, href};
use crate::{share, store, ui};
use chancelab_core::t;
use data::code::{LONGEST_LABEL, Sender};
use studies::data::pool::Encode;
use yew::prelude::*;

#[component]
pub fn Pooling(props: &EntryProps) -> Html {
    html! {
        <div class="stack">
            <h3>{ t!("pool-send") }</h3>
            if props.editor.set.is_empty() {
                <p class="hint">{ t!("pool-send-later") }</p>
            } else {
                <Send ..props.clone() />
            }
            <h3>{ t!("pool-receive") }</h3>
            <Intake editor={props.editor.clone()} />
        </div>
    }
}

#[component]
fn Send(EntryProps { editor, .. }: &EntryProps) -> Html {
    let set = &editor.set;
    let code = use_task(set.sender.as_ref().map(|_| Encode(set.without_order())));
    let place = editor.place;
    let set_label = Callback::from(move |typed: String| {
        store::edit(|project| {
            let Some(set) = place.and_then(|place| project.data.get_mut(place)) else { return };
            let id = (js_sys::Math::random() * f64::from(u32::MAX)) as u32;
            let sender = set.sender.get_or_insert(Sender { id, label: String::new() });
            sender.label = typed.chars().take(LONGEST_LABEL).collect();
        });
    });
    let Some(sender) = &set.sender else {
        return ui::button(t!("pool-get-code"), set_label.reform(|()| String::new()));
    };
    let route = href(&set.setup.game, Tab::MyData);
    html! {
        <div class="stack">
            <ui::Field label={t!("pool-label")} hint={t!("pool-label-hint", most = LONGEST_LABEL)}
                value={sender.label.clone()} on_input={set_label} />
            if let Some(error) = &code.error {
                { ui::note(&error.message()) }
            } else if let Some((text, plays)) = code.last_good.as_deref() {
                <div class="stack" aria-busy={code.busy.then_some("true")}>
                    { share::to_copy(t!("pool-code", count = *plays), t!("pool-copy"), text) }
                    { ui::details(t!("pool-as-link"), share::fragment_panel(
                        format!("{route}{}{text}", inbox::PARAMETER),
                        t!("pool-qr"),
                    )) }
                </div>
            }
        </div>
    }
}
