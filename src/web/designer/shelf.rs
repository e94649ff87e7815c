//! A project's several designed games: turning to one, copying one, and starting from a built-in game.

use crate::route::{Tab, href};
use crate::{host, store, ui};
use chancelab_core::model::{Description, Setup};
use chancelab_core::t;
use language::edit;
use work::design_title;
use yew::prelude::*;

#[component]
pub fn Shelf() -> Html {
    let project = store::use_project();
    let titles: Vec<_> = project
        .designs()
        .into_iter()
        .map(|(number, setup)| (number, design_title(setup).worded()))
        .collect();
    let option = |(place, (number, title)): (usize, &(u32, String))| {
        let earlier = titles[..place].iter().filter(|(_, other)| other == title).count();
        (
            number.to_string(),
            if earlier > 0 { format!("{title} ({})", earlier + 1) } else { title.clone() },
        )
    };
    let on_pick = Callback::from(|number: String| {
        store::edit(|project| project.open_design(number.parse().unwrap_or_default()))
    });
    let (options, open) =
        (titles.iter().enumerate().map(option).collect(), project.open_design_number().to_string());
    html! { if titles.len() > 1 { <div class="shelf">{ ui::select(t!("design-my-games"), options, &open, on_pick) }</div> } }
}

pub(super) fn buttons(setup: &Setup) -> Html {
    let original = setup.clone();
    let copy = Callback::from(move |()| {
        let mut copy = original.clone();
        if let Ok(mut rules) = language::parse(original.rules.as_deref().unwrap_or_default()) {
            rules.title = t!("design-copy-title", title = design_title(&original));
            copy.rules = Some(language::print(&rules));
        }
        ui::announce(&t!("design-copied"));
        store::edit(|project| project.add_design(copy));
    });
    let remove = Callback::from(|()| {
        let mut removed = None;
        store::edit(|project| removed = Some(project.remove_design()));
        removed.into_iter().for_each(store::offer_back);
    });
    html! { <>{ ui::button(t!("design-copy"), copy) }{ ui::button(t!("design-remove-game"), remove) }</> }
}

/// A built-in game's rules with its settings, in the student's language.
pub(super) fn translated(game: &dyn Description) -> Option<String> {
    let written = game.in_rules()?;
    let mut rules = language::parse(&written.text).ok()?;
    rules.title = game.title().to_string();
    written
        .words
        .iter()
        .for_each(|(word, said)| edit::translate(&mut rules, word, &said.to_string()));
    Some(language::print(&rules))
}

pub fn own_version(game: &dyn Description) -> Option<Html> {
    let text = translated(game).filter(|_| host::embed_options().is_none())?;
    let onclick = move |_| store::edit(|project| project.open_rules(&text));
    Some(html! {
        <div class="row no-print">
            <a class="button" href={href(Setup::DESIGNED, Tab::Design)} {onclick}>{ t!("design-own-version") }</a>
            <span class="hint">{ t!("design-own-version-hint") }</span>
        </div>
    })
}
