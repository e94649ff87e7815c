//! One roll and one turn, worked by hand as a student would.

use chancelab_core::math::{Fraction, Quantity};
use chancelab_core::model::{Error, Setup, read_whole};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{
    Block, Cell, Grid, Panel, Source, Table, equation, fraction_and_decimal, joined, over, power,
};
use games::snake_eyes::{Dice, FACES, Plan, Roll, SnakeEyes};
use studies::engine::Engine;
use studies::theory::distribution;

/// Longer working is no longer worth reading.
pub const MOST_WORKED_ROLLS: i64 = 60;
pub const HIGHEST_WORKED_SCORE: i64 = 200;

fn shown(exact: &Fraction) -> Message {
    fraction_and_decimal(&exact.clone().into())
}

fn short(exact: &Fraction) -> Message {
    (&Quantity::from(exact.clone())).into()
}

pub fn die_facts(setup: &Setup) -> Result<Block, Error> {
    let dice = SnakeEyes::new(&setup.set)?.dice;
    let mut facts = vec![
        (msg!("snake-roll-safe"), shown(&dice.safe_chance())),
        (msg!("snake-roll-lost"), shown(&dice.chance(|roll| roll == Roll::Lost))),
    ];
    if dice.count() > 1 {
        facts.push((msg!("snake-roll-reset"), shown(&dice.chance(|roll| roll == Roll::Reset))));
    }
    facts.push((msg!("snake-roll-mean"), shown(&dice.mean())));
    Ok(Block::Facts(facts))
}

pub fn one_roll(engine: &Engine, setup: &Setup) -> Result<Vec<Block>, Error> {
    let game = SnakeEyes::new(&setup.set)?;
    let theory = engine.theory_of(&game.single_turn(Plan::Rolls(1))?)?;
    let (safe, mean) = (shown(&game.dice.safe_chance()), shown(&game.dice.mean()));
    let lead = Block::Lead(msg!("snake-roll-lead", safe = safe, mean = mean));
    let [chart, working] = distribution(&msg!("snake-roll-points"), &theory);
    Ok(vec![lead, chart, die_facts(setup)?, Block::Grid(grid(&game.dice)), working])
}

pub fn grid(dice: &Dice) -> Grid {
    let is_fair = dice.preset() == Some("fair");
    let heading = |face: usize| match is_fair {
        true => Message::from(face + 1),
        false => {
            let chance = over(dice.weights[face], dice.draw.piece_total());
            Message::Joined(vec![(face + 1).into(), " (".into(), chance, ")".into()])
        }
    };
    let cell = |roll: &Roll| match roll {
        Roll::Reset => Cell { text: msg!("snake-grid-reset"), lit: false },
        _ => Cell { text: roll.points().into(), lit: *roll != Roll::Lost },
    };
    let cells = dice.rolls.chunks(FACES).map(|row| row.iter().map(cell).collect()).collect();
    let faces: Vec<_> = (0..FACES).map(heading).collect();
    let (rows, note) = match (dice.count(), is_fair) {
        (1, _) => (vec![msg!("snake-roll-points")], msg!("snake-grid-one")),
        (_, true) => (faces.clone(), msg!("snake-grid-fair")),
        (_, false) => (faces.clone(), msg!("snake-grid-weighted")),
    };
    let panels = vec![Panel { title: Message::default(), cells }];
    Grid { title: msg!("snake-grid"), rows, columns: faces, panels, note: Some(note) }
}

pub fn formulas(setup: &Setup, rolls: u32, score: u32) -> Result<Vec<Block>, Error> {
    read_whole("R", &rolls.to_string(), 1..=MOST_WORKED_ROLLS)?;
    read_whole("S", &score.to_string(), 1..=HIGHEST_WORKED_SCORE)?;
    let dice = SnakeEyes::new(&setup.set)?.dice;
    Ok([when_to_roll(&dice), after_rolls(&dice, rolls), at_score(&dice, score as usize)].concat())
}

