//! Follows a play as a person saw it, every face apart, through the program that analysis runs,
//! which merges like faces and skips what no result depends on.

use super::game::step;
use super::machine::{Cell, Machine, Op, Program};
use crate::model::{Decision, Error, Next, Step};
use crate::msg;

type Place = (u32, u32);

/// The choices that `history`, a play of `shown`, meets in `analysed`.
pub(super) fn decisions(
    shown: &Program,
    analysed: &Program,
    result: Cell,
    history: &[usize],
) -> Result<Vec<Decision>, Error> {
    let (seen, waits_at) = pieces_and_moves(shown, history)?;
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
        match (machine.op(), next) {
            (_, None) => break,
            (&Op::Pieces(site), Some(face)) => {
                machine.add_piece(site, analysed.sources[site.source].classes[face])?
            }
            (_, Some(index)) => machine.take(index)?,
        }
        machine.run()?;
        has_moved = true;
    }
    Ok(decisions)
}

/// Each piece and move with the place of its step, and the place that the play has come to.
fn pieces_and_moves(
    shown: &Program,
    history: &[usize],
) -> Result<(Vec<(Place, usize)>, Place), Error> {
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
    Ok((seen, place(&machine)))
}

fn place(machine: &Machine) -> Place {
    let place = machine.program.places[machine.at];
    (place.line, place.column)
}
