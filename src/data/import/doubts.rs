//! Looks for a second reading of the columns that were chosen. If there is one, the student is asked.

use super::cells::{count, number};
use super::columns::Plan;
use super::headings::Role;
use super::layout::{Direction, Table, is_monotonic};
use super::legend::counted;
use super::survey::{CONVINCING, Column};
use chancelab_core::model::Error;
use chancelab_core::msg;
use chancelab_core::text::Message;

/// Fewer counts rise all the way by chance too often to suggest running totals.
const SHORTEST_RISE: usize = 5;

/// Whether the counts could be something else, or a column left out could be the counts.
pub fn check_counts(table: &Table, columns: &[Column], plan: &Plan) -> Result<(), Error> {
    let mark = plan.vocabulary.mark;
    let figures = |it: &Column| -> Vec<u64> {
        it.cells.iter().filter_map(|cell| count(cell, mark)).collect()
    };
    let goes_up_in_ones = |it: &Column| {
        let figures = figures(it);
        figures.len() > 3 && figures.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1))
            || it.counts_from(1, plan.vocabulary)
    };
    let key = &columns[*plan.outcomes.first().unwrap_or_else(|| &plan.pieces[0])];
    let values = key.outcomes(plan.vocabulary);
    let is_worded = key.share(|cell| number(cell, mark).is_some()) == 0.0;
    let is_listing = values.len() > 1
        && key.is_once_each(plan.vocabulary)
        && (is_worded || is_monotonic(&values));
    let ask = |question: Message| Err(Error::field("counts", question));
    match plan.counts[..] {
        [] => {
            let is_ledger = plan.bets.is_some()
                || columns.iter().any(|it| it.place != key.place && it.numbers_rows());
            let is_heading = table.direction == Direction::Across && key.place == 0 && is_worded;
            let could_count = |it: &&Column| {
                let is_beside_list = is_heading || is_listing && it.place > key.place;
                !plan.reads(it.place)
                    && !matches!(it.role, Role::Result(_) | Role::Bet | Role::Piece)
                    && it.share(|cell| count(cell, mark).is_some()) >= CONVINCING
                    && (is_beside_list || plan.outcomes.is_empty() && it.role == Role::MaybeCount)
            };
            let dropped = columns.iter().filter(could_count).filter(|_| !is_ledger);
            let names: Vec<_> = dropped.map(|it| table.column_name(it.place)).collect();
            if names.is_empty() { Ok(()) } else { ask(msg!("data-ask-counts", columns = names)) }
        }
        [only] => {
            let (column, name) = (&columns[only], table.column_name(only));
            let figures = figures(column);
            let rises =
                figures.len() >= SHORTEST_RISE && figures.is_sorted_by(|one, two| one < two);
            if goes_up_in_ones(column) && !is_listing {
                ask(msg!("data-ask-row-numbers", column = name))
            } else if rises && column.role != Role::Count {
                ask(msg!("data-ask-running-column", column = name))
            } else {
                Ok(())
            }
        }
        [.., last] => {
            let rows: Vec<_> = plan.counts.iter().map(|&at| figures(&columns[at])).collect();
            let grows = |pair: &[Vec<u64>]| {
                pair[0] != pair[1] && pair[0].iter().zip(&pair[1]).all(|(one, two)| one <= two)
            };
            // One student often has more of everything than one other, but seldom twice as much.
            let total = |row: &Vec<u64>| row.iter().map(|&it| u128::from(it)).sum::<u128>();
            let is_telling = rows.len() > 2 || total(&rows[1]) == 2 * total(&rows[0]);
            match is_telling && rows.windows(2).all(grows) {
                true => ask(msg!("data-ask-running", last = table.column_name(last))),
                false => Ok(()),
            }
        }
    }
}

/// Numbers under “Red” or “Coin” that are no faces tell of the equipment, and not of the result.
pub fn check_outcomes(table: &Table, column: &Column, plan: &Plan) -> Result<(), Error> {
    let known = plan.vocabulary;
    let is_code = |cell: &str| number(cell, known.mark).is_some() && !known.knows_pieces(cell);
    let is_flag = |cell: &str| matches!(cell, "0" | "1");
    let is_about_faces = matches!(column.role, Role::Unknown | Role::MaybeCount)
        && (known.knows_pieces(&counted(table.heading(column.place)))
            || column.is_headed_as_pieces(known) && column.share(is_flag) == 1.0);
    if is_about_faces && column.share(is_code) >= CONVINCING {
        let (column, result) = (table.column_name(column.place), known.label());
        return Err(Error::field(
            "column",
            msg!("data-ask-code", column = column, result = result),
        ));
    }
    Ok(())
}
