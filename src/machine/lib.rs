//! A checked game as a program: its one meaning, folding, beliefs, and following a real play.

mod belief;
mod definition;
mod design;
pub mod fold;
mod game;
pub mod program;
mod referee;
mod replay;
mod retrace;
mod watched;

pub use design::{Design, PrizeInfo, prize_episode};
pub use game::Form;
pub use referee::{Progress, Referee, Stage, Verdict};
pub use replay::{Event, Picking, Replay, Station, Table, Track, Upcoming, Walk, replay};

use chancelab_core::model::{Definition, Error};
use std::rc::Rc;

pub fn define(text: &str) -> Result<Rc<dyn Definition>, Error> {
    Ok(Rc::new(Design::new(text)?))
}
