//! The shape of requests and replies, which later releases must keep.

use crate::support::{ask, assert_close};
use serde_json::json;

#[test]
fn an_exact_reply_has_its_documented_keys() {
    let reply = ask(json!({ "job": "exact", "game": "three-dice", "result": "net" }));
    let expected = json!({
        "kind": "exact", "tolerance": null, "warnings": [],
        "mean": -0.75, "mean_fraction": "-3/4", "variance": 0.4375, "variance_fraction": "7/16",
        "distribution": [
            { "value": -1, "probability": 0.875, "fraction": "7/8" },
            { "value": 1, "probability": 0.125, "fraction": "1/8" },
        ],
    });
    assert_eq!(reply, Ok(expected));
}

#[test]
fn an_endless_distribution_reports_its_tail() {
    let set = json!({ "goal": 2, "dice": 1 });
    let reply = ask(json!({ "job": "exact", "game": "snake-eyes", "set": set, "result": "turns" }))
        .unwrap();
    // Any roll but a 1 wins, so the turns are geometric with p = 5/6.
    assert_eq!(reply["mean_fraction"], "6/5");
    assert_eq!(
        reply["distribution"][2],
        json!({ "value": 3, "probability": 5.0 / 216.0, "fraction": "5/216" })
    );
    let tail = reply["tail_probability"].as_f64().unwrap();
    assert!(tail > 0.0 && tail < 1e-12);
}

#[test]
fn the_mean_can_be_asked_for_alone() {
    let reply = ask(json!({ "job": "exact", "game": "klackers", "mean_only": true })).unwrap();
    assert_close(reply["mean"].as_f64().unwrap(), 11.833326812293528, "the mean");
    assert_eq!((&reply["kind"], &reply["distribution"]), (&json!("numerical"), &json!([])));
}

#[test]
fn a_category_has_a_label_and_no_value_or_mean() {
    let rules = include_str!("../../www/games/poker-hand.game");
    let reply = ask(json!({ "job": "exact", "rules": rules, "result": "prize" })).unwrap();
    assert!(reply["mean"].is_null());
    let rows = reply["distribution"].as_array().unwrap();
    assert!(rows.iter().all(|row| row["value"].is_null() && row["label"].is_string()));
    assert!(rows.iter().any(|row| row["fraction"] == "1/649740"));
}

#[test]
fn a_policy_lists_each_situation_with_its_move() {
    let reply = ask(
        json!({ "job": "solve", "game": "klackers", "set": { "tiles": "4" }, "minimise": "score" }),
    )
    .unwrap();
    let policy = reply["policy"].as_array().unwrap();
    assert_eq!(reply["policy_size"], policy.len());
    assert!(
        !policy.is_empty()
            && policy.iter().all(|row| row["situation"].is_string() && row["move"].is_string())
    );
}

#[test]
fn a_bad_request_names_its_cause() {
    let simulate = |key: &str, value| {
        let mut request = json!({ "job": "simulate", "game": "klackers", "plays": 10 });
        request[key] = value;
        request
    };
    for (request, cause) in [
        (json!([]), "an object"),
        (json!({ "game": "klackers" }), "job"),
        (json!({ "job": "exakt", "game": "klackers" }), "Did you mean “exact”"),
        (json!({ "job": "solve", "game": "klackers" }), "maximise"),
        (json!({ "job": "compare", "game": "three-dice" }), "data"),
        (simulate("game", json!("clackers")), "Did you mean “klackers”"),
        (simulate("sead", json!(1)), "Did you mean “seed”"),
        (simulate("plays", json!(0)), "from 1 to 100,000,000,000"),
        (simulate("plays", json!(1e12)), "from 1 to 100,000,000,000"),
        (simulate("plays", json!(2.5)), "whole number"),
        (simulate("seed", json!(-1)), "seed"),
        (simulate("seed", json!(1e18)), "as a string"),
        (simulate("workers", json!(0)), "workers"),
        (simulate("set", json!({ "tile": 9 })), "Did you mean “tiles”"),
        (simulate("result", json!("net")), "score, shut"),
    ] {
        let message = ask(request.clone()).unwrap_err();
        assert!(message.contains(cause), "{request}: {message}");
    }
}
