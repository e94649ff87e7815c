use crate::common::seeded;
use crate::theory_of;
use chart::*;
use proptest::prelude::*;
use proptest::sample::select;

#[test]
fn a_saved_picture_has_its_title_axes_legend_and_source() {
    let chart = distribution_chart(&"Heads".into(), &theory_of([(0, 1), (1, 2), (2, 1)]));
    let drawn = svg(&chart, 640.0, true);
    let words = ["Heads: theoretical distribution", "Probability", "50%", "Mean: 1", "Exact"];
    for words in words {
        assert!(drawn.lines().any(|line| line == words), "{words}");
    }
    assert!(drawn.starts_with("<svg width=\"640\""));
}

#[test]
fn a_students_words_stay_text() {
    let chart = distribution_chart(&"<script>&".into(), &theory_of([(0, 1)]));
    let drawn = svg(&chart, 640.0, true);
    assert!(!drawn.contains("<script") && drawn.contains("&lt;script&gt;&amp;"));
}

fn any_number() -> impl Strategy<Value = f64> {
    let awkward = vec![0.0, 1.0, -1.0, 1e-300, 1e300, f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
    prop_oneof![select(awkward), -100.0..100.0]
}

fn any_axis() -> impl Strategy<Value = Axis> {
    let names = vec!["A rather long name for a prize".into(), "🎲".into(), "".into()];
    let scales = vec![
        Scale::Linear,
        Scale::Log,
        Scale::Bins(5.0),
        Scale::Categories(names),
        Scale::Categories(Vec::new()),
    ];
    select(scales).prop_map(|scale| Axis { scale, ..Axis::linear("Axis".into()) })
}

fn any_series() -> impl Strategy<Value = Series> {
    use Shape::*;
    let points =
        prop::collection::vec((any_number(), any_number(), any_number(), any_number()), 0..6);
    (select(vec![Bars, Stacked, Markers, Line, Band, Cells]), 0..8_u8, points)
        .prop_map(|(shape, nth, points)| Series::new("Series".into(), shape, Ink::Nth(nth), points))
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_data_can_be_drawn_and_described(
        x in any_axis(),
        y in any_axis(),
        series in prop::collection::vec(any_series(), 0..4),
        at in any_number(),
        width in 0.0..1500.0,
    ) {
        let mark = Mark::vertical("Mark".into(), at, Ink::Neutral).dashed();
        let chart = Chart { series, ..Chart::new("Title".into(), x, y) }.marked(mark);
        let drawn = svg(&chart, width, true);
        prop_assert!(drawn.trim_end().ends_with("</svg>") && drawn.len() < 200_000);
        let words = [drawn, chart.summary().worded(), crate::lines(&chart.table()).concat()].concat();
        prop_assert!(!words.contains("NaN"));
    }
}
