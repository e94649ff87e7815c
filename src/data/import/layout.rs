//! Finds the table in a grid, under its titles, and turns it to run down if it does not.

use super::cells::{excerpt, is_among, is_digits, number, words};
use super::headings::{Role, is_total};
use super::{Equipped, Grid, Vocabulary};
use crate::Value;
use chancelab_core::msg;
use chancelab_core::text::Message;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::ops::Range;

/// The rows in which a table must start.
const OPENING_ROWS: usize = 60;
/// Columns past these are not looked at, unless the table runs across.
const MOST_COLUMNS: usize = 200;
/// Fewer unnamed numbers in a row may be the columns of a ledger.
const SHORTEST_LIST_ROW: usize = 5;

const FLAGS: &str = "0 1 y n yes no true false o oui non vrai faux";

#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Down,
    /// The grid's rows are the file's columns.
    Across,
    /// The grid has a row for each item of a list.
    List,
}

pub struct Table<'a> {
    pub grid: Cow<'a, Grid>,
    pub direction: Direction,
    pub header: Option<usize>,
    pub width: usize,
    /// How many rows above it were left out.
    pub titles: usize,
    first: usize,
    /// In a table that runs across, the file's row for each column.
    lines: Vec<usize>,
}

impl<'a> Table<'a> {
    fn new(grid: Cow<'a, Grid>, direction: Direction, header: Option<usize>, first: usize) -> Self {
        let top = header.unwrap_or(first);
        let widths = (top..grid.height()).take(OPENING_ROWS).map(|row| grid.width(row));
        let width = widths.max().unwrap_or(0).min(MOST_COLUMNS);
        Self { grid, direction, header, width, titles: top, first, lines: Vec::new() }
    }

    /// With its first row taken for a heading, or for a play.
    pub fn headed(self, has_heading: bool) -> Self {
        match self.header {
            Some(header) if !has_heading => Self { header: None, first: header, ..self },
            None if has_heading => Self { header: Some(self.first), first: self.first + 1, ..self },
            _ => self,
        }
    }

    pub fn rows(&self) -> Range<usize> {
        self.first..self.grid.height()
    }

    pub fn cell(&self, row: usize, column: usize) -> &str {
        self.grid.cell(row, column)
    }

    pub fn heading(&self, column: usize) -> &str {
        self.header.map_or("", |header| self.cell(header, column))
    }

    pub fn column_name(&self, column: usize) -> Message {
        match self.heading(column) {
            "" => msg!("data-column-number", number = column + 1),
            heading => excerpt(heading).into(),
        }
    }

    /// Where a cell is in the file.
    pub fn cell_place(&self, row: usize, column: usize) -> Message {
        let Some(line) = self.lines.get(column) else { return self.place(row) };
        msg!("data-place-cell", column = self.grid.number(row).to_string(), row = line.to_string())
    }

    /// Where a row is in the file.
    pub fn place(&self, row: usize) -> Message {
        let number = self.grid.number(row).to_string();
        match self.direction {
            Direction::Down => msg!("data-place-row", number = number),
            Direction::Across => msg!("data-place-column", number = number),
            Direction::List => msg!("data-place-item", number = number),
        }
    }
}

/// What the opening cells of a row are.
struct Shape {
    filled: usize,
    /// Numbers and outcomes.
    data: usize,
    outcomes: Vec<Value>,
    /// Pieces that are only a part of a play.
    pieces: usize,
    /// Outcomes that are written as words.
    names: usize,
    /// Words that headings use.
    headings: usize,
    /// Its first cell, if that is not data.
    label: Option<Role>,
}

