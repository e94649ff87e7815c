//! Snake Eyes on the screen: a table for each way of seating its players.

use chancelab_core::model::{Error, Outcome, Setup, Tally};
use games::snake_eyes::{Ending, ROLL, SnakeEyes, Stage, Table, Turn};
use rand::Rng;
use std::borrow::Cow;
use std::collections::BTreeMap;

/// Seatings against the computer. Any other is a number of people.
pub const YOU_START: &str = "you-start";
pub const COMPUTER_STARTS: &str = "computer-starts";
pub const MOST_PEOPLE: usize = 4;

#[derive(Clone, Default)]
pub struct Sitting {
    tables: BTreeMap<String, Table>,
    /// Of every turn that a person has played.
    pub scores: Tally,
    pub error: Option<Error>,
}

#[derive(Clone)]
pub enum Move {
    /// To roll or to bank, in a person's turn.
    Choose(usize),
    /// The same in the computer's, so that neither moves for the other.
    Computer(usize),
    NewGame,
    /// Puts back the game of a seating.
    Resume(String, Box<Table>),
}

impl Sitting {
    pub fn table(&self, game: &SnakeEyes, seating: &str) -> Cow<'_, Table> {
        let sitters = match seating {
            YOU_START => vec![None, Some(game.opponent)],
            COMPUTER_STARTS => vec![Some(game.opponent), None],
            people => vec![None; people.parse().unwrap_or(1).clamp(1, MOST_PEOPLE)],
        };
        let fresh = || Cow::Owned(Table::new(game.clone(), &sitters));
        self.tables.get(seating).map_or_else(fresh, Cow::Borrowed)
    }

    pub(super) fn is_in_progress(&self, seating: &str) -> bool {
        self.tables
            .get(seating)
            .is_some_and(|it| !it.history.is_empty() && it.stage() != Stage::Over)
    }

    pub(super) fn play(
        &mut self,
        setup: &Setup,
        seating: &str,
        played: Move,
        rng: &mut impl Rng,
    ) -> Option<Move> {
        let (chosen, is_computers) = match played {
            Move::Choose(chosen) => (chosen, false),
            Move::Computer(chosen) => (chosen, true),
            Move::NewGame => return self.put(seating, None),
            Move::Resume(seating, table) => return self.put(&seating, Some(*table)),
        };
        let mut table = self.table(&SnakeEyes::new(&setup.set).ok()?, seating).into_owned();
        if table.player().computer.is_some() != is_computers {
            return None;
        }
        let before = table.history.len();
        self.error = if chosen == ROLL { table.roll(rng) } else { table.bank() }.err();
        let ended = table.turns.last().filter(|turn| table.players[turn.player].computer.is_none());
        if let Some(Turn { ending: Some(ending), total, .. }) =
            ended.filter(|_| table.history.len() > before)
        {
            self.scores.add(Outcome::number(if *ending == Ending::Banked { *total } else { 0 }), 1);
        }
        self.tables.insert(seating.to_owned(), table);
        None
    }

    fn put(&mut self, seating: &str, table: Option<Table>) -> Option<Move> {
        let (is_in_progress, old) = (self.is_in_progress(seating), self.tables.remove(seating));
        self.tables.extend(table.map(|table| (seating.to_owned(), table)));
        self.error = None;
        old.filter(|_| is_in_progress).map(|old| Move::Resume(seating.to_owned(), old.into()))
    }
}
