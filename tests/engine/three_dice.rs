//! The textbook's game, against its independently solved figures.

use crate::common::seeded;
use crate::support::{assert_close, fraction};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Error, Setup, Theory};
use games::three_dice::{Board, SUMS, Sums};
use proptest::prelude::*;
use solve::exact::house_day;
use studies::engine::Engine;

fn setup(settings: &[(&str, &str)]) -> Setup {
    settings.iter().fold(Setup::named("three-dice"), |setup, (name, value)| setup.with(name, value))
}

fn board(settings: &[(&str, &str)]) -> Board {
    Board::from_settings(&setup(settings).set).unwrap()
}

fn theory(settings: &[(&str, &str)], result: &str) -> Theory {
    Engine::default().theory(&setup(settings).with_result(result)).unwrap().as_ref().clone()
}

const GROUP_BET: [(&str, &str); 2] = [("groups", "3+4+17+18:9"), ("counters", "3+4+17+18")];

#[test]
fn the_sum_has_the_known_distribution() {
    let sum = theory(&[], "sum");
    let ways = [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1];
    let chances: Vec<_> =
        sum.rows.iter().map(|row| row.probability.exact.clone().unwrap()).collect();
    assert_eq!(chances, ways.map(|ways| Fraction::new(ways, 216)));
    assert_eq!(sum.variance.unwrap().exact, Some(fraction("35/4")));
}

#[test]
fn each_bet_has_its_edge_and_fair_payout() {
    for (settings, edge, fair) in [
        (&[][..], "3/4", "7"),
        (&[("stake", "collected")], "7/8", "8"),
        (&GROUP_BET, "17/27", "26"),
    ] {
        let odds = board(settings).placement_odds().unwrap();
        assert_eq!((odds.house_edge, odds.fair_payout), (fraction(edge), fraction(fair)));
    }
}

#[test]
fn a_full_board_differs_by_stake_rule() {
    for (stake, kept) in [("returned", "353/27"), ("collected", "380/27")] {
        let odds = board(&[("counters", "all"), ("stake", stake)]).placement_odds().unwrap();
        assert_eq!(odds.expected_payout, fraction("52/27"));
        assert_eq!(odds.house_edge, fraction(kept) / Fraction::from(16));
    }
}

#[test]
fn placements_run_from_best_to_worst() {
    for (counters, nets) in
        [(5, ["-199/54", "-491/108", "-1765/432"]), (10, ["-23/3", "-931/108", "-1765/216"])]
    {
        let found = board(&[]).placements(counters);
        let found = [found.best, found.worst, found.random].map(|placement| placement.expected_net);
        assert_eq!(found, nets.map(fraction));
    }
}

#[test]
fn the_house_nearly_always_ends_a_day_on_the_group_bet_ahead() {
    let day = house_day(&theory(&GROUP_BET, "net"), 120, Some(&Fraction::from(100))).unwrap();
    assert_close(day.ahead, 0.998274141744, "the house ends ahead");
}

#[test]
fn suggested_payouts_are_the_nearest_whole_numbers() {
    let target = fraction("1/10");
    let suggested = board(&GROUP_BET).with_suggested_payouts(&target);
    for (bet, payout) in &suggested.bets {
        let miss = |payout: &Fraction| {
            (Fraction::ONE - bet.chance() * (payout + Fraction::ONE) - &target).abs()
        };
        assert!(payout.is_whole());
        assert!(
            miss(payout) <= miss(&(payout + Fraction::ONE)).min(miss(&(payout - Fraction::ONE))),
            "{bet}"
        );
    }
    assert_eq!(suggested.payout(Sums::single(3)), Some(&Fraction::from(193)));
}

#[test]
fn bad_settings_name_their_field_and_cause() {
    for (field, typed, cause) in [
        ("payouts", "1,2,3", "has 3"),
        ("payouts", "9,9,3,3,2,2,1,,1,1,2,2,3,3,9,9", "blank"),
        ("payouts", "9,9,3,3,2,2,1,-1,1,1,2,2,3,3,9,9", "-1"),
        ("payouts", "9,9,3,3,2,2,1,lots,1,1,2,2,3,3,9,9", "lots"),
        ("payouts", "9,9,3,3,2,2,1,1e99,1,1,2,2,3,3,9,9", "1,000,000"),
        ("stake", "retruned", "Did you mean “returned”"),
        ("groups", "3+4", "3+4+17+18:9"),
        ("groups", "3+19:2", "19"),
        ("counters", "", "at least one"),
        ("counters", "3+4", "no payout"),
    ] {
        let Err(Error::Field { name, message }) =
            Board::from_settings(&setup(&[(field, typed)]).set)
        else {
            panic!("{field}={typed} was accepted");
        };
        assert_eq!(name, field);
        assert!(message.to_string().contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_editor_and_the_engine_agree_with_all_216_rolls(
        payouts in prop::collection::vec(0..400i64, 16),
        counters in prop::collection::vec(3..=19u32, 1..12),
        is_returned: bool,
    ) {
        // 19 stands for the group, which pays 7/3.
        let name = |bet: &u32| if *bet == 19 { "4+10+11".to_owned() } else { bet.to_string() };
        let payout_list = payouts.iter().map(|half| format!("{half}/2")).collect::<Vec<_>>().join(",");
        let counter_list = counters.iter().map(name).collect::<Vec<_>>().join(",");
        let stake = if is_returned { "returned" } else { "collected" };
        let settings = [("payouts", &*payout_list), ("groups", "4+10+11:7/3"), ("counters", &counter_list), ("stake", stake)];
        let mut total = Fraction::ZERO;
        for sum in (0..216).map(|roll| 3 + roll / 36 + roll / 6 % 6 + roll % 6) {
            for &bet in &counters {
                let pays = match bet {
                    19 => [4, 10, 11].contains(&sum).then(|| fraction("7/3")),
                    _ => (bet == sum).then(|| Fraction::new(payouts[(sum - SUMS.start()) as usize], 2)),
                };
                total += &pays.map_or(Fraction::from(-1), |pays| pays - Fraction::from(i32::from(!is_returned)));
            }
        }
        let (board, expected) = (board(&settings), total / Fraction::from(216));
        prop_assert_eq!(&board.placement_odds().unwrap().expected_net, &expected);
        prop_assert_eq!(theory(&settings, "net").mean.unwrap().exact, Some(expected));
        prop_assert_eq!(Board::from_settings(&board.to_settings()).unwrap(), board);
    }
}
