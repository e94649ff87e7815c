//! Vary a number: one figure of a game, worked out for each of its values.

use super::context::{Context, USUAL_PLAYS};
use super::curves::{Curve, Curves, Spot};
use super::dials::{Dial, Place, dials};
use super::measure::{Measure, Reading};
use super::values::{between, round_step};
use super::variants::{self, Variant};
use crate::odds::assumed_in_full;
use chancelab_core::math::Fraction;
use chancelab_core::model::{Error, Setup};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::Block;

/// A wider range of whole numbers goes in longer steps, unless the student says otherwise.
const MOST_BY_ONES: i64 = 300;
const USUAL_STEPS: i64 = 50;
const MOST_WANTED: usize = 4;
const REFINEMENTS: usize = 6;

struct Sweep {
    setup: Setup,
    dial: Dial,
    measure: Measure,
    variants: Vec<Variant>,
    values: Vec<Fraction>,
    plays: Option<u64>,
    wanted: Vec<Fraction>,
}

pub fn study(context: &mut Context) -> Result<Vec<Block>, Error> {
    let Some(sweep) = Sweep::ask(context)? else { return Ok(Vec::new()) };
    let (curves, mut answers) = (sweep.curves(context), Vec::new());
    let scale = if sweep.measure.is_share() { 100.0 } else { 1.0 };
    let wanted = sweep.wanted.iter().take(MOST_WANTED).map(|wanted| wanted.to_f64() / scale);
    let (wanted, is_done): (Vec<_>, _) = (wanted.collect(), context.is_done());
    for (variant, curve) in sweep.variants.iter().zip(&curves.all).filter(|_| is_done) {
        for &wanted in &wanted {
            answers.extend(sweep.answer(context, variant, curve, wanted).map(|answer| {
                if curves.all.len() == 1 {
                    return answer;
                }
                msg!("strategy-said", name = &variant.label, event = answer)
            }));
        }
    }
    let mut blocks = curves.blocks(is_done, &wanted, answers);
    let is_shared = sweep.setup.strategy.is_some() && sweep.dial.family().is_none();
    blocks.extend(is_shared.then(|| assumed_in_full(&sweep.setup)).transpose()?.flatten());
    Ok(blocks.into_iter().chain(context.seed_note()).collect())
}

pub fn curves(context: &mut Context) -> Result<Curves, Error> {
    let sweep =
        Sweep::ask(context)?.ok_or_else(|| Error::Refused(msg!("sweep-nothing-to-vary")))?;
    Ok(sweep.curves(context))
}

impl Sweep {
    fn ask(context: &mut Context) -> Result<Option<Self>, Error> {
        let setup = context.setup;
        games::define(setup)?;
        let mut all = dials(setup)?;
        if all.is_empty() {
            return Err(Error::Refused(msg!("sweep-nothing-to-vary")));
        }
        let options = all.iter().map(Dial::named).collect();
        let dial = all.swap_remove(context.one_of("vary", msg!("sweep-vary"), options, ""));
        let place = context.form.len();
        let Some(measure) = Measure::ask(context, setup)? else { return Ok(None) };
        let (setup, variants) =
            variants::ask(context, &Setup { result: None, ..setup.clone() }, Some(&dial))?;
        let (first, last) = usual_range(&dial, &measure, &setup, &variants)?;
        let mut number =
            |part, label, usual| context.number(&format!("{}.{part}", dial.name), label, usual);
        let (first, last) =
            (number("from", msg!("sweep-from"), first), number("to", msg!("sweep-to"), last));
        let step = number("step", msg!("sweep-step"), usual_step(&dial, &first, &last));
        // The range depends on what is plotted, but is read just after the number that it is of.
        context.form[place..].rotate_right(3);
        let wanted = match measure.is_share() {
            true => context.percents("wanted", msg!("sweep-wanted-percent")),
            false => context.numbers("wanted", msg!("sweep-wanted"), Vec::new()),
        };
        let plays = context.plays();
        let values = between(&first, &last, &step);
        let values = values.map_err(|error| Error::Refused(error.cause().clone()))?;
        Ok(Some(Self { setup, dial, measure, variants, values, plays, wanted }))
    }

