//! Choosing, adding, naming, merging and deleting data sets.

use super::editor::{Editor, blank};
use super::setter;
use crate::game::pickers::strategy_field;
use crate::projects::bring_back_buttons;
use crate::store::{self, use_project};
use crate::{engine, lessons, ui};
use chancelab_core::text::{Message, read_entry};
use chancelab_core::{msg, t};
use data::DataSet;
use studies::data::Conform;
use wasm_bindgen_futures::spawn_local;
use work::Removed;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct SetsProps {
    pub editor: Editor,
}

fn described(set: &DataSet) -> String {
    t!("data-set-option", name = set.title(), count = set.plays())
}

#[component]
pub fn Chooser(SetsProps { editor }: &SetsProps) -> Html {
    let project = use_project();
    let ours =
        project.data.iter().enumerate().filter(|(_, set)| set.setup.game == editor.game.game);
    let options: ui::Options =
        ours.map(|(place, set)| (place.to_string(), described(set))).collect();
    let choose =
        |place: String| store::edit(|project| project.chosen_data = place.parse().unwrap_or(0));
    html! {
        <div class="fields">
            if let Some(place) = editor.place {
                { ui::select(t!("data-set"), options, &place.to_string(), choose.into()) }
            }
            { recorded_as(editor) }
        </div>
    }
}

pub fn new_set_button(editor: &Editor) -> Html {
    let editor = editor.clone();
    ui::button(t!("data-new-set"), Callback::from(move |()| editor.add(blank(&editor.game))))
}

#[component]
pub fn Actions(SetsProps { editor }: &SetsProps) -> Html {
    let (project, managing) = (use_project(), use_state_eq(|| false));
    let example = lessons::of(&editor.game.game)
        .example
        .filter(|_| project.data.iter().all(|set| !set.is_example));
    let open_example = example.map(|example| {
        let editor = editor.clone();
        ui::button(t!("data-open-example"), Callback::from(move |()| editor.add(example())))
    });
    html! {
        <div class="row">
            if !editor.set.is_empty() && !editor.set.is_example { { new_set_button(editor) } }
            if editor.place.is_some() { { ui::button(t!("data-manage"), setter(&managing).reform(|()| true)) } }
            { open_example }
            { for bring_back_buttons(&project, |it| matches!(it, Removed::Data(set) if set.setup.game == editor.game.game)) }
            if *managing {
                <Manager editor={editor.clone()} on_close={setter(&managing).reform(|()| false)} />
            }
        </div>
    }
}

/// What is written down, until the first play; and the strategy, where no money depends on it.
fn recorded_as(editor: &Editor) -> Html {
    let setup = &editor.set.setup;
    let Ok(definition) = games::describe(setup) else { return Html::default() };
    let results = definition.results();
    let options = results.iter().map(|result| (result.name.clone(), result.label.to_string()));
    let on_result = {
        let editor = editor.clone();
        move |name: String| editor.edit(|set| set.setup.result = Some(name))
    };
    let on_strategy = {
        let editor = editor.clone();
        move |strategy: String| match editor.set.is_empty() {
            true => store::edit(|project| project.set_setup(editor.game.with_strategy(&strategy))),
            false => editor.edit(|set| set.setup.strategy = Some(strategy)),
        }
    };
    let chosen = setup.result.as_deref().unwrap_or_default();
    html! {
        <>
            if editor.set.is_empty() && results.len() > 1 {
                { ui::select(t!("data-written-down"), options.collect(), chosen, on_result.into()) }
            }
            if results.iter().all(|result| result.name != "net") {
                { strategy_field(t!("strategy-name"), setup, on_strategy.into()) }
            }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ManagerProps {
    editor: Editor,
    on_close: Callback<()>,
}

#[component]
fn Manager(ManagerProps { editor, on_close }: &ManagerProps) -> Html {
    let (project, failure) = (use_project(), use_state_eq(|| None::<Message>));
    let name = use_state_eq(|| editor.set.title().to_string());
    let start = use_state_eq(|| editor.set.house_start.to_string());
    let balance = read_entry(&start);
    let save = {
        let (editor, on_close, name, balance) =
            (editor.clone(), on_close.clone(), name.clone(), balance.clone());
        Callback::from(move |()| {
            let Some(balance) = balance.clone() else { return };
            editor.edit(|set| (set.name, set.house_start) = (name.trim().to_owned(), balance));
            on_close.emit(());
        })
    };
    let delete = {
        let editor = editor.clone();
        on_close.reform(move |()| delete(&editor))
    };
    let others = project.data.iter().enumerate().filter(|&(place, set)| {
        let is_alike =
            set.setup.game == editor.game.game && set.is_example == editor.set.is_example;
        Some(place) != editor.place && is_alike && !set.is_empty()
    });
    let merge_button = |(_, other): (usize, &DataSet)| {
        let label = t!("data-merge-with", name = described(other));
        let (editor, other, on_close, failure) =
            (editor.clone(), other.clone(), on_close.clone(), setter(&failure));
        ui::button(
            label,
            Callback::from(move |()| {
                spawn_local(merge(
                    editor.clone(),
                    other.clone(),
                    on_close.clone(),
                    failure.clone(),
                ));
            }),
        )
    };
    let merges: Vec<_> = others.map(merge_button).collect();
    html! {
        <ui::Dialog title={t!("data-manage")} {on_close}>
            <div class="stack">
                <ui::Field label={t!("data-set-name")} value={(*name).clone()} on_input={setter(&name)} on_enter={&save} />
                <ui::Field label={t!("data-house-start")} value={(*start).clone()} on_input={setter(&start)} numeric=true
                    on_enter={&save} error={balance.is_none().then(|| msg!("data-not-a-number"))} />
                <div class="row">
                    { ui::primary(balance.is_some(), t!("data-save"), save) }
                    { ui::button(t!("data-delete-set"), delete) }
                </div>
                if !merges.is_empty() {
                    <p>{ t!("data-merge-hint") }</p>
                    <div class="row">{ for merges }</div>
                }
                if let Some(failure) = &*failure { { ui::error(failure) } }
            </div>
        </ui::Dialog>
    }
}

fn delete(editor: &Editor) {
    let Some(set) = editor.place.and_then(|place| store::current().data.get(place).cloned()) else {
        return;
    };
    let set = Removed::Data(set);
    editor.edit_project(|project| project.remove(&set));
    store::offer_back(set);
}

/// Moves another set's plays into the one in view.
async fn merge(
    editor: Editor,
    other: DataSet,
    on_done: Callback<()>,
    on_failure: Callback<Option<Message>>,
) {
    let mut merged = editor.set.clone();
    let conformed = engine::run(Conform { set: other.clone(), to: merged.setup.clone() }).await;
    if let Err(error) = conformed.and_then(|plays| merged.append(&plays)) {
        return on_failure.emit(Some(error.message()));
    }
    ui::announce(&described(&merged));
    editor.edit_project(|project| {
        // Either may have changed while the worker was busy.
        let into = editor.place.filter(|&place| {
            project.data.get(place).is_some_and(|set| set.plays() == editor.set.plays())
        });
        let from = (0..project.data.len())
            .find(|&place| Some(place) != into && project.data[place] == other);
        if let Some((into, from)) = into.zip(from) {
            project.data[into] = merged;
            project.data.remove(from);
            project.chosen_data = into - usize::from(from < into);
        }
    });
    on_done.emit(());
}
