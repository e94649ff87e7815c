//! Runs a checked game.
//!
//! [`Program::new`] compiles the rules for one [`Goal`], keeping only what that goal can depend on.
//! A [`Machine`] is a play of that program, stopped at a draw, a choice or the end.

mod causes;
mod classes;
mod drawing;
mod expressions;
mod hoisting;
mod liveness;
mod lower;
mod payments;
mod program;
mod run;
mod value;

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
    pub strategy: Option<&'a Strategy>,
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
        if goal.counts {
            program.hoist_payments();
        }
        program.find_live_cells();
        program.merge_faces(goal.in_full);
        if goal.counts {
            program.find_counted_results();
        }
        Ok(program)
    }
}
