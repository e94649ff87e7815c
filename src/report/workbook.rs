//! A table as the cells of a spreadsheet, in which a number is a number in every region.

use chart::{Table, bare_number};
use serde::{Deserialize, Serialize};
use studies::engine::{Lane, Remote};
use studies::files::Bytes;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    Number(f64),
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackXlsx(pub Vec<Vec<Cell>>);

impl Remote for PackXlsx {
    const LANE: Lane = Lane::Office;
    type Answer = Bytes;
}

impl PackXlsx {
    /// Worded in the current language, which a worker does not have.
    pub fn of(table: &Table) -> Self {
        let cell = |message| match bare_number(message).size().filter(|size| size.is_finite()) {
            Some(size) => Cell::Number(size),
            None => Cell::Text(message.to_string()),
        };
        Self(table.lines().map(|line| line.iter().map(cell).collect()).collect())
    }
}
