//! Games to start from.

use chancelab_core::text::{Language, Message};

macro_rules! games {
    ($($group:literal { $($id:literal: $blurb:literal),* $(,)? })*) => {
        /// The heading of a game's group, and what it shows how to build.
        pub fn gallery_labels(id: &str) -> (Message, Message) {
            match id {
                $($($id => (Message::key($group), Message::key($blurb)),)*)*
                _ => Default::default(),
            }
        }

        /// Each game's id and its rules, the simplest first.
        pub static GALLERY: &[(&str, &str)] =
            &[$($(($id, include_str!(concat!("../../www/games/", $id, ".game"))),)*)*];

        static IN_FRENCH: &[(&str, &str)] =
            &[$($(($id, include_str!(concat!("../../www/games/fr/", $id, ".game"))),)*)*];
    };
}

/// The same games, with their titles, names and labels in a language.
pub fn gallery_in(language: Language) -> &'static [(&'static str, &'static str)] {
    match language {
        Language::En => GALLERY,
        Language::Fr => IN_FRENCH,
    }
}

games! {
    "gallery-group-first" {
        "die-pays-face": "gallery-die-pays-face",
        "sum-prizes": "gallery-sum-prizes",
        "suit-wheel": "gallery-suit-wheel",
        "seven-then-faces": "gallery-seven-then-faces",
        "duck-pond": "gallery-duck-pond",
        "three-rounds": "gallery-three-rounds",
    }
    "gallery-group-bets" {
        "chuck-a-luck": "gallery-chuck-a-luck",
        "under-over-7": "gallery-under-over-7",
        "keno-4": "gallery-keno-4",
        "poker-hand": "gallery-poker-hand",
        "stake-wheel": "gallery-stake-wheel",
        "plinko": "gallery-plinko",
        "craps-pass": "gallery-craps-pass",
        "roulette-spread": "gallery-roulette-spread",
    }
    "gallery-group-choices" {
        "slots-risk-it": "gallery-slots-risk-it",
        "guess-the-card": "gallery-guess-the-card",
        "snake-eyes-turn": "gallery-snake-eyes-turn",
        "threshold-study": "gallery-threshold-study",
        "yahtzee": "gallery-yahtzee",
        "blackjack": "gallery-blackjack",
        "farkle-turn": "gallery-farkle-turn",
    }
    "gallery-group-puzzles" {
        "monty-hall": "gallery-monty-hall",
        "birthday": "gallery-birthday",
        "coupon-collector": "gallery-coupon-collector",
        "polya-urn": "gallery-polya-urn",
        "st-petersburg": "gallery-st-petersburg",
        "draw-until-match": "gallery-draw-until-match",
        "efron-dice": "gallery-efron-dice",
        "penney": "gallery-penney",
    }
    "gallery-group-races" {
        "chutes-ladders": "gallery-chutes-ladders",
        "gamblers-ruin": "gallery-gamblers-ruin",
        "martingale": "gallery-martingale",
        "pig-duel": "gallery-pig-duel",
        "risk-battle": "gallery-risk-battle",
    }
}
