//! A game in which a player chooses without seeing everything.
//!
//! A state is a [`Belief`]. In the game that is really played, the true state follows it, and the
//! hidden draws are made for real. Best play and the theory are found on the beliefs alone.

use crate::belief::{Belief, appearance, is_hidden};
use crate::fold::Work;
use crate::game::{Designed, step};
use crate::program::{Machine, Op, Program};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Branch, Draw, Error, Game, Next, Outcome, State, Step, Worth};
use chancelab_core::text::Message;
use rustc_hash::FxHashMap;
use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// In words of state.
const MOST_REMEMBERED: usize = 3_000_000;

/// Keeps a player's belief in step with a real play. Many plays share each belief, so it remembers.
#[derive(Default)]
pub struct Watcher {
    /// By a belief and an outcome or move.
    known: RefCell<FxHashMap<(State, usize), State>>,
    size: Cell<usize>,
}

impl Watcher {
    fn after(&self, program: &Program, belief: State, index: usize) -> Result<State, Error> {
        let (mut known, key) = (self.known.borrow_mut(), (belief, index));
        if let Some(state) = known.get(&key) {
            return Ok(state.clone());
        } else if self.size.get() >= MOST_REMEMBERED {
            known.clear();
            self.size.set(0);
        }
        program.offered.take_tried();
        let after = Belief::of(&key.0).after(program, index, None, &Work::default())?.1.state;
        self.size.set(self.size.get() + 20 + key.0.len() + after.len());
        Ok(known.entry(key).or_insert(after).clone())
    }

    /// The belief before anything has been seen.
    pub fn first(program: &Program) -> Result<State, Error> {
        Belief::at_start(program, &Work::default())
    }

    /// The belief on seeing what the step that a play waits at looks like.
    pub fn at_step(belief: State, machine: &Machine) -> State {
        let Some(seen) = appearance(machine) else { return belief };
        Belief::of(&belief).on_seeing(machine.program, &seen)
    }

    /// The belief on seeing that step's outcome or move too.
    pub fn past_step(
        &self,
        belief: State,
        machine: &Machine,
        index: usize,
    ) -> Result<State, Error> {
        if is_hidden(machine.op()) || belief[0] == 0 {
            return Ok(belief);
        }
        self.after(machine.program, belief, index)
    }

    /// Runs a new play to its first draw or choice, and gives the belief there.
    pub fn start(&self, machine: &mut Machine) -> Result<State, Error> {
        self.arrive(Self::first(machine.program)?, machine)
    }

    /// Follows one piece or move.
    pub fn take(&self, belief: State, machine: &mut Machine, index: usize) -> Result<State, Error> {
        let belief = self.past_step(belief, machine, index)?;
        machine.take(index)?;
        self.arrive(belief, machine)
    }

    fn arrive(&self, belief: State, machine: &mut Machine) -> Result<State, Error> {
        machine.run()?;
        if !machine.program.may_choose[machine.at] {
            return Ok(Belief::none());
        }
        let belief = Self::at_step(belief, machine);
        if let Op::Reveal(_) = machine.op() { self.take(belief, machine, 0) } else { Ok(belief) }
    }
}

pub struct Watched {
    game: Designed,
    start: State,
    watcher: Watcher,
    work: Work,
}

impl Watched {
    pub fn real(game: Designed) -> Result<Self, Error> {
        let (watcher, mut machine) = (Watcher::default(), Machine::new(&game.program));
        let mut start = watcher.start(&mut machine)?;
        start.extend(machine.into_state());
        Ok(Self { game, start, watcher, work: Work::default() })
    }

    /// It can be analysed but not played, since its chances may be too fine for a [`Draw`].
    pub fn believed(game: Designed) -> Result<Self, Error> {
        let start = Watcher::first(&game.program)?;
        let work = Work::new(game.program.is_thorough);
        Ok(Self { game, start, watcher: Watcher::default(), work })
    }

