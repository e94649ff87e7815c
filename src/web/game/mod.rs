//! One of each tab, for every game. A game adds only its board and its lessons.

pub mod coach;
pub mod history;
pub mod live;
pub mod my_data;
mod page;
pub mod path;
pub mod pickers;
pub mod settings;
pub mod simulate;
pub mod studies;
mod theory;

pub use page::{GamePage, link, tab, tabs, trouble, way_out};

use super::{host, store, ui};
use chancelab_core::model::{Description, Setup};
use chancelab_core::t;
use chancelab_core::text::Message;
use chancelab_core::text::Rule;
use yew::prelude::*;

/// What a game's tab is given.
#[derive(Clone, Default, PartialEq, Properties)]
pub struct GameProps {
    pub setup: Setup,
    pub on_change: Callback<Setup>,
    /// An embedding has fixed the settings.
    pub locked: bool,
    /// Names this game of this project. What is kept under it lives above the tabs.
    pub scope: String,
}

/// A game as the open project has it.
#[hook]
pub fn use_game(game: &str) -> GameProps {
    let setup = store::use_project().setup(game);
    let scope = store::look(|open| format!("{}/{}", open.id, open.project.identity(game)));
    let on_change = use_callback(scope.clone(), |setup, scope| history::change(scope, setup));
    GameProps {
        setup,
        on_change,
        locked: host::embed_options().is_some_and(|embed| embed.locked),
        scope,
    }
}

impl GameProps {
    /// Passes on a value for a setting, if the game accepts it.
    pub fn set(&self, name: &str, typed: &str) -> Result<(), Message> {
        let mut changed = self.setup.with(name, typed);
        // Fewer players leave a strategy with nobody to follow it.
        let declared = games::declared(&changed);
        changed.set.retain(|name, _| declared.settings.iter().any(|it| it.name == *name));
        games::describe(&changed).map_err(|error| error.cause().clone())?;
        self.on_change.emit(games::canonical(&changed));
        Ok(())
    }

    /// For a control that offers only values that the game accepts.
    pub fn setter(&self, name: &str) -> Callback<String> {
        let (game, name) = (self.clone(), name.to_owned());
        Callback::from(move |value: String| drop(game.set(&name, &value)))
    }
}

/// A game's rules as a numbered list.
pub fn rules(game: &dyn Description) -> Html {
    html! { <RulesCard rules={game.rules()} /> }
}

#[derive(PartialEq, Properties)]
struct RulesProps {
    rules: Vec<Rule>,
}

/// A component, so that a roll does not word the rules again.
#[component]
fn RulesCard(props: &RulesProps) -> Html {
    html! {
        <section class="card stack">
            <h2>{ t!("strategy-rules") }</h2>
            { ui::rule_list(&props.rules, &ui::Marks::default()) }
        </section>
    }
}
