//! What the report is about, which sections it has, and their order.

use crate::store::{self, use_project};
use crate::{host, ui};
use chancelab_core::model::Setup;
use chancelab_core::t;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use work::{Project, Report, Section, Template};
use yew::prelude::*;

pub fn subject_chooser(project: &Project) -> Html {
    let subject = project.subject().game;
    let built_in = games::names().into_iter().filter_map(|game| {
        Some((game.to_owned(), games::describe(&Setup::named(game)).ok()?.title().worded()))
    });
    let designed = project.setup(Setup::DESIGNED).rules;
    let designed = designed.map(|_| (Setup::DESIGNED.to_owned(), t!("report-own-design")));
    let on_game = Callback::from(|game: String| store::edit(|project| project.set_subject(&game)));
    let sets = project.data.iter().enumerate();
    let sets: Vec<_> =
        sets.filter(|(_, set)| set.setup.game == subject && !set.is_empty()).collect();
    let used = sets.iter().find(|(_, set)| project.subject_data() == Some(set));
    let on_set = Callback::from(|place: String| {
        store::edit(|project| project.chosen_data = place.parse().unwrap_or_default());
    });
    html! {
        <div class="fields">
            { ui::select(t!("report-subject"), designed.into_iter().chain(built_in).collect(), &subject, on_game) }
            if let Some((used, _)) = used.filter(|_| sets.len() > 1) {
                { ui::select(
                    t!("report-data-set"),
                    sets.iter().map(|(place, set)| (place.to_string(), set.title().worded())).collect(),
                    &used.to_string(),
                    on_set,
                ) }
            }
        </div>
    }
}

pub fn template_chooser(report: &Report) -> Html {
    let options = vec![
        ("project".into(), t!("report-template-project")),
        ("exploration".into(), t!("report-template-exploration")),
    ];
    let on_change = Callback::from(|name: String| {
        let template = if name == "project" { Template::Project } else { Template::Exploration };
        store::edit(|project| project.report.template = template);
    });
    let chosen = if report.template == Template::Project { "project" } else { "exploration" };
    ui::select(t!("report-template"), options, chosen, on_change)
}

/// A button for the next section of the student's own, and one for each other that is not listed.
fn adder(report: &Report) -> Html {
    let listed = report.listed();
    let (own, others): (Vec<_>, Vec<_>) = Section::ALL
        .into_iter()
        .filter(|it| !listed.contains(it))
        .partition(|it| Section::OWN.contains(it));
    let button = |&section: &Section| {
        let add = move |()| super::places::go_to(Some(section));
        ui::button(t!("report-add-section", section = section.title()), add.into())
    };
    html! { <div class="row">{ for own.iter().take(1).chain(&others).map(button) }</div> }
}

pub fn section_chooser() -> Html {
    html! { <Chooser /> }
}

#[component]
fn Chooser() -> Html {
    let project = use_project();
    // A row that is moved in the page loses the focus, so the button pressed gets it back.
    let pressed = use_mut_ref(|| None::<HtmlElement>);
    use_effect({
        let pressed = pressed.clone();
        move || pressed.take().into_iter().for_each(|button| drop(button.focus()))
    });
    let order = project.report.listed();
    let row = |(place, &section): (usize, &Section)| {
        let mover = |to: usize| {
            let (other, pressed) = (order.get(to).copied(), pressed.clone());
            Callback::from(move |()| {
                let Some(other) = other else { return };
                pressed.replace(host::document().active_element().map(JsCast::unchecked_into));
                store::edit(|project| project.report.swap(section, other));
                let all = store::current().report.listed().len();
                ui::announce(&t!(
                    "report-moved",
                    section = store::current().report.title_of(section),
                    place = to + 1,
                    all = all
                ));
            })
        };
        let include =
            move |included| store::edit(|project| project.report.include(section, included));
        html! {
            <li key={section as usize}>
                { ui::checkbox(project.report.title_of(section).worded(), project.report.includes(section), include.into()) }
                { ui::icon_button("↑", t!("report-move-up", section = project.report.title_of(section)), mover(place.wrapping_sub(1))) }
                { ui::icon_button("↓", t!("report-move-down", section = project.report.title_of(section)), mover(place + 1)) }
            </li>
        }
    };
    html! {
        <div class="stack">
            <ol class="section-list">{ for order.iter().enumerate().map(row) }</ol>
            { adder(&project.report) }
            <p class="hint">{ t!("report-sections-hint") }</p>
        </div>
    }
}
