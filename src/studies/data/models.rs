//! The four distribution models, each with its table, working and conditions.

use super::listing::{Listing, complement};
use super::{plays_needed, which_model};
use crate::engine::{Engine, Task};
use chancelab_core::math::{Fraction, Quantity, choose};
use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::stats::binomial_row;
use chancelab_core::text::Message;
use chart::{Block, combinations, equation, fraction_and_decimal, joined, over, power};
use serde::{Deserialize, Serialize};

const MOST_TRIALS: u64 = 10_000;
const LARGEST_POPULATION: u64 = 1000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Calculate {
    Binomial { trials: u64, chance: Quantity, wins: u64 },
    Geometric { chance: Quantity, losses: u64 },
    Hypergeometric { population: u64, successes: u64, draws: u64, drawn: u64 },
    Uniform { low: i64, high: i64 },
    WhichModel(Setup),
    PlaysNeeded { setup: Setup, margin: f64, confidence: f64 },
}

impl Task for Calculate {
    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        match self {
            Self::Binomial { trials, chance, wins } => binomial(trials, &chance, wins),
            Self::Geometric { chance, losses } => geometric(&chance, losses),
            Self::Hypergeometric { population, successes, draws, drawn } => {
                hypergeometric(population, successes, draws, drawn)
            }
            Self::Uniform { low, high } => uniform(low, high),
            Self::WhichModel(setup) => which_model(engine, &setup),
            Self::PlaysNeeded { setup, margin, confidence } => {
                plays_needed(engine, &setup, margin, confidence)
            }
        }
    }
}

fn require(is_met: bool, complaint: Message) -> Result<(), Error> {
    if is_met { Ok(()) } else { Err(Error::Refused(complaint)) }
}

fn with_working(
    lead: Message,
    listing: &Listing,
    working: Vec<Message>,
    conditions: Vec<Message>,
) -> Vec<Block> {
    let mut blocks = vec![Block::Lead(lead)];
    blocks.extend(working.into_iter().map(Block::Formula));
    blocks.extend(listing.blocks());
    blocks.extend([Block::Paragraph(msg!("data-conditions").advice()), Block::List(conditions)]);
    blocks
}

fn probability_of(k: u64, sides: impl IntoIterator<Item = Message>) -> Message {
    equation(std::iter::once(format!("P(X = {k})").into()).chain(sides))
}

/// The chance of `wins` wins in `trials` plays.
pub fn binomial(trials: u64, chance: &Quantity, wins: u64) -> Result<Vec<Block>, Error> {
    require((0.0..=1.0).contains(&chance.float), msg!("data-chance-range"))?;
    require((1..=MOST_TRIALS).contains(&trials), msg!("data-trials-range", most = MOST_TRIALS))?;
    require(wins <= trials, msg!("data-more-wins-than-plays", wins = wins, plays = trials))?;
    let each = chance.exact.as_ref().map(|exact| Fraction::from(exact.denominator().clone()));
    let listing = Listing {
        title: msg!("data-binomial-title", count = trials),
        variable: msg!("data-binomial-variable"),
        first: 0,
        chances: binomial_row(trials, chance),
        common: each.filter(|_| trials <= 40).map(|each| each.pow(trials as u32)),
        asked: Some(wins as usize),
    };
    let answer = &listing.chances[wins as usize];
    let general =
        joined([combinations("n", "k"), power("p", "k"), power("(1 − p)", "n − k")], " × ");
    let factors = [
        combinations(trials, wins),
        power(chance, wins),
        power(&complement(chance), trials - wins),
    ];
    let mean = chance.times(&Fraction::from(trials).into());
    let working = vec![
        equation(["P(X = k)".into(), general]),
        probability_of(wins, [joined(factors, " × "), listing.written(answer)]),
        equation(["E(X) = n × p".into(), fraction_and_decimal(&mean)]),
    ];
    let conditions = vec![
        msg!("data-binomial-fixed"),
        msg!("data-binomial-two"),
        msg!("data-binomial-same"),
        msg!("data-binomial-independent"),
    ];
    let lead = msg!(
        "data-binomial-lead",
        count = wins,
        plays = trials,
        chance = Message::chance_of(answer)
    );
    Ok(with_working(lead, &listing, working, conditions))
}

