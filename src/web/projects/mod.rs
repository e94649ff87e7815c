//! The list of projects, and what a student must know about saving.

mod keeping;
mod list;
mod owner;
mod picker;

pub use picker::{file_picker, files_of, read_project, read_text};

use super::route::Route;
use super::store::{self, use_project};
use super::{teacher, ui};
use chancelab_core::t;
use chancelab_core::text::Message;
use list::Stored;
use work::{Action, Edit, Project, Removed, Switch, Work};
use work::{Saving, shown_name};
use yew::prelude::*;

pub fn page() -> Html {
    html! { <Projects /> }
}

/// For the top of every page.
pub fn notices() -> Html {
    let is_plain = matches!(Route::current(), Route::Report | Route::Projects | Route::Teacher);
    html! {
        <>
            <Notices />
            <div class="whose no-print">{ teacher::assignment_status() }<owner::Owner {is_plain} /></div>
        </>
    }
}

/// For the foot of every page where a student enters work.
pub fn reminder() -> Html {
    let is_work = matches!(Route::current(), Route::Game(..) | Route::Worksheet(_) | Route::Report);
    html! { if is_work { <keeping::Keeping /> } }
}

/// Downloads the open project.
pub fn download_button() -> Html {
    ui::button(t!("projects-download"), store::sender(|()| Action::Download(None)))
}

/// A button for each of these that the bin holds.
pub fn bring_back_buttons(project: &Project, is_wanted: impl Fn(&Removed) -> bool) -> Vec<Html> {
    let button = |thing: &Removed| {
        let (label, thing) = (t!("projects-bring-back", name = thing.name()), thing.thing());
        ui::button(label, store::sender(move |()| Edit::BringBack(thing.clone())))
    };
    project.removed().filter(|thing| is_wanted(thing)).map(button).collect()
}

#[component]
fn Notices() -> Html {
    use_project();
    let (saving, unsaved, notice) =
        store::look(|Work { open, .. }| (open.saving, open.unsaved, open.notice.clone()));
    let trouble = match saving {
        Saving::Blocked if unsaved => Some(t!("projects-blocked")),
        Saving::Full => Some(t!("projects-full")),
        _ => None,
    };
    let assign = store::sender(|()| Switch::AssignEarlier);
    let dismiss = store::sender(|()| Switch::DismissNotice);
    html! {
        <div class={classes!("saving-notices", "no-print", trouble.as_ref().map(|_| "pressing"))} role="status">
            if let Some(trouble) = trouble {
                <div class="note warning"><p>{ trouble }</p>{ download_button() }</div>
            }
            if let Some(notice) = notice {
                <div class="note">
                    <p>{ notice.worded() }{ " " }<a href="#/projects">{ t!("projects-see") }</a></p>
                    if store::look(|work| work.open.left.is_some()) {
                        { ui::button(t!("projects-assign-earlier"), assign) }
                    }
                    { ui::icon_button("×", t!("projects-dismiss"), dismiss) }
                </div>
            }
        </div>
    }
}

#[component]
fn Projects() -> Html {
    let project = use_project();
    let fault = use_state(|| None::<Message>);
    // A change of project that waits for the student to decide about unsaved work.
    let held = use_state(|| None::<Callback<()>>);
    let switch = {
        let (held, fault) = (held.clone(), fault.clone());
        Callback::from(move |change: Callback<()>| {
            fault.set(None);
            if store::flush() { change.emit(()) } else { held.set(Some(change)) }
        })
    };
    let on_fault = {
        let fault = fault.clone();
        Callback::from(move |cause| fault.set(Some(cause)))
    };
    let on_new = switch.reform(|()| adopting(Project::default()));
    let opener = keeping::open_button(switch.reform(adopting), ui::setter(&fault));
    let on_name = store::sender(Edit::Rename);
    html! {
        <div class="projects stack">
            <h1>{ t!("projects-title") }</h1>
            <p class="lead">{ store::look(status) }</p>
            <section class="card stack">
                <h2>{ t!("projects-open-now") }</h2>
                <ui::Field label={t!("projects-name")} value={project.name.clone()}
                    hint={t!("projects-name-hint")} on_input={on_name} />
                <div class="row">
                    { download_button() }
                    { opener }
                    { ui::button(t!("projects-new"), on_new) }
                </div>
                <p class="hint">{ keeping::last_download() }<br />{ t!("keeping-safari") }</p>
                <owner::Assignments />
                if let Some(fault) = &*fault { { ui::error(fault) } }
            </section>
            <Stored {switch} {on_fault} />
            if project.removed().next().is_some() {
                <section class="stack">
                    <h2>{ t!("projects-bin") }</h2>
                    <div class="row">{ for bring_back_buttons(&project, |_| true) }</div>
                    <p class="hint">{ t!("projects-bin-hint") }</p>
                </section>
            }
            if let Some(change) = &*held { { leave_dialog(change, held.setter()) } }
        </div>
    }
}

fn status(work: &Work) -> String {
    match work.open.saving {
        Saving::Works => t!("projects-lead"),
        Saving::Blocked | Saving::Full => t!("projects-lead-unsaved"),
    }
}

fn adopting(project: Project) -> Callback<()> {
    Callback::from(move |()| {
        store::send(Switch::Adopt(project.clone().into()));
        ui::announce(&t!("projects-opened", name = shown_name(&project.name)));
    })
}

fn leave_dialog(change: &Callback<()>, held: UseStateSetter<Option<Callback<()>>>) -> Html {
    let close = Callback::from(move |()| held.set(None));
    let change = change.clone();
    let go_on = close.reform(move |()| change.emit(()));
    html! {
        <ui::Dialog title={t!("projects-leave-title")} on_close={close.clone()}>
            <p>{ t!("projects-leave") }</p>
            <div class="row">
                { download_button() }
                { ui::button(t!("projects-go-on"), go_on) }
                { ui::button(t!("projects-cancel"), close) }
            </div>
        </ui::Dialog>
    }
}
