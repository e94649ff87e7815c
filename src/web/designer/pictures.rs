//! Drawn equipment: dice with any faces, coins, spinners, cards and the contents of bags.

use crate::math::Fraction;
use crate::rules::syntax::{Equipment, Face, Kind, Numbers, Weight};
use crate::rules::{Piece, prose, standard_for};
use crate::t;
use crate::text::Message;
use crate::web::ui;
use std::f64::consts::TAU;
use yew::prelude::*;

/// A longer range is drawn as one face.
const MOST_FACES: i64 = 60;
const MOST_PIECES_SHOWN: usize = 30;

/// Pale enough for dark lettering, in either theme.
const TINTS: [(&str, &str, &str); 9] = [
    ("blue", "bleu", "#9cc5ee"),
    ("yellow", "jaune", "#f5e08a"),
    ("green", "vert", "#9fd8b0"),
    ("red", "rouge", "#f39b94"),
    ("purple", "violet", "#c9b3ea"),
    ("orange", "orange", "#f8c08a"),
    ("pink", "rose", "#f6c3dc"),
    ("white", "blanc", "#ffffff"),
    ("black", "noir", "#30343b"),
];

/// One face as it is drawn.
#[derive(Clone, Default, PartialEq)]
pub struct Shown {
    pub label: String,
    pub number: Option<Fraction>,
    /// Its line among the equipment's faces.
    pub face: usize,
}

impl From<&Piece> for Shown {
    fn from(piece: &Piece) -> Self {
        Self { label: piece.label.clone(), number: piece.number.clone(), face: piece.face }
    }
}

impl Shown {
    fn words(&self, equipment: &Equipment) -> String {
        let label = match Equipment::STANDARD.contains(&equipment.name.as_str()) {
            true => prose::standard_word(&self.label).worded(),
            false => self.label.clone(),
        };
        let number = self.number.as_ref().map(|number| Message::from(number).worded());
        format!("{label} {}", number.unwrap_or_default()).trim().to_owned()
    }

    /// A label that names a colour gets that colour. The label is always written too.
    fn style(&self, fallback: usize) -> String {
        let label = self.label.to_lowercase();
        // French adds these to agree with a noun: blanche, violette, vertes.
        let endings = ["", "e", "he", "te"];
        let is_named = |name: &str| {
            label
                .strip_prefix(name)
                .is_some_and(|rest| endings.contains(&rest.trim_end_matches('s')))
        };
        let named =
            TINTS.iter().position(|(english, french, _)| is_named(english) || is_named(french));
        let (name, _, tint) = TINTS[named.unwrap_or(fallback % 7)];
        format!("--tint:{tint};--letters:{}", if name == "black" { "#fff" } else { "#1d2430" })
    }
}

pub fn action(kind: Kind) -> String {
    match kind {
        Kind::Die => t!("design-roll"),
        Kind::Coin => t!("design-flip"),
        Kind::Spinner => t!("design-spin"),
        Kind::Bag | Kind::Deck => t!("design-draw"),
    }
}

/// Every face with its weight.
fn faces(equipment: &Equipment) -> Vec<(Shown, f64)> {
    let mut all = Vec::new();
    for (face, Face { label, numbers, weight, .. }) in equipment.faces.iter().enumerate() {
        let (Weight::Times(each) | Weight::Chance(each)) = weight;
        let (each, shown) =
            (each.to_f64().max(0.0), |number| Shown { label: label.clone(), number, face });
        match *numbers {
            Numbers::None => all.push((shown(None), each)),
            Numbers::One(ref number) => all.push((shown(Some(number.clone())), each)),
            Numbers::Range(low, high) if high.saturating_sub(low) < MOST_FACES => {
                all.extend((low..=high).map(|number| (shown(Some(number.into())), each)));
            }
            Numbers::Range(low, high) => {
                let label = format!("{label} {low}–{high}");
                all.push((
                    Shown { label, number: None, face },
                    each * (high as f64 - low as f64 + 1.0),
                ));
            }
        }
    }
    all
}

/// Centred on a point, and shrunk or shortened to fit a width.
fn lettering(words: &str, (x, y): (f64, f64), width: f64, tallest: f64) -> Html {
    let mut short: String = words.chars().take(9).collect();
    if short.len() < words.len() {
        // Part of a number would read as another number.
        short.truncate(short.rfind(' ').unwrap_or(short.len()));
        short.push('…');
    }
    let size = (1.65 * width / short.chars().count().max(1) as f64).min(tallest);
    html! {
        <text x={x.to_string()} y={y.to_string()} font-size={size.to_string()} dy=".35em">{ short }</text>
    }
}

