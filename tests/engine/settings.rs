//! A setting has one stored spelling, which means the same in every language.

use crate::common::seeded;
use crate::support::ask;
use chancelab_core::model::{Kind, Setup};
use chancelab_core::text::{Language, Message, set_language};
use proptest::prelude::*;
use serde_json::json;

const LANGUAGES: [Language; 2] = [Language::En, Language::Fr];

#[test]
fn every_default_is_canonical() {
    for language in LANGUAGES {
        set_language(language);
        for game in games::all() {
            for setting in &game.settings {
                assert_eq!(
                    game.canonical(setting, &setting.default).as_deref(),
                    Ok(&*setting.default)
                );
            }
        }
    }
}

#[test]
fn what_is_typed_is_stored_in_one_spelling() {
    for (name, typed, stored) in [
        ("goal", "1,000", "1000"),
        ("goal", "1,500", "1500"),
        ("goal", " 1 500 ", "1500"),
        ("weights", "1,125;1;1;1;1;1", "9,8,8,8,8,8"),
        ("weights", "Lower", "6,5,4,3,2,1"),
        ("opponent", "Score: 2e1", "score:20"),
        ("stop-at-goal", "FALSE", "false"),
    ] {
        for language in LANGUAGES {
            set_language(language);
            assert_eq!(
                games::canonical(&Setup::named("snake-eyes").with(name, typed)).set[name],
                stored
            );
        }
    }
}

#[test]
fn five_thousand_plays_are_five_thousand() {
    for language in LANGUAGES {
        set_language(language);
        let reply =
            ask(json!({ "job": "simulate", "game": "three-dice", "plays": "5,000", "seed": 1 }));
        assert_eq!(reply.unwrap()["plays"], 5000);
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_whole_number_as_one_language_writes_it_is_read_in_the_other(pick: u32, from in 0..2usize) {
        for (game, setting) in games::all().iter().flat_map(|game| game.settings.iter().map(move |it| (game, it))) {
            let Kind::Whole(allowed) = &setting.kind else { continue };
            let value = allowed.start() + i64::from(pick) % (allowed.end() - allowed.start() + 1);
            set_language(LANGUAGES[from]);
            let written = Message::from(value).to_string();
            set_language(LANGUAGES[1 - from]);
            prop_assert_eq!(game.canonical(setting, &written), Ok(value.to_string()));
        }
    }
}
