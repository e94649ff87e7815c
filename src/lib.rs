//! Chance Lab's engine: exact theory, best strategies and simulation for games of chance.
//!
//! [`jobs`] is the whole public interface. The hidden modules serve this package's own binaries
//! and tests, and may change in any release.

// In order: a module imports only from those above it.
#[doc(hidden)]
pub mod math;

#[doc(hidden)]
pub mod text;

#[doc(hidden)]
pub mod stats;

#[doc(hidden)]
pub mod model;

#[doc(hidden)]
pub mod rules;

#[doc(hidden)]
pub mod games;

#[doc(hidden)]
pub mod exact;

#[doc(hidden)]
pub mod simulate;

#[doc(hidden)]
pub mod data;

#[doc(hidden)]
pub mod chart;

#[doc(hidden)]
pub mod engine;

#[doc(hidden)]
pub mod studies;

#[doc(hidden)]
pub mod project;

#[doc(hidden)]
pub mod lessons;

#[doc(hidden)]
pub mod report;

pub mod jobs;

#[cfg(all(target_arch = "wasm32", feature = "app"))]
#[doc(hidden)]
pub mod web;
