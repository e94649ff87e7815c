//! A student's or teacher's own questions of any game, each with its answer and working.

mod beside;
mod event;
mod pair;
mod question;
mod recorded;
mod repeated;
mod rules;
mod showing;
mod slips;
mod venn;

pub(crate) use beside::hypotheses;
pub use event::{as_comparison, in_words, prizes, rules_of, win_of};
pub use question::{EventKind, MOST_PLAYS, Question};
pub use showing::{Ask, Wanted, listed};

use crate::engine::Engine;
use crate::odds::Odds;
use crate::premise::Premise;
use crate::rough::Margin;
use chancelab_core::math::Quantity;
use chancelab_core::model::{Error, ResultKind, Setup};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, Source, distribution_table, joined, moments};
use event::Event;
use pair::Pair;
use repeated::Repeated;

pub struct Worked {
    /// The question in full, with what its letters stand for and how the player chooses. No figure.
    pub wording: Message,
    /// "P(A or B)".
    pub symbol: Message,
    pub answer: Quantity,
    pub margin: Margin,
    pub source: Source,
    /// The rule's name, the rule in symbols, the same with numbers, and then its parts.
    pub working: Vec<Block>,
    /// What each common slip would give, if not the answer, with a hint that names the slip.
    pub slips: Vec<(Message, Quantity)>,
}

impl Question {
    /// Whether its answer is a probability.
    pub fn is_chance(&self) -> bool {
        !matches!(self, Self::Mean | Self::Edge)
    }

    /// It needs no analysis, and holds no figure.
    pub fn wording(&self, setup: &Setup) -> Message {
        match self {
            Self::Prize(1) => msg!("events-ask-top-prize"),
            Self::Prize(rank) => msg!("events-ask-prize", rank = *rank),
            Self::Mean => match mean_result(setup) {
                Ok(result) if result.name != "net" => {
                    msg!("events-ask-mean", result = result.label)
                }
                _ => msg!("events-ask-profit"),
            },
            Self::Edge => msg!("events-ask-edge"),
            Self::Repeated { times, plays, event, is_exact } => {
                let times = match is_exact {
                    true => msg!("events-exactly", times = *times),
                    false => msg!("events-at-least", times = *times),
                };
                msg!(
                    "events-ask-repeated",
                    event = in_words(setup, event),
                    times = times,
                    count = *plays
                )
            }
            Self::Event { kind, a, b } => {
                let events = ["A", "B"].into_iter().zip([a, b]).zip(kind.reads());
                let events = events.filter(|(_, is_read)| *is_read).map(|((letter, event), _)| {
                    msg!("events-letter", letter = letter, event = in_words(setup, event))
                });
                joined(events.chain([msg!("events-ask", symbol = kind.symbol())]), " ")
            }
        }
    }
}

fn mean_result(setup: &Setup) -> Result<ResultKind, Error> {
    let game = games::describe(setup)?;
    games::net(&*game).map_or_else(|| games::result(&*game, None), Ok)
}

/// The events that a question is about in one play, and what it asks of them. A mean has none.
fn pair_for(
    engine: &mut Engine,
    setup: &Setup,
    question: &Question,
) -> Result<Option<(Pair, EventKind)>, Error> {
    let (events, kind) = match question {
        Question::Mean | Question::Edge => return Ok(None),
        Question::Prize(rank) => {
            ([Some(Event::of_prize(engine, setup, *rank)?), None], EventKind::A)
        }
        Question::Repeated { event, .. } => ([Some(Event::of(setup, event)?), None], EventKind::A),
        Question::Event { kind, a, b } => {
            let [a, b] = [(a, kind.reads()[0]), (b, kind.reads()[1])]
                .map(|(typed, is_read)| is_read.then(|| Event::of(setup, typed)).transpose());
            ([a?, b?], *kind)
        }
    };
    Ok(Some((Pair::of(engine, setup, events)?, kind)))
}

/// Any question of any game, played by the setup's strategy.
pub fn work_out(engine: &mut Engine, setup: &Setup, question: &Question) -> Result<Worked, Error> {
    solved(engine, setup, question, true)
}

/// The same, but quicker, since an event's working is left out.
pub fn answer(engine: &mut Engine, setup: &Setup, question: &Question) -> Result<Worked, Error> {
    solved(engine, setup, question, false)
}

fn solved(
    engine: &mut Engine,
    setup: &Setup,
    question: &Question,
    is_worked: bool,
) -> Result<Worked, Error> {
    let setup = &Setup { result: None, ..setup.clone() };
    let mut wording = question.wording(setup);
    let mut worked = match (question, pair_for(engine, setup, question)?) {
        (Question::Repeated { times, plays, is_exact, .. }, Some((pair, kind))) => {
            let once = pair.answer(kind)?;
            let all = Repeated::new(*times, *plays, *is_exact, once.clone())?;
            let margin = pair.margin(kind).carried(|margin| {
                let shifted = [-margin, margin].map(|by| (once.float + by).clamp(0.0, 1.0).into());
                let others = shifted.map(|it| Repeated::new(*times, *plays, *is_exact, it));
                let gaps = others
                    .iter()
                    .flatten()
                    .map(|it| (it.answer().float - all.answer().float).abs());
                gaps.fold(0.0, f64::max)
            });
            let (answer, working, slips) = (all.answer(), all.working(), all.slips());
            Ok(Worked {
                wording,
                symbol: all.symbol(),
                answer,
                margin,
                source: pair.source,
                working,
                slips,
            })
        }
        (_, Some((mut pair, kind))) => {
            if let (Question::Prize(_), Some(event)) = (question, &pair.events[0]) {
                wording = Question::event(kind, &event.condition, "").wording(setup);
            }
            let (answer, slips) = (pair.answer(kind)?, pair.slips(kind));
            let working = if is_worked { pair.working(engine, kind) } else { Vec::new() };
            Ok(Worked {
                wording,
                symbol: kind.symbol(),
                answer,
                margin: pair.margin(kind),
                source: pair.source,
                working,
                slips,
            })
        }
        (Question::Edge, None) => {
            let odds = Odds::of(engine, setup)?;
            let answer =
                odds.house_edge().ok_or_else(|| Error::Refused(msg!("events-no-stake")))?;
            let (symbol, source) = (msg!("design-house-edge"), Source::of(&odds.net));
            Ok(Worked {
                wording,
                symbol,
                answer,
                margin: odds.edge_margin(),
                source,
                working: odds.working(),
                slips: Vec::new(),
            })
        }
        (_, None) => mean(engine, setup, wording),
    }?;
    worked.slips.retain(|(_, slip)| !crate::is_tie(slip.float, worked.answer.float));
    Ok(Worked { wording: Premise::of(engine, setup).sentence(worked.wording), ..worked })
}

fn mean(engine: &mut Engine, setup: &Setup, wording: Message) -> Result<Worked, Error> {
    let result = mean_result(setup)?;
    let theory = engine.theory_or_estimate(&setup.with_result(&result.name))?;
    let answer = theory.mean.clone().ok_or_else(solve::exact::no_mean)?;
    let mut working: Vec<_> = moments(&theory).into_iter().take(1).collect();
    working.extend(
        (!theory.rows.is_empty()).then(|| Block::Table(distribution_table(&result.label, &theory))),
    );
    let (margin, source) = (Margin::of_mean(&theory), Source::of(&theory));
    Ok(Worked {
        wording,
        symbol: "E(X)".into(),
        answer,
        margin,
        source,
        working,
        slips: Vec::new(),
    })
}