impl Shape {
    fn of(grid: &Grid, row: usize, vocabularies: &[Vocabulary]) -> Self {
        let mut shape = Self {
            filled: 0,
            data: 0,
            outcomes: Vec::new(),
            pieces: 0,
            names: 0,
            headings: 0,
            label: None,
        };
        let cells = grid.cells(row).enumerate().filter(|(_, cell)| !cell.is_empty());
        for (column, cell) in cells.take(MOST_COLUMNS) {
            let (outcome, role) = (outcome(cell, vocabularies), Role::of(cell));
            // "Win" may be an outcome, but alone over 1s and 0s or yeses and noes it is a heading.
            let is_heading = matches!(role, Role::Result("win" | "shut")) && {
                let below = if row + 1 < grid.height() { grid.cell(row + 1, column) } else { "" };
                let is_flag = |cell: &str| is_among(&cell.to_lowercase(), FLAGS);
                let has_twin = || {
                    grid.filled(row)
                        .any(|it| it != cell && self::outcome(it, vocabularies).is_some())
                };
                cell.ends_with('?') || is_flag(below) && !has_twin()
            };
            // A prize that is just a draw's value has the draw's name, as the draw's column does.
            let is_stage = |it: &Equipped| {
                it.named(&words(cell)).is_some_and(|stage| words(&stage.name) == words(cell))
            };
            let is_heading = is_heading
                || heads_numbers(grid, row, column, vocabularies)
                || vocabularies[0].equipped.is_some_and(is_stage) && !is_piece(cell, vocabularies);
            let is_number = number(cell, vocabularies[0].mark).is_some();
            let is_piece = !is_heading
                && outcome.is_none()
                && role == Role::Unknown
                && is_piece(cell, vocabularies);
            if outcome.is_some() && !is_heading || is_number || is_piece {
                shape.pieces += usize::from(is_piece);
                shape.names += usize::from(!is_number && !is_piece);
                shape.data += 1;
                shape.outcomes.extend(outcome);
            } else {
                shape.headings += usize::from(role != Role::Unknown);
                shape.label = shape.label.or((shape.filled == 0).then_some(role));
            }
            shape.filled += 1;
        }
        shape
    }

    fn is_all_data(&self) -> bool {
        self.data == self.filled && self.outcomes.len() + self.pieces > 0
    }

    /// Such as "Student, Heads, Tails", with nothing filled in yet.
    fn heads_an_empty_sheet(&self, grid: &Grid) -> bool {
        let are_different = grid.filled(0).collect::<BTreeSet<_>>().len() == self.filled;
        self.label == Some(Role::Aside)
            && self.outcomes.len() > 1
            && (is_monotonic(&self.outcomes) || self.names == self.data && are_different)
    }

    /// Whether it lists outcomes once each, as the top of a table that runs across does.
    fn lists_outcomes(&self, below: &Self) -> bool {
        let are_names = self.names >= 2 && below.names == 0;
        are_names || self.outcomes.len() >= 4 && is_monotonic(&self.outcomes)
    }
}

/// A face, over figures that are no faces, says what they count.
fn heads_numbers(grid: &Grid, row: usize, column: usize, vocabularies: &[Vocabulary]) -> bool {
    let is_number = |cell: &str| number(cell, vocabularies[0].mark).is_some();
    let is_figure = |row| {
        let cell = grid.cell(row, column);
        (is_number(cell) || is_among(&cell.to_lowercase(), FLAGS)) && !is_piece(cell, vocabularies)
    };
    row + 2 < grid.height()
        && (row + 1..grid.height()).take(3).all(is_figure)
        && !grid.filled(row).any(is_number)
        && is_piece(grid.cell(row, column), vocabularies)
        // Several outcomes in a row are the top of a table that runs across.
        && grid.filled(row).filter(|cell| outcome(cell, vocabularies).is_some()).count() < 2
}

pub fn is_monotonic(values: &[Value]) -> bool {
    values.is_sorted_by(|before, after| before < after)
        || values.is_sorted_by(|before, after| before > after)
}

fn outcome(cell: &str, vocabularies: &[Vocabulary]) -> Option<Value> {
    vocabularies.iter().find_map(|vocabulary| vocabulary.outcome(cell))
}

pub fn is_piece(cell: &str, vocabularies: &[Vocabulary]) -> bool {
    vocabularies.iter().any(|known| known.reads_pieces && known.knows_pieces(cell))
}

pub fn outcome_cells(grid: &Grid, vocabularies: &[Vocabulary]) -> usize {
    grid.opening().filter(|cell| outcome(cell, vocabularies).is_some()).count()
}

