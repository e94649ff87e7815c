//! Reads game-day data as people save it: text becomes a grid, the grid's table
//! is found, its columns are chosen, and only then is each row read. Nothing is guessed silently.

mod cells;
mod columns;
mod counts;
mod doubts;
mod grid;
mod headings;
mod layout;
mod legend;
mod named;
mod outcomes;
mod pieces;
mod preamble;
mod rows;
mod split;
mod survey;
mod vocabulary;

pub use grid::Grid;
pub use pieces::Equipped;

use super::{DataSet, Paytable};
use chancelab_core::model::Error;
use chancelab_core::msg;
use chancelab_core::text::Message;
use headings::Role;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use vocabulary::Vocabulary;

pub const MOST_BYTES: usize = 50_000_000;
pub const MOST_ROWS: usize = 2_000_000;

/// A sheet with fewer plays is taken for notes when another sheet has data.
const FEWEST_ON_A_SHEET: u64 = 5;

/// What a column holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Use {
    Outcome,
    /// Some or all of a play's pieces and moves.
    Piece,
    Count,
    Bet,
    Net,
    Nothing,
}

/// The student's answers. Whatever they leave out is worked out from the data.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub sheet: Option<usize>,
    pub has_heading: Option<bool>,
    pub uses: BTreeMap<usize, Use>,
    /// A column that was named without saying what it holds.
    pub column: Option<usize>,
    /// The name of the result that the outcomes are values of.
    pub result: Option<String>,
    /// Each row is one play, unless a column is said to hold counts.
    pub is_ledger: bool,
}

/// The game that the plays belong to.
pub struct Target<'a> {
    /// Each result that may have been written down, the expected one first, with the equipment
    /// whose pieces give it. Never empty.
    pub results: &'a [(Paytable, Option<Equipped>)],
    /// A column is taken for another result only if its heading names that one.
    pub is_settled: bool,
}

/// What was understood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reading {
    pub sheets: Vec<String>,
    pub columns: Vec<Message>,
    /// The first rows, each with a cell for each column.
    pub sample: Vec<Vec<String>>,
    /// As far as they could be made.
    pub choices: Choices,
    /// How the data is laid out and saved.
    pub form: Vec<Message>,
    /// What was left out or assumed.
    pub notices: Vec<Message>,
    /// An `Error::Field` is a question, named `sheet`, `column`, `result` or `counts`.
    pub plays: Result<DataSet, Error>,
}

impl Reading {
    /// Whether a column headed “Sum” was passed over for one whose heading names no result.
    pub fn passes_over_sums(&self) -> bool {
        let role = |column: &Message| match column {
            Message::Text(heading) => Role::of(heading),
            _ => Role::Unknown,
        };
        let uses = || {
            self.columns.iter().enumerate().map(|(at, it)| (role(it), self.choices.uses.get(&at)))
        };
        uses().any(|it| it == (Role::Result("sum"), None))
            && uses()
                .any(|(role, used)| used == Some(&Use::Outcome) && !matches!(role, Role::Result(_)))
    }

    fn refused(error: Error) -> Self {
        Self {
            sheets: Vec::new(),
            columns: Vec::new(),
            sample: Vec::new(),
            choices: Choices::default(),
            form: Vec::new(),
            notices: Vec::new(),
            plays: Err(error),
        }
    }
}

/// Whether a result is one of the three ways to say what a play won.
pub fn is_winnings(result: &str) -> bool {
    matches!(result, "net" | "payout" | "prize")
}

/// Whether a file is a workbook rather than text. One that can be neither is refused by its kind.
pub fn is_workbook(bytes: &[u8]) -> Result<bool, Error> {
    check_size(bytes)?;
    match bytes {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => Err(Error::Refused(msg!("data-old-workbook"))),
        [b'%', b'P', b'D', b'F', ..] | [0x89, b'P', b'N', b'G', ..] | [0xff, 0xd8, 0xff, ..] => {
            Err(Error::Refused(msg!("data-not-text")))
        }
        _ => Ok(bytes.starts_with(b"PK\x03\x04")),
    }
}

/// Reads CSV, TSV or a typed list.
pub fn read_text(text: &str, encoding: &str, target: &Target, choices: &Choices) -> Reading {
    let read = || {
        check_size(text.as_bytes())?;
        let (grid, separator) = split::split(text, &Vocabulary::all(target, cells::Mark::Point))?;
        let mut reading = read_grid(&grid, target, choices);
        reading.form.push(msg!("data-form-text", encoding = encoding, separator = separator));
        Ok(reading)
    };
    read().unwrap_or_else(Reading::refused)
}

