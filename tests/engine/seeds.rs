//! What a seed means. These tallies are printed in students' reports, so they never change.

use crate::common::seeded;
use crate::support::{ask, by_both_paths, command_json};
use chancelab_core::model::{Outcome, Setup, Tally};
use jobs::Run;
use proptest::prelude::*;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::{Value, json};
use solve::simulate::{blocks_for, plays_before};
use studies::engine::{Engine, Task};

#[test]
fn version_1_tallies_are_kept() {
    let pinned: Vec<Value> =
        serde_json::from_str(include_str!("../fixtures/seeds-v1.json")).unwrap();
    assert!(pinned.len() >= 10);
    for pin in pinned {
        let reply = ask(pin["request"].clone()).unwrap();
        let counts =
            reply["distribution"].as_array().unwrap().iter().map(|row| row["count"].clone());
        assert_eq!(counts.collect::<Value>(), pin["counts"], "{}", pin["request"]);
    }
}

/// The order of draws as the manual states it, written out again for three dice.
#[test]
fn the_manual_is_enough_to_reproduce_a_run() {
    let (mut expected, mut left) = (Tally::default(), 1_100_000u64);
    let mut group = Xoshiro256PlusPlus::seed_from_u64(7);
    let mut stream = group.clone();
    for block in 0..260 {
        if block == 256 {
            group.long_jump();
            stream = group.clone();
        }
        let (mut words, plays) = (stream.clone(), left.min(1 << (block / 16).min(15)));
        let bytes = std::iter::repeat_with(|| words.next_u64().to_le_bytes()).flatten();
        for roll in bytes.filter(|&byte| byte < 216).take(plays as usize).map(i32::from) {
            expected.add(Outcome::number(3 + roll / 36 + roll / 6 % 6 + roll % 6), 1);
        }
        left -= plays;
        stream.jump();
    }
    assert_eq!(left, 0);
    assert_eq!(Engine::default().simulate(&Setup::named("three-dice"), 7, 1_100_000), Ok(expected));
}

#[test]
fn any_number_of_workers_gives_the_same_tallies() {
    let line = "simulate klackers --strategy random --plays 200000 --seed 18446744073709551615";
    let alone = command_json(&format!("{line} --workers 1"));
    assert_eq!(alone["plays"], 200_000);
    assert_eq!(alone["seed"], "18446744073709551615");
    assert_eq!(command_json(&format!("{line} --workers 5")), alone);
}

#[test]
fn a_fresh_seed_is_reported_and_reproduces_its_run() {
    let mut request = json!({ "job": "simulate", "game": "three-dice", "plays": 1000 });
    let first = ask(request.clone()).unwrap();
    request["seed"] = first["seed"].clone();
    assert_eq!(ask(request), Ok(first));
}

#[test]
fn a_stopped_run_keeps_a_prefix_that_its_seed_and_count_reproduce() {
    let (setup, mut engine) = (Setup::named("snake-eyes"), Engine::default());
    let mut run = Run::new(setup.clone(), 3, 100_000_000_000, 3).charted();
    let batches: Vec<_> = (0..6).filter_map(|_| run.next_batch()).collect();
    for batch in [2, 0, 5, 1, 4].map(|place| &batches[place]) {
        run.accept(batch, batch.clone().run(&mut engine).unwrap(), 1.0);
    }
    assert_eq!(run.tally.plays(), plays_before(batches[3].blocks.start));
    assert_eq!(engine.simulate(&setup, 3, run.tally.plays()).unwrap(), run.tally);
    let mut traced = Tally::default();
    engine
        .trace(&setup, 3, run.tally.plays())
        .unwrap()
        .into_iter()
        .for_each(|play| traced.add(play.unwrap(), 1));
    assert_eq!(traced, run.tally);
}

/// Blocks long enough to cross several of the kernel's chunks, and more of them than it has lanes.
#[test]
fn each_of_the_kernels_shortcuts_tallies_as_the_walk_does() {
    let (plays, blocks) = (plays_before(171) - 7, 160..171);
    for (shortcut, rules) in [
        ("pairs of passages", "roll 1 die as a\nif a > 2: stop\nroll 2 dice as b\npay b"),
        (
            "many passages",
            "die big: 1 to 90\nroll 1 die as a\nif a > 4: stop\nroll 1 big as b\npay b",
        ),
        ("one byte a stride", "draw 3 cards as hand\npay sum of hand"),
        (
            "sums",
            "repeat until a is 6 and b > 2:\n  roll 1 die as a\n  roll 1 die as b\n  add a - 3 to n\npay n",
        ),
    ] {
        let episode = games::episode(&Setup::designed(rules)).unwrap();
        let tally = by_both_paths(&episode, 9, plays, blocks.clone());
        assert_eq!(tally.unwrap().plays(), 11 * 1024 - 7, "{shortcut}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_runs_blocks_just_hold_its_plays(plays in prop_oneof![1..100u64, 1..2_000_000u64, 1..100_000_000_000u64]) {
        let blocks = blocks_for(plays);
        prop_assert!(plays_before(blocks - 1) < plays && plays <= plays_before(blocks));
    }
}