fn drawing(
    class: &'static str,
    view: &'static str,
    name: String,
    style: Option<String>,
    shapes: Html,
) -> Html {
    html! {
        <svg class={classes!("piece", class)} viewBox={view} role="img" aria-label={name}
            {style}>{ shapes }</svg>
    }
}

/// One die, coin, card or thing from a bag as it fell, or a spinner as it stopped.
pub fn piece(equipment: &Equipment, shown: &Shown) -> Html {
    let words = shown.words(equipment);
    let pips =
        shown.number.as_ref().and_then(Fraction::to_i64).filter(|pips| (1..=6).contains(pips));
    let letters = lettering(&words, (24.0, 24.0), 38.0, 22.0);
    match equipment.kind {
        Kind::Die => match pips.filter(|_| shown.label.is_empty()) {
            Some(pips) => ui::die(pips as u32),
            None => {
                let shapes =
                    html! { <><rect x="1" y="1" width="46" height="46" rx="9" />{ letters }</> };
                drawing("cube", "0 0 48 48", words, None, shapes)
            }
        },
        Kind::Coin | Kind::Bag => {
            let is_coin = equipment.kind == Kind::Coin;
            let rim =
                is_coin.then(|| html! { <circle cx="24" cy="24" r="20.5" stroke-width=".6" /> });
            let shapes = html! { <><circle cx="24" cy="24" r="23" />{ rim }{ letters }</> };
            let style = shown.style(shown.face + usize::from(is_coin));
            drawing("round", "0 0 48 48", words, Some(style), shapes)
        }
        Kind::Deck => card(equipment, shown, words),
        Kind::Spinner => spinner(equipment, Some(shown)),
    }
}

/// A piece that cannot be seen.
pub fn face_down(kind: Kind) -> Html {
    let mark = |y| lettering("?", (24.0, y), 38.0, 24.0);
    let (class, frame, shapes) = match kind {
        Kind::Deck => (
            "card",
            "0 0 48 66",
            html! { <><rect x="1" y="1" width="46" height="64" rx="5" />{ mark(33.0) }</> },
        ),
        Kind::Die => (
            "cube",
            "0 0 48 48",
            html! { <><rect x="1" y="1" width="46" height="46" rx="9" />{ mark(24.0) }</> },
        ),
        _ => ("round", "0 0 48 48", html! { <><circle cx="24" cy="24" r="23" />{ mark(24.0) }</> }),
    };
    drawing(class, frame, t!("design-hidden"), Some("--tint:#34507a;--letters:#fff".into()), shapes)
}

fn card(equipment: &Equipment, shown: &Shown, mut name: String) -> Html {
    let standard = standard_for(&shown.label, &[]);
    let suit = Equipment::SUITS.iter().position(|suit| Some(*suit) == standard);
    let mut rank =
        shown.number.as_ref().map(|number| Message::from(number).worded()).unwrap_or_default();
    if equipment.name == Equipment::CARDS {
        let ranks = [("1", "ace"), ("11", "jack"), ("12", "queen"), ("13", "king")];
        let say = |word: &str| prose::standard_word(word).worded();
        let court = ranks.iter().find(|(number, _)| *number == rank).map(|(_, word)| say(word));
        name = t!("design-card", rank = court.as_ref().unwrap_or(&rank), suit = say(&shown.label));
        rank = court.map_or(rank, |word| word[..1].to_uppercase());
    }
    // The selector after each suit keeps phones from drawing it as an emoji.
    let mark = suit.map_or(shown.label.as_str(), |suit| {
        ["♥\u{fe0e}", "♦\u{fe0e}", "♣\u{fe0e}", "♠\u{fe0e}"][suit]
    });
    let style = match suit {
        Some(suit) => {
            format!("--tint:#fff;--letters:{}", if suit < 2 { "#b3261e" } else { "#1d2430" })
        }
        None => shown.style(shown.face),
    };
    let (top, bottom) =
        if rank.is_empty() || mark.is_empty() { (33.0, 33.0) } else { (20.0, 45.0) };
    let shapes = html! {
        <>
            <rect x="1" y="1" width="46" height="64" rx="5" />
            { lettering(&rank, (24.0, top), 38.0, 21.0) }
            { lettering(mark, (24.0, bottom), 38.0, 26.0) }
        </>
    };
    drawing("playing", "0 0 48 66", name, Some(style), shapes)
}

