//! A game's table, its module and the plain walk make the same plays.

use crate::common::seeded;
use crate::inventor::Inventor;
use crate::inventor_2;
use crate::properties::among_followers;
use chancelab_core::model::{Episode, Setup};
use games::GALLERY;
use proptest::prelude::*;
use solve::exact;
use solve::simulate::{Simulator, blocks_for};

fn seated(setup: &Setup) -> Option<Episode> {
    let asked = games::asked(setup).ok()?.map(|asked| asked.episode);
    Some(exact::seat_best(&asked.or_else(|| games::episode(setup).ok())?, None))
}

/// How many plays the module made, once the walk has made them all alike. `None` if both refuse.
#[track_caller]
fn by_module(setup: &Setup, plays: u64) -> Option<u64> {
    let episode = seated(setup).unwrap_or_else(|| panic!("{:?}", games::episode(setup).err()));
    let mut module = Simulator::by_module(episode.clone());
    let walked = Simulator::walking(episode).trace(8, plays);
    assert!(module.trace(8, plays) == walked, "{setup:?}");
    walked.is_ok().then(|| module.plays_by_module())
}

/// With its first strategy, and at random, where it has choices.
fn ways_to_play(text: &str) -> Vec<Setup> {
    let (setup, rules) = (Setup::designed(text), language::parse(text).unwrap());
    let names =
        rules.strategies.first().map(|it| it.item.name.trim()).into_iter().chain(["random"]);
    let seated = |name| {
        let seats = games::declared(&setup)
            .settings
            .clone()
            .into_iter()
            .filter(|it| it.name.starts_with("player"));
        seats.fold(setup.with_strategy(name), |setup, seat| setup.with(&seat.name, name))
    };
    if rules.has_choices() { names.map(seated).collect() } else { vec![setup.clone()] }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn random_games_have_the_same_tallies_on_every_path(
        seed in any::<u64>(),
        result in prop::sample::select(&["net", "prize", "a", "a > 1"][..]),
    ) {
        const PLAYS: u64 = 200;
        for text in [Inventor::game(seed), inventor_2::Inventor::game(seed)] {
            for strategy in ["s", "optimal", "random"] {
                let setup = Setup::designed(&text).with_strategy(strategy).with_result(result);
                let setup = if strategy == "s" { among_followers(&setup) } else { setup };
let Some(episode) = seated(&setup) else { continue };
                let [table, module, walk] =
                    [Simulator::new, Simulator::by_module, Simulator::walking].map(|new| {
                        let mut simulator = new(episode.clone());
                        let tally = simulator
                            .prepare(PLAYS)
                            .and_then(|()| simulator.tally(seed, PLAYS, 0..blocks_for(PLAYS)));
                        (tally, simulator.plays_by_module())
                    });
                prop_assert_eq!(&table.0, &walk.0, "{:?}", setup);
                prop_assert_eq!(&module.0, &walk.0, "{:?}", setup);
                if walk.0.is_ok() && episode.game.program().is_some() {
                    prop_assert_eq!(module.1, PLAYS, "{:?}", setup);
                }
            }
        }
    }
}

#[test]
fn a_module_makes_every_play_of_an_ordinary_game() {
    const PLAYS: u64 = 300;
    let files = std::fs::read_dir("benches/games").unwrap();
    let benches: Vec<_> =
        files.map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap()).collect();
    let written = include_str!("../cases/compiled.txt").split("---\n");
    let texts =
        written.chain(benches.iter().map(String::as_str)).chain(GALLERY.iter().map(|it| it.1));
    let large = [
        include_str!("../cases/large-games/twenty-one.game"),
        include_str!("../cases/large-games/fifty-birthdays.game"),
        include_str!("../cases/large-games/open-pot.game"),
        include_str!("../cases/large-games/war-three-rounds.game"),
    ];
    for setup in texts.chain(large).flat_map(ways_to_play) {
        assert_eq!(by_module(&setup, PLAYS), Some(PLAYS), "{setup:?}");
    }
}

#[test]
fn a_module_asks_for_best_play() {
    let counted = "cost 3\nrepeat until move is bank:\n  choose move from again, bank\n  roll 1 die as throw\n  pay 0.5\n  if throw is 1: stop";
    for text in [counted, include_str!("../cases/large-games/push-your-luck.game")] {
        assert_eq!(by_module(&Setup::designed(text), 300), Some(300), "{text}");
    }
}

#[test]
fn a_module_follows_what_best_play_believes() {
    let folders = ["www/games", "tests/cases/inputs", "tests/cases/questions"];
    let files = folders.into_iter().flat_map(|it| std::fs::read_dir(it).unwrap());
    let texts = files.filter_map(|it| std::fs::read_to_string(it.unwrap().path()).ok());
    let large = [
        include_str!("../cases/large-games/guess-of-three.game").to_owned(),
        include_str!("../cases/large-games/hidden-three-cards.game").replace('3', "2"),
    ];
    let setups =
        texts.chain(large).filter(|it| it.contains(", hidden")).map(|it| Setup::designed(&it));
    let is_watched = |it: &Setup| games::episode(it).is_ok_and(|it| it.criterion.is_some());
    let made: Vec<_> = setups.filter(is_watched).map(|it| by_module(&it, 300)).collect();
    assert!(made.len() >= 10 && made.iter().all(|plays| *plays == Some(300)), "{made:?}");
}

#[test]
fn plays_that_outgrow_a_module_are_walked_among_the_others() {
    for text in [
        "set pot to 1\nrepeat until throw is at most 2:\n  roll 1 die as throw\n  set pot to pot * 100000\npay pot",
        "roll 1 die as throw\npay 12 div (2 * throw - 5)",
        "roll 1 die as few\nflip few * 60 coins as toss\nput toss into heap\npay alike of heap",
    ] {
        let made = by_module(&Setup::designed(text), 300).unwrap();
        assert!((1..300).contains(&made), "{made} of {text}");
    }
}

#[test]
fn a_module_refuses_what_the_walk_does() {
    for text in [
        "bag jar: red x 3, blue x 3\nrepeat until throw is at most 4:\n  roll 1 die as throw\n  draw 2 from jar as pair\n  pay count of red in pair",
        "roll 2 dice as throw\npay 1 / (throw - 12)",
        "roll 2 dice as throw\nroll throw - 3 dice as more\npay more",
        "roll 2 dice as throw\nrepeat while throw is 12:\n  add 1 to spins\npay spins",
    ] {
        assert_eq!(by_module(&Setup::designed(text), 300), None, "{text}");
    }
}

#[test]
fn a_game_too_large_for_a_table_is_walked_only_in_a_short_run() {
    let episode =
        seated(&Setup::designed(include_str!("../../benches/games/card-duel.game"))).unwrap();
    for (plays, by_module) in [(3, 0), (20_000, 20_000)] {
        let mut simulator = Simulator::new(episode.clone());
        simulator.prepare(plays).unwrap();
        let tally = simulator.tally(1, plays, 0..blocks_for(plays));
        assert_eq!(simulator.plays_by_module(), by_module);
        assert_eq!(
            tally,
            Simulator::walking(episode.clone()).tally(1, plays, 0..blocks_for(plays))
        );
    }
}

#[test]
fn a_module_cuts_a_play_off() {
    let text = "repeat until count of heads in toss is 64:\n  flip 64 coins as toss\nwin";
    let mut simulator = Simulator::by_module(seated(&Setup::designed(text)).unwrap());
    assert_eq!(simulator.trace(1, 1), Ok(vec![None]));
}
