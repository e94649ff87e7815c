//! The dice, the board of sums with its counters, and the payouts.

mod board;
mod payouts;
mod play;

use crate::GameProps;
use board::BettingBoard;
use chancelab_core::model::Setup;
use games::three_dice::Board;
use yew::prelude::*;

pub const BOARD: super::Board = super::Board {
    payouts: Some(|game| with_board(game, &|props| html! { <payouts::Payouts ..props /> })),
    ..super::Board::new(|game| with_board(game, &|props| html! { <play::Play ..props /> }))
};

/// The board alone, on which counters can be placed.
pub fn betting_board(game: &GameProps) -> Html {
    with_board(game, &|props| html! { <BettingBoard ..props /> })
}

/// A game whose settings have been read.
#[derive(Clone, PartialEq, Properties)]
pub struct BoardProps {
    game: GameProps,
    pub board: Board,
}

impl BoardProps {
    fn setup_of(&self, board: &Board) -> Setup {
        Setup { set: board.to_settings(), ..self.game.setup.clone() }
    }
}

pub fn with_board(game: &GameProps, view: &dyn Fn(BoardProps) -> Html) -> Html {
    let board = Board::from_settings(&game.setup.set);
    board.map(|board| view(BoardProps { game: game.clone(), board })).unwrap_or_default()
}