fn spinner(equipment: &Equipment, stopped: Option<&Shown>) -> Html {
    let sectors = faces(equipment);
    let total: f64 = sectors.iter().map(|(_, weight)| weight).sum();
    let at = |turn: f64, radius: f64| (radius * (turn * TAU).sin(), -radius * (turn * TAU).cos());
    let (mut shapes, mut letters, mut start, mut pointer) = (Vec::new(), Vec::new(), 0.0, 0.0);
    for (place, (shown, weight)) in
        sectors.iter().enumerate().filter(|(_, (_, weight))| *weight > 0.0)
    {
        // An arc cannot end where it starts.
        let share = (weight / total).min(0.9999);
        let ((x0, y0), (x1, y1), middle) =
            (at(start, 48.0), at(start + share, 48.0), start + share / 2.0);
        let outline = format!("M0 0L{x0} {y0}A48 48 0 {} 1 {x1} {y1}Z", u8::from(share > 0.5));
        shapes.push(html! { <path d={outline} style={shown.style(place)} /> });
        if share > 0.02 {
            let width = (share * 190.0).min(28.0);
            let words = lettering(&shown.words(equipment), at(middle, 33.0), width, 11.0);
            letters.push(html! { <g style={shown.style(place)}>{ words }</g> });
        }
        let is_it = |it: &Shown| {
            it.face == shown.face && (it.number == shown.number || shown.number.is_none())
        };
        if stopped.is_some_and(is_it) {
            pointer = middle * 360.0;
        }
        start += share;
    }
    let name = stopped
        .map_or_else(|| prose::equipment(equipment).worded(), |shown| shown.words(equipment));
    let all = html! {
        <>
            { for shapes.into_iter().chain(letters) }
            <path class="pointer" d="M0-23L3.5 4L0 7L-3.5 4Z"
                style={format!("transform:rotate({pointer}deg)")} />
        </>
    };
    drawing("spinner", "-50 -50 100 100", name, None, all)
}

/// A spinner as it stands, or else each face, with how many there are of it.
pub fn overview(equipment: &Equipment) -> Html {
    if equipment.kind == Kind::Spinner {
        return html! { <div class="pieces">{ spinner(equipment, None) }</div> };
    }
    let all = faces(equipment);
    let one = |(shown, weight): &(Shown, f64)| {
        let times = (*weight != 1.0)
            .then(|| html! { <small>{ format!("× {}", Message::from(*weight)) }</small> });
        html! { <span>{ piece(equipment, shown) }{ times }</span> }
    };
    html! {
        <div class="pieces small" role="img" aria-label={prose::equipment(equipment).worded()}>
            { for all.iter().take(MOST_PIECES_SHOWN).map(one) }
            if all.len() > MOST_PIECES_SHOWN { <span>{ "…" }</span> }
        </div>
    }
}

/// A small picture of this very equipment, beside words that name it.
pub fn icon(equipment: &Equipment) -> Html {
    let picture = match (equipment.kind, faces(equipment).pop()) {
        (Kind::Spinner, _) => spinner(equipment, None),
        (Kind::Die | Kind::Deck, Some((last, _))) => piece(equipment, &last),
        (kind, _) => return emblem(kind),
    };
    html! { <span class="emblem" aria-hidden="true">{ picture }</span> }
}

/// A small picture of a kind of equipment.
pub fn emblem(kind: Kind) -> Html {
    let (style, shapes) = match kind {
        Kind::Bag => (
            5,
            html! { <path d="M15 3h18l-4 10c10 5 15 14 15 22c0 8-7 11-20 11s-20-3-20-11c0-8 5-17 15-22zM17 13h14" /> },
        ),
        Kind::Coin => {
            (1, html! { <><circle cx="24" cy="24" r="22" /><circle cx="24" cy="24" r="16" /></> })
        }
        _ => {
            let (name, label, high) = match kind {
                Kind::Deck => (Equipment::CARDS, Equipment::SUITS[0], 1),
                _ => ("", "", 5),
            };
            let face =
                Face { label: label.into(), numbers: Numbers::Range(1, high), ..Face::default() };
            return icon(&Equipment { kind, name: name.into(), faces: vec![face] });
        }
    };
    let picture =
        drawing("round", "0 0 48 48", String::new(), Some(Shown::default().style(style)), shapes);
    html! { <span class="emblem" aria-hidden="true">{ picture }</span> }
}
