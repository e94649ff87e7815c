//! How often each prize is won, and which prizes overlap or cannot be won.

use super::bets::{PrizeOdds, Wager};
use super::tree;
use crate::engine::{Engine, Task};
use crate::odds::Odds;
use crate::rough::{self, Margin};
use chancelab_core::math::{Natural, Quantity};
use chancelab_core::model::{Error, Game, Moves, Next, Row, Setup, State, Strategy};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, fraction_and_decimal};
use dashu_int::ops::BitTest;
use language::edit::{Paid, payments};
use language::prose;
use language::syntax::{Expr, Line, Payment, Rules, Step, Steps};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// How many prizes, or pairs of them, one warning names.
const MOST_NAMED: usize = 3;

/// Makes every choice possible, so that a prize which it never wins cannot be won at all.
struct AtRandom(Rc<dyn Game>);

impl Strategy for AtRandom {
    fn choose(&self, state: &State, _: u16) -> Result<Moves, Error> {
        let moves = if let Next::Choice { moves, .. } = self.0.next(state) { moves } else { 1 };
        Ok((0..moves).map(|index| (index, 1)).collect())
    }
}

/// Each set of prizes that a play can end with, and its chance. Bit `2i` of a set says that prize
/// `i` was paid, and bit `2i + 1` that its condition held.
pub(super) struct Winnings {
    sets: Vec<(Natural, Quantity)>,
    /// The plays that it is estimated from, if it is.
    pub simulated: Option<u64>,
}

impl Winnings {
    pub fn of(engine: &Engine, setup: &Setup, at_random: bool) -> Result<Self, Error> {
        let strategy = setup.strategy.clone().filter(|_| !at_random);
        let (_, mut episode) = machine::prize_episode(&Setup { strategy, ..setup.clone() })?;
        if at_random {
            let [first, second] = [(); 2].map(|()| AtRandom(episode.game.clone()));
            episode.criterion = None;
            episode = episode.seated(0, first).seated(1, second);
        }
        // A simulation cannot tell that a prize is never won.
        let theory = match engine.theory_beside(setup, &episode) {
            Err(refusal) if !at_random => engine.estimate_of(&episode, refusal),
            theory => theory,
        }?;
        let set = |row: Row| Some((row.outcome.value()?.numerator(), row.probability));
        Ok(Self {
            simulated: theory.simulated,
            sets: theory.rows.into_iter().filter_map(set).collect(),
        })
    }

    pub fn chance(&self, bits: &[usize]) -> Quantity {
        let matching = self.sets.iter().filter(|(set, _)| bits.iter().all(|&bit| set.bit(bit)));
        matching.map(|(_, chance)| chance.clone()).sum()
    }

    pub fn happens(&self, bits: &[usize]) -> bool {
        self.sets.iter().any(|(set, _)| bits.iter().all(|&bit| set.bit(bit)))
    }
}

/// The `if` that a step stands directly under. Which bet was made is not what wins a prize, so that
/// gives way to the one around it.
fn guard(rules: &Rules, line: &Line<Step>) -> Option<Message> {
    let is_in = |steps: &Steps| steps.iter().any(|it| std::ptr::eq(it, line));
    rules.all_steps().into_iter().find_map(|outer| {
        let Step::If { condition, then, otherwise } = &outer.item else { return None };
        let own = match (is_in(then), is_in(otherwise)) {
            (true, _) => prose::expression(rules, condition),
            (_, true) => msg!("design-otherwise"),
            _ => return None,
        };
        let is_on_bet = rules.bet().is_some_and(|bet| condition.reads() == [bet.name]);
        let around = is_on_bet.then(|| guard(rules, outer)).flatten();
        Some(around.filter(|it| *it != msg!("design-otherwise")).unwrap_or(own))
    })
}

/// What wins each payment, in reading order.
pub fn causes(rules: &Rules) -> Vec<Message> {
    let (rules, mut causes) = (&prose::plainly(rules), Vec::new());
    let steps = rules.all_steps();
    for line in &steps {
        match &line.item {
            Step::Pay(_) => {
                let guard = guard(rules, line);
                let is_last = rules.steps.last().is_some_and(|it| std::ptr::eq(it, *line));
                let guard = guard.or(is_last.then(|| msg!("design-at-the-end")));
                causes.push(
                    guard.unwrap_or_else(|| msg!("design-payment", number = causes.len() + 1)),
                );
            }
            Step::Prizes { rows, .. } => {
                causes.extend(rows.iter().map(|row| match &row.item.condition {
                    Some(condition) => prose::expression(rules, condition),
                    None => msg!("design-otherwise"),
                }))
            }
            Step::Outcomes(rows) => {
                causes
                    .extend((1..=rows.len()).map(|number| msg!("design-outcome", number = number)));
            }
            _ => {}
        }
    }
    causes
}

