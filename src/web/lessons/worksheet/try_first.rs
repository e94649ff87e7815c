//! "Try it first": the student's own numbers are marked before any answer is shown.

use super::example_tools::example;
use crate::engine::use_task;
use crate::store::{self, use_project};
use crate::ui::{self, Details, Field};
use chancelab_core::model::Setup;
use chancelab_core::text::Message;
use chancelab_core::{msg, t};
use chart::{Source, fraction_and_decimal};
use lessons::worksheet::{Exercise, Exercises, Kind, Topic, Verdict};
use work::Tries;
use work::{Edit, GameEdit, GameId};
use yew::prelude::*;

const EXAMPLE: &str = "example";

#[derive(Clone, PartialEq, Properties)]
pub struct TryProps {
    pub game: GameId,
    pub topic: Topic,
}

#[component]
pub fn TryFirst(props: &TryProps) -> Html {
    let (project, chosen) = (use_project(), use_state(|| EXAMPLE.to_owned()));
    let (topic, setter) = (props.topic, chosen.setter());
    let (setup, sheet) = match topic == Topic::Binomial && *chosen == EXAMPLE {
        true => (example(), GameId::example()),
        false => (project.game(&props.game).marked_setup(topic).clone(), props.game.clone()),
    };
    let is_outdated = sheet == props.game && is_outdated(&setup, &project.setup(&props.game));
    let afresh = {
        let game = sheet.clone();
        store::sender(move |()| Edit::Game(game.clone(), GameEdit::MarkAfresh(topic)))
    };
    let games = vec![
        (EXAMPLE.to_owned(), t!("worksheet-try-example")),
        ("own".to_owned(), t!("worksheet-your-game")),
    ];
    let rules = games::describe(&setup).map(|game| game.rules()).unwrap_or_default();
    html! {
        <>
            if topic == Topic::Binomial {
                { ui::radios(t!("worksheet-try-which"), games, &chosen, (move |game| setter.set(game)).into()) }
            }
            if is_outdated {
                { ui::note(&msg!("worksheet-earlier-rules")) }
                <div class="row">{ ui::button(t!("worksheet-mark-afresh"), afresh) }</div>
            }
            <Details title={t!("worksheet-try-rules")} open={topic == Topic::Theory}>
                { ui::rule_list(&rules, &ui::Marks::default()) }
            </Details>
            <div><Sheet key={sheet.0.clone()} task={Exercises(setup, topic)} sheet={sheet.clone()} /></div>
        </>
    }
}

#[derive(PartialEq, Properties)]
pub struct SheetProps {
    pub task: Exercises,
    /// The game that the tries belong to.
    pub sheet: GameId,
}

pub fn is_outdated(marked: &Setup, now: &Setup) -> bool {
    !marked.has_same_rules(now) || marked.strategy != now.strategy
}

/// `None` until the student has asked for it to be marked.
pub fn verdict(exercise: &Exercise, tries: &Tries) -> Option<Verdict> {
    tries.get(&exercise.id).filter(|one| one.checked).map(|one| exercise.mark(&one.typed))
}

fn score(exercises: &[Exercise], tries: &Tries) -> String {
    let right = exercises.iter().filter(|one| verdict(one, tries) == Some(Verdict::Right));
    t!("worksheet-score", right = right.count(), all = exercises.len())
}

#[component]
fn Sheet(props: &SheetProps) -> Html {
    let tries = use_project().game(&props.sheet).tries.clone();
    let (state, wants_answers) = (use_task(Some(props.task.clone())), use_state(|| false));
    ui::task_view(&state, |(notes, exercises)| {
        let has_tried = exercises.iter().any(|one| verdict(one, &tries).is_some());
        let (sheet, all) = (props.sheet.clone(), exercises.clone());
        let check = Callback::from(move |()| {
            store::send(Edit::Game(
                sheet.clone(),
                GameEdit::Mark(all.iter().map(|one| one.id.clone()).collect()),
            ));
            ui::announce(&score(&all, &store::current().game(&sheet).tries));
        });
        let (shows_answers, setter) = (*wants_answers && has_tried, wants_answers.setter());
        let is_exact = exercises.iter().all(|one| one.answer.exact.is_some());
        let source = if is_exact { Source::Exact } else { Source::Numerical(1e-9) };
        html! {
            <div class="card stack">
                <p>for note in notes { { ui::prose(note) }{ " " } }{ t!("worksheet-try-formats") }</p>
                <div>
                    for exercise in exercises {
                        { row(exercise, &props.sheet, &tries, shows_answers, &check) }
                    }
                </div>
                <div class="row">
                    { ui::primary(true, t!("worksheet-check-mine"), check.clone()) }
                    if has_tried {
                        { ui::toggle(shows_answers, t!("worksheet-show-answers"), (move |()| setter.set(!shows_answers)).into()) }
                        <span class="run-in">{ score(exercises, &tries) }</span>
                    }
                    if shows_answers { <span class="source">{ ui::prose(&source.label()) }</span> }
                </div>
            </div>
        }
    })
}

fn row(
    exercise: &Exercise,
    sheet: &GameId,
    tries: &Tries,
    shows_answer: bool,
    check: &Callback<()>,
) -> Html {
    let typed = tries.get(&exercise.id).map(|one| one.typed.clone()).unwrap_or_default();
    let (sheet, id) = (sheet.to_owned(), exercise.id.clone());
    let on_input =
        store::sender(move |typed| Edit::Game(sheet.clone(), GameEdit::Try(id.clone(), typed)));
    let verdict = verdict(exercise, tries);
    let is_right = verdict == Some(Verdict::Right);
    let answer = match exercise.kind {
        Kind::Percentage => Message::percent(exercise.answer.float, 2),
        _ => fraction_and_decimal(&exercise.answer),
    };
    html! {
        <div class="worksheet-try">
            <Field label={exercise.label.to_string()} value={typed} {on_input} on_enter={check.clone()}
                error={verdict.filter(|_| !is_right).map(Verdict::message)} />
            <div>
                if is_right { <span class="right">{ "✓ " }{ Verdict::Right.message().worded() }{ " " }</span> }
                if shows_answer { { ui::math(&msg!("worksheet-answer-is", answer = answer)) } }
            </div>
        </div>
    }
}
