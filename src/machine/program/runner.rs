//! Makes whole plays on one machine, with no state packed between their steps.

use super::code::{Cell, Op, Site};
use super::pile::Pile;
use super::run::Machine;
use super::transitions::{Followed, TransitionCache};
use super::value::Value;
use chancelab_core::model::{Dealer, Error, Next, Rolls};
use std::cell::RefMut;

pub struct InPlace<'a> {
    start: Machine<'a>,
    machine: Machine<'a>,
    /// The cells that a play reads before it writes them.
    inherited: Vec<Cell>,
    /// By source.
    piles: Vec<Pile>,
    has_orbits: bool,
    /// The game's own, so that they last from one run to the next.
    pub transitions: RefMut<'a, Option<TransitionCache>>,
}

pub struct Ended<'a> {
    pub cells: &'a [Value],
    /// Plays that end at the same stop of the transitions have the same cells.
    pub stop: Option<usize>,
}

impl<'a> InPlace<'a> {
    pub fn new(start: Machine<'a>, transitions: RefMut<'a, Option<TransitionCache>>) -> Self {
        let program = start.program;
        Self {
            inherited: program.live[start.at].iter().collect(),
            piles: (0..program.sources.len()).map(|source| Pile::of(program, source)).collect(),
            has_orbits: program.families.iter().any(|family| family.has_orbits()),
            machine: start.clone(),
            start,
            transitions,
        }
    }

    /// `None` if the play is cut off.
    #[inline]
    pub fn play(&mut self, dealer: &mut dyn Dealer) -> Result<Option<Ended<'_>>, Error> {
        match &mut *self.transitions {
            Some(transitions) => {
                match transitions.follow(&mut self.machine, &mut self.piles, dealer)? {
                    Followed::Ended(stop) => {
                        let ended = |it| Ended {
                            cells: TransitionCache::ending(it, stop),
                            stop: Some(stop),
                        };
                        return Ok(self.transitions.as_ref().map(ended));
                    }
                    Followed::CutOff => return Ok(None),
                    Followed::Left => *self.transitions = None,
                }
            }
            None => {
                self.machine.at = self.start.at;
                self.inherited
                    .iter()
                    .for_each(|&cell| self.machine.cells[cell] = self.start.cells[cell].clone());
            }
        }
        Ok(self.finish(dealer)?.then_some(Ended { cells: &self.machine.cells, stop: None }))
    }

    fn finish(&mut self, dealer: &mut dyn Dealer) -> Result<bool, Error> {
        let (mut has_moved, mut choices) = (false, 0);
        loop {
            let machine = &mut self.machine;
            match machine.op() {
                Op::Choose(_) => machine.count_choice(&mut choices)?,
                _ => choices = 0,
            }
            let goes_on = match machine.op() {
                Op::End => return Ok(true),
                Op::Pieces(site)
                    if let Some(is_drawn) =
                        deal(&mut self.piles[site.source], machine, *site, dealer.rolls())? =>
                {
                    is_drawn
                }
                _ => self
                    .next_index(dealer, has_moved)?
                    .map(|index| self.machine.take(index))
                    .transpose()?
                    .is_some(),
            };
            if !goes_on {
                return Ok(false);
            }
            has_moved = true;
            self.machine.run()?;
            if self.has_orbits {
                self.machine.standardise();
            }
        }
    }

    fn next_index(&self, dealer: &mut dyn Dealer, has_moved: bool) -> Result<Option<usize>, Error> {
        match (self.machine.op(), self.machine.next()) {
            (_, Next::Chance(draw)) => Ok(dealer.draw(&draw)),
            (Op::Choose(choice), Next::Choice { player, .. }) if !choice.has_rules() => {
                // A game's first state keeps its counts; every later one has given them up.
                let mut seen = self.machine.clone();
                if has_moved {
                    seen.give_up_counts(None);
                }
                dealer.choose(player, &seen.into_state())
            }
            _ => self.machine.pick().map(Some),
        }
    }
}

/// Draws the pieces that come next, and says whether the play goes on. `None` leaves them to be
/// drawn by their weights.
#[inline]
fn deal(
    pile: &mut Pile,
    machine: &mut Machine,
    site: Site,
    chance: &mut Rolls,
) -> Result<Option<bool>, Error> {
    let (program, pieces) = (machine.program, machine.pieces_at_once());
    let mut size = pile.classes.len() as u32;
    let out = program.sources[site.source].out.map(|out| &machine.cells[out]);
    match out {
        Some(Value::Whole(_)) => pile.refill(),
        Some(out) => size = size.wrapping_sub(out.size()),
        None => {}
    }
    if pile.classes.is_empty()
        || program.plans[machine.at].is_guarded
        || out.is_some() && (pile.size != Some(size) || pieces > 1)
    {
        pile.size = None;
        return Ok(None);
    }
    if out.is_none() {
        let Some(mut classes) = pile.roll(pieces, chance) else { return Ok(Some(false)) };
        return classes.try_for_each(|class| machine.add_piece(site, class)).map(|()| Some(true));
    }
    for _ in 0..if site.empties { machine.left() } else { 1 } {
        let Some(class) = pile.draw(site.empties, chance) else { return Ok(Some(false)) };
        machine.add_piece(site, class)?;
    }
    Ok(Some(true))
}
