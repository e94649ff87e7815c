//! A round played on the screen: each player in turn gets a whole box.

use super::{Board, Klackers, Measure, ONE_DIE, Stage, TWO_DICE, Tiles};
use chancelab_core::model::{Error, Next, Play};
use chancelab_core::msg;
use rand::Rng;

#[derive(Clone)]
pub struct Table {
    pub game: Klackers,
    pub players: usize,
    /// The boxes of the players before this one.
    pub finished: Vec<Play>,
    pub play: Play,
    /// The dice as they last fell in this box.
    pub faces: Vec<u32>,
}

impl Table {
    pub fn new(game: Klackers, players: usize) -> Self {
        let play = Play::new(game.open(Measure::Score));
        Self { game, players, finished: Vec::new(), play, faces: Vec::new() }
    }

    pub fn board(&self) -> Board {
        Board::of(&self.play.position.state)
    }

    /// The sets that may be closed now.
    pub fn moves(&self) -> Vec<Tiles> {
        match self.board() {
            Board { open, stage: Stage::Closing { roll } } => open.closable(roll).collect(),
            _ => Vec::new(),
        }
    }

    /// Rolls one die if that is wanted and the rules leave it to the player.
    pub fn roll(&mut self, one_die: bool, rng: &mut impl Rng) -> Result<(), Error> {
        if self.board().stage == Stage::ChoosingDice {
            self.play.take(if one_die { ONE_DIE } else { TWO_DICE })?;
        }
        let Next::Chance(draw) = self.play.next() else { return Err(illegal()) };
        let outcome = draw.sample(rng);
        self.faces = draw.faces(outcome).map(|face| face as u32 + 1).collect();
        self.play.take(outcome)
    }

    pub fn close(&mut self, tiles: Tiles) -> Result<(), Error> {
        let index = self.moves().iter().position(|set| *set == tiles);
        self.play.take(index.ok_or_else(illegal)?)
    }

    /// Hands a fresh box to the next player, if this one has finished and another is waiting.
    pub fn pass(&mut self) {
        if self.board().stage == Stage::Over && !self.is_over() {
            let fresh = Play::new(self.play.episode.clone());
            self.finished.push(std::mem::replace(&mut self.play, fresh));
            self.faces.clear();
        }
    }

    pub fn is_over(&self) -> bool {
        self.board().stage == Stage::Over && self.finished.len() + 1 >= self.players
    }

    /// The score of each player who has finished.
    pub fn scores(&self) -> Vec<u32> {
        let plays = self.finished.iter().chain([&self.play]);
        let boards = plays.map(|play| Board::of(&play.position.state));
        boards.filter(|board| board.stage == Stage::Over).map(|board| board.open.sum()).collect()
    }

    /// The players who share the lowest score so far.
    pub fn leaders(&self) -> Vec<usize> {
        let scores = self.scores();
        let lowest = scores.iter().min();
        (0..scores.len()).filter(|&player| Some(&scores[player]) == lowest).collect()
    }
}

fn illegal() -> Error {
    Error::Refused(msg!("error-illegal-step"))
}
