//! A class's projects, side by side.

use super::{Check, Figures, checklist};
use crate::chart::{Table, decimal};
use crate::msg;
use crate::project::{Assignment, Project};
use crate::text::Message;
use std::rc::Rc;

/// A project file that a student handed in.
#[derive(Clone, Debug, PartialEq)]
pub struct Handed {
    pub file_name: String,
    pub project: Rc<Project>,
    pub figures: Figures,
}

impl Handed {
    /// The report's author, or failing that the file's name.
    pub fn student(&self) -> &str {
        match self.project.report.author.trim() {
            "" => &self.file_name,
            author => author,
        }
    }
}

/// Each project is checked against the teacher's `assignment`, or else against its own.
pub fn class_table(class: &[Handed], assignment: Option<&Assignment>) -> Table {
    let columns = vec![
        msg!("teacher-column-student"),
        msg!("teacher-column-game"),
        msg!("teacher-column-return"),
        msg!("teacher-column-plays"),
        msg!("teacher-column-profit"),
        msg!("teacher-column-fit"),
        msg!("teacher-column-checklist"),
        msg!("teacher-column-assignment"),
    ];
    let rows = class.iter().map(|handed| row(handed, assignment)).collect();
    let mut returns = class.iter().filter_map(|handed| handed.figures.player_return.as_ref());
    let returns = match returns.all(|share| share.exact.is_some()) {
        true => msg!("teacher-returns-exact"),
        false => msg!("teacher-returns-numerical"),
    };
    Table::new(msg!("teacher-table"), columns, rows)
        .noted(msg!("teacher-table-note", returns = returns))
}

fn row(handed: &Handed, assignment: Option<&Assignment>) -> Vec<Message> {
    let Handed { project, figures, .. } = handed;
    let player_return = figures.player_return.as_ref().map(|share| Message::share(share.float));
    let profit = figures.house_profit.clone().zip(figures.stakes);
    let limits = assignment.or(project.assignment.as_ref());
    vec![
        handed.student().into(),
        figures.title.clone(),
        player_return.or(figures.fault.clone()).unwrap_or_default(),
        figures.plays.into(),
        profit.map(|(profit, unit)| Message::Amount(profit, unit)).unwrap_or_default(),
        figures.p_value.map(decimal).unwrap_or_default(),
        Check::score(&checklist(project, figures)),
        limits.map(|limits| verdict(limits.check(figures, false))).unwrap_or_default(),
    ]
}

fn verdict(checks: Vec<Check>) -> Message {
    let unmet = checks.into_iter().filter(|check| check.lacking.is_some());
    match unmet.map(|check| check.label).collect::<Vec<_>>() {
        unmet if unmet.is_empty() => msg!("teacher-met"),
        unmet => msg!("teacher-unmet", limits = unmet),
    }
}
