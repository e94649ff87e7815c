//! The students' rules language: parse, check, print, and run as a game.

mod belief;
mod check;
mod declared;
mod definition;
mod design;
pub mod edit;
pub mod fold;
mod game;
pub mod limits;
pub mod machine;
mod parse;
mod pieces;
mod players;
mod print;
pub mod prose;
mod referee;
mod replay;
mod retrace;
mod scope;
mod secrets;
mod settings;
mod slips;
mod spellings;
pub mod syntax;
mod watched;
mod words;

pub use check::check;
pub use declared::{aim, as_set, declare, has_money, without_best_play};
pub use design::{Design, PrizeInfo, prize_episode};
pub use game::Form;
pub use parse::{parse, parse_formula, title_of};
pub use pieces::Piece;
pub use print::{print, print_expr};
pub use referee::{Progress, Referee, Stage, Verdict};
pub use replay::{Event, Picking, Replay, Station, Table, Track, Upcoming, Walk, replay};
pub use slips::{Slip, slips, warnings};
pub use spellings::{spellings_of, standard_for};
pub use words::is_name;

use crate::model::{Definition, Error};
use std::rc::Rc;

pub fn define(text: &str) -> Result<Rc<dyn Definition>, Error> {
    Ok(Rc::new(Design::new(text)?))
}
