use super::{Aim, Game, Position, State, Strategy};
use std::rc::Rc;

#[derive(Clone)]
pub enum Seat {
    Fixed(Rc<dyn Strategy>),
    /// Left to the solver, or in Play to the student.
    Open,
}

/// A game and who plays it.
#[derive(Clone)]
pub struct Episode {
    pub game: Rc<dyn Game>,
    pub seats: [Seat; 2],
    pub aim: Aim,
    /// What open seats play for, if not this game's result: a game with the same choice states.
    pub criterion: Option<Rc<dyn Game>>,
}

impl Episode {
    pub fn new(game: impl Game + 'static, aim: Aim) -> Self {
        Self { game: Rc::new(game), seats: [Seat::Open, Seat::Open], aim, criterion: None }
    }

    pub fn seated(mut self, player: usize, strategy: impl Strategy + 'static) -> Self {
        self.seats[player] = Seat::Fixed(Rc::new(strategy));
        self
    }

    pub fn start(&self) -> Position {
        Position { state: self.game.start(), memory: [0; 2] }
    }

    /// The position on reaching `state`, once each strategy has forgotten what it no longer needs.
    #[inline]
    pub fn arrive(&self, state: State, mut memory: [u16; 2]) -> Position {
        for (seat, memory) in self.seats.iter().zip(&mut memory) {
            if *memory != 0 && matches!(seat, Seat::Fixed(strategy) if strategy.forgets(&state)) {
                *memory = 0;
            }
        }
        Position { state, memory }
    }

    /// The memories once `player` has made a move.
    #[inline]
    pub fn after_move(&self, mut memory: [u16; 2], player: usize, chosen: usize) -> [u16; 2] {
        if let Seat::Fixed(strategy) = &self.seats[player] {
            memory[player] = strategy.remember(memory[player], chosen);
        }
        memory
    }
}
