//! The worker for files. No other crate knows xlsx, ods, docx, zip or encodings.

mod body;
mod decode;
mod docx;
mod equation;
mod files;
mod sheets;
mod styles;
mod workbook;

pub use decode::decode;
pub use sheets::read_workbook;

use chancelab_core::model::Error;
use jobs::wire;
use report::{PackDocx, PackXlsx, Typeset, Written};
use studies::engine::Remote;
use studies::files::{Decode, Open, Zip};

pub trait Perform: Remote {
    fn perform(self) -> Result<Self::Answer, Error>;
}

impl Perform for Typeset {
    fn perform(self) -> Result<Written, Error> {
        Ok(self.written())
    }
}

/// Does what a message from the page asks for.
pub fn answer(message: &[u8]) -> Vec<u8> {
    wire::answer_with!(message, Perform::perform, Decode, Open, Zip, PackDocx, PackXlsx, Typeset)
}
