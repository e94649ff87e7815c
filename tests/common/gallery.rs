//! The gallery, for tests that solve every game of it.

/// Best play takes it seconds, so only the conformance suite solves it.
pub const SLOW_GAME: &str = "farkle-turn";

pub fn quick_gallery() -> impl Iterator<Item = (&'static str, &'static str)> {
    games::GALLERY.iter().copied().filter(|(id, _)| *id != SLOW_GAME)
}
