//! Deals a block's bytes to a game that runs in place.

use super::reading::{Partial, Read, read};
use super::streams::MOST_DRAWS;
use crate::model::{Dealer, Draw, Episode, Error, Runner, Seat, State};
use crate::msg;

/// By the number of rolls: what a byte is multiplied by, to divide it by each roll's share.
const RECIPROCALS: [u32; 257] = {
    let (mut all, mut rolls) = ([0; 257], 1);
    while rolls <= 256 {
        all[rolls] = (1u32 << 16).div_ceil(256 / rolls as u32);
        rolls += 1;
    }
    all
};

pub struct Dealing<'a, B> {
    episode: &'a Episode,
    next_byte: B,
    /// The bytes that the play in hand may still use.
    left: u32,
}

impl<'a, B: FnMut() -> u8> Dealing<'a, B> {
    pub fn new(episode: &'a Episode, next_byte: B) -> Self {
        Self { episode, next_byte, left: 0 }
    }

    /// False if it was cut off. Adds its bytes to `walked`.
    pub fn play(&mut self, runner: &mut dyn Runner, walked: &mut u64) -> Result<bool, Error> {
        self.left = MOST_DRAWS;
        let has_ended = runner.play(self)?;
        *walked += u64::from(MOST_DRAWS - self.left);
        Ok(has_ended)
    }

    fn byte(&mut self) -> Option<u8> {
        self.left = self.left.checked_sub(1)?;
        Some((self.next_byte)())
    }
}

impl<B: FnMut() -> u8> Dealer for Dealing<'_, B> {
    fn draw(&mut self, draw: &Draw) -> Option<usize> {
        let mut partial = Partial::default();
        loop {
            match read(draw, partial, self.byte()?) {
                Read::Outcome(outcome) => return Some(outcome),
                Read::More(more) => partial = more,
            }
        }
    }

    fn roll(&mut self, rolls: u32) -> Option<u32> {
        loop {
            let roll = (u32::from(self.byte()?) * RECIPROCALS[rolls as usize]) >> 16;
            if roll < rolls {
                return Some(roll);
            }
        }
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

#[cfg(test)]
mod tests {
    use super::RECIPROCALS;

    #[test]
    fn multiplying_gives_what_dividing_does() {
        for (rolls, byte) in (1..=256).flat_map(|rolls| (0..256).map(move |byte| (rolls, byte))) {
            assert_eq!((byte * RECIPROCALS[rolls as usize]) >> 16, byte / (256 / rolls));
        }
    }
}
