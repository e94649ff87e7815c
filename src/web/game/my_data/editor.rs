//! The data set in view, and the way to change it.

use crate::store::{self, use_project};
use crate::{GameProps, ui};
use chancelab_core::t;
use chancelab_core::text::Message;
use data::DataSet;
use work::{Action, DataEdit, Edit, GameEdit, Id, Scope};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Editor {
    pub set: DataSet,
    /// `None` for a blank set, which joins the project with its first change.
    pub id: Option<Id>,
    /// As it is set up now.
    pub game: GameProps,
    can_undo: bool,
}

#[hook]
pub fn use_editor(game: &GameProps) -> Editor {
    let (id, set) = use_project().game(&game.id).in_view();
    let can_undo = store::look(|work| work.can_undo(&Scope::Data(game.id.clone())));
    Editor { set, id, game: game.clone(), can_undo }
}

impl Editor {
    pub fn edit(&self, edit: DataEdit) {
        self.game.edit(GameEdit::Data(self.id, edit));
    }

    pub fn attempt(&self, edit: DataEdit) -> Result<(), Message> {
        store::attempt(Edit::Game(self.game.id.clone(), GameEdit::Data(self.id, edit)))
    }

    pub fn add(&self, set: DataSet) {
        self.game.edit(GameEdit::AddSet(set));
    }

    pub fn undo_button(&self) -> Html {
        let scope = Scope::Data(self.game.id.clone());
        let undo = move |()| {
            store::send(Action::Undo(scope.clone()));
            ui::announce(&t!("data-undone"));
        };
        ui::repeating(ui::button_if(self.can_undo, t!("data-undo"), undo.into()))
    }
}

pub fn add_blank(game: &GameProps) {
    game.edit(GameEdit::AddSet(store::current().game(&game.id).blank_set()));
}
