//! Head to head: each strategy against each, going first and going second.

use super::context::{Context, USUAL_PLAYS};
use super::measure::is_numeric;
use super::variants;
use crate::best_places;
use crate::engine::Engine;
use chancelab_core::math::Fraction;
use chancelab_core::model::{Aim, Error, Kind, Named, OPTIMAL, ResultKind, Setup, Theory, Win};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Axis, Block, Chart, Ink, Series, Shape, Source, Table};
use language::syntax::{PLAYER, WINNER};
use solve::exact::TOLERANCE;

const MOST_RIVALS: usize = 6;
/// Two players' distributions are set against each other only if this little of each is unlisted.
const MOST_UNLISTED: f64 = 1e-7;

/// The chances that the first and the second player win.
type Meeting = Option<Result<([f64; 2], Source), Error>>;

enum Contest {
    /// The setting that seats the second player, and the result that tells who won.
    Together(String, ResultKind),
    /// Each plays alone, and the better result wins.
    Apart(ResultKind),
}

fn contest(context: &mut Context, setup: &Setup) -> Result<Contest, Error> {
    let (mut results, declared) = (games::define(setup)?.results(), games::declared(setup));
    let players = setup.rules.as_ref().map(|_| machine::Design::of(setup)).transpose()?;
    let is_seat =
        |name: &str, kind: &Kind| matches!(kind, Kind::Strategy) || name == format!("{PLAYER}2");
    let seat = declared.settings.iter().find(|it| is_seat(&it.name, &it.kind));
    let is_win = |it: &&ResultKind| matches!(it.win, Some((Win::AtOne, _)));
    let winner = results.iter().find(|it| it.name == WINNER).or(results.iter().find(is_win));
    match (seat.zip(winner), players.map(|design| design.players())) {
        (Some((seat, winner)), None | Some(2)) => {
            Ok(Contest::Together(seat.name.clone(), winner.clone()))
        }
        (_, Some(2..)) => Err(Error::Refused(msg!("match-not-two"))),
        _ => {
            results.retain(|result| is_numeric(setup, result) == Ok(true));
            let none = Error::Refused(msg!("exact-no-mean"));
            (!results.is_empty()).then(|| Contest::Apart(context.result(results, ""))).ok_or(none)
        }
    }
}

pub fn study(context: &mut Context) -> Result<Vec<Block>, Error> {
    let (setup, rivals) =
        variants::strategies(context, &context.setup.without_choices(), None, MOST_RIVALS)?;
    let contest = contest(context, &setup)?;
    let mut meetings: Vec<Vec<Meeting>> = Vec::new();
    for (row, first) in rivals.iter().enumerate() {
        let mut meet = |(column, second): (usize, &Named)| match &contest {
            Contest::Together(seat, result) => {
                let setup = setup.with(seat, &second.name).with_strategy(&first.name);
                together(context, &setup.with_result(&result.name), row * MOST_RIVALS + column)
            }
            Contest::Apart(result) => {
                let setup = setup.with_result(&result.name);
                let [one, other] =
                    [first, second].map(|it| context.theory(&setup.with_strategy(&it.name)));
                let (one, other) = one.zip(other)?;
                Some(one.and_then(|one| apart(&one, &other?, result.aim)))
            }
        };
        meetings.push(rivals.iter().enumerate().map(&mut meet).collect());
    }
    let league = League { rivals, meetings };
    let mut blocks = league.blocks(context.is_done())?;
    blocks.extend(match contest {
        Contest::Apart(result) => Some(Block::Note(msg!("match-apart", result = result.label))),
        _ if league.rivals.iter().any(|it| it.name == OPTIMAL) => {
            Some(Block::Note(msg!("match-optimal")))
        }
        _ => None,
    });
    Ok(blocks.into_iter().chain(context.seed_note()).collect())
}

fn together(context: &mut Context, setup: &Setup, nth: usize) -> Meeting {
    // The second player's win is the winner 2, or else the first player's 0.
    let wins = [1, if setup.result.as_deref() == Some(WINNER) { 2 } else { 0 }].map(Fraction::from);
    let exactly = |engine: &mut Engine| {
        if wins[1].is_zero() {
            return engine.mean(setup).map(|won| ([won, 1.0 - won], Source::Numerical(TOLERANCE)));
        }
        let theory = engine.theory(setup)?;
        Ok((wins.each_ref().map(|win| theory.chance(|it| it == win).float), Source::of(&theory)))
    };
    match context.work(("match", setup), exactly)? {
        Err(large @ Error::TooLarge(_)) => {
            let seed = context.seed(nth);
            context.work((setup, seed), |engine| {
                let tally = engine.simulate(setup, seed, USUAL_PLAYS).map_err(|_| large)?;
                let share = |win| tally.count(|it| it == win) as f64 / USUAL_PLAYS as f64;
                Ok((wins.each_ref().map(share), Source::Simulated))
            })
        }
        found => Some(found),
    }
}

