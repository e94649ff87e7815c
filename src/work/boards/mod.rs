//! Plays made on the screen. A sitting belongs to one game under one set of rules and settings, so
//! changing those sets it aside, and changing them back finds it as it was. None outlasts the page.

pub mod designed;
pub mod klackers;
pub mod prize_draw;
pub mod snake_eyes;
pub mod three_dice;

use crate::{Game, GameId, form};
use chancelab_core::model::{Setup, Tally};
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::mem::replace;
use std::rc::Rc;

const MOST_SITTINGS: usize = 40;

/// Only its own game's part is used.
#[derive(Clone, Default)]
pub struct Sitting {
    pub three_dice: three_dice::Session,
    pub snake_eyes: snake_eyes::Sitting,
    pub klackers: klackers::Sitting,
    pub prize_draw: prize_draw::Seat,
    pub designed: designed::Sitting,
    /// Plays that the computer made beside a student's own, by its strategy.
    pub unseen: BTreeMap<Option<String>, Tally>,
}

#[derive(Clone)]
pub enum Move {
    /// So many rounds of three dice.
    Roll(u32),
    SnakeEyes(snake_eyes::Move),
    Klackers(klackers::Move),
    PrizeDraw(prize_draw::Move),
    Designed(designed::Move),
    AddUnseen(Tally),
    ClearUnseen,
    /// Starts again with this sitting, which is an empty one unless it is coming back.
    Replace(Rc<Sitting>),
}

impl Game {
    /// Who sits at its table, as its board names them. Empty is one person.
    pub fn seating(&self) -> String {
        self.form(form::TABLE).remove(form::PLAYERS).filter(|it| it != "1").unwrap_or_default()
    }
}

impl Sitting {
    /// Gives the move that reverses it, if it put any plays away.
    pub(crate) fn play(
        &mut self,
        setup: &Setup,
        seating: &str,
        played: Move,
        seed: u64,
    ) -> Option<Move> {
        let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
        match played {
            Move::Roll(rounds) => {
                let board = games::three_dice::Board::from_settings(&setup.set).ok()?;
                self.three_dice.play(&board, rounds, rng);
            }
            Move::SnakeEyes(played) => {
                return self.snake_eyes.play(setup, seating, played, rng).map(Move::SnakeEyes);
            }
            Move::Klackers(played) => {
                return self.klackers.play(setup, seating, played, rng).map(Move::Klackers);
            }
            Move::PrizeDraw(played) => self.prize_draw.play(setup, played, rng)?,
            Move::Designed(played) => self.designed.play(setup, played),
            Move::AddUnseen(tally) => {
                self.unseen.entry(setup.strategy.clone()).or_default().merge(tally)
            }
            Move::ClearUnseen => return self.unseen.remove(&setup.strategy).map(Move::AddUnseen),
            Move::Replace(other) => {
                let old = replace(self, Rc::unwrap_or_clone(other));
                return old.has_plays().then(|| Move::Replace(old.into()));
            }
        }
        None
    }

    fn has_plays(&self) -> bool {
        self.three_dice.sums.plays() > 0
            || self.prize_draw.sitting.rounds > 0
            || self.designed.is_begun()
    }

    /// Whether a change of settings or players would interrupt a game.
    pub(crate) fn is_in_progress(&self, seating: &str) -> bool {
        self.snake_eyes.is_in_progress(seating)
            || self.klackers.is_in_progress(seating)
            || self.prize_draw.sitting.rounds > 0
            || self.designed.is_in_progress()
    }
}

/// By project, game and setup, the latest last.
#[derive(Default)]
pub(crate) struct Sittings(Vec<((String, GameId, Setup), Rc<Sitting>)>);

impl Sittings {
    /// What a sitting's figures depend on. Three dice settles each round as it is rolled, so its
    /// sitting goes on while the bets change; and no figure depends on a name.
    pub fn key(setup: &Setup) -> Setup {
        if setup.game == games::three_dice::NAME {
            return Setup::default();
        }
        // Every view of a table asks, many times a second.
        thread_local!(static LATEST: RefCell<(Setup, Setup)> = RefCell::default());
        LATEST.with_borrow_mut(|(asked, key)| {
            if asked != setup {
                let unnamed = |text: &String| {
                    language::parse(text).map_or(text.clone(), |rules| {
                        language::print(&language::edit::anonymous(rules))
                    })
                };
                *key =
                    Setup { rules: setup.rules.as_ref().map(unnamed), ..setup.without_choices() };
                *asked = setup.clone();
            }
            key.clone()
        })
    }

    pub fn get(&self, project: &str, game: &GameId, setup: &Setup) -> Rc<Sitting> {
        let key = (project.to_owned(), game.clone(), Self::key(setup));
        self.0.iter().find(|(known, _)| *known == key).map(|(_, it)| it.clone()).unwrap_or_default()
    }

    pub fn get_mut(&mut self, project: &str, game: &GameId, setup: &Setup) -> &mut Sitting {
        let (key, sitting) =
            ((project.to_owned(), game.clone(), Self::key(setup)), self.get(project, game, setup));
        self.0.retain(|(known, _)| *known != key);
        self.0.drain(..(self.0.len() + 1).saturating_sub(MOST_SITTINGS));
        Rc::make_mut(&mut self.0.push_mut((key, sitting)).1)
    }
}
