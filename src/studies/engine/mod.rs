//! What every study is given: the analysis and simulation of any setup, and the form of a task.

mod cache;
mod estimate;
mod policy;
mod recent;
mod task;

pub use cache::Engine;
pub use estimate::{Attempt, FEWEST_PLAYS, bare_cause};
pub use policy::{Advice, Policy, ties};
pub use task::{Lane, Remote, Task};
