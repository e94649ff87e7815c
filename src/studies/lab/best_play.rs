//! Best play explained: in words, as a map, and with the calculation behind one choice.

use super::context::Context;
use super::measure::Measure;
use super::policy::{Policy, Situation, Situations};
use super::threshold::inequality;
use crate::engine::ties;
use crate::odds::assumed;
use crate::strategies::best_by_name;
use chancelab_core::math::Fraction;
use chancelab_core::model::{Error, Game, Named, OPTIMAL, ResultKind, Setup, State};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, Source, Table, equation, joined};
use solve::exact::{Solution, TOLERANCE};

const MOST_KINDS_OFFERED: usize = 300;
/// So few situations are all worked out, and none is asked for.
const MOST_SITUATIONS_WORKED: usize = 4;
const MOST_OPTIONS_WORKED: usize = 6;
const MOST_TERMS: usize = 12;

pub fn study(context: &mut Context) -> Result<Vec<Block>, Error> {
    let setup = context.setup.without_choices().with_strategy(OPTIMAL);
    let mut results = games::define(&setup)?.results();
    let aim = results[0].aim;
    // A designed game is played for its own aim. Elsewhere, a result may be solved through another.
    let is_solved_itself = |result: &ResultKind| {
        games::episode(&setup.with_result(&result.name)).is_ok_and(|it| it.criterion.is_none())
    };
    match setup.rules.is_none() && results.iter().any(is_solved_itself) {
        true => results.retain(is_solved_itself),
        false => results.truncate(1),
    }
    let usual = results.iter().find(|it| it.aim == aim).map(|it| it.name.clone());
    let result = context.result(results, &usual.unwrap_or_default());
    let setup = setup.with_result(&result.name);
    let solved = context.work(("best", &setup), |engine| Ok(engine.theory(&setup)?.average()));
    let Some(mean) = solved.transpose()? else { return Ok(Vec::new()) };
    let named = context.work(("named", &setup), |engine| Ok(best_by_name(engine, &setup)));
    let Some(named) = named.transpose()? else { return Ok(Vec::new()) };
    let (solution, game) = (context.engine.solution(&setup)?, games::episode(&setup)?.game);
    let (policy, measure) = (Policy::of(&solution, &*game), Measure::mean(result));
    let worth = msg!("best-worth", by = &measure.label, value = measure.show(mean));
    if policy.kinds.is_empty() {
        return Ok(vec![Block::Lead(worth), Block::Note(msg!("best-no-choices"))]);
    }
    let every = || policy.kinds.iter().flat_map(|kind| kind.all.iter().map(move |it| (kind, it)));
    let are_few = every().count() <= MOST_SITUATIONS_WORKED;
    let first = (&policy.kinds[0], &policy.kinds[0].all[0], true);
    let (kind, situation, is_as_asked) =
        if are_few { first } else { ask_situation(context, &policy) };
    let mut blocks = match policy.in_words() {
        Some(rules) if rules.len() == 1 => {
            vec![Block::Lead(rules[0].clone()), Block::Paragraph(worth)]
        }
        Some(rules) => vec![Block::Lead(worth), Block::List(rules)],
        None => {
            let map =
                policy.map(kind, situation).map(|it| it.sourced(Source::Numerical(TOLERANCE)));
            [Block::Lead(worth)].into_iter().chain(map.map(Block::Chart)).collect()
        }
    };
    if let Some(named) = named {
        if let Block::Lead(said) = &blocks[0] {
            blocks[0] = Block::Paragraph(said.clone());
        }
        blocks.insert(0, Block::Lead(named));
    }
    blocks.extend((!is_as_asked).then(|| Block::Note(msg!("best-nearest"))));
    blocks.extend(inequality(&solution, &*game, &policy, (kind, situation)));
    let worked =
        if are_few { every().map(|(_, it)| &it.state).collect() } else { vec![&situation.state] };
    blocks.extend(
        worked.into_iter().flat_map(|state| worked_choice(&solution, &*game, state, &measure)),
    );
    blocks.push(Block::Paragraph(msg!("best-how").advice()));
    Ok(blocks.into_iter().chain(opponent(&setup, &measure)).chain(assumed(&setup)?).collect())
}

