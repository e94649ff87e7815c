//! A bag with its contents in view, and a deck.

use super::{Shown, drawing, face_down, lettering};
use chancelab_core::t;
use chancelab_core::text::Message;
use language::Piece;
use language::syntax::{Equipment, Kind};
use yew::prelude::*;

/// A fuller bag is drawn with each kind in proportion.
const MOST_DRAWN: u32 = 90;
const MOST_LISTED: usize = 6;

/// `remains` is `None` where the contents must not be seen.
pub fn stock(equipment: &Equipment, remains: Option<&[(Piece, u32)]>) -> Html {
    let held = remains.unwrap_or_default();
    let total: u32 = held.iter().map(|(_, count)| count).sum();
    let left = remains.map(|_| t!("table-left", count = total));
    let kind = |(piece, count): &(Piece, u32)| {
        html! {
            <span style={Shown::from(piece).style(equipment, piece.face)}>
                { t!("table-so-many", thing = piece.message(), count = *count) }
            </span>
        }
    };
    let picture = match equipment.kind {
        Kind::Deck => {
            html! { <span class="deck" aria-hidden="true">{ face_down(Kind::Deck) }</span> }
        }
        _ => bag(equipment, held, total),
    };
    html! {
        <div class="stock">
            { picture }
            <small>
                <b>{ left }</b>
                if held.len() <= MOST_LISTED { { for held.iter().map(kind) } }
            </small>
        </div>
    }
}

fn bag(equipment: &Equipment, held: &[(Piece, u32)], total: u32) -> Html {
    let every = total.div_ceil(MOST_DRAWN).max(1) as usize;
    // Counting by steps keeps a bag of millions as quick to draw as any other.
    let (mut passed, mut balls) = (0, Vec::new());
    for (piece, count) in held {
        passed += *count as usize;
        balls.resize(passed.div_ceil(every), piece);
    }
    let across =
        [(12, 4), (30, 6), (56, 8)].iter().find(|it| balls.len() <= it.0).map_or(10, |it| it.1);
    let size = 76.0 / across as f64;
    let ball = |(place, piece): (usize, &&Piece)| {
        let (row, column) = ((place / across) as f64, (place % across) as f64);
        let (x, y) = (12.0 + size * (column + 0.5), 103.0 - size * (row + 0.5));
        let number = piece.number.as_ref().map(|number| Message::from(number).worded());
        html! {
            <g style={Shown::from(*piece).style(equipment, piece.face)}>
                <circle cx={format!("{x:.1}")} cy={format!("{y:.1}")} r={format!("{:.1}", size * 0.46)} />
                { number.map(|number| lettering(&number, (x, y), size * 0.7, size * 0.6)) }
            </g>
        }
    };
    let shapes = html! {
        <>
            <path class="sack" d="M32 20C12 30 4 42 4 62V92Q4 110 22 110H78Q96 110 96 92V62C96 42 88 30 68 20L76 3Q63 9 50 4Q37 9 24 3Z" />
            <path class="cord" d="M30 20H70" />
            { for balls.iter().enumerate().map(ball) }
        </>
    };
    drawing("bag", "0 0 100 113", t!("table-bag", name = &equipment.name), None, shapes)
}