/// The chance of waiting through `losses` losses for the first win.
pub fn geometric(chance: &Quantity, losses: u64) -> Result<Vec<Block>, Error> {
    require(chance.float > 0.0 && chance.float <= 1.0, msg!("data-chance-positive"))?;
    require(losses <= MOST_TRIALS, msg!("data-trials-range", most = MOST_TRIALS))?;
    let last = losses.max(15);
    let is_short = chance.exact.as_ref().is_some_and(|exact| exact.bits() as u64 * last <= 1000);
    let first = if is_short { chance.clone() } else { chance.float.into() };
    let losing = complement(chance);
    let chances = std::iter::successors(Some(first), |before| Some(before.times(&losing)));
    let listing = Listing {
        title: msg!("data-geometric-title"),
        variable: msg!("data-geometric-variable"),
        first: 0,
        chances: chances.take(last as usize + 1).collect(),
        common: None,
        asked: Some(losses as usize),
    };
    let answer = &listing.chances[losses as usize];
    let mean = losing.over(chance).unwrap_or_default();
    let factors = joined([power(&losing, losses), chance.into()], " × ");
    let working = vec![
        equation(["P(X = k)".into(), joined([power("(1 − p)", "k"), "p".into()], " × ")]),
        probability_of(losses, [factors, listing.written(answer)]),
        equation(["E(X)".into(), over("(1 − p)", "p"), fraction_and_decimal(&mean)]),
    ];
    let conditions = vec![
        msg!("data-geometric-until"),
        msg!("data-binomial-same"),
        msg!("data-binomial-independent"),
    ];
    let lead = msg!("data-geometric-lead", losses = mean.float, plays = mean.float + 1.0);
    Ok(with_working(lead, &listing, working, conditions))
}

/// The chance of `drawn` successes among `draws` things taken without replacement.
pub fn hypergeometric(
    population: u64,
    successes: u64,
    draws: u64,
    drawn: u64,
) -> Result<Vec<Block>, Error> {
    let is_sized = (1..=LARGEST_POPULATION).contains(&population);
    require(is_sized, msg!("data-population-range", most = LARGEST_POPULATION))?;
    require(
        successes.max(draws) <= population,
        msg!("data-more-than-population", population = population),
    )?;
    require(drawn <= draws, msg!("data-more-than-drawn", draws = draws))?;
    let (others, hands) = (population - successes, choose(population, draws));
    let chance =
        |k| Fraction::ratio(choose(successes, k) * choose(others, draws - k), hands.clone());
    let listing = Listing {
        title: msg!("data-hypergeometric-title", count = draws),
        variable: msg!("data-hypergeometric-variable"),
        first: 0,
        chances: (0..=draws).map(|k| chance(k).into()).collect(),
        common: Some(hands.clone().into()),
        asked: Some(drawn as usize),
    };
    let answer = &listing.chances[drawn as usize];
    let general = joined([combinations("a", "k"), combinations("N − a", "n − k")], " × ");
    let ways = joined([combinations(successes, drawn), combinations(others, draws - drawn)], " × ");
    let mean = Fraction::new((draws * successes) as i64, population).into();
    let working = vec![
        equation(["P(X = k)".into(), over(general, combinations("N", "n"))]),
        probability_of(
            drawn,
            [over(ways, combinations(population, draws)), listing.written(answer)],
        ),
        equation(["E(X)".into(), over("n × a", "N"), fraction_and_decimal(&mean)]),
    ];
    let conditions = vec![msg!("data-hypergeometric-kinds"), msg!("data-hypergeometric-kept")];
    let chance = Message::chance_of(answer);
    let lead = msg!("data-hypergeometric-lead", count = drawn, draws = draws, chance = chance);
    Ok(with_working(lead, &listing, working, conditions))
}

/// Equally likely whole numbers from `low` to `high`.
pub fn uniform(low: i64, high: i64) -> Result<Vec<Block>, Error> {
    let is_sized = low <= high && high.abs_diff(low) < LARGEST_POPULATION && high < i64::MAX;
    require(is_sized, msg!("data-uniform-range", most = LARGEST_POPULATION))?;
    let count = high.abs_diff(low) + 1;
    let each = Quantity::from(Fraction::new(1, count));
    let listing = Listing {
        title: msg!("data-uniform-title", low = low, high = high),
        variable: msg!("data-uniform-variable"),
        first: low,
        chances: vec![each.clone(); count as usize],
        common: Some(count.into()),
        asked: None,
    };
    let mean = ((Fraction::from(low) + Fraction::from(high)) / Fraction::from(2)).into();
    let ends = joined([low.into(), high.into()], " + ");
    let working = vec![
        equation(["P(X = k)".into(), over(1, "n"), fraction_and_decimal(&each)]),
        equation(["E(X)".into(), over(ends, 2), fraction_and_decimal(&mean)]),
    ];
    let lead = msg!("data-uniform-lead", count = count, chance = Message::chance_of(&each));
    Ok(with_working(lead, &listing, working, vec![msg!("data-uniform-equal")]))
}
