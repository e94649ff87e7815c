use crate::common::seeded;
use crate::theory_of;
use chart::*;
use proptest::prelude::*;
use statrs::distribution::{Binomial, DiscreteCDF};

fn chart_of(weights: impl IntoIterator<Item = (i64, u64)>) -> Chart {
    distribution_chart(&"x".into(), &theory_of(weights))
}

#[test]
fn a_few_scattered_prizes_each_get_a_named_bar() {
    let chart = chart_of([(-2, 90), (5, 9), (50, 1)]);
    assert_eq!(chart.x.value(2.0).worded(), "50");
    assert!(chart.marks.is_empty(), "a mean has no place among categories");
}

#[test]
fn evenly_spaced_values_fill_their_bins_evenly() {
    let chart = chart_of((0..1000).map(|nth| (3 * nth, 1)));
    let heights: Vec<_> = chart.series[0].points.iter().map(|point| point.y).collect();
    assert!(matches!(chart.x.scale, Scale::Bins(_)));
    assert!(heights.iter().all(|height| (height - heights[0]).abs() < 1e-12), "{heights:?}");
}

#[test]
fn a_line_stays_at_zero_over_values_that_cannot_happen() {
    let theory = theory_of([(0, 20)].into_iter().chain((10..30).map(|value| (value, 1))));
    let lines = Histogram::new("t".into(), "x".into());
    let chart = lines.theory("a".into(), Shape::Line, Ink::Theoretical, &theory).chart();
    let points: Vec<_> = chart.series[0].points.iter().map(|it| (it.x, it.y)).collect();
    assert_eq!(points[..4], [(0.0, 0.5), (1.0, 0.0), (9.0, 0.0), (10.0, 0.025)]);
}

#[test]
fn a_thin_tail_is_left_off_and_reported() {
    let chart = chart_of((0..50).map(|value| (value, 1000)).chain([(1_000_000, 1)]));
    assert_eq!(chart.series[0].points.len(), 50);
    assert!(chart.note.is_some_and(|note| note.worded().contains("1 in 50,001")));
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn binning_keeps_the_probability(
        weights in prop::collection::btree_map(-5000..5000_i64, 1..100_u64, 1..300),
    ) {
        let chart = chart_of(weights);
        let drawn: f64 = chart.series[0].points.iter().map(|point| point.y).sum();
        prop_assert!(chart.series[0].points.len() <= 80);
        let left_off = if chart.note.is_some() { 1e-3 } else { 1e-9 };
        prop_assert!((drawn - 1.0).abs() < left_off);
    }

    #[test]
    fn the_band_holds_the_middle_of_the_binomial(chance in 0.001..0.999_f64, plays in 1..20_000_u64) {
        let (low, high) = usual_share(chance, plays);
        let wins = Binomial::new(chance, plays).unwrap();
        let at_most = |share: f64| wins.cdf((share * plays as f64).round() as u64);
        let below = if low == 0.0 { 0.0 } else { at_most(low - 1.0 / plays as f64) };
        prop_assert!(below < 0.028 && at_most(low) > 0.022, "low end {low}");
        prop_assert!(at_most(high) > 0.972, "high end {high}");
        prop_assert!(high == 0.0 || at_most(high - 1.0 / plays as f64) < 0.978, "high end {high}");
    }
}
