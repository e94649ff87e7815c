//! Charts of how things go as the plays add up.

use super::{Axis, Chart, Ink, Mark, Series, Shape, Source};
use chancelab_core::model::Theory;
use chancelab_core::msg;
use chancelab_core::text::Message;

/// The most points of a long line that are kept.
const MOST_POINTS: usize = 250;
/// Standard deviations either side of a mean that hold 95% of a normal distribution.
pub const Z_95: f64 = 1.959964;

/// `means` holds the mean after so many plays.
pub fn running_mean_chart(
    variable: &Message,
    means: &[(u64, f64)],
    theory: Option<&Theory>,
    source: Source,
) -> Chart {
    let points = means.iter().map(|&(plays, mean)| (plays as f64, mean));
    let mut chart = Chart::new(
        msg!("chart-running-mean", variable = variable),
        Axis::log(msg!("chart-plays-log")),
        Axis::linear(msg!("chart-mean-so-far")),
    )
    .with(Series::new(msg!("chart-mean-so-far"), Shape::Line, Ink::Experimental, points.clone()))
    .sourced(source);
    let Some((theory, mean)) = theory.and_then(|theory| Some((theory, theory.mean.as_ref()?)))
    else {
        return chart;
    };
    if let Some(deviation) = theory.standard_deviation() {
        // One play's spread may reach past any value that the result can take.
        let values = || theory.rows.iter().filter_map(|row| Some(row.outcome.value()?.to_f64()));
        let least = values().next().unwrap_or(f64::MIN);
        let most = values().next_back().filter(|_| theory.tail == 0.0).unwrap_or(f64::MAX);
        let band = points.map(|(plays, _)| {
            let (mean, margin) = (mean.float, Z_95 * deviation / plays.sqrt());
            (plays, mean, (mean - margin).max(least), (mean + margin).min(most))
        });
        chart.series.push(Series::new(
            msg!("chart-mean-band"),
            Shape::Band,
            Ink::Theoretical,
            band,
        ));
    }
    let label = msg!("chart-expected-is", mean = mean.float);
    chart
        .marked(Mark::horizontal(label, mean.float, Ink::Theoretical).dashed())
        .sourced(Source::of(theory))
}

/// `balances` starts with the balance before the first play; `gain` is the house's expected gain
/// in each.
pub fn balance_chart(balances: &[f64], gain: Option<f64>, source: Source) -> Chart {
    let every = balances.len().div_ceil(MOST_POINTS).max(1);
    let kept = balances
        .iter()
        .enumerate()
        .filter(|(nth, _)| nth % every == 0 || nth + 1 == balances.len());
    let points = kept.map(|(nth, &balance)| (nth as f64, balance));
    let label = msg!("chart-house-balance");
    let chart = Chart::new(
        msg!("chart-balance"),
        Axis::linear(msg!("chart-plays")),
        Axis::linear(label.clone()),
    )
    .with(Series::new(label, Shape::Line, Ink::Experimental, points.clone()))
    .sourced(source);
    match gain.zip(balances.first()) {
        Some((gain, start)) => {
            let expected = points.map(|(plays, _)| (plays, start + gain * plays));
            chart.with(Series::new(msg!("chart-expected"), Shape::Line, Ink::Theoretical, expected))
        }
        None => chart,
    }
}
