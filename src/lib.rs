//! Chance Lab's engine: exact theory, best strategies and simulation for games of chance.

/// Requests and replies: the one door into the engine.
///
/// A [`Request`](jobs::Request) and its [`Reply`](jobs::Reply) are the JSON objects that
/// `docs/interface.md` describes.
///
/// ```
/// use chancelab::jobs::{Request, run};
///
/// let request = Request::from_json(r#"{ "job": "exact", "game": "three-dice" }"#)?;
/// let reply = run(&request)?;
/// assert_eq!(reply.mean(), Some(10.5));
/// assert!(reply.to_json().contains(r#""mean_fraction":"21/2""#));
/// # Ok::<(), chancelab::jobs::Failure>(())
/// ```
pub mod jobs {
    #[cfg(not(target_arch = "wasm32"))]
    pub use jobs::run;
    pub use jobs::{Failure, Reply, Request};
}
