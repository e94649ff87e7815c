//! Finds where each recorded play made its choices.

use super::observed::{Ending, Endings, Stretches};
use chancelab_core::model::{Bet, Decision, Error, Game, Question, Setup, State};
use chancelab_core::msg;
use chancelab_core::text::Message;
use data::{DataSet, Record};
use std::rc::Rc;

/// Each situation of a choice takes an analysis, if the plays do not say which it was.
const MOST_SITUATIONS: usize = 300;

pub struct Journey<'a> {
    pub record: &'a Record,
    pub count: u64,
    pub choices: Vec<Choice>,
    /// Only its option was written down, so its situation is one of several that play alike.
    pub is_inferred: bool,
}

pub struct Choice {
    pub at: State,
    pub after: State,
    pub option: Message,
    /// The option, with its situation where that is known.
    pub label: Message,
}

impl Choice {
    fn new(game: &dyn Game, at: &State, option: usize) -> Result<Self, Error> {
        let (after, option) = (game.apply(at, option)?.state, game.label(at, option));
        let label = msg!("data-choice-at", situation = game.situation(at), option = &option);
        Ok(Self { at: at.clone(), after, option, label })
    }
}

/// An error says what the plays leave untold.
pub fn of<'a>(
    set: &'a DataSet,
    setup: &Setup,
    bets: &[Bet],
    stretches: &mut Stretches,
) -> Result<Vec<Journey<'a>>, Error> {
    let game = stretches.game.clone();
    let opening = stretches.from(&game.start())?;
    let may_end_early =
        |record: &Record| opening.contains_key(&Ending::Over(record.outcome.clone()));
    let records = || set.counts().map(|(record, _)| record);
    // If every play names an option, those that ended before the choice are mislabelled or missing.
    if records().all(|it| it.path.is_empty() && it.bet.is_some()) && records().any(may_end_early) {
        return Err(Error::Refused(msg!("data-choices-unreached")));
    }
    let is_staged = records().any(|it| !it.path.is_empty());
    let result = games::result_of(setup)?;
    let question =
        Question { with_net: true, ..Question::new(&result.name, setup.strategy.as_deref()) };
    let paths: Vec<_> = records().map(|record| &record.path[..]).collect();
    let decisions = games::define(setup)?.decisions(question, &paths)?;
    let mut journeys = Vec::new();
    for ((record, count), decisions) in set.counts().zip(decisions) {
        let mut journey = Journey { record, count, choices: Vec::new(), is_inferred: false };
        let bet = bets.iter().find(|bet| Some(&bet.name) == record.bet.as_ref());
        if !record.path.is_empty() {
            let made = |it: &Decision| Some(Choice::new(&*game, &it.state, it.chosen?));
            journey.choices = decisions.iter().filter_map(made).collect::<Result<_, _>>()?;
        } else if let Some(option) = bet.and_then(|bet| bet.late_option) {
            journey.choices.extend(inferred(record, option, &opening, stretches)?);
            journey.is_inferred = true;
        } else if bet.is_some() || is_staged {
            return Err(incomplete());
        }
        if record.path.is_empty() && journey.choices.is_empty() && !may_end_early(record) {
            return Err(incomplete());
        }
        journeys.push(journey);
    }
    Ok(journeys)
}

pub fn incomplete() -> Error {
    Error::Refused(msg!("data-choices-incomplete"))
}

/// An option tells enough only if it plays alike in every situation. Otherwise how often each
/// situation led to it would be taken from the very results that are to be tested.
fn inferred(
    record: &Record,
    option: usize,
    opening: &Endings,
    stretches: &mut Stretches,
) -> Result<Option<Choice>, Error> {
    let unknowable = || Error::Refused(msg!("data-choices-unseen"));
    if opening.len() > MOST_SITUATIONS {
        return Err(unknowable());
    }
    let mut first: Option<(Choice, Rc<Endings>)> = None;
    for ending in opening.keys() {
        let Ending::Choice(at) = ending else { continue };
        let choice = Choice::new(&*stretches.game, at, option)?;
        let endings = stretches.from(&choice.after)?;
        match &mut first {
            Some((alike, known)) if *known == endings => alike.label = alike.option.clone(),
            Some(_) => return Err(unknowable()),
            None => first = Some((choice, endings)),
        }
    }
    let outcome = Ending::Over(record.outcome.clone());
    Ok(first.filter(|(_, endings)| endings.contains_key(&outcome)).map(|(choice, _)| choice))
}
