use crate::samples::quick_gallery;
use crate::{assert_says, setup, words};
use chancelab_core::model::Setup;
use games::snake_eyes::{BANK, ROLL};
use machine::Upcoming;
use studies::coach::Coaching;
use studies::design::Turn;
use studies::engine::{Engine, Task};

/// The outcomes of one die.
const ONE: u32 = 0;
const SIX: u32 = 5;

fn coach(setup: &Setup, result: &str, path: &[u32], player: usize, review: bool) -> String {
    let setup = setup.with_strategy("optimal").with_result(result);
    words(Coaching { setup, path: path.to_vec(), player, review })
}

/// A coin with a 1 and a 6, and a goal of two 6s: small enough to solve by hand.
fn coin() -> Setup {
    setup("snake-eyes", &[("dice", "1"), ("weights", "1,0,0,0,0,1"), ("goal", "12")])
}

#[test]
fn a_hint_counts_the_turns_already_taken() {
    // From a bank of 6 it takes 2 turns. Banking the first 6 or rolling on both average 4 from the
    // start, and so 3 once that 6 is in hand; one turn has been lost before it.
    let said = coach(&coin(), "turns", &[ONE, SIX], 0, false);
    assert_says(&said, &["These tie for best", "Roll again | 4 | 0", "Bank | 4 | 0"]);
}

#[test]
fn the_second_player_sees_their_own_chance() {
    // The first player has 6 and wins a turn with chance 1/2. Banking leaves the second player
    // 1/3. Rolling wins half the time; otherwise they are left with x = (1/2)(1/2 × v + 1/2 × x),
    // where v = 1/2 + x/2 is the value of rolling: x = 1/5 and v = 3/5.
    let said = coach(&coin(), "win", &[SIX, BANK as u32, SIX], 1, false);
    assert_says(&said, &["Best choice: Roll again.", "Roll again | 60% |", "Bank | 33.3"]);
}

#[test]
fn a_review_prices_only_that_players_decisions() {
    let said = coach(&coin(), "win", &[SIX, BANK as u32, SIX, BANK as u32, SIX], 1, true);
    assert_says(
        &said,
        &["1 decision out of 1", "Bank 0 against 6, turn total 6 | Bank | Roll again | 26.6"],
    );
    let said = coach(&coin(), "win", &[SIX, BANK as u32, SIX, ROLL as u32, SIX], 1, true);
    assert_says(&said, &["Your one decision was the best possible."]);
}

#[test]
fn a_forced_move_is_no_decision() {
    // With two tiles, a roll of 1 and 2 can only close both.
    let said = coach(&setup("klackers", &[("tiles", "2")]), "score", &[1, 0], 0, true);
    assert_says(&said, &["no decision to make"]);
}

#[test]
fn a_designed_game_has_the_coach() {
    // A second die averages 3.5, so keeping a 2 gives away 1.5.
    let game = Setup::designed(
        "roll 1 die as first\nchoose next from keep, again\nif next is keep:\n  pay first\notherwise:\n  roll 1 die as second\n  pay second",
    );
    assert_says(
        &coach(&game, "net", &[1], 0, false),
        &["Best choice: again.", "keep | 2 | 1.5", "again | 3.5 | 0"],
    );
    assert_says(
        &coach(&game, "net", &[1, 0], 0, true),
        &["1 decision out of 1", "| keep | again | 1.5"],
    );
    assert_says(&coach(&game, "net", &[SIX, 0], 0, true), &["the best possible"]);
}

#[test]
fn the_coach_follows_any_play_of_any_game_of_the_gallery() {
    let mut reviews = 0;
    for (id, rules) in quick_gallery() {
        let setup = Setup::designed(rules);
        if games::define(&setup).unwrap().strategies().is_empty() {
            continue;
        }
        let (mut engine, setup) = (Engine::default(), setup.with_strategy("optimal"));
        let mut dealer = Engine::default();
        for seed in 0..6 {
            let (mut path, mut turn) = (Vec::new(), seed);
            let mut ask = |path: &Vec<u32>, review| {
                let coaching =
                    Coaching { setup: setup.clone(), path: path.clone(), player: 0, review };
                coaching
                    .run(&mut engine)
                    .unwrap_or_else(|error| panic!("{id}: {}", error.message()))
            };
            loop {
                turn += 7;
                let step = Turn {
                    setup: Setup::designed(rules),
                    path,
                    seed: Some(turn),
                    hurry: true,
                    people: 1,
                };
                let (reached, view) = step.run(&mut dealer).unwrap();
                path = reached;
                match view.next {
                    Upcoming::Choice { options, .. } => {
                        assert!(!ask(&path, false).is_empty());
                        path.push(turn as u32 % options.len() as u32);
                    }
                    Upcoming::Draw { .. } => {}
                    _ => break,
                }
            }
            reviews += usize::from(ask(&path, true).len() > 1);
        }
    }
    assert!(reviews > 20, "{reviews}");
}
