//! Strongly connected components, by Pearce's form of Tarjan's algorithm without recursion.

use super::graph::{Graph, Kind};
use std::ops::Range;

/// The nodes, each after its successors except where a cycle prevents that.
pub struct Order {
    pub nodes: Vec<u32>,
    /// Each node's place in `nodes`.
    pub rank: Vec<u32>,
    /// The stretches of `nodes` that are components with a cycle.
    pub cycles: Vec<Range<usize>>,
}

const UNSEEN: u32 = 0;
const PLACED: u32 = u32::MAX;

struct Visit {
    node: u32,
    next_edge: u32,
    is_root: bool,
}

impl Order {
    pub fn of(graph: &Graph) -> Self {
        let size = graph.nodes.len();
        let mut order =
            Self { nodes: Vec::with_capacity(size), rank: vec![0; size], cycles: Vec::new() };
        let mut lowest = vec![UNSEEN; size];
        let mut waiting: Vec<u32> = Vec::new();
        let (mut path, mut seen) = (Vec::new(), 0);
        // Some nodes may lie only beyond a trap.
        let mut roots = [graph.start].into_iter().chain(0..size as u32);
        'visits: while order.nodes.len() < size {
            let Some(visit) = path.last_mut() else {
                let Some(root) = roots.find(|&node| lowest[node as usize] == UNSEEN) else { break };
                seen += 1;
                lowest[root as usize] = seen;
                path.push(Visit { node: root, next_edge: 0, is_root: true });
                continue;
            };
            let node = visit.node;
            for &next in &graph.successors(node)[visit.next_edge as usize..] {
                if lowest[next as usize] == UNSEEN {
                    seen += 1;
                    lowest[next as usize] = seen;
                    path.push(Visit { node: next, next_edge: 0, is_root: true });
                    continue 'visits;
                }
                if lowest[next as usize] < lowest[node as usize] {
                    lowest[node as usize] = lowest[next as usize];
                    visit.is_root = false;
                }
                visit.next_edge += 1;
            }
            waiting.push(node);
            if path.pop().is_some_and(|visit| visit.is_root) {
                let is_earlier = |&other: &u32| lowest[other as usize] < lowest[node as usize];
                let members = waiting.iter().rposition(is_earlier).map_or(0, |place| place + 1);
                let first = order.nodes.len();
                for member in waiting.drain(members..) {
                    lowest[member as usize] = PLACED;
                    order.rank[member as usize] = order.nodes.len() as u32;
                    order.nodes.push(member);
                }
                if order.nodes.len() > first + 1 || graph.successors(node).contains(&node) {
                    order.cycles.push(first..order.nodes.len());
                }
            }
        }
        order
    }

    #[inline]
    pub fn rank(&self, node: u32) -> usize {
        self.rank[node as usize] as usize
    }

    /// Stretches that cover all the nodes in order, each with whether it is a cycle.
    pub fn stretches(&self) -> Vec<(Range<usize>, bool)> {
        let mut stretches = Vec::new();
        let mut done = 0;
        for cycle in &self.cycles {
            stretches.extend([(done..cycle.start, false), (cycle.clone(), true)]);
            done = cycle.end;
        }
        stretches.push((done..self.nodes.len(), false));
        stretches
    }

    /// Marks each node for which `rule` holds, given the marks so far, until there are no more.
    pub fn spread(&self, marks: &mut [bool], rule: &dyn Fn(u32, &[bool]) -> bool) {
        for (stretch, is_cycle) in self.stretches() {
            let mut is_growing = true;
            while std::mem::take(&mut is_growing) {
                for &node in &self.nodes[stretch.clone()] {
                    if !marks[node as usize] && rule(node, marks) {
                        (marks[node as usize], is_growing) = (true, is_cycle);
                    }
                }
            }
        }
    }

    /// Whether nothing leads out of a cycle.
    pub fn is_closed(&self, graph: &Graph, cycle: &Range<usize>) -> bool {
        let mut successors = self.nodes[cycle.clone()].iter().flat_map(|&it| graph.successors(it));
        successors.all(|&next| self.rank(next) >= cycle.start)
    }

    /// A position in such a cycle.
    pub fn trap(&self, graph: &Graph) -> Option<u32> {
        let members = &self.nodes[self.cycles.iter().find(|it| self.is_closed(graph, it))?.clone()];
        members.iter().copied().find(|&node| graph.node(node).kind != Kind::Gain)
    }

    /// Whether a counter can grow without limit.
    pub fn has_gain_in_cycle(&self, graph: &Graph) -> bool {
        let mut members = self.cycles.iter().flat_map(|cycle| &self.nodes[cycle.clone()]);
        members.any(|&node| graph.node(node).kind == Kind::Gain)
    }
}
