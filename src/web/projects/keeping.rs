//! At the foot of a page of work: a reminder to download it and, in a frame, the means to move it.

use super::{download_button, file_picker, read_project};
use crate::store::{self, use_project};
use crate::{host, ui};
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use wasm_bindgen_futures::spawn_local;
use web_sys::File;
use work::Edit;
use work::Project;
use work::Saving;
use yew::prelude::*;

#[component]
pub fn Keeping() -> Html {
    let (project, fault) = (use_project(), use_state_eq(|| None::<Message>));
    let (is_saved, is_behind) =
        store::look(|it| (it.open.saving == Saving::Works, it.open.undownloaded));
    let is_due = is_saved && is_behind && project.is_worth_keeping();
    if !host::framed() && !is_due {
        return Html::default();
    }
    let on_fault = ui::setter(&fault);
    let on_project = {
        let on_fault = on_fault.clone();
        Callback::from(move |mut project: Project| {
            if !store::flush() {
                return on_fault.emit(Some(msg!("projects-leave")));
            }
            // A frame that is an assignment must find this project again at the next visit.
            store::current().assignment.clone().map(|asked| project.apply(Edit::Assign(asked)));
            super::adopting(project).emit(());
        })
    };
    html! {
        <div class="note keeping no-print">
            <p>
                if host::framed() { { t!("link-framed") } } else { { t!("keeping-reminder") } }
                if is_due { { " " }{ last_download() } }
            </p>
            <div class="row">
                { download_button() }
                if host::framed() { { open_button(on_project, on_fault) } }
            </div>
            if let Some(fault) = &*fault { { ui::error(fault) } }
        </div>
    }
}

/// When the open project was last downloaded.
pub fn last_download() -> String {
    downloaded(store::look(|work| work.open.downloaded_at))
}

pub fn downloaded(at: u64) -> String {
    if at == 0 { t!("keeping-never") } else { t!("keeping-last", when = host::date(at)) }
}

pub fn open_button(on_project: Callback<Project>, on_fault: Callback<Option<Message>>) -> Html {
    let on_files = Callback::from(move |files: Vec<File>| {
        let (on_project, on_fault) = (on_project.clone(), on_fault.clone());
        let Some(file) = files.into_iter().next() else { return };
        on_fault.emit(None);
        spawn_local(async move {
            let refused = |cause| msg!("projects-not-opened", name = file.name(), cause = cause);
            match read_project(&file).await {
                Ok(project) => on_project.emit(project),
                Err(cause) => on_fault.emit(Some(refused(cause))),
            }
        });
    });
    file_picker(t!("projects-open-file"), "", false, on_files)
}