/// Reads the sheet that holds the plays.
pub fn read_sheets(sheets: &[Grid], target: &Target, choices: &Choices) -> Reading {
    let names = sheets.iter().map(|sheet| sheet.name.clone()).collect();
    let read = |place: usize| {
        let mut reading = read_grid(&sheets[place], target, choices);
        reading.choices.sheet = Some(place);
        reading.form.push(msg!("data-form-sheet", name = &sheets[place].name));
        reading
    };
    if let Some(chosen) = choices.sheet.filter(|&chosen| chosen < sheets.len()) {
        return Reading { sheets: names, ..read(chosen) };
    }
    let vocabularies = Vocabulary::all(target, cells::Mark::Point);
    let mut places: Vec<_> = (0..sheets.len()).collect();
    places.sort_by_cached_key(|&place| {
        std::cmp::Reverse(layout::outcome_cells(&sheets[place], &vocabularies))
    });
    let Some(best) = places.first().map(|&place| read(place)) else {
        return Reading::refused(nothing_found());
    };
    let counts = |reading: &Reading| {
        let plays = reading.plays.as_ref().ok().filter(|set| set.plays() >= FEWEST_ON_A_SHEET)?;
        let mut counts = BTreeMap::<_, u64>::new();
        for (record, count) in plays.counts() {
            *counts.entry(record.outcome.clone()).or_default() += count;
        }
        Some(counts)
    };
    let rival = counts(&best).and_then(|ours| {
        places[1..].iter().find(|&&place| counts(&read(place)).is_some_and(|other| other != ours))
    });
    let question = rival.map(|&rival| {
        let both = [places[0], rival].map(|place| Message::from(&sheets[place].name));
        Reading::refused(Error::field("sheet", msg!("data-ask-sheet", sheets = both.to_vec())))
    });
    Reading { sheets: names, ..question.unwrap_or(best) }
}

/// A stated number of plays is checked, and answers a question if just one reading agrees with it.
fn read_grid(grid: &Grid, target: &Target, choices: &Choices) -> Reading {
    const MOST_TRIED: usize = 4;
    let (grid, stated) = preamble::read(grid, cells::Mark::of(grid));
    let mut reading = read_table(&grid, target, choices);
    let Some(stated) = stated else { return reading };
    let agrees = |reading: &Reading| {
        // It may be each student's number of plays.
        let sharing = |of| reading.choices.uses.values().filter(|&&it| it == of).count() as u64;
        let shares = [1, sharing(Use::Count), sharing(Use::Outcome)];
        let totals = shares.map(|shares| stated.plays.saturating_mul(shares));
        reading.plays.as_ref().is_ok_and(|set| totals.contains(&set.plays()))
    };
    let (width, is_open) =
        (reading.columns.len(), choices.uses.is_empty() && choices.column.is_none());
    if is_open && width <= MOST_TRIED && matches!(reading.plays, Err(Error::Field { .. })) {
        let pairs =
            (0..width).flat_map(|outcomes| (0..width).map(move |counts| (outcomes, counts)));
        let readings = pairs.map(|(outcomes, counts)| {
            // One column for both is a row for each play.
            let uses = BTreeMap::from([(counts, Use::Count), (outcomes, Use::Outcome)]);
            read_table(&grid, target, &Choices { uses, is_ledger: true, ..choices.clone() })
        });
        if let Ok([only]) = <[_; 1]>::try_from(readings.filter(agrees).collect::<Vec<_>>()) {
            return only;
        }
    }
    if let Some(plays) =
        reading.plays.as_ref().ok().filter(|_| !agrees(&reading)).map(DataSet::plays)
    {
        let place = msg!("data-place-row", number = stated.row.to_string());
        let cause = msg!("data-wrong-total", stated = stated.plays, plays = plays);
        reading.plays = Err(Error::Refused(msg!("data-at", place = place, cause = cause)));
    }
    reading
}

fn read_table(grid: &Grid, target: &Target, choices: &Choices) -> Reading {
    const SAMPLE_ROWS: usize = 5;
    let mark = cells::Mark::of(grid);
    let vocabularies = Vocabulary::all(target, mark);
    let Some(table) = layout::find(grid, &vocabularies) else {
        return Reading::refused(nothing_found());
    };
    let has_heading = choices.has_heading.unwrap_or(table.header.is_some());
    let (mut table, mut reading) = (table.headed(has_heading), Reading::refused(nothing_found()));
    reading.columns = (0..table.width).map(|column| table.column_name(column)).collect();
    let cells = |row| (0..table.width).map(|at| cells::excerpt(table.cell(row, at))).collect();
    reading.sample = table.rows().take(SAMPLE_ROWS).map(cells).collect();
    reading.choices = Choices { has_heading: Some(has_heading), ..choices.clone() };
    legend::spell_out(&mut table, &vocabularies, &mut reading.notices);
    reading.plays = columns::choose(&table, &vocabularies, target.is_settled, &mut reading.choices)
        .and_then(|plan| {
            reading.form.extend(plan.description(&table));
            rows::read(&table, &plan, &mut reading.notices)
        });
    if mark == cells::Mark::Comma {
        reading.form.push(msg!("data-form-decimal-comma"));
    }
    reading
}

fn check_size(bytes: &[u8]) -> Result<(), Error> {
    if bytes.len() > MOST_BYTES {
        return Err(Error::Refused(msg!("data-too-big", megabytes = MOST_BYTES / 1_000_000)));
    }
    Ok(())
}

fn nothing_found() -> Error {
    Error::Refused(msg!("data-nothing-found"))
}
