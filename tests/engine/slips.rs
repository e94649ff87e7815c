//! Rules as students type them: read as meant, or read as before with a warning.

use crate::support::{ask, command};
use chancelab_core::text::{Language, has_stray_comma, set_language};
use games::gallery_in;
use language::{edit, parse, print, slips};
use serde_json::{Value, json};

fn reply(rules: &str) -> Value {
    ask(json!({ "job": "exact", "rules": rules }))
        .unwrap_or_else(|failure| panic!("{rules}: {failure}"))
}

#[test]
fn each_case_gives_its_mean_and_warns_only_if_it_should() {
    let cases: Vec<Value> =
        serde_json::from_str(include_str!("../cases/inputs/expected.json")).unwrap();
    for case in cases.iter().filter(|case| case["mean"].is_string()) {
        let line = case["command"].as_str().unwrap();
        let mut request = json!({ "job": "exact" });
        let file = format!("tests/cases/inputs/{}", line.split(' ').nth(1).unwrap());
        request["rules"] = std::fs::read_to_string(file).unwrap().into();
        if let Some(strategy) = line.split('"').nth(1) {
            request["strategy"] = strategy.into();
        }
        let reply = ask(request).unwrap_or_else(|failure| panic!("{line}: {failure}"));
        assert_eq!(reply["mean_fraction"], case["mean"], "{line}");
        assert_eq!(
            reply["warnings"] != json!([]),
            case["warns"] == true,
            "{line}: {}",
            reply["warnings"]
        );
    }
}

#[test]
fn the_command_warns_on_standard_error() {
    let output = command("exact tests/cases/inputs/dash-range.game");
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && said.contains("Line 2: “10-12”") && said.contains("10 to 12"),
        "{said}"
    );
}

#[test]
fn a_warning_says_what_to_write() {
    for (rules, advice) in [
        ("", "no steps"),
        ("repeat 3 times:\nroll 1 die as d\npay d", "inside this “repeat”"),
        ("roll 1 die as d\nif d is 1: pay 1\notherwise:\npay 2", "inside this “otherwise”"),
        ("spinner w: 0,50, 1, 2\nspin 1 w as s\npay s", "write 0.50"),
        ("spinner w: 1,500\nspin 1 w as s\npay s", "write 1500"),
        ("bag b: red 3, blue 5\ndraw 2 from b as m\npay count of red in m", "“red x 3”"),
        (
            "choose c from red, bleu\nbag b: red, blue\ndraw 2 from b as m\npay count of c in m",
            ": blue.",
        ),
        (
            "choose c from a, b\nroll 1 die as d\nstrategy s:\n  pick a for c\n  pick b for c if 1 is 1",
            "never followed",
        ),
        ("# Mine\rroll 1 die as d\rpay d", "ordinary line ends"),
    ] {
        let said = reply(rules)["warnings"].to_string();
        assert!(said.contains(advice), "{rules}: {said}");
    }
}

#[test]
fn sound_games_raise_no_warning() {
    let gallery = [Language::En, Language::Fr].into_iter().flat_map(gallery_in).map(|game| game.1);
    for rules in gallery.chain([
        "die d: 1,2,3,10,20\nroll 1 d as t\npay t",
        "die d: 100,200,300\nroll 1 d as t\npay 10-2",
        "spinner w: gold 10, grey 1\nspin 1 w as s\npay s",
        "choose c from heads, pass\nif c is pass: stop\nflip 1 coin as t\nif t is c: pay 1",
        "choose c from Pile, Face\nflip 1 coin as t\nif t is c: pay 1",
        "roll 1 die as d\nif d is 1:\notherwise: pay 1",
    ]) {
        assert_eq!(slips(rules), [], "{rules}");
    }
}

#[test]
fn loose_spellings_are_read_and_strict_ones_keep_their_meaning() {
    for (rules, mean) in [
        ("COST 1 $\nRoll a Die As d.\nIf d Is 6: Pay 6$.\nElse: Pay 0.", "0"),
        ("roll 2d8 as t\npay t", "9"),
        ("roll 1 die as d\nprizes, first that matches:\n  d is 6: pay 2.5.\n  else: pay 1", "5/4"),
        ("pay min(4, 3, 2, 5)", "2"),
        ("die d6: 1, 2\nroll 2d6 as t\npay t", "3"),
        ("set a to 2\nroll a die as t\npay t", "7"),
        ("die d: Not, Is\nroll 1 d as t\nif t is Not: pay 4", "2"),
        ("cost 2\npay 0 and return 1\npay 0 and return 1\npay 0 and return 1", "0"),
    ] {
        assert_eq!(reply(rules)["mean_fraction"], mean, "{rules}");
        assert_eq!(reply(&print(&parse(rules).unwrap()))["mean_fraction"], mean, "{rules}");
    }
}

#[test]
fn renaming_a_label_renames_the_options_that_match_it() {
    let game = |label, option| {
        let steps = format!(
            "choose bet from {option}, blue\ndraw 1 from pond as duck\nif duck is bet: pay 4"
        );
        parse(&format!(
            "bag pond: {label}, blue x 3\n{steps}\nstrategy s:\n  pick {option} for bet"
        ))
        .unwrap()
    };
    let mut renamed = game("yellow", "gold");
    edit::follow_words(&game("gold", "gold"), &mut renamed);
    assert_eq!(renamed, game("yellow", "yellow"));
}

#[test]
fn a_comma_left_by_an_edit_is_stray_only_in_english() {
    assert!(["1,00", "1,0000", "$12,5", "-1,50"].into_iter().all(has_stray_comma));
    assert!(!["1,000", "0,5", "1,000.5", "1,000,000", "15"].into_iter().any(has_stray_comma));
    set_language(Language::Fr);
    assert!(!has_stray_comma("1,50"));
}
