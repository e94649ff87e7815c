//! Codes that came by link. They wait together, from however many tabs, for one confirmation.

use crate::route::Route;
use crate::{host, store, ui};
use data::code::{LONGEST_CODE, MOST_CODES, codes_in};
use work::shelf::Storage;

pub const PARAMETER: &str = "?plays=";

fn key(game: &str) -> String {
    format!("chancelab.codes.{game}")
}

/// A code on each line.
pub fn waiting(game: &str) -> String {
    let unstored = ui::kept::<String>(&key(game)).borrow().clone();
    let stored = host::storage()
        .map(store::browser::Local)
        .and_then(|storage| Storage::get(&storage, &key(game)));
    if unstored.is_empty() { stored.unwrap_or_default() } else { unstored }
}

pub fn has_waiting(game: &str) -> bool {
    !waiting(game).is_empty()
}

pub fn set_waiting(game: &str, codes: &str) {
    let is_stored = host::storage().map(store::browser::Local).is_some_and(|storage| {
        Storage::remove(&storage, &key(game));
        codes.is_empty() || Storage::set(&storage, &key(game), codes)
    });
    ui::kept::<String>(&key(game)).replace(if is_stored { "" } else { codes }.to_owned());
    store::update(|_| ());
}

/// Moves a code from the page's address to its game's inbox.
pub fn follow_link() {
    let fragment = host::window().location().hash().unwrap_or_default();
    let Some((route, query)) = fragment.split_once(PARAMETER) else { return };
    let Some(game) = Route::read(route).game() else { return };
    // A link that was cut short is still named as damaged.
    let code = codes_in(query).next().map_or("CL1-0", |(_, code)| code);
    let (code, codes) = (code.get(..=LONGEST_CODE).unwrap_or(code), waiting(game));
    if codes.lines().count() <= MOST_CODES && !codes.lines().any(|known| known == code) {
        set_waiting(game, &format!("{codes}{code}\n"));
    }
    host::replace_fragment(route);
}
