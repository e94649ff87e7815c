//! The board of numbers, and the shop.

mod board;
mod play;
mod shop;

use super::Board;
use yew::prelude::*;

pub const BOARD: Board = Board {
    editor: Some(("shop", |game| html! { <shop::ShopEditor ..game.clone() /> })),
    ..Board::new(|game| html! { <play::Play ..game.clone() /> })
};
