//! What one draw has given, or the places where it will lie.

use super::felt::Moment;
use crate::rules::syntax::{Equipment, Kind};
use crate::rules::{Piece, Station};
use crate::t;
use crate::web::designer::pictures;
use crate::web::engine::Background;
use crate::web::game::live::is_moving;
use crate::web::host;
use yew::prelude::*;

/// More spins than this share one spinner, and more pieces than that are drawn small.
const MOST_SPINNERS: usize = 3;
const MOST_LARGE: usize = 6;
const MOST_BLANKS: usize = 12;
const HANDFUL: usize = 4;
const MOST_HANDFULS: usize = 5;

#[derive(PartialEq, Properties)]
pub struct PiecesProps {
    pub station: Station,
    pub moment: Moment,
}

/// Many new pieces are laid a handful to a frame.
#[component]
pub fn Pieces(PiecesProps { station, moment }: &PiecesProps) -> Html {
    let progress = use_state(|| (*moment, 1));
    let handfuls = if progress.0 == *moment { progress.1 } else { 1 };
    let fresh: Vec<_> =
        (0..station.pieces.len()).filter(|&nth| station.pieces[nth].1 > moment.seen).collect();
    let handful = fresh.len().div_ceil(MOST_HANDFULS).max(HANDFUL);
    let waiting = fresh.get(handfuls * handful..).filter(|_| is_moving()).unwrap_or_default();
    use_effect_with((*moment, waiting.len()), move |&(moment, waiting)| {
        let laying = (waiting > 0).then(|| {
            Background::spawn(async move {
                host::own_frame().await;
                progress.set((moment, handfuls + 1));
            })
        });
        move || drop(laying)
    });
    laid(station, *moment, waiting)
}

/// `waiting` are the places of pieces that are not to be drawn yet.
fn laid(station: &Station, moment: Moment, waiting: &[usize]) -> Html {
    let Station { equipment, awaited, pieces, earlier, .. } = station;
    if pieces.is_empty() {
        let is_unusual = !Equipment::STANDARD.contains(&equipment.name.as_str())
            && (equipment.kind == Kind::Coin || equipment.faces.len() > 1);
        return match equipment.kind {
            Kind::Spinner if *awaited > 0 => pictures::overview(equipment),
            Kind::Die | Kind::Coin if is_unusual && *awaited > 0 => pictures::overview(equipment),
            kind => html! {
                <div class="pieces" aria-hidden="true">
                    for _ in 0..(*awaited).clamp(1, MOST_BLANKS) { <span class={classes!("blank", kind.word())} /> }
                </div>
            },
        };
    }
    let is_spun = *awaited > 0;
    let is_crowded = equipment.kind == Kind::Spinner && (pieces.len() > MOST_SPINNERS || !is_spun);
    let picture = |piece: &Option<Piece>, as_token: bool| match piece {
        None => pictures::face_down(equipment.kind),
        Some(piece) if as_token => pictures::token(equipment, &piece.into()),
        Some(piece) if equipment.kind == Kind::Deck => {
            html! { <>{ pictures::piece(equipment, &piece.into()) }<i class="back" /></> }
        }
        Some(piece) => pictures::piece(equipment, &piece.into()),
    };
    let one = |(nth, (piece, stamp)): (usize, &(Option<Piece>, usize))| {
        if waiting.contains(&nth) {
            return html! { <span key={nth} class={classes!("blank", equipment.kind.word())} /> };
        }
        moment.arriving((nth + earlier, pieces.len() + earlier), *stamp, picture(piece, is_crowded))
    };
    let last = pieces.last().filter(|(piece, _)| is_crowded && is_spun && piece.is_some());
    html! {
        <>
            if let Some((piece, stamp)) = last {
                <div class="pieces" aria-hidden="true">{ moment.arriving((0, 1), *stamp, picture(piece, false)) }</div>
            }
            if *earlier > 0 { <small>{ t!("design-earlier-pieces", count = *earlier) }</small> }
            <div class={classes!("pieces", (pieces.len() > MOST_LARGE).then_some("small"))}>
                { for pieces.iter().enumerate().map(one) }
            </div>
        </>
    }
}
