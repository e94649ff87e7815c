//! Pooling, the two tests of fit and binomial tails, against brute force.

use crate::common::seeded;
use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::stats::{Test, binomial_row, binomial_tails, fit, pool, wins_tails};
use proptest::prelude::*;

/// The pooling rule, followed literally on whole numbers of tenths.
fn pooled_slowly(tenths: &[u32]) -> Vec<Vec<usize>> {
    let mut cells: Vec<Vec<usize>> = (0..tenths.len()).map(|place| vec![place]).collect();
    let size = |cell: &Vec<usize>| cell.iter().map(|&place| tenths[place]).sum::<u32>();
    while cells.len() > 1 {
        let last = cells.len() - 1;
        let least = (0..=last).min_by_key(|&cell| size(&cells[cell])).unwrap();
        let low = match least {
            _ if size(&cells[0]) < 50 => 0,
            _ if size(&cells[last]) < 50 => last - 1,
            _ if size(&cells[least]) >= 50 => break,
            _ if size(&cells[least - 1]) <= size(&cells[least + 1]) => least - 1,
            _ => least,
        };
        let high = cells.remove(low + 1);
        cells[low].extend(high);
    }
    cells
}

#[test]
fn categories_merge_the_two_smallest() {
    assert_eq!(pool(&[1.0, 20.0, 3.0, 6.0, 7.0], false), [vec![0, 2, 3], vec![1], vec![4]]);
}

#[test]
fn too_few_plays_get_a_seeded_monte_carlo_test() {
    let chances = [0.5, 0.3, 0.2];
    let outcomes =
        |counts: [u64; 3]| counts.into_iter().zip(chances.map(Quantity::from)).collect::<Vec<_>>();
    let distance =
        |counts: [u64; 3]| (0..3).map(|it| (counts[it] as f64).powi(2) / chances[it]).sum::<f64>();
    // Every sequence of six plays.
    let exact: f64 = (0..729usize)
        .map(|sequence| {
            let (mut counts, mut chance) = ([0; 3], 1.0);
            for outcome in (0..6).map(|play| sequence / 3usize.pow(play) % 3) {
                counts[outcome] += 1;
                chance *= chances[outcome];
            }
            if distance(counts) >= distance([1, 2, 3]) - 1e-9 { chance } else { 0.0 }
        })
        .sum();
    let found = fit(&outcomes([1, 2, 3]), true, 7);
    assert!(matches!(found.test, Test::MonteCarlo { seed: 7, .. }));
    assert!((found.p_value - exact).abs() < 0.005, "{} against {exact}", found.p_value);
    assert_eq!(found, fit(&outcomes([1, 2, 3]), true, 7));
}

#[test]
fn a_rare_jackpot_in_many_plays_is_tested_by_simulation() {
    // Three or more of a Poisson count with mean 1: 1 − 2.5/e.
    let found = fit(&[(999_997, (1.0 - 1e-6).into()), (3, 1e-6.into())], true, 1);
    assert!((found.p_value - 0.0803).abs() < 0.004, "{}", found.p_value);
}

#[test]
fn a_perfect_fit_and_a_certain_outcome_have_a_p_value_of_1() {
    assert_eq!(fit(&[(10, 0.5.into()), (10, 0.5.into())], true, 1).p_value, 1.0);
    assert_eq!(fit(&[(10, 1.0.into())], true, 1).p_value, 1.0);
}

#[test]
fn wins_with_differing_chances() {
    let tails = wins_tails(&[(1, 0.5), (2, 0.1)], 2);
    assert!((tails.at_least - 0.1).abs() < 1e-12 && (tails.at_most - 0.995).abs() < 1e-12);
    let nearly_alike = wins_tails(&[(50_000, 0.3), (50_000, 0.300_000_1)], 30_200).at_least;
    assert!((nearly_alike - binomial_tails(100_000, 0.3, 30_200).at_least).abs() < 1e-3);
}

#[test]
fn the_variance_of_an_endless_game_counts_its_tail() {
    // The rolls until a six have the moments 6, 66, 1,086 and 23,826.
    for (each_roll, then, variance) in [
        ("", "pay rolls", 30.0),
        ("  add rolls to total\n", "pay total", 5220.0),
        ("", "pay rolls * rolls", 19_470.0),
    ] {
        let rules = format!(
            "repeat until throw is 6:\n  roll 1 die as throw\n  add 1 to rolls\n{each_roll}{then}"
        );
        let theory = crate::Engine::default().theory(&crate::Setup::designed(&rules)).unwrap();
        let found = theory.variance.as_ref().unwrap().float;
        assert!((found - variance).abs() < 1e-9 * variance, "{found} is not {variance}");
    }
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn pooling_follows_the_rule(fives in prop::collection::vec(1u32..16, 1..25)) {
        let tenths: Vec<_> = fives.iter().map(|five| five * 5 - five % 2).collect();
        let expected: Vec<_> = tenths.iter().map(|&tenths| f64::from(tenths) / 10.0).collect();
        prop_assert_eq!(pool(&expected, true), pooled_slowly(&tenths));
    }

    #[test]
    fn tails_are_sums_of_exact_terms(trials in 1u64..60, twentieths in 0i64..=20, share in 0.0..=1.0) {
        let (chance, wins) = (Fraction::new(twentieths, 20), (share * trials as f64) as usize);
        let row = binomial_row(trials, &chance.clone().into());
        let sum = |terms: &[Quantity]| terms.iter().cloned().sum::<Quantity>().float;
        let tails = binomial_tails(trials, chance.to_f64(), wins as u64);
        for (found, exact) in [(tails.at_least, sum(&row[wins..])), (tails.at_most, sum(&row[..=wins]))] {
            prop_assert!((found - exact).abs() <= 1e-9 * exact, "{} against {}", found, exact);
        }
    }
}
