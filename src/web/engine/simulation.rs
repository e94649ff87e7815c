//! A simulation shared among the workers.

use super::ticket::Ticket;
use super::{Background, pool};
use crate::{host, ui};
use chancelab_core::model::{Error, Setup};
use jobs::{Batch, Run, wire};
use std::cell::RefCell;
use std::future::poll_fn;
use std::rc::Rc;
use std::task::Poll;
use work::link::LinkedRun;
use yew::prelude::*;

/// The time between redraws, during which the page is free to hand out batches.
const REDRAW_MS: f64 = 120.0;

/// A whole run, on every core unless `workers` says otherwise. Dropping the future cancels it.
pub async fn simulate(
    setup: Setup,
    seed: u64,
    plays: u64,
    workers: Option<usize>,
    on_progress: &dyn Fn(f64),
) -> Result<Run, Error> {
    let workers = workers.unwrap_or_else(pool::cores).min(pool::most_workers());
    let run = RefCell::new(Run::new(setup, seed, plays, workers));
    share_out(&run, workers, &mut || on_progress(run.borrow().progress())).await?;
    Ok(run.into_inner())
}

async fn share_out(
    run: &RefCell<Run>,
    workers: usize,
    on_batch: &mut dyn FnMut(),
) -> Result<(), Error> {
    let mut dealt: Vec<(Ticket, Batch, f64)> = Vec::new();
    let deal = |dealt: &mut Vec<_>| {
        while dealt.len() < workers
            && let Some(batch) = run.borrow_mut().next_batch()
        {
            dealt.push((Ticket::of(&batch), batch, host::now()));
        }
    };
    deal(&mut dealt);
    while !dealt.is_empty() {
        let (place, answer) = poll_fn(|context| {
            let polls = dealt.iter().enumerate();
            let mut polls = polls
                .map(|(place, (ticket, ..))| ticket.poll(context).map(|answer| (place, answer)));
            polls.find(Poll::is_ready).unwrap_or(Poll::Pending)
        })
        .await;
        let (_, batch, began) = dealt.remove(place);
        run.borrow_mut().accept(&batch, wire::read::<Batch>(&answer?)?, host::now() - began);
        // The worker gets its next batch before the page spends any time drawing.
        deal(&mut dealt);
        on_batch();
    }
    Ok(())
}

/// The latest simulation that the page has shown of a game, if it is of this setup.
pub fn last_run(scope: &str, setup: &Setup) -> Option<LinkedRun> {
    let shown =
        ui::kept::<State>(scope).borrow().shown.clone().filter(|run| run.setup == *setup)?;
    Some(LinkedRun { seed: shown.seed, plays: shown.tally.plays() })
}

#[derive(Default)]
struct State {
    setup: Setup,
    work: Option<(Background, Rc<RefCell<Run>>)>,
    shown: Option<Rc<Run>>,
    error: Option<Error>,
}

impl State {
    /// Shows what has been tallied so far, which its seed and count reproduce.
    fn show(&mut self) {
        let Some(run) = self.work.as_ref().map(|(_, run)| run.borrow()) else { return };
        if run.tally.plays() > 0 {
            self.shown = Some(Rc::new(run.clone()));
        }
    }

    fn end(&mut self, error: Option<Error>) {
        self.show();
        (self.work, self.error) = (None, error);
    }
}

/// See [`use_simulation`].
#[derive(Clone)]
pub struct Simulator {
    state: Rc<RefCell<State>>,
    redraw: UseForceUpdateHandle,
}

/// Simulations of a setup, with checkpoints to chart. What has been tallied is kept under `scope`;
/// leaving, or a change of setup, stops a run.
#[hook]
pub fn use_simulation(scope: &str, setup: &Setup) -> Simulator {
    let simulator = Simulator { state: ui::kept(scope), redraw: use_force_update() };
    if let state = &mut *simulator.state.borrow_mut()
        && state.setup != *setup
    {
        state.end(None);
        state.setup = setup.clone();
    }
    let state = simulator.state.clone();
    use_effect_with(scope.to_owned(), move |_| move || state.borrow_mut().end(None));
    simulator
}

impl Simulator {
    pub fn start(&self, seed: u64, plays: u64) {
        let (setup, workers) = (self.state.borrow().setup.clone(), pool::cores());
        let run = Rc::new(RefCell::new(Run::new(setup, seed, plays, workers).charted()));
        let (simulator, shared) = (self.clone(), run.clone());
        let work = Background::spawn(async move {
            let mut drawn = host::now();
            let mut on_batch = || {
                if host::now() - drawn >= REDRAW_MS {
                    simulator.edit(State::show);
                    drawn = host::now();
                }
            };
            let outcome = share_out(&shared, workers, &mut on_batch).await;
            simulator.edit(|state| state.end(outcome.err()));
        });
        self.edit(|state| (state.work, state.shown, state.error) = (Some((work, run)), None, None));
    }

    /// Keeps what has been tallied.
    pub fn stop(&self) {
        self.edit(|state| state.end(None));
    }

    pub fn running(&self) -> bool {
        self.state.borrow().work.is_some()
    }

    /// The run under way, or the last one. Its tally always holds at least one play.
    pub fn latest(&self) -> Option<Rc<Run>> {
        let state = self.state.borrow();
        state.shown.clone().filter(|run| run.setup == state.setup)
    }

    pub fn error(&self) -> Option<Error> {
        self.state.borrow().error.clone()
    }

    fn edit(&self, change: impl FnOnce(&mut State)) {
        change(&mut self.state.borrow_mut());
        self.redraw.force_update();
    }
}
