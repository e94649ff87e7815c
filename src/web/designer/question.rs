//! A question about what the rules mean, with each answer as a button that rewrites them.

use crate::route::{Tab, href};
use crate::{store, ui};
use chancelab_core::model::Setup;
use chancelab_core::t;
use chancelab_core::text::Message;
use language::Slip;
use std::rc::Rc;
use work::{Change, Edit, GameEdit, GameId};
use yew::prelude::*;

pub fn asked(game: &GameId, setup: &Setup, slip: &Slip, words: &Message) -> Html {
    let button = |(label, rules): (Message, String)| {
        let change = Change { rules: Some(rules), ..Change::default() };
        let edit = Edit::Game(game.clone(), GameEdit::Change(change));
        ui::button(
            label.worded(),
            Callback::from(move |()| {
                store::send(edit.clone());
                super::form::refocus(".design-tools [aria-pressed=true]");
            }),
        )
    };
    html! {
        <div class="stack" role="group" aria-label={t!("slip-answer-first")}>
            { ui::warning(words) }
            <div class="row">{ for slip.answers(setup.rules.as_deref().unwrap_or_default()).into_iter().map(button) }</div>
        </div>
    }
}

#[hook]
pub fn use_question(game: &GameId) -> Rc<Option<Slip>> {
    let project = store::use_project();
    use_memo(project.setup(game), language::open_question)
}

/// In place of any figures.
pub fn unanswered(slip: &Slip) -> Html {
    html! {
        <div class="stack">
            <p>{ t!("slip-answer-first") }</p>
            { ui::warning(&slip.with_line()) }
            <div class="row no-print"><a class="button" href={href(Setup::DESIGNED, Tab::Design)}>{ t!("design-go-fix") }</a></div>
        </div>
    }
}
