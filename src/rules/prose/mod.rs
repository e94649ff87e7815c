//! A game's rules and materials, read back in plain sentences.

mod expression;
mod materials;

pub use expression::{
    as_standard_word, either, expression, measure, operator, standard_word, word,
};
pub use materials::{equipment, materials};

use super::edit::{has_stake, payments};
use super::syntax::{Chance, Expr, Kind, Line, Payment, Pick, Prize, Rules, STAKE, Step, Strategy};
use super::syntax::{Equipment, Item, Steps};
use crate::math::Fraction;
use crate::msg;
use crate::text::Message;
use expression::{name, separated};

/// The cost, a sentence for each outermost step and each row of its tables, and the stake's fate.
pub fn rules(rules: &Rules) -> Vec<Message> {
    let mut sentences = Vec::new();
    if !rules.cost.is_zero() {
        sentences.push(msg!("prose-cost", cost = Message::Amount(rules.cost.clone(), rules.unit)));
    } else if !has_stake(rules) {
        sentences.push(msg!("prose-free"));
    }
    for (place, line) in rules.steps.iter().enumerate() {
        let (step, rows) = clause(rules, &line.item, 0);
        let step = match (place == 0, place + 1 == rules.steps.len()) {
            (true, true) => msg!("prose-only", step = step),
            (true, false) => msg!("prose-first", step = step),
            (false, false) => msg!("prose-next", step = step),
            (false, true) => msg!("prose-last", step = step),
        };
        sentences.push(step);
        sentences.extend(rows.into_iter().map(|row| msg!("prose-row", row = row)));
    }
    if has_stake(rules) {
        let returns = payments(rules).iter().any(|paid| paid.item.returned.is_some());
        sentences.push(if returns { msg!("prose-stake-some") } else { msg!("prose-stake-kept") });
    }
    sentences
}

/// What a named strategy does, in one sentence.
pub fn strategy(rules: &Rules, strategy: &Strategy) -> Message {
    let line = |Line { item: Pick { choice, option, condition }, .. }: &Line<Pick>| {
        let pick = msg!("prose-pick", option = expression(rules, option), choice = name(choice));
        match condition {
            Some(test) => msg!("prose-if", condition = expression(rules, test), then = pick),
            None => pick,
        }
    };
    let lines = in_turn(strategy.rules.iter().map(line).collect());
    msg!("prose-strategy", name = &strategy.name, lines = lines)
}

/// "win $5 and get your stake back".
pub fn payment(rules: &Rules, payment: &Payment) -> Message {
    let won = match (&payment.amount, payment.name.as_str()) {
        (Expr::Number(value), "") if value.is_zero() => msg!("prose-win-nothing"),
        (Expr::Number(value), "") if value.is_negative() => {
            msg!("prose-lose", amount = Message::Amount(value.abs(), rules.unit))
        }
        (value, "") => msg!("prose-win", amount = amount(rules, value)),
        (value, prize) => msg!("prose-win-named", prize = prize, amount = amount(rules, value)),
    };
    match &payment.returned {
        None => won,
        Some(Expr::Name(all)) if all == STAKE => msg!("prose-return-stake", won = won),
        Some(part) => msg!("prose-return-part", won = won, part = amount(rules, part)),
    }
}

/// A plain number in the game's unit; anything else as it reads.
pub fn amount(rules: &Rules, value: &Expr) -> Message {
    match value {
        Expr::Number(value) => Message::Amount(value.clone(), rules.unit),
        _ => expression(rules, value),
    }
}

