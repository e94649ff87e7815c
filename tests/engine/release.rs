//! What the first release replied, it still replies.

use crate::support::ask;
use serde_json::Value;

#[test]
fn every_recorded_reply_and_seeded_tally_stands() {
    let games: Vec<Value> =
        serde_json::from_str(include_str!("../fixtures/release-1/replies.json")).unwrap();
    assert!(games.len() > 20, "the first gallery and the built-in games");
    for game in games {
        for asked in game["asked"].as_array().unwrap() {
            let mut request = asked["request"].clone();
            request.as_object_mut().unwrap().extend(game["game"].as_object().unwrap().clone());
            let reply =
                ask(request.clone()).unwrap_or_else(|failure| panic!("{request}: {failure}"));
            // A reply may gain keys.
            for (key, recorded) in asked["reply"].as_object().unwrap() {
                assert_eq!(&reply[key], recorded, "{key} of {request}");
            }
        }
    }
}
