//! A question's answer as the page shows it, and a list of questions as a report does.

use super::beside::beside;
use super::event::Event;
use super::pair::Pair;
use super::question::{A, ALL, B, EventKind, Question};
use super::{Worked, work_out};
use crate::engine::{Engine, Task};
use crate::premise::Premise;
use crate::rough::{self, Margin};
use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, Table, fraction_and_decimal, joined};
use data::DataSet;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ask {
    pub setup: Setup,
    pub question: Question,
    pub wanted: Wanted,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wanted {
    /// The answer and its working, with these events A and B, of which the question may read one.
    Theory(Option<[String; 2]>),
    /// The same in a simulation, and in any recorded plays.
    Plays(Option<Box<DataSet>>),
}

impl Task for Ask {
    const ESTIMATES: bool = true;

    type Output = Vec<Block>;

    fn run(self, engine: &mut Engine) -> Result<Vec<Block>, Error> {
        let (setup, question) = (&Setup { result: None, ..self.setup }, &self.question);
        let events = match self.wanted {
            Wanted::Plays(recorded) => return beside(engine, setup, question, recorded.as_deref()),
            Wanted::Theory(events) => events,
        };
        let worked = work_out(engine, setup, question)?;
        let mut blocks = vec![Block::Lead(result(question, &worked))];
        let mut beneath = Vec::new();
        if let (Some(events), Question::Event { kind, .. }) = (events, question)
// An event that the question does not read may be one that cannot go with the other.
&& let Ok(pair) = pair_of(engine, setup, &events)
        {
            blocks.extend([Block::Drawing(pair.venn(*kind)), pair.relation()]);
            beneath.push(Block::Details(
                msg!("events-tables"),
                vec![pair.every_kind(), pair.two_way()],
            ));
        }
        Ok(Premise::of(engine, setup).blocks([blocks, worked.working, beneath].concat()))
    }
}

/// Each question with its working. Two events get their diagram and table the first time.
pub fn listed(
    engine: &mut Engine,
    setup: &Setup,
    questions: &[Question],
    recorded: Option<&DataSet>,
) -> Vec<Block> {
    let setup = &Setup { result: None, ..setup.clone() };
    let (mut blocks, mut drawn) = (Vec::new(), Vec::new());
    for (question, number) in questions.iter().zip(1u32..) {
        blocks.push(Block::Heading(msg!("events-number", number = number)));
        let worked = match work_out(engine, setup, question) {
            Ok(worked) => worked,
            Err(error) => {
                blocks
                    .extend([question.wording(setup), error.cause().clone()].map(Block::Paragraph));
                continue;
            }
        };
        blocks.push(Block::Paragraph(worked.wording.clone()));
        blocks.extend(worked.working.iter().cloned());
        blocks.push(Block::Paragraph(result(question, &worked)));
        if let Question::Event { kind, a, b } = question
            && kind.reads() == [true; 2]
            && !drawn.contains(&(a, b))
            && let Ok(pair) = pair_of(engine, setup, &[a.clone(), b.clone()])
        {
            drawn.push((a, b));
            blocks.extend([Block::Drawing(pair.venn(*kind)), pair.two_way(), pair.relation()]);
        }
        let plays = beside(engine, setup, question, recorded).unwrap_or_default();
        // A question that the plays do not tell of needs no apology in a report.
        blocks.extend(plays.into_iter().filter(|block| !matches!(block, Block::Note(_))));
    }
    blocks
}

fn pair_of(engine: &mut Engine, setup: &Setup, [a, b]: &[String; 2]) -> Result<Pair, Error> {
    Pair::of(engine, setup, [Some(Event::of(setup, a)?), Some(Event::of(setup, b)?)])
}

/// In favour, and against. Something impossible or certain has neither.
fn odds(chance: &Quantity, margin: Margin) -> Option<[Message; 2]> {
    let rest = Quantity::from(Fraction::ONE).minus(chance);
    let ratio = chance.over(&rest).filter(|it| it.float > 0.0)?;
    if margin.is_estimate() {
        return Some([&rest, chance].map(|it| rough::odds_against(it, margin)));
    }
    let [ways, others]: [Message; 2] = match ratio.exact.filter(Fraction::is_readable) {
        Some(exact) => {
            [exact.numerator(), exact.denominator().clone()].map(|it| Fraction::from(it).into())
        }
        None if ratio.float < 1.0 => [1.into(), (1.0 / ratio.float).into()],
        None => [ratio.float.into(), 1.into()],
    };
    let written = |against, to| msg!("data-odds", against = against, to = to);
    Some([written(&ways, &others), written(&others, &ways)])
}

fn result(question: &Question, worked: &Worked) -> Message {
    let answer = fraction_and_decimal(&worked.margin.round(&worked.answer));
    let sign = if worked.margin.is_estimate() { " ≈ " } else { " = " };
    let (answer, source) = (joined([worked.symbol.clone(), answer], sign), worked.source.label());
    let said = msg!("events-result", answer = answer, source = source);
    let odds = odds(&worked.answer, worked.margin).filter(|_| question.is_chance());
    let odds =
        odds.map(|[favour, against]| msg!("events-odds", favour = favour, against = against));
    joined([said].into_iter().chain(odds), " ")
}

impl Pair {
    fn relation(&self) -> Block {
        let said = match (self.are_exclusive(), self.are_independent()) {
            _ if self.simulated.is_some() => msg!("estimate-relation"),
            (true, true) => msg!("events-are-both"),
            (true, false) => msg!("events-are-exclusive"),
            (false, true) => msg!("events-are-independent"),
            (false, false) => msg!("events-are-dependent"),
        };
        let show =
            |chance: Quantity| (&Margin::of_chance(&chance, self.simulated).round(&chance)).into();
        Block::Paragraph(
            said.with("both", show(self.chance(A & B))).with("product", show(self.product())),
        )
    }

    fn every_kind(&self) -> Block {
        let row = |kind: EventKind| {
            let (chance, margin) = (self.answer(kind).ok(), self.margin(kind));
            let odds = chance.as_ref().and_then(|it| odds(it, margin)).unwrap_or_default();
            let chance = chance.map_or_else(
                || msg!("events-undefined"),
                |it| margin.show(&it, fraction_and_decimal),
            );
            [kind.symbol(), chance].into_iter().chain(odds).collect()
        };
        let columns = vec![
            msg!("events-event"),
            msg!("working-probability"),
            msg!("events-odds-for"),
            msg!("data-odds-against"),
        ];
        let table = Table::new(msg!("events-every-kind"), columns, EventKind::ALL.map(row).into());
        Block::Table(table.sourced(self.source))
    }

    fn two_way(&self) -> Block {
        let row = |name: Message, regions: u8| {
            [name]
                .into_iter()
                .chain([B, ALL - B, ALL].map(|it| self.briefly(regions & it)))
                .collect()
        };
        let (not, total) = (|letter| msg!("events-not", event = letter), msg!("table-total"));
        let columns = vec![msg!("events-event"), "B".into(), not("B"), total.clone()];
        let rows = vec![row("A".into(), A), row(not("A"), ALL - A)];
        let table = Table::new(msg!("events-two-way"), columns, rows).total(row(total, ALL));
        Block::Table(table.sourced(self.source))
    }
}
