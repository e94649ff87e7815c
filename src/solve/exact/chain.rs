//! A graph under a policy, with its cycles removed by state elimination.
//!
//! Each node of a cycle is rewritten in terms of nodes that are solved before it. The chance of
//! leaving a node is summed, never taken from 1, so floats stay accurate in very long games
//! (Grassmann, Taksar and Heyman's method).

use super::graph::{Graph, Kind};
use super::number::Number;
use super::order::Order;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

/// Fractions in a cycle grow fast, so they are given up sooner than elsewhere.
const MOST_BITS_IN_CYCLE: usize = 768;
pub const MOST_BITS: usize = 4096;
const WORK_PER_NODE: usize = 400;
const SPARE_WORK: usize = 4_000_000;
/// Rows this long in a big component mean that elimination is filling in.
const LONGEST_ROW: usize = 300;
const SMALL_COMPONENT: usize = 3_000;
/// All the rewritten rows together, which limits their memory.
const MOST_TERMS: usize = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stuck {
    /// The policy can go round for ever.
    Endless,
    TooMuchWork,
}

/// What ends and gains are worth, by their place in the graph.
pub struct Payoffs<N> {
    pub ends: Vec<N>,
    pub gains: Vec<N>,
}

#[derive(Clone, Default)]
struct Row<N> {
    terms: Range<u32>,
    gained: N,
}

pub struct Chain<'a, N> {
    graph: &'a Graph,
    order: &'a Order,
    /// What gains are worth. Without it, flow stops at them.
    gains: Option<&'a [N]>,
    rows: Vec<Row<N>>,
    terms: Vec<(u32, N)>,
    scratch: Vec<Option<N>>,
}

impl<'a, N: Number> Chain<'a, N> {
    pub fn new(graph: &'a Graph, order: &'a Order, gains: Option<&'a [N]>) -> Self {
        Self { graph, order, gains, rows: Vec::new(), terms: Vec::new(), scratch: Vec::new() }
    }

    pub fn is_sink(&self, node: u32) -> bool {
        let kind = self.graph.node(node).kind;
        kind == Kind::End || kind == Kind::Gain && self.gains.is_none()
    }

    /// Visits a node's successors with their chances: its rewritten row, if it has one.
    #[inline]
    pub fn each_step(&self, node: u32, policy: &[u32], mut visit: impl FnMut(u32, &N)) {
        match self.rows.get(node as usize).filter(|row| !row.terms.is_empty()) {
            Some(row) => self.row_terms(row).iter().for_each(|(next, chance)| visit(*next, chance)),
            None => self.each_edge(node, policy, visit),
        }
    }

    /// What a node adds on the way to the successors that `each_step` visits.
    pub fn gained(&self, node: u32) -> N {
        match self.rows.get(node as usize).filter(|row| !row.terms.is_empty()) {
            Some(row) => row.gained.clone(),
            None => self.own_gain(node),
        }
    }

    fn own_gain(&self, node: u32) -> N {
        let node = self.graph.node(node);
        let gains = self.gains.filter(|_| node.kind == Kind::Gain);
        gains.map(|gains| gains[node.detail as usize].clone()).unwrap_or_default()
    }

    fn row_terms(&self, row: &Row<N>) -> &[(u32, N)] {
        &self.terms[row.terms.start as usize..row.terms.end as usize]
    }

    #[inline]
    fn each_edge(&self, node: u32, policy: &[u32], mut visit: impl FnMut(u32, &N)) {
        let (details, successors) = (self.graph.node(node), self.graph.successors(node));
        match details.kind {
            Kind::Chance => {
                let chances = &N::chances(self.graph)[details.detail as usize..];
                successors.iter().zip(chances).for_each(|(&next, chance)| visit(next, chance));
            }
            Kind::Choice { .. } => visit(successors[policy[node as usize] as usize], &N::one()),
            Kind::Gain | Kind::Mirror => visit(successors[0], &N::one()),
            Kind::End | Kind::Trap => {}
        }
    }

