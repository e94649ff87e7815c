//! A compiled program as a [`Game`], and its named strategy as a [`Strategy`].

use super::fold::{self, Work};
use super::limits;
use super::machine::{Cell, Choice, Machine, Offer, Op, Program, Value};
use crate::math::{Fraction, Natural};
use crate::model::{
    Branch, Counters, Error, Game, Moves, Next, Outcome, State, Step, Strategy, Worth,
};
use crate::msg;
use crate::text::Message;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// Set in the rank of several prizes won together, beside a bit for each.
const COMBINED: u32 = 1 << 31;

/// How a result is read from its cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Number,
    /// A value that can be a word, and a number too if `numbers`.
    Category {
        numbers: bool,
    },
    Prizes,
    /// A set of marks, as the bits of a number.
    Marks,
}

#[derive(Clone, Copy)]
pub struct Ending {
    pub cell: Cell,
    pub form: Form,
    pub with_net: bool,
}

pub struct Designed {
    pub program: Rc<Program>,
    ending: Ending,
    start: State,
    work: Work,
}

impl Designed {
    pub fn new(program: Rc<Program>, ending: Ending) -> Result<Self, Error> {
        let mut machine = Machine::new(&program);
        machine.run()?;
        let start = machine.into_state();
        Ok(Self { program, ending, start, work: Work::default() })
    }

    fn machine(&self, state: &State) -> Machine<'_> {
        Machine::from_state(&self.program, state)
    }
}

/// Moves whole counts out of the state. A twin game drops the same ones, so states agree.
pub(super) fn step(mut machine: Machine, result: Cell) -> Step {
    let mut gain = Counters::default();
    for (cell, scale) in &machine.program.counted {
        let total = machine.cells[*cell].number().unwrap_or_default();
        let counts = (&total * scale).floor();
        if let Some(whole) = counts.to_i64().and_then(|whole| i32::try_from(whole).ok()) {
            machine.cells[*cell] = (total - counts / scale).into();
            gain[0] += if *cell == result { whole.into() } else { 0 };
        }
    }
    Step { state: machine.into_state(), gain }
}

impl Game for Designed {
    fn start(&self) -> State {
        // Every analysis begins here, and gets a budget of its own.
        self.work.reset();
        self.start.clone()
    }

    fn next(&self, state: &State) -> Next {
        self.machine(state).next()
    }

    fn apply(&self, state: &State, index: usize) -> Result<Step, Error> {
        let mut machine = self.machine(state);
        machine.take(index)?;
        machine.run()?;
        Ok(step(machine, self.ending.cell))
    }

    fn outcome(&self, end: &State) -> Outcome {
        let (machine, Ending { cell, form, with_net }) = (self.machine(end), self.ending);
        let outcome = form.outcome(&self.program, &machine.cells[cell]);
        let net = || machine.cells[self.program.ledger.net].number().unwrap_or_default();
        if with_net { Outcome::WithNet(Box::new(outcome), net()) } else { outcome }
    }

    fn label(&self, state: &State, index: usize) -> Message {
        self.machine(state).label(index)
    }

    fn situation(&self, state: &State) -> Message {
        self.machine(state).situation()
    }

    fn worths(&self) -> Vec<Worth> {
        let own = self.program.counted.iter().filter(|(cell, _)| *cell == self.ending.cell);
        own.map(|(_, scale)| Worth::Each(Fraction::ONE / scale)).collect()
    }

    fn folded(&self, state: &State) -> Result<Option<Vec<Branch>>, Error> {
        let machine = self.machine(state);
        let Op::Pieces(site) = machine.op() else { return Ok(None) };
        let (mut branches, mut places) = (Vec::<Branch>::new(), FxHashMap::default());
        for (mut after, weight) in fold::ways(&machine, *site, &self.work)? {
            let operations = after.run()?;
            self.work.spend_on(&after, operations)?;
            let step = step(after, self.ending.cell);
            let place = *places.entry(step.clone()).or_insert(branches.len());
            match branches.get_mut(place) {
                Some(branch) => branch.weight += weight,
                None => branches.push(Branch { weight, step }),
            }
        }
        Ok(Some(branches))
    }

