//! A table as an xlsx workbook, in which a number is a number and text is text in every region.

use crate::Perform;
use chancelab_core::model::Error;
use chancelab_core::msg;
use report::{Cell, PackXlsx};
use rust_xlsxwriter::{Workbook, XlsxError};
use studies::files::Bytes;

const COLUMN_WIDTH: u8 = 18;

impl Perform for PackXlsx {
    fn perform(self) -> Result<Bytes, Error> {
        workbook(&self.0).map(Bytes).map_err(|_| Error::Refused(msg!("data-xlsx-too-large")))
    }
}

fn workbook(rows: &[Vec<Cell>]) -> Result<Vec<u8>, XlsxError> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().set_name("Chance Lab")?;
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells) {
            match cell {
                Cell::Number(number) => sheet.write_number(row, column, *number)?,
                Cell::Text(text) => sheet.write_string(row, column, text)?,
            };
        }
    }
    let last = rows.iter().map(Vec::len).max().unwrap_or(0).saturating_sub(1);
    sheet.set_column_range_width(0, last as u16, COLUMN_WIDTH)?;
    book.save_to_buffer()
}
