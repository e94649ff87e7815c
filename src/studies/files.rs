//! What is asked of the worker for files: opening a user's file, and packing several.

use crate::data::Upload;
use crate::engine::{Lane, Remote};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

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

impl Remote for Decode {
    const LANE: Lane = Lane::Office;
    type Answer = String;
}

/// A file of recorded plays.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Open(pub Bytes);

impl Remote for Open {
    const LANE: Lane = Lane::Office;
    type Answer = Upload;
}

/// Files of text, each with its name, in one archive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Zip(pub Vec<(String, String)>);

impl Remote for Zip {
    const LANE: Lane = Lane::Office;
    type Answer = Bytes;
}
