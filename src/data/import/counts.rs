//! Tells a frequency table from a ledger, and finds its columns of counts.

use super::Vocabulary;
use super::cells::{count, is_digits, number};
use super::headings::{Role, is_running, is_statistic, is_total};
use super::layout::{Direction, Table, is_monotonic};
use super::survey::{Column, PLAUSIBLE};
use crate::Value;
use chancelab_core::math::Fraction;
use chancelab_core::model::Error;
use chancelab_core::msg;

/// None if each row is one play.
pub fn count_columns(
    table: &Table,
    outcomes: &Column,
    others: &[&Column],
    vocabulary: &Vocabulary,
    has_bets: bool,
) -> Result<Vec<usize>, Error> {
    let values = outcomes.outcomes(vocabulary);
    let (different, once_each) =
        (outcomes.different(vocabulary), outcomes.is_once_each(vocabulary));
    let numbers: Option<Vec<_>> =
        outcomes.cells.iter().map(|it| number(it, vocabulary.mark).map(Value::Number)).collect();
    let is_in_order = match vocabulary.reads_pieces {
        true => numbers.is_none_or(|numbers| is_monotonic(&numbers)),
        false => {
            let is_worded = outcomes.cells.iter().all(|it| it.starts_with(char::is_alphabetic));
            is_monotonic(&values) || vocabulary.has_names() || is_worded
        }
    };
    let is_sorted = once_each && values.len() > 1 && is_in_order;
    let is_count = |cell: &str| count(cell, vocabulary.mark).is_some();
    let is_part = |cell: &str| {
        let is_fraction = |number: Fraction| !number.is_whole();
        cell.contains(['%', '/']) && !is_count(cell) && !cell.contains(char::is_alphabetic)
            || number(cell, vocabulary.mark).is_some_and(is_fraction)
    };
    let is_index = |column: &Column| {
        column.place < outcomes.place && column.is_index(vocabulary)
            || column.numbers_rows() && !is_sorted
    };
    let is_ledger =
        others.iter().any(|it| is_index(it) && it.role != Role::Count || it.role == Role::Bet);
    let has_shares = |it: &&&Column| it.role == Role::Share || it.share(is_part) >= PLAUSIBLE;
    let holding = |roles: &[Role]| -> Vec<&Column> {
        let holds_counts = |column: &&Column| {
            roles.contains(&column.role)
                && column.share(is_count) >= PLAUSIBLE
                && column.share(is_part) < 0.2
                && (column.role == Role::Count || !is_index(column))
        };
        others.iter().copied().filter(holds_counts).collect()
    };
    let ask = |columns: &[&Column]| {
        let names: Vec<_> = columns.iter().map(|it| table.column_name(it.place)).collect();
        Err(Error::field("counts", msg!("data-ask-counts", columns = names)))
    };
    let mut named = holding(&[Role::Count]);
    // A tally sheet has its marks and their sums side by side.
    if named.iter().any(|column| !column.is_tally()) {
        named.retain(|column| !column.is_tally());
    }
    if table.direction == Direction::Across && is_sorted && named.is_empty() {
        // A student's row with a slip in it is read, so that the slip is named.
        let is_students = |row: &&Column| {
            let most_parts = if is_statistic(table.heading(row.place)) { 0.0 } else { PLAUSIBLE };
            [Role::Unknown, Role::Aside, Role::MaybeCount, Role::Outcome, Role::Piece]
                .contains(&row.role)
                && row.share(is_count) > 0.0
                && row.share(is_part) <= most_parts
                && !is_index(row)
        };
        match everyone(table, others.iter().copied().filter(is_students).collect(), vocabulary) {
            rows if rows.iter().any(|it| is_statistic(table.heading(it.place)))
                && rows.len() > 1 =>
            {
                return ask(&rows);
            }
            rows if rows.len() > 1 => return Ok(rows.iter().map(|row| row.place).collect()),
            _ => {}
        }
    }
    let hinted = holding(&[Role::MaybeCount, Role::Total]);
    let unnamed = holding(&[Role::Unknown, Role::Outcome]);
    let is_one_figure = |column: &Column| column.cells.iter().all(|cell| *cell == column.cells[0]);
    match (&named[..], &hinted[..], &unnamed[..]) {
        // Outcomes that keep repeating beside a "count" may be a ledger with a count of dice.
        ([only], ..)
            if values.len() > 2 * different
                && !has_bets
                && is_one_figure(only)
                && only.cells[0] != "1" =>
        {
            return ask(&named);
        }
        ([only], ..) => return Ok(vec![only.place]),
        ([_, ..], ..) => return ask(&named),
        // A column headed as counts is never just ignored: reading it names what is wrong with it.
        _ if !once_each => {
            return Ok(others
                .iter()
                .filter(|it| it.role == Role::Count)
                .map(|it| it.place)
                .take(1)
                .collect());
        }
        (_, [only], _) | (_, [], [only])
            if only.numbers_rows() && table.direction == Direction::Down =>
        {
            return ask(&[only]);
        }
        (_, [only], _) if values.len() > 1 => return Ok(vec![only.place]),
        (_, [], [only])
            if is_sorted
                && !is_ledger
                && (only.place > outcomes.place || others.len() == 1 && values.len() > 3) =>
        {
            return Ok(vec![only.place]);
        }
        (_, [_, ..], _) | (_, _, [_, ..]) if values.len() > 2 => {
            return ask(&[hinted, unnamed].concat());
        }
        _ => {}
    }
    if let Some(column) = others.iter().find(|it| it.role == Role::Count && !has_shares(it)) {
        Ok(vec![column.place])
    } else if let Some(column) = others.iter().find(|it| it.role == Role::Unreal && is_sorted) {
        Err(Error::Refused(msg!("data-only-unreal", column = table.column_name(column.place))))
    } else if let Some(column) = others.iter().find(has_shares).filter(|it| {
        !is_ledger
            && (matches!(it.role, Role::Share | Role::Count)
                || is_sorted && it.role == Role::Unknown)
    }) {
        Err(Error::Refused(msg!("data-only-shares", column = table.column_name(column.place))))
    } else if is_sorted && values.len() > 7 && !is_ledger {
        Err(Error::field("counts", msg!("data-no-counts")))
    } else {
        Ok(Vec::new())
    }
}

/// Of a row of counts for each student, those that are no total of the others.
fn everyone<'a>(
    table: &Table,
    mut rows: Vec<&'a Column<'a>>,
    vocabulary: &Vocabulary,
) -> Vec<&'a Column<'a>> {
    rows.retain(|row| !is_total(table.heading(row.place)) && !is_running(table.heading(row.place)));
    let stated = |row: &Column, outcome| count(row.cells.get(outcome).copied()?, vocabulary.mark);
    if let [above @ .., last] = &rows[..]
        && above.len() > 1
        && !is_digits(table.heading(last.place))
        && (0..last.cells.len()).all(|it| {
            above.iter().map(|row| stated(row, it)).sum::<Option<u64>>() == stated(last, it)
        })
    {
        rows.pop();
    }
    rows
}