    fn game(&self, variant: &Variant, value: &Fraction) -> Result<Setup, Error> {
        // Reweighing spells out a die's faces, which renumbers what is written after them.
        match self.dial.place {
            Place::Weight(..) => self.dial.turned(&variant.of(&self.setup)?, value),
            _ => variant.of(&self.dial.turned(&self.setup, value)?),
        }
    }

    /// What determines the game at one point, without the cost of writing it out.
    fn point<'a>(&'a self, variant: &'a Variant, value: &'a Fraction) -> impl std::hash::Hash + 'a {
        let measure = (&self.measure.result.name, &self.measure.label);
        (&self.setup, &self.dial.name, measure, variant.identity(), value)
    }

    fn read(
        &self,
        context: &mut Context,
        variant: &Variant,
        value: &Fraction,
    ) -> Option<Result<Reading, Error>> {
        context.work(self.point(variant, value), |engine| {
            self.measure.read(engine, &self.game(variant, value)?)
        })
    }

    /// All the theory comes before any simulation.
    fn curves(&self, context: &mut Context) -> Curves {
        let mut curve = |variant: &Variant| {
            let readings = from_both_ends(&self.values, &mut |at| self.read(context, variant, at));
            let spot =
                |(at, reading): (&Fraction, _)| Spot { at: at.clone(), reading, estimate: None };
            Curve {
                label: variant.label.clone(),
                spots: self.values.iter().zip(readings).map(spot).collect(),
            }
        };
        let mut all: Vec<_> = self.variants.iter().map(&mut curve).collect();
        let spots = all.iter_mut().zip(&self.variants);
        let spots =
            spots.flat_map(|(curve, variant)| curve.spots.iter_mut().map(move |it| (it, variant)));
        for (nth, (spot, variant)) in spots.enumerate() {
            let plays = match &spot.reading {
                Some(Err(Error::TooLarge(_))) => self.plays.or(Some(USUAL_PLAYS)),
                Some(Err(_)) => None,
                _ => self.plays,
            };
            let Some(run) = plays.map(|plays| (context.seed(nth), plays)) else { continue };
            spot.estimate = context.trial(self.point(variant, &spot.at), run, |engine| {
                self.measure.estimate(engine, &self.game(variant, &spot.at)?, run)
            });
        }
        let plays = self.plays.unwrap_or(USUAL_PLAYS);
        let (dial, measure) = (self.dial.clone(), self.measure.clone());
        Curves { dial, measure, all, plays, is_exhaustive: self.is_exhaustive() }
    }

    /// Whether every target beyond the range plays as its last one does.
    fn is_exhaustive(&self) -> bool {
        let reaches = |variant: &Variant| {
            let game = games::define(&variant.of(&self.setup).ok()?).ok()?;
            let highest = game.highest_target(self.dial.family()?, &self.measure.result)?;
            Some(*self.values.last()? >= highest.into())
        };
        self.variants.iter().all(|variant| reaches(variant) == Some(true))
    }

    /// Which value gives `wanted`: found between two points by false position, and then checked.
    fn answer(
        &self,
        context: &mut Context,
        variant: &Variant,
        curve: &Curve,
        wanted: f64,
    ) -> Option<Message> {
        let points: Vec<_> =
            curve.spots.iter().filter_map(|it| Some((it.at.clone(), it.value()?))).collect();
        let miss = |point: &(Fraction, f64)| (point.1 - wanted).abs();
        let is_met = |point: &(Fraction, f64)| miss(point) <= 1e-9 * wanted.abs().max(1e-3);
        let mut nearest =
            points.iter().min_by(|one, other| miss(one).total_cmp(&miss(other)))?.clone();
        let straddles = |pair: &&[(Fraction, f64)]| (pair[0].1 < wanted) != (pair[1].1 < wanted);
        let pair = points.windows(2).find(straddles);
        if let Some([low, high]) = pair.filter(|_| !is_met(&nearest)) {
            let (mut low, mut high) = (low.clone(), high.clone());
            let grain = round_step(&(&high.0 - &low.0), 10_000);
            for _ in 0..REFINEMENTS {
                let share = Fraction::new(
                    ((wanted - low.1) / (high.1 - low.1) * 1e9) as i64,
                    1_000_000_000,
                );
                let at = ((&low.0 + (&high.0 - &low.0) * share) / &grain).round() * &grain;
                let Ok(Reading { value, .. }) = self.read(context, variant, &at)? else { break };
                let point = (at, value);
                if miss(&point) >= miss(&nearest) && (value == low.1 || value == high.1) {
                    break;
                } else if miss(&point) < miss(&nearest) {
                    nearest = point.clone();
                }
                *(if (value < wanted) == (low.1 < wanted) { &mut low } else { &mut high }) = point;
            }
        }
        let said = match pair {
            _ if is_met(&nearest) => msg!("sweep-gives"),
            Some(_) => msg!("sweep-gives-nearly"),
            None => msg!("sweep-never-gives"),
        };
        let (wanted, found) = (self.measure.show(wanted), self.measure.show(nearest.1));
        let said = said.with("dial", self.dial.label.clone()).with("value", nearest.0.into());
        Some(
            said.with("by", self.measure.label.clone()).with("wanted", wanted).with("found", found),
        )
    }
}