/// A step, to go in the middle of a sentence, and the rows beneath it if it is a table.
fn clause(rules: &Rules, step: &Step, depth: usize) -> (Message, Vec<Message>) {
    let read = |value| expression(rules, value);
    let said = match step {
        Step::Draw { count, equipment, name: called, replace } => {
            let draw = draw(rules, count, equipment, *replace);
            msg!("prose-call-it", draw = draw, name = name(called))
        }
        Step::Refill { equipment } => msg!("prose-refill", from = source(equipment)),
        Step::Choose { name: called, options } => {
            let options = match options[..] {
                [Item::Range(..)] => msg!("prose-a-number", range = either(rules, options)),
                _ => either(rules, options),
            };
            msg!("prose-choose", name = name(called), options = options)
        }
        Step::Set { name: to, value } => msg!("prose-set", name = name(to), value = read(value)),
        Step::Add { name: to, value } => msg!("prose-add", name = name(to), value = read(value)),
        Step::Charge(value) => msg!("prose-charge", amount = amount(rules, value)),
        Step::Pay(paid) => payment(rules, paid),
        Step::Prizes { first_only, rows } => {
            let head =
                if *first_only { msg!("prose-best-prize") } else { msg!("prose-all-prizes") };
            return (head, rows.iter().map(|row| prize(rules, &row.item)).collect());
        }
        Step::Outcomes(rows) => {
            let rows = rows.iter().map(|row| chance(rules, &row.item));
            return (msg!("prose-outcomes"), rows.collect());
        }
        Step::If { condition, then, otherwise } => {
            let is_list = then.len() > 1 && depth == 0 && otherwise.is_empty();
            let then = block(rules, then, depth + usize::from(!otherwise.is_empty()));
            let then = if is_list { msg!("prose-all-of-this", steps = then) } else { then };
            let first = msg!("prose-if", condition = read(condition), then = then);
            match otherwise.is_empty() {
                true => first,
                false => msg!("prose-else", first = first, rest = block(rules, otherwise, depth)),
            }
        }
        Step::Repeat { times, until, steps } => {
            let how = match (times.as_ref().map(read), until.as_ref().map(read)) {
                (None, None) => msg!("prose-repeat-on"),
                (Some(times), None) => msg!("prose-repeat-times", times = times),
                (None, Some(until)) => msg!("prose-repeat-until", until = until),
                (Some(times), Some(until)) => {
                    msg!("prose-repeat-both", times = times, until = until)
                }
            };
            msg!("prose-colon", head = how, rest = block(rules, steps, depth))
        }
        Step::Stop => msg!("prose-stop"),
    };
    (said, Vec::new())
}

/// Brackets show where a block inside another block ends.
fn block(rules: &Rules, steps: &Steps, depth: usize) -> Message {
    let inner = |line: &Line<Step>| match clause(rules, &line.item, depth + 1) {
        (step, rows) if rows.is_empty() => step,
        (head, rows) => Message::Joined(vec![head, " (".into(), in_turn(rows), ")".into()]),
    };
    let all = in_turn(steps.iter().map(inner).collect());
    match steps.len() {
        0 => msg!("prose-nothing"),
        2.. if depth > 0 => Message::Joined(vec!["(".into(), all, ")".into()]),
        _ => all,
    }
}

fn in_turn(clauses: Vec<Message>) -> Message {
    separated(clauses, &"; ".into())
}

fn prize(rules: &Rules, prize: &Prize) -> Message {
    let won = payment(rules, &prize.payment);
    match &prize.condition {
        Some(condition) => msg!("prose-if", condition = expression(rules, condition), then = won),
        None => msg!("prose-otherwise", then = won),
    }
}

fn chance(rules: &Rules, row: &Chance) -> Message {
    let chance = Message::Fraction(row.probability.clone());
    msg!("prose-chance", chance = chance, then = payment(rules, &row.payment))
}

fn source(equipment: &str) -> Message {
    if equipment == Equipment::CARDS { msg!("prose-the-deck") } else { name(equipment) }
}

fn draw(rules: &Rules, count: &Expr, equipment: &str, replace: bool) -> Message {
    let kind = rules.equipment_named(equipment).map_or(Kind::Bag, |found| found.kind);
    let pieces = |count: usize| match kind {
        Kind::Die => msg!("prose-dice", count = count),
        Kind::Coin => msg!("prose-coins", count = count),
        Kind::Spinner => msg!("prose-spins", count = count),
        Kind::Bag => msg!("prose-items", count = count),
        Kind::Deck => msg!("prose-cards", count = count),
    };
    let is_one = *count == Expr::Number(Fraction::ONE);
    let what = match count {
        Expr::Number(number) => {
            Message::Joined(vec![number.into(), " ".into(), pieces(if is_one { 1 } else { 2 })])
        }
        _ => msg!("prose-as-many", pieces = pieces(2), value = expression(rules, count)),
    };
    let drawn = match kind {
        Kind::Spinner => msg!("prose-spin", what = what, name = name(equipment)),
        Kind::Bag | Kind::Deck => msg!("prose-draw", what = what, from = source(equipment)),
        _ if Equipment::STANDARD.contains(&equipment) && kind == Kind::Die => {
            msg!("prose-roll", what = what)
        }
        _ if Equipment::STANDARD.contains(&equipment) => msg!("prose-flip", what = what),
        Kind::Die => {
            msg!("prose-own", draw = msg!("prose-roll", what = what), name = name(equipment))
        }
        Kind::Coin => {
            msg!("prose-own", draw = msg!("prose-flip-own", what = what), name = name(equipment))
        }
    };
    match (kind.empties(), replace) {
        (true, true) => msg!("prose-with-replacement", draw = drawn),
        (true, false) if !is_one => msg!("prose-without-replacement", draw = drawn),
        _ => drawn,
    }
}
