//! Snake Eyes: roll on or bank, in a race to the goal. With one die it is Pig.

mod declaration;
mod dice;
mod in_rules;
mod plan;
mod table;
mod turns;

pub use declaration::{NAME, declare};
pub use dice::{
    Dice, FACES, HEAVIEST, PRESETS, Roll, Weights, die_label, read_weights, write_weights,
};
pub use plan::Plan;
pub use table::{Ending, Player, Sitter, Table, Turn};
pub use turns::{BANK, ROLL, Stage, Standing};

use chancelab_core::model::Description;
use chancelab_core::model::Set;
use chancelab_core::model::{
    Aim, Definition, Episode, Error, Named, Question, ResultKind, Translation,
};
use chancelab_core::model::{Family, Play, Scene};
use chancelab_core::msg;
use chancelab_core::text::Rule;
use chancelab_core::text::{Message, Unit};
use std::ops::RangeInclusive;
use turns::{Span, Turns};

/// How far past the break-even total the solver may still choose to roll, so that it finds that
/// total for itself.
const ROOM_PAST_BREAK_EVEN: i64 = 12;

/// The game's checked settings.
#[derive(Clone, Debug, PartialEq)]
pub struct SnakeEyes {
    pub goal: i32,
    pub dice: Dice,
    pub stop_at_goal: bool,
    pub opponent: Plan,
}

impl SnakeEyes {
    pub fn new(set: &Set) -> Result<Self, Error> {
        let settings = super::declaration(NAME).read(set)?;
        Ok(Self {
            goal: settings.whole("goal") as i32,
            dice: Dice::new(read_weights(settings.text("weights"))?, settings.whole("dice") as u32),
            stop_at_goal: settings.text("stop-at-goal") == "true",
            opponent: Plan::read("opponent", settings.text("opponent"))?,
        })
    }

    /// One player on the way to the goal, counting turns.
    pub fn race(&self, plan: Plan) -> Episode {
        self.seat(Span::Race, [plan, plan], [self.stop_at(plan); 2], Aim::Minimise)
    }

    /// One turn, ignoring the goal.
    pub fn single_turn(&self, plan: Plan) -> Result<Episode, Error> {
        let mut stop_at = i32::MAX;
        if plan == Plan::Optimal {
            let endless = || Error::Endless(msg!("snake-error-never-loses"));
            let break_even = self.dice.break_even().ok_or_else(endless)?.ceil().to_i64();
            let limit = break_even.and_then(|total| (total + ROOM_PAST_BREAK_EVEN).try_into().ok());
            stop_at = limit.unwrap_or(stop_at);
        }
        Ok(self.seat(Span::Turn, [plan, plan], [stop_at; 2], Aim::Maximise))
    }

    fn against_opponent(&self, plan: Plan) -> Episode {
        let plans = [plan, self.opponent];
        self.seat(Span::Match, plans, plans.map(|plan| self.stop_at(plan)), Aim::Maximise)
    }

    /// Best play always takes a win, which also keeps its game finite.
    fn stop_at(&self, plan: Plan) -> i32 {
        if self.stop_at_goal || plan == Plan::Optimal { self.goal } else { i32::MAX }
    }

    fn seat(&self, span: Span, plans: [Plan; 2], stop_at: [i32; 2], aim: Aim) -> Episode {
        let symmetric = span == Span::Match && plans == [Plan::Optimal; 2];
        let game = Turns { dice: self.dice.clone(), span, goal: self.goal, stop_at, symmetric };
        let mut episode = Episode::new(game, aim);
        episode.seats[0] = plans[0].seat();
        if span == Span::Match {
            episode.seats[1] = plans[1].seat();
        }
        episode
    }
}

impl Description for SnakeEyes {
    fn title(&self) -> Message {
        if self.dice.count() == 1 { msg!("snake-title-pig") } else { msg!("snake-title") }
    }

    fn rules(&self) -> Vec<Rule> {
        let mut rules = if self.dice.count() == 1 {
            vec![msg!("snake-rule-roll-one"), msg!("snake-rule-safe"), msg!("snake-rule-pig")]
        } else {
            vec![msg!("snake-rule-roll-two"), msg!("snake-rule-safe"), msg!("snake-rule-ones")]
        };
        rules.push(msg!("snake-rule-goal", goal = self.goal));
        if self.dice.preset() != Some("fair") {
            let weights = self.dice.weights.map(Message::from).to_vec();
            rules.push(msg!("snake-rule-weights", weights = weights));
        }
        rules.into_iter().map(Rule::from).collect()
    }

    fn materials(&self) -> Vec<Message> {
        vec![msg!("snake-material-dice", count = self.dice.count()), msg!("snake-material-paper")]
    }

    fn results(&self) -> Vec<ResultKind> {
        declaration::results().into()
    }

    fn strategies(&self) -> Vec<Named> {
        let plans = [Plan::DEFAULT, Plan::USUAL_ROLLS, Plan::Optimal];
        plans.map(|plan| Named { name: plan.to_string(), label: plan.label() }).to_vec()
    }

    fn in_rules(&self) -> Option<Translation> {
        Some(in_rules::of(self))
    }
}

impl Definition for SnakeEyes {
    fn highest_target(&self, family: &Family, by: &ResultKind) -> Option<i64> {
        (family.name == "score" && by.name != "turn-score").then_some((self.goal as u32).into())
    }

    fn targets(&self, family: &Family, by: &ResultKind) -> Result<RangeInclusive<i64>, Error> {
        declaration::last_target(self, family, by).map(|last| 1..=last.into())
    }

    fn scene(&self, _strategy: Option<&str>) -> Result<Scene, Error> {
        let (rolls, named) = (self.dice.rolls.clone(), self.dice.rolls.clone());
        let ending = move |play: &Play| {
            Some(match rolls[*play.history.first()?] {
                Roll::Reset => msg!("snake-scene-reset"),
                Roll::Lost => msg!("snake-scene-lost"),
                Roll::Safe(points) => Message::Amount(points.into(), Unit::Points),
            })
        };
        let branch = move |_: &Play, outcome: usize| match named[outcome] {
            Roll::Reset => msg!("snake-roll-reset"),
            Roll::Lost => msg!("snake-roll-lost"),
            Roll::Safe(sum) => msg!("snake-scene-safe", sum = sum),
        };
        Ok(Scene::new(msg!("snake-study-roll"), self.single_turn(Plan::Rolls(1))?, ending)
            .branching(branch))
    }

    fn episode(&self, question: Question) -> Result<Episode, Error> {
        let plan = match (question.solve, question.strategy) {
            (Some(_), _) => Plan::Optimal,
            (None, Some(typed)) => Plan::read("strategy", typed)?,
            (None, None) => Plan::DEFAULT,
        };
        let refuse = |message| Err(Error::Refused(message));
        match (question.result, question.solve) {
            ("turns", Some(Aim::Maximise)) => refuse(msg!("snake-error-most-turns")),
            ("turns", _) => Ok(self.race(plan)),
            ("win", Some(Aim::Minimise)) => refuse(msg!("snake-error-fewest-wins")),
            ("win", _) => Ok(self.against_opponent(plan)),
            (_, Some(Aim::Minimise)) => refuse(msg!("snake-error-lowest-score")),
            _ => self.single_turn(plan),
        }
    }
}
