//! A project in, a document out: the results worked out for it, laid out with the student's words.

mod checklist;
mod class;
mod docx;
mod example;
mod feedback;
mod layout;
mod limits;
mod results;
mod sections;
pub mod word;

pub use checklist::{Check, Place, checklist};
pub use class::{Handed, class_table};
pub use docx::PackDocx;
pub use example::{EXAMPLE_RUNS, example};
pub use feedback::{feedback, gradebook, standing};
pub use layout::{Chapter, Document};
pub use results::{Content, Figures, Results};
pub use sections::{Assess, WorkOut};