    /// Drops the rewritten rows' terms, before a component is eliminated under a new policy.
    pub fn forget(&mut self) {
        self.terms.clear();
    }

    /// Frees the room for rewriting, once every component is done.
    pub fn finish(&mut self) {
        self.scratch = Vec::new();
    }

    /// Rewrites a component so that each node leads only to later ones in it, or out of it.
    pub fn eliminate(&mut self, cycle: Range<usize>, policy: &[u32]) -> Result<(), Stuck> {
        let (graph, order) = (self.graph, self.order);
        self.rows.resize(graph.nodes.len(), Row::default());
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.resize(graph.nodes.len(), None);
        let mut work = (cycle.len() * WORK_PER_NODE + SPARE_WORK) / N::COST.isqrt();
        let (mut earlier, mut kept) = (BinaryHeap::new(), Vec::new());
        for rank in cycle.clone() {
            let node = order.nodes[rank];
            if graph.node(node).kind == Kind::Mirror {
                return Err(Stuck::TooMuchWork);
            }
            if self.is_sink(node) {
                continue;
            }
            let mut gained = self.own_gain(node);
            let mut substituting: Option<(u32, N)> = None;
            loop {
                let mut add = |next: u32, chance: N| match &mut scratch[next as usize] {
                    Some(total) => total.add(&chance),
                    empty => {
                        *empty = Some(chance);
                        if (cycle.start..rank).contains(&order.rank(next)) && !self.is_sink(next) {
                            earlier.push(Reverse(order.rank(next)));
                        } else {
                            kept.push(next);
                        }
                    }
                };
                match substituting {
                    None => self.each_edge(node, policy, |next, chance| add(next, chance.clone())),
                    Some((done, share)) => {
                        let row = &self.rows[done as usize];
                        work = work.checked_sub(row.terms.len()).ok_or(Stuck::TooMuchWork)?;
                        self.row_terms(row)
                            .iter()
                            .for_each(|(next, chance)| add(*next, share.times(chance)));
                        gained.add(&share.times(&row.gained));
                    }
                }
                let Some(Reverse(done)) = earlier.pop() else { break };
                let done = order.nodes[done];
                substituting = scratch[done as usize].take().map(|share| (done, share));
            }
            if kept.len() > LONGEST_ROW && cycle.len() > SMALL_COMPONENT
                || self.terms.len() + kept.len() > MOST_TERMS
            {
                return Err(Stuck::TooMuchWork);
            }
            let loops = scratch[node as usize].take().is_some();
            let first = self.terms.len();
            self.terms.extend(
                kept.drain(..).filter_map(|next| Some((next, scratch[next as usize].take()?))),
            );
            self.finish_row(node, first, gained, loops)?;
        }
        self.scratch = scratch;
        Ok(())
    }

    fn finish_row(
        &mut self,
        node: u32,
        first: usize,
        mut gained: N,
        loops: bool,
    ) -> Result<(), Stuck> {
        let terms = &mut self.terms[first..];
        if loops {
            let mut leaving = N::default();
            terms.iter().for_each(|(_, chance)| leaving.add(chance));
            if leaving.is_zero() {
                return Err(Stuck::Endless);
            }
            terms.iter_mut().for_each(|(_, chance)| *chance = chance.over(&leaving));
            gained = gained.over(&leaving);
        }
        if terms.iter().any(|(_, chance)| chance.bits() > MOST_BITS_IN_CYCLE) {
            return Err(Stuck::TooMuchWork);
        }
        self.rows[node as usize] = Row { terms: first as u32..self.terms.len() as u32, gained };
        Ok(())
    }

    /// A node's value, once those that it leads to have theirs.
    pub fn value(&self, node: u32, policy: &[u32], ends: &[N], values: &[N]) -> N {
        let details = self.graph.node(node);
        if details.kind == Kind::End {
            return ends[details.detail as usize].clone();
        }
        let mut value = self.gained(node);
        self.each_step(node, policy, |next, chance| {
            value.add(&chance.times(&values[next as usize]))
        });
        value
    }
}
