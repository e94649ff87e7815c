//! A walk to the left and right, as a ball that falls through pegs onto those before it.

use chancelab_core::model::Tally;
use chancelab_core::t;
use chancelab_core::text::Message;
use machine::Walk;
use std::fmt::Write;
use yew::prelude::*;

const WIDTH: f64 = 400.0;
const TOP: f64 = 26.0;
const PEGS_TALL: f64 = 170.0;
const PILE_TALL: f64 = 72.0;
const HOP_MS: usize = 110;

/// In milliseconds.
pub fn falling_time(hops: usize) -> usize {
    hops * HOP_MS
}

/// The last `hops` rows of the trail are new. `stamp` changes whenever they do.
pub fn pegboard(walk: &Walk, piles: &Tally, (hops, stamp): (usize, &str)) -> Html {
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
    let (fall, tall) = (&spots[spots.len() - 1 - hops.min(trail.len())..], floor + 20.0);
    let name = match fallen {
        Some(place) => t!("table-pegs-landed", place = place, count = piles.finished()),
        None => t!("table-pegs", rows = *rows, count = piles.finished()),
    };
    html! {
        <div class="pegboard" role="img" aria-label={name}>
            <svg viewBox={format!("0 0 {WIDTH} {tall}")} aria-hidden="true">
                <path class="pegs" d={pegs} />
                <path class="dividers" d={format!("{dividers}M0 {floor}H{WIDTH}")} />
                { for places(*rows).step_by(every).map(slot) }
                { heaps(piles, &across, half, floor) }
            </svg>
            <div>
                <div key={stamp} class="fall" style={format!("--rest:{}ms", falling_time(hops))}>
                    <svg class="route after" viewBox={format!("0 0 {WIDTH} {tall}")} aria-hidden="true">
                        <polyline points={route} />
                    </svg>
                    if walk.is_placed { { ball(fall, radius, tall) } }
                </div>
            </div>
        </div>
    }
}

/// It lies over the board, where it can move with no new layout, and is placed where `fall` ends.
/// Two easing functions trace the way there, in widths of the ball.
fn ball(fall: &[(f64, f64)], radius: f64, tall: f64) -> Html {
    let ((x, y), size) = (fall[fall.len() - 1], 2.0 * radius);
    let (mut sway, mut drop) = (String::new(), String::new());
    for hop in fall.windows(2) {
        let [(x0, y0), (x1, y1)] =
            [0, 1].map(|end| ((hop[end].0 - x) / size, (hop[end].1 - y) / size));
        // It rolls off a peg before it drops.
        write!(sway, "{x0:.2},{:.2},", x0 + (x1 - x0) * 0.6).ok();
        write!(drop, "{y0:.2},{:.2},", y0 + (y1 - y0) * 0.1).ok();
    }
    let [left, top, width] =
        [(x - radius) / WIDTH, (y - radius) / tall, size / WIDTH].map(|share| 100.0 * share);
    let style = format!(
        "left:{left:.2}%;top:{top:.2}%;width:{width:.2}%;--sway:linear({sway}0);--drop:linear({drop}0)"
    );
    html! { <span class="ball" {style} /> }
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
