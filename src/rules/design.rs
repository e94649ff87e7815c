//! A checked game, and the episodes that it offers.

use super::check::checked_scope;
use super::game::{Designed, Ending, Form, Picks};
use super::machine::{Goal, Marks, Program};
use super::pieces::spell_out_options;
use super::scope::Scope;
use super::syntax::{Item, Line, NET, OPTIMAL, PAYOUT, PRIZE, Pick, Rules, STAKE, Step, Strategy};
use super::{Referee, parse, prose, retrace};
use crate::math::Fraction;
use crate::model::{Aim, Bet, Definition, Episode, Error, Named, Question, ResultKind, Setup};
use crate::model::{Decision, Outcome, Value, Win};
use crate::msg;
use crate::text::{Message, Unit};
use std::rc::Rc;

pub struct Design {
    text: String,
    pub rules: Rules,
    scope: Scope,
    /// The named ones, or else one for each option of a game's only choice.
    strategies: Vec<Strategy>,
}

/// A `pay` step, or a row that pays.
#[derive(Clone, Debug, PartialEq)]
pub struct PrizeInfo {
    pub line: u32,
    pub label: Message,
    pub may_repeat: bool,
}

impl Design {
    pub fn new(text: &str) -> Result<Self, Error> {
        let rules = parse(text)?;
        let scope = checked_scope(&rules).map_err(|error| at_the_word(error, text))?;
        let named: Vec<_> = rules.strategies.iter().map(|line| line.item.clone()).collect();
        let strategies = if named.is_empty() { plain_strategies(&rules) } else { named };
        Ok(Self { text: text.to_owned(), rules, scope, strategies })
    }

    pub fn compile(&self, goal: Goal) -> Result<Program, Error> {
        Program::new(&self.rules, &self.scope, goal)
    }

    /// `None` is best play.
    pub fn strategy(&self, name: Option<&str>) -> Result<Option<&Strategy>, Error> {
        let Some(name) = name.map(str::trim).filter(|name| *name != OPTIMAL) else {
            return Ok(None);
        };
        let all = || self.strategies.iter();
        let loosely = || all().find(|known| known.name.trim().eq_ignore_ascii_case(name));
        all().find(|known| known.name.trim() == name).or_else(loosely).map(Some).ok_or_else(|| {
            if !self.rules.has_choices() {
                return Error::field("strategy", msg!("rules-no-choices"));
            }
            let known: Vec<_> = std::iter::once(OPTIMAL).chain(all().map(|it| &*it.name)).collect();
            Error::unknown("strategy", name, &known)
        })
    }

    fn has_plain_strategies(&self) -> bool {
        self.rules.strategies.is_empty() && !self.strategies.is_empty()
    }

    pub(super) fn form(&self, result: &str) -> Form {
        match self.scope.get(result) {
            _ if result == PRIZE => Form::Prizes,
            Some(entry) if !entry.shape.words.is_empty() => {
                Form::Category { numbers: entry.shape.numbers }
            }
            _ => Form::Number,
        }
    }

    fn answer(&self, question: Question) -> Result<(Episode, Rc<Program>), Error> {
        let Question { result, solve, with_net, .. } = question;
        let strategy = self.strategy(question.strategy)?.filter(|_| solve.is_none());
        let form = self.form(result);
        let counts = form == Form::Number && !with_net;
        let goal = Goal { results: &[result], strategy, counts, ..Goal::default() };
        self.episode_for(goal, form, with_net, solve)
    }

