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

/// The inner error says why the plays must go by their bets instead.
pub fn of<'a>(
    set: &'a DataSet,
    setup: &Setup,
    bets: &[Bet],
    stretches: &mut Stretches,
) -> Result<Result<Vec<Journey<'a>>, Message>, Error> {
    let game = stretches.game.clone();
    let opening = stretches.from(&game.start())?;
    let may_end_early =
        |record: &Record| opening.contains_key(&Ending::Over(record.outcome.clone()));
    let records = || set.counts().map(|(record, _)| record);
    // Every play names an option, even those that may have ended before the choice.
    if records().all(|it| it.path.is_empty() && it.bet.is_some()) && records().any(may_end_early) {
        return Ok(Err(msg!("data-choices-beforehand")));
    }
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
        } else if bet.is_some() {
            return Ok(Err(msg!("data-choices-incomplete")));
        }
        if record.path.is_empty() && journey.choices.is_empty() && !may_end_early(record) {
            return Ok(Err(msg!("data-choices-incomplete")));
        }
        journeys.push(journey);
    }
    Ok(Ok(journeys))
}

/// An outcome tells the situation well enough if situations that play differently share no outcome.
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
    let mut kinds: Vec<(Choice, Rc<Endings>)> = Vec::new();
    for ending in opening.keys() {
        let Ending::Choice(at) = ending else { continue };
        let choice = Choice::new(&*stretches.game, at, option)?;
        let endings = stretches.from(&choice.after)?;
        match kinds.iter_mut().find(|(_, known)| endings.keys().any(|it| known.contains_key(it))) {
            Some((alike, known)) if *known == endings => alike.label = alike.option.clone(),
            Some(_) => return Err(unknowable()),
            None => kinds.push((choice, endings)),
        }
    }
    let outcome = Ending::Over(record.outcome.clone());
    Ok(kinds
        .into_iter()
        .find(|(_, endings)| endings.contains_key(&outcome))
        .map(|(choice, _)| choice))
}
