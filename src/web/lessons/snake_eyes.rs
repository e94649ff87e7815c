//! The IB assessment's studies: four dice, its formulas and estimate, matches, and best play.

use super::{Lessons, NONE};
use crate::games::snake_eyes::{Plan, SnakeEyes, die_label};
use crate::lessons::snake_eyes::{HIGHEST_WORKED_SCORE, MOST_WORKED_ROLLS, Part, Study};
use crate::model::Setup;
use crate::t;
use crate::web::boards::snake_eyes::die_editor;
use crate::web::game::{pickers, settings, strategy, sweep};
use crate::web::{GameProps, Tab, figure, ui};
use web_sys::HtmlInputElement;
use yew::prelude::*;

pub const LESSONS: Lessons = Lessons { below, theory, studies, ..NONE };

const FAMILIES: [usize; 2] = [0, 1];

/// What the student has chosen in the studies.
struct Choices {
    rolls: u32,
    score: u32,
    rivals: [String; 2],
    /// `None` maps best play alone.
    opponent_bank: Option<i32>,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            rolls: 3,
            score: 19,
            rivals: [Plan::USUAL_ROLLS, Plan::DEFAULT].map(|plan| plan.to_string()),
            opponent_bank: None,
        }
    }
}

fn study(setup: &Setup, part: Part) -> Html {
    figure::task_blocks(Study(setup.clone(), part))
}

fn theory(game: &GameProps) -> Html {
    let one_roll = study(&game.setup.without_choices(), Part::OneRoll);
    html! { <>{ study(&game.setup, Part::Theory) }{ ui::details(t!("snake-study-roll"), one_roll) }</> }
}

fn studies(game: &GameProps, general: Vec<strategy::Study>) -> Vec<strategy::Study> {
    let setup = game.setup.without_choices();
    let estimates = FAMILIES.map(|family| study(&setup, Part::Estimate { family }));
    let own = vec![
        (t!("snake-study-dice"), html! { <FourDice ..game.clone() /> }),
        (t!("snake-study-estimate"), html! { <div class="split">{ for estimates }</div> }),
        (t!("snake-study-roll"), study(&setup, Part::OneRoll)),
        (t!("snake-study-formulas"), html! { <Formulas ..game.clone() /> }),
        (t!("snake-study-duel"), html! { <HeadToHead ..game.clone() /> }),
        (t!("snake-study-map"), html! { <Map ..game.clone() /> }),
    ];
    [general, own].concat()
}

fn below(tab: Tab, game: &GameProps) -> Html {
    let (Tab::Strategy, Ok(rules)) = (tab, SnakeEyes::new(&game.setup.set)) else {
        return Html::default();
    };
    let change_die = t!("snake-change-die", die = die_label(rules.dice.preset()));
    html! {
        <>
            if !game.locked { { ui::details(change_die, die_editor(game)) } }
            { ui::details(t!("strategy-source"), study(&Setup::default(), Part::SourceNotes)) }
        </>
    }
}

#[component]
fn FourDice(game: &GameProps) -> Html {
    let ((criterion, _, chooser), setup) =
        (sweep::use_criterion(game), game.setup.without_choices());
    html! {
        <>
            { chooser }
            <p class="lead">{ t!("snake-four-lead") }</p>
            <div class="split">for family in FAMILIES { { study(&setup, Part::FourDice { family, criterion }) } }</div>
        </>
    }
}

#[component]
fn Formulas(game: &GameProps) -> Html {
    let (choices, setup) = (ui::use_kept::<Choices>(&game.scope), &game.setup.without_choices());
    let Choices { rolls, score, .. } = *choices.get();
    let on_rolls = choices.callback(|choices, rolls: i64| choices.rolls = rolls as u32);
    let on_score = choices.callback(|choices, score: i64| choices.score = score as u32);
    html! {
        <>
            <div class="fields">
                { ui::whole_field(t!("snake-axis-rolls"), rolls.into(), 1..=MOST_WORKED_ROLLS, on_rolls) }
                { ui::whole_field(t!("snake-axis-score"), score.into(), 1..=HIGHEST_WORKED_SCORE, on_score) }
            </div>
            { study(setup, Part::Formulas { rolls, score }) }
        </>
    }
}

#[component]
fn HeadToHead(game: &GameProps) -> Html {
    let (choices, setup) = (ui::use_kept::<Choices>(&game.scope), &game.setup.without_choices());
    let rivals = choices.get().rivals.clone();
    let field = |label: String, place: usize| {
        let on_change = choices.callback(move |choices, plan| choices.rivals[place] = plan);
        let field =
            pickers::strategy_field(label.clone(), &setup.with_strategy(&rivals[place]), on_change);
        html! { <div class="fields" role="group" aria-label={label}>{ field }</div> }
    };
    html! {
        <>
            <div class="split">{ field(t!("snake-player-a"), 0) }{ field(t!("snake-player-b"), 1) }</div>
            { study(setup, Part::HeadToHead(rivals[0].to_string(), rivals[1].to_string())) }
        </>
    }
}

#[component]
fn Map(game: &GameProps) -> Html {
    let (choices, setup) = (ui::use_kept::<Choices>(&game.scope), &game.setup.without_choices());
    let highest = SnakeEyes::new(&setup.set).map_or(0, |rules| rules.goal - 1);
    let opponent_bank = choices.get().opponent_bank.map(|bank| bank.min(highest));
    let aims =
        vec![("turns".to_owned(), t!("snake-aim-turns")), ("win".to_owned(), t!("snake-aim-win"))];
    let aim = if opponent_bank.is_some() { "win" } else { "turns" };
    let on_aim = choices
        .callback(|choices, aim: String| choices.opponent_bank = (aim == "win").then_some(0));
    // Redrawn when the slider is let go, since a task that is cancelled takes its solution with it.
    let onchange = choices.callback(|choices, event: Event| {
        let bank = event.target_unchecked_into::<HtmlInputElement>().value_as_number();
        choices.opponent_bank = Some(bank as i32);
    });
    html! {
        <>
            { ui::radios(t!("snake-aim"), aims, aim, on_aim) }
            if let Some(bank) = opponent_bank {
                <div class="split">
                    { settings::field(game, "opponent") }
                    <label class="field bank-slider">
                        { t!("snake-opponent-bank", bank = bank) }
                        <input type="range" min="0" max={highest.to_string()} value={bank.to_string()} {onchange} />
                    </label>
                </div>
            }
            { study(setup, Part::Map { opponent_bank }) }
        </>
    }
}
