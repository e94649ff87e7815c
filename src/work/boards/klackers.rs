//! Klackers on the screen: a table for each number of players.

use chancelab_core::model::{Error, Setup, Tally};
use games::klackers::{Klackers, Table, Tiles};
use rand::Rng;
use std::collections::BTreeMap;

pub const MOST_PEOPLE: usize = 6;

#[derive(Clone, Default)]
pub struct Sitting {
    /// Each with the tiles picked so far towards the roll.
    tables: BTreeMap<String, (Table, Tiles)>,
    pub throws: usize,
    /// Of every box played.
    pub scores: Tally,
    pub error: Option<Error>,
}

#[derive(Clone)]
pub enum Move {
    Roll {
        one_die: bool,
    },
    /// Picked tiles close by themselves once they make the roll.
    Toggle(u32),
    Close(Tiles),
    Pass,
    NewGame,
    /// Puts back the game of a seating.
    Resume(String, Box<Table>),
}

impl Sitting {
    pub fn table(&self, game: Klackers, seating: &str) -> (Table, Tiles) {
        let people = seating.parse().unwrap_or(1).clamp(1, MOST_PEOPLE);
        self.tables
            .get(seating)
            .cloned()
            .unwrap_or_else(|| (Table::new(game, people), Tiles::default()))
    }

    pub(super) fn is_in_progress(&self, seating: &str) -> bool {
        let is_begun = |table: &Table| !table.faces.is_empty() || !table.finished.is_empty();
        self.tables.get(seating).is_some_and(|(table, _)| is_begun(table) && !table.is_over())
    }

    pub(super) fn play(
        &mut self,
        setup: &Setup,
        seating: &str,
        played: Move,
        rng: &mut impl Rng,
    ) -> Option<Move> {
        let (mut table, picked) = self.table(Klackers::new(&setup.set).ok()?, seating);
        let (mut picking, was_over) = (Tiles::default(), table.play.outcome().is_some());
        let outcome = match played {
            Move::Roll { one_die } => {
                self.throws += 1;
                table.roll(one_die, rng)
            }
            Move::Toggle(tile) if !table.moves().contains(&picked.toggled(tile)) => {
                picking = picked.toggled(tile);
                Ok(())
            }
            Move::Toggle(tile) => table.close(picked.toggled(tile)),
            Move::Close(tiles) => table.close(tiles),
            Move::Pass => {
                table.pass();
                Ok(())
            }
            Move::NewGame => return self.put(seating, None),
            Move::Resume(seating, table) => return self.put(&seating, Some(*table)),
        };
        self.error = outcome.err();
        table
            .play
            .outcome()
            .filter(|_| !was_over)
            .into_iter()
            .for_each(|it| self.scores.add(it, 1));
        self.tables.insert(seating.to_owned(), (table, picking));
        None
    }

    fn put(&mut self, seating: &str, table: Option<Table>) -> Option<Move> {
        let (is_in_progress, old) = (self.is_in_progress(seating), self.tables.remove(seating));
        self.tables.extend(table.map(|table| (seating.to_owned(), (table, Tiles::default()))));
        self.error = None;
        old.filter(|_| is_in_progress).map(|(old, _)| Move::Resume(seating.to_owned(), old.into()))
    }
}
