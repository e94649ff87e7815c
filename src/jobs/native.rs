//! Running a job on this machine's threads.

use super::{Failure, Finding, Job, Reply, Request, Run, Simulation};
use chancelab_core::model::Error;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Instant;
use studies::engine::{Engine, Task};
use studies::lab::{Share, Vary};

/// Does the job, using every core for a sweep, and for a simulation unless the request says otherwise.
pub fn run(request: &Request) -> Result<Reply, Failure> {
    Ok(Reply(find(request.0.clone(), &|_| ())?.to_value()))
}

/// `on_progress` hears the share of a simulation that is done.
pub fn find(job: Job, on_progress: &(dyn Fn(f64) + Sync)) -> Result<Finding, Error> {
    let engine = &mut Engine::default();
    match job {
        Job::Exact(task) => task.run(engine).map(Finding::Exact),
        Job::Solve(task) => {
            task.run(engine).map(|(theory, policy)| Finding::Solved(theory, policy))
        }
        Job::Simulate(simulation) => simulate(simulation, on_progress).and_then(Finding::of_run),
        Job::Compare(task) => task.run(engine).map(Finding::Compared),
        Job::Formula(task) => task.run(engine).map(Finding::Derived),
        Job::Sweep(task) => shared(task).run(engine).map(Finding::Swept),
    }
}

fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// What a share fails to find is left for the sweep itself.
fn shared(mut sweep: Vary) -> Vary {
    thread::scope(|scope| {
        let start = |share: Share| scope.spawn(|| share.run(&mut Engine::default()));
        for thread in sweep.shares(cores()).into_iter().map(start).collect::<Vec<_>>() {
            sweep.known.extend(thread.join().into_iter().flatten().flatten());
        }
    });
    sweep
}

fn simulate(simulation: Simulation, on_progress: &(dyn Fn(f64) + Sync)) -> Result<Run, Error> {
    let workers = simulation.workers.unwrap_or_else(cores);
    let run = Run::new(simulation.setup, simulation.seed, simulation.plays, workers);
    let shared = Mutex::new(Ok(run));
    thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(|| work(&shared, on_progress));
        }
    });
    shared.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// Takes batches until none is left, or any worker has failed.
fn work(shared: &Mutex<Result<Run, Error>>, on_progress: &(dyn Fn(f64) + Sync)) {
    let lock = || -> MutexGuard<_> { shared.lock().unwrap_or_else(PoisonError::into_inner) };
    let next_batch = || lock().as_mut().ok()?.next_batch();
    let mut engine = Engine::default();
    while let Some(batch) = next_batch() {
        let began = Instant::now();
        let tally = batch.clone().run(&mut engine);
        let mut shared = lock();
        match (shared.as_mut(), tally) {
            (Ok(run), Ok(tally)) => {
                run.accept(&batch, tally, began.elapsed().as_secs_f64() * 1e3);
                on_progress(run.progress());
            }
            (Ok(_), Err(error)) => *shared = Err(error),
            (Err(_), _) => {}
        }
    }
}
