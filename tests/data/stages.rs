//! A choice in the middle of a play is not an opening bet.

use super::*;
use data::Record;
use machine::Referee;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use studies::data::{Part, Study, paytable};

const HOARD: &str = include_str!("../cases/dragons-hoard.game");
const HIGHER: &str = "cost 1\nbag tiles: 1 to 5\ndraw 1 from tiles as first\n\
    choose guess from higher, lower\ndraw 1 from tiles as second\n\
    if guess is higher and second > first: pay 1.5\nif guess is lower and second < first: pay 1.5";

/// Played here by hand, apart from the engine: players leave with gold, and mostly steal on silver.
fn hoard(rng: &mut Xoshiro256PlusPlus, rubies: u32) -> Vec<u32> {
    let mut path = vec![rng.random_range(0..6), rng.random_range(0..6)];
    if path[0] + path[1] + 2 >= 7 {
        let sector = [0, 0, 0, 1, 1, 1, 1, 1, 2, 2, 2, 2][rng.random_range(0..12)];
        path.push(sector);
        let steals = rng.random_range(0..10) < [1, 8, 0][sector as usize];
        path.extend((sector < 2).then_some(u32::from(steals)));
        let mut left = rubies;
        for held in [10, 9, 8].into_iter().filter(|_| steals) {
            let is_ruby = rng.random_range(0..held) < left;
            left -= u32::from(is_ruby);
            path.push(u32::from(!is_ruby));
        }
    }
    path
}

/// Everyone guesses towards the middle, and on a 3 by whim.
fn higher(rng: &mut Xoshiro256PlusPlus) -> Vec<u32> {
    let first = rng.random_range(0..5);
    let guess = if first == 2 { rng.random_range(0..2) } else { u32::from(first > 2) };
    vec![first, guess, (first + rng.random_range(1..5)) % 5]
}

fn recorded(rules: &str, paths: impl Iterator<Item = Vec<u32>>) -> DataSet {
    let setup = Setup::designed(rules).with_result("net");
    let (table, referee) =
        (paytable(&mut Engine::default(), &setup).unwrap(), Referee::new(&setup, "net").unwrap());
    let mut set = DataSet::new(setup);
    paths.for_each(|path| {
        set.push(table.refereed(referee.follow(&path).unwrap().verdict().unwrap(), path))
    });
    set
}

/// Only the net, and the choice of those who reached it.
fn coarse(set: &DataSet) -> DataSet {
    let bet =
        |path: &[u32]| path.get(3).map(|&it| ["move leave", "move steal"][it as usize].to_owned());
    set.rewritten(|record| Record { bet: bet(&record.path), path: Vec::new(), ..record.clone() })
}

fn p_value(set: &DataSet) -> f64 {
    Study::new(&mut Engine::default(), set).unwrap().summary().p_value.unwrap()
}

fn says(set: &DataSet, part: Part) -> String {
    worded(&Study::new(&mut Engine::default(), set).unwrap().part(part))
}

#[test]
fn honest_players_who_choose_by_what_they_saw_give_uniform_p_values() {
    const DAYS: usize = 200;
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(1);
    let mut p_values = [(); 2].map(|()| Vec::new());
    for _ in 0..DAYS {
        let day = recorded(HOARD, (0..300).map(|_| hoard(rng, 4)));
        let sets = [day, recorded(HIGHER, (0..200).map(|_| higher(rng)))];
        p_values.iter_mut().zip(&sets).for_each(|(all, set)| all.push(p_value(set)));
    }
    for mut all in p_values {
        all.sort_by(f64::total_cmp);
        let gap =
            all.iter().zip(0..).map(|(p, rank)| (p - (f64::from(rank) + 0.5) / DAYS as f64).abs());
        // The Kolmogorov–Smirnov bound at 1%.
        let (gap, bound) = (gap.fold(0.0, f64::max), 1.63 / (DAYS as f64).sqrt());
        assert!(gap < bound, "{gap} is not under {bound}");
    }
}

#[test]
fn a_chest_with_too_few_rubies_is_still_caught() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(2);
    let paths = std::iter::repeat_with(|| hoard(rng, 2)).take(600);
    assert!(p_value(&recorded(HOARD, paths)) < 1e-4);
}

#[test]
fn the_house_expects_no_gain_from_those_who_left() {
    let (early, gold, silver) = (vec![0, 0], vec![5, 5, 0, 0], vec![5, 5, 1, 0]);
    let day =
        recorded(HOARD, [vec![early; 12], vec![gold; 3], vec![silver; 5]].concat().into_iter());
    // All leave: 2 − 21/36 × (1/4 × 6 + 5/12 × 2) = 23/36 a play.
    assert_says(
        &says(&day, Part::Winnings),
        &["20 | 23/36", "leave | 3 | −4 | −4.00", "leave | 5 | 0 | 0.00"],
    );
    assert_says(&says(&day, Part::Probabilities), &["With the choices that these players made"]);
}

