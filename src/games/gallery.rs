//! Games to start from.

use crate::text::{Language, Message};

macro_rules! games {
    ($($id:literal: $blurb:literal),* $(,)?) => {
        /// What a game shows how to build.
        pub fn gallery_blurb(id: &str) -> Message {
            match id {
                $($id => Message::key($blurb),)*
                _ => Message::default(),
            }
        }

        /// Each game's id and its rules, the simplest first.
        pub static GALLERY: &[(&str, &str)] =
            &[$(($id, include_str!(concat!("../../www/games/", $id, ".game")))),*];

        static IN_FRENCH: &[(&str, &str)] =
            &[$(($id, include_str!(concat!("../../www/games/fr/", $id, ".game")))),*];
    };
}

/// The same games, with their titles, names and labels in a language.
pub fn gallery_in(language: Language) -> &'static [(&'static str, &'static str)] {
    match language {
        Language::En => GALLERY,
        Language::Fr => IN_FRENCH,
    }
}

games![
    "die-pays-face": "gallery-die-pays-face",
    "sum-prizes": "gallery-sum-prizes",
    "suit-wheel": "gallery-suit-wheel",
    "seven-then-faces": "gallery-seven-then-faces",
    "duck-pond": "gallery-duck-pond",
    "three-rounds": "gallery-three-rounds",
    "chuck-a-luck": "gallery-chuck-a-luck",
    "under-over-7": "gallery-under-over-7",
    "keno-4": "gallery-keno-4",
    "poker-hand": "gallery-poker-hand",
    "stake-wheel": "gallery-stake-wheel",
    "slots-risk-it": "gallery-slots-risk-it",
    "guess-the-card": "gallery-guess-the-card",
    "snake-eyes-turn": "gallery-snake-eyes-turn",
    "craps-pass": "gallery-craps-pass",
    "st-petersburg": "gallery-st-petersburg",
    "draw-until-match": "gallery-draw-until-match",
    "plinko": "gallery-plinko",
    "efron-dice": "gallery-efron-dice",
    "penney": "gallery-penney",
];
