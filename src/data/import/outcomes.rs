//! Finds the column of outcomes and which result it holds, or asks.

use super::Vocabulary;
use super::cells::count;
use super::headings::Role;
use super::layout::{Direction, Table, is_monotonic};
use super::survey::{CONVINCING, Claim, Column, PLAUSIBLE};
use crate::{Record, Value};
use chancelab_core::model::Error;
use chancelab_core::msg;

/// Fewer rows are in order by chance too often to suggest a frequency table.
const SHORTEST_LISTING: usize = 4;

/// `None` if the outcome is to come from the columns of `pieces`.
pub fn outcome_column(
    table: &Table,
    columns: &[Column],
    vocabularies: &[&Vocabulary],
    is_settled: bool,
    pieces: &[usize],
) -> Result<Option<usize>, Error> {
    let mut candidates = Vec::new();
    for column in columns {
        for &vocabulary in vocabularies {
            let (claim, fit) = (column.claim(vocabulary), column.fit(vocabulary));
            let is_index = claim < Claim::Named && column.is_index(vocabulary);
            if claim >= least_claim(vocabulary, is_settled) && fit >= PLAUSIBLE && !is_index {
                // The expected result comes first once a heading points to it.
                let is_expected = vocabulary.is_expected && claim >= Claim::Likely;
                let is_written = claim == Claim::Named && !vocabulary.reads_pieces;
                candidates.push((
                    (is_expected, claim, fit >= CONVINCING, is_written),
                    column,
                    vocabulary,
                ));
            }
        }
    }
    let ask = |columns: &[&Column]| {
        let names: Vec<_> = columns.iter().map(|it| table.column_name(it.place)).collect();
        let result = &vocabularies[0].paytable.result.label;
        Err(Error::field("column", msg!("data-ask-column", columns = names, result = result)))
    };
    // A column in order is the left side of a frequency table, unless it just numbers the plays.
    let listing = candidates.iter().find(|((_, claim, ..), column, vocabulary)| {
        let values = column.outcomes(vocabulary);
        let is_long = values.len() >= SHORTEST_LISTING - usize::from(!column.numbers_rows());
        *claim < Claim::Named && is_long && is_monotonic(&values)
    });
    let listing = listing.map(|candidate| candidate.1);
    let best = candidates.iter().map(|candidate| candidate.0).max();
    // Sums in order are the left side of a table, though the figures beside them could be nets.
    let sums = candidates.iter().find(|((_, claim, ..), column, vocabulary)| {
        let values = column.outcomes(vocabulary);
        *claim == Claim::Named
            && vocabulary.is_incidental()
            && values.len() > 2
            && is_monotonic(&values)
    });
    let unnamed = candidates.iter().find(|it| Some(it.0) == best && it.0.1 < Claim::Named);
    if let Some(((_, sums, _), (_, rival, _))) =
        sums.zip(unnamed).filter(|it| it.0.1.place < it.1.1.place)
    {
        return if rival.role == Role::Total { Ok(Some(sums.place)) } else { ask(&[sums, rival]) };
    }
    candidates.retain(|candidate| Some(candidate.0) == best);
    // "Heads" and "Tails" side by side tell of the same plays.
    candidates.dedup_by(|(_, later, ours), (_, earlier, theirs)| {
        later.cells == earlier.cells
            || ours.reads_pieces
                && std::ptr::eq(*ours, *theirs)
                && later.outcomes(ours) == earlier.outcomes(ours)
    });
    let is_written = |((is_expected, _, _, is_written), column, _): &((_, _, _, _), &Column, _)| {
        *is_expected && (*is_written || column.role == Role::Total)
    };
    if pieces.len() > 1 && !candidates.iter().any(is_written) {
        let is_doubtful = |it: &&Column| {
            pieces.len() == 2 && it.place == pieces[0] && it.cells.len() >= SHORTEST_LISTING
        };
        return listing
            .filter(is_doubtful)
            .map_or(Ok(None), |first| ask(&[first, &columns[pieces[1]]]));
    }
    let holds_counts =
        |it: &Column| it.share(|cell| count(cell, vocabularies[0].mark).is_some()) >= CONVINCING;
    let rivals: Vec<_> = candidates.iter().map(|candidate| candidate.1).collect();
    match (&candidates[..], listing) {
        ([((_, claim, ..), rival, _), ..], Some(listing))
            if *claim < Claim::Named && rivals.iter().any(|it| it.place != listing.place) =>
        {
            let is_table = rivals.iter().all(|it| holds_counts(it) || it.place == listing.place)
                && (rivals.iter().any(|it| it.place == listing.place) || rival.role == Role::Total);
            // Across the top, 1 to 6 are faces and not trials if the figures beneath cannot be faces.
            let misfits = columns.iter().filter(|it| holds_counts(it)).flat_map(|it| &it.cells);
            let misfits = misfits
                .filter(|cell| vocabularies.iter().all(|known| known.outcome(cell).is_none()));
            let is_over_counts = table.direction == Direction::Across && misfits.count() > 1;
            match is_table && (!listing.numbers_rows() || is_over_counts) {
                true => Ok(Some(listing.place)),
                // A heading such as "Result" says enough beside row numbers.
                false
                    if rivals.len() == 1
                        && rival.role != Role::Total
                        && listing.role != Role::Outcome =>
                {
                    Ok(Some(rival.place))
                }
                false if rivals.iter().any(|it| it.place == listing.place) => ask(&rivals),
                false => ask(&[&[listing], &rivals[..]].concat()),
            }
        }
        ([((_, claim, ..), only, vocabulary)], _) => {
            // Yes and no may answer any question.
            let is_unexplained = |it: &Column| {
                it.place != only.place
                    && matches!(it.role, Role::Unknown | Role::Outcome | Role::Piece)
                    && !it.cells.is_empty()
                    && !it.numbers_rows()
            };
            if *claim == Claim::Possible
                && only.share(|cell| vocabulary.is_flag(cell)) >= PLAUSIBLE
                && columns.iter().any(is_unexplained)
            {
                return Err(Error::field(
                    "column",
                    msg!("data-ask-flags", column = table.column_name(only.place)),
                ));
            }
            Ok(Some(only.place))
        }
        ([], _) => likely_column(columns, vocabularies)
            .map(Some)
            .ok_or_else(|| ask_column(vocabularies[0])),
        _ => ask(&rivals),
    }
}

