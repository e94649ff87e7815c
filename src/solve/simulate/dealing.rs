//! Deals a block's bytes to a game that runs in place.

use super::reading::{Partial, Read, read};
use super::streams::{MOST_DRAWS, Stream};
use chancelab_core::model::{Dealer, Draw, Episode, Error, Rolls, Runner, Seat, State};
use chancelab_core::msg;

pub struct Dealing<'a> {
    episode: &'a Episode,
    rolls: Rolls,
}

impl<'a> Dealing<'a> {
    pub fn new(episode: &'a Episode, mut stream: Stream) -> Self {
        let rolls = Rolls::new(Box::new(move |bytes| stream.fill(std::iter::once(bytes))));
        Self { episode, rolls }
    }

    /// False if it was cut off. Adds its bytes to `walked`.
    pub fn play(&mut self, runner: &mut dyn Runner, walked: &mut u64) -> Result<bool, Error> {
        self.rolls.left = MOST_DRAWS;
        let has_ended = runner.play(self)?;
        *walked += u64::from(MOST_DRAWS - self.rolls.left);
        Ok(has_ended)
    }
}

impl Dealer for Dealing<'_> {
    fn draw(&mut self, draw: &Draw) -> Option<usize> {
        let mut partial = Partial::default();
        loop {
            match read(draw, partial, self.rolls.byte()?) {
                Read::Outcome(outcome) => return Some(outcome),
                Read::More(more) => partial = more,
            }
        }
    }

    fn rolls(&mut self) -> &mut Rolls {
        &mut self.rolls
    }

    fn choose(&mut self, player: usize, state: &State) -> Result<Option<usize>, Error> {
        let Seat::Fixed(strategy) = &self.episode.seats[player] else {
            return Err(Error::Refused(msg!("simulate-open-seat")));
        };
        Ok(match &strategy.choose(state, 0)?[..] {
            [(only, _)] => Some(*only),
            tied => self
                .draw(&Draw { weights: tied.iter().map(|it| it.1).collect(), pieces: 1 })
                .map(|place| tied[place].0),
        })
    }
}
