//! Runs a checked game.
//!
//! [`Program::new`] compiles the rules for one [`Goal`], keeping only what that goal can depend on.
//! A [`Machine`] is a play of that program, stopped at a draw, a choice or the end.

mod causes;
mod choosing;
mod classes;
mod drawing;
mod expressions;
mod hoisting;
mod liveness;
mod lower;
mod measures;
mod moving;
mod payments;
mod program;
mod run;
mod turns;
mod value;

pub use causes::fact;
pub use choosing::{Choice, Offer};
pub use classes::Class;
pub use program::{Cell, Op, Program, Read, Reading, Site};
pub use run::Machine;
pub use value::Value;

use super::scope::Scope;
use super::syntax::{Rules, Strategy};
use crate::model::Error;

/// What a program is compiled to find out.
#[derive(Clone, Copy, Default)]
pub struct Goal<'a> {
    /// The results to keep, by name.
    pub results: &'a [&'a str],
    /// The first player's, and those of the others. `None` leaves a player's choices open.
    pub strategy: Option<&'a Strategy>,
    pub rivals: &'a [Option<&'a Strategy>],
    /// See [`Program::is_watched`].
    pub is_watched: bool,
    pub marks: Marks,
    /// Rows of prizes to treat as if they never matched.
    pub ignored: &'a [usize],
    /// Keep every named value and every face, for showing a play.
    pub in_full: bool,
    /// Whether results may go to counters.
    pub counts: bool,
    /// Keep how often each prize was won, and not only whether it was.
    pub tallies_prizes: bool,
}

/// What to record of the prizes, as a result after the named ones.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Marks {
    #[default]
    None,
    /// Mark `2i` if prize `i` is paid, and `2i + 1` if its condition holds.
    Every,
    /// Only that this prize is paid, and the play ends as soon as it is.
    Paid(usize),
}

impl Program {
    pub(super) fn new(rules: &Rules, scope: &Scope, goal: Goal) -> Result<Self, Error> {
        let mut program = lower::lower(rules, scope, goal)?;
        let counts = goal.counts && !goal.is_watched;
        if counts {
            program.hoist_payments();
        }
        program.find_live_cells();
        program.merge_faces(goal.in_full);
        if counts {
            program.find_counted_results();
        }
        Ok(program)
    }
}
