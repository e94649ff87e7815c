//! Why best play changes its mind where it does: the inequality on each side of a threshold.

use super::policy::{Policy, Situation, Situations};
use crate::formula::polynomial;
use crate::is_tie;
use chancelab_core::math::{Fraction, Natural, Polynomial};
use chancelab_core::model::{Game, Next, State, Step};
use chancelab_core::msg;
use chancelab_core::text::Message;
use chart::{Block, fraction_and_decimal, joined};
use solve::exact::Solution;

/// Ways to follow, for all the situations together.
const MOST_WAYS: usize = 50_000;
/// Between one choice and the next.
const MOST_DRAWS: usize = 4;

struct Threshold<'a> {
    game: &'a dyn Game,
    /// In the order of the number that decides, each with that number.
    row: Vec<(&'a Situation, f64)>,
    /// The first of them that is past the threshold.
    turn: usize,
    /// What is best below it, and from there on.
    moves: [&'a Message; 2],
    name: &'a Message,
}

/// Along the last number that changes the best move, with the others as they are in `through`.
pub fn inequality<'a>(
    solution: &Solution,
    game: &'a dyn Game,
    policy: &'a Policy,
    (kind, through): (&'a Situations, &Situation),
) -> Vec<Block> {
    let along = |at: usize| {
        let is_in_line = |it: &&Situation| {
            (0..kind.names.len()).all(|own| own == at || it.numbers[own] == through.numbers[own])
        };
        let row: Vec<_> =
            kind.all.iter().filter(is_in_line).map(|it| (it, it.numbers[at])).collect();
        // From the top down, so that a tie belongs to the case above it.
        let last = row.last()?.0.best;
        let turn = 1 + row.iter().rposition(|it| it.0.best & last == 0)?;
        let [below, above] = [row[turn - 1].0.best, row.get(turn)?.0.best & last];
        let moves = [policy.first_of(below)?, policy.first_of(above)?];
        Some(Threshold { game, row, turn, moves, name: &kind.names[at] })
    };
    let Some(threshold) = kind.varying().into_iter().rev().find_map(along) else {
        return Vec::new();
    };
    let shown = threshold.solved().or_else(|| threshold.compared(solution));
    shown.unwrap_or_default()
}

impl Threshold<'_> {
    fn place_of(&self, state: &State, wanted: &Message) -> Option<usize> {
        let Next::Choice { player: 0, moves } = self.game.next(state) else { return None };
        (0..moves).find(|&index| self.game.label(state, index) == *wanted)
    }

    /// Each move's value, just below the threshold and at it.
    fn compared(&self, solution: &Solution) -> Option<Vec<Block>> {
        let line = |&(situation, number): &(&Situation, f64)| {
            let values = solution.move_values(&situation.state)?;
            let [one, other] =
                self.moves.map(|it| Some(values[self.place_of(&situation.state, it)?]));
            let (one, other) = (one?, other?);
            let sign = if is_tie(one, other) {
                " = "
            } else if one > other {
                " > "
            } else {
                " < "
            };
            let places =
                (4..10).find(|&it| (one - other).abs() > 2.0 / 10f64.powi(it.into())).unwrap_or(4);
            let [left, right] = self.moves.map(|it| msg!("best-expected", option = it));
            let [one, other] =
                [one, other].map(|it| crate::move_value(it, |it| Message::decimal(it, places)));
            let sides = joined([joined([left, one], " = "), joined([other, right], " = ")], sign);
            Some(Block::Formula(msg!(
                "threshold-at",
                name = self.name,
                number = number,
                sides = sides
            )))
        };
        let [below, at] = [self.turn - 1, self.turn].map(|it| line(&self.row[it]));
        Some(vec![Block::Paragraph(msg!("threshold-between", name = self.name)), below?, at?])
    }

    /// Where one move stops, and both it and "once more, then stop" are linear in the number, they
    /// are compared as algebra. That is shown only if best play agrees everywhere.
    fn solved(&self) -> Option<Vec<Block>> {
        let numbers = self.row.iter().map(|it| Fraction::parse(&it.1.to_string()));
        let (numbers, mut ways): (Vec<_>, _) = (numbers.collect::<Option<_>>()?, 0);
        let mut line = |chosen: &Message, draws| {
            let worth = |(situation, _): &(&Situation, f64)| {
                let step =
                    self.game.apply(&situation.state, self.place_of(&situation.state, chosen)?);
                self.stopping(step.ok()?, draws, &mut ways)
            };
            let worths: Vec<_> = self.row.iter().map(worth).collect::<Option<_>>()?;
            let slope = (&worths[1] - &worths[0]).over(&(&numbers[1] - &numbers[0]))?;
            let line = Polynomial::new(vec![&worths[0] - &slope * &numbers[0], slope]);
            numbers.iter().zip(&worths).all(|(at, worth)| line.at(at) == *worth).then_some(line)
        };
        let (going, stopping) = (line(self.moves[0], MOST_DRAWS)?, line(self.moves[1], 0)?);
        let lead = going.plus(&stopping.over(&(-1).into()));
        let [constant, slope] = lead.coefficients() else { return None };
        let bound = -constant / slope;
        let (first, first_best) = (&numbers[self.turn], self.row[self.turn - 1].0.best);
        let agrees = numbers[self.turn - 1] < bound && bound <= *first;
        let is_alike = self.row[..self.turn].iter().all(|it| it.0.best & first_best != 0);
        let [going, stopping] = [going, stopping].map(|it| polynomial(&it, "t"));
        let ([go, stop], sign) = (self.moves, if slope.is_negative() { " > " } else { " < " });
        (agrees && is_alike).then(|| {
            vec![
                Block::Paragraph(msg!("threshold-why", name = self.name, go = go, stop = stop)),
                Block::Formula(joined([going, stopping], sign)),
                Block::Formula(joined(["t".into(), fraction_and_decimal(&bound.into())], " < ")),
                Block::Paragraph(msg!("threshold-agrees")),
            ]
        })
    }

    /// The mean result after a step, for a player who stops at the next choice.
    fn stopping(
        &self,
        Step { state, gain }: Step,
        draws: usize,
        ways: &mut usize,
    ) -> Option<Fraction> {
        let game = self.game;
        *ways = Some(*ways + 1).filter(|it| *it <= MOST_WAYS)?;
        let gained: Fraction =
            game.worths().iter().zip(gain).map(|(worth, count)| worth.of(count)).sum();
        let later = match game.next(&state) {
            Next::End => game.outcome(&state).value()?.clone(),
            _ if draws == 0 => return None,
            Next::Choice { .. } => self.stopping(
                game.apply(&state, self.place_of(&state, self.moves[1])?).ok()?,
                0,
                ways,
            )?,
            Next::Chance(_) => {
                let branches = game.folded(&state).ok()??;
                let total: Natural = branches.iter().map(|it| &it.weight).sum();
                let terms = branches.into_iter().filter(|it| !it.weight.is_zero()).map(|it| {
                    Some(
                        Fraction::ratio(it.weight, total.clone())
                            * self.stopping(it.step, draws - 1, ways)?,
                    )
                });
                terms.sum::<Option<Fraction>>()?
            }
        };
        Some(gained + later)
    }
}
