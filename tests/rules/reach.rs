//! The kinds of game that strain exact analysis, each beside a value that is known another way.

use crate::{fraction, mean, theory};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Error, Setup};
use chart::Block;
use serde_json::Value;
use std::process::Command;
use studies::coach::Coaching;
use studies::engine::{Engine, Task};
use studies::lab::Vary;

fn case(name: &str) -> String {
    std::fs::read_to_string(format!("tests/cases/large-games/{name}.game")).unwrap()
}

fn exactly(text: &str) -> Fraction {
    mean(&Setup::designed(text))
}

#[track_caller]
fn assert_near(text: &str, expected: f64) {
    let found = theory(&Setup::designed(text)).average();
    assert!((found - expected).abs() <= 1e-9 * expected.abs(), "{found}, not {expected}: {text}");
}

#[test]
fn each_large_game_gives_what_is_listed_within_a_gigabyte() {
    let rows: Vec<Value> =
        serde_json::from_str(include_str!("../cases/large-games/expected.json")).unwrap();
    let cap = if cfg!(target_os = "linux") { "ulimit -v 1000000;" } else { "" };
    for row in rows {
        let line = row["command"].as_str().unwrap();
        let output = Command::new("sh")
            .current_dir("tests/cases/large-games")
            .args([
                "-c",
                &format!("{cap} exec \"$0\" {line} --json"),
                env!("CARGO_BIN_EXE_chancelab"),
            ])
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        if let Some(cause) = row["refused_naming"].as_str() {
            assert!(output.status.code() == Some(1) && said.contains(cause), "{line}: {said}");
        } else if !output.status.success() {
            let is_advised = output.status.code() == Some(1) && said.contains("named strategy");
            assert!(
                row["plays"].is_number() && row["or_refused"] == true && is_advised,
                "{line}: {said}"
            );
        } else {
            let reply: Value = serde_json::from_slice(&output.stdout).unwrap();
            match row["mean"].as_f64() {
                Some(mean) => {
                    assert!((reply["mean"].as_f64().unwrap() / mean - 1.0).abs() < 1e-9, "{line}")
                }
                None if row["mean"].is_string() => {
                    assert_eq!(reply["mean_fraction"], row["mean"], "{line}")
                }
                None => assert_eq!(reply["plays"], row["plays"], "{line}"),
            }
        }
    }
}

#[test]
fn guesses_are_counted_however_many_a_bad_player_could_make() {
    let blind = case("guess-of-three").replace("d3", "d8").replace("to 3", "to 8");
    assert_eq!(exactly(&blind), fraction("9/2"));
    let paid =
        blind.replace("aim for the least turns", "cost 0").replace("add 1 to turns", "charge 0.5");
    assert_eq!(exactly(&format!("{paid}pay 3")), fraction("3/4"));
    // A balanced search tree of 15 has 1, 2, 4 and 8 numbers at its four depths.
    let hinted = case("higher-lower-100").replace("100", "15");
    assert_eq!(exactly(&hinted), fraction("49/15"));
    let played = Engine::default().simulate(&Setup::designed(&hinted), 1, 3_000).unwrap();
    assert!((played.mean().unwrap() - 49.0 / 15.0).abs() < 0.07);
    assert_eq!(played.count(|turns| *turns < 1.into() || *turns > 4.into()), 0);
    assert_eq!(mean(&Setup::designed(&hinted).with_result("secret")), 8.into());
}

#[test]
fn a_count_that_is_itself_hidden_is_still_counted() {
    // Each pass adds a hidden die, of mean 7/2, and the best guesser makes 2 passes on average.
    let text = case("guess-of-three")
        .replace("add 1 to turns", "roll 1 die as toll, hidden\n  add toll to turns");
    let limited = text
        .replace(
            "guess from 1 to 3",
            "guess from 1 to 3 where guess is more than last\n  set last to guess",
        )
        .replace("until guess is secret", "until guess is at least secret");
    assert_eq!(exactly(&limited), fraction("7/2"));
}

