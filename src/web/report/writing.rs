//! The report with a field wherever the student has something to say.

use super::{Writer, pictures, places, sheet};
use crate::figure::blocks_under;
use crate::store::{self, ProjectHandle};
use crate::ui::{self, Details, Field};
use chancelab_core::model::Setup;
use chancelab_core::{msg, t};
use report::{Chapter, Document, Place, as_own_rules};
use std::rc::Rc;
use work::Removed;
use work::{Picture, Project, Report, Section};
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
            { section_field(&project.report, section, section.prompt().unwrap_or(msg!("report-prompt-comment")).worded(), None) }
            for (place, caption, picture) in &chapter.pictures {
                { sheet::picture(picture, caption) }
                { picture_tools(*place, &project.report) }
            }
            <pictures::Adder {section} />
        </>
    };
    let heading = html! {
        <Field label={t!("report-own-heading")} value={project.report.own_title(section).to_owned()}
            on_input={editing(move |report, typed| report.rename(section, typed))} />
    };
    let title = project.report.title_of(section);
    let remove = Callback::from(move |()| {
        let include =
            move |included| store::edit(|project| project.report.include(section, included));
        include(false);
        ui::offer_back(
            t!("report-section-removed", section = &title),
            (move |()| include(true)).into(),
        );
    });
    html! {
        <section key={section as usize} id={places::anchor(Some(section))}>
            <h2>{ chapter.heading.to_string() }</h2>
            if Section::OWN.contains(&section) { { heading.clone() } }
            if section.is_written() {
                { own }
            } else {
                if let Some(missing) = &chapter.missing {
                    <p class="missing">{ missing.to_string() }{ " " }{ remedy(section, project) }</p>
                }
                if !chapter.blocks.is_empty() { { blocks_under(2, &chapter.blocks) } }
                if section == Section::Simulations { { run_removers(project) } }
                if section == Section::Rules { { rules_field(project, &project.subject()) } }
                if section == Section::Studies { { study_removers(project) } }
                <Folded starts_open={project.report.has_text(section) || !chapter.pictures.is_empty()}>
                    { own }
                </Folded>
            }
            <Details title={t!("report-change-section")}>
                <div class="fields">
                    if !Section::OWN.contains(&section) { { heading } }
                    { ui::button(t!("report-remove-section"), remove) }
                </div>
            </Details>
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
    } else if section == Section::Studies {
        (Place::Studying, t!("report-go-study"))
    } else if section == Section::Simulations {
        (Place::Simulating, t!("report-go-simulate"))
    } else {
        (Place::Game, t!("report-go-game"))
    };
    places::link(place, words)
}

fn picture_tools(place: usize, report: &Report) -> Html {
    let Some(Picture { caption, section, table, .. }) = report.pictures.get(place) else {
        return Html::default();
    };
    let included = report.listed().into_iter().filter(|it| report.includes(*it));
    let homes =
        included.map(|it| ((it as usize).to_string(), report.title_of(it).worded())).collect();
    let on_move = editing(move |report, chosen| {
        let chosen = chosen.parse().ok().and_then(|at: usize| Section::ALL.get(at));
        report
            .pictures
            .get_mut(place)
            .zip(chosen)
            .into_iter()
            .for_each(|(it, to)| it.section = *to);
    });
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
            { ui::select(t!("report-picture-section"), homes, &(*section as usize).to_string(), on_move) }
            { ui::button(if table.is_empty() { t!("report-remove-picture") } else { t!("report-remove-table") }, remove) }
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

fn study_removers(project: &Project) -> Html {
    let buttons = project.studies.iter().map(|kept| {
        let thing = Removed::Study(kept.clone());
        ui::button(
            t!("study-remove", title = kept.heading()),
            (move |()| store::remove(thing.clone())).into(),
        )
    });
    html! { <div class="row">{ for buttons }</div> }
}

/// Where the student writes a section.
pub fn section_field(
    report: &Report,
    section: Section,
    label: String,
    hint: Option<String>,
) -> Html {
    let on_change = move |(text, is_formatted): (String, bool)| {
        store::edit(|project| {
            project.report.set_text(section, text);
            project.report.formatted.extend(is_formatted.then_some(section));
        })
    };
    html! {
        <Writer {label} hint={hint.map(AttrValue::from)} lines={if section.is_written() { 6 } else { 3 }} {on_change}
            text={report.text(section).to_owned()} is_formatted={report.formatted.contains(&section)} />
    }
}

/// Where the student rewords a game's rules, for the report and the poster alike.
pub fn rules_field(project: &Project, setup: &Setup) -> Html {
    let (own, game) = (project.report.own_rules(&setup.game).to_owned(), setup.clone());
    let on_input = editing(move |report, typed| report.set_own_rules(&game, typed));
    let usual = games::describe(setup).map(|game| game.rules()).unwrap_or_default();
    let (before, lines) = (own.clone(), as_own_rules(&usual));
    let keep = on_input.reform(move |()| before.clone());
    let restart = on_input.reform({
        let undo = keep.clone();
        let is_replaced = !own.trim().is_empty();
        move |()| {
            is_replaced.then(|| ui::offer_back(t!("report-rules-replaced"), undo.clone()));
            lines.clone()
        }
    });
    html! {
        <>
            if project.report.has_outdated_rules(setup) {
                { ui::warning(&msg!("report-rules-outdated")) }
                <div class="row">{ ui::button(t!("report-rules-still-right"), keep) }</div>
            }
            <Details title={t!("report-reword")}>
                <Field label={t!("report-own-rules")} hint={t!("report-own-rules-hint")} value={own} lines=8 {on_input} />
                <div class="row">{ ui::button(t!("report-start-from-rules"), restart) }</div>
            </Details>
        </>
    }
}
