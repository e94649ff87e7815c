//! What it means to name one column: the outcomes, unless another column lists each outcome once.

use super::headings::Role;
use super::layout::is_monotonic;
use super::survey::{Claim, Column};
use super::{Use, Vocabulary};

pub fn uses(named: &Column, columns: &[Column], vocabularies: &[Vocabulary]) -> Vec<(usize, Use)> {
    let lists = |column: &Column, known: &Vocabulary| {
        let values = column.outcomes(known);
        let is_open = !matches!(column.role, Role::Count | Role::Aside | Role::Bet | Role::Share);
        let is_once_each = values.len() == column.cells.len() && column.is_once_each(known);
        let is_whole = values.len() > 1 && values.len() >= known.paytable.outcomes.len();
        // Outcomes that never came up may be left out, if the column is not just row numbers.
        let is_listing = values.len() > 1
            && is_monotonic(&values)
            && (column.claim(known) == Claim::Named
                || !column.numbers_rows() && vocabularies.iter().all(|it| named.fit(it) < 1.0));
        is_open && is_once_each && (is_whole || is_listing)
    };
    let is_list = |column: &&Column| vocabularies.iter().any(|known| lists(column, known));
    let holds_numbers = named.share(|cell| cell.contains(char::is_numeric)) > 0.0;
    let may_count = holds_numbers && !matches!(named.role, Role::Result(_));
    let is_in_order = |it: &Vocabulary| lists(named, it) && is_monotonic(&named.outcomes(it));
    let listing = columns.iter().filter(|it| it.place != named.place).find(is_list);
    match listing.filter(|it| it.place < named.place || !vocabularies.iter().any(is_in_order)) {
        Some(listing) if may_count => {
            vec![(listing.place, Use::Outcome), (named.place, Use::Count)]
        }
        _ if named.role == Role::Count => vec![(named.place, Use::Count)],
        _ => vec![(named.place, Use::Outcome)],
    }
}
