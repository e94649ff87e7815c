//! Running totals on their way to a goal.

use yew::prelude::*;

/// A longer track is marked off in tenths, not in squares.
const MOST_SQUARES: f64 = 40.0;

pub struct Lane {
    pub name: String,
    /// "12 of 100".
    pub reading: String,
    pub done: f64,
    /// What counts towards the goal, but can still be lost.
    pub at_risk: f64,
    pub goal: f64,
    pub is_current: bool,
}

pub fn tracks(label: String, lanes: impl Iterator<Item = Lane>) -> Html {
    let lane = |Lane { name, reading, done, at_risk, goal, is_current }: Lane| {
        let share = |value: f64| 100.0 * (value / goal).clamp(0.0, 1.0);
        let squares = if goal <= MOST_SQUARES { goal } else { 10.0 };
        let (safe, reach) = (share(done), share(done + at_risk));
        html! {
            <li aria-current={is_current.then_some("true")}>
                <span>{ name }</span>
                <span class="track" aria-hidden="true"
                    style={format!("--safe:{safe:.1}cqw;--reach:{reach:.1}cqw;--squares:{squares}")}>
                    <span class="filled"><i class="at-risk" /><i class="safe" /></span><i class="pawn" />
                </span>
                <b>{ reading }</b>
            </li>
        }
    };
    html! { <ul class="banks" aria-label={label}>{ for lanes.map(lane) }</ul> }
}