    fn after(&self, state: &State, index: usize) -> Result<(Fraction, Step), Error> {
        Belief::of(state).after(
            &self.game.program,
            index,
            Some(self.game.result_cell()),
            &self.work,
        )
    }
}

/// The true state, or else one that is believed possible.
pub fn likely_state(state: &State) -> State {
    State::from_slice(if is_real(state) {
        &state[state[0] as usize + 1..]
    } else {
        Belief::of(state).first()
    })
}

fn is_real(state: &State) -> bool {
    state.len() > state[0] as usize + 1
}

impl Game for Watched {
    fn start(&self) -> State {
        self.work.reset();
        self.game.start();
        self.start.clone()
    }

    fn next(&self, state: &State) -> Next {
        let likely = Machine::from_state(&self.game.program, &likely_state(state));
        let is_settled =
            || matches!(likely.op(), Op::Choose(_) | Op::End) && Belief::of(state).is_one_part();
        if is_real(state) || is_settled() { likely.next() } else { Next::Chance(Draw::one(&[1])) }
    }

    fn apply(&self, state: &State, index: usize) -> Result<Step, Error> {
        if !is_real(state) {
            return Ok(self.after(state, index)?.1);
        }
        let mut machine = Machine::from_state(&self.game.program, &likely_state(state));
        let mut after = self.watcher.take(self.seen(state), &mut machine, index)?;
        let Step { state, gain } = step(machine, self.game.result_cell());
        after.extend(state);
        Ok(Step { state: after, gain })
    }

    fn worths(&self) -> Vec<Worth> {
        self.game.worths()
    }

    fn reduced(&self) -> Option<Rc<dyn Game>> {
        let believed = is_real(&self.start).then(|| self.game.again().and_then(Self::believed))?;
        Some(Rc::new(believed.ok()?))
    }

    fn folded(&self, state: &State) -> Result<Option<Vec<Branch>>, Error> {
        let (program, likely) = (&self.game.program, likely_state(state));
        if is_real(state) && state[0] > 0 {
            return Ok(None);
        }
        if !is_real(state) && !Belief::of(state).is_one_part() {
            return Ok(Some(Belief::of(state).split()));
        } else if !program.may_choose[likely[0] as usize]
            && let Some(mut branches) = self.game.folded(&likely)?
        {
            for Branch { step: Step { state: inner, .. }, .. } in &mut branches {
                match is_real(state) {
                    true => inner.insert(0, 0),
                    false => *inner = Belief::certain(inner),
                }
            }
            return Ok(Some(branches));
        } else if is_real(state) {
            return Ok(None);
        }
        let outcomes =
            if let Next::Chance(draw) = self.game.next(&likely) { draw.outcomes() } else { 1 };
        let ways = (0..outcomes).map(|index| self.after(state, index));
        let ways = ways.collect::<Result<Vec<_>, _>>()?;
        let (weights, _) =
            Fraction::over_common_denominator(&ways.iter().map(|it| &it.0).collect::<Vec<_>>());
        Ok(Some(
            weights
                .into_iter()
                .zip(ways)
                .map(|(weight, (_, step))| Branch { weight, step })
                .collect(),
        ))
    }

    fn seen(&self, state: &State) -> State {
        State::from_slice(&state[..=state[0] as usize])
    }

    fn program(&self) -> Option<&dyn Any> {
        is_real(&self.start).then_some(&self.game)
    }

    fn outcome(&self, end: &State) -> Outcome {
        self.game.outcome(&likely_state(end))
    }

    fn label(&self, state: &State, index: usize) -> Message {
        self.game.label(&likely_state(state), index)
    }

    fn situation(&self, state: &State) -> Message {
        Belief::of(state).situation(&self.game.program)
    }

    fn why_large(&self, state: &State) -> Option<Message> {
        self.game.why_large(&likely_state(state))
    }

    fn why_endless(&self, state: &State) -> Option<Message> {
        self.game.why_endless(&likely_state(state))
    }

    fn state_budget(&self) -> usize {
        self.game.state_budget()
    }
}