pub fn find<'a>(grid: &'a Grid, vocabularies: &[Vocabulary]) -> Option<Table<'a>> {
    let opening = 0..grid.height().min(OPENING_ROWS);
    let shapes: Vec<_> = opening.map(|row| Shape::of(grid, row, vocabularies)).collect();
    if matches!(&shapes[..], [only] if only.heads_an_empty_sheet(grid)) {
        return None;
    }
    let mut widths: Vec<_> =
        shapes.iter().filter(|shape| shape.data > 0).map(|shape| shape.filled).collect();
    widths.sort_unstable();
    let usual = *widths.get(widths.len() / 2)?;
    let header = header(&shapes, usual);
    let first = match header {
        Some(header) => header + 1,
        None => {
            let is_usual = |shape: &Shape| {
                (!shape.outcomes.is_empty() || shape.data == shape.filled) && shape.filled >= usual
            };
            let start = shapes.iter().position(|shape| shape.is_all_data() || is_usual(shape));
            start.or_else(|| shapes.iter().position(|shape| shape.data > 0))?
        }
    };
    let is_headed = header.is_some_and(|header| covers(&shapes[header], usual));
    if !is_headed && let Some(table) = across(grid, &shapes) {
        return Some(table);
    }
    let body = shapes.get(first..).filter(|body| !body.is_empty())?;
    if !is_headed && is_list(grid, first, body, vocabularies) {
        return list(grid, header, first, vocabularies);
    }
    // A title, or a heading split at its spaces, does not say which column is which.
    let header = header.filter(|&header| is_headed || grid.width(header) == grid.width(first));
    Some(Table::new(Cow::Borrowed(grid), Direction::Down, header, first))
}

fn covers(shape: &Shape, usual: usize) -> bool {
    // An exported index column has no heading, and a column of notes may have none.
    shape.filled >= usual || shape.filled >= 2 && shape.filled * 2 >= usual && shape.headings > 0
}

/// The row of words, above any row of pure data, that best describes the rows below it.
fn header(shapes: &[Shape], usual: usize) -> Option<usize> {
    let end = shapes.iter().position(Shape::is_all_data).unwrap_or(shapes.len());
    let last_data = shapes.iter().rposition(|shape| shape.data > 0)?;
    let is_words = |shape: &Shape| shape.data == 0 || shape.headings > shape.data;
    let candidates = (0..end.min(last_data)).filter(|&row| is_words(&shapes[row]));
    let merit = |&row: &usize| {
        let shape = &shapes[row];
        let plays_above = shapes[..row].iter().filter(|shape| !shape.outcomes.is_empty()).count();
        // A total or a second table may follow the first, but rows of plays never go above it.
        (plays_above < 3, covers(shape, usual), shape.headings, shapes[row + 1].data > 0)
    };
    let best = candidates.rev().max_by_key(merit).filter(|best| merit(best).0)?;
    // A row of plays with its outcome missing is not a heading.
    let is_among_plays = best > 0 && shapes[best].headings == 0 && {
        let above = &shapes[best - 1];
        !above.outcomes.is_empty() && above.filled == usual && above.headings == 0
    };
    (!is_among_plays).then_some(best)
}

fn across<'a>(grid: &Grid, shapes: &[Shape]) -> Option<Table<'a>> {
    const MOST_ROWS: usize = 20;
    let top = shapes.iter().position(|shape| shape.data >= 2)?;
    let is_part = |&row: &usize| shapes[row].filled * 2 > shapes[top].filled;
    let mut rows: Vec<_> = (top..shapes.len()).filter(is_part).collect();
    let is_named = |&row: &usize| {
        let has_digits = || grid.filled(row).take(1).flat_map(words).any(|word| is_digits(&word));
        match shapes[row].label {
            None | Some(Role::Unknown) => false,
            Some(role) => role == Role::Piece || !has_digits(),
        }
    };
    let are_labelled = rows[1..].iter().all(|&row| shapes[row].label.is_some());
    // So many plays are hardly ever in order.
    let is_long = shapes[top].outcomes.len() >= SHORTEST_LIST_ROW && shapes[top].pieces == 0;
    let has_students =
        is_long || are_labelled || shapes[top].names >= 2 || shapes[top].label == Some(Role::Aside);
    let is_table =
        shapes[top].lists_outcomes(&shapes[*rows.get(1)?]) && (rows.len() == 2 || has_students);
    let has_names = are_labelled && rows.iter().any(is_named) && rows.len() <= MOST_ROWS;
    if !is_table && !has_names || grid.height() > MOST_COLUMNS {
        return None;
    }
    let has_header = rows.iter().any(|&row| shapes[row].label.is_some());
    rows.extend(shapes.len()..grid.height());
    // Typed by hand, the top row has no blank cell above the labels.
    let shift = |row: usize| {
        let lacks_corner = are_labelled && grid.width(row) + 1 == grid.width(rows[1]);
        usize::from(row == top && lacks_corner && shapes[top].label.is_none())
    };
    let mut turned = Grid::default();
    for column in 0..rows.iter().map(|&row| grid.width(row)).max()? {
        let cell =
            |&row: &usize| column.checked_sub(shift(row)).map_or("", |at| grid.cell(row, at));
        turned.push(column + 1, rows.iter().map(cell)).ok()?;
    }
    let first = usize::from(has_header);
    let table = Table::new(Cow::Owned(turned), Direction::Across, has_header.then_some(0), first);
    let lines = rows.iter().map(|&row| grid.number(row)).collect();
    Some(Table { titles: top, lines, ..table })
}