    /// The episode of a goal's last result. Open seats play for `net`, unless `aim` is given.
    pub fn episode_for(
        &self,
        goal: Goal,
        form: Form,
        with_net: bool,
        aim: Option<Aim>,
    ) -> Result<(Episode, Rc<Program>), Error> {
        let is_open = goal.strategy.is_none() && self.rules.has_choices();
        let is_net = goal.results == [NET] && goal.marks == Marks::None;
        let has_twin = is_open && aim.is_none() && (with_net || !is_net);
        let results = [&[NET][..usize::from(with_net || has_twin)], goal.results].concat();
        let program = Rc::new(self.compile(Goal { results: &results, ..goal })?);
        let cell = program.results.last().copied().unwrap_or_default();
        let game = Designed::new(program.clone(), Ending { cell, form, with_net })?;
        let mut episode = Episode::new(game, aim.unwrap_or(Aim::Maximise));
        if has_twin {
            let net = Ending { cell: program.ledger.net, form: Form::Number, with_net: false };
            episode.criterion = Some(Rc::new(Designed::new(program.clone(), net)?));
        }
        if goal.strategy.is_some() {
            episode = episode.seated(0, Picks(program.clone()));
        }
        Ok((episode, program))
    }
}

/// Every prize in reading order, and an episode whose result has bit `2i` set if prize `i` was
/// paid, and bit `2i + 1` if its condition held.
pub fn prize_episode(
    text: &str,
    strategy: Option<&str>,
) -> Result<(Vec<PrizeInfo>, Episode), Error> {
    let design = Design::new(text)?;
    let goal =
        Goal { strategy: design.strategy(strategy)?, marks: Marks::Every, ..Goal::default() };
    let (episode, program) = design.episode_for(goal, Form::Marks, false, None)?;
    let prizes = program.prizes.iter().enumerate().map(|(index, prize)| PrizeInfo {
        line: prize.place.line,
        label: prize.label.clone(),
        may_repeat: program.may_repeat(index),
    });
    Ok((prizes.collect(), episode))
}

impl Definition for Design {
    fn title(&self) -> Message {
        match self.rules.title.trim() {
            "" => msg!("rules-untitled"),
            title => title.into(),
        }
    }

    fn rules(&self) -> Vec<Message> {
        prose::rules(&self.rules)
    }

    fn materials(&self) -> Vec<Message> {
        prose::materials(&self.rules)
    }

    fn results(&self) -> Vec<ResultKind> {
        let kind = |name: &str, label, unit| ResultKind::new(name, label, unit, Aim::Maximise);
        let mut results = vec![
            ResultKind::net(msg!("rules-result-net"), self.rules.unit),
            kind(PAYOUT, msg!("rules-result-payout"), self.rules.unit),
            kind(PRIZE, msg!("rules-result-prize"), Unit::Plain),
        ];
        let own = self.scope.0.iter().filter(|entry| ![STAKE, PAYOUT].contains(&&*entry.name));
        let (draws, values): (Vec<_>, Vec<_>) = own.partition(|entry| entry.draw.is_some());
        for entry in values.into_iter().chain(draws) {
            let label = match &entry.draw {
                Some(drawn) if drawn.is_handful && !entry.shape.numbers => continue,
                Some(drawn) if drawn.is_handful => msg!("rules-result-sum", name = &entry.name),
                _ => (&entry.name).into(),
            };
            let win = (entry.name == "win").then(|| (Win::AboveZero, msg!("coach-chance")));
            results.push(ResultKind { win, ..kind(&entry.name, label, Unit::Plain) });
        }
        results
    }

    fn strategies(&self) -> Vec<Named> {
        let best = Named { name: OPTIMAL.into(), label: msg!("rules-best-play") };
        let named = self.strategies.iter().map(|it| it.name.trim());
        let named = named.map(|name| Named { name: name.into(), label: name.into() });
        std::iter::once(best).chain(named).filter(|_| self.rules.has_choices()).collect()
    }

    fn strategies_in_words(&self) -> Vec<Message> {
        self.rules
            .strategies
            .iter()
            .map(|named| prose::strategy(&self.rules, &named.item))
            .collect()
    }

    fn bets(&self) -> Vec<Bet> {
        let setup = Setup::designed(&self.text);
        let is_late = self.has_plain_strategies() && self.rules.has_late_choice();
        let bet = |(option, Named { name, label })| Bet {
            setup: setup.with_strategy(&name),
            name,
            label,
            late_option: is_late.then_some(option),
        };
        self.strategies().into_iter().skip(1).enumerate().map(bet).collect()
    }

