//! Where exact analysis cannot reach, or has not yet, a simulation stands in for the theory.

use super::recent::{Key, Recent};
use super::{Engine, Task};
use chancelab_core::model::{Episode, Error, Outcome, Row, Setup, Tally, Theory, haste};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Z_95, joined};
use serde::Serialize;
use solve::exact::seat_best;
use solve::simulate::{Simulator, blocks_for};
use std::cell::RefCell;
use std::rc::Rc;

const SEED: u64 = 1;
/// Fewer give no estimate.
pub const FEWEST_PLAYS: u64 = 100;
/// The plays, and the milliseconds past which a slow game makes do with a tenth of them.
const FIRST_LOOK: (u64, f64) = (10_000, 700.0);
const IN_FULL: (u64, f64) = (100_000, 4_000.0);

pub struct Estimator {
    /// What the task under way has estimated. `None` if it may not.
    made: RefCell<Option<Vec<Made>>>,
    /// In full, and in a first look.
    known: [Recent<Rc<Theory>, 8>; 2],
    /// Of the task that was last performed.
    label: Option<Message>,
    clock: fn() -> f64,
    on_early_answer: Box<dyn Fn(Vec<u8>)>,
}

struct Made {
    theory: Rc<Theory>,
    /// The result whose mean it gives, if that is of interest.
    result: Option<Message>,
    cause: Message,
}

impl Default for Estimator {
    fn default() -> Self {
        let (made, known, label) = Default::default();
        Self { made, known, label, clock: || 0.0, on_early_answer: Box::new(drop) }
    }
}

/// What some work gives when it may estimate.
pub struct Attempt<T> {
    pub answer: T,
    /// Says what was estimated, and how closely.
    pub estimate: Option<Message>,
    /// False if more time might give another answer.
    pub is_final: bool,
}

impl Engine {
    /// For a worker: a clock in milliseconds, and a way to send the page an answer that is not final.
    pub fn showing(mut self, clock: fn() -> f64, send: impl Fn(Vec<u8>) + 'static) -> Self {
        (self.estimator.clock, self.estimator.on_early_answer) = (clock, Box::new(send));
        self
    }

    pub fn milliseconds(&self) -> f64 {
        (self.estimator.clock)()
    }

    /// Sends the page what the task under way has so far.
    pub fn show<T: Serialize>(&self, so_far: &T, estimate: Option<&Message>) {
        let early = (Ok::<_, Error>(so_far), estimate);
        (self.estimator.on_early_answer)(postcard::to_allocvec(&early).unwrap_or_default());
    }

    /// Runs a task as the page wants it, with estimates if it takes them.
    pub fn perform<T: Task>(&mut self, task: T) -> Result<T::Output, Error> {
        if !T::ESTIMATES {
            return task.run(self);
        }
        let mut attempt =
            haste::first_look(|| self.attempt(&mut |engine| task.clone().run(engine)));
        if !attempt.is_final {
            attempt.answer.iter().for_each(|early| self.show(early, attempt.estimate.as_ref()));
            attempt = self.attempt(&mut |engine| task.clone().run(engine));
        }
        self.estimator.label = attempt.estimate;
        attempt.answer
    }

    /// Says what the task that was just performed estimated, and how closely.
    pub fn take_estimate(&mut self) -> Option<Message> {
        self.estimator.label.take()
    }

    pub fn attempt<T>(&mut self, work: &mut dyn FnMut(&mut Self) -> T) -> Attempt<T> {
        self.estimator.made.replace(Some(Vec::new()));
        let (answer, is_final) = haste::unhurried(|| work(self));
        // It may hold a refusal of best play.
        self.simulator.take_if(|_| !is_final);
        let made = self.estimator.made.take().unwrap_or_default();
        Attempt { answer, estimate: label(&made, is_final), is_final }
    }

    /// In a task that takes estimates, this is simulated if the game is too large.
    pub fn theory_or_estimate(&self, setup: &Setup) -> Result<Rc<Theory>, Error> {
        let refusal = match self.theory(setup) {
            Err(refusal) if self.may_estimate(&refusal) => refusal,
            theory => return theory,
        };
        let (key, asked) = (Key::of(setup), games::asked(setup)?);
        let theory =
            self.estimator.known[usize::from(haste::is_first_look())].get_or(&key, || {
                let episode = asked
                    .as_ref()
                    .map_or_else(|| games::episode(setup), |it| Ok(it.episode.clone()))?;
                let seated = match self.solutions.get(&key) {
                    Some(Ok(best)) => seat_best(&episode, Some(best)),
                    Some(Err(_)) => episode,
                    None => with_best_play(&episode),
                };
                let read = |end: Outcome| match &asked {
                    Some(asked) => asked.answer(&end).map(Outcome::if_met),
                    None => Ok(Some(end)),
                };
                self.simulated(seated, &read).map(Rc::new).ok_or_else(|| refusal.clone())
            })?;
        let result = games::result_of(setup).ok().map(|result| result.label);
        self.note(&theory, result, &refusal);
        Ok(theory)
    }

    /// Of another episode of the setup's game. If its net is out of reach, this gets only a moment.
    pub fn theory_beside(&self, setup: &Setup, episode: &Episode) -> Result<Theory, Error> {
        match self.theories.get(&Key::of(&setup.with_result("net"))) {
            Some(Err(Error::TooLarge(_))) => haste::first_look(|| self.theory_of(episode)),
            _ => self.theory_of(episode),
        }
    }

