//! The 216 outcomes, and where to put several counters.

use super::{Lessons, NONE};
use crate::boards::three_dice::{BoardProps, with_board};
use crate::{GameProps, Tab, figure, ui};
use chancelab_core::{msg, t};
use chart::{Block, equation, over};
use games::three_dice::{OUTCOMES, Sums};
use lessons::three_dice as content;
use yew::prelude::*;

pub const LESSONS: Lessons =
    Lessons { below, theory, example: Some(content::worked_example), ..NONE };

fn theory(game: &GameProps) -> Html {
    html! { <>{ in_force(game) }<h2>{ t!("board-grid-heading") }</h2>{ outcome_grid(game) }</> }
}

fn below(tab: Tab, game: &GameProps) -> Html {
    match tab {
        Tab::Theory => html! {
            <>
                <h2>{ t!("board-placements-heading") }</h2>
                { placement_study(game) }
                { ui::note(&msg!("board-textbook")) }
            </>
        },
        Tab::Simulate => in_force(game),
        _ => Html::default(),
    }
}

fn in_force(game: &GameProps) -> Html {
    with_board(game, &|BoardProps { board, .. }| {
        let words = msg!(
            "board-in-force",
            bets = content::placed(&board),
            rule = content::stake_rule(&board)
        );
        html! { <p class="hint">{ ui::prose(&words) }</p> }
    })
}

/// The 216 outcomes, with a choice of the bet to light up.
pub fn outcome_grid(game: &GameProps) -> Html {
    with_board(game, &|props| html! { <OutcomeGrid ..props /> })
}

/// The best, worst and random placement of 1 to 10 counters.
pub fn placement_study(game: &GameProps) -> Html {
    with_board(game, &|props| figure::blocks(&content::placement_study(&props.board)))
}

#[component]
fn OutcomeGrid(props: &BoardProps) -> Html {
    let chosen = use_state(|| props.board.counters.first().copied().unwrap_or(Sums::single(10)));
    let choice = |(bet, _): &(Sums, _)| {
        let (setter, bet) = (chosen.setter(), *bet);
        ui::toggle(bet == *chosen, bet.to_string(), Callback::from(move |()| setter.set(bet)))
    };
    let ways = chosen.ways();
    let chance = equation([over(ways, OUTCOMES), content::exactly(&chosen.chance())]);
    let chance = if *chosen.chance().denominator() == OUTCOMES.into() {
        content::exactly(&chosen.chance())
    } else {
        chance
    };
    let counted = msg!("board-ways", bet = content::name(*chosen), count = ways, chance = chance);
    html! {
        <div class="stack">
            <div class="row" role="group" aria-label={t!("board-light")}>
                { for props.board.bets.iter().map(choice) }
            </div>
            <p role="status">{ ui::prose(&counted) }</p>
            { figure::blocks(&[Block::Grid(content::outcome_grid(*chosen))]) }
            { ui::details(t!("board-tree-show"), figure::blocks(&[Block::Tree(content::outcome_tree(*chosen))])) }
        </div>
    }
}
