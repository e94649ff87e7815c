//! The box of tiles.

mod play;

use super::Board;
use chancelab_core::t;
use games::klackers::Tiles;
use yew::prelude::*;

pub const BOARD: Board = Board::new(|game| html! { <play::PlayTab ..game.clone() /> });

/// How a box of tiles looks, and which of them may be pressed.
pub struct Tray {
    pub all: Tiles,
    pub open: Tiles,
    pub pressed: Tiles,
    pub enabled: Tiles,
}

pub fn tray(
    label: String,
    Tray { all, open, pressed, enabled }: Tray,
    on_press: &Callback<u32>,
) -> Html {
    let tile = |tile: u32| {
        let name = match open.has(tile) {
            true => t!("klackers-tile-open", tile = tile),
            false => t!("klackers-tile-closed", tile = tile),
        };
        html! {
            <button type="button" class={(!open.has(tile)).then_some("closed")} aria-label={name}
                aria-pressed={pressed.has(tile).to_string()}
                aria-disabled={(!enabled.has(tile)).then_some("true")}
                onclick={enabled.has(tile).then(|| on_press.reform(move |_: MouseEvent| tile))}>
                <span>{ tile }</span>
            </button>
        }
    };
    html! { <div class="tray" role="group" aria-label={label}>{ for all.numbers().map(tile) }</div> }
}
