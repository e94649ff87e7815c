//! Merges outcomes into cells that each expect enough plays for the chi-square test.

use std::collections::{BTreeMap, BTreeSet};

pub const LEAST_EXPECTED: u32 = 5;

/// An expected count in billionths, so that equal counts tie whatever their rounding errors.
fn size(expected: f64) -> u64 {
    (expected * 1e9).round() as u64
}

fn is_small(expected: f64) -> bool {
    size(expected) < size(LEAST_EXPECTED.into())
}

/// The places of the outcomes in each cell. Outcomes `in_order` merge only with neighbours.
pub fn pool(expected: &[f64], in_order: bool) -> Vec<Vec<usize>> {
    if in_order { pool_neighbours(expected) } else { pool_categories(expected) }
}

/// Each tail merges inwards; then the cell that expects least joins its smaller neighbour, with
/// ties going to the lower value.
fn pool_neighbours(expected: &[f64]) -> Vec<Vec<usize>> {
    // Each cell's expected count, by the place of its first outcome.
    let mut cells: BTreeMap<usize, f64> = expected.iter().copied().enumerate().collect();
    while cells.len() > 1 && is_small(cells[&0]) {
        let next = *cells.keys().nth(1).expect("there are two cells");
        join(&mut cells, 0, next);
    }
    while cells.len() > 1 && cells.values().next_back().is_some_and(|&last| is_small(last)) {
        let mut places = cells.keys().rev().copied();
        let (last, before) = places.next().zip(places.next()).expect("there are two cells");
        join(&mut cells, before, last);
    }
    let mut by_size: BTreeSet<_> = cells.iter().map(|(&at, &count)| (size(count), at)).collect();
    while let Some((_, least)) = by_size.pop_first()
        && is_small(cells[&least])
    {
        let beside =
            cells.range(..least).next_back().into_iter().chain(cells.range(least + 1..).next());
        let Some(smaller) = beside.map(|(&at, &count)| (size(count), at)).min() else { break };
        by_size.remove(&smaller);
        let (low, high) = (least.min(smaller.1), least.max(smaller.1));
        by_size.insert((size(join(&mut cells, low, high)), low));
    }
    let ends = cells.keys().copied().skip(1).chain([expected.len()]);
    cells.keys().zip(ends).map(|(&start, end)| (start..end).collect()).collect()
}

fn join(cells: &mut BTreeMap<usize, f64>, low: usize, high: usize) -> f64 {
    let both = cells[&low] + cells.remove(&high).unwrap_or_default();
    cells.insert(low, both);
    both
}

/// The two smallest cells merge.
fn pool_categories(expected: &[f64]) -> Vec<Vec<usize>> {
    let cell = |(place, &count): (usize, &f64)| ((size(count), place), (count, vec![place]));
    let mut by_size: BTreeMap<_, _> = expected.iter().enumerate().map(cell).collect();
    while by_size.len() > 1 && by_size.values().next().is_some_and(|least| is_small(least.0)) {
        let smallest = by_size.pop_first().zip(by_size.pop_first());
        let ((_, (least, mut places)), (_, (next, more))) = smallest.expect("there are two cells");
        places.extend(more);
        places.sort_unstable();
        by_size.insert((size(least + next), places[0]), (least + next, places));
    }
    let mut cells: Vec<_> = by_size.into_values().map(|(_, places)| places).collect();
    cells.sort_unstable();
    cells
}