    fn why_large(&self, state: &State) -> Option<Message> {
        Some(self.machine(state).why_large())
    }

    fn why_endless(&self, state: &State) -> Option<Message> {
        self.machine(state).why_endless()
    }

    /// Draws are held to a budget of work as they fold; wide choices and tables are held to this.
    fn state_budget(&self) -> usize {
        const WIDTH_ALLOWED: usize = 8;
        let widths = self.program.ops.iter().map(|op| match op {
            Op::Choose(Choice { offer: Offer::Fixed(options), .. }) => options.len(),
            Op::Table { rows, .. } => rows.len(),
            _ => 0,
        });
        limits::STATES * WIDTH_ALLOWED / widths.fold(WIDTH_ALLOWED, usize::max)
    }
}

impl Form {
    /// The category that has this rank.
    pub(super) fn category(self, program: &Program, rank: u32) -> Option<Outcome> {
        let kinds: Vec<_> = match (self, rank) {
            (Self::Prizes, 0) => Vec::new(),
            (Self::Prizes, ..COMBINED) => vec![rank - 1],
            // Past 31 kinds of prize, a combination's rank does not tell which they were.
            (Self::Prizes, _) if program.prizes.iter().any(|prize| prize.kind >= 31) => {
                return None;
            }
            (Self::Prizes, _) => (0..31).filter(|kind| rank >> kind & 1 == 1).collect(),
            (_, 0) => return Some(self.outcome(program, &Value::ZERO)),
            _ if rank as usize > program.words.len() => return None,
            _ => return Some(self.outcome(program, &Value::Word(rank - 1))),
        };
        Some(prizes_won(program, &kinds.into_iter().map(|kind| (kind, 1)).collect::<Vec<_>>()))
    }

    pub fn outcome(self, program: &Program, value: &Value) -> Outcome {
        let members = || value.hand().iter().map(|&(member, _)| member);
        match (self, value) {
            (Self::Number, _) => Outcome::Number(value.number().unwrap_or_default()),
            (Self::Marks, _) => Outcome::number(
                members().map(|mark| Natural::ONE << mark as usize).sum::<Natural>(),
            ),
            (Self::Prizes, _) => prizes_won(program, value.hand()),
            (_, Value::Word(word)) => {
                Outcome::Category { rank: word + 1, label: program.message(value) }
            }
            (Self::Category { numbers: true }, _) => {
                Outcome::Category { rank: 0, label: program.message(value) }
            }
            _ => Outcome::Category { rank: 0, label: msg!("rules-not-set") },
        }
    }
}

/// No prize comes first, then each prize in the order of the rules, then their combinations.
fn prizes_won(program: &Program, kinds: &[(u32, u32)]) -> Outcome {
    let label = |&(kind, times): &(u32, u32)| {
        let prize = program.prizes.iter().find(|prize| prize.kind == kind);
        let label = prize.map(|prize| prize.label.clone()).unwrap_or_default();
        if times > 1 { Message::Joined(vec![times.into(), " × ".into(), label]) } else { label }
    };
    let (rank, label) = match kinds {
        [] => (0, msg!("rules-no-prize")),
        [only] => (only.0 + 1, label(only)),
        _ => {
            let bits =
                kinds.iter().fold(0u32, |bits, (kind, _)| bits.wrapping_add(1 << (kind % 31)));
            (COMBINED | bits, Message::List(kinds.iter().map(label).collect()))
        }
    };
    Outcome::Category { rank, label }
}

/// The strategy that was compiled into a program.
pub struct Picks(pub Rc<Program>);

impl Strategy for Picks {
    fn choose(&self, state: &State, _memory: u16) -> Result<Moves, Error> {
        Ok(Moves::from_slice(&[(Machine::from_state(&self.0, state).pick()?, 1)]))
    }
}
