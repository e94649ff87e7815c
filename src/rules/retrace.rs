//! Follows a play as a person saw it, every face apart, through the program that analysis runs,
//! which merges like faces and skips what no result depends on.

use super::game::step;
use super::machine::{Machine, Op, Program};
use super::referee::Referee;
use crate::model::{Decision, Error, Next, Step};
use crate::msg;

type Place = (u32, u32);

/// Each piece and move with the place of its step, and the place that the play has come to.
pub(super) struct Seen(Vec<(Place, usize)>, Place);

/// The choices that a play meets in `analysed`.
pub(super) fn decisions(
    Seen(seen, waits_at): Seen,
    analysed: &Program,
) -> Result<Vec<Decision>, Error> {
    let result = analysed.results.last().copied().unwrap_or_default();
    let (mut seen, mut machine) = (seen.into_iter(), Machine::new(analysed));
    let (mut decisions, mut has_moved) = (Vec::new(), false);
    machine.run()?;
    while !matches!(machine.op(), Op::End) {
        let here = place(&machine);
        let next = seen.find(|(place, _)| *place == here).map(|(_, index)| index);
        if matches!(machine.op(), Op::Choose { .. }) && (next.is_some() || waits_at == here) {
            // A game's first state keeps its counts; every later one has given them up.
            let Step { state, gain } = match has_moved {
                true => step(machine.clone(), result),
                false => Step::to(machine.clone().into_state()),
            };
            decisions.push(Decision { state, counters: gain, chosen: next });
        }
        let Some(index) = next else { break };
        machine.take_one(index)?;
        machine.run()?;
        has_moved = true;
    }
    Ok(decisions)
}

pub(super) fn along_path(referee: &Referee, path: &[u32]) -> Result<Seen, Error> {
    let (mut play, mut seen) = (referee.follow(&[])?, Vec::new());
    for &piece in path {
        seen.push((place(play.machine()), piece as usize));
        play.take(piece)?;
    }
    Ok(Seen(seen, place(play.machine())))
}

/// `history` is a play of `shown`, whose alike pieces are drawn together.
pub(super) fn along_history(shown: &Program, history: &[usize]) -> Result<Seen, Error> {
    let (mut machine, mut seen) = (Machine::new(shown), Vec::new());
    machine.run()?;
    for &index in history {
        let here = place(&machine);
        match machine.next() {
            Next::Chance(draw) if index < draw.outcomes() && draw.is_possible(index) => {
                seen.extend(draw.faces(index).map(|face| (here, face)));
            }
            Next::Choice { moves, .. } if index < moves => seen.push((here, index)),
            _ => return Err(Error::Refused(msg!("error-illegal-step"))),
        }
        machine.take(index)?;
        machine.run()?;
    }
    Ok(Seen(seen, place(&machine)))
}

fn place(machine: &Machine) -> Place {
    let place = machine.program.places[machine.at];
    (place.line, place.column)
}
