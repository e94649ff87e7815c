//! What stands beside the worksheet's questions, and what a critique can find.

mod example;
mod exercises;
mod exhibits;
mod findings;
mod marking;
mod model_report;
mod own_game;
mod question;
mod slips;

pub use exercises::Exercises;
pub use exhibits::Exhibit;
pub use findings::Finding;
pub use marking::{Exercise, Kind, Slip, Verdict};
pub use own_game::OwnGame;
pub use question::{Question, Step, Topic};
