//! The best move in any position, and the tiles behind each score.

use super::{Lessons, NONE};
use crate::boards::klackers::{Tray, tray};
use crate::game::pickers;
use crate::{GameProps, Tab, figure, ui};
use chancelab_core::model::Setup;
use chancelab_core::t;
use games::klackers::{Board, Klackers, Tiles};
use lessons::klackers::{Part, Study};
use yew::prelude::*;

pub const LESSONS: Lessons = Lessons {
    below: |tab, _| {
        html! {
            if tab == Tab::Strategy { { ui::details(t!("strategy-source"), study(&Setup::default(), Part::SourceNotes)) } }
        }
    },
    studies: |game| {
        vec![
            (t!("klackers-study-move"), html! { <BestMove ..game.clone() /> }),
            (t!("klackers-study-split"), html! { <Split ..game.clone() /> }),
        ]
    },
    ..NONE
};

/// What the student has chosen in the studies.
#[derive(Default)]
struct Choices {
    closed: Tiles,
    roll: Option<u32>,
    /// `None` follows the highest tile.
    score: Option<u32>,
}

const USUAL_ROLL: u32 = 8;

fn study(setup: &Setup, part: Part) -> Html {
    figure::task_blocks(Study(setup.clone(), part))
}

#[component]
fn BestMove(page: &GameProps) -> Html {
    let choices = ui::use_kept::<Choices>(&page.scope);
    let Ok(game) = Klackers::new(&page.setup.set) else { return Html::default() };
    let all = Tiles::up_to(game.tiles);
    let open = all.without(choices.get().closed);
    let rolls = Board::before_roll(open, game.one_die).rolls();
    let roll = choices.get().roll.unwrap_or(USUAL_ROLL).clamp(*rolls.start(), *rolls.end());
    let rolls = rolls.map(|roll| (roll.to_string(), roll.to_string())).collect();
    let tiles = Tray { all, open, pressed: all.without(open), enabled: all };
    let on_tile = choices.callback(|choices, tile| choices.closed = choices.closed.toggled(tile));
    let on_roll = choices.callback(|choices, roll: String| choices.roll = roll.parse().ok());
    html! {
        <div class="split">
            <div class="card stack">
                <p>{ t!("klackers-set-position") }</p>
                { tray(t!("klackers-tiles"), tiles, &on_tile) }
                { ui::select(t!("klackers-roll"), rolls, &roll.to_string(), on_roll) }
            </div>
            <div aria-live="polite">
                { study(&page.setup.without_choices(), Part::BestMove { open: open.0, roll }) }
            </div>
        </div>
    }
}

#[component]
fn Split(page: &GameProps) -> Html {
    let choices = ui::use_kept::<Choices>(&page.scope);
    let Ok(game) = Klackers::new(&page.setup.set) else { return Html::default() };
    let highest = Tiles::up_to(game.tiles).sum();
    let score = choices.get().score.unwrap_or(game.tiles).min(highest);
    let on_score = choices.callback(|choices, score: i64| choices.score = Some(score as u32));
    html! {
        <>
            <div class="fields">
                { pickers::strategy(page) }
                { ui::whole_field(t!("klackers-to-split"), score.into(), 0..=highest.into(), on_score) }
            </div>
            { study(&page.setup, Part::Split { score }) }
        </>
    }
}
