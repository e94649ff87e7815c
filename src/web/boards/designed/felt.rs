//! The table itself: each draw's equipment and pieces, with the tracks of running totals.

use super::events::Company;
use crate::rules::syntax::{Equipment, Kind};
use crate::rules::{Piece, Station, Table};
use crate::t;
use crate::web::boards::track::{Lane, tracks};
use crate::web::designer::pictures;
use crate::web::game::live::Later;
use yew::prelude::*;

/// More spins than this share one spinner, and more pieces than that are drawn small.
const MOST_SPINNERS: usize = 3;
const MOST_LARGE: usize = 6;
const MOST_BLANKS: usize = 12;
/// Pieces arrive one after another, but all within so many beats. See `--nth` in the styles.
const MOST_BEATS: usize = 8;
/// No frame has to draw everything: pieces follow the buttons, and a bag empties once one is out.
pub const THROW_MS: usize = 30;
const LIFT_MS: usize = 200;

/// Tells what the last press brought from what was there already.
#[derive(Clone, Copy, PartialEq)]
pub struct Moment {
    /// Counts the plays.
    pub play: usize,
    /// How many events there were before the press.
    pub seen: usize,
}

impl Moment {
    /// Wraps a piece so that it moves if it is new.
    pub fn arriving(self, (nth, of): (usize, usize), stamp: usize, picture: Html) -> Html {
        let beat = nth * MOST_BEATS / of.max(MOST_BEATS);
        html! {
            <span key={format!("{}-{stamp}-{nth}", self.play)} style={format!("--nth:{beat}")}
                class={(stamp > self.seen).then_some("fresh")}>{ picture }</span>
        }
    }

    /// How long until everything new has come to rest, in milliseconds.
    pub fn rest(self, table: &Table) -> usize {
        let time = |station: &Station| {
            let fresh = station.pieces.iter().filter(|(_, stamp)| *stamp > self.seen).count();
            match station.equipment.kind {
                _ if fresh == 0 => 0,
                Kind::Spinner => 1_200,
                Kind::Die | Kind::Coin => 600,
                Kind::Bag | Kind::Deck => 400 + 90 * station.pieces.len().min(MOST_BEATS),
            }
        };
        table.stations.iter().map(time).max().unwrap_or_default()
    }
}

/// `stamp` changes at every press. `tapping` takes the place of the pieces that are being chosen from.
pub fn stations(table: &Table, moment: Moment, stamp: &str, tapping: Option<Html>) -> Html {
    let is_one_of_many = table.stations.len() > 1;
    let one = |station: &Station| {
        let Station { caption, equipment, remains, is_current, .. } = station;
        // A bag that a hidden draw comes out of is there too, but cannot be seen into.
        let mut sharing = table.stations.iter().filter(|it| it.equipment == *equipment);
        let is_first = sharing.next().is_some_and(|first| std::ptr::eq(first, station));
        html! {
            <div class="station" data-kind={equipment.kind.word()} aria-current={(*is_current && is_one_of_many).then_some("step")}>
                if let Some(caption) = caption { <b class="caption">{ caption.to_string() }</b> }
                if let Some(tapping) = tapping.clone().filter(|_| station.is_offered) {
                    { tapping }
                } else {
                    if is_first && equipment.kind.empties() {
                        <Later stamp={stamp.to_owned()} delay={LIFT_MS}>
                            { pictures::stock(equipment, remains.as_deref()) }
                        </Later>
                    }
                    <Later stamp={stamp.to_owned()} delay={THROW_MS}>{ pieces(station, moment) }</Later>
                }
            </div>
        }
    };
    html! { <div class="stations">{ for table.stations.iter().map(one) }</div> }
}

fn pieces(Station { equipment, awaited, pieces, earlier, .. }: &Station, moment: Moment) -> Html {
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

pub fn races(table: &Table, company: Company) -> Html {
    let lanes = table.tracks.iter().map(|track| Lane {
        name: track.player.map_or(track.name.clone(), |it| company.name(it)).capitalised().worded(),
        reading: t!("table-of-goal", total = track.done, goal = track.goal),
        done: track.done,
        at_risk: track.at_risk,
        goal: track.goal,
        is_current: track.player.is_some() && track.player == table.player,
    });
    html! { if !table.tracks.is_empty() { { tracks(t!("table-tracks"), lanes) } } }
}
