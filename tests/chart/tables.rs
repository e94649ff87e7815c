use crate::{lines, theory_of};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Outcome, Tally};
use chancelab_core::text::{Language, Message, set_language};
use chart::*;

#[test]
fn a_distribution_is_shown_in_every_form() {
    let table = distribution_table(&"Heads".into(), &theory_of([(0, 1), (1, 2), (2, 1)]));
    let expected = [
        "Heads, x | P(x) | Reduced | Decimal | Percent | x·P(x)",
        "0 | 1/4 | 1/4 | 0.2500 | 25% | 0",
        "1 | 2/4 | 1/2 | 0.5000 | 50% | 1/2 = 0.5",
        "2 | 1/4 | 1/4 | 0.2500 | 25% | 1/2 = 0.5",
        "Total | 4/4 | 1 | 1.0000 | 100% | 1",
    ];
    assert_eq!(lines(&table), expected);
    set_language(Language::Fr);
    assert!(lines(&table)[2].ends_with("1/2 = 0,5"));
}

#[test]
fn a_long_distribution_says_how_much_is_not_listed() {
    let table = distribution_table(&"x".into(), &theory_of((0..1000).map(|value| (value, 1))));
    assert_eq!(table.rows.len(), 250);
    assert!(table.note.is_some_and(|note| note.worded().contains("75%")));
    assert!(table.totals.is_empty());
}

#[test]
fn outcomes_that_never_came_up_stay_in_the_comparison() {
    let mut tally = Tally::default();
    tally.add(Outcome::number(1), 10);
    let theory = theory_of([(0, 1), (1, 3)]);
    let table = comparison_table(&"Win".into(), Some(&theory), &tally, Source::Recorded);
    assert_eq!(lines(&table)[1..3], ["0 | 0 | 0% | 25% | 2.5", "1 | 10 | 100% | 75% | 7.5"]);
    assert_eq!(table.sources, [Source::Recorded, Source::Exact]);
}

#[test]
fn a_map_lists_its_runs() {
    let axis = |label: &str| Axis::linear(label.into());
    let columns = [vec![Some(0), Some(0), Some(1), Some(0)], vec![Some(1), Some(1), None, None]];
    let chart = Chart::new("Policy".into(), axis("Banked"), axis("Turn")).map(
        &["Roll".into(), "Bank".into()],
        (0.0, 0.0),
        &columns,
    );
    assert_eq!(lines(&chart.table())[1..], ["0 | 0 to 1 and 3 | 2", "1 |  | 0 to 1"]);
}

#[test]
fn a_summary_names_the_peak_and_the_mean() {
    let chart = distribution_chart(&"Heads".into(), &theory_of([(0, 1), (1, 2), (2, 1)]));
    let summary = chart.summary().worded();
    assert!(summary.contains("highest 50% at 1") && summary.contains("Mean: 1"), "{summary}");
}

#[test]
fn notation_stays_unambiguous_as_plain_text() {
    let sixth = Message::Fraction(Fraction::new(1, 6));
    assert_eq!(power(sixth, 3).worded(), "(1/6)^3");
    assert_eq!(over(1, joined([2.into(), 3.into()], " × ")).worded(), "(1)/(2 × 3)");
    assert_eq!(fraction_and_decimal(&Fraction::new(52, 27).into()).worded(), "52/27 ≈ 1.9259");
}

#[test]
fn a_spreadsheet_gets_plain_numbers() {
    let axis = |label: &str| Axis::linear(label.into());
    let series =
        |name: &str, shape| Series::new(name.into(), shape, Ink::Neutral, [(1.0, 5.0, 4.0, 6.0)]);
    let chart = Chart::new("Title".into(), axis("x"), axis("y"))
        .with(series("A", Shape::Markers))
        .with(series("B", Shape::Band));
    let expected =
        ["x | A | A: low end | A: high end | B: low end | B: high end", "1 | 5 | 4 | 6 | 4 | 6"];
    assert_eq!(lines(&chart.numbers()), expected);
    let eighth = fraction_and_decimal(&Fraction::new(1, 8).into());
    assert_eq!([over(27, 216), eighth].map(|cell| bare_number(&cell).size()), [Some(0.125); 2]);
}
