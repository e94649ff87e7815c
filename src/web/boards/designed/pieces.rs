//! What one draw has given, or the places where it will lie.

use super::felt::Moment;
use crate::designer::pictures;

use chancelab_core::t;
use language::Piece;
use language::syntax::{Equipment, Kind};
use machine::Station;
use yew::prelude::*;

/// More spins than this share one spinner, and more pieces than that are drawn small.
const MOST_SPINNERS: usize = 3;
const MOST_LARGE: usize = 6;
const MOST_BLANKS: usize = 12;

pub fn laid(station: &Station, moment: Moment) -> Html {
    let Station { equipment, awaited, pieces, earlier, .. } = station;
    let is_spun = equipment.kind == Kind::Spinner && *awaited > 0;
    let is_crowded = equipment.kind == Kind::Spinner && (pieces.len() > MOST_SPINNERS || !is_spun);
    let is_hidden = pieces.last().is_some_and(|(piece, _)| piece.is_none());
    let has_wheel = is_spun && !is_hidden && (pieces.len() <= 1 || is_crowded);
    let picture = |piece: &Option<Piece>, as_token: bool| match piece {
        None => pictures::face_down(equipment.kind),
        Some(piece) if as_token => pictures::token(equipment, &piece.into()),
        Some(piece) if equipment.kind == Kind::Deck => {
            html! { <>{ pictures::piece(equipment, &piece.into()) }<i class="back" /></> }
        }
        Some(piece) => pictures::piece(equipment, &piece.into()),
    };
    let one = |(nth, (piece, stamp)): (usize, &(Option<Piece>, usize))| {
        moment.arriving((nth + earlier, pieces.len() + earlier), *stamp, picture(piece, is_crowded))
    };
    html! {
        <>
            if has_wheel { { wheel(station, moment) } }
            if *earlier > 0 { <small>{ t!("design-earlier-pieces", count = *earlier) }</small> }
            if pieces.is_empty() && !has_wheel {
                { awaiting(equipment, *awaited) }
            } else if is_crowded || !has_wheel {
                <div class={classes!("pieces", (pieces.len() > MOST_LARGE).then_some("small"))}>
                    { for pieces.iter().enumerate().map(one) }
                </div>
            }
        </>
    }
}

/// One spinner, which stays on the table from spin to spin and shows the latest.
fn wheel(Station { equipment, pieces, .. }: &Station, moment: Moment) -> Html {
    let (piece, stamp) = pieces.last().map_or((None, 0), |(piece, stamp)| (piece.as_ref(), *stamp));
    let (shown, spin) = (piece.map(Into::into), format!("{}-{stamp}", moment.play));
    html! {
        <div class="pieces" aria-hidden={(pieces.len() > 1).then_some("true")}>
            <span class={(stamp > moment.seen).then_some("fresh")}>
                { pictures::spinner(equipment, shown.as_ref(), &spin) }
            </span>
        </div>
    }
}

fn awaiting(equipment: &Equipment, awaited: usize) -> Html {
    let is_unusual = !Equipment::STANDARD.contains(&equipment.name.as_str())
        && (equipment.kind == Kind::Coin || equipment.faces.len() > 1);
    match equipment.kind {
        Kind::Die | Kind::Coin if is_unusual && awaited > 0 => pictures::overview(equipment),
        kind => html! {
            <div class="pieces" aria-hidden="true">
                for _ in 0..awaited.clamp(1, MOST_BLANKS) { <span class={classes!("blank", kind.word())} /> }
            </div>
        },
    }
}
