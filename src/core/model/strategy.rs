use super::{Error, State};
use smallvec::SmallVec;

/// Moves with their weights. Several mean that the strategy picks among them at random.
pub type Moves = SmallVec<[(usize, u32); 2]>;

/// A way to choose. Its memory (rolls so far, say) starts at 0.
pub trait Strategy {
    fn choose(&self, state: &State, memory: u16) -> Result<Moves, Error>;

    /// The memory after one of its own moves.
    fn remember(&self, memory: u16, _chosen: usize) -> u16 {
        memory
    }

    /// Whether the memory goes back to 0 on reaching this state.
    fn forgets(&self, _state: &State) -> bool {
        false
    }
}

/// A state, with each player's memory.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub state: State,
    pub memory: [u16; 2],
}
