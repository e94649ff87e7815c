//! A spinner, at rest or stopped on a sector.

use super::{Shown, drawing, faces, lettering};
use crate::rules::prose;
use crate::rules::syntax::{Equipment, Numbers};
use std::f64::consts::TAU;
use yew::prelude::*;

const RADIUS: f64 = 46.0;
/// A sector with less of the circle than this is lettered along its radius.
const NARROW: f64 = 0.14;

pub fn spinner(equipment: &Equipment, stopped: Option<&Shown>) -> Html {
    let sectors = faces(equipment);
    let total: f64 = sectors.iter().map(|(_, weight)| weight).sum();
    let at = |turn: f64, radius: f64| (radius * (turn * TAU).sin(), -radius * (turn * TAU).cos());
    let (mut shapes, mut start, mut pointer, mut hit) = (Vec::new(), 0.0, 0.0, Html::default());
    for (place, (shown, weight)) in sectors.iter().enumerate().filter(|(_, it)| it.1 > 0.0) {
        // An arc cannot end where it starts.
        let share = (weight / total).min(0.9999);
        let ((x0, y0), (x1, y1)) = (at(start, RADIUS), at(start + share, RADIUS));
        let (middle, large) = (start + share / 2.0, u8::from(share > 0.5));
        let outline = format!("M0 0L{x0:.2} {y0:.2}A46 46 0 {large} 1 {x1:.2} {y1:.2}Z");
        let words = shown.words(equipment);
        let is_upright = share >= NARROW || share > 0.06 && words.chars().count() < 3;
        let (letters, turn) = match middle > 0.5 {
            _ if is_upright => {
                (lettering(&words, at(middle, 30.0), (share * 170.0).min(28.0), 11.0), 0.0)
            }
            is_left => {
                let (reach, width) =
                    if words.chars().count() < 3 { (39.0, 10.0) } else { (34.0, 20.0) };
                let spot = (if is_left { -reach } else { reach }, 0.0);
                let turn = middle * 360.0 + if is_left { 90.0 } else { -90.0 };
                (lettering(&words, spot, width, (share * 190.0).min(9.0)), turn)
            }
        };
        if let Some(within) = stopped.and_then(|stopped| within(equipment, shown, stopped)) {
            // In a wide sector the pointer stops beside the label, not on it.
            let within = if share >= NARROW && stopped == Some(shown) { 0.18 } else { within };
            pointer = (start + share * within) * 360.0;
            hit = html! { <path class="hit" d={outline.clone()} /> };
        }
        shapes.push(html! {
            <g style={shown.style(equipment, place)}>
                <path d={outline} />
                if share > 0.015 { <g transform={format!("rotate({turn:.1})")}>{ letters }</g> }
            </g>
        });
        start += share;
    }
    let name = stopped
        .map_or_else(|| prose::equipment(equipment).worded(), |shown| shown.words(equipment));
    let all = html! {
        <>
            <circle class="rim" r="49" />
            { for shapes }
            { hit }
            <path class="pointer" d="M0-22L4.5-11L1.8-12V8H-1.8V-12L-4.5-11Z"
                style={format!("transform:rotate({pointer:.1}deg)")} />
            <circle class="hub" r="3.6" />
        </>
    };
    drawing("spinner", "-50 -50 100 100", name, None, all)
}

/// How far through this sector the pointer stopped, if it did. A long range is one sector.
fn within(equipment: &Equipment, sector: &Shown, stopped: &Shown) -> Option<f64> {
    match (&equipment.faces.get(sector.face)?.numbers, &stopped.number) {
        _ if sector.face != stopped.face => None,
        (&Numbers::Range(low, high), Some(number)) if sector.number.is_none() => {
            Some((number.to_f64() - low as f64 + 0.5) / (high as f64 - low as f64 + 1.0))
        }
        _ => (sector.number == stopped.number).then_some(0.5),
    }
}
