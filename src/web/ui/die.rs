//! Drawn dice.

use chancelab_core::t;
use yew::prelude::*;

/// For each face, which of the nine places hold a pip, reading across.
const PIPS: [&[u8]; 7] =
    [&[], &[4], &[2, 6], &[2, 4, 6], &[0, 2, 6, 8], &[0, 2, 4, 6, 8], &[0, 2, 3, 5, 6, 8]];

/// Pips for 1 to 6, a numeral above that, and a question mark for 0: not yet rolled.
pub fn die(face: u32) -> Html {
    let (name, numeral) = match face {
        0 => (t!("ui-die-blank"), "?".to_owned()),
        1..=6 => (t!("ui-die", face = face), String::new()),
        _ => (t!("ui-die", face = face), face.to_string()),
    };
    let at = |place: u8| ["13", "24", "35"][usize::from(place)];
    html! {
        <svg class="die" viewBox="0 0 48 48" role="img" aria-label={name}>
            <rect x="1" y="1" width="46" height="46" rx="9" />
            for place in PIPS.get(face as usize).copied().unwrap_or_default() {
                <circle cx={at(place % 3)} cy={at(place / 3)} r="4.2" />
            }
            <text x="24" y="32">{ numeral }</text>
        </svg>
    }
}

/// A row of dice, which tumble in each time that `throw` changes.
pub fn dice(faces: &[u32], throw: usize) -> Html {
    html! {
        <div class="dice">
            <span key={throw} class={(throw > 0).then_some("tumbling")}>
                { for faces.iter().copied().map(die) }
            </span>
        </div>
    }
}
