use super::Policy;
use super::estimate::Estimator;
use super::recent::{Key, Recent};
use chancelab_core::math::Quantity;
use chancelab_core::model::{
    Aim, Counters, Episode, Error, OPTIMAL, Outcome, Setup, Tally, Theory,
};
use chancelab_core::msg;
use games::Asked;
use solve::exact::{self, Solution};
use solve::simulate::{Simulator, blocks_for};
use std::ops::Range;
use std::rc::Rc;

const MOST_TRACED: u64 = 100_000;
/// Solutions that hold more together are forgotten as soon as another analysis turns out large.
const MOST_BYTES_ASIDE: usize = 80_000_000;

/// Analysis and simulation of any setup, remembering the last few so that related tasks are quick.
pub struct Engine {
    pub(super) theories: Recent<Rc<Theory>, 16>,
    pub(super) solutions: Recent<Rc<Solution>, 3>,
    stakes: Recent<Option<Quantity>, 4>,
    pub(super) estimator: Estimator,
    pub(super) simulator: Option<(Setup, Simulator, Option<Asked>)>,
    on_progress: Box<dyn Fn(f64)>,
}

impl Default for Engine {
    fn default() -> Self {
        Self::with_progress(|_| ())
    }
}

impl Engine {
    /// `on_progress` hears a rough share of the current task that is done.
    pub fn with_progress(on_progress: impl Fn(f64) + 'static) -> Self {
        let (theories, solutions, stakes, estimator) = Default::default();
        let on_progress = Box::new(on_progress);
        Self { theories, solutions, stakes, estimator, simulator: None, on_progress }
    }

    pub fn progress(&self, share: f64) {
        (self.on_progress)(share);
    }

    /// The same for a new analysis, which reports only once it is large.
    fn make_room(&self, share: f64) {
        self.drop_large();
        self.progress(share);
    }

    fn drop_large(&self) {
        let mut bytes = 0;
        self.solutions.forget(|solution| {
            bytes += solution.bytes();
            bytes > MOST_BYTES_ASIDE
        });
    }

    /// The distribution, mean and variance, in fractions where they stay small.
    pub fn theory(&self, setup: &Setup) -> Result<Rc<Theory>, Error> {
        let key = Key::of(setup);
        self.theories.get_or(&key, || {
            Ok(Rc::new(match games::asked(setup)? {
                Some(asked) => self.answer(setup, &asked)?,
                None => {
                    let episode = games::episode(setup)?;
                    self.solution_of(&key, &episode)?.theory(&episode, &self.on_progress)?
                }
            }))
        })
    }

    fn answer(&self, setup: &Setup, asked: &Asked) -> Result<Theory, Error> {
        if !asked.needs_reading(setup) {
            return self.theory_of(&asked.episode);
        }
        let read = |end: &Outcome| asked.answer(end).map(Outcome::if_met);
        match (
            exact::theory_given(&asked.episode, &read, &|share| self.make_room(share)),
            setup.question().1,
        ) {
            (Err(Error::TooLarge(cause)), Some(typed)) => {
                Err(Error::TooLarge(msg!("question-fault", typed = typed, cause = cause)))
            }
            (theory, _) => theory?.ok_or_else(|| setup.impossible()),
        }
    }

    /// The joint distribution of the result and the net, as `Outcome::Paired` rows.
    pub fn theory_with_net(&mut self, setup: &Setup) -> Result<Theory, Error> {
        self.theory_of(&games::episode_with(setup, |question| question.with_net = true)?)
    }

    pub fn theory_of(&self, episode: &Episode) -> Result<Theory, Error> {
        exact::theory(episode, &|share| self.make_room(share))
    }

    /// The mean alone, in floats: far quicker, for sweeps.
    pub fn mean(&self, setup: &Setup) -> Result<f64, Error> {
        if let Some(theory) = self.theories.get(&Key::of(setup)).and_then(Result::ok) {
            return Ok(theory.mean.as_ref().ok_or_else(exact::no_mean)?.float);
        }
        match games::asked(setup)? {
            Some(asked) if asked.needs_reading(setup) => {
                Ok(self.answer(setup, &asked)?.mean.ok_or_else(exact::no_mean)?.float)
            }
            Some(asked) => self.mean_of(&asked.episode),
            None => self.mean_of(&games::episode(setup)?),
        }
    }

    pub fn mean_of(&self, episode: &Episode) -> Result<f64, Error> {
        exact::mean_watched(episode, &|_| self.drop_large())
    }

