//! Reads every row by the plan. One bad row refuses the whole table, and is named.

use super::cells::{count, excerpt, is_digits, number, tally, words};
use super::columns::Plan;
use super::headings::{Role, is_statistic, is_total, says_total};
use super::layout::{Direction, Table};
use super::nothing_found;
use crate::set::Kind;
use crate::{DataSet, MOST_PLAYS, Record, Value};
use chancelab_core::math::Fraction;
use chancelab_core::model::Error;
use chancelab_core::msg;
use chancelab_core::text::Message;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// The cells that settle a play: its outcome, bet and net, then its pieces.
type Cells<'a> = SmallVec<[&'a str; 6]>;

struct Reader<'a> {
    table: &'a Table<'a>,
    plan: &'a Plan<'a>,
    opens_with_words: bool,
    /// Numbered rows are plays in order, and the rest are totals, as in our own export.
    is_mixed: bool,
    kinds: Vec<Kind>,
    order: Vec<u32>,
    /// Most rows repeat an earlier one, so each spelling is parsed once.
    seen: FxHashMap<Cells<'a>, usize>,
    plays: u64,
    /// The plays above the last row of totals.
    totalled: u64,
    /// The first row whose net is not what the rules give.
    repriced: Option<Message>,
}

pub fn read(table: &Table, plan: &Plan, notices: &mut Vec<Message>) -> Result<DataSet, Error> {
    let is_worded = |&row: &usize| {
        table.grid.filled(row).next().is_some_and(|cell| cell.starts_with(char::is_alphabetic))
    };
    let opening = || table.rows().take(100);
    let mut reader = Reader {
        table,
        plan,
        opens_with_words: opening().filter(is_worded).count() * 2 > opening().len(),
        is_mixed: is_mixed(table),
        kinds: Vec::new(),
        order: Vec::new(),
        seen: FxHashMap::default(),
        plays: 0,
        totalled: 0,
        repriced: None,
    };
    let last_play = table.rows().rev().find(|&row| reader.has_outcome(row));
    let (mut skipped, mut blanks) = (Vec::new(), 0_usize);
    for row in table.rows() {
        if plan.named.is_some_and(|named| table.cell(row, named).is_empty())
            && !reader.is_total(row, last_play)
        {
            blanks += 1;
            continue;
        }
        let is_play = reader.read_row(row, last_play.is_some_and(|last| row > last));
        let at_row = |cause| msg!("data-at", place = reader.faulty_place(row), cause = cause);
        if !is_play.map_err(|cause| Error::Refused(at_row(cause)))? {
            skipped.push(row);
        }
    }
    if reader.plays == 0 {
        return Err(nothing_found());
    }
    if table.titles > 0 {
        notices.push(msg!("data-skipped-titles", count = table.titles));
    }
    if let Some(&first) = skipped.first() {
        let text = excerpt(table.grid.filled(first).next().unwrap_or_default());
        let (count, place) = (skipped.len(), table.place(first));
        notices.push(msg!("data-skipped-rows", count = count, place = place, text = text));
    }
    if let Some(named) = plan.named.filter(|_| blanks > 0) {
        notices.push(msg!(
            "data-skipped-blanks",
            count = blanks,
            column = table.column_name(named)
        ));
    }
    notices.extend(reader.repriced);
    let mut set = DataSet::new(plan.vocabulary.paytable.setup.clone());
    (set.kinds, set.order) = (reader.kinds, reader.order.into());
    // Two spellings of one play become one kind.
    let mut set = set.rewritten(Record::clone);
    set.imports.insert(set.fingerprint());
    Ok(set)
}

fn is_mixed(table: &Table) -> bool {
    let first_cell = |row: Option<usize>| row.map(|row| table.cell(row, 0));
    Role::of(table.heading(0)) == Role::Aside
        && first_cell(table.rows().next()) == Some("1")
        && first_cell(table.rows().next_back()) == Some("")
}

