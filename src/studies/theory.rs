//! The theory of one result, and of a day of plays.

use crate::engine::{Engine, Task};
use crate::premise::Premise;
use crate::rough::Margin;
use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::model::{Error, Outcome, Setup, Theory};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, Source, distribution_chart, distribution_table};
use chart::{fraction_and_decimal, moments};
use serde::{Deserialize, Serialize};
use solve::exact;

/// The theory of a setup's result: a sentence and a chart, with the table and working beneath.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Distribution(pub Setup);

impl Task for Distribution {
    const ESTIMATES: bool = true;

    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let (result, theory) = (games::result_of(&self.0)?, engine.theory_or_estimate(&self.0)?);
        let (variable, mut blocks) = (&result.label, Vec::new());
        let margin = Margin::of_mean(&theory);
        blocks.extend(theory.mean.as_ref().map(|mean| {
            let mean = margin.show(mean, fraction_and_decimal);
            Block::Lead(match theory.standard_deviation() {
                Some(deviation) => {
                    let deviation = margin.show(&deviation.into(), |it| it.float.into());
                    msg!("theory-lead", variable = variable, mean = mean, deviation = deviation)
                }
                None => msg!("theory-lead-mean", variable = variable, mean = mean),
            })
        }));
        let premise = Premise::of(engine, &self.0);
        if theory.rows.is_empty() {
            blocks.push(Block::Note(msg!("theory-mean-only")));
            return Ok(premise.blocks(blocks));
        }
        let [chart, working] = distribution(variable, &theory);
        let median = theory.median().map(|median| (msg!("theory-median"), median.into()));
        let win = result.win.filter(|_| theory.tail < exact::TOLERANCE);
        let win = win.map(|(win, name)| {
            let chance = theory.chance(|value| win.covers(value));
            (name, Margin::of_chance(&chance, theory.simulated).show(&chance, precisely))
        });
        let facts: Vec<_> = median.into_iter().chain(win).collect();
        blocks.extend(
            [chart]
                .into_iter()
                .chain((!facts.is_empty()).then_some(Block::Facts(facts)))
                .chain([working]),
        );
        Ok(premise.blocks(blocks))
    }
}

/// A distribution's chart, with its table and working folded beneath.
pub fn distribution(variable: &Message, theory: &Theory) -> [Block; 2] {
    let table = vec![Block::Table(distribution_table(variable, theory))];
    let tolerance = Source::of(theory).tolerance().map(|said| Block::Paragraph(said.advice()));
    let working = [table, moments(theory), Vec::from_iter(tolerance)];
    [
        Block::Chart(distribution_chart(variable, theory)),
        Block::Details(msg!("theory-working"), working.concat()),
    ]
}

/// A chance to four places of a percentage, unless that would round it to never or always.
pub(super) fn precisely(chance: &Quantity) -> Message {
    match chance.float {
        1e-4..0.9999 => Message::percent(chance.float, 4),
        _ => Message::chance_of(chance),
    }
}

/// The chance that the house ends a day of so many plays ahead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GameDay {
    pub setup: Setup,
    pub plays: u64,
    /// With a starting balance, the day ends early if the house runs out.
    pub house_start: Option<Fraction>,
}

impl Task for GameDay {
    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let net = engine.theory(&self.setup.with_result("net"))?;
        let day = exact::house_day(&net, self.plays, self.house_start.as_ref())?;
        let mut facts = vec![
            (msg!("day-ahead"), Message::chance(day.ahead)),
            (msg!("day-level"), Message::chance(day.level)),
            (msg!("day-behind"), Message::chance(day.behind)),
        ];
        facts.extend(self.house_start.map(|_| (msg!("day-ruined"), Message::chance(day.ruined))));
        Ok(Premise::of(engine, &self.setup).blocks(vec![
            Block::Lead(msg!("day-lead", count = self.plays, chance = Message::chance(day.ahead))),
            Block::Facts(facts),
            Block::Paragraph(msg!("day-source", source = Source::Numerical(1e-9).label())),
        ]))
    }
}

/// The theory of a setup's result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exact(pub Setup);

impl Task for Exact {
    type Output = Theory;

    fn run(self, engine: &mut Engine) -> Result<Theory, Error> {
        Ok(engine.theory(&self.0)?.as_ref().clone())
    }
}

/// The first plays of a run, one by one; `None` is a play that was cut off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trace {
    pub setup: Setup,
    pub seed: u64,
    pub plays: u64,
}

impl Task for Trace {
    type Output = Vec<Option<Outcome>>;

    fn run(self, engine: &mut Engine) -> Result<Self::Output, Error> {
        engine.trace(&self.setup, self.seed, self.plays)
    }
}
