//! The plays so far, and what each button does to them.

use super::events::{MOST_EVENTS, ending, narrated};
use crate::model::{Outcome, Setup, Tally};
use crate::rules::syntax::NET;
use crate::rules::{Table, Upcoming};
use crate::studies::design::Turn;
use crate::studies::theory::Trace;
use crate::t;
use crate::text::{Message, Unit};
use crate::web::designer::form;
use crate::web::engine::{self, fresh_seed};
use crate::web::ui;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

/// The plays of one set of rules.
#[derive(Default)]
pub struct Sitting {
    pub rules: Option<String>,
    pub history: Vec<usize>,
    /// `None` before the first move.
    pub table: Option<Table>,
    pub tally: Tally,
    /// Whether some of the tally was played unseen.
    pub has_simulated: bool,
    /// How many plays were begun on the screen.
    pub begun: usize,
    pub error: Option<Message>,
    is_waiting: bool,
}

#[derive(Clone, Copy)]
pub enum Action {
    Draw,
    Hurry,
    Choose(usize),
    /// So many whole plays, with the selected strategy making any choices.
    Simulate(u64),
}

/// Takes an action in the play under way, or in a new one if that is over.
pub fn actor(
    kept: &ui::Kept<Sitting>,
    setup: &Setup,
    is_over: bool,
    unit: Unit,
) -> Callback<Action> {
    let (kept, setup) = (kept.clone(), setup.clone());
    Callback::from(move |action| {
        if kept.get().rules != setup.rules {
            kept.edit(|sitting| {
                *sitting = Sitting { rules: setup.rules.clone(), ..Sitting::default() }
            });
        }
        if kept.get().is_waiting {
            return;
        }
        if let Action::Simulate(plays) = action {
            return spawn_local(simulate(kept.clone(), setup.with_result(NET), plays, unit));
        }
        let (mut history, seen) = match (is_over, &*kept.get()) {
            (false, Sitting { history, table: Some(table), .. }) => {
                (history.clone(), table.events.len())
            }
            _ => (Vec::new(), 0),
        };
        history.extend(if let Action::Choose(option) = action { Some(option) } else { None });
        let seed = (!matches!(action, Action::Choose(_))).then(fresh_seed);
        let turn =
            Turn { setup: setup.clone(), history, seed, hurry: matches!(action, Action::Hurry) };
        kept.edit(|sitting| sitting.is_waiting = true);
        let kept = kept.clone();
        spawn_local(async move {
            let (rules, answer) = (turn.setup.rules.clone(), engine::run(turn).await);
            kept.edit(|sitting| {
                if sitting.rules == rules {
                    sitting.settle(answer.map_err(|error| error.message()), seen, unit);
                }
            });
        });
    })
}

async fn simulate(kept: ui::Kept<Sitting>, setup: Setup, plays: u64, unit: Unit) {
    let rules = setup.rules.clone();
    let outcomes = engine::run(Trace { setup, seed: fresh_seed(), plays }).await;
    kept.edit(|sitting| match outcomes {
        _ if sitting.rules != rules => {}
        Err(error) => sitting.error = Some(error.message()),
        Ok(outcomes) => {
            sitting.tally.cut_off += outcomes.iter().filter(|it| it.is_none()).count() as u64;
            outcomes.into_iter().flatten().for_each(|outcome| sitting.tally.add(outcome, 1));
            sitting.has_simulated = true;
            let total = Message::Amount(sitting.tally.total().unwrap_or_default(), unit);
            ui::announce(&t!("design-so-far", count = sitting.tally.plays(), total = total));
        }
    });
}

impl Sitting {
    fn settle(&mut self, answer: Result<(Vec<usize>, Table), Message>, seen: usize, unit: Unit) {
        (self.is_waiting, self.error) = (false, answer.as_ref().err().cloned());
        let Ok((history, table)) = answer else { return };
        let news = table.events.iter().skip(seen).rev().take(MOST_EVENTS).rev();
        let mut said: Vec<_> = news.map(|event| narrated(event, unit).worded()).collect();
        if table.next == Upcoming::End {
            self.tally.add(Outcome::Number(table.net.clone()), 1);
            said.push(ending(&table, unit).worded());
        }
        ui::announce(&said.join(" "));
        self.begun += usize::from(seen == 0);
        (self.history, self.table) = (history, Some(table));
        // The button that was pressed may be gone.
        form::refocus(".design-table button");
    }
}
