//! Simulations of several setups, one after another.

use crate::model::{Error, Setup, Tally};
use crate::web::engine::{Background, fresh_seed, simulate};
use crate::web::{host, ui};
use crate::{msg, t};
use std::cell::RefCell;
use std::rc::Rc;
use yew::prelude::*;

const REDRAW_MS: f64 = 200.0;

#[derive(Default)]
struct State {
    /// What was run.
    setups: Vec<Setup>,
    /// Of the first setups, as each is finished.
    tallies: Vec<Tally>,
    seed: u64,
    work: Option<Background>,
    done: f64,
    drawn: f64,
    error: Option<Error>,
}

/// See [`use_trials`].
#[derive(Clone)]
pub struct Trials {
    setups: Vec<Setup>,
    state: Rc<RefCell<State>>,
    redraw: UseForceUpdateHandle,
}

/// What has been tallied is kept under `scope`, and shown while the setups are the same. Leaving,
/// or a change of setups, stops the trials.
#[hook]
pub fn use_trials(scope: &str, setups: Vec<Setup>) -> Trials {
    let trials =
        Trials { setups: setups.clone(), state: ui::kept(scope), redraw: use_force_update() };
    let state = trials.state.clone();
    use_effect_with(setups, move |_| move || state.borrow_mut().work = None);
    trials
}

impl Trials {
    fn is_current(&self) -> bool {
        self.state.borrow().setups == self.setups
    }

    pub fn tallies(&self) -> Vec<Tally> {
        if self.is_current() { self.state.borrow().tallies.clone() } else { Vec::new() }
    }

    /// One button, which starts `plays` plays of each setup or stops them.
    pub fn button(&self, label: String, plays: u64) -> Html {
        let (state, trials) = (self.state.borrow(), self.clone());
        match state.work {
            Some(_) if self.is_current() => {
                ui::button(t!("strategy-stop"), Callback::from(move |()| trials.end(None)))
            }
            _ => {
                let start = Callback::from(move |()| trials.start(plays));
                ui::primary(!self.setups.is_empty(), label, start)
            }
        }
    }

    /// Progress while they run; then what was run, and what went wrong.
    pub fn status(&self) -> Html {
        if !self.is_current() {
            return Html::default();
        }

        let state = self.state.borrow();
        let cut_off: u64 = state.tallies.iter().map(|tally| tally.cut_off).sum();
        html! {
            <>
                if state.work.is_some() {
                    { ui::progress(t!("strategy-simulating"), Some(state.done)) }
                } else if !state.tallies.is_empty() {
                    <p class="hint">{ summary(&state) }</p>
                }
                if cut_off > 0 { { ui::warning(&msg!("strategy-cut-off", count = cut_off)) } }
                if let Some(error) = &state.error { { ui::error(&error.message()) } }
            </>
        }
    }

    fn start(&self, plays: u64) {
        let (trials, seed) = (self.clone(), fresh_seed());
        let work = Background::spawn(async move {
            let outcome = trials.run(seed, plays).await;
            trials.end(outcome.err());
        });
        self.state.replace(State {
            setups: self.setups.clone(),
            seed,
            work: Some(work),
            ..State::default()
        });
        self.redraw.force_update();
    }

    async fn run(&self, seed: u64, plays: u64) -> Result<(), Error> {
        let setups = self.setups.clone();
        let count = setups.len() as f64;
        for (place, setup) in (0..).zip(setups) {
            let progress = |share| self.advance((place as f64 + share) / count);
            // With one seed for all, neighbouring targets would all err on the same side.
            let run = simulate(setup, seed.wrapping_add(place), plays, None, &progress).await?;
            self.state.borrow_mut().tallies.push(run.tally);
        }
        Ok(())
    }

    fn advance(&self, done: f64) {
        let mut state = self.state.borrow_mut();
        state.done = done;
        if host::now() - state.drawn >= REDRAW_MS {
            state.drawn = host::now();
            drop(state);
            self.redraw.force_update();
        }
    }

    fn end(&self, error: Option<Error>) {
        let mut state = self.state.borrow_mut();
        (state.work, state.error) = (None, error);
        ui::announce(&summary(&state));
        drop(state);
        self.redraw.force_update();
    }
}

fn summary(state: &State) -> String {
    let plays: u64 = state.tallies.iter().map(Tally::plays).sum();
    let (done, all, seed) = (state.tallies.len(), state.setups.len(), state.seed.to_string());
    t!("strategy-simulated", done = done, all = all, plays = plays, seed = seed)
}
