//! The whole worksheet with the student's answers, for paper and for the teacher.

use super::example_tools::example;
use super::navigation::Part;
use super::try_first::{is_outdated, verdict};
use crate::engine::use_task;
use crate::figure;
use crate::report::OwnWords;
use chancelab_core::{msg, t};
use chart::{Block, Table};
use lessons::worksheet::{Exercise, Exercises, Topic, Verdict};
use lessons::worksheet::{Question, Step};
use std::rc::Rc;
use work::Answers;
use work::GameId;
use work::Project;
use work::Tries;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct PrintoutProps {
    pub project: Rc<Project>,
}

#[component]
pub fn Printout(PrintoutProps { project }: &PrintoutProps) -> Html {
    let (report, subject) = (&project.report, project.subject());
    let tries = |topic, of_example: bool| {
        let (setup, sheet) = match of_example {
            true => (example(), GameId::example()),
            false => (
                project.game(&project.subject_id()).marked_setup(topic).clone(),
                project.subject_id(),
            ),
        };
        html! {
            <>
                <Marked task={Exercises(setup.clone(), topic)} tries={project.game(&sheet).tries.clone()} {of_example} />
                if !of_example && is_outdated(&setup, &subject) { <p class="hint">{ t!("worksheet-earlier-rules") }</p> }
            </>
        }
    };
    let question = |question: Question| {
        html! {
            <section>
                <h3>{ Part::Question(question).title() }</h3>
                <p class="hint">{ question.prompt().worded() }</p>
                if question == Question::TryTheory { { tries(Topic::Theory, false) } }
                if question == Question::TryBinomial {
                    { tries(Topic::Binomial, true) }{ tries(Topic::Binomial, false) }
                }
                { answer(&project.answers, question) }
            </section>
        }
    };
    let byline = [&report.author, &report.course, &report.date].map(|line| line.trim());
    let byline: Vec<_> = byline.into_iter().filter(|line| !line.is_empty()).collect();
    html! {
        <div class="worksheet-printout">
            <h1>{ t!("worksheet-heading") }</h1>
            <p>{ if byline.is_empty() { t!("worksheet-name-line") } else { byline.join(" · ") } }</p>
            for step in Step::ALL.into_iter().filter(|step| step.questions().next().is_some()) {
                <h2>{ step.title().worded() }</h2>
                { for step.questions().map(question) }
            }
        </div>
    }
}

pub fn answer(answers: &Answers, question: Question) -> Html {
    match answers.is_answered(question) {
        true => html! {
            <div class="worksheet-answer">
                <OwnWords text={answers.text(question).to_owned()} is_formatted={answers.formatted.contains(&question)} />
            </div>
        },
        false => html! { <p class="worksheet-answer blank">{ t!("worksheet-unanswered") }</p> },
    }
}

#[derive(PartialEq, Properties)]
struct MarkedProps {
    task: Exercises,
    tries: Tries,
    of_example: bool,
}

/// What the student typed and how it was marked, never the answers.
#[component]
fn Marked(props: &MarkedProps) -> Html {
    let tries = &props.tries;
    let state = use_task((!tries.is_empty()).then(|| props.task.clone()));
    let row = |exercise: &Exercise| {
        let typed = &tries.get(&exercise.id).filter(|one| !one.typed.trim().is_empty())?.typed;
        let mark = match verdict(exercise, tries) {
            Some(Verdict::Right) => Verdict::Right.message(),
            Some(_) => msg!("worksheet-not-yet"),
            None => msg!("worksheet-unchecked"),
        };
        Some(vec![exercise.label.clone(), typed.into(), mark])
    };
    let rows: Vec<_> = state.output.iter().flat_map(|output| &output.1).filter_map(row).collect();
    if rows.is_empty() {
        return Html::default();
    }
    let title =
        if props.of_example { msg!("worksheet-try-example") } else { msg!("worksheet-your-game") };
    let columns =
        vec![msg!("worksheet-asked"), msg!("worksheet-your-answer"), msg!("worksheet-marked")];
    figure::printed(&[Block::Table(Table::new(title, columns, rows))])
}
