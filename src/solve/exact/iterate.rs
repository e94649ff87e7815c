//! Value iteration, for components that are too tangled to eliminate or have two choosers.
//!
//! A sweep depends only on the few values that it reads before writing them. Anderson's method
//! extrapolates those from recent sweeps, which removes the slow drift of a long game.

use super::values::Values;
use chancelab_core::model::Error;
use chancelab_core::msg;
use std::ops::Range;

/// Converged when a sweep, and the extrapolation after it, move nothing by more than this share.
const SETTLED: f64 = 2e-13;
const SWEEPS_REMEMBERED: usize = 30;
const MOST_NODE_VISITS: usize = 600_000_000;
const MOST_SWEEPS: usize = 20_000;

pub fn iterate(
    values: &mut Values,
    cycle: Range<usize>,
    progress: &dyn Fn(f64),
) -> Result<(), Error> {
    let fed_back = fed_back(values, cycle.clone());
    let read =
        |values: &Values| fed_back.iter().map(|&node| values.values[node]).collect::<Vec<_>>();
    let mut history = History::default();
    let mut closest = f64::INFINITY;
    let sweeps = (MOST_NODE_VISITS / cycle.len()).min(MOST_SWEEPS);
    for sweep in 0..sweeps {
        let before = read(values);
        values.sweep(cycle.clone());
        let after = read(values);
        let scale = largest(&after).max(f64::MIN_POSITIVE);
        let change = minus(&after, &before);
        let unsettled = largest(&change) / scale;
        // Extrapolation can mislead while choices are changing: plain sweeps always converge.
        if unsettled > 10.0 * closest {
            history = History::default();
        }
        let next = history.extrapolate(after, change);
        if unsettled.max(largest(&minus(&next, &before)) / scale / 100.0) < SETTLED {
            return Ok(());
        }
        fed_back.iter().zip(next).for_each(|(&node, value)| values.values[node] = value);
        closest = if history.changes.is_empty() { unsettled } else { closest.min(unsettled) };
        if sweep % 4 == 0 {
            progress((unsettled.ln() / SETTLED.ln()).clamp(0.0, 1.0));
        }
    }
    Err(Error::TooLarge(msg!("exact-unsettled", sweeps = sweeps)))
}

fn fed_back(values: &Values, cycle: Range<usize>) -> Vec<usize> {
    let (graph, order) = (values.graph, values.order);
    let read_early = |rank: usize| {
        graph.successors(order.nodes[rank]).iter().filter(move |&&next| order.rank(next) >= rank)
    };
    let mut nodes: Vec<_> = cycle.flat_map(read_early).map(|&node| node as usize).collect();
    nodes.sort_unstable();
    nodes.dedup();
    nodes
}

#[derive(Default)]
struct History {
    last: Option<(Vec<f64>, Vec<f64>)>,
    /// Orthonormal differences between sweeps' changes, each with the same mix of their results.
    changes: Vec<(Vec<f64>, Vec<f64>)>,
}

impl History {
    /// The mix of recent results whose change would be least.
    fn extrapolate(&mut self, result: Vec<f64>, change: Vec<f64>) -> Vec<f64> {
        if self.changes.len() == SWEEPS_REMEMBERED {
            self.changes.clear();
        }
        if let Some((last_result, last_change)) = self.last.take() {
            self.remember(minus(&change, &last_change), minus(&result, &last_result));
        }
        let mut mixed = result.clone();
        for (direction, effect) in &self.changes {
            subtract(&mut mixed, dot(direction, &change), effect);
        }
        self.last = Some((result, change));
        mixed
    }

    fn remember(&mut self, mut direction: Vec<f64>, mut effect: Vec<f64>) {
        let whole = dot(&direction, &direction).sqrt();
        for (known_direction, known_effect) in &self.changes {
            let overlap = dot(known_direction, &direction);
            subtract(&mut direction, overlap, known_direction);
            subtract(&mut effect, overlap, known_effect);
        }
        let new = dot(&direction, &direction).sqrt();
        if new > whole * 1e-7 {
            direction.iter_mut().chain(&mut effect).for_each(|part| *part /= new);
            self.changes.push((direction, effect));
        } else {
            self.changes.clear();
        }
    }
}

fn dot(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(left, right)| left * right).sum()
}

fn minus(one: &[f64], other: &[f64]) -> Vec<f64> {
    one.iter().zip(other).map(|(left, right)| left - right).collect()
}

fn subtract(from: &mut [f64], times: f64, other: &[f64]) {
    from.iter_mut().zip(other).for_each(|(part, other)| *part -= times * other);
}

fn largest(parts: &[f64]) -> f64 {
    parts.iter().fold(0.0, |most, part| part.abs().max(most))
}
