//! The bytes between the page and a worker. Both come from one build, so this is no stored format.

use chancelab_core::model::Error;
use chancelab_core::msg;
use chancelab_core::text::Message;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::any::type_name;
use studies::engine::{Engine, Remote};

/// In the page: the message that asks for a task.
pub fn ask<T: Remote>(task: &T) -> Vec<u8> {
    encode(&(type_name::<T>(), task))
}

/// In the page: what a worker's answer says.
pub fn read<T: Remote>(answer: &[u8]) -> Result<T::Answer, Error> {
    read_start::<T>(answer).0
}

/// The same, and what follows it, which is for [`read_estimate`].
pub fn read_start<T: Remote>(answer: &[u8]) -> (Result<T::Answer, Error>, &[u8]) {
    postcard::take_from_bytes(answer).unwrap_or_else(|_| (Err(garbled()), &[]))
}

/// What an answer says of its estimates, if it has any.
pub fn read_estimate(rest: &[u8]) -> Option<Message> {
    decode(rest).ok()?
}

/// Answers a message with whichever of these tasks it names.
#[macro_export]
macro_rules! answer_with {
    ($message:ident, $run:expr, $($task:ty),* $(,)?) => {
        None$(.or_else(|| $crate::wire::answer_as::<$task>($message, $run)))*
            .unwrap_or_else($crate::wire::unknown)
    };
}
pub use answer_with;

/// `None` if the message names another task.
pub fn answer_as<T: Remote>(
    message: &[u8],
    run: impl FnOnce(T) -> Result<T::Answer, Error>,
) -> Option<Vec<u8>> {
    let (name, body): (&str, _) = postcard::take_from_bytes(message).ok()?;
    (name == type_name::<T>()).then(|| encode(&decode(body).and_then(run)))
}

pub fn unknown() -> Vec<u8> {
    encode(&Err::<(), _>(garbled()))
}

/// In the engine's worker: runs the task that a message asks for.
pub fn answer(message: &[u8], engine: &mut Engine) -> Vec<u8> {
    let mut answer = perform(message, engine);
    answer.extend(encode(&engine.take_estimate()));
    answer
}

fn perform(message: &[u8], engine: &mut Engine) -> Vec<u8> {
    use studies::{coach, course, data, design, lab, odds, premise, strategies, theory, working};
    answer_with! { message, |task| engine.perform(task),
        super::Batch, super::Analyse, super::Solve,
        theory::Exact, theory::Trace, theory::Distribution, theory::GameDay, premise::PremiseOf,
        course::Course, odds::Summary, working::Working, lab::Advance, lab::Vary, lab::Share,
        studies::formula::Derive, studies::questions::Ask,
        strategies::BestChoices, coach::Advise, coach::Coaching,
        design::StageChances,
        design::Prizes, design::EachBet, design::Suggest, design::Rehearsal,
        design::Gallery, design::Turn, design::Unseen,
        data::Compare, data::Import, data::Describe, data::SameRules, data::Conform, data::Examine,
        data::SimulateBeside, data::Calculate, data::WinChance, data::Poster, data::Follow, data::Retrace,
        data::pool::Encode, data::pool::Gather, data::pool::TakeOut, data::pool::Pool,
        lessons::TurnStudy, lessons::TileStudy, lessons::Summary, lessons::Overview, lessons::Caps,
        lessons::Horizons, lessons::Spread, lessons::Population, lessons::Pricing,
        lessons::Exhibit, lessons::Finding, lessons::OwnGame,
        lessons::Exercises, lessons::Mark, lessons::Hints, lessons::OwnWorking,
        report::WorkOut, report::Assess,
    }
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
