//! Undo and redo for a game's rules and settings, whichever tab changed them.

use super::GameProps;
use crate::{host, store, ui};
use chancelab_core::model::Setup;
use chancelab_core::t;
use std::mem::replace;
use wasm_bindgen::JsCast;
use yew::prelude::*;

const MOST_UNDOS: usize = 200;
/// Changes closer together than this, such as the digits of one number, are undone as one.
const ONE_EDIT_MS: f64 = 600.0;
const PAST: usize = 0;
const FUTURE: usize = 1;

#[derive(Default)]
struct History {
    stacks: [Vec<Setup>; 2],
    last_typed: Option<f64>,
}

pub(super) fn change(scope: &str, changed: Setup) {
    let now = store::current().setup(&changed.game);
    if !now.has_same_rules(&games::canonical(&changed)) {
        ui::kept::<History>(scope).borrow_mut().remember(now);
    }
    store::edit(|project| project.set_setup(changed));
}

pub fn buttons(game: &GameProps) -> Html {
    let button = |label, from: usize, to: usize| {
        let (history, name) = (ui::kept::<History>(&game.scope), game.setup.game.clone());
        let is_possible = !history.borrow().stacks[from].is_empty();
        let step = move |()| {
            let restored = history.borrow_mut().step(from, to, store::current().setup(&name));
            store::edit(|project| restored.into_iter().for_each(|setup| project.set_setup(setup)));
        };
        ui::button_if(is_possible, label, ui::resetting(step.into()))
    };
    ui::repeating(
        html! { <>{ button(t!("ui-undo"), PAST, FUTURE) }{ button(t!("ui-redo"), FUTURE, PAST) }</> },
    )
}

impl History {
    fn remember(&mut self, before: Setup) {
        let typed = is_typing().then(host::now);
        let gap = typed.zip(replace(&mut self.last_typed, typed)).map(|(now, last)| now - last);
        if gap.is_none_or(|gap| gap >= ONE_EDIT_MS) {
            let [past, future] = &mut self.stacks;
            past.push(before);
            past.drain(..past.len().saturating_sub(MOST_UNDOS));
            future.clear();
        }
    }

    /// The strategy and result in view stay, where the restored rules have them.
    fn step(&mut self, from: usize, to: usize, now: Setup) -> Option<Setup> {
        let old = self.stacks[from].pop()?;
        let strategy = now.strategy.clone().or(old.strategy.clone());
        let blended =
            Setup { strategy, result: now.result.clone().or(old.result.clone()), ..old.clone() };
        self.stacks[to].push(now);
        self.last_typed = None;
        Some(games::result_of(&blended).map_or(old, |_| blended))
    }
}

/// Whether the event being handled is one key's worth of text.
fn is_typing() -> bool {
    let event = host::window().event().dyn_into::<InputEvent>();
    event.is_ok_and(|event| event.data().is_none_or(|typed| typed.chars().count() == 1))
}