fn when_to_roll(dice: &Dice) -> Vec<Block> {
    let (mean, safe) = (dice.mean(), dice.safe_chance());
    let symbols = Block::Paragraph(msg!("snake-symbols", q = shown(&safe), mean = shown(&mean)));
    let Some(total) = dice.break_even() else {
        return vec![Block::Lead(msg!("snake-error-never-loses")), symbols];
    };
    let risk = joined([1.into(), short(&safe)], " − ");
    let sides = [over("E", joined([1.into(), "q".into()], " − ")), over(short(&mean), risk)];
    vec![
        Block::Lead(msg!("snake-break-even", total = shown(&total))),
        symbols,
        Block::Paragraph(msg!("snake-break-even-why")),
        Block::Formula(joined(
            ["t".into(), equation(sides.into_iter().chain([shown(&total)]))],
            " < ",
        )),
    ]
}

fn after_rolls(dice: &Dice, rolls: u32) -> Vec<Block> {
    let (mean, safe) = (dice.mean(), dice.safe_chance());
    let score = Fraction::from(rolls) * &mean * safe.pow(rolls - 1);
    let scores = [
        joined(["R".into(), "E".into(), power("q", "(R − 1)")], " × "),
        joined([rolls.into(), short(&mean), power(short(&safe), rolls - 1)], " × "),
        shown(&score),
    ];
    let risks = [
        joined([1.into(), power("q", "R")], " − "),
        joined([1.into(), power(short(&safe), rolls)], " − "),
        shown(&(Fraction::ONE - safe.pow(rolls))),
    ];
    vec![
        Block::Heading(Plan::Rolls(rolls as u16).label()),
        Block::Paragraph(msg!("snake-rolls-why")),
        Block::Formula(msg!("snake-formula-score", working = equation(scores))),
        Block::Formula(msg!("snake-formula-risk", working = equation(risks))),
    ]
}

/// f(t), the chance that a turn passes through the total t, from t = 0.
fn passing_chances(dice: &Dice, target: usize) -> Vec<Fraction> {
    let mut chances = vec![Fraction::ZERO; target + 2 * FACES];
    chances[0] = Fraction::ONE;
    for total in 0..target {
        for &(roll, weight) in dice.merged.iter().filter(|(roll, _)| roll.points() > 0) {
            let step = &chances[total] * Fraction::new(weight as i64, dice.total_weight());
            chances[total + roll.points() as usize] += &step;
        }
    }
    chances
}

fn at_score(dice: &Dice, target: usize) -> Vec<Block> {
    let chances = passing_chances(dice, target);
    let reached = || chances.iter().enumerate().filter(|(_, chance)| !chance.is_zero());
    let banked = || reached().filter(|(total, _)| *total >= target);
    let worth = |(total, chance): (usize, &Fraction)| Fraction::from(total) * chance;
    let mean: Fraction = banked().map(worth).sum();
    let kept: Fraction = banked().map(|(_, chance)| chance.clone()).sum();
    let terms =
        banked().map(|(total, chance)| joined([total.into(), chance.to_f64().into()], " × "));
    let mut terms: Vec<_> = terms.collect();
    if terms.len() > 4 {
        terms.splice(2..terms.len() - 1, ["…".into()]);
    }
    let sum = equation(["Σ t × f(t)".into(), joined(terms, " + "), shown(&mean)]);
    let risk = equation(["1 − Σ f(t)".into(), shown(&(Fraction::ONE - kept))]);
    let row = |(total, chance): (usize, &Fraction)| {
        let product = (total >= target).then(|| shown(&worth((total, chance))));
        vec![total.into(), shown(chance), product.unwrap_or_default()]
    };
    let columns = vec![msg!("snake-total-t"), "f(t)".into(), "t × f(t)".into()];
    let table = Table::new(msg!("snake-passing"), columns, reached().map(row).collect())
        .total(vec![msg!("snake-by-score"), Message::default(), shown(&mean)])
        .sourced(Source::Exact);
    vec![
        Block::Heading(Plan::Score(target as i32).label()),
        Block::Paragraph(msg!("snake-score-why")),
        Block::Formula(msg!("snake-formula-passing", target = target)),
        Block::Paragraph(msg!("snake-score-ends", target = target)),
        Block::Formula(msg!("snake-formula-score", working = sum)),
        Block::Formula(msg!("snake-formula-risk", working = risk)),
        Block::Details(msg!("snake-passing"), vec![Block::Table(table)]),
    ]
}
