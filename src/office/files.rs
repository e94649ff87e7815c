//! Opening a user's file, and packing several.

use crate::{Perform, decode, read_workbook};
use chancelab_core::model::Error;
use chancelab_core::msg;
use data::import;
use std::io::{Cursor, Write};
use studies::data::Upload;
use studies::files::{Bytes, Decode, Open, Zip};
use zip::write::{SimpleFileOptions, ZipWriter};

impl Perform for Decode {
    fn perform(self) -> Result<String, Error> {
        Ok(decode(&self.0.0).0)
    }
}

impl Perform for Open {
    fn perform(self) -> Result<Upload, Error> {
        if import::is_workbook(&self.0.0)? {
            return read_workbook(&self.0.0).map(Upload::Sheets);
        }
        let (text, encoding) = decode(&self.0.0);
        Ok(Upload::Text(text, encoding.to_owned()))
    }
}

impl Perform for Zip {
    fn perform(self) -> Result<Bytes, Error> {
        zip(&mut self.0.iter().map(|(name, text)| (&**name, text.as_bytes())))
    }
}

pub fn zip(files: &mut dyn Iterator<Item = (&str, &[u8])>) -> Result<Bytes, Error> {
    let pack = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in files {
            zip.start_file(name, SimpleFileOptions::default().compression_level(Some(2))).ok()?;
            zip.write_all(bytes).ok()?;
        }
        Some(Bytes(zip.finish().ok()?.into_inner()))
    };
    pack().ok_or(Error::Refused(msg!("host-no-file")))
}
