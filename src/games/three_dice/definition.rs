//! A board becomes a game by being written in the rules language, as a student's own would be.

use super::sums::sum_of;
use super::{Board, HOUSE_COUNTERS, Stake};
use super::{NAME, Sums};
use chancelab_core::math::Fraction;
use chancelab_core::model::Description;
use chancelab_core::model::Translation;
use chancelab_core::model::{Aim, Bet, Definition, Episode, Error, Question, ResultKind, Setup};
use chancelab_core::model::{Outcome, Play, Scene};
use chancelab_core::msg;
use chancelab_core::text::Rule;
use chancelab_core::text::{Message, Unit};
use std::collections::BTreeMap;

const OPENING: &str = "
roll 3 dice as throw
set sum to sum of throw
";

impl Board {
    fn rules_text(&self) -> String {
        let title = "Triple Your Chances, Double Your Counters";
        let mut text = format!("game \"{title}\"\nunit counters\ncost {}\n{OPENING}", self.cost());
        text.extend((!self.counters.is_empty()).then_some("prizes, all that match:\n"));
        for (bet, payout, counters) in self.stacks() {
            let test = if bet.is_group() { "is one of" } else { "is" };
            let sums = bet.to_string().replace('+', ", ");
            text += &format!("  sum {test} {sums}: pay {}", payout * Fraction::from(counters));
            if self.stake == Stake::Returned {
                text += &format!(" and return {counters}");
            }
            text.push('\n');
        }
        text
    }

    /// "9 for 3, 4, 17 and 18; 3 for ...", the largest payout first.
    fn payouts_in_words(&self) -> Message {
        let mut by_payout: BTreeMap<_, Vec<Message>> = BTreeMap::new();
        for (bet, payout) in &self.bets {
            by_payout.entry(payout).or_default().push(bet.to_string().into());
        }
        let pays = by_payout
            .into_iter()
            .rev()
            .map(|(payout, bets)| msg!("dice-rule-pays", payout = payout, bets = bets));
        Message::Joined(pays.flat_map(|pays| ["; ".into(), pays]).skip(1).collect())
    }
}

impl Description for Board {
    fn title(&self) -> Message {
        msg!("dice-title")
    }

    fn rules(&self) -> Vec<Rule> {
        let stake = match self.stake {
            Stake::Returned => msg!("dice-rule-returned"),
            Stake::Collected => msg!("dice-rule-collected"),
        };
        [
            msg!("dice-rule-place"),
            msg!("dice-rule-payouts", payouts = self.payouts_in_words()),
            stake,
            msg!("dice-rule-house", counters = HOUSE_COUNTERS),
        ]
        .map(Rule::from)
        .into()
    }

    fn materials(&self) -> Vec<Message> {
        vec![
            msg!("dice-material-dice"),
            msg!("dice-material-board"),
            msg!("dice-material-counters"),
        ]
    }

    fn results(&self) -> Vec<ResultKind> {
        vec![
            ResultKind::new("sum", msg!("dice-result-sum"), Unit::Plain, Aim::Maximise),
            ResultKind::new("payout", msg!("dice-result-payout"), Unit::Counters, Aim::Maximise),
            ResultKind::net(msg!("dice-result-net"), Unit::Counters),
        ]
    }

    fn in_rules(&self) -> Option<Translation> {
        let words = [("throw", msg!("edit-throw")), ("sum", msg!("edit-sum"))];
        Some(Translation::new(self.rules_text(), msg!("gallery-three-dice"), words))
    }

    fn bets(&self) -> Vec<Bet> {
        let one_counter_on = |&(bet, _): &(_, _)| {
            let set = Self { counters: vec![bet], ..self.clone() }.to_settings();
            let setup = Setup { set, ..Setup::named(NAME) };
            Bet { name: bet.to_string(), label: bet.to_string().into(), setup, late_option: None }
        };
        self.bets.iter().map(one_counter_on).collect()
    }

    fn cost(&self) -> Fraction {
        self.counters.len().into()
    }
}

impl Definition for Board {
    fn scene(&self, strategy: Option<&str>) -> Result<Scene, Error> {
        let episode =
            self.episode(Question { with_net: true, ..Question::new("sum", strategy) })?;
        let covered: Sums = self.counters.iter().flat_map(|bet| bet.iter()).collect();
        let ending = |play: &Play| match play.outcome()? {
            Outcome::Paired(_, net) => {
                Some(msg!("dice-scene-net", net = Message::Amount(net, Unit::Counters)))
            }
            _ => None,
        };
        let branch = move |_: &Play, outcome: usize| match sum_of(outcome as u32) {
            sum if covered.covers(sum) => msg!("working-sum", sum = sum),
            _ => msg!("dice-scene-other"),
        };
        Ok(Scene::new(msg!("working-one-round"), episode, ending).branching(branch))
    }

    fn stake(&self, strategy: Option<&str>) -> Result<Option<Episode>, Error> {
        machine::define(&self.rules_text())?.stake(strategy)
    }

    fn episode(&self, question: Question) -> Result<Episode, Error> {
        if question.strategy.is_some_and(|strategy| strategy != "optimal") {
            return Err(Error::field("strategy", msg!("dice-no-strategy")));
        }
        machine::define(&self.rules_text())?.episode(question)
    }
}
