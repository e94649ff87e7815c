//! Plays of the other games, written down by name, by prize or by net.

use super::{assert_says, compare, counts, designed, import, three_dice, worded};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Error, Setup};
use data::import::Choices;
use studies::data::{Conform, Part, Poster, Study, same_rules};
use studies::engine::{Engine, Task};

fn read(setup: &Setup, file: &str) -> String {
    compare(setup, file).map_or_else(|message| message, |compared| counts(&compared))
}

#[test]
fn duck_pond_is_read_by_name_by_prize_and_by_net() {
    for file in [
        "Prize\nnothing\nThree blue\nno prize\nall different\nThree red + three green",
        "Outcome,Count\nNone,2\nTHREE BLUE,1\nAll different,1\nThree green and Three red,1",
        "Prize\n0\n$4\n0\n$2.00\n15",
        "Prix;Effectif\n0 $;2\n4,00 $;1\n2 $;1\n15 $;1",
        "Net\n-2\n+2\n($2.00)\n0\n13",
        "−2, 2, -2, 0, 13",
        "0, 4, 0, 2, 15",
    ] {
        assert_eq!(read(&designed("duck-pond"), file), "−2×2 0×1 2×1 13×1", "{file}");
    }
}

#[test]
fn a_coins_sides_are_read_in_either_language() {
    let flip = Setup::designed("flip 1 coin as side").with_result("side");
    for file in ["Side\nheads\ntails\nTails", "Side\nFace\npile\npile"] {
        assert_eq!(read(&flip, file), "heads×1 tails×2", "{file}");
    }
}

#[test]
fn a_joining_word_can_be_a_name() {
    let signs = Setup::designed("coin sign: plus, minus\nflip 1 sign as shown");
    assert_eq!(read(&signs.with_result("shown"), "Shown\nplus\nminus\nPlus"), "plus×2 minus×1");
}

#[test]
fn a_ligature_may_be_typed_as_two_letters() {
    let wheel = Setup::designed("spinner roue: cœur, pique\nspin 1 roue as enseigne");
    let file = "Enseigne\ncoeur\nCŒUR\npique";
    assert_eq!(read(&wheel.with_result("enseigne"), file), "cœur×2 pique×1");
}

#[test]
fn numbers_that_are_both_prizes_and_nets_are_asked_about() {
    let (ducks, file) = (designed("duck-pond"), "Result\n0\n2\n0\n0");
    let question = import(&ducks, file, Choices::default());
    assert!(matches!(question, Err(Error::Field { name, .. }) if name == "result"));
    assert_says(&read(&ducks, file), &["--result", "payout"]);
    let profit = |result: &str| {
        let choices = Choices { result: Some(result.to_owned()), ..Choices::default() };
        import(&ducks, file, choices).unwrap().house_profit()
    };
    assert_eq!((profit("payout"), profit("net")), (6.into(), (-2).into()));
    assert_eq!(read(&ducks.with_result("net"), file), "0×3 2×1");
    assert_says(&read(&ducks, "Net\n-2\n4\n0"), &["Row 3", "4"]);
}

#[test]
fn decimal_commas_are_not_separators() {
    for file in [
        "Gain net\n-1,25\n0,75\n-1,25\n1,75",
        "-1,25 0,75 -1,25 1,75",
        "-1,25, 0,75, -1,25, 1,75",
        "Net;Fois\n-1,25;2\n0,75;1\n1,75;1",
        "Net,Count\n\"-1,25\",2\n\"0,75\",1\n\"1,75\",1",
        "-1.25,0.75,-1.25,1.75",
    ] {
        assert_eq!(read(&designed("die-pays-face"), file), "−1.25×2 0.75×1 1.75×1", "{file}");
    }
}

#[test]
fn wins_and_losses_may_be_words() {
    for file in [
        "Result\nWin\nLoss\nloss.",
        "Win,Lose\n1,2",
        "W L L",
        "Winner\nyes\nno\nno",
        "Partie;Résultat\n1;Gagné\n2;perdu\n3;perdu",
    ] {
        assert_eq!(read(&designed("craps-pass"), file), "−1×2 1×1", "{file}");
    }
}

#[test]
fn a_prize_without_a_name_is_not_mistaken_for_its_amount() {
    for file in [
        "Pick,Net\n3,-1\n5,1\n6,-1",
        "x,Count\n-1,2\n1,1",
        "-1 1 -1",
        "Prize\nNo prize\n1\nnothing",
    ] {
        assert_eq!(read(&designed("chuck-a-luck"), file), "−1×2 1×1", "{file}");
    }
}

