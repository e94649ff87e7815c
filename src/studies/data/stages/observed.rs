//! Two views of a game whose outcomes carry their net: up to its next choice, and as it was played.

use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::model::{
    Aim, Branch, Draw, Episode, Error, Game, Next, Outcome, State, Step, Value,
};
use chancelab_core::text::Message;
use solve::exact;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ending {
    Over(Value),
    Choice(State),
}

/// Each way that a stretch can end, with its name and its chance.
pub type Endings = BTreeMap<Ending, (Message, Quantity)>;

/// Analyses each stretch once.
pub struct Stretches {
    pub game: Rc<dyn Game>,
    known: BTreeMap<State, Rc<Endings>>,
}

impl Stretches {
    pub fn new(game: Rc<dyn Game>) -> Self {
        Self { game, known: BTreeMap::new() }
    }

    pub fn from(&mut self, start: &State) -> Result<Rc<Endings>, Error> {
        if let Some(known) = self.known.get(start) {
            return Ok(known.clone());
        }
        let met = Rc::new(RefCell::new(Vec::new()));
        let stretch = Stretch { game: self.game.clone(), start: start.clone(), met: met.clone() };
        let mut endings = Endings::new();
        for row in exact::theory(&Episode::new(stretch, Aim::Maximise), &|_| ())?.rows {
            let ending = match &row.outcome {
                Outcome::Category { rank, .. } => {
                    Ending::Choice(met.borrow()[*rank as usize].clone())
                }
                over => Ending::Over(over.into()),
            };
            let known =
                endings.entry(ending).or_insert((row.outcome.label(), Fraction::ZERO.into()));
            known.1 = known.1.plus(&row.probability);
        }
        Ok(self.known.entry(start.clone()).or_insert(endings.into()).clone())
    }
}

/// Ends at the next choice, as a category whose rank is the choice's place in `met`.
struct Stretch {
    game: Rc<dyn Game>,
    start: State,
    met: Rc<RefCell<Vec<State>>>,
}

impl Game for Stretch {
    fn start(&self) -> State {
        // Starting gives the game a fresh budget of work.
        self.game.start();
        self.start.clone()
    }

    fn next(&self, state: &State) -> Next {
        match self.game.next(state) {
            Next::Choice { .. } => Next::End,
            next => next,
        }
    }

    fn outcome(&self, end: &State) -> Outcome {
        if self.game.next(end) == Next::End {
            return self.game.outcome(end);
        }
        let mut met = self.met.borrow_mut();
        let rank = met.iter().position(|known| known == end).unwrap_or_else(|| {
            met.push(end.clone());
            met.len() - 1
        });
        Outcome::Category { rank: rank as u32, label: self.game.situation(end) }
    }

    fn apply(&self, state: &State, index: usize) -> Result<Step, Error> {
        self.game.apply(state, index)
    }

    fn label(&self, state: &State, index: usize) -> Message {
        self.game.label(state, index)
    }

    fn situation(&self, state: &State) -> Message {
        self.game.situation(state)
    }

    fn folded(&self, state: &State) -> Result<Option<Vec<Branch>>, Error> {
        self.game.folded(state)
    }

    fn state_budget(&self) -> usize {
        self.game.state_budget()
    }
}

/// For each situation, how many recorded plays went on to each state. The empty state stands for
/// every situation.
pub type Onward = BTreeMap<State, BTreeMap<State, u64>>;

/// Each choice goes as the recorded ones did. One that nobody met is left to its seat.
pub struct Followed {
    pub game: Rc<dyn Game>,
    pub start: State,
    pub onward: Rc<Onward>,
    /// Its outcome is the net, and not the result.
    pub is_net: bool,
}

impl Followed {
    fn recorded(&self, state: &State) -> Option<&BTreeMap<State, u64>> {
        let any = || {
            self.onward
                .get(&State::new())
                .filter(|_| matches!(self.game.next(state), Next::Choice { .. }))
        };
        self.onward.get(state).or_else(any)
    }
}

impl Game for Followed {
    fn start(&self) -> State {
        self.game.start();
        self.start.clone()
    }

    fn next(&self, state: &State) -> Next {
        let Some(recorded) = self.recorded(state) else { return self.game.next(state) };
        let weights: Vec<_> =
            recorded.values().map(|&count| count.try_into().unwrap_or(u32::MAX)).collect();
        Next::Chance(Draw::one(&weights))
    }

    fn apply(&self, state: &State, index: usize) -> Result<Step, Error> {
        match self.recorded(state).and_then(|recorded| recorded.keys().nth(index)) {
            Some(after) => Ok(Step::to(after.clone())),
            None => self.game.apply(state, index),
        }
    }

    fn outcome(&self, end: &State) -> Outcome {
        match self.game.outcome(end) {
            Outcome::Paired(_, net) if self.is_net => Outcome::Number(net),
            Outcome::Paired(result, _) => *result,
            other => other,
        }
    }

    fn label(&self, state: &State, index: usize) -> Message {
        if self.recorded(state).is_some() {
            Message::default()
        } else {
            self.game.label(state, index)
        }
    }

    fn situation(&self, state: &State) -> Message {
        self.game.situation(state)
    }

    fn folded(&self, state: &State) -> Result<Option<Vec<Branch>>, Error> {
        if self.recorded(state).is_some() { Ok(None) } else { self.game.folded(state) }
    }

    fn state_budget(&self) -> usize {
        self.game.state_budget()
    }
}
