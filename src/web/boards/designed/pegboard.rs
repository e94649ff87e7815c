//! A walk to the left and right, as a ball that falls through pegs onto those before it.

use crate::model::Tally;
use crate::rules::Walk;
use crate::t;
use crate::text::Message;
use std::fmt::Write;
use yew::prelude::*;

const WIDTH: f64 = 400.0;
const TOP: f64 = 26.0;
const PEGS_TALL: f64 = 170.0;
const PILE_TALL: f64 = 72.0;
/// Must agree with the `hop` animation.
pub const HOP_MS: usize = 110;

/// The last `hops` rows of the trail are new. `stamp` changes whenever they do.
pub fn pegboard(walk: &Walk, piles: &Tally, (hops, stamp): (usize, String)) -> Html {
    let Walk { rows, step, ends: (low, high), start, trail, .. } = walk;
    let half = WIDTH / ((high - low) / step + 2.0);
    let across = |value: f64| half * ((value - low) / step + 1.0);
    let drop = PEGS_TALL / f64::from(*rows);
    let (floor, radius) =
        (TOP + PEGS_TALL + PILE_TALL + 8.0, (half * 0.4).min(drop * 0.42).max(2.5));
    // The places where a ball can be after so many rows.
    let places = |row: u32| {
        let first = ((start - low) / step).round() as u32 + row;
        let last = ((high - low) / step).round() as u32;
        (first % 2..=last).step_by(2).map(|nth| low + f64::from(nth) * step)
    };
    let (mut pegs, mut dividers) = (String::new(), String::new());
    for row in 0..*rows {
        for place in places(row) {
            write!(pegs, "M{:.1} {:.1}h0", across(place), TOP + drop * f64::from(row)).ok();
        }
    }
    for place in places(*rows) {
        for x in [across(place) - half, across(place) + half] {
            write!(dividers, "M{x:.1} {floor}v-{PILE_TALL}").ok();
        }
    }
    let every = (24.0 / (2.0 * half)).ceil() as usize;
    let slot = |place: f64| {
        html! { <text x={format!("{:.1}", across(place))} y={(floor + 15.0).to_string()}>{ Message::from(place).worded() }</text> }
    };
    let has_landed = trail.len() >= *rows as usize;
    let fallen = trail.last().copied().filter(|_| has_landed);
    let spot = |(row, place): (usize, &f64)| {
        let is_last = has_landed && row == trail.len();
        (
            across(*place),
            if is_last { floor - PILE_TALL } else { TOP + drop * row as f64 - radius - 2.0 },
        )
    };
    let spots: Vec<_> = [start].into_iter().chain(trail).enumerate().map(spot).collect();
    let route: String = spots.iter().map(|(x, y)| format!("{x:.1},{y:.1} ")).collect();
    let (x, y) = spots[spots.len() - 1];
    let mut ball = html! { <circle class="ball" cx={x.to_string()} cy={y.to_string()} r={radius.to_string()} /> };
    // The ball is drawn where it ends. Each group holds it back by one hop, until that hop's turn.
    for (nth, pair) in spots[spots.len() - 1 - hops.min(trail.len())..].windows(2).enumerate() {
        let (back, up) = (pair[0].0 - pair[1].0, pair[0].1 - pair[1].1);
        let style = format!("--back:{back:.1}px;--up:{up:.1}px;--nth:{nth}");
        ball = html! { <g class="hop" {style}>{ ball }</g> };
    }
    let name = match fallen {
        Some(place) => t!("table-pegs-landed", place = place, count = piles.finished()),
        None => t!("table-pegs", rows = *rows, count = piles.finished()),
    };
    html! {
        <svg class="pegboard" viewBox={format!("0 0 {WIDTH} {}", floor + 20.0)} role="img" aria-label={name}>
            <path class="pegs" d={pegs} />
            <path class="dividers" d={format!("{dividers}M0 {floor}H{WIDTH}")} />
            { for places(*rows).step_by(every).map(slot) }
            { heaps(piles, &across, half, floor) }
            <g>
                <g key={stamp} style={format!("--rest:{}ms", hops * HOP_MS)}>
                    if !trail.is_empty() { <polyline class="route after" points={route} /> }
                    if walk.is_placed { { ball } }
                </g>
            </g>
        </svg>
    }
}

/// Single balls while they fit in their slots, and then bars in proportion.
fn heaps(piles: &Tally, across: &dyn Fn(f64) -> f64, half: f64, floor: f64) -> Html {
    const BALL: f64 = 8.0;
    let abreast = ((2.0 * half - 2.0) / BALL).max(1.0) as u64;
    let most = piles.counts.values().copied().max().unwrap_or_default();
    let (mut balls, mut bars) = (String::new(), String::new());
    for (outcome, &count) in &piles.counts {
        let Some(x) = outcome.value().map(|place| across(place.to_f64())) else { continue };
        if most > abreast * (PILE_TALL / BALL - 1.0) as u64 {
            let (tall, wide) = ((PILE_TALL - BALL) * count as f64 / most as f64, half * 1.7);
            write!(bars, "M{:.1} {floor}v-{tall:.1}h{wide:.1}V{floor}z", x - wide / 2.0).ok();
            continue;
        }
        for nth in 0..count {
            let aside = ((nth % abreast) as f64 - (abreast - 1) as f64 / 2.0) * BALL;
            write!(
                balls,
                "M{:.1} {:.1}h0",
                x + aside,
                floor - ((nth / abreast) as f64 + 0.55) * BALL
            )
            .ok();
        }
    }
    html! { <><path class="heap" d={balls} /><path class="bars" d={bars} /></> }
}
