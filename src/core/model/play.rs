use super::{Counters, Draw, Episode, Error, Next, Outcome, Position, Seat, State};
use crate::msg;
use crate::text::Message;
use rand::Rng;

/// A choice that a play has come to.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    pub state: State,
    pub counters: Counters,
    /// `None` while it is still to be made.
    pub chosen: Option<usize>,
}

/// One play in progress, a step at a time.
#[derive(Clone)]
pub struct Play {
    pub episode: Episode,
    pub position: Position,
    pub counters: Counters,
    /// Every outcome and move so far. [`Play::replay`] follows them again.
    pub history: Vec<usize>,
    /// Rounds finished before this one.
    pub round: u32,
}

impl Play {
    pub fn new(episode: Episode) -> Self {
        let position = episode.start();
        Self { episode, position, counters: Counters::default(), history: Vec::new(), round: 0 }
    }

    pub fn replay(episode: Episode, history: &[usize]) -> Result<Self, Error> {
        let mut play = Self::new(episode);
        history.iter().try_for_each(|&index| play.take(index))?;
        Ok(play)
    }

    pub fn next(&self) -> Next {
        self.episode.game.next(&self.position.state)
    }

    /// Names an outcome or a move of what comes next.
    pub fn label(&self, index: usize) -> Message {
        self.episode.game.label(&self.position.state, index)
    }

    /// The choices met on following these outcomes and moves.
    pub fn decisions(mut self, path: &[u32]) -> Result<Vec<Decision>, Error> {
        let mut decisions = Vec::new();
        for chosen in path.iter().map(|&index| Some(index as usize)).chain([None]) {
            if let Next::Choice { .. } = self.next() {
                let state = self.position.state.clone();
                decisions.push(Decision { state, counters: self.counters, chosen });
            }
            chosen.map(|index| self.take(index)).transpose()?;
        }
        Ok(decisions)
    }

    /// Follows an outcome of the chance step, or a move of the choice, that comes next.
    pub fn take(&mut self, index: usize) -> Result<(), Error> {
        let memory = match self.next() {
            Next::Chance(draw) if index < draw.outcomes() && draw.is_possible(index) => {
                self.position.memory
            }
            Next::Choice { player, moves } if index < moves => {
                self.episode.after_move(self.position.memory, player, index)
            }
            _ => return Err(Error::Refused(msg!("error-illegal-step"))),
        };
        let game = &self.episode.game;
        let step = game.apply(&self.position.state, index)?;
        for (total, gain) in self.counters.iter_mut().zip(step.gain) {
            *total = total.saturating_add(gain);
        }
        self.history.push(index);
        self.position = self.episode.arrive(step.state, memory);
        if self.round + 1 < game.rounds() && self.next() == Next::End {
            self.round += 1;
            let state = game.carry(&self.position.state).unwrap_or_else(|| game.start());
            self.position = Position { state, memory: [0; 2] };
        }
        Ok(())
    }

    /// What chance or a seated strategy does next; `None` at the end or at an open seat.
    pub fn automatic(&self, rng: &mut impl Rng) -> Result<Option<usize>, Error> {
        Ok(match self.next() {
            Next::Chance(draw) => Some(draw.sample(rng)),
            Next::Choice { player, .. } => match &self.episode.seats[player] {
                Seat::Fixed(strategy) => {
                    let moves =
                        strategy.choose(&self.position.state, self.position.memory[player])?;
                    let weights: Vec<_> = moves.iter().map(|&(_, weight)| weight).collect();
                    Some(moves[Draw::one(&weights).sample(rng)].0)
                }
                Seat::Open => None,
            },
            Next::End => None,
        })
    }

    /// The result, once the play has ended.
    pub fn outcome(&self) -> Option<Outcome> {
        let game = &self.episode.game;
        (self.next() == Next::End).then(|| {
            game.outcome(&self.position.state).with_counters(&game.worths(), &self.counters)
        })
    }
}
