//! The Design tab, where a student makes a game.

mod editor;
pub mod form;
mod gallery;
pub mod pictures;
mod text_view;

pub use editor::Editor;

use super::ui;
use crate::model::Setup;
use crate::rules::syntax::Rules;
use crate::{games, rules, t};
use yew::prelude::*;

/// A setup with new rules. It keeps its strategy and result for as long as the rules have them.
pub fn with_text(setup: &Setup, text: String) -> Setup {
    let mut changed = Setup { rules: Some(text), ..setup.clone() };
    if changed.strategy.is_some() || changed.result.is_some() {
        let known = games::define(&changed).map(|game| (game.strategies(), game.results()));
        let (strategies, results) = known.unwrap_or_default();
        changed.strategy.take_if(|name| strategies.iter().all(|known| known.name != *name));
        changed.result.take_if(|name| results.iter().all(|known| known.name != *name));
    }
    changed
}

/// The rules in sentences, and what it takes to play.
pub fn read_back(rules: &Rules) -> Html {
    let list = |lines: Vec<_>| html! { for line in &lines { <li>{ ui::math(line) }</li> } };
    html! {
        <>
            <ul class="read-back">{ list(rules::prose::rules(rules)) }</ul>
            { ui::details(t!("design-materials"),
                html! { <ul>{ list(rules::prose::materials(rules)) }</ul> }) }
        </>
    }
}
