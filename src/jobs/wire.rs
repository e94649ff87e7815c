//! The bytes between the page and a worker. Both come from one build, so this is no stored format.

use crate::engine::{Engine, Task};
use crate::model::Error;
use crate::msg;
use crate::{lessons, report, studies};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::type_name;

/// In the page: the message that asks for a task.
pub fn ask<T: Task>(task: &T) -> Vec<u8> {
    encode(&(type_name::<T>(), task))
}

/// In the page: what a worker's answer says.
pub fn read<T: Task>(answer: &[u8]) -> Result<T::Output, Error> {
    decode(answer)?
}

/// Answers a message with whichever of these tasks it names.
macro_rules! answer_with {
    ($message:ident, $engine:ident, $($task:ty),* $(,)?) => {{
        let (name, body): (&str, _) = postcard::take_from_bytes($message).unwrap_or_default();
        $(if name == type_name::<$task>() {
            return encode(&decode::<$task>(body).and_then(|task| task.run($engine)));
        })*
        encode(&Err::<(), _>(garbled()))
    }};
}

/// In the engine's worker: runs the task that a message asks for.
pub fn answer(message: &[u8], engine: &mut Engine) -> Vec<u8> {
    use studies::{coach, course, data, design, lab, odds, strategies, theory, working};
    answer_with! { message, engine,
        super::Batch, super::Analyse, super::Solve,
        theory::Exact, theory::Trace, theory::Distribution, theory::GameDay,
        course::Course, odds::Summary, working::Working, lab::Advance, lab::Vary,
        strategies::BestChoices, coach::Advise, coach::Coaching,
        design::Prizes, design::Suggest, design::Gallery, design::Turn, design::Unseen,
        data::Compare, data::Import, data::Describe, data::SameRules, data::Conform, data::Examine,
        data::SimulateBeside, data::Calculate, data::WinChance, data::Poster,
        data::pool::Encode, data::pool::Gather, data::pool::TakeOut, data::pool::Pool,
        lessons::TurnStudy, lessons::TileStudy, lessons::Summary, lessons::Overview, lessons::Caps,
        lessons::Horizons, lessons::Spread, lessons::Population, lessons::Pricing,
        lessons::Exhibit, lessons::Finding, lessons::OwnGame, lessons::Exercises,
        report::WorkOut, report::Assess,
    }
}

/// In the worker for files: the same, for the tasks of that lane.
pub fn answer_in_office(message: &[u8], engine: &mut Engine) -> Vec<u8> {
    use studies::files;
    answer_with!(
        message,
        engine,
        files::Decode,
        files::Open,
        files::Zip,
        report::PackDocx,
        report::PackXlsx,
        report::Typeset
    )
}

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).unwrap_or_default()
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    postcard::from_bytes(bytes).map_err(|_| garbled())
}

fn garbled() -> Error {
    Error::Refused(msg!("job-garbled"))
}
