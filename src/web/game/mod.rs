//! One of each tab, for every game. A game adds only its board and its lessons.

pub mod back;
pub mod coach;
pub mod history;
pub mod live;
pub mod my_data;
mod page;

pub mod pickers;
pub mod questions;
pub mod settings;
pub mod simulate;
pub mod studies;
mod theory;
mod ways_out;

pub use page::{GamePage, link, shown_tabs, tab, tab_shown, tabs};
pub use ways_out::{meanwhile, trouble};

use super::{host, store, ui};
use chancelab_core::model::{Description, Setup};
use chancelab_core::t;
use chancelab_core::text::Message;
use chancelab_core::text::Rule;
use std::rc::Rc;
use work::boards::{Move, Sitting};
use work::{Action, Change, Edit, Fill, GameEdit, GameId};
use yew::prelude::*;

/// What a game's tab is given.
#[derive(Clone, Default, PartialEq, Properties)]
pub struct GameProps {
    pub id: GameId,
    pub setup: Setup,
    pub on_change: Callback<Setup>,
    /// An embedding has fixed the settings.
    pub locked: bool,
    /// Names this game of this project. What is kept under it lives above the tabs.
    pub scope: String,
}

/// A game as the open project has it.
#[hook]
pub fn use_game(id: &GameId) -> GameProps {
    let setup = store::use_project().setup(id);
    let scope = store::look(|work| format!("{}/{}", work.open.id, id.0));
    let on_change = use_callback(id.clone(), |changed, id| {
        let change = Change::between(&store::current().setup(id), &changed);
        let change = Change { is_typed: history::is_typing(), ..change };
        store::send(Edit::Game(id.clone(), GameEdit::Change(change)));
    });
    GameProps {
        id: id.clone(),
        setup,
        on_change,
        locked: host::embed_options().is_some_and(|embed| embed.locked),
        scope,
    }
}

/// The plays made on the screen under a game's present rules and settings.
#[hook]
pub fn use_sitting(game: &GameProps) -> Rc<Sitting> {
    store::use_watch(true);
    game.sitting()
}

/// One of a game's forms.
#[hook]
pub fn use_form(game: &GameId, name: &str) -> ui::Fields {
    let (values, game, name) =
        (store::use_project().game(game).form(name), game.clone(), name.to_owned());
    ui::use_fields(
        values,
        store::sender(move |fill: Fill| Edit::Game(game.clone(), fill.of(&name))),
    )
}

impl GameProps {
    pub fn edit(&self, edit: GameEdit) {
        store::send(Edit::Game(self.id.clone(), edit));
    }

    pub fn sitting(&self) -> Rc<Sitting> {
        store::look(|work| work.sitting(&self.id, &self.setup))
    }

    pub fn play(&self, played: Move) {
        store::send(Action::Play(self.id.clone(), self.setup.clone(), played));
    }

    pub fn mover<In>(&self, played: impl Fn(In) -> Move + 'static) -> Callback<In> {
        let game = self.clone();
        Callback::from(move |input| game.play(played(input)))
    }

    /// For a move that puts plays away, which is said with an offer to bring them back.
    pub fn clearer(&self, said: String, played: Move) -> Callback<()> {
        let game = self.clone();
        Callback::from(move |()| store::offering(said.clone(), || game.play(played.clone())))
    }

    pub fn restarter(&self) -> Callback<()> {
        self.clearer(t!("ui-plays-cleared"), Move::Replace(Rc::default()))
    }

    /// For a link to one of its tabs, whose address does not say which design is meant.
    pub fn opener(&self) -> Callback<MouseEvent> {
        let id = self.id.clone();
        store::sender(move |_| Edit::OpenDesign(id.clone()))
    }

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
