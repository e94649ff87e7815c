//! What each choice is worth, and what the choices of a finished play cost.

use super::{is_tie, move_value};
use crate::engine::{Engine, Lane, Task};
use chancelab_core::model::{Decision, Error, Game, Next, Question, ResultKind, Setup, State, Win};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, Source, Table};
use serde::{Deserialize, Serialize};
use solve::exact::TOLERANCE;
use std::rc::Rc;

/// What each move is worth at some choices, for a coach or a computer player.
/// The setup's strategy is normally `optimal`, so that the seats asked about are open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advise {
    pub setup: Setup,
    pub states: Vec<Vec<i32>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Advice {
    /// For each move, player 0's mean result from here on, with best play afterwards.
    pub values: Vec<f64>,
    /// The best move for whoever is choosing.
    pub best: usize,
}

impl Advice {
    /// What a move gives away against best play.
    fn cost(&self, chosen: usize) -> f64 {
        let (best, own) = (self.values[self.best], self.values[chosen]);
        if is_tie(best, own) { 0.0 } else { (best - own).abs() }
    }
}

impl Task for Advise {
    const LANE: Lane = Lane::Advice;
    type Output = Vec<Advice>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Advice>, Error> {
        let solution = engine.solution(&self.setup)?;
        let advise = |state: &Vec<i32>| {
            let state = State::from_slice(state);
            Some(Advice {
                values: solution.move_values(&state)?,
                best: solution.best_move(&state)?,
            })
        };
        let advice: Option<_> = self.states.iter().map(advise).collect();
        advice.ok_or_else(|| Error::Refused(msg!("exact-position-unknown")))
    }
}

/// Values the choice that a play has reached or, in review, every choice made in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Coaching {
    /// Names the result to play for, and leaves the player's seat open.
    pub setup: Setup,
    /// The pieces and moves of a play on the screen.
    pub path: Vec<u32>,
    pub player: usize,
    pub review: bool,
}

impl Task for Coaching {
    const LANE: Lane = Lane::Advice;
    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let (definition, result) = (games::define(&self.setup)?, games::result_of(&self.setup)?);
        let question = Question::new(&result.name, self.setup.strategy.as_deref());

        let game = definition.episode(question)?.game;
        let mut decisions = definition.decisions(question, &[&self.path])?.concat();
        decisions.retain(|one| match (one.chosen, game.next(&one.state)) {
            (Some(_), Next::Choice { player, moves: 2.. }) => self.review && player == self.player,
            (chosen, _) => chosen.is_none() && !self.review,
        });
        if decisions.is_empty() {
            let none =
                if self.review { msg!("coach-no-decisions") } else { msg!("coach-no-difference") };
            return Ok(vec![Block::Paragraph(none)]);
        }
        let states = decisions.iter().map(|one| one.state.to_vec()).collect();
        let assumed = super::odds::assumed(&self.setup)?;
        let advice = Advise { setup: self.setup, states }.run(engine)?;
        let coach = Coach { game, result };
        let (verdict, table) = match self.review {
            true => coach.review(&decisions, &advice),
            false => coach.hint(&decisions[0], &advice[0], self.player),
        };
        let table = Block::Table(table.sourced(Source::Numerical(TOLERANCE)));
        Ok([Block::Paragraph(verdict), table].into_iter().chain(assumed).collect())
    }
}

struct Coach {
    game: Rc<dyn Game>,
    result: ResultKind,
}

impl Coach {
    fn hint(
        &self,
        Decision { state, counters, .. }: &Decision,
        advice: &Advice,
        player: usize,
    ) -> (Message, Table) {
        let so_far = self.game.worths().into_iter().zip(counters);
        let so_far: f64 = so_far.map(|(worth, &total)| worth.of(total).to_f64()).sum();
        let moves = 0..advice.values.len();
        let row = |index: usize| {
            let value = advice.values[index] + so_far;
            let own = if self.is_chance() && player == 1 { 1.0 - value } else { value };
            vec![self.game.label(state, index), self.amount(own), self.amount(advice.cost(index))]
        };
        let columns = vec![msg!("coach-choice"), self.criterion(), msg!("coach-cost")];
        let mut table =
            Table::new(self.game.situation(state), columns, moves.clone().map(row).collect());
        table.marked = moves.filter(|&index| advice.cost(index) == 0.0).collect();
        let best: Vec<_> =
            table.marked.iter().map(|&index| self.game.label(state, index)).collect();
        (msg!("coach-best", count = best.len(), moves = best), table.noted(msg!("coach-then-best")))
    }

    fn review(&self, decisions: &[Decision], advice: &[Advice]) -> (Message, Table) {
        let columns = vec![
            msg!("coach-position"),
            msg!("coach-chosen"),
            msg!("coach-best-choice"),
            msg!("coach-cost"),
        ];
        let (mut table, mut total) = (Table::new(msg!("coach-review"), columns, Vec::new()), 0.0);
        for (Decision { state, chosen, .. }, advice) in decisions.iter().zip(advice) {
            let chosen = chosen.unwrap_or(advice.best);
            let lost = advice.cost(chosen);
            let best = if lost > 0.0 { advice.best } else { chosen };
            table.marked.extend((lost > 0.0).then_some(table.rows.len()));
            let [chosen, best] = [chosen, best].map(|index| self.game.label(state, index));
            table.rows.push(vec![self.game.situation(state), chosen, best, self.amount(lost)]);
            total += lost;
        }
        let (all, cost, criterion) = (decisions.len(), self.amount(total), self.criterion());
        let verdict = match table.marked.len() {
            0 => msg!("coach-flawless", count = all),
            slips => msg!(
                "coach-slips",
                count = slips,
                decisions = all,
                cost = &cost,
                criterion = criterion
            ),
        };
        let total = vec![msg!("coach-total"), Message::default(), Message::default(), cost];
        (verdict, table.total(total).noted(msg!("coach-not-luck")))
    }

    fn is_chance(&self) -> bool {
        matches!(self.result.win, Some((Win::AtOne, _)))
    }

    fn criterion(&self) -> Message {
        match &self.result.win {
            Some((Win::AtOne, chance)) => chance.clone(),
            _ => msg!("coach-mean", result = &self.result.label),
        }
    }

    fn amount(&self, value: f64) -> Message {
        move_value(value, |it| if self.is_chance() { Message::chance(it) } else { it.into() })
    }
}
