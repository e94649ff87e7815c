//! A checked game as a program: its one meaning, folding, beliefs, and following a real play.

mod belief;
mod definition;
mod design;
pub mod fold;
mod follow;
mod game;
pub mod program;
mod question;
mod watched;

pub use belief::is_hidden;
pub use design::{Design, PrizeInfo, prize_episode};
pub use follow::{Event, Picking, Spot, Spread, Station, Table, Track, Upcoming, Walk};
pub use follow::{Progress, Referee, Stage, Verdict};
pub use game::{Designed, Form};
pub use program::Equations;
pub use question::{Asked, Calculator};
pub use watched::Watcher;

use chancelab_core::model::{Definition, Error};
use std::rc::Rc;

pub fn define(text: &str) -> Result<Rc<dyn Definition>, Error> {
    Ok(Rc::new(Design::new(text)?))
}
