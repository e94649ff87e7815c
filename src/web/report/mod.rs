//! The report: written, previewed, printed and downloaded.

mod checklist;
mod export;
mod pictures;
mod places;
mod poster;
mod sections;
mod sheet;
mod writer;
mod writing;

pub use checklist::{check_list, checklist};
pub use places::link;
pub use poster::Poster;
pub use sections::{section_chooser, subject_chooser};
pub use writer::{OwnWords, Writer};
pub use writing::{rules_field, section_field};

use super::engine::{TaskState, use_task};
use super::store::{self, use_project};
use super::ui;
use chancelab_core::t;
use export::Exports;
use report::{Document, EXAMPLE_RUNS, Results, WorkOut, example};
use std::rc::Rc;
use work::{Edit, Project, ReportEdit};
use yew::prelude::*;

pub fn page(is_example: bool) -> Html {
    if !is_example {
        return html! { <Own /> };
    }
    html! {
        <div class="report stack">
            <div class="stack no-print">
                <h1>{ t!("report-example-title") }</h1>
                <p class="lead">{ t!("report-example-lead") }</p>
                <p><a href="#/report">{ t!("report-example-back") }</a></p>
            </div>
            <Finished project={Rc::new(example())} fresh_runs={&EXAMPLE_RUNS[..]} />
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct FinishedProps {
    pub project: Rc<Project>,
    /// The seed and the plays of each simulation to run for it.
    #[prop_or_default]
    pub fresh_runs: &'static [(u64, u64)],
}

/// The report of a project other than the open one, to read but not to change.
#[component]
pub fn Finished(props: &FinishedProps) -> Html {
    let report = &props.project.report;
    let task = WorkOut { fresh_runs: props.fresh_runs.to_vec(), ..WorkOut::of(&props.project) };
    let results = use_task(Some(task));
    let paper = use_state(|| report.paper);
    let document =
        results.output.as_ref().map(|done| Rc::new(Document::new(&props.project, done, false)));
    let on_paper = {
        let paper = paper.setter();
        Callback::from(move |chosen| paper.set(chosen))
    };
    html! {
        <>
            <Exports document={document.clone()} paper={*paper} {on_paper} />
            { waiting(&results) }
            if let Some(document) = &document {
                <div class="sheet no-print">{ sheet::finished(document) }</div>
                { sheet::printed(document, false) }
            } else {
                { unfinished(&props.project) }
            }
        </>
    }
}

#[component]
fn Own() -> Html {
    let project = use_project();
    let results = use_task(Some(WorkOut::of(&project)));
    let previewing = use_state(|| false);
    let hidden = project.hides_theory(&project.subject_id());
    // The last results keep the fields in place while new ones are worked out.
    let latest = results.output.as_ref().or(results.last_good.as_ref());
    let shown = latest.map(|done| Rc::new(Document::new(&project, done, hidden)));
    let current = shown.clone().filter(|_| results.output.is_some());
    let view = |preview: bool, label: String| {
        let set = previewing.setter();
        ui::toggle(*previewing == preview, label, Callback::from(move |()| set.set(preview)))
    };
    let on_paper = store::sender(|paper| Edit::Report(ReportEdit::Paper(paper)));
    html! {
        <div class="report stack">
            <div class="stack no-print">
                <h1>{ t!("report-title") }</h1>
                <p class="lead">
                    { t!("report-lead") }{ " " }<a href="#/report/example">{ t!("report-see-example") }</a>
                </p>
                <div class="fields">{ sections::template_chooser(&project.report) }{ subject_chooser(&project) }</div>
                { ui::details(t!("report-choose-sections"), section_chooser()) }
                { ui::details(t!("report-checklist"), checklist()) }
            </div>
            <Exports document={current.clone()}
                paper={project.report.paper} {on_paper} />
            <div class="row no-print" role="group" aria-label={t!("report-view")}>
                { view(false, t!("report-write")) }{ view(true, t!("report-preview")) }
            </div>
            { waiting(&results) }
            if let Some(document) = shown.filter(|_| !*previewing) {
                <writing::Writing {document} project={project.clone()} stale={current.is_none()} />
            }
            if let Some(document) = &current {
                { sheet::printed(document, *previewing) }
            } else {
                { unfinished(&project) }
            }
        </div>
    }
}

/// What the browser's own Print gives before the numbers are there.
fn unfinished(project: &Project) -> Html {
    let document = Document::new(project, &Results::default(), false);
    html! { <div class="paper-only"><p>{ t!("report-printed-early") }</p>{ sheet::finished(&document) }</div> }
}

fn waiting(results: &TaskState<Results>) -> Html {
    match (&results.output, &results.error) {
        (Some(_), _) => Html::default(),
        (None, Some(error)) => ui::error(&error.message()),
        (None, None) => ui::progress(t!("report-working"), None),
    }
}
