//! A game played on the screen by one to four players, each in a race of their own.

use super::{BANK, Plan, ROLL, Roll, SnakeEyes, Stage, Standing};
use chancelab_core::model::{Error, Play};
use rand::Rng;

/// Who sits in a place: a person, or the computer with its strategy.
pub type Sitter = Option<Plan>;

#[derive(Clone)]
pub struct Player {
    pub computer: Sitter,
    pub play: Play,
}

impl Player {
    pub fn standing(&self) -> Standing {
        Standing::of(&self.play.position.state)
    }

    pub fn turns(&self) -> i64 {
        self.play.counters[0]
    }
}

/// A turn, finished or not.
#[derive(Clone, Debug, PartialEq)]
pub struct Turn {
    pub player: usize,
    /// The faces of each roll.
    pub rolls: Vec<Vec<u32>>,
    /// The sum of the safe rolls.
    pub total: i32,
    pub ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Banked,
    Lost,
    /// With the bank that was lost too.
    Reset(i32),
}

#[derive(Clone)]
pub struct Table {
    pub game: SnakeEyes,
    pub players: Vec<Player>,
    /// Whose turn it is, or who has won.
    pub current: usize,
    pub turns: Vec<Turn>,
    /// Every player's outcomes and moves in order. With two players it is a play of the match.
    pub history: Vec<usize>,
}

impl Table {
    pub fn new(game: SnakeEyes, sitters: &[Sitter]) -> Self {
        let seat = |&computer: &Sitter| Player {
            computer,
            play: Play::new(game.race(computer.unwrap_or(Plan::Optimal))),
        };
        let players = sitters.iter().map(seat).collect();
        Self { game, players, current: 0, turns: Vec::new(), history: Vec::new() }
    }

    pub fn player(&self) -> &Player {
        &self.players[self.current]
    }

    pub fn stage(&self) -> Stage {
        self.player().standing().stage
    }

    pub fn roll(&mut self, rng: &mut impl Rng) -> Result<(), Error> {
        self.land(self.game.dice.draw.sample(rng))
    }

    /// Rolls, with the dice landing on this outcome of their draw.
    pub fn land(&mut self, outcome: usize) -> Result<(), Error> {
        if self.stage() == Stage::Choosing {
            self.take(ROLL)?;
        }
        let before = self.player().standing();
        self.take(outcome)?;
        let roll = self.game.dice.rolls[outcome];
        let mut turn = self.turns.pop_if(|turn| turn.ending.is_none()).unwrap_or(Turn {
            player: self.current,
            rolls: Vec::new(),
            total: 0,
            ending: None,
        });
        turn.rolls.push(self.game.dice.draw.faces(outcome).map(|face| face as u32 + 1).collect());
        turn.total += roll.points();
        self.turns.push(turn);
        match roll {
            Roll::Reset => self.end_turn(Ending::Reset(before.bank)),
            Roll::Lost => self.end_turn(Ending::Lost),
            Roll::Safe(_) if self.stage() == Stage::Over => self.end_turn(Ending::Banked),
            Roll::Safe(_) => {}
        }
        Ok(())
    }

    /// Does nothing before the turn's first roll.
    pub fn bank(&mut self) -> Result<(), Error> {
        if self.stage() == Stage::Choosing {
            self.take(BANK)?;
            self.end_turn(Ending::Banked);
        }
        Ok(())
    }

    fn take(&mut self, index: usize) -> Result<(), Error> {
        self.players[self.current].play.take(index)?;
        self.history.push(index);
        Ok(())
    }

    fn end_turn(&mut self, ending: Ending) {
        if let Some(turn) = self.turns.last_mut() {
            turn.ending = Some(ending);
        }
        if self.stage() != Stage::Over {
            self.current = (self.current + 1) % self.players.len();
        }
    }
}
