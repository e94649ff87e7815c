//! Changes to the project's data sets, each of which can be undone.

use crate::store::{self, use_project};
use crate::{GameProps, ui};
use chancelab_core::model::Setup;
use chancelab_core::t;
use data::DataSet;
use std::cell::RefCell;
use std::rc::Rc;
use work::Project;
use yew::prelude::*;

/// Each step may hold a copy of a ledger of a million plays.
const MOST_UNDOS: usize = 40;

struct Step {
    before: Vec<DataSet>,
    chosen: usize,
    after: Vec<DataSet>,
}

#[derive(Clone)]
pub struct Editor {
    /// The set in view. It joins the project with its first change.
    pub set: DataSet,
    pub place: Option<usize>,
    /// The game as it is set up now.
    pub game: Setup,
    pub can_undo: bool,
    /// Names what is kept for this game and project.
    pub scope: String,
    steps: Rc<RefCell<Vec<Step>>>,
}

impl PartialEq for Editor {
    fn eq(&self, other: &Self) -> bool {
        (&self.set, self.place, &self.game, self.can_undo, &self.scope)
            == (&other.set, other.place, &other.game, other.can_undo, &other.scope)
    }
}

#[hook]
pub fn use_editor(props: &GameProps) -> Editor {
    let GameProps { setup: game, scope, .. } = props;
    let (project, steps) = (use_project(), ui::kept::<Vec<Step>>(scope));
    let (place, set) = in_view(&project, game);
    // Undoing after a change from another tab would throw that change away.
    let can_undo = steps.borrow().last().is_some_and(|step| step.after == project.data);
    Editor { set, place, game: game.clone(), can_undo, scope: scope.to_string(), steps }
}

/// The game's chosen set, or else its first. Until a set has plays, it follows the game's rules.
pub fn in_view(project: &Project, game: &Setup) -> (Option<usize>, DataSet) {
    let is_ours =
        |place: &usize| project.data.get(*place).is_some_and(|set| set.setup.game == game.game);
    let place = std::iter::once(project.chosen_data).chain(0..project.data.len()).find(is_ours);
    let mut set = place.map_or_else(|| blank(game), |place| project.data[place].clone());
    if set.is_empty() {
        let result = games::describe(game).and_then(|game| {
            let named = |name| games::result(game.as_ref(), name);
            named(set.setup.result.as_deref()).or_else(|_| named(None))
        });
        set.setup = Setup { result: result.ok().map(|result| result.name), ..game.clone() };
    }
    (place, set)
}

pub fn blank(game: &Setup) -> DataSet {
    DataSet::new(Setup { result: None, ..game.clone() })
}

/// Adds a set and brings it into view. One without a name is numbered after the game's others.
pub fn add_to(project: &mut Project, mut set: DataSet) {
    let others = project.data.iter().filter(|other| other.setup.game == set.setup.game).count();
    if set.name.is_empty() && !set.is_example && others > 0 {
        set.name = t!("data-numbered-name", number = others + 1);
    }
    project.chosen_data = project.data.len();
    project.data.push(set);
}

impl Editor {
    pub fn edit_project(&self, change: impl FnOnce(&mut Project)) {
        let before = store::current();
        store::edit(change);
        let after = store::current().data.clone();
        if after != before.data {
            let mut steps = self.steps.borrow_mut();
            steps.push(Step { before: before.data.clone(), chosen: before.chosen_data, after });
            if steps.len() > MOST_UNDOS {
                steps.remove(0);
            }
        }
    }

    /// Changes the set in view as it is now, which a quick second tap has not yet drawn.
    pub fn edit(&self, change: impl FnOnce(&mut DataSet)) {
        let (place, mut set) = in_view(&store::current(), &self.game);
        change(&mut set);
        self.edit_project(|project| match place {
            Some(place) => project.data[place] = set,
            None => add_to(project, set),
        });
    }

    pub fn add(&self, set: DataSet) {
        self.edit_project(|project| add_to(project, set));
    }

    pub fn undo_button(&self) -> Html {
        let steps = self.steps.clone();
        let undo = move |()| {
            let step = steps.borrow_mut().pop().filter(|step| step.after == store::current().data);
            if let Some(step) = step {
                store::edit(|project| {
                    (project.data, project.chosen_data) = (step.before, step.chosen)
                });
                ui::announce(&t!("data-undone"));
            }
        };
        ui::repeating(ui::button_if(self.can_undo, t!("data-undo"), undo.into()))
    }
}