#[test]
fn plays_that_lack_their_stages_have_no_theory() {
    let (early, gold, silver) = (vec![0, 0], vec![5, 5, 0, 0], vec![5, 5, 1, 0]);
    let day = recorded(HOARD, [vec![early; 13], vec![gold; 6], vec![silver]].concat().into_iter());
    // 21/36 × 1/4 reach the gold, and no way of choosing leaves with $4 more often.
    assert_says(&says(&day, Part::Probabilities), &["14.58%"]);
    let bare = |record: &Record| Record { path: Vec::new(), ..record.clone() };
    let planned = |record: &Record| Record { bet: Some("move leave".into()), ..bare(record) };
    let mut corrected = day.clone();
    corrected.replace(0, bare(day.row(0).unwrap()));
    for set in [coarse(&day), day.rewritten(bare), day.rewritten(planned), corrected] {
        let summary = Study::new(&mut Engine::default(), &set).unwrap().summary();
        assert_eq!((summary.p_value, summary.expected_profit), (None, None));
        for part in [Part::Overview, Part::Probabilities, Part::Winnings, Part::Wins, Part::Fit] {
            let said = says(&set, part);
            assert!(said.contains("stage by stage") && !said.contains("33.33%"), "{said}");
        }
    }
}

#[test]
fn an_option_that_plays_alike_whatever_was_seen_needs_no_stages() {
    let rules = "cost 1\nroll 1 die as gate\nif gate < 4: stop\nchoose move from keep, risk\n\
        if move is keep: pay 2\nflip 1 coin as toss\nif move is risk and toss is heads: pay 5";
    let file = "move,net\nkeep,1\nrisk,4\n,-1\n,-1";
    let rows = compare(&Setup::designed(rules), file).unwrap().rows;
    assert_eq!(rows.iter().map(|row| row.2.float).collect::<Vec<_>>(), [0.625, 0.25, 0.125]);
}

#[test]
fn bets_that_were_not_noted_are_not_taken_for_the_best() {
    let clash = Setup::designed(include_str!("../cases/colour-clash.game"));
    let file = "Net,Count\n-2,67\n0,23\n5,8\n14,2";
    let set = import(&clash, file, Choices::default()).unwrap();
    let summary = Study::new(&mut Engine::default(), &set).unwrap().summary();
    assert_eq!((summary.p_value, summary.expected_profit), (None, None));
    assert_says(&says(&set, Part::Overview), &["depend on the bet"]);
    // A right guess is paid (3 × 16 + 12 × 7 + 36 × 2)/51 = 4: half the time on green, 1/6 on red.
    assert_says(&says(&set, Part::Winnings), &["Whatever was bet", "between $0", "$133.33"]);
    assert_says(&says(&set, Part::Wins), &["10 wins in 100 is plausible"]);
    assert_says(&compare(&clash, file).unwrap_err(), &["--strategy"]);
    let at_random = compare(&clash.with_strategy("random"), file).unwrap();
    assert!((at_random.rows[0].2.float - 2.0 / 3.0).abs() < 1e-12 && at_random.p_value > 0.9);
}

#[test]
fn choices_that_change_no_chance_need_not_be_noted() {
    let call = "choose call from heads, tails\nflip 1 coin as toss\nif toss is call: ";
    for ending in ["win", "pay 1"] {
        let setup = Setup::designed(&format!("{call}{ending}"));
        let table = paytable(&mut Engine::default(), &setup).unwrap();
        let mut set = DataSet::new(table.setup.clone());
        table.records(None).into_iter().for_each(|record| set.set_total(record, 10));
        assert_eq!(p_value(&set), 1.0, "{ending}");
    }
}

#[test]
fn sensible_guesses_have_the_theory_of_best_play() {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(3);
    let day = recorded(HIGHER, (0..100).map(|_| higher(rng)));
    // 4 in 5 are won: 1 − 4/5 × 1.5.
    assert_says(&says(&day, Part::Winnings), &["100 | −1/5"]);
}

#[test]
fn a_choice_without_what_was_seen_has_no_theory() {
    let refusal = compare(&Setup::designed(HIGHER), "guess,net\nhigher,0.5\nlower,-1").unwrap_err();
    assert_says(&refusal, &["stage by stage"]);
}

#[test]
fn stages_are_imported_saved_and_exported() {
    let file = "Die 1,Die 2,tunnel,move,Gem 1,Gem 2,Gem 3\n1,2\n6,5,gold,leave\n3,4,silver,steal,ruby,stone,ruby\n4,4,dragon";
    let mut set = import(&Setup::designed(HOARD), file, Choices::default()).unwrap();
    let paths = |set: &DataSet| set.ledger().map(|record| record.path.clone()).collect::<Vec<_>>();
    assert_eq!(
        paths(&set),
        [vec![0, 1], vec![5, 4, 0, 0], vec![2, 3, 1, 1, 0, 1, 0], vec![3, 3, 2]]
    );
    assert_eq!(set.house_profit(), (2 - 4 - 5 + 2).into());
    assert_eq!(crate::sets_in(&saved(&set)).unwrap(), [set.clone()]);

    // A frequency table is merged in, and the plays keep their order.
    set.append(&import(&set.setup, "Net,Count\n-2,9\n4,1", Choices::default()).unwrap()).unwrap();
    let exported = crate::exported(&set);
    let again = import(&set.setup, &exported, Choices::default()).unwrap();
    assert_eq!((paths(&again), again.plays()), (paths(&set), 14));
}
