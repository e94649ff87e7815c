//! Says when a game's rules are no longer those that its plays were recorded under.

use super::editor::add_blank;
use super::setter;
use crate::engine::use_task;
use crate::store::use_project;
use crate::{GameProps, ui};
use chancelab_core::model::Setup;
use chancelab_core::{msg, t};
use studies::data::SameRules;
use work::settled;
use yew::prelude::*;

/// Draws nothing while the rules are unchanged.
pub fn rules_notice(game: &GameProps) -> Html {
    html! { <RulesNotice ..game.clone() /> }
}

#[component]
fn RulesNotice(game: &GameProps) -> Html {
    let (_, set) = use_project().game(&game.id).in_view();
    let left_behind = use_state_eq(|| None::<Setup>);
    let may_differ = !settled(&set.setup).has_same_rules(&game.setup);
    let check = SameRules { recorded: set.setup.clone(), current: game.setup.clone() };
    let same = use_task(may_differ.then_some(check));
    if let Some(changed) =
        left_behind.as_ref().filter(|it| !may_differ && it.game == game.setup.game)
    {
        let (changed, forget) = (changed.clone(), setter(&left_behind));
        let redo = game.on_change.reform(move |()| {
            forget.emit(None);
            changed.clone()
        });
        return html! { <div class="row no-print">{ ui::button(t!("data-rules-redo"), redo) }</div> };
    }
    if !may_differ || same.last_good.is_none_or(|same| *same) {
        return Html::default();
    }
    let copied = game.clone();
    let copy = move |()| add_blank(&copied);
    let (current, recorded, keep) = (game.setup.clone(), set.setup.clone(), setter(&left_behind));
    let restore = game.on_change.reform(move |()| {
        keep.emit(Some(current.clone()));
        recorded.clone()
    });
    html! {
        <div class="stack no-print" role="status">
            { ui::warning(&msg!("data-rules-changed", name = set.title())) }
            <div class="row">
                { ui::button(t!("data-rules-copy"), copy.into()) }
                { ui::button_if(!game.locked, t!("data-rules-restore"), restore) }
            </div>
        </div>
    }
}
