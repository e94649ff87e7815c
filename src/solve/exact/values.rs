//! The mean result from every node, and the moves that make it best.

use super::chain::{Chain, MOST_BITS, Payoffs, Stuck};
use super::graph::{Graph, Kind};
use super::iterate::iterate;
use super::order::Order;
use chancelab_core::math::Fraction;
use chancelab_core::model::{Aim, Error};
use chancelab_core::msg;
use std::ops::Range;

/// Moves this close, relative to their size, are a tie, and the one in hand is kept.
const TIE: f64 = 1e-13;
const MOST_POLICY_ROUNDS: usize = 500;

pub struct Values<'a> {
    pub graph: &'a Graph,
    pub order: &'a Order,
    payoffs: &'a Payoffs<f64>,
    /// `None` keeps the policy as it is.
    aim: Option<Aim>,
    pub values: Vec<f64>,
    /// The move made at each choice, by node.
    pub policy: Vec<u32>,
}

impl<'a> Values<'a> {
    pub fn new(
        graph: &'a Graph,
        order: &'a Order,
        payoffs: &'a Payoffs<f64>,
        aim: Option<Aim>,
        policy: Vec<u32>,
    ) -> Self {
        Self { graph, order, payoffs, aim, values: vec![0.0; graph.nodes.len()], policy }
    }

    /// Solves the components in order. `progress` hears how far an iteration has converged.
    pub fn solve(mut self, progress: &dyn Fn(f64)) -> Result<Self, Error> {
        let (graph, order) = (self.graph, self.order);
        let mut chain = Chain::new(graph, order, Some(&self.payoffs.gains));
        for (stretch, is_cycle) in order.stretches() {
            if !is_cycle {
                self.sweep(stretch);
                continue;
            }
            match self.improve_policy(&mut chain, stretch.clone()) {
                Ok(()) => {}
                Err(Stuck::Endless) => return Err(Error::Endless(msg!("exact-unbounded"))),
                Err(Stuck::TooMuchWork) => iterate(&mut self, stretch, progress)?,
            }
        }
        Ok(self)
    }

    /// Recomputes each node from its successors, and says whether any choice changed.
    pub fn sweep(&mut self, stretch: Range<usize>) -> bool {
        let (graph, values) = (self.graph, &mut self.values[..]);
        let mut changed = false;
        for &node in &self.order.nodes[stretch] {
            let (details, successors) = (graph.node(node), graph.successors(node));
            let (detail, worth) = (details.detail as usize, |next: u32| values[next as usize]);
            values[node as usize] = match details.kind {
                Kind::Chance => {
                    let steps = successors.iter().zip(&graph.float_chances[detail..]);
                    steps.map(|(&next, chance)| chance * worth(next)).sum()
                }
                Kind::Choice { player } => {
                    let chosen = &mut self.policy[node as usize];
                    let mut best = worth(successors[*chosen as usize]);
                    if let Some(aim) = self.aim {
                        let sign = if (aim == Aim::Maximise) == (player == 0) { 1.0 } else { -1.0 };
                        for (index, &next) in successors.iter().enumerate() {
                            if sign * (worth(next) - best) > TIE * best.abs() || best.is_infinite()
                            {
                                (best, *chosen, changed) = (worth(next), index as u32, true);
                            }
                        }
                    }
                    best
                }
                Kind::Gain => self.payoffs.gains[detail] + worth(successors[0]),
                Kind::Mirror => 1.0 - worth(successors[0]),
                Kind::Trap if self.aim == Some(Aim::Maximise) => f64::NEG_INFINITY,
                Kind::Trap => f64::INFINITY,
                Kind::End => self.payoffs.ends[detail],
            };
        }
        changed
    }

    /// Policy iteration, each policy evaluated by elimination. It needs a single chooser.
    fn improve_policy(&mut self, chain: &mut Chain<f64>, cycle: Range<usize>) -> Result<(), Stuck> {
        let members = &self.order.nodes[cycle.clone()];
        let has = |kind| members.iter().any(|&node| self.graph.node(node).kind == kind);
        let choosers = [0, 1].map(|player| self.aim.is_some() && has(Kind::Choice { player }));
        if choosers == [true, true] || has(Kind::Mirror) {
            return Err(Stuck::TooMuchWork);
        }
        let is_open = choosers.contains(&true);
        if is_open {
            self.head_for_exit(cycle.clone());
        }
        for _ in 0..MOST_POLICY_ROUNDS {
            chain.forget();
            chain.eliminate(cycle.clone(), &self.policy)?;
            for &node in members.iter().rev() {
                self.values[node as usize] =
                    chain.value(node, &self.policy, &self.payoffs.ends, &self.values);
            }
            if !is_open || !self.sweep(cycle.clone()) {
                return Ok(());
            }
        }
        Err(Stuck::TooMuchWork)
    }

    /// Starts from moves that are sure to leave the component in the end.
    fn head_for_exit(&mut self, cycle: Range<usize>) {
        let mut leads_out = vec![false; cycle.len()];
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for (place, &node) in self.order.nodes[cycle.clone()].iter().enumerate() {
                let is_way_out = |&next: &u32| match self.order.rank(next).checked_sub(cycle.start)
                {
                    Some(place) => leads_out[place],
                    None => self.values[next as usize].is_finite(),
                };
                if !leads_out[place]
                    && let Some(way) = self.graph.successors(node).iter().position(is_way_out)
                {
                    (self.policy[node as usize], leads_out[place], is_growing) =
                        (way as u32, true, true);
                }
            }
        }
    }
}

/// The mean under a policy as a fraction, if every step of the working stays short.
pub fn exact_mean(
    graph: &Graph,
    order: &Order,
    policy: &[u32],
    payoffs: &Payoffs<Fraction>,
) -> Option<Fraction> {
    let mut chain = Chain::new(graph, order, Some(&payoffs.gains));
    let mut values = vec![Fraction::ZERO; graph.nodes.len()];
    for (stretch, is_cycle) in order.stretches() {
        let mut nodes = order.nodes[stretch.clone()].to_vec();
        if is_cycle {
            chain.eliminate(stretch, policy).ok()?;
            nodes.reverse();
        }
        for node in nodes {
            let value = chain.value(node, policy, &payoffs.ends, &values);
            values[node as usize] = Some(value).filter(|value| value.bits() <= MOST_BITS)?;
        }
    }
    Some(values.swap_remove(graph.start as usize))
}