/// What the game suggests for a target, and otherwise up to twice the number as it is.
fn usual_range(
    dial: &Dial,
    measure: &Measure,
    setup: &Setup,
    variants: &[Variant],
) -> Result<(Fraction, Fraction), Error> {
    if let Some(family) = dial.family() {
        let (first, mut last) =
            games::define(setup)?.targets(family, &measure.result)?.into_inner();
        for game in variants.iter().filter_map(|it| games::define(&it.of(setup).ok()?).ok()) {
            last = game.targets(family, &measure.result).map_or(last, |it| last.max(*it.end()));
        }
        return Ok((first.into(), last.into()));
    }
    let is_weight = matches!(dial.place, Place::Weight(..));
    let least_reach = if is_weight || !dial.now.is_whole() { Fraction::ZERO } else { 6.into() };
    let reach = (dial.now.abs() * Fraction::from(if is_weight { 4 } else { 2 })).max(least_reach);
    let (first, last) = match &dial.now {
        now if now.is_negative() => (Fraction::ZERO - reach, Fraction::ZERO),
        now if now.is_zero() || is_weight => (Fraction::ZERO, reach.max(Fraction::ONE)),
        _ => (usual_step(dial, &Fraction::ZERO, &reach), reach),
    };
    Ok(match dial.allowed.clone() {
        Some((least, most)) => (first.max(least), last.min(most)),
        None => (first, last),
    })
}

fn usual_step(dial: &Dial, first: &Fraction, last: &Fraction) -> Fraction {
    let is_whole = [&dial.now, first, last].iter().all(|it| it.is_whole());
    match last - first {
        span if !is_whole || matches!(dial.place, Place::Weight(..)) => {
            round_step(&span, USUAL_STEPS)
        }
        span if span > MOST_BY_ONES.into() => round_step(&span, USUAL_STEPS),
        _ => Fraction::ONE,
    }
}

pub(super) type Found = Option<Result<Reading, Error>>;

/// A refusal takes seconds, and a game grows or shrinks with its setting. So values are read from
/// each end as far as the first that is too large, and those between are not tried.
pub(super) fn from_both_ends(
    values: &[Fraction],
    read: &mut dyn FnMut(&Fraction) -> Found,
) -> Vec<Found> {
    let mut found = vec![Some(Err(Error::TooLarge(msg!("sweep-between-refusals")))); values.len()];
    let mut refuses = |&place: &usize| {
        found[place] = read(&values[place]);
        matches!(found[place], Some(Err(Error::TooLarge(_))))
    };
    let mut places = 0..values.len();
    places.find(&mut refuses);
    places.rfind(refuses);
    found
}