    /// What stands in for a theory that was refused, if anything may.
    pub fn estimate_of(&self, episode: &Episode, refusal: Error) -> Result<Theory, Error> {
        let simulated = || self.simulated(with_best_play(episode), &|end| Ok(Some(end)));
        let Some(theory) = self.may_estimate(&refusal).then(simulated).flatten() else {
            return Err(refusal);
        };
        self.note(&Rc::new(theory.clone()), None, &refusal);
        Ok(theory)
    }

    fn may_estimate(&self, refusal: &Error) -> bool {
        matches!(refusal, Error::TooLarge(_)) && self.estimator.made.borrow().is_some()
    }

    fn note(&self, theory: &Rc<Theory>, result: Option<Message>, refusal: &Error) {
        let made = Made { theory: theory.clone(), result, cause: refusal.cause().clone() };
        self.estimator.made.borrow_mut().get_or_insert_default().push(made);
    }

    /// `None` where a simulation would not tell either. `read` leaves out the plays that fail a condition.
    fn simulated(
        &self,
        episode: Episode,
        read: &dyn Fn(Outcome) -> Result<Option<Outcome>, Error>,
    ) -> Option<Theory> {
        let (most, millis) = if haste::is_first_look() { FIRST_LOOK } else { IN_FULL };
        let (has_tail, mut simulator) = (episode.game.tail().is_some(), Simulator::new(episode));
        let mut plays = 1;
        let ends = loop {
            let began = self.milliseconds();
            simulator.prepare(plays).ok()?;
            let ends = simulator.tally(SEED, plays, 0..blocks_for(plays)).ok()?.whole().ok()?;
            let is_slow = 10.0 * (self.milliseconds() - began) > millis;
            if plays == most || is_slow && plays >= FEWEST_PLAYS {
                break ends;
            }
            plays *= 10;
        };
        let mut tally = Tally::default();
        for (end, count) in ends.counts {
            read(end).ok()?.into_iter().for_each(|outcome| tally.add(outcome, count));
        }
        let is_telling = tally.plays() >= FEWEST_PLAYS && !(has_tail && rests_on_a_few(&tally));
        // More plays are to come, even where analysis has had its say.
        haste::note_shortcut();
        is_telling.then(|| as_theory(tally))
    }
}

/// Best play for the result itself is its theory, which has been refused. For another, it may be had.
fn with_best_play(episode: &Episode) -> Episode {
    if episode.criterion.is_some() { seat_best(episode, None) } else { episode.clone() }
}

/// Whether a few plays make most of the spread, as where the mean is infinite. No interval holds then.
fn rests_on_a_few(tally: &Tally) -> bool {
    const FEW: usize = 10;
    /// A rare prize of a fixed size is no sign of that.
    const FEWEST_SIZES: usize = 5;
    let Some((mean, deviation)) = tally.mean().zip(tally.standard_deviation()) else {
        return false;
    };
    let square = |outcome: &Outcome| (outcome.value().map_or(0.0, |it| it.to_f64()) - mean).powi(2);
    let each = tally.counts.iter().map(|(end, &count)| vec![square(end); FEW.min(count as usize)]);
    let mut squares: Vec<_> = each.flatten().collect();
    squares.sort_by(|one, other| other.total_cmp(one));
    let largest: f64 = squares.iter().take(FEW).sum();
    tally.counts.len() >= FEWEST_SIZES && largest > 0.7 * deviation.powi(2) * tally.plays() as f64
}

fn as_theory(tally: Tally) -> Theory {
    let plays = tally.plays();
    let row = |(outcome, count)| Row { outcome, probability: (count as f64 / plays as f64).into() };
    Theory {
        mean: tally.mean().map(Into::into),
        variance: tally.standard_deviation().map(|deviation| deviation.powi(2).into()),
        rows: tally.counts.into_iter().map(row).collect(),
        tail: 0.0,
        tolerance: Some(chance_margin(plays)),
        simulated: Some(plays),
    }
}

/// The widest that any probability's is.
fn chance_margin(plays: u64) -> f64 {
    Z_95 * 0.5 / (plays as f64).sqrt()
}

/// Why a designed game is too large, without the way out that follows it.
pub fn bare_cause(refusal: &Message) -> Option<&Message> {
    let Message::Joined(parts) = refusal else { return None };
    let ways_out = [msg!("rules-or-simulate"), msg!("rules-or-a-strategy")];
    parts.first().filter(|_| parts.last().is_some_and(|last| ways_out.contains(last)))
}

fn label(made: &[Made], is_final: bool) -> Option<Message> {
    let plays = made.iter().filter_map(|it| it.theory.simulated).min()?;
    let lead = match is_final {
        true => msg!("estimate-final", plays = plays, seed = SEED),
        false => msg!("estimate-first", plays = plays),
    };
    let mean = made.iter().find_map(|Made { theory, result, .. }| {
        let (mean, margin) = (theory.average(), theory.margin(Z_95)?);
        let places = (1.0 - margin.log10().floor()).clamp(0.0, 6.0) as u8;
        let [low, high] = [mean - margin, mean + margin].map(|end| Message::decimal(end, places));
        Some(msg!("estimate-mean", result = result.as_ref()?, low = low, high = high))
    });
    let chances =
        msg!("estimate-chances", margin = Message::decimal(100.0 * chance_margin(plays), 1));
    let cause = bare_cause(&made[0].cause).filter(|_| is_final && made[0].result.is_some());
    let cause = cause.cloned().map(Message::advice);
    Some(joined([Some(lead), mean, Some(chances), cause].into_iter().flatten(), " "))
}
