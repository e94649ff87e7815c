//! Opening a user's file, and packing several. In the page, only the worker for files holds the code for this.

use super::data::Upload;
use crate::data::import;
use crate::engine::{Engine, Lane, Task};
use crate::model::Error;
use crate::msg;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use std::io::{Cursor, Write};
use zip::write::{SimpleFileOptions, ZipWriter};

/// A file's contents, which travel to a worker in one piece rather than byte by byte.
#[derive(Clone, Debug, PartialEq)]
pub struct Bytes(pub Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(<&[u8]>::deserialize(deserializer)?.to_vec()))
    }
}

/// The text of a rules file or a project file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decode(pub Bytes);

impl Task for Decode {
    const LANE: Lane = Lane::Office;
    type Output = String;

    fn run(self, _: &mut Engine) -> Result<String, Error> {
        Ok(crate::text::decode(&self.0.0).0)
    }
}

/// A file of recorded plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Open(pub Bytes);

impl Task for Open {
    const LANE: Lane = Lane::Office;
    type Output = Upload;

    fn run(self, _: &mut Engine) -> Result<Upload, Error> {
        if import::is_workbook(&self.0.0)? {
            return import::read_workbook(&self.0.0).map(Upload::Sheets);
        }
        let (text, encoding) = crate::text::decode(&self.0.0);
        Ok(Upload::Text(text, encoding.to_owned()))
    }
}

/// Files of text, each with its name, in one archive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zip(pub Vec<(String, String)>);

impl Task for Zip {
    const LANE: Lane = Lane::Office;
    type Output = Bytes;

    fn run(self, _: &mut Engine) -> Result<Bytes, Error> {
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