#[test]
fn a_value_met_along_the_way_is_read_by_its_heading() {
    for file in ["Sum\n2\n8\n7\n7", "Die 1,Die 2\n1,1\n4,4\n3,4\n6,1"] {
        assert_eq!(read(&designed("sum-prizes"), file), "−25×2 25×1 150×1", "{file}");
    }
    assert_says(&read(&designed("sum-prizes"), "2\n8\n7"), &["Row 1"]);
}

#[test]
fn other_numbers_in_a_short_ledger_are_not_taken_for_counts() {
    assert_eq!(read(&designed("stake-wheel"), "Stake,Net\n1,-1.25\n3,1.5"), "−1.25×1 1.5×1");
    let ducks = read(&designed("duck-pond"), "Player,Ducks,Prize\nAl,5,0\nBo,3,2\nCy,8,12");
    assert_says(&ducks, &["counts the plays: Ducks"]);
    assert_says(&read(&Setup::named("klackers"), "1,11\n2,7\n3,24\n4,0"), &["Choose the column"]);
}

#[test]
fn scores_and_turns_are_read_beside_other_numbers() {
    let klackers = Setup::named("klackers");
    assert_eq!(read(&klackers, "Game,Rolls,Score\n1,5,0\n2,3,17\n3,4,9\n4,4,9"), "0×1 9×2 17×1");
    assert_eq!(read(&klackers.with_result("shut"), "Shut?\nyes\nno\nno"), "0×2 1×1");
    assert_says(&read(&klackers, "Score\n9\n46"), &["Row 3", "46"]);
    let snake_eyes = Setup::named("snake-eyes");
    assert_eq!(read(&snake_eyes, "Turn,Turn score\n1,0\n2,21\n3,0"), "0×2 21×1");
    let turns = snake_eyes.with("goal", "20").with_result("turns");
    assert_eq!(read(&turns, "Number of turns\n3\n1\n3\n500"), "1×1 3×2 500×1");
}

#[test]
fn each_play_counts_by_its_own_bet() {
    // A counter on 10 loses 3/4 on average, and one on 3 loses 206/216.
    let set = import(&three_dice(), "Bet,Sum\n10,10\n10,9\n3,9", Choices::default()).unwrap();
    let summary = Study::new(&mut Engine::default(), &set).unwrap().summary();
    assert_eq!(summary.house_profit, Some(1.into()));
    assert!((summary.expected_profit.unwrap() - (1.5 + 206.0 / 216.0)).abs() < 1e-12);

    let file = "Bet,Net\nunder,1\nseven,-1\nunder,-1\nseven,4";
    let mixed = compare(&designed("under-over-7"), file).unwrap();
    let chances: Vec<_> = mixed.rows.iter().map(|row| row.2.exact.clone().unwrap()).collect();
    assert_eq!(chances, [Fraction::new(17, 24), Fraction::new(5, 24), Fraction::new(1, 12)]);
    assert_says(&read(&designed("under-over-7"), "Bet,Net\nover,1\nunder,4"), &["Row 3", "under"]);
}

#[test]
fn sums_without_bets_have_no_winnings() {
    let set = import(&three_dice(), "10, 9, 10", Choices::default()).unwrap();
    let study = Study::new(&mut Engine::default(), &set).unwrap();
    assert_eq!(study.summary().house_profit, None);
    assert_says(&worded(&study.part(Part::Winnings)), &["bets were not written down"]);
}

#[test]
fn only_a_change_of_chances_or_prizes_is_a_change_of_rules() {
    let same =
        |recorded: &Setup, current: &Setup| same_rules(&mut Engine::default(), recorded, current);
    assert!(same(&three_dice(), &three_dice().with("counters", "3,4").with("stake", "returned")));
    assert!(!same(&three_dice(), &three_dice().with("stake", "collected")));
    let ducks = designed("duck-pond");
    let edited = |from, to| Setup::designed(&ducks.rules.as_ref().unwrap().replace(from, to));
    assert!(same(&ducks, &edited("by the handful", "galore")));
    assert!(!same(&ducks, &edited("worth 12", "worth 20")));
    assert!(!same(&ducks, &edited("red x 3", "red x 4")));

    let set = import(&ducks, "Prize\nThree red\nnothing", Choices::default()).unwrap();
    let conform = |to: Setup| Conform { set: set.clone(), to }.run(&mut Engine::default());
    assert_eq!(conform(ducks.with_result("net")).unwrap().house_profit(), (-8).into());
    assert!(conform(edited("worth 12", "worth 20")).is_err());
}

#[test]
fn the_poster_gives_the_odds() {
    let poster = |setup| worded(&Poster(setup).run(&mut Engine::default()).unwrap());
    assert_says(&poster(three_dice()), &["10 | 1 counter | 12.5% | 7 to 1 | −0.75 counters"]);
    assert_says(&poster(designed("sum-prizes")), &["The sum is 2 | 175 points | 2.78% | 35 to 1"]);
}
