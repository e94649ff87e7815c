//! An xlsx file's sheets as grids.

use super::Grid;
use crate::model::Error;
use crate::msg;
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use std::io::Cursor;

const MOST_SHEETS: usize = 50;
/// The width of an Excel sheet.
const MOST_COLUMNS: usize = 16_384;

pub fn read_workbook(bytes: &[u8]) -> Result<Vec<Grid>, Error> {
    let damaged = |_| Error::Refused(msg!("data-bad-workbook"));
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut sheets = workbook.sheets_metadata().to_vec();
    sheets.retain(|sheet| {
        sheet.typ == SheetType::WorkSheet && sheet.visible == SheetVisible::Visible
    });
    if sheets.is_empty() {
        return Err(Error::Refused(msg!("data-bad-workbook")));
    }
    let mut grids = Vec::new();
    for sheet in sheets.into_iter().take(MOST_SHEETS) {
        // Cell by cell, because a whole range would fill in every blank up to a stray far cell.
        let mut reader = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        let mut grid = Grid::default();
        let (mut number, mut cells) = (0, Vec::<String>::new());
        while let Some(cell) = reader.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            let (row, column) = (row as usize, column as usize);
            if row != number {
                grid.push(number.saturating_add(1), cells.iter().map(String::as_str))?;
                (number, cells) = (row, Vec::new());
            }
            let text = shown(cell.get_value());
            if !text.is_empty() && column < MOST_COLUMNS {
                cells.resize(cells.len().max(column + 1), String::new());
                cells[column] = text;
            }
        }
        grid.push(number.saturating_add(1), cells.iter().map(String::as_str))?;
        grid.name = sheet.name;
        grids.push(grid);
    }
    Ok(grids)
}

fn shown(value: &DataRef) -> String {
    match value {
        DataRef::Int(whole) => whole.to_string(),
        // Formulas leave noise in the last digits: 5.44 − 4 is stored as 1.4400000000000004.
        DataRef::Float(float) if float.fract() != 0.0 => ((float * 1e9).round() / 1e9).to_string(),
        DataRef::Float(float) => float.to_string(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::SharedString(text) => (*text).to_owned(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::DateTime(moment) => {
            let (year, month, day, hour, minute, ..) = moment.to_ymd_hms_milli();
            format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}")
        }
        DataRef::Error(error) => error.to_string(),
        DataRef::Empty => String::new(),
    }
}
