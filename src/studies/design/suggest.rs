//! Prizes that bring a game near to a target house edge.

use super::tree;
use crate::engine::{Engine, Task};
use crate::odds::Odds;
use chancelab_core::math::Fraction;
use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::{Message, Unit};
use language::edit::{payments, set_amount};
use language::syntax::{Expr, Operator, PAYOUT, Rules};
use serde::{Deserialize, Serialize};

/// An edge this near the target is worth having in round amounts.
const NEAR_ENOUGH: f64 = 0.005;
const MOST_SEARCH_STEPS: usize = 20;
/// Each prize that is nudged costs an analysis of the game.
const MOST_NUDGED: usize = 12;

/// Scales the prizes alike, then rounds them to amounts that can be handed over. It gives the new
/// rules and a sentence on how near they come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suggest {
    pub setup: Setup,
    /// A share of the expected stake. The return to the player is 1 minus this.
    pub edge: Fraction,
}

struct Search<'a> {
    engine: &'a Engine,
    setup: Setup,
    rules: Rules,
    target: f64,
}

impl Task for Suggest {
    type Output = (String, Message);

    fn run(self, engine: &mut Engine) -> Result<(String, Message), Error> {
        if Odds::of(engine, &self.setup)?.expected_stake.is_none() {
            return Err(Error::Refused(msg!("design-suggest-free")));
        }
        let (rules, setup) = (tree(&self.setup)?, self.setup.with_result("net"));
        let search = Search { engine, setup, rules, target: self.edge.to_f64() };
        let factor = search.factor()?;
        let mut best = (Vec::new(), 0.0);
        for step in [100, 25, 5, 1]
            .map(|cents| Fraction::new(cents, 100))
            .iter()
            .filter(|it| **it >= search.smallest())
        {
            best = search.rounded(factor, step)?;
            if search.miss(best.1) <= NEAR_ENOUGH {
                break;
            }
        }
        let (edge, returned) = (Message::share(best.1), Message::share(1.0 - best.1));
        let mut said = msg!("design-suggested", edge = edge, returned = returned);
        if search.miss(best.1) > NEAR_ENOUGH {
            let (target, step) = (
                Message::share(search.target),
                Message::Amount(search.smallest(), search.rules.unit),
            );
            said = msg!("design-suggest-missed", target = target, step = step, reached = said);
        }
        Ok((search.text(&best.0), said))
    }
}

