//! A sketched prediction, and the chart that hides the theory behind it.

use chancelab_core::model::{Outcome, Setup, Tally, Theory};
use chart::{Ink, Prediction, Shape, Source, comparison_chart};
use studies::engine::Engine;

fn theory_of(dice: u32) -> Theory {
    let setup = Setup::designed(&format!("roll {dice} dice as throw\npay sum of throw"));
    Theory::clone(&Engine::default().theory(&setup).expect("a theory"))
}

fn sevens(count: u64) -> Tally {
    Tally { counts: [(Outcome::number(7), count)].into(), cut_off: 0 }
}

#[test]
fn the_overlap_is_the_area_in_common() {
    let mut sketch = Prediction::blank(&theory_of(2));
    sketch.bars.iter_mut().for_each(|bar| bar.height = 40);
    // Six sums are rarer than 1/11, with 12 of the 36 ways between them.
    assert!((sketch.overlap() - (12.0 / 36.0 + 5.0 / 11.0)).abs() < 1e-12);
    sketch
        .bars
        .iter_mut()
        .zip([1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1])
        .for_each(|(bar, ways)| bar.height = ways);
    assert!((sketch.overlap() - 1.0).abs() < 1e-12);
    assert!(sketch.carried_to(&theory_of(3)).is_blank());
}

#[test]
fn a_covered_chart_has_the_theorys_bars_and_none_of_its_heights() {
    for dice in [2, 80] {
        let theory = theory_of(dice);
        let mut sketch = Prediction::blank(&theory);
        sketch.bars[1].height = 10;
        let chart = |is_covered| {
            sketch.chart(
                &"x".into(),
                (Some(&theory), is_covered),
                &Tally::default(),
                Source::Played,
            )
        };
        assert!(chart(true).series.iter().all(|series| series.ink != Ink::Theoretical));
        assert!(chart(false).series.iter().any(|series| series.ink == Ink::Theoretical));
        assert_eq!(chart(true).places().len(), sketch.bars.len());
        assert_eq!(chart(true).series[1].points[1].y, 1.0);
    }
}

#[test]
fn the_first_few_plays_have_no_band_over_them() {
    let has_band = |plays| {
        let chart =
            comparison_chart(&"x".into(), Some(&theory_of(2)), &sevens(plays), Source::Played);
        chart.series.iter().any(|series| series.shape == Shape::Band)
    };
    assert_eq!([1, 10, 120].map(has_band), [false, false, true]);
}
