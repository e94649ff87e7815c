//! The plays so far, and what each button does to them.

use super::events::{Company, MOST_EVENTS, ending, narrated};
use crate::model::{OPTIMAL, ResultKind, Setup, Tally};
use crate::msg;
use crate::rules::syntax::NET;
use crate::rules::{Table, Upcoming};
use crate::studies::design::Turn;
use crate::studies::theory::Trace;
use crate::text::Message;
use crate::web::designer::form;
use crate::web::engine::{self, fresh_seed};
use crate::web::ui;
use std::collections::BTreeMap;
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

/// The plays of one set of rules.
#[derive(Default)]
pub struct Sitting {
    pub rules: Setup,
    pub history: Vec<usize>,
    /// `None` before the first move.
    pub table: Option<Table>,
    pub tally: Tally,
    /// The same plays by the strategy that was selected, since each has a theory of its own.
    pub by_strategy: BTreeMap<String, Plays>,
    /// How many plays were begun on the screen.
    pub begun: usize,
    pub error: Option<Message>,
    is_waiting: bool,
}

#[derive(Default)]
pub struct Plays {
    pub tally: Tally,
    /// Whether some of them were played unseen.
    pub has_simulated: bool,
}

pub fn strategy_of(setup: &Setup) -> String {
    setup.strategy.as_deref().unwrap_or(OPTIMAL).to_owned()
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
    (aim, company): (&ResultKind, Company),
) -> Callback<Action> {
    let (kept, setup, aim) = (kept.clone(), setup.clone(), aim.clone());
    Callback::from(move |action| {
        if !kept.get().rules.has_same_rules(&setup) {
            kept.edit(|sitting| *sitting = Sitting { rules: setup.clone(), ..Sitting::default() });
        }
        if kept.get().is_waiting {
            return;
        }
        if let Action::Simulate(plays) = action {
            return spawn_local(simulate(
                kept.clone(),
                setup.with_result(&aim.name),
                plays,
                company,
            ));
        }
        let (mut history, seen) = match (is_over, &*kept.get()) {
            (false, Sitting { history, table: Some(table), .. }) => {
                (history.clone(), table.events.len())
            }
            _ => (Vec::new(), 0),
        };
        history.extend(if let Action::Choose(option) = action { Some(option) } else { None });
        let seed = (!matches!(action, Action::Choose(_))).then(fresh_seed);
        let turn = Turn {
            setup: setup.clone(),
            history,
            seed,
            hurry: matches!(action, Action::Hurry),
            people: company.people,
        };
        kept.edit(|sitting| sitting.is_waiting = true);
        let (kept, aim) = (kept.clone(), aim.clone());
        spawn_local(async move {
            let (setup, answer) = (turn.setup.clone(), engine::run(turn).await);
            kept.edit(|sitting| {
                if sitting.rules.has_same_rules(&setup) {
                    sitting.settle(
                        answer.map_err(|error| error.message()),
                        strategy_of(&setup),
                        seen,
                        (&aim, company),
                    );
                }
            });
        });
    })
}

async fn simulate(kept: ui::Kept<Sitting>, setup: Setup, plays: u64, company: Company) {
    let (rules, strategy) = (setup.clone(), strategy_of(&setup));
    let outcomes = engine::run(Trace { setup, seed: fresh_seed(), plays }).await;
    kept.edit(|sitting| match outcomes {
        _ if !sitting.rules.has_same_rules(&rules) => {}
        Err(error) => sitting.error = Some(error.message()),
        Ok(outcomes) => {
            let plays = sitting.by_strategy.entry(strategy).or_default();
            plays.has_simulated = true;
            for tally in [&mut plays.tally, &mut sitting.tally] {
                tally.cut_off += outcomes.iter().filter(|it| it.is_none()).count() as u64;
                outcomes.iter().flatten().for_each(|outcome| tally.add(outcome.clone(), 1));
            }
            let total = Message::Amount(sitting.tally.total().unwrap_or_default(), company.unit);
            let said = if rules.result.as_deref() == Some(NET) {
                msg!("design-so-far")
            } else {
                msg!("design-mean-so-far")
            };
            let mean = sitting.tally.mean().unwrap_or_default();
            ui::announce(
                &said
                    .with("count", sitting.tally.plays().into())
                    .with("total", total)
                    .with("mean", mean.into())
                    .worded(),
            );
        }
    });
}

impl Sitting {
    fn settle(
        &mut self,
        answer: Result<(Vec<usize>, Table), Message>,
        strategy: String,
        seen: usize,
        (aim, company): (&ResultKind, Company),
    ) {
        (self.is_waiting, self.error) = (false, answer.as_ref().err().cloned());
        let Ok((history, table)) = answer else { return };
        let news = table.events.iter().skip(seen).rev().take(MOST_EVENTS).rev();
        let mut said: Vec<_> = news.map(|event| narrated(event, company).worded()).collect();
        if table.next == Upcoming::End {
            for tally in [&mut self.by_strategy.entry(strategy).or_default().tally, &mut self.tally]
            {
                tally.add(table.result.clone(), 1);
            }
            said.push(ending(&table, aim, company).worded());
        }
        ui::announce(&said.join(" "));
        self.begun += usize::from(seen == 0);
        (self.history, self.table) = (history, Some(table));
        // The button that was pressed may be gone.
        form::refocus(".design-table button");
    }
}