impl Search<'_> {
    fn text(&self, amounts: &[Expr]) -> String {
        let mut rules = self.rules.clone();
        amounts
            .iter()
            .enumerate()
            .for_each(|(place, amount)| set_amount(&mut rules, place, amount));
        language::print(&rules)
    }

    fn edge(&self, amounts: &[Expr]) -> Result<f64, Error> {
        let setup = Setup { rules: Some(self.text(amounts)), ..self.setup.clone() };
        let stake = games::define(&setup)?.stake(setup.strategy.as_deref())?;
        let stake = stake.map(|episode| self.engine.mean_of(&episode)).transpose()?;
        let stake = stake.filter(|stake| *stake > 0.0);
        Ok(-self.engine.mean(&setup)?
            / stake.ok_or_else(|| Error::Refused(msg!("design-suggest-free")))?)
    }

    /// Whether the house asked for an edge and has none. A fair game's is 0 give or take rounding.
    fn loses(&self, edge: f64) -> bool {
        self.target > 0.0 && edge < 1e-9
    }

    /// A house that asks for an edge would rather miss it by any amount than lose money.
    fn miss(&self, edge: f64) -> f64 {
        (edge - self.target).abs() + f64::from(self.loses(edge))
    }

    /// The least that can be handed over.
    fn smallest(&self) -> Fraction {
        match self.rules.unit {
            Unit::Dollars | Unit::Plain => Fraction::new(1, 100),
            Unit::Counters | Unit::Points | Unit::Krw => Fraction::ONE,
        }
    }

    /// Penalties stay as they are.
    fn scaled(&self, factor: f64) -> Vec<Expr> {
        let factor = &fraction(factor, 8);
        let scale = |amount: &Expr| match amount {
            Expr::Number(amount) if amount.is_negative() => Expr::Number(amount.clone()),
            Expr::Number(amount) => Expr::Number(amount * factor),
            calculated => {
                let (base, earlier) = unscaled(calculated);
                Expr::binary(Operator::Times, base.clone(), Expr::Number(earlier * factor))
            }
        };
        payments(&self.rules).iter().map(|paid| scale(&paid.item.amount)).collect()
    }

    /// A calculated prize with its multiplier in hundredths, rounded down where it might still
    /// come to less than can be handed over.
    fn payable(&self, amount: &Expr) -> Expr {
        let ((base, multiplier), smallest, cent) =
            (unscaled(amount), self.smallest(), Fraction::new(1, 100));
        let multiplier = (multiplier / &cent).round().max(Fraction::ONE) * cent;
        let is_payable = self.is_whole(base) && (&multiplier / &smallest).is_whole();
        let product = Expr::binary(Operator::Times, base.clone(), Expr::Number(multiplier));
        let steps = Expr::binary(Operator::Div, product.clone(), Expr::Number(smallest.clone()));
        match is_payable {
            true => product,
            false if smallest.is_whole() => steps,
            false => Expr::binary(Operator::Times, steps, Expr::Number(smallest)),
        }
    }

    /// Whether a calculation only ever gives whole numbers, as its own exact analysis says.
    fn is_whole(&self, base: &Expr) -> bool {
        let amounts = payments(&self.rules).into_iter().map(|paid| &paid.item.amount);
        let alone =
            amounts.map(|it| if unscaled(it).0 == base { base.clone() } else { Expr::number(0) });
        let setup = Setup {
            rules: Some(self.text(&alone.collect::<Vec<_>>())),
            ..self.setup.with_result(PAYOUT)
        };
        let theory = games::episode(&setup).and_then(|episode| self.engine.theory_of(&episode));
        theory.is_ok_and(|it| {
            it.rows.iter().all(|row| row.outcome.value().is_some_and(Fraction::is_whole))
        })
    }

    /// By the secant method. Without choices the edge is linear in the factor, and one step does it.
    fn factor(&self) -> Result<f64, Error> {
        let gap = |factor: f64| Ok(self.edge(&self.scaled(factor))? - self.target);
        let (mut last, mut now) = ((2.0, gap(2.0)?), (1.0, gap(1.0)?));
        for _ in 0..MOST_SEARCH_STEPS {
            let next = now.0 - now.1 * (now.0 - last.0) / (now.1 - last.1);
            if now.1.abs() < 1e-4 {
                return Ok(now.0);
            } else if !(0.0..1e9).contains(&next.max(0.0)) || next <= 0.0 && now.0 == 0.0 {
                break;
            }
            let next = next.max(0.0);
            (last, now) = (now, (next, gap(next)?));
        }
        Err(Error::Refused(msg!("design-suggest-out-of-reach")))
    }

    /// Multiples of `step`, each then nudged while that brings the edge nearer. No prize falls to 0.
    fn rounded(&self, factor: f64, step: &Fraction) -> Result<(Vec<Expr>, f64), Error> {
        let mut amounts = self.scaled(factor);
        let mut prizes = Vec::new();
        for (place, amount) in amounts.iter_mut().enumerate() {
            if !matches!(amount, Expr::Number(_)) {
                *amount = self.payable(amount);
            } else if let Expr::Number(value) = amount
                && *value > Fraction::ZERO
            {
                *value = (&*value / step).round().max(Fraction::ONE) * step;
                prizes.push((value.clone(), place));
            }
        }
        // The smallest prizes are the likeliest, and so move the edge most.
        prizes.sort();
        let mut edge = self.edge(&amounts)?;
        for (value, place) in prizes.into_iter().take(MOST_NUDGED) {
            let nudged = if edge > self.target { value + step } else { value - step };
            if nudged > Fraction::ZERO && self.miss(edge) > NEAR_ENOUGH {
                let mut trial = amounts.clone();
                trial[place] = Expr::Number(nudged);
                let reached = self.edge(&trial)?;
                if self.miss(reached) < self.miss(edge) || reached > edge && self.loses(edge) {
                    (amounts, edge) = (trial, reached);
                }
            }
        }
        Ok((amounts, edge))
    }
}

/// A calculated prize without the multiplier and the rounding of an earlier suggestion.
fn unscaled(amount: &Expr) -> (&Expr, Fraction) {
    let Expr::Binary(operator, left, right) = amount else { return (amount, Fraction::ONE) };
    match (operator, &**left, &**right) {
        (Operator::Times, Expr::Binary(Operator::Div, product, step), _) if step == right => {
            unscaled(product)
        }
        (Operator::Times, _, Expr::Number(multiplier)) => (left, multiplier.clone()),
        (Operator::Div, _, Expr::Number(step)) if *step == Fraction::ONE => unscaled(left),
        _ => (amount, Fraction::ONE),
    }
}

fn fraction(value: f64, places: u32) -> Fraction {
    let scale = 10_u64.pow(places);
    Fraction::new((value * scale as f64).round() as i64, scale)
}
