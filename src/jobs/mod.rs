//! Requests and replies: the one door into the engine.
//!
//! A [`Request`] and its [`Reply`] are the JSON objects that `docs/interface.md` describes.
//!
//! ```
//! use chancelab::jobs::{Request, run};
//!
//! let request = Request::from_json(r#"{ "job": "exact", "game": "three-dice" }"#)?;
//! let reply = run(&request)?;
//! assert_eq!(reply.mean(), Some(10.5));
//! assert!(reply.to_json().contains(r#""mean_fraction":"21/2""#));
//! # Ok::<(), chancelab::jobs::Failure>(())
//! ```

mod failure;
mod listing;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod reply;
mod request;
mod sharing;
mod tasks;
#[doc(hidden)]
pub mod wire;

pub use failure::Failure;
#[cfg(not(target_arch = "wasm32"))]
pub use native::run;
pub use reply::Reply;
pub use request::Request;

#[cfg(not(target_arch = "wasm32"))]
#[doc(hidden)]
pub use native::find;
#[doc(hidden)]
pub use {
    listing::{Listing, Written},
    reply::Finding,
    request::{Job, MOST_PLAYS, Simulation, read_seed},
    sharing::Run,
    tasks::{Analyse, Batch, Solve},
};
