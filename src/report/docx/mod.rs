//! The report as a .docx file.

#[cfg(all(target_arch = "wasm32", feature = "office"))]
mod packing;
#[cfg(all(target_arch = "wasm32", feature = "office"))]
mod styles;

use crate::engine::{Engine, Lane, Task};
use crate::model::Error;
use crate::msg;
use crate::report::word::WordDocument;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackDocx(pub WordDocument);

impl Task for PackDocx {
    const LANE: Lane = Lane::Office;
    type Output = Vec<u8>;

    fn run(self, _: &mut Engine) -> Result<Vec<u8>, Error> {
        #[cfg(all(target_arch = "wasm32", feature = "office"))]
        if let Some(bytes) = packing::pack(self.0) {
            return Ok(bytes);
        }
        Err(Error::Refused(msg!("report-word-failed")))
    }
}