/// Each prize with what wins it, its chance and its odds against. Those that cannot be won are left out.
pub fn prize_list(engine: &Engine, setup: &Setup) -> Result<Vec<[Message; 4]>, Error> {
    let winnings = Winnings::of(engine, setup, false)?;
    let listed = prizes_and_causes(setup)?.into_iter().enumerate();
    let row = |(place, (prize, cause)): (usize, (Message, Message))| {
        let chance = winnings.chance(&[2 * place]);
        let [percent, odds] = rough::chance_and_odds(&chance, winnings.simulated);
        (chance.float > 0.0).then_some([prize, cause, percent, odds])
    };
    Ok(listed.filter_map(row).collect())
}

pub fn prizes_and_causes(setup: &Setup) -> Result<Vec<(Message, Message)>, Error> {
    let (prizes, _) = machine::prize_episode(setup)?;
    let rules = tree(setup)?;
    let worth = |label: Message, paid: &Payment| match &paid.amount {
        Expr::Number(amount) if !paid.name.is_empty() => {
            let amount = Message::Amount(amount.clone(), rules.unit);
            Message::Joined(vec![amount, " (".into(), label, ")".into()])
        }
        _ => label,
    };
    let listed = prizes.into_iter().zip(payments(&rules)).zip(with_bets(&rules, causes(&rules)));
    Ok(listed.map(|((prize, paid), cause)| (worth(prize.label, paid.item), cause)).collect())
}

/// What to call each payment: its own name, or else what wins it.
pub fn prize_names(rules: &Rules) -> Vec<Message> {
    let named = payments(rules).into_iter().zip(causes(rules));
    named
        .map(
            |(paid, cause)| {
                if paid.item.name.is_empty() { cause } else { (&paid.item.name).into() }
            },
        )
        .collect()
}

fn labels(rules: &Rules) -> Vec<Message> {
    with_bets(rules, prize_names(rules))
}

/// Words for each payment, with the bet that it is for where that tells two apart.
fn with_bets(rules: &Rules, names: Vec<Message>) -> Vec<Message> {
    let steps = rules.all_steps();
    let Some(bet) = rules.bet() else { return names };
    let guard = |line: u32| {
        steps.iter().rev().find_map(|outer| {
            let Step::If { condition, then, .. } = &outer.item else { return None };
            let within = Rules { steps: then.clone(), ..Rules::default() };
            (condition.reads() == [bet.name] && payments(&within).iter().any(|it| it.line == line))
                .then(|| prose::expression(rules, condition))
        })
    };
    let label =
        |(name, paid): (&Message, Paid)| match (names.iter().filter(|it| *it == name).count() > 1)
            .then(|| guard(paid.line))
            .flatten()
        {
            Some(bet) => msg!("bets-prize-if", prize = name, bet = bet),
            None => name.clone(),
        };
    names.iter().zip(payments(rules)).map(label).collect()
}

/// Prizes that no choices can win, and rows of one table that can apply at once. A game that is
/// not given by rules, or is too large to tell, has none.
pub fn prize_warnings(engine: &Engine, setup: &Setup) -> Vec<Message> {
    let Some(rules) = setup.rules.as_ref().and_then(|_| tree(setup).ok()) else {
        return Vec::new();
    };
    let labels = labels(&rules);
    if labels.is_empty() {
        return vec![msg!("design-no-prizes")];
    }
    let Ok(winnings) = Winnings::of(engine, setup, true) else { return Vec::new() };
    let unpaid = (0..labels.len()).filter(|prize| !winnings.happens(&[2 * prize]));
    let mut warnings: Vec<_> = unpaid
        .map(|prize| match winnings.happens(&[2 * prize + 1]) {
            true => msg!("design-outranked", prize = &labels[prize]),
            false => msg!("design-unwinnable", prize = &labels[prize]),
        })
        .collect();
    let mut first = 0;
    let steps = rules.all_steps();
    for line in &steps {
        let size = match &line.item {
            Step::Prizes { first_only, rows } => {
                // In a loop, two rows can each hold on a different pass without overlapping.
                let repeats = steps.iter().any(|outer| match &outer.item {
                    Step::Repeat { steps, .. } | Step::While { steps, .. } => {
                        language::syntax::steps_within(steps)
                            .iter()
                            .any(|it| std::ptr::eq(*it, *line))
                    }
                    _ => false,
                });
                let table = first..first + if repeats { 0 } else { rows.len() };
                warnings.extend(overlap(&winnings, &labels, table, *first_only));
                rows.len()
            }
            Step::Outcomes(rows) => rows.len(),
            step => usize::from(matches!(step, Step::Pay(_))),
        };
        first += size;
    }
    warnings
}

