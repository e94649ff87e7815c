//! What the student sees after copying, and when copying, downloading or printing is blocked.
//! It is a small app of its own, so that any code can show it, even from inside a dialog.

use super::files::Offer;
use super::{document, sleep};
use crate::ui::{self, Dialog};
use chancelab_core::t;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;
use yew::{AppHandle, Renderer};

const CONFIRMATION_MS: i32 = 2500;

#[derive(Clone, PartialEq)]
pub enum Fallback {
    Copied,
    Copy(String),
    Downloading(Rc<Offer>),
    Save(Rc<Offer>),
    NoFile,
    Print,
}

thread_local! {
    static SHOWN: RefCell<Option<(Element, AppHandle<Aside>)>> = const { RefCell::new(None) };
}

pub fn show(fallback: Fallback) {
    hide();
    let document = document();
    // Everything outside an open dialog is hidden behind it.
    let dialog = document.query_selector("dialog[open]").ok().flatten();
    let Some(parent) = dialog.or_else(|| document.body().map(Into::into)) else { return };
    let Ok(root) = document.create_element("div") else { return };
    parent.append_child(&root).ok();
    root.set_attribute("aria-live", "polite").ok();
    let is_brief = fallback == Fallback::Copied;
    let app = Renderer::with_root_and_props(root.clone(), AsideProps { fallback }).render();
    SHOWN.set(Some((root.clone(), app)));
    if is_brief {
        spawn_local(async move {
            sleep(CONFIRMATION_MS).await;
            if root.is_connected() {
                hide();
            }
        });
    }
}

fn hide() {
    if let Some((root, app)) = SHOWN.take() {
        app.destroy();
        // Once the dialog has closed and given the focus back.
        spawn_local(async move { root.remove() });
    }
}

#[derive(PartialEq, Properties)]
struct AsideProps {
    fallback: Fallback,
}

#[component]
fn Aside(props: &AsideProps) -> Html {
    let close = Callback::from(|()| spawn_local(async { hide() }));
    let dialog = |title: String, content: Html| {
        html! { <Dialog {title} on_close={&close}><div class="stack">{ content }</div></Dialog> }
    };
    let toast = |content: Html| html! { <div class="host-toast" role="status">{ content }</div> };
    match &props.fallback {
        Fallback::Copied => toast(t!("host-copied").into()),
        Fallback::Copy(text) => dialog(t!("host-copy-title"), text_box(t!("host-copy"), text, 8)),
        Fallback::Downloading(offer) => {
            let save = Fallback::Save(offer.clone());
            let other_way = Callback::from(move |()| {
                let save = save.clone();
                spawn_local(async { show(save) });
            });
            toast(html! {
                <>
                    <span>{ t!("host-downloading", name = &offer.name) }</span>
                    { ui::button(t!("host-nothing-arrived"), other_way) }
                    { ui::icon_button("×", t!("ui-close"), close.clone()) }
                </>
            })
        }
        Fallback::Save(offer) => dialog(t!("host-save-title"), ways_to_save(offer)),
        Fallback::NoFile => dialog(t!("host-save-title"), paragraph(t!("host-no-file"))),
        Fallback::Print => dialog(t!("host-print-title"), paragraph(t!("host-print"))),
    }
}

fn paragraph(text: String) -> Html {
    html! { <p>{ text }</p> }
}

fn ways_to_save(offer: &Offer) -> Html {
    html! {
        <>
            { paragraph(t!("host-save")) }
            <p><a href={offer.url.clone()} download={offer.name.clone()}>{ &offer.name }</a></p>
            if offer.is_picture {
                { paragraph(t!("host-save-picture")) }
                <img class="host-picture" src={offer.url.clone()} alt={offer.name.clone()} />
            } else if let Some(text) = &offer.text {
                { text_box(t!("host-save-text", name = &offer.name), text, 8) }
            }
        </>
    }
}

/// Text to copy by hand, all of which is selected at a click.
pub fn text_box(label: String, text: &str, rows: u32) -> Html {
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    html! {
        <label class="host-text">
            <span>{ label }</span>
            <textarea readonly=true rows={rows.to_string()} value={text.to_owned()} {onfocus} />
        </label>
    }
}
