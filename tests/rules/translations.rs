//! A built-in game and its twin in the rules language are the same game.

use crate::{distribution, mean, theory};
use chancelab_core::model::Setup;
use chancelab_core::text::{Language, set_language};
use language::{edit, parse, print};

fn twin(game: &Setup) -> Setup {
    Setup::designed(&games::define(game).unwrap().in_rules().unwrap().text)
}

fn assert_same_mean(twin: &Setup, game: &Setup) {
    let (ours, theirs) = (theory(twin).average(), theory(game).average());
    assert!((ours - theirs).abs() <= 1e-9 * theirs.abs(), "{ours} and {theirs}: {game:?}");
}

#[test]
fn snake_eyes() {
    let game = Setup::named("snake-eyes").with("goal", "30").with_result("turns");
    for game in [
        game.with("goal", "100"),
        game.with("dice", "1"),
        game.with("weights", "1,2,3,3,2,0"),
        game.with("stop-at-goal", "false"),
    ] {
        assert_same_mean(&twin(&game), &game.with_strategy("optimal"));
        assert_same_mean(
            &twin(&game).with("target", "14").with_strategy("hold at target"),
            &game.with_strategy("score:14"),
        );
    }
}

#[test]
fn klackers() {
    let game = Setup::named("klackers").with_strategy("optimal");
    for game in [
        game.clone(),
        game.with("one-die", "low-total"),
        game.with("one-die", "high-closed").with("tiles", "7"),
    ] {
        assert_eq!(mean(&twin(&game)), mean(&game), "{game:?}");
    }
}

#[test]
fn a_round_of_the_prize_draw() {
    let game = Setup::named("prize-draw").with("rounds", "1");
    for game in
        [game.clone(), game.with("fee-per", "chain").with("numbers", "7").with("winners", "3")]
    {
        for (result, picks) in [("points", "0"), ("points", "3"), ("spend", "2"), ("spend", "10")] {
            let ours = twin(&game)
                .with("picks", picks)
                .with_strategy("up to my picks")
                .with_result(result);
            assert_eq!(
                distribution(&ours),
                distribution(&game.with_strategy(&format!("picks:{picks}")).with_result(result))
            );
        }
        assert_eq!(mean(&twin(&game)), mean(&game.with_strategy("optimal").with_result("points")));
    }
}

#[test]
fn each_is_the_same_game_in_french() {
    set_language(Language::Fr);
    let small = [
        ("three-dice", "counters", "10"),
        ("snake-eyes", "goal", "20"),
        ("klackers", "one-die", "high-closed"),
        ("prize-draw", "winners", "3"),
    ];
    for (name, setting, value) in small {
        let english =
            games::define(&Setup::named(name).with(setting, value)).unwrap().in_rules().unwrap();
        let mut rules = parse(&english.text).unwrap();
        english
            .words
            .iter()
            .for_each(|(word, said)| edit::translate(&mut rules, word, &said.to_string()));
        assert_ne!(rules, parse(&english.text).unwrap());
        assert_same_mean(&Setup::designed(&print(&rules)), &Setup::designed(&english.text));
    }
}