    fn cost(&self) -> Fraction {
        self.rules.cost.clone()
    }

    fn stake(&self, strategy: Option<&str>) -> Result<Option<Episode>, Error> {
        let charges =
            self.rules.all_steps().iter().any(|line| matches!(line.item, Step::Charge(_)));
        let question = Question::new(STAKE, strategy);
        (charges || !self.rules.cost.is_zero()).then(|| self.episode(question)).transpose()
    }

    fn episode(&self, question: Question) -> Result<Episode, Error> {
        Ok(self.answer(question)?.0)
    }

    fn decisions(&self, question: Question, history: &[usize]) -> Result<Vec<Decision>, Error> {
        let shown = self.compile(Goal { in_full: true, ..Goal::default() })?;
        retrace::decisions(retrace::along_history(&shown, history)?, &self.answer(question)?.1)
    }

    fn has_stages(&self) -> bool {
        let is_one_opening_bet = self.has_plain_strategies() && !self.rules.has_late_choice();
        self.rules.has_choices() && !is_one_opening_bet
    }

    fn decisions_along(
        &self,
        question: Question,
        paths: &[&[u32]],
    ) -> Result<Vec<Vec<Decision>>, Error> {
        let (referee, analysed) = (Referee::new(&self.text, NET)?, self.answer(question)?.1);
        let along =
            |path: &&[u32]| retrace::decisions(retrace::along_path(&referee, path)?, &analysed);
        paths.iter().map(along).collect()
    }

    fn outcome(&self, question: Question, value: &Value) -> Result<Outcome, Error> {
        let named = match (self.form(question.result), value) {
            (Form::Number, _) => None,
            (_, Value::Number(number)) => Some(Outcome::Category { rank: 0, label: number.into() }),
            (form, &Value::Category(rank)) => form.category(&self.answer(question)?.1, rank),
        };
        Ok(named.unwrap_or_else(|| value.unnamed()))
    }
}

/// "Always this option", for each option of a game whose only choice is a short one.
fn plain_strategies(rules: &Rules) -> Vec<Strategy> {
    const MOST_OPTIONS: usize = 40;
    let choices = rules.all_steps().into_iter().filter(|it| matches!(it.item, Step::Choose { .. }));
    let is_outermost = |line: &Line<Step>| rules.steps.iter().any(|it| std::ptr::eq(it, line));
    let [only @ Line { item: Step::Choose { name, options }, .. }] =
        choices.collect::<Vec<_>>()[..]
    else {
        return Vec::new();
    };
    let options = spell_out_options(options).unwrap_or_default();
    let strategy = |option: &Item| {
        let pick = Pick { choice: name.clone(), option: option.first(), condition: None };
        let name = match option {
            Item::Word(word) => format!("{name} {word}"),
            _ => format!("{name} {}", super::print_expr(rules, &pick.option)),
        };
        Strategy { name, rules: vec![pick.into()] }
    };
    let is_offered = is_outermost(only) && options.len() <= MOST_OPTIONS;
    options.iter().filter(|_| is_offered).map(strategy).collect()
}

/// Moves an error along its line to the word that it complains of.
fn at_the_word(error: Error, text: &str) -> Error {
    let Error::Rules { line, column, message } = error else { return error };
    let find = || {
        let Message::Key(_, arguments) = &message else { return None };
        let (_, Message::Text(word)) = arguments.iter().find(|(name, _)| name == "typed")? else {
            return None;
        };
        let source = text.lines().nth(line.checked_sub(1)? as usize)?;
        let is_whole_word = |start: &usize| {
            let (before, after) = (&source[..*start], &source[start + word.len()..]);
            !before.ends_with(super::words::continues_word)
                && !after.starts_with(super::words::continues_word)
        };
        let starts =
            source.match_indices(word.as_str()).map(|(start, _)| start).filter(is_whole_word);
        starts
            .map(|start| source[..start].chars().count() as u32 + 1)
            .find(|found| *found >= column)
    };
    Error::Rules { line, column: find().unwrap_or(column), message }
}
