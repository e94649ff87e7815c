//! The report with a field wherever the student has something to say.

use super::{pictures, places, sheet};
use crate::project::Removed;
use crate::project::{Project, Report, Section};
use crate::report::{Chapter, Document, Place};
use crate::web::figure::blocks_under;
use crate::web::store::{self, ProjectHandle};
use crate::web::ui::{self, Details, Field};
use crate::{msg, t};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct WritingProps {
    pub document: Rc<Document>,
    pub project: ProjectHandle,
    /// Its numbers are being worked out again.
    pub stale: bool,
}

#[component]
pub fn Writing(props: &WritingProps) -> Html {
    use_effect(places::arrive);
    let (project, report) = (&props.project, &props.project.report);
    html! {
        <div class="sheet writing no-print" aria-busy={props.stale.to_string()}>
            <section id={places::anchor(None)}>
                <h2>{ t!("report-title-page") }</h2>
                <div class="fields">
                    <Field label={t!("report-field-author")} value={report.author.clone()}
                        on_input={editing(|report, typed| report.author = typed)} />
                    <Field label={t!("report-field-title")} value={report.title.clone()}
                        hint={t!("report-field-title-hint")}
                        on_input={editing(|report, typed| report.title = typed)} />
                    <Field label={t!("report-field-course")} value={report.course.clone()}
                        on_input={editing(|report, typed| report.course = typed)} />
                    <Field label={t!("report-field-date")} value={report.date.clone()}
                        on_input={editing(|report, typed| report.date = typed)} />
                </div>
            </section>
            for one in &props.document.chapters { { chapter(one, project) } }
        </div>
    }
}

fn editing(change: impl Fn(&mut Report, String) + 'static) -> Callback<String> {
    Callback::from(move |typed| store::edit(|project| change(&mut project.report, typed)))
}

fn chapter(chapter: &Chapter, project: &Project) -> Html {
    let section = chapter.section;
    let own = html! {
        <>
            <Field label={section.prompt().unwrap_or(msg!("report-prompt-comment")).worded()}
                value={project.report.text(section).to_owned()}
                lines={if section.is_written() { 6 } else { 3 }}
                on_input={editing(move |report, typed| report.set_text(section, typed))} />
            for (place, caption) in &chapter.pictures {
                { sheet::picture(&project.report.pictures[*place], caption) }
                { picture_tools(*place, &project.report.pictures[*place].caption) }
            }
            <pictures::Adder {section} />
        </>
    };
    html! {
        <section key={section as usize} id={places::anchor(Some(section))}>
            <h2>{ chapter.heading.to_string() }</h2>
            if section.is_written() {
                { own }
            } else {
                if let Some(missing) = &chapter.missing {
                    <p class="missing">{ missing.to_string() }{ " " }{ remedy(section, project) }</p>
                }
                if !chapter.blocks.is_empty() { { blocks_under(2, &chapter.blocks) } }
                if section == Section::Simulations { { run_removers(project) } }
                <Folded starts_open={project.report.has_text(section) || !chapter.pictures.is_empty()}>
                    { own }
                </Folded>
            }
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct FoldedProps {
    starts_open: bool,
    children: Html,
}

/// Does not close under a student who has just deleted their last word.
#[component]
fn Folded(props: &FoldedProps) -> Html {
    let open = *use_memo((), |()| props.starts_open);
    html! { <Details title={t!("report-add-words")} {open}>{ props.children.clone() }</Details> }
}

fn remedy(section: Section, project: &Project) -> Html {
    let (place, words) = if section.shows_theory() && project.hides_theory(&project.subject()) {
        (Place::Worksheet, t!("report-go-try"))
    } else if section.needs_plays() {
        (Place::Recording, t!("report-go-record"))
    } else if section == Section::Simulations {
        (Place::Simulating, t!("report-go-simulate"))
    } else {
        (Place::Game, t!("report-go-game"))
    };
    places::link(place, words)
}

fn picture_tools(place: usize, caption: &str) -> Html {
    let on_input = editing(move |report, typed| {
        if let Some(picture) = report.pictures.get_mut(place) {
            picture.caption = typed;
        }
    });
    let remove = Callback::from(move |()| {
        let picture = store::current().report.pictures.get(place).cloned();
        picture.map(Removed::Picture).into_iter().for_each(store::remove);
    });
    html! {
        <div class="picture-tools">
            <Field label={t!("report-caption")} value={caption.to_owned()} {on_input} />
            { ui::button(t!("report-remove-picture"), remove) }
        </div>
    }
}

fn run_removers(project: &Project) -> Html {
    let buttons = project.subject_runs().map(|run| {
        let name = msg!("report-run", plays = run.plays().unwrap_or(0), seed = &run.seed);
        let run = run.clone();
        let remove = move |()| store::remove(Removed::Run(run.clone()));
        ui::button(t!("report-remove-run", run = name), remove.into())
    });
    html! { <div class="row">{ for buttons }</div> }
}
