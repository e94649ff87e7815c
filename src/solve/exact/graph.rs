use chancelab_core::math::Fraction;
use chancelab_core::model::{Counters, Outcome, Position};
use hashbrown::HashTable;
use rustc_hash::FxHasher;
use std::hash::Hasher;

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
    /// By node; a gain's or an end's is blank.
    pub positions: Vec<Position>,
    pub index: HashTable<u32>,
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

    #[inline]
    pub fn find(&self, position: &Position) -> Option<u32> {
        let is_it = |&node: &u32| same(&self.positions[node as usize], position);
        self.index.find(hash(position), is_it).copied()
    }

    pub fn has(&self, kind: Kind) -> bool {
        self.nodes.iter().any(|node| node.kind == kind)
    }
}

// These two go a word at a time: the derived ones call memcmp and hash bytes, which is slow on
// states this short.
#[inline]
pub fn hash(position: &Position) -> u64 {
    let mut hasher = FxHasher::default();
    hasher.write_u32(u32::from(position.memory[0]) << 16 | u32::from(position.memory[1]));
    position.state.iter().for_each(|&word| hasher.write_i32(word));
    hasher.finish()
}

#[inline]
fn same(one: &Position, other: &Position) -> bool {
    one.memory == other.memory
        && one.state.len() == other.state.len()
        && one.state.iter().zip(&other.state).all(|(left, right)| left == right)
}
