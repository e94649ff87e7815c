//! What every study is given: the analysis and simulation of any setup, and the form of a task.

mod cache;
mod policy;
mod task;

pub use cache::Engine;
pub use policy::{Advice, Policy, ties};
pub use task::{Lane, Remote, Task};
