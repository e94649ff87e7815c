//! The public address that links and snippets point to.

use crate::host;
use crate::ui::{self, Field};
use chancelab_core::{msg, t};
use work::link::Address;
use yew::prelude::*;

const STORED: &str = "chancelab.address";

/// The address last typed, else the one that the site was built with, else the page's own.
fn usual() -> Option<Address> {
    let typed = host::storage().and_then(|storage| storage.get_item(STORED).ok()?);
    let meta = host::document().query_selector("meta[name=chancelab-address]").ok().flatten();
    let built = meta.and_then(|meta| meta.get_attribute("content"));
    let own = host::window().location().href().ok();
    [typed, built, own].iter().flatten().find_map(|text| Address::parse(text))
}

/// Anything but an address brings back the usual one next time.
fn remember(typed: &str) {
    let Some(storage) = host::storage() else { return };
    match Address::parse(typed).filter(|address| address.fault().is_none()) {
        Some(address) => storage.set_item(STORED, address.as_str()).ok(),
        None => storage.remove_item(STORED).ok(),
    };
}

/// The address, and the field that changes it. Where there is none, it says what to do.
#[hook]
pub fn use_address() -> (Option<Address>, Html) {
    let first = use_memo((), |()| usual());
    let typed = use_state(|| first.iter().map(Address::as_str).collect::<String>());
    let address = Address::parse(&typed);
    let error = match &address {
        Some(address) => address.fault(),
        None => (!typed.trim().is_empty()).then(|| msg!("share-address-bad")),
    };
    let address = address.filter(|_| error.is_none());
    let on_input = {
        let typed = typed.clone();
        move |text: String| {
            remember(&text);
            typed.set(text);
        }
    };
    let form = html! {
        <>
            if first.is_none() { { ui::note(&msg!("share-from-file")) } }
            <Field label={t!("share-address")} value={(*typed).clone()} {on_input} {error}
                hint={AttrValue::from(t!("share-address-hint"))} />
            if address.as_ref().is_some_and(Address::is_local) {
                { ui::warning(&msg!("share-address-local")) }
            }
            if address.as_ref().is_some_and(Address::is_canvas_file) {
                { ui::warning(&msg!("share-address-canvas")) }
            }
        </>
    };
    let is_settled =
        first.iter().any(|it| !it.is_local() && !it.is_canvas_file() && it.fault().is_none());
    (address, if is_settled { ui::details(t!("share-address-change"), form) } else { form })
}
