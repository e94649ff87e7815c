//! What each column of a table looks like, from its heading and its first rows.

use super::cells::{count, number, tally, words};
use super::headings::{Role, is_index, is_statistic, is_total};
use super::layout::{Direction, Table};
use super::{Use, Vocabulary, is_winnings};
use crate::Value;
use std::collections::{BTreeMap, BTreeSet};

const SAMPLE_ROWS: usize = 1000;
/// The share of a column that must be possible outcomes for it to be taken for them, and for it
/// to compete with a column that fits better.
pub const PLAUSIBLE: f64 = 0.5;
pub const CONVINCING: f64 = 0.8;

/// A column's heading and its first cells, without blanks and totals.
pub struct Column<'a> {
    pub place: usize,
    pub role: Role,
    pub heading: Vec<String>,
    pub cells: Vec<&'a str>,
}

impl Column<'_> {
    pub fn share(&self, test: impl Fn(&str) -> bool) -> f64 {
        self.cells.iter().filter(|cell| test(cell)).count() as f64 / self.cells.len().max(1) as f64
    }

    pub fn fit(&self, vocabulary: &Vocabulary) -> f64 {
        self.share(|cell| vocabulary.outcome(cell).is_some())
    }

    pub fn outcomes(&self, vocabulary: &Vocabulary) -> Vec<Value> {
        self.cells.iter().filter_map(|cell| vocabulary.outcome(cell)).collect()
    }

    /// How many different outcomes it holds. Red and blue differ, even if both lose.
    pub fn different(&self, vocabulary: &Vocabulary) -> usize {
        let spelled = |cell: &&str| {
            let is_plain = !vocabulary.reads_pieces
                && (vocabulary.has_names() || number(cell, vocabulary.mark).is_some());
            Some((vocabulary.outcome(cell)?, if is_plain { Vec::new() } else { words(cell) }))
        };
        self.cells.iter().filter_map(spelled).collect::<BTreeSet<_>>().len()
    }

    pub fn is_once_each(&self, vocabulary: &Vocabulary) -> bool {
        let different = self.different(vocabulary);
        different == self.outcomes(vocabulary).len() && different * 2 >= self.cells.len()
    }

    /// Whether it counts up in ones from `first`, but for a slip or two.
    pub fn counts_from(&self, first: u64, vocabulary: &Vocabulary) -> bool {
        let numbers = self.cells.iter().map(|cell| count(cell, vocabulary.mark));
        let in_place =
            numbers.zip(first..).filter(|(number, place)| *number == Some(*place)).count();
        in_place * 10 >= self.cells.len() * 9 && in_place > 2
    }

    /// Whether it is just 1, 2, 3 and so on.
    pub fn numbers_rows(&self) -> bool {
        self.cells.len() > 1
            && self.cells.iter().zip(1..).all(|(cell, row): (_, u64)| cell.parse() == Ok(row))
    }

    pub fn is_tally(&self) -> bool {
        self.share(|cell| tally(cell).is_some()) >= CONVINCING
            && self.cells.iter().any(|it| it.len() > 1)
    }

    /// Whether its heading says that it holds pieces or moves.
    pub fn is_headed_as_pieces(&self, vocabulary: &Vocabulary) -> bool {
        let is_open = matches!(self.role, Role::Unknown | Role::Outcome | Role::Bet);
        self.role == Role::Piece
            || is_open && vocabulary.equipped.is_some_and(|it| it.is_heading(&self.heading))
    }

    /// It numbers the rows, and so strays outside the outcomes. A table of scores from 0 does too,
    /// but only by the few that cannot happen.
    pub fn is_index(&self, vocabulary: &Vocabulary) -> bool {
        self.counts_from(1, vocabulary) && self.fit(vocabulary) < 1.0
            || self.counts_from(0, vocabulary) && self.fit(vocabulary) < CONVINCING
    }

    /// How strongly its heading says that it holds this result.
    pub fn claim(&self, vocabulary: &Vocabulary) -> Claim {
        let name = &vocabulary.paytable.result.name;
        let is_called = words(name).iter().all(|word| self.heading.contains(word));
        match self.role {
            Role::Bet if vocabulary.reads_pieces => Claim::None,
            _ if vocabulary.reads_pieces && self.is_headed_as_pieces(vocabulary) => Claim::Named,
            Role::Outcome if vocabulary.reads_pieces => Claim::Likely,
            Role::Unknown | Role::MaybeCount | Role::Aside if vocabulary.reads_pieces => {
                let is_worded = self.share(|cell| cell.contains(char::is_alphabetic)) > 0.0;
                if self.role != Role::Aside || is_worded { Claim::Possible } else { Claim::None }
            }
            _ if vocabulary.reads_pieces => Claim::None,
            role if role.names(name) => Claim::Named,
            Role::Result("sum") if vocabulary.is_a_sum() => Claim::Named,
            Role::Result("sum") if is_winnings(name) => Claim::None,
            Role::Result("prize") if vocabulary.has_names() => Claim::Named,
            Role::Result("net" | "prize") => Claim::None,
            Role::Unknown | Role::Outcome | Role::Total | Role::MaybeCount if is_called => {
                Claim::Named
            }
            Role::Result("sum") | Role::Total if vocabulary.is_incidental() => Claim::Likely,
            _ if vocabulary.is_incidental() => Claim::None,
            Role::Result(_) | Role::Outcome | Role::Total => Claim::Likely,
            Role::Unknown | Role::MaybeCount => Claim::Possible,
            Role::Aside if vocabulary.has_names() => Claim::Possible,
            _ => Claim::None,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Claim {
    None,
    Possible,
    Likely,
    Named,
}

/// What the student has said of a column counts for more than its heading.
pub fn survey<'a>(
    table: &'a Table,
    vocabularies: &[Vocabulary],
    uses: &BTreeMap<usize, Use>,
) -> Vec<Column<'a>> {
    let is_outcome = |cell| vocabularies.iter().any(|known| known.outcome(cell).is_some());
    let is_summary = |cell| (is_total(cell) || is_statistic(cell)) && !is_outcome(cell);
    let rows = table.rows().take(SAMPLE_ROWS);
    let rows: Vec<_> =
        rows.filter(|&row| !table.grid.filled(row).take(1).any(is_summary)).collect();
    let column = |place| {
        let heading = table.heading(place);
        let cells = rows.iter().map(|&row| table.cell(row, place));
        let cells = cells.filter(|cell| !cell.is_empty() && *cell != heading).collect();
        let mut column = Column { place, role: Role::of(heading), heading: words(heading), cells };
        let stage = vocabularies.iter().find_map(|it| it.equipped?.named(&column.heading));
        let is_result = vocabularies[0].paytable.result.name == stage.map_or("", |it| &it.name);
        column.role = match uses.get(&place) {
            Some(Use::Count) => Role::Count,
            Some(Use::Bet) => Role::Bet,
            Some(Use::Piece) => Role::Piece,
            Some(Use::Net) => Role::Result("net"),
            Some(Use::Nothing) => return Column { role: Role::Aside, cells: Vec::new(), ..column },
            // In a corner, "Student" heads the names beneath it, and not the row beside it.
            _ if table.direction == Direction::Across
                && place == 0
                && column.role == Role::Aside
                && !is_index(heading) =>
            {
                Role::Unknown
            }
            _ if column.is_tally() => Role::Count,
            _ if stage.is_some_and(|stage| stage.is_choice) => {
                if is_result {
                    Role::Outcome
                } else {
                    Role::Bet
                }
            }
            _ => column.role,
        };
        column
    };
    (0..table.width).map(column).collect()
}