/// A built-in game's opponent, which its assumptions do not name.
fn opponent(setup: &Setup, measure: &Measure) -> Option<Block> {
    let mut settings = games::declaration(&setup.game).settings.iter();
    let seat = settings.find(|it| matches!(it.kind, chancelab_core::model::Kind::Strategy))?;
    let rival = setup.with_strategy(seat.value(&setup.set));
    let label = games::strategy_label(&*games::define(setup).ok()?, &rival)?;
    measure.is_share().then(|| Block::Note(msg!("report-fact", name = &seat.label, value = label)))
}

/// The situation to work out, and whether play can reach the very one that was asked for.
fn ask_situation<'a>(
    context: &mut Context,
    policy: &'a Policy,
) -> (&'a Situations, &'a Situation, bool) {
    let kinds = policy.kinds.iter().enumerate().take(MOST_KINDS_OFFERED);
    let largest = kinds.clone().rev().max_by_key(|(_, kind)| kind.all.len()).map_or(0, |it| it.0);
    let options = kinds.map(|(place, kind)| Named::new(&place.to_string(), kind.label.clone()));
    let place = context.one_of(
        "situation",
        msg!("design-situation"),
        options.collect(),
        &largest.to_string(),
    );
    let kind = &policy.kinds[place];
    let mut numbers = kind.turning_point().numbers.clone();
    for at in kind.varying() {
        let usual = Fraction::parse(&numbers[at].to_string()).unwrap_or_default();
        let name = format!("{place}.{}.{at}", kind.names.len());
        numbers[at] = context.number(&name, kind.names[at].clone(), usual).to_f64();
    }
    let nearest = kind.nearest(&numbers);
    (kind, nearest, nearest.numbers == numbers)
}

/// Each option's expected value at a choice, and the sum that gives it.
fn worked_choice(
    solution: &Solution,
    game: &dyn Game,
    state: &State,
    measure: &Measure,
) -> Vec<Block> {
    let Some((values, best)) = solution.move_values(state).zip(solution.best_move(state)) else {
        return Vec::new();
    };
    let row = |(index, &value): (usize, &f64)| {
        vec![game.label(state, index), crate::move_value(value, |it| measure.show(it))]
    };
    let is_ahead_only = !game.worths().is_empty();
    let heading = match is_ahead_only {
        true => msg!("best-from-here", by = &measure.label),
        false => measure.label.clone(),
    };
    let rows = values.iter().enumerate().map(row).collect();
    let table = Table::new(game.situation(state), vec![msg!("coach-choice"), heading], rows);
    let table = Table { marked: ties(&values, best).collect(), ..table };
    let mut order: Vec<_> = (0..values.len()).filter(|&it| values[it].is_finite()).collect();
    order.sort_by(|&one, &other| {
        (values[one] - values[best]).abs().total_cmp(&(values[other] - values[best]).abs())
    });
    order.truncate(MOST_OPTIONS_WORKED);
    order.sort_unstable();
    let sum = |index: usize| {
        let terms = solution.next_draw(state, index);
        let number = |value: f64| match Message::from(value) {
            shown if value < 0.0 => Message::Joined(vec!["(".into(), shown, ")".into()]),
            shown => shown,
        };
        let shown = terms.iter().take(MOST_TERMS);
        let shown = shown.map(|(chance, value)| joined([chance.into(), number(*value)], " × "));
        let sum = joined(shown.chain((terms.len() > MOST_TERMS).then(|| "…".into())), " + ");
        let name = msg!("best-expected", option = game.label(state, index));
        let sides = [Some(name), (terms.len() > 1).then_some(sum), Some(values[index].into())];
        Block::Formula(equation(sides.into_iter().flatten()))
    };
    let table = Block::Table(table.sourced(Source::Numerical(TOLERANCE)));
    [table].into_iter().chain(order.into_iter().map(sum)).collect()
}
