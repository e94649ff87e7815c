//! Requests and replies: the one door into the engine.

mod failure;
mod listing;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod reply;
mod request;
mod sharing;
mod tasks;
pub mod wire;

pub use failure::Failure;
#[cfg(not(target_arch = "wasm32"))]
pub use native::run;
pub use reply::Reply;
pub use request::Request;

#[cfg(not(target_arch = "wasm32"))]
pub use native::find;
pub use {
    listing::{Listing, Written},
    reply::Finding,
    request::{Job, MOST_PLAYS, Simulation, read_seed},
    sharing::Run,
    tasks::{Analyse, Batch, Solve},
};