/// Reading the likely column names its first impossible value, which says more than a question.
fn likely_column(columns: &[Column], vocabularies: &[&Vocabulary]) -> Option<usize> {
    let filled: Vec<_> = columns.iter().filter(|column| !column.cells.is_empty()).collect();
    let is_named = |it: &&&Column| {
        vocabularies.iter().any(|known| !known.reads_pieces && it.claim(known) == Claim::Named)
    };
    // Over a lone column, a title such as "Pick a card" is not about bets.
    let has_bets = !vocabularies[0].paytable.bets.is_empty();
    let alone = filled.first().filter(|only| {
        filled.len() == 1 && only.role != Role::Unreal && !(only.role == Role::Bet && has_bets)
    });
    filled.iter().find(is_named).or(alone).map(|column| column.place)
}

fn least_claim(vocabulary: &Vocabulary, is_settled: bool) -> Claim {
    let is_open =
        vocabulary.is_expected || vocabulary.has_names() || vocabulary.reads_pieces || !is_settled;
    if is_open { Claim::Possible } else { Claim::Named }
}

pub fn ask_column(vocabulary: &Vocabulary) -> Error {
    let (result, range) = (&vocabulary.paytable.result.label, vocabulary.paytable.range());
    Error::field("column", msg!("data-no-column", result = result, range = range))
}

/// Which result a column holds. If the student chose it, its heading may say something else.
pub fn meaning<'a>(
    table: &Table,
    column: &Column,
    vocabularies: &[&'a Vocabulary<'a>],
    is_settled: bool,
    is_chosen: bool,
) -> Result<&'a Vocabulary<'a>, Error> {
    let merit = |vocabulary: &&Vocabulary| {
        let (claim, fit) = (column.claim(vocabulary), column.fit(vocabulary));
        let is_worded = vocabulary.has_names() || vocabulary.reads_pieces;
        let is_named = claim == Claim::Named && (fit > 0.0 || !is_worded);
        let is_other = matches!(column.role, Role::Result(_))
            && (vocabulary.reads_pieces || column.role == Role::Result("sum"));
        let is_open = !vocabulary.is_incidental() && (is_chosen || !is_other);
        let claim = if is_open { claim.max(Claim::Possible) } else { claim };
        (is_named, if claim >= least_claim(vocabulary, is_settled) { fit } else { -1.0 })
    };
    let merits: Vec<_> = vocabularies.iter().map(merit).collect();
    let best = merits.iter().fold(merits[0], |best, &next| if next > best { next } else { best });
    if best.1 < 0.0 {
        return Err(ask_column(vocabularies[0]));
    }
    let mut tied: Vec<_> =
        vocabularies.iter().zip(&merits).filter(|it| *it.1 == best).map(|it| *it.0).collect();
    tied.dedup_by(|later, earlier| later.reads_pieces && earlier.reads_pieces);
    let nets = |vocabulary: &Vocabulary| -> Vec<_> {
        let priced = |value: &Value| vocabulary.paytable.record(value, None, None);
        let net = |record: Record| record.net;
        column.outcomes(vocabulary).iter().map(|value| priced(value).and_then(net)).collect()
    };
    let is_told = vocabularies.iter().all(|it| it.paytable.result == tied[0].paytable.result);
    // There is nothing to ask if no meaning fits, or in a free game, where the prize is the net.
    if best.1 < 1.0 || is_settled || is_told || tied[1..].iter().all(|it| nets(it) == nets(tied[0]))
    {
        return Ok(tied[0]);
    }
    let labels: Vec<_> = tied.iter().map(|it| it.label()).collect();
    let column = table.column_name(column.place);
    Err(Error::field("result", msg!("data-ask-result", column = column, results = labels)))
}