fn overlap(
    winnings: &Winnings,
    labels: &[Message],
    table: std::ops::Range<usize>,
    first_only: bool,
) -> Option<Message> {
    let pairs =
        table.clone().flat_map(|upper| (upper + 1..table.end).map(move |lower| (upper, lower)));
    let both: Vec<_> =
        pairs.filter(|(upper, lower)| winnings.happens(&[2 * upper + 1, 2 * lower + 1])).collect();
    let set_off = |prize: usize| match &labels[prize] {
        name @ Message::Text(_) => msg!("prose-name", name = name),
        condition => Message::Joined(vec!["(".into(), condition.clone(), ")".into()]),
    };
    let name = |&(upper, lower): &(usize, usize)| {
        msg!("design-pair", upper = set_off(upper), lower = set_off(lower))
    };
    let mut named: Vec<_> = both.iter().take(MOST_NAMED).map(name).collect();
    named.extend(
        (both.len() > MOST_NAMED)
            .then(|| msg!("design-more-pairs", count = both.len() - MOST_NAMED)),
    );
    let warning =
        if first_only { msg!("design-overlap-first") } else { msg!("design-overlap-all") };
    (!both.is_empty()).then(|| warning.with("pairs", named.into()))
}

/// The figures of the payout editor.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prizes(pub Setup);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PrizeSheet {
    /// For each payment in reading order: its chance as a fraction, and as a percentage.
    pub chances: Vec<[Message; 2]>,
    /// And its figures under [`EachBet::columns`](super::EachBet::columns).
    pub odds: Vec<[Message; 3]>,
    pub facts: Vec<(Message, Message)>,
    /// The verdict and warnings.
    pub remarks: Vec<Block>,
    pub working: Vec<Block>,
}

impl Prizes {
    /// Each payment's name, and its amount.
    pub fn rows(rules: &Rules) -> Vec<(Message, &Expr)> {
        labels(rules)
            .into_iter()
            .zip(payments(rules).into_iter().map(|paid| &paid.item.amount))
            .collect()
    }
}

impl Task for Prizes {
    const ESTIMATES: bool = true;

    type Output = PrizeSheet;

    fn run(self, engine: &mut Engine) -> Result<PrizeSheet, Error> {
        let odds = Odds::of(engine, &self.0)?;
        let prizes = Wager::of(engine, &self.0).map(|it| it.prizes).unwrap_or_default();
        let figures = |PrizeOdds { chance, simulated, .. }: &PrizeOdds| match &chance.exact {
            _ if simulated.is_some() => [
                fraction_and_decimal(&Margin::of_chance(chance, *simulated).round(chance)),
                rough::chance(chance, *simulated),
            ],
            Some(exact) if exact.bits() <= 40 => [chance.into(), Message::chance_of(chance)],
            _ => [fraction_and_decimal(chance), Message::chance_of(chance)],
        };
        // A prize that only another bet can win has the chance that it has on that bet.
        let (rules, is_won) = (language::as_set(&self.0)?, |it: &PrizeOdds| it.chance.float > 0.0);
        let others = (!prizes.iter().all(is_won)).then(|| Wager::each(engine, &self.0).ok());
        let chance = |(place, own): (usize, &PrizeOdds)| {
            let mut others = others.iter().flatten().flatten();
            let Some(other) = others.find(|it| !is_won(own) && is_won(&it.prizes[place])) else {
                return figures(own);
            };
            let [exact, percent] = figures(&other.prizes[place]);
            [exact, msg!("bets-edge-on", edge = percent, bet = other.name(&rules))]
        };
        let chances = prizes.iter().enumerate().map(chance).collect();
        let mut remarks = odds.remarks(engine, &self.0)?;
        if machine::prize_episode(&self.0)?.0.iter().any(|prize| prize.may_repeat) {
            remarks.push(Block::Note(msg!("design-at-least-once")));
        }
        let working = [vec![Block::Paragraph(odds.source())], odds.working()].concat();
        Ok(PrizeSheet {
            chances,
            odds: prizes.iter().map(PrizeOdds::figures).collect(),
            facts: odds.facts(),
            remarks,
            working,
        })
    }
}
