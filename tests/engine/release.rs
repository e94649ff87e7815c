//! What a release replied, it still replies.

use crate::support::ask;
use serde_json::Value;

#[test]
fn the_first_releases_replies_and_seeded_tallies_stand() {
    replay(include_str!("../fixtures/release-1/replies.json"), 21);
}

#[test]
fn those_of_the_gallerys_version_2_games_stand() {
    replay(include_str!("../fixtures/release-2/replies.json"), 14);
}

fn replay(recorded: &str, least_games: usize) {
    let games: Vec<Value> = serde_json::from_str(recorded).unwrap();
    assert!(games.len() >= least_games);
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
