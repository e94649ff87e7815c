//! The gallery against the independently calculated values in `student-games.json`.

use crate::samples::SLOW_GAME;
use crate::{Distribution, distribution, fraction, gallery, mean, theory};
use chancelab_core::model::Setup;
use chancelab_core::text::Language;
use games::{GALLERY, gallery_in};
use jobs::{Request, run};
use language::{parse, print};
use machine::define;
use serde_json::{Value, json};
use studies::engine::Engine;

fn cases() -> Vec<Value> {
    serde_json::from_str(include_str!("../cases/student-games.json")).unwrap()
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap()
}

fn listed(expected: &Value) -> Distribution {
    let rows = expected["net_distribution"].as_object().unwrap().iter();
    rows.map(|(net, chance)| (fraction(net), fraction(text(chance)))).collect()
}

/// Each way of playing a case, with what is expected of it.
fn ways(case: &Value) -> Vec<(Setup, &Value)> {
    let setup = gallery(text(&case["id"]));
    match case["strategies"].as_object() {
        Some(named) => named.iter().map(|(name, it)| (setup.with_strategy(name), it)).collect(),
        None => vec![(setup, case)],
    }
}

#[test]
fn every_game_has_its_listed_distribution() {
    assert_eq!(cases().len(), 20);
    for case in cases() {
        for (setup, expected) in ways(&case) {
            let name = format!("{} {:?}", case["id"], setup.strategy);
            assert_eq!(distribution(&setup), listed(expected), "{name}");
            assert_eq!(mean(&setup), fraction(text(&expected["expected_net"])), "{name}");
            let cost = define(setup.rules.as_ref().unwrap()).unwrap().cost();
            assert_eq!(cost, fraction(text(&case["cost"])), "{name}");
        }
    }
}

#[test]
fn solving_gives_the_best_expected_net() {
    for case in cases().iter().filter(|case| case["best_expected_net"].is_string()) {
        let setup = gallery(text(&case["id"]));
        let request = json!({ "job": "solve", "rules": setup.rules, "maximise": "net" });
        let reply = run(&Request::from_json(&request.to_string()).unwrap()).unwrap();
        let reply: Value = serde_json::from_str(&reply.to_json()).unwrap();
        assert_eq!(reply["mean_fraction"], case["best_expected_net"], "{}", case["id"]);
        assert_eq!(mean(&setup), fraction(text(&case["best_expected_net"])), "{}", case["id"]);
    }
}

#[test]
fn simulation_agrees_with_the_listed_distribution() {
    const PLAYS: u64 = 10_000;
    for case in cases() {
        let (setup, expected) = ways(&case).swap_remove(0);
        let tally = Engine::default().simulate(&setup, 7, PLAYS).unwrap();
        let expected = listed(expected);
        assert_eq!(tally.finished(), PLAYS);
        assert!(tally.counts.keys().all(|it| expected.contains_key(it.value().unwrap())));
        for (net, chance) in expected {
            let seen = tally.counts.iter().find(|(it, _)| it.value() == Some(&net));
            let (seen, due) = (seen.map_or(0, |it| *it.1) as f64, chance.to_f64() * PLAYS as f64);
            assert!((seen - due).abs() <= 5.0 * due.sqrt() + 2.0, "{}: {net}", case["id"]);
        }
    }
}

#[test]
fn the_gallery_is_written_as_it_prints() {
    for &(id, text) in Language::ALL.into_iter().flat_map(gallery_in) {
        assert_eq!(print(&parse(text).unwrap()), text, "{id}");
    }
}

#[test]
fn the_french_gallery_has_the_same_games_under_other_names() {
    let distributions = |text: &str| {
        let setup = Setup::designed(text);
        let named = parse(text).unwrap().strategies.into_iter();
        let setups = named.map(|strategy| setup.with_strategy(&strategy.item.name));
        setups.chain([setup.clone()]).map(|setup| theory(&setup).rows).collect::<Vec<_>>()
    };
    for (&(id, english), &(_, french)) in GALLERY.iter().zip(gallery_in(Language::Fr)) {
        if id == SLOW_GAME {
            let named = |text| {
                theory(
                    &Setup::designed(text)
                        .with_strategy(&parse(text).unwrap().strategies[0].item.name),
                )
            };
            assert_eq!(named(french), named(english));
            continue;
        }
        assert_eq!(distributions(french), distributions(english), "{id}");
        assert_ne!(parse(french).unwrap().title, parse(english).unwrap().title);
    }
}
