//! The race to the goal, and the die that it is run with.

mod computer;
mod die_editor;
mod play;
mod scoreboard;

pub use die_editor::die_editor;

use super::Board;
use yew::prelude::*;

pub const BOARD: Board = Board {
    editor: Some(("weights", die_editor)),
    ..Board::new(|game| html! { <play::PlayTab ..game.clone() /> })
};
