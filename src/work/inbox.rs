//! Codes that came by link. They wait together, from however many tabs, for one confirmation.

use crate::Host;
use data::code::{LONGEST_CODE, MOST_CODES, codes_in};
use std::collections::BTreeMap;

/// Holds only those that storage would not take, by the game's route.
#[derive(Default)]
pub struct Inbox(BTreeMap<String, String>);

fn key(game: &str) -> String {
    format!("chancelab.codes.{game}")
}

impl Inbox {
    /// A code on each line.
    pub fn waiting(&self, host: &dyn Host, game: &str) -> String {
        self.0.get(game).cloned().or_else(|| host.local()?.get(&key(game))).unwrap_or_default()
    }

    pub(crate) fn receive(&mut self, host: &dyn Host, game: &str, text: &str) {
        // A link that was cut short is still named as damaged.
        let code = codes_in(text).next().map_or("CL1-0", |(_, code)| code);
        let (code, codes) = (code.get(..=LONGEST_CODE).unwrap_or(code), self.waiting(host, game));
        if codes.lines().count() <= MOST_CODES && !codes.lines().any(|known| known == code) {
            self.keep(host, game, &format!("{codes}{code}\n"));
        }
    }

    pub(crate) fn keep(&mut self, host: &dyn Host, game: &str, codes: &str) {
        let is_stored = host.local().is_some_and(|storage| {
            storage.remove(&key(game));
            codes.is_empty() || storage.set(&key(game), codes)
        });
        self.0.remove(game);
        self.0.extend((!is_stored).then(|| (game.to_owned(), codes.to_owned())));
    }
}