#[test]
fn a_least_aim_needs_only_one_strategy_that_ends() {
    // To bank 2 takes one roll that is not a 1.
    let text = case("fewest-turns").replace("at least 10", "at least 2");
    assert_eq!(exactly(&text), fraction("6/5"));
    let charged =
        text.replace("aim for the least turns", "cost 0").replace("add 1 to turns", "charge 1");
    assert_eq!(exactly(&format!("{charged}pay 2")), fraction("4/5"));
    // Here the total that has no cap is the result itself.
    let read =
        "aim for the least turns\nrepeat until move is quit:\n  add 1 to turns\n  roll 1 die as d
  choose move from stay, quit where move is stay or turns mod 5 is 3";
    assert_eq!(exactly(read), 3.into());
}

const TWO_ROADS: &str = "aim for the least turns\nchoose road from bad, good
repeat until throw is 6 and road is good:\n  add 1 to turns\n  roll 1 die as throw\n";

#[test]
fn best_play_keeps_out_of_a_trap() {
    let charged = TWO_ROADS
        .replace("aim for the least turns", "cost 0")
        .replace("add 1 to turns", "charge 1");
    let stepping = "aim for the least turns\nrepeat until total is 7:\n  add 1 to turns
  choose stride from 3, 2\n  add stride to total";
    // A die may jump the goal, so it is safe only from 0: the rest is in single steps.
    let rolling = "aim for the least turns\nrepeat until total is 6:\n  add 1 to turns
  choose move from leap, creep\n  if move is creep: add 1 to total
  if move is leap:\n    roll 1 die as throw\n    add throw to total";
    for (text, expected) in [
        (TWO_ROADS, "6"),
        (&format!("{charged}pay 10"), "4"),
        (&TWO_ROADS.replace("choose", "roll 1 die as secret, hidden\nchoose"), "6"),
        (stepping, "3"),
        (rolling, "7/2"),
        // Its result is read, and so has no cap.
        (&stepping.replace("add stride to total", "if turns mod 9 > 0: add stride to total"), "3"),
    ] {
        assert_eq!(exactly(text), fraction(expected), "{text}");
        let played = Engine::default().simulate(&Setup::designed(text), 1, 2_000).unwrap();
        let miss = played.mean().unwrap() - fraction(expected).to_f64();
        assert!(miss.abs() <= played.margin(4.0).unwrap(), "{text}");
    }
}

#[test]
fn a_trap_is_told_where_the_aim_is_no_reason_to_keep_out() {
    let free = TWO_ROADS.replace("aim for the least turns", "cost 1").replace("add 1 to turns", "");
    for setup in [
        Setup::designed(&TWO_ROADS.replace("least", "most")),
        Setup::designed(&TWO_ROADS.replace("add 1 to", "add -1 to")),
        Setup::designed(&format!("{free}pay 2")),
        Setup::designed(TWO_ROADS).with_strategy("random"),
    ] {
        let refusal = Engine::default().theory(&setup).unwrap_err();
        assert!(refusal.cause().to_string().contains("can go on for ever"), "{setup:?}");
    }
}

#[test]
fn the_coach_counts_a_move_into_a_trap_as_endless() {
    let setup = Setup::designed(TWO_ROADS);
    let hint = Coaching { setup, path: Vec::new(), player: 0, review: false };
    let blocks = hint.run(&mut Engine::default()).unwrap();
    let Block::Table(table) = &blocks[1] else { panic!("{blocks:?}") };
    let cells: Vec<_> = table.rows.concat().iter().map(ToString::to_string).collect();
    assert_eq!(cells, ["bad", "∞", "∞", "good", "6", "0"]);
    assert_eq!(table.marked, [1]);
}