/// A tie goes to the first player, as in a race.
fn apart(first: &Theory, second: &Theory, aim: Aim) -> Result<([f64; 2], Source), Error> {
    if first.tail.max(second.tail) > MOST_UNLISTED {
        return Err(Error::TooLarge(msg!("theory-mean-only")));
    }
    let [ahead, behind] = if aim == Aim::Maximise { [second, first] } else { [first, second] };
    // The second player wins when the result of `ahead` is strictly the greater.
    let (mut lower, mut below, mut second_wins) = (behind.rows.iter().peekable(), 0.0, 0.0);
    for row in &ahead.rows {
        while let Some(passed) = lower.next_if(|it| it.outcome < row.outcome) {
            below += passed.probability.float;
        }
        second_wins += row.probability.float * below;
    }
    Ok(([1.0 - second_wins, second_wins], Source::Numerical(MOST_UNLISTED)))
}

struct League {
    rivals: Vec<Named>,
    /// By who goes first, then by who goes second.
    meetings: Vec<Vec<Meeting>>,
}

impl League {
    /// The chance that `own` beats `other`, from the seat 0 or 1.
    fn chance(&self, own: usize, other: usize, seat: usize) -> Option<f64> {
        let (first, second) = if seat == 0 { (own, other) } else { (other, own) };
        Some(self.meetings[first][second].as_ref()?.as_ref().ok()?.0[seat])
    }

    /// Against the others, or against itself if there are none.
    fn average(&self, own: usize, seat: usize) -> Option<f64> {
        let others: Vec<_> =
            (0..self.rivals.len()).filter(|&it| it != own || self.rivals.len() == 1).collect();
        let total: Option<f64> = others.iter().map(|&other| self.chance(own, other, seat)).sum();
        Some(total? / others.len() as f64)
    }

    fn lead(&self) -> Option<Message> {
        let both = |own| Some([self.average(own, 0)?, self.average(own, 1)?]);
        let all: Vec<_> = (0..self.rivals.len()).map(both).collect::<Option<_>>()?;
        let overall: Vec<_> = all.iter().map(|it| it[0].midpoint(it[1])).collect();
        let best = *best_places(&overall, Aim::Maximise).first()?;
        let said = match &self.rivals[..] {
            [_] | [_, _] => {
                msg!("match-lead-pair", other = &self.rivals[self.rivals.len() - 1 - best].label)
            }
            _ => msg!("match-lead"),
        };
        let [first, second] = all[best].map(|chance| Message::percent(chance, 2));
        Some(
            said.with("one", self.rivals[best].label.clone())
                .with("first", first)
                .with("second", second),
        )
    }

    fn blocks(&self, is_done: bool) -> Result<Vec<Block>, Error> {
        let met = || self.meetings.iter().flatten().flatten();
        let fault = met().find_map(|it| it.as_ref().err());
        if let Some(error) = fault.filter(|_| is_done && met().all(Result::is_err)) {
            return Err(error.clone());
        }
        let sources = || met().flatten().map(|(_, source)| *source);
        let (names, places) = (self.rivals.iter().map(|it| it.label.clone()), 0..self.rivals.len());
        let seats = [msg!("match-first"), msg!("match-second")];
        let x = Axis::categories(msg!("strategy-name"), names.clone().collect());
        let mut chart = Chart::new(
            msg!("match-chart"),
            x,
            Axis::percent(msg!("coach-chance")).limited(0.0, 1.0),
        );
        let mut tables = Vec::new();
        for (seat, name) in seats.into_iter().enumerate() {
            let bars =
                places.clone().filter_map(|own| Some((own as f64, self.average(own, seat)?)));
            chart = chart.with(Series::new(name.clone(), Shape::Bars, Ink::Nth(seat as u8), bars));
            let cell = |own, other| {
                self.chance(own, other, seat).map_or("–".into(), |it| Message::percent(it, 4))
            };
            let row = |(own, label)| {
                [label].into_iter().chain(places.clone().map(|it| cell(own, it))).collect()
            };
            let against = names.clone().map(|name| msg!("match-against", name = name));
            let columns = [msg!("strategy-name")].into_iter().chain(against).collect();
            let rows = names.clone().enumerate().map(row).collect();
            let table = Table::new(msg!("match-table", seat = name), columns, rows);
            tables.push(Block::Table(sources().fold(table, Table::sourced)));
        }
        let lead = Block::Lead(self.lead().unwrap_or(chart.title.clone()));
        let gap = fault.map(|error| Block::Note(msg!("match-gap", cause = error.cause())));
        let chart = Block::Chart(sources().fold(chart, Chart::sourced));
        Ok([lead, chart].into_iter().chain(tables).chain(gap).collect())
    }
}
