//! The plays so far, and what each button does to them.

use super::events::{Company, MOST_EVENTS, ending, narrated};
use crate::designer::form;
use crate::engine::{self, fresh_seed};
use crate::ui;
use chancelab_core::math::Fraction;
use chancelab_core::model::{OPTIMAL, Outcome, ResultKind, Setup, Tally};
use chancelab_core::msg;
use chancelab_core::text::Message;
use language::prose;
use language::syntax::NET;
use machine::{Table, Upcoming};
use std::collections::BTreeMap;
use studies::design::{Turn, Unseen};
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

/// The plays of one set of rules.
#[derive(Default)]
pub struct Sitting {
    pub rules: Setup,
    pub history: Vec<u32>,
    /// `None` before the first move.
    pub table: Option<Table>,
    /// Of the game's aim.
    pub tally: Tally,
    /// The same plays by the strategy that was selected, since each has a theory of its own.
    pub by_strategy: BTreeMap<String, Plays>,
    /// How many plays were begun on the screen.
    pub begun: usize,
    /// The play's events, and its rows of pegs, before the last press.
    pub seen: usize,
    pub hopped: usize,
    pub error: Option<Message>,
    /// All the luck of the play under way, however it is watched.
    seed: u64,
    is_waiting: bool,
}

#[derive(Default)]
pub struct Plays {
    /// Of the result that is charted.
    pub tally: Tally,
    /// Whether some of them were played unseen.
    pub has_simulated: bool,
}

#[derive(Clone)]
pub struct Game {
    pub setup: Setup,
    pub aim: ResultKind,
    /// The aim's name, or that of a pegboard's total.
    pub charted: String,
    pub company: Company,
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
pub fn actor(kept: &ui::Kept<Sitting>, game: Game, is_over: bool) -> Callback<Action> {
    let kept = kept.clone();
    Callback::from(move |action| {
        let (kept, game) = (kept.clone(), game.clone());
        if !kept.get().rules.has_same_rules(&game.setup) {
            kept.edit(|sitting| {
                *sitting = Sitting { rules: game.setup.clone(), ..Sitting::default() }
            });
        }
        if kept.get().is_waiting {
            return;
        }
        if let Action::Simulate(plays) = action {
            return spawn_local(simulate(kept, game, plays));
        }
        let is_new = is_over || kept.get().table.is_none();
        let (mut history, seed) = match &*kept.get() {
            _ if is_new => (Vec::new(), fresh_seed()),
            sitting => (sitting.history.clone(), sitting.seed),
        };
        history.extend(if let Action::Choose(option) = action {
            Some(option as u32)
        } else {
            None
        });
        let turn = Turn {
            setup: game.setup.clone(),
            path: history,
            seed: (!matches!(action, Action::Choose(_))).then_some(seed),
            hurry: matches!(action, Action::Hurry),
            people: game.company.people,
        };
        // Nothing on the screen changes yet, so this needs no redrawing.
        kept.edit_unseen(|sitting| (sitting.is_waiting, sitting.seed) = (true, seed));
        spawn_local(async move {
            let answer = engine::run(turn).await.map_err(|error| error.message());

            kept.edit(|sitting| {
                if sitting.rules.has_same_rules(&game.setup) {
                    sitting.settle(answer, &game, is_new);
                }
            });
        });
    })
}

async fn simulate(kept: ui::Kept<Sitting>, game: Game, plays: u64) {
    let setup = game.setup.with_result(&game.charted);
    let played = engine::run(Unseen { setup, seed: fresh_seed(), plays }).await;
    kept.edit(|sitting| match played {
        _ if !sitting.rules.has_same_rules(&game.setup) => {}
        Err(error) => sitting.error = Some(error.message()),
        Ok(played) => {
            let plays = sitting.by_strategy.entry(strategy_of(&game.setup)).or_default();
            plays.has_simulated = true;
            plays.tally.cut_off += played.cut_off;
            sitting.tally.cut_off += played.cut_off;
            for (outcome, count) in played.counts {
                let (charted, aim) = match outcome {
                    Outcome::WithNet(it, net) if game.aim.name == NET => {
                        (*it, Outcome::Number(net))
                    }
                    Outcome::WithNet(it, _) => (Outcome::clone(&it), *it),
                    _ => (outcome.clone(), outcome),
                };
                plays.tally.add(charted, count);
                sitting.tally.add(aim, count);
            }
            let total =
                Message::Amount(sitting.tally.total().unwrap_or_default(), game.company.unit);
            let said = if game.aim.name == NET {
                msg!("design-so-far")
            } else {
                msg!("design-mean-so-far")
            };
            let said = said.with("count", sitting.tally.plays().into()).with("total", total);
            ui::announce(
                &said.with("mean", sitting.tally.mean().unwrap_or_default().into()).worded(),
            );
        }
    });
}

impl Sitting {
    fn settle(&mut self, answer: Result<(Vec<u32>, Table), Message>, game: &Game, is_new: bool) {
        (self.is_waiting, self.error) = (false, answer.as_ref().err().cloned());
        let Ok((history, table)) = answer else { return };
        let before = self.table.as_ref().filter(|_| !is_new);
        self.seen = before.map_or(0, |it| it.events.len());
        self.hopped = before.and_then(|it| it.walk.as_ref()).map_or(0, |walk| walk.trail.len());
        let news = table.events.iter().skip(self.seen).rev().take(MOST_EVENTS).rev();
        let mut said: Vec<_> = news.map(|event| narrated(event, game.company).worded()).collect();
        if table.next == Upcoming::End {
            let plays = self.by_strategy.entry(strategy_of(&game.setup)).or_default();
            plays.tally.add(charted(&table, game), 1);
            self.tally.add(table.result.clone(), 1);
            said.push(ending(&table, &game.aim, game.company).worded());
        }
        ui::announce(&said.join(" "));
        self.begun += usize::from(is_new);
        (self.history, self.table) = (history, Some(table));
        // The button that was pressed may be gone.
        form::refocus(".design-table button");
    }
}

fn charted(table: &Table, game: &Game) -> Outcome {
    match table.values.iter().find(|(name, _)| *name == prose::spoken(&game.charted)) {
        _ if game.charted == game.aim.name => table.result.clone(),
        Some((_, Message::Number(place))) => Outcome::Number(place.clone()),
        _ => Outcome::Number(Fraction::ZERO),
    }
}