#[test]
fn a_collection_is_kept_only_as_far_as_it_is_read() {
    let harmonic: Fraction = (1..=40).map(|nth| Fraction::new(40, nth)).sum();
    assert_eq!(exactly(&case("album").replace("16", "40")), harmonic);
    let until = |condition: &str| {
        exactly(&format!(
            "aim for the least rolls\nrepeat until {condition}:\n  roll 1 die as got\n  put got into pile\n  add 1 to rolls"
        ))
    };
    assert_eq!(until("count of 6 in pile is 3"), 18.into());
    assert_eq!(until("alike of pile is 2"), fraction("1223/324"));
    assert_eq!(until("sum of pile is at least 7"), fraction("117649/46656"));
    let packs = "die sticker: 1 to 20\nrepeat 12 times:\n  roll 5 sticker as got\n  put got into album\npay different of album";
    assert_near(packs, 20.0 * (1.0 - 0.95_f64.powi(60)));
}

#[test]
fn best_play_needs_no_names_for_a_collection_either() {
    // A new sticker is worth 2 and a pack costs 1, so buy while fewer than half are held.
    let text =
        "die sticker: 1 to 30\nrepeat until move is quit:\n  charge 1\n  roll 1 sticker as got
  put got into album\n  choose move from buy, quit\npay 2 * different of album";
    let expected: f64 = (0..15).map(|held| 2.0 - 30.0 / f64::from(30 - held)).sum();
    assert_near(text, expected);
    let played = Engine::default().simulate(&Setup::designed(text), 1, 2_000).unwrap();
    assert!((played.mean().unwrap() - expected).abs() < played.margin(4.0).unwrap());
}

#[test]
fn a_prize_may_shrink_for_ever() {
    let paying = |prize: &str| case("shrinking-prize").replace("1 / rolls", prize);
    // The mean of xⁿ is x / (6 − 5x).
    assert_near(&paying("0.9 ^ rolls"), 0.6);
    assert_near(&paying("64 / 2 ^ rolls"), 64.0 / 7.0);
    let halved =
        paying("prize_money").replace("add 1 to rolls", "set prize_money to prize_money / 2");
    assert_near(&format!("set prize_money to 64\n{halved}"), 64.0 / 7.0);
    let series = (1..400).map(|n| (5.0_f64 / 6.0).powi(n - 1) / 6.0 / (f64::from(n) + 0.5)).sum();
    assert_near(&paying("1 / (rolls + 0.5)"), series);
    let grows = Engine::default().theory(&Setup::designed(&paying("1 / 0.5 ^ rolls")));
    assert!(matches!(grows, Err(Error::TooLarge(_))), "{grows:?}");
}

#[test]
fn a_sweep_is_refused_twice_at_most() {
    let text = "setting factor: 1\nset pot to 1\nrepeat until toss is heads:\n  flip 1 coin as toss
  if factor is more than 1 and factor is less than 9: set pot to 2 * pot\npay pot";
    let values = (0..=10).map(Fraction::from).collect();
    let task =
        Vary { setup: Setup::designed(text), name: "factor".into(), values, known: Vec::new() };
    let swept = task.run(&mut Engine::default()).unwrap();
    let untried = swept.gaps.iter().filter(|(_, why)| why.to_string().starts_with("Not tried"));
    assert_eq!((swept.points.len(), swept.gaps.len(), untried.count()), (4, 7, 5));
}

#[test]
fn a_sweep_is_the_same_however_it_is_shared() {
    let text =
        "setting sides: 6\ndie own: 1 to sides\nroll 2 own as throw\npay 12 / (sides - 3) + throw";
    let values: Vec<_> = (1..=13).map(Fraction::from).collect();
    let whole =
        Vary { setup: Setup::designed(text), name: "sides".into(), values, known: Vec::new() };
    let alone = whole.clone().run(&mut Engine::default()).unwrap();
    assert_eq!((alone.points.len(), alone.gaps.len()), (12, 1));
    for workers in [2, 3, 16] {
        let shares = whole.shares(workers).into_iter();
        let known: Vec<_> = shares.flat_map(|it| it.run(&mut Engine::default()).unwrap()).collect();
        assert_eq!(known.len(), 12);
        assert_eq!(Vary { known, ..whole.clone() }.run(&mut Engine::default()), Ok(alone.clone()));
    }
}
