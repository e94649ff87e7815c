//! An xlsx or ods file's sheets as grids.

use calamine::{Data, Ods, Reader, Sheet, SheetType, SheetVisible, Xlsx};
use chancelab_core::model::Error;
use chancelab_core::msg;
use data::import::Grid;
use std::io::Cursor;

const MOST_SHEETS: usize = 50;
/// The width of an Excel sheet.
const MOST_COLUMNS: usize = 16_384;

pub fn read_workbook(bytes: &[u8]) -> Result<Vec<Grid>, Error> {
    let grids = match Xlsx::new(Cursor::new(bytes)) {
        Ok(workbook) => from_xlsx(workbook)?,
        Err(_) => from_ods(Ods::new(Cursor::new(bytes)).map_err(damaged)?)?,
    };
    if grids.is_empty() { Err(damaged(())) } else { Ok(grids) }
}

fn damaged<Cause>(_: Cause) -> Error {
    Error::Refused(msg!("data-bad-workbook"))
}

fn visible(sheets: &[Sheet]) -> Vec<String> {
    let is_shown =
        |it: &&Sheet| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible;
    sheets.iter().filter(is_shown).take(MOST_SHEETS).map(|sheet| sheet.name.clone()).collect()
}

fn from_xlsx(mut workbook: Xlsx<Cursor<&[u8]>>) -> Result<Vec<Grid>, Error> {
    let names = visible(workbook.sheets_metadata());
    let sheet = |name: String| {
        // Cell by cell, because a whole range would fill in every blank up to a stray far cell.
        let mut reader = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        let cells = std::iter::from_fn(|| reader.next_cell().map_err(damaged).transpose());
        grid(
            name,
            cells.map(|cell| cell.map(|it| (it.get_position(), it.get_value().clone().into()))),
        )
    };
    names.into_iter().map(sheet).collect()
}

fn from_ods(mut workbook: Ods<Cursor<&[u8]>>) -> Result<Vec<Grid>, Error> {
    let names = visible(workbook.sheets_metadata());
    let sheet = |name: String| {
        let range = workbook.worksheet_range(&name).map_err(damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        let placed = |(row, column, value): (usize, usize, &Data)| {
            Ok(((top + row as u32, left + column as u32), value.clone()))
        };
        grid(name, range.used_cells().map(placed))
    };
    names.into_iter().map(sheet).collect()
}

fn grid(
    name: String,
    cells: impl Iterator<Item = Result<((u32, u32), Data), Error>>,
) -> Result<Grid, Error> {
    let mut grid = Grid::default();
    let (mut number, mut row_cells) = (0, Vec::<String>::new());
    for cell in cells {
        let ((row, column), value) = cell?;
        let (row, column, text) = (row as usize, column as usize, shown(value));
        if row != number {
            grid.push(number.saturating_add(1), row_cells.iter().map(String::as_str))?;
            (number, row_cells) = (row, Vec::new());
        }
        if !text.is_empty() && column < MOST_COLUMNS {
            row_cells.resize(row_cells.len().max(column + 1), String::new());
            row_cells[column] = text;
        }
    }
    grid.push(number.saturating_add(1), row_cells.iter().map(String::as_str))?;
    grid.name = name;
    Ok(grid)
}

fn shown(value: Data) -> String {
    match value {
        // Formulas leave noise in the last digits: 5.44 − 4 is stored as 1.4400000000000004.
        Data::Float(float) if float.fract() != 0.0 => ((float * 1e9).round() / 1e9).to_string(),
        Data::DateTime(moment) => {
            let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
        }
        other => other.to_string(),
    }
}