    /// `None` for a game that has no stake.
    pub fn expected_stake(&self, setup: &Setup) -> Result<Option<Quantity>, Error> {
        let episode = || games::define(setup)?.stake(setup.strategy.as_deref());
        let mean = |episode: Episode| Ok(self.theory_beside(setup, &episode)?.mean);
        let key = Key::of(&Setup { result: None, ..setup.clone() });
        self.stakes.get_or(&key, || episode()?.map_or(Ok(None), mean)).or_else(|refusal| {
            let Some(episode) = episode()? else { return Err(refusal) };
            Ok(self.estimate_of(&episode, refusal)?.mean)
        })
    }

    /// Best play for the setup's open seats.
    pub fn solution(&self, setup: &Setup) -> Result<Rc<Solution>, Error> {
        self.solution_of(&Key::of(setup), &games::episode(setup)?)
    }

    /// The same, if it has been found already.
    pub fn known_solution(&self, setup: &Setup) -> Option<Rc<Solution>> {
        self.solutions.get(&Key::of(setup))?.ok()
    }

    fn solution_of(&self, key: &Key, episode: &Episode) -> Result<Rc<Solution>, Error> {
        let solve = || exact::solve(episode, &|share| self.make_room(share));
        let solution = self.solutions.get_or(key, solve);
        self.solutions.forget(|solution| !solution.has_choices());
        solution
    }

    pub fn solve(&self, setup: &Setup, aim: Aim) -> Result<(Theory, Policy), Error> {
        let episode = games::episode_with(setup, |question| question.solve = Some(aim))?;
        let (best, own) = (setup.with_strategy(OPTIMAL), setup.without_choices());
        // A designed game's best play for its own aim is what its theory takes for granted.
        let is_usual = setup.rules.is_some()
            && games::result_of(&own)?.aim == aim
            && Key::of(&best) == Key::of(&own);
        let (solution, theory) = if is_usual {
            (self.solution_of(&Key::of(&own), &episode)?, Theory::clone(&*self.theory(&own)?))
        } else {
            let solution = exact::solve(&episode, &|share| self.make_room(share))?;
            (solution.clone(), solution.theory(&episode, &self.on_progress)?)
        };
        if theory.mean.is_none() {
            return Err(exact::no_mean());
        }
        Ok((theory, Policy::of(&solution, episode.game.as_ref())))
    }

    /// A whole run in this worker. It has the same tallies as when it is shared among several.
    pub fn simulate(&mut self, setup: &Setup, seed: u64, plays: u64) -> Result<Tally, Error> {
        self.tally(setup, seed, plays, 0..blocks_for(plays))
    }

    /// Some blocks of a run. With a condition, each outcome is paired with whether that was met.
    pub fn tally(
        &mut self,
        setup: &Setup,
        seed: u64,
        plays: u64,
        blocks: Range<u64>,
    ) -> Result<Tally, Error> {
        let mut tally = self.simulator(setup, plays)?.tally(seed, plays, blocks)?;
        if let Some((_, _, Some(asked))) = &self.simulator {
            for (end, count) in std::mem::take(&mut tally.counts) {
                tally.add(asked.answer(&end)?, count);
            }
        }
        Ok(tally)
    }

    /// How many plays ended with each set of counters.
    pub fn simulate_counters(
        &self,
        episode: &Episode,
        seed: u64,
        plays: u64,
    ) -> Result<Vec<(Counters, u64)>, Error> {
        const PARTS: u64 = 20;
        let mut simulator = Simulator::new(exact::seat_best(episode, None));
        simulator.prepare(plays)?;
        let (blocks, mut counted) = (blocks_for(plays), Vec::new());
        for part in 0..PARTS {
            let blocks = blocks * part / PARTS..blocks * (part + 1) / PARTS;
            counted.extend(simulator.counters(seed, plays, blocks)?);
            self.progress((part + 1) as f64 / PARTS as f64);
        }
        Ok(counted)
    }

    /// The first plays of a run, one by one; `None` is a play that was cut off.
    pub fn trace(
        &mut self,
        setup: &Setup,
        seed: u64,
        plays: u64,
    ) -> Result<Vec<Option<Outcome>>, Error> {
        if plays > MOST_TRACED {
            return Err(Error::field("plays", msg!("job-trace-too-long", most = MOST_TRACED)));
        }
        games::result_of(setup)?;
        self.simulator(setup, plays)?.trace(seed, plays)
    }

    pub fn simulator(&mut self, setup: &Setup, plays: u64) -> Result<&mut Simulator, Error> {
        let kept = match self.simulator.take() {
            Some(kept) if kept.0 == *setup => kept,
            _ => {
                let asked = games::asked(setup)?;
                let episode = asked
                    .as_ref()
                    .map_or_else(|| games::episode(setup), |it| Ok(it.episode.clone()))?;
                let best = self.known_solution(setup);
                (setup.clone(), Simulator::new(exact::seat_best(&episode, best)), asked)
            }
        };
        let (_, simulator, _) = self.simulator.insert(kept);
        simulator.prepare(plays)?;
        Ok(simulator)
    }
}
