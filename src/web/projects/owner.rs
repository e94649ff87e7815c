//! Whose project is open, and the question of who is working.

use crate::store::{self, use_project};
use crate::{host, ui};
use chancelab_core::t;
use work::shelf::Shelf;
use work::shown_name;
use work::{Assignment, Edit, ReportEdit, Switch};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct OwnerProps {
    /// The page shows the name itself.
    pub is_plain: bool,
}

#[component]
pub fn Owner(props: &OwnerProps) -> Html {
    let (project, naming) = (use_project(), use_state_eq(|| None::<String>));
    let author = project.report.author.trim();
    let is_shown = project.assignment.is_some() || !author.is_empty() && !props.is_plain;
    // A refusal leaves a notice of its own.
    let ask = Callback::from(|()| drop(store::attempt(Switch::AskWho)));
    let name = ui::setter(&naming);
    let save = {
        let typed = (*naming).clone().unwrap_or_default();
        name.reform(move |()| {
            store::send(Edit::Report(ReportEdit::Author(typed.trim().to_owned())));
            None
        })
    };
    html! {
        <>
            if is_shown {
                <div class="row owner no-print">
                    if author.is_empty() {
                        <p>{ t!("owner-nobody") }</p>
                        { ui::button(t!("owner-add-name"), name.reform(|()| Some(String::new()))) }
                    } else {
                        <p>{ t!("owner-is", name = author) }</p>
                    }
                    { ui::button(t!("owner-change"), ask) }
                </div>
            }
            if store::look(|work| work.open.is_asking) { <Who /> }
            if let Some(typed) = &*naming {
                <ui::Dialog title={t!("owner-name-title")} on_close={name.reform(|()| None)}>
                    { name_form(typed, name.reform(Some), t!("data-save"), save) }
                </ui::Dialog>
            }
        </>
    }
}

fn name_form(typed: &str, on_input: Callback<String>, verb: String, act: Callback<()>) -> Html {
    html! {
        <div class="stack">
            <ui::Field label={t!("owner-name")} hint={t!("owner-name-hint")} value={typed.to_owned()}
                {on_input} on_enter={&act} />
            { ui::primary(true, verb, act) }
        </div>
    }
}

#[component]
fn Who() -> Html {
    let typed = use_state_eq(String::new);
    let others = use_memo((), |()| store::look(|work| work.open.classmates(&host::browser())));
    let fresh = {
        let typed = typed.clone();
        store::sender(move |()| Switch::StartFresh((*typed).clone()))
    };
    let close = store::sender(|()| Switch::StopAsking);
    html! {
        <ui::Dialog title={t!("owner-who")} on_close={close}>
            <h3>{ t!("owner-new") }</h3>
            { name_form(&typed, ui::setter(&typed), t!("owner-fresh"), fresh) }
            if !others.is_empty() {
                <h3>{ t!("owner-returning") }</h3>
                <ul class="project-list">
                    for entry in others.iter() {
                        <li>
                            { ui::button(
                                match entry.author.trim() {
                                    "" => t!("owner-continue-unnamed", name = shown_name(&entry.name)),
                                    author => t!("owner-continue", name = author),
                                },
                                { let id = entry.id.clone();
                                  store::sender(move |()| Switch::ContinueWith(id.clone())) },
                            ) }
                            <span class="hint">{ t!("projects-saved-at", when = host::date(entry.saved_at)) }</span>
                        </li>
                    }
                </ul>
            }
        </ui::Dialog>
    }
}

/// A button for each assignment in this browser that the open project is not under.
#[component]
pub fn Assignments() -> Html {
    let project = use_project();
    let known = use_memo(store::look(|work| work.open.id.clone()), |_| {
        let mut known = Vec::<Assignment>::new();
        for asked in
            Shelf::projects(&host::browser()).into_iter().filter_map(|(_, it)| it.assignment)
        {
            match known.iter_mut().find(|it| it.identity() == asked.identity()) {
                Some(same) if same.edition < asked.edition => *same = asked,
                Some(_) => {}
                None => known.push(asked),
            }
        }
        known
    });
    let button = |asked: &Assignment| {
        let label = match asked.title.as_str() {
            "" => t!("owner-assign-untitled"),
            title => t!("owner-assign", title = title),
        };
        let asked = asked.clone();
        ui::button(label, store::sender(move |()| Edit::Assign(asked.clone())))
    };
    html! { <div class="row">{ for known.iter().filter(|it| !project.is_for(it)).map(button) }</div> }
}
