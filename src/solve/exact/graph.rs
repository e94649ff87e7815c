use super::positions::Positions;
use chancelab_core::math::Fraction;
use chancelab_core::model::{Counters, Outcome};

pub const MOST_EDGES_FOR_FRACTIONS: usize = 400_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Chance,
    /// An open seat's choice. Its edges are the moves, in order.
    Choice {
        player: u8,
    },
    /// Adds to the counters on the way to its one successor.
    Gain,
    /// Worth 1 minus its one successor, which has the seats exchanged.
    Mirror,
    /// No strategy is sure to end from here, so best play never comes.
    Trap,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: Kind,
    pub first_edge: u32,
    pub edges: u32,
    /// By kind: the place of its first probability, of its gain, or of its outcome.
    pub detail: u32,
}

/// Every position that a play can reach. Seated strategies have already made their moves.
#[derive(Default)]
pub struct Graph {
    pub start: u32,
    pub nodes: Vec<Node>,
    pub targets: Vec<u32>,
    /// Nodes with the same weights share one run of these.
    pub chances: Vec<Fraction>,
    pub float_chances: Vec<f64>,
    pub gains: Vec<Counters>,
    pub outcomes: Vec<Outcome>,
    /// Whether the last outcome stands for the plays that were not followed to their end.
    pub is_cut: bool,
    pub positions: Positions,
}

impl Graph {
    #[inline]
    pub fn node(&self, node: u32) -> Node {
        self.nodes[node as usize]
    }

    #[inline]
    pub fn successors(&self, node: u32) -> &[u32] {
        let Node { first_edge, edges, .. } = self.node(node);
        &self.targets[first_edge as usize..][..edges as usize]
    }

    /// About what it takes to hold and solve. Sizes are fixed, so that all computers agree.
    pub fn bytes(&self) -> usize {
        50 * self.nodes.len()
            + 4 * self.targets.len()
            + self.positions.packed_bytes()
            + 8 * self.float_chances.len()
            + 100 * (self.chances.len() + self.gains.len())
            + 600 * self.outcomes.len()
    }

    pub fn shrink_to_fit(&mut self) {
        self.nodes.shrink_to_fit();
        self.targets.shrink_to_fit();
        self.positions.shrink_to_fit();
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.nodes.iter().any(|node| node.kind == kind)
    }
}
