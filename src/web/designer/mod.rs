//! The Design tab, where a student makes a game.

mod editor;
pub mod form;
mod gallery;
pub mod pictures;
mod shelf;
mod text_view;

pub use editor::Editor;
pub use shelf::{Shelf, own_version};

use super::ui;
use chancelab_core::model::Setup;
use chancelab_core::t;
use language::syntax::{Kind, RANDOM, Rules};
use yew::prelude::*;

/// A setup with new rules. It keeps its strategy and result through a passing fault or a renaming,
/// for as long as the rules have them.
pub fn with_text(setup: &Setup, text: String) -> Setup {
    let names = |text: &str| -> Vec<_> {
        language::parse(text)
            .unwrap_or_default()
            .strategies
            .into_iter()
            .map(|line| line.item.name)
            .collect()
    };
    let mut changed = setup.clone();
    if let Some(selected) = &mut changed.strategy {
        let (before, after) = (names(setup.rules.as_deref().unwrap_or_default()), names(&text));
        let place = before.iter().position(|name| name == selected);
        if let Some(place) =
            place.filter(|_| before.len() == after.len() && !after.contains(selected))
        {
            selected.clone_from(&after[place]);
        }
    }
    changed.rules = Some(text);
    // A number that was just changed in the rules must be the one that is used.
    if !changed.set.is_empty() {
        let (before, after) = (games::declared(setup), games::declared(&changed));
        let was_changed = |name: &String| {
            let [was, now] = [&before, &after]
                .map(|game| game.settings.iter().find(|it| it.name == *name).map(|it| &it.default));
            was.zip(now).is_some_and(|(was, now)| was != now)
        };
        changed.set.retain(|name, _| !was_changed(name));
        changed = games::pruned(changed);
    }
    if (changed.strategy.is_some() || changed.result.is_some())
        && let Ok(game) = games::describe(&changed)
    {
        let (strategies, results) = (game.strategies(), game.results());
        let is_at_random = |name: &str| name == RANDOM && !strategies.is_empty();
        changed.strategy.take_if(|name| {
            strategies.iter().all(|known| known.name != *name) && !is_at_random(name)
        });
        changed.result.take_if(|name| results.iter().all(|known| known.name != *name));
    }
    changed
}

/// The rules in sentences, and what it takes to play.
pub fn read_back(rules: &Rules) -> Html {
    html! { <>{ ui::rule_list(&language::prose::rules(rules), &ui::Marks::default()) }{ materials(rules) }</> }
}

pub fn materials(rules: &Rules) -> Html {
    let list = html! { <ul>for line in &language::prose::materials(rules) { <li>{ ui::math(line) }</li> }</ul> };
    // Nothing else tells a player what is on the other sides of an unusual die.
    let open =
        rules.equipment.iter().any(|own| own.item.kind == Kind::Die && own.item.faces.len() > 1);
    html! { <ui::Details title={t!("design-materials")} {open}>{ list }</ui::Details> }
}