impl<'a> Reader<'a> {
    fn cell(&self, row: usize, column: Option<usize>) -> &'a str {
        column.map_or("", |column| self.table.cell(row, column))
    }

    /// The columns without which a row is no play.
    fn key_columns(&self) -> &'a [usize] {
        if self.plan.outcomes.is_empty() { &self.plan.pieces } else { &self.plan.outcomes }
    }

    fn has_outcome(&self, row: usize) -> bool {
        let vocabulary = self.plan.vocabulary;
        let cells = self.key_columns().iter().map(|&column| self.table.cell(row, column));
        cells.into_iter().any(|cell| {
            number(cell, vocabulary.mark).is_some()
                || vocabulary.outcome(cell).is_some()
                || vocabulary.knows_pieces(cell)
        }) && self.summary_label(row).is_none()
    }

    /// The words that make a row a total or a statistic.
    fn summary_label(&self, row: usize) -> Option<&'a str> {
        let own = self.table.cell(row, self.key_columns()[0]);
        let opening = self.table.grid.filled(row).next()?;
        let is_label = |cell: &str, is_summary: fn(&str) -> bool| {
            // Looking for a letter first keeps a million rows of numbers quick.
            cell.contains(char::is_alphabetic)
                && is_summary(cell)
                && self.plan.vocabulary.outcome(cell).is_none()
                && !self.plan.vocabulary.knows_pieces(cell)
        };
        let is_summary: fn(&str) -> bool = |cell| is_total(cell) || is_statistic(cell);
        // Where rows open with words, "Max" is a player and "N" is a no.
        let opens_summary = if self.opens_with_words { says_total } else { is_summary };
        let labels = [(own, is_summary), (opening, opens_summary)];
        labels.into_iter().find(|&(cell, test)| is_label(cell, test)).map(|label| label.0)
    }

    /// A table's total may have no label.
    fn is_total(&self, row: usize, last_play: Option<usize>) -> bool {
        self.summary_label(row).is_some()
            || !self.plan.counts.is_empty() && last_play.is_some_and(|last| row > last)
    }

    /// Where a row's fault is: at its first count that cannot be read, if it has one.
    fn faulty_place(&self, row: usize) -> Message {
        let faulty = self.plan.counts.iter().find(|&&at| self.count(row, at, "").is_err());
        faulty.map_or_else(|| self.table.place(row), |&at| self.table.cell_place(row, at))
    }

    /// `2-6` is a range, and no pair of dice, among plain numbers or down the side of a table.
    fn is_range(&self, text: &str) -> bool {
        let ends = |text: &str| {
            let (low, high) = text.split_once(['-', '–', '&'])?;
            Some([low.trim().parse::<u64>().ok()?, high.trim().parse().ok()?])
        };
        let column = self.key_columns()[0];
        let rows = || self.table.rows().take(100).filter(|&row| self.has_outcome(row));
        let cells = || rows().map(|row| self.table.cell(row, column));
        let are_classes = || {
            matches!(Role::of(self.table.heading(column)), Role::Result(_) | Role::Total)
                || cells().filter_map(ends).flatten().is_sorted_by(|one, two| one < two)
        };
        ends(text).is_some()
            && (cells().any(is_digits) || !self.plan.counts.is_empty() && are_classes())
    }

    /// Notes the first row whose prize is not what the rules pay.
    fn check_prize(&mut self, row: usize, kind: usize) {
        let text = self.cell(row, self.plan.prizes);
        if self.repriced.is_none()
            && !text.is_empty()
            && let Some(paid) = &self.kinds[kind].record.prize
            && number(text, self.plan.vocabulary.mark).is_some_and(|stated| stated != *paid)
        {
            let (place, text) = (self.table.place(row), excerpt(text));
            self.repriced = Some(msg!("data-prize-differs", place = place, text = text));
        }
    }

    fn is_near_the_end(&self, row: usize) -> bool {
        row + 10 >= self.table.rows().end
    }

    /// Whether the row held plays.
    fn read_row(&mut self, row: usize, is_after_plays: bool) -> Result<bool, Message> {
        if !is_after_plays && self.starts_another_table(row) {
            return Err(msg!("data-second-table"));
        }
        if let Some(label) = self.summary_label(row) {
            return if is_total(label) { self.check_total(row) } else { Ok(false) };
        }
        let outcomes = &self.plan.outcomes;
        let is_blank = self.key_columns().iter().all(|&at| self.table.cell(row, at).is_empty());
        let stated = || self.times(row, "").ok().flatten();
        let is_unnumbered = || {
            number(self.table.cell(row, self.key_columns()[0]), self.plan.vocabulary.mark).is_none()
        };
        if is_after_plays
            && stated().is_some_and(|stated| is_blank || stated == self.plays && is_unnumbered())
        {
            return self.check_total(row);
        }
        let read = match outcomes[..] {
            [] => self.read_play(row, None),
            [only] => self.read_play(row, Some(only)),
            _ => outcomes.iter().try_for_each(|&column| match self.table.cell(row, column) {
                "" => Ok(()),
                _ => self.read_play(row, Some(column)),
            }),
        };
        match read {
            Err(_) if self.is_heading(row) || self.is_aside(row) => Ok(false),
            Err(_) if is_after_plays && self.is_footnote(row) => Ok(false),
            read => read.map(|()| true),
        }
    }

    fn starts_another_table(&self, row: usize) -> bool {
        let cells = || self.table.grid.cells(row).enumerate().filter(|(_, cell)| !cell.is_empty());
        let is_heading = |(_, cell): (usize, &str)| {
            !cell.contains(char::is_numeric) && Role::of(cell) != Role::Unknown
        };
        self.plays > 0
            && cells().all(|(_, cell)| cell.contains(char::is_alphabetic))
            && cells().count() > 1
            && cells().all(is_heading)
            && cells().any(|(column, cell)| words(cell) != words(self.table.heading(column)))
            && !self.has_outcome(row)
    }

    /// The headings again, where two files were joined, or their units.
    fn is_heading(&self, row: usize) -> bool {
        let is_first = row == self.table.rows().start;
        self.key_columns().iter().all(|&column| {
            let (cell, heading) = (self.table.cell(row, column), self.table.heading(column));
            let is_unit = cell.starts_with(['(', '[']) || Role::of(cell) != Role::Unknown;
            let has_digits = || self.table.grid.filled(row).any(|it| it.contains(char::is_numeric));
            !cell.is_empty() && words(cell) == words(heading)
                || is_first && (is_unit || words(cell).is_empty()) && !has_digits()
        })
    }

    /// Beside counts that run across: a column of names or remarks.
    fn is_aside(&self, row: usize) -> bool {
        let is_count =
            |&at: &usize| count(self.table.cell(row, at), self.plan.vocabulary.mark).is_some();
        self.table.direction == Direction::Across
            && !self.plan.counts.is_empty()
            && !self.has_outcome(row)
            && (!self.plan.counts.iter().any(is_count)
                || Role::of(self.table.cell(row, self.key_columns()[0])) == Role::Aside)
    }

    /// Under the table: a remark, or a numbered line of a tally sheet that was never used.
    fn is_footnote(&self, row: usize) -> bool {
        let grid = &self.table.grid;
        let has = |column| !self.cell(row, column).is_empty();
        let key = self.table.cell(row, self.key_columns()[0]);
        let follows_gap = row > 0 && grid.number(row) > grid.number(row - 1) + 1;
        let is_remark = key.is_empty() || follows_gap || words(key).len() > 2 || key.ends_with(':');
        is_remark && !has(self.plan.bets) && !has(self.plan.counts.first().copied())
    }

    fn check_total(&mut self, row: usize) -> Result<bool, Message> {
        let columns = if self.plan.counts.is_empty() {
            self.plan.outcomes.get(..1).unwrap_or_default()
        } else {
            &self.plan.counts
        };
        let (plays, since) = (self.plays, self.plays - self.totalled);
        self.totalled = plays;
        let mark = self.plan.vocabulary.mark;
        // "Total plays: 120" may be a single cell.
        let inline = || number(self.summary_label(row)?.rsplit_once([':', '='])?.1, mark);
        let added = columns
            .iter()
            .map(|&at| number(self.table.cell(row, at), mark))
            .sum::<Option<Fraction>>();
        let Some(stated) = added.filter(|_| !columns.is_empty()).or_else(inline) else {
            return Ok(false);
        };
        let sum = || -> Fraction {
            let value = |kind: &Kind| match &kind.record.outcome {
                Value::Number(value) => value * Fraction::from(kind.listed),
                Value::Category(_) => Fraction::ZERO,
            };
            self.kinds.iter().map(value).sum()
        };
        let is_ledger = self.plan.counts.is_empty();
        let is_subtotal = is_ledger && (since < plays || !self.is_near_the_end(row));
        if stated == plays.into() || stated == since.into() || is_subtotal {
            Ok(false)
        } else if !is_ledger {
            Err(msg!("data-wrong-total", stated = stated, plays = plays))
        } else if stated == sum()
            || self.plan.outcomes.len() > 1
            || self.plan.vocabulary.reads_pieces
        {
            Ok(false)
        } else {
            Err(msg!("data-wrong-ledger-total", stated = stated, plays = plays, sum = sum()))
        }
    }

    /// How many plays a row of a frequency table stands for.
    fn times(&self, row: usize, outcome: &str) -> Result<Option<u64>, Message> {
        self.plan.counts.iter().try_fold(None, |sum: Option<u64>, &column| {
            Ok(Some(sum.unwrap_or(0).saturating_add(self.count(row, column, outcome)?)))
        })
    }

    fn count(&self, row: usize, column: usize, outcome: &str) -> Result<u64, Message> {
        let is_tally =
            || self.table.rows().take(100).any(|row| tally(self.table.cell(row, column)).is_some());
        match self.table.cell(row, column) {
            "" if !is_tally() => Err(msg!("data-blank-count", outcome = excerpt(outcome))),
            // Excel's accounting format writes 0 as a dash.
            "" | "-" | "–" | "—" => Ok(0),
            cell => count(cell, self.plan.vocabulary.mark)
                .ok_or_else(|| msg!("data-bad-count", text = excerpt(cell))),
        }
    }

    fn read_play(&mut self, row: usize, column: Option<usize>) -> Result<(), Message> {
        let Plan { bets, nets, pieces, vocabulary, .. } = self.plan;
        let columns = [column, *bets, *nets].into_iter().chain(pieces.iter().copied().map(Some));
        let cells: Cells = columns.map(|column| self.cell(row, column)).collect();
        let is_listed = self.is_mixed && !self.table.cell(row, 0).is_empty();
        let times = self.times(row, self.table.cell(row, self.key_columns()[0]))?;
        let times = times.filter(|&times| times != 1 || !is_listed);
        // A table may list an impossible outcome, so long as it never happened.
        if times == Some(0) && number(cells[0], vocabulary.mark).is_some() {
            return Ok(());
        }
        if self.table.grid.width(row) > self.table.width && self.table.width == 1 {
            let extra = self.table.cell(row, 1);
            if vocabulary.outcome(extra).is_some() {
                return Err(msg!("data-extra-value", text = excerpt(extra)));
            }
        }
        let kind = match self.seen.get(&cells) {
            Some(&kind) => kind,
            None => {
                let record = self.record(row, &cells)?;
                self.kinds.push(Kind { record, listed: 0, tallied: 0 });
                self.seen.insert(cells, self.kinds.len() - 1);
                self.kinds.len() - 1
            }
        };
        self.check_prize(row, kind);
        self.plays = self.plays.saturating_add(times.unwrap_or(1));
        if self.plays > MOST_PLAYS {
            return Err(msg!("data-too-many-plays", most = MOST_PLAYS));
        }
        if let Some(times) = times {
            self.kinds[kind].tallied += times;
        } else {
            self.kinds[kind].listed += 1;
            self.order.push(kind as u32);
        }
        Ok(())
    }

    fn record(&mut self, row: usize, cells: &Cells) -> Result<Record, Message> {
        let vocabulary = self.plan.vocabulary;
        let paytable = vocabulary.paytable;
        let impossible = |text: &str| {
            let (result, range) = (&paytable.result.label, paytable.range());
            msg!("data-impossible", text = excerpt(text), result = result, range = range)
        };
        let bet = match cells[1] {
            "" | "-" | "–" => None,
            text => Some(vocabulary.bet(text).ok_or(msg!("data-bad-bet", text = excerpt(text)))?),
        };
        let headings = self.plan.pieces.iter().map(|&column| self.table.heading(column));
        let mut pieces: Vec<_> =
            headings.zip(cells[3..].iter().copied()).filter(|it| !it.1.is_empty()).collect();
        let mut text = cells[0];
        if self.is_range(text) {
            return Err(msg!("data-range-of-outcomes", text = excerpt(text)));
        }
        if vocabulary.reads_pieces && !text.is_empty() {
            pieces = vec![("", std::mem::take(&mut text))];
        }
        // A bet alone is no account of the pieces.
        pieces.retain(|_| {
            text.is_empty() || cells[3..].iter().any(|it| !it.is_empty() && *it != cells[1])
        });
        let played = vocabulary
            .equipped
            .filter(|_| !pieces.is_empty())
            .map(|it| it.play(&pieces, vocabulary.mark))
            .transpose()?;
        let written = (!text.is_empty())
            .then(|| vocabulary.outcome(text).ok_or_else(|| impossible(text)))
            .transpose()?;
        let thrown = played.as_ref().map(|played| Value::from(&played.verdict.outcome));
        if let Some(thrown) =
            thrown.as_ref().filter(|&it| written.as_ref().is_some_and(|written| written != it))
        {
            let (value, text) = (paytable.label(thrown), excerpt(text));
            return Err(match vocabulary.is_a_sum() {
                true => msg!("data-sum-disagrees", sum = value, text = text),
                false => msg!("data-pieces-disagree", value = value, text = text),
            });
        }
        let outcome = written.or(thrown).ok_or(msg!("data-blank-outcome"))?;
        let mut net = number(cells[2], vocabulary.mark);
        let mut bet = bet;
        // A built-in game's rules stand for one bet only, so they settle its outcome and no more.
        if let Some(played) =
            played.filter(|it| !it.path.is_empty() && paytable.setup.rules.is_some())
        {
            bet = bet.or_else(|| vocabulary.bet(played.bet.as_deref()?));
            if paytable.has_stages {
                let bet = bet.filter(|_| !paytable.bets_are_late).map(str::to_owned);
                return Ok(Record { bet, ..paytable.refereed(played.verdict, played.path) });
            }
            net = net.or(Some(played.verdict.net));
        }
        let record = paytable.record(&outcome, bet, net.as_ref()).ok_or_else(|| {
            let (outcome, bet) = (paytable.label(&outcome), paytable.bet_label(bet));
            msg!("data-impossible-with-bet", outcome = outcome, bet = bet)
        })?;
        if net.is_some() && net != record.net && paytable.has_money() && self.repriced.is_none() {
            let (place, text) = (self.table.place(row), excerpt(cells[2]));
            self.repriced = Some(msg!("data-net-differs", place = place, text = text));
        }
        Ok(record)
    }
}