fn is_list(grid: &Grid, first: usize, body: &[Shape], vocabularies: &[Vocabulary]) -> bool {
    let rows: Vec<_> = body.iter().filter(|shape| shape.data > 0).collect();
    let sum = |size: fn(&Shape) -> usize| rows.iter().map(|shape| size(shape)).sum::<usize>();
    let widest = rows.iter().map(|shape| shape.data).max().unwrap_or(0);
    let is_ragged = rows.iter().filter(|shape| shape.data != widest).count() * 4 > rows.len();
    let numbers_rows = rows.len() > 2
        && (first..grid.height())
            .zip(1..=rows.len())
            .all(|(row, number)| grid.filled(row).next() == Some(number.to_string().as_str()));
    let is_one_play = |row: &usize| {
        let cells: Vec<_> = grid.filled(*row).map(|cell| ("", cell)).collect();
        let mut readers = vocabularies.iter().filter_map(|known| known.equipped);
        cells.len() > 1 && readers.any(|it| it.play(&cells, vocabularies[0].mark).is_ok())
    };
    let is_one_throw =
        rows.len() > 1 && (first..first + body.len()).filter(is_one_play).count() * 2 > rows.len();
    let are_outcomes = sum(|shape| shape.outcomes.len()) * 4 >= sum(|shape| shape.data) * 3;
    let is_long = widest >= SHORTEST_LIST_ROW || is_ragged && widest > 2;
    widest > 1 && (rows.len() == 1 || are_outcomes && is_long && !numbers_rows && !is_one_throw)
}

fn list<'a>(
    grid: &Grid,
    header: Option<usize>,
    first: usize,
    vocabularies: &[Vocabulary],
) -> Option<Table<'a>> {
    let is_data = |cell: &str| {
        number(cell, vocabularies[0].mark).is_some() || outcome(cell, vocabularies).is_some()
    };
    let mut heading = header.and_then(|header| grid.filled(header).next()).unwrap_or_default();
    let mut items = Vec::new();
    for row in first..grid.height() {
        if row > first && grid.filled(row).next().is_some_and(is_total) {
            continue;
        }
        for (place, mut cell) in grid.filled(row).enumerate() {
            // "Sums: 8, 13" and "Monday, 8, 13" open with a label.
            if place == 0 && !is_data(cell) {
                let unpunctuated = (Role::of(cell) != Role::Unknown).then_some((cell, ""));
                if let Some((label, rest)) = cell.rsplit_once(':').or(unpunctuated) {
                    (heading, cell) = (label, rest.trim());
                }
            }
            if !cell.contains(char::is_whitespace) || is_data(cell) {
                items.push(cell);
            } else {
                items.extend(cell.split_whitespace());
            }
        }
    }
    items.retain(|item| !["", "and", "et"].contains(item));
    let mut column = Grid::default();
    column.push(0, [heading]).ok()?;
    let header = (column.height() > 0).then_some(0);
    for (place, item) in items.into_iter().enumerate() {
        column.push(place + 1, [item]).ok()?;
    }
    let table = Table::new(Cow::Owned(column), Direction::List, header, header.iter().count());
    Some(Table { titles: first, ..table })
}
