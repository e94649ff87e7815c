//! A game's rules and materials, read back in plain sentences.

mod expression;
mod materials;

pub use expression::{
    as_standard_word, either, expression, measure, name, operator, owned, standard_word, word,
};
pub use materials::{equipment, materials};

use super::edit::{has_stake, payments};
use super::syntax::{Chance, Expr, Kind, Line, Payment, Pick, Prize, Rules, STAKE, Step, Strategy};
use super::syntax::{Equipment, Item, Lookup, NET, Share, Steps, WIN};
use super::{aim, has_money};
use crate::math::Fraction;
use crate::model::Aim;
use crate::msg;
use crate::text::Message;
use expression::separated;

/// The cost, a sentence for each outermost step and each row of its tables, and the stake's fate.
pub fn rules(rules: &Rules) -> Vec<Message> {
    let mut sentences = Vec::new();
    let (direction, result) = aim(rules);
    if rules.aim.is_some() && ![NET, WIN].contains(&&*result) || direction == Aim::Minimise {
        sentences.push(
            if direction == Aim::Maximise {
                msg!("prose-aim-most")
            } else {
                msg!("prose-aim-least")
            }
            .with("name", name(&result)),
        );
    }
    let settings = rules
        .settings
        .iter()
        .map(|it| msg!("prose-setting", name = name(&it.item.name), value = &it.item.value));
    sentences.extend(
        (!rules.settings.is_empty())
            .then(|| msg!("prose-settings", settings = settings.collect::<Vec<_>>())),
    );
    sentences.extend(rules.tables.iter().map(|line| table(rules, &line.item)));
    if !rules.cost.is_zero() && has_money(rules) {
        sentences.push(msg!("prose-cost", cost = Message::Amount(rules.cost.clone(), rules.unit)));
    } else if !has_stake(rules) && has_money(rules) {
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
    if has_stake(rules) && has_money(rules) {
        let returns = payments(rules).iter().any(|paid| paid.item.returned.is_some());
        sentences.push(if returns { msg!("prose-stake-some") } else { msg!("prose-stake-kept") });
    }
    sentences
}

fn table(rules: &Rules, table: &Lookup) -> Message {
    let row = |(from, to): &(Expr, Expr)| {
        separated([expression(rules, from), expression(rules, to)], &" → ".into())
    };
    let rest =
        table.otherwise.as_ref().map_or(msg!("prose-itself"), |rest| expression(rules, rest));
    msg!(
        "prose-table",
        name = name(&table.name),
        rows = separated(table.rows.iter().map(row), &", ".into()),
        rest = rest
    )
}

/// What a named strategy does, in one sentence.
pub fn strategy(rules: &Rules, strategy: &Strategy) -> Message {
    let line = |Line { item: Pick { choice, option, best, condition }, .. }: &Line<Pick>| {
        let said = match best {
            None => msg!("prose-pick"),
            Some(Aim::Maximise) => msg!("prose-pick-most"),
            Some(Aim::Minimise) => msg!("prose-pick-least"),
        };
        let pick = said.with("option", expression(rules, option)).with("choice", name(choice));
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
    let provided = |step: Message, condition: &Option<Expr>| match condition {
        Some(condition) => {
            msg!("prose-provided", step = step, condition = expression(rules, condition))
        }
        None => step,
    };
    let said = match step {
        Step::Draw { count, equipment, name: called, replace, hidden, condition } => {
            let draw = draw(rules, count, equipment, *replace);
            let draw = if *hidden { msg!("prose-hidden", draw = draw) } else { draw };
            provided(msg!("prose-call-it", draw = draw, name = name(called)), condition)
        }
        Step::Reveal { name: called } => msg!("prose-reveal", name = name(called)),
        Step::Take { equipment, name: called } => {
            msg!(
                "prose-call-it",
                draw = msg!("prose-take", from = source(equipment)),
                name = name(called)
            )
        }
        Step::Select { from, share, into, redraws, condition } => {
            let share = match share {
                Share::Any => msg!("prose-share-any"),
                Share::AtLeastOne => msg!("prose-share-some"),
                Share::Exactly(count) => read(count),
            };
            let said = match into {
                Some(into) => msg!("prose-set-aside", into = name(into)),
                None if *redraws => msg!("prose-keep-and-redraw"),
                None => msg!("prose-keep"),
            };
            provided(said.with("share", share).with("from", name(from)), condition)
        }
        Step::Put { count, thing, equipment } => {
            let thing = either(rules, std::slice::from_ref(thing));
            msg!("prose-put", copies = read(count), thing = thing, into = source(equipment))
        }
        Step::Pile { from, name: called } => {
            msg!("prose-pile", from = name(from), into = name(called))
        }
        Step::Subtract { name: from, value } => {
            msg!("prose-subtract", name = name(from), value = read(value))
        }
        Step::While { condition, steps } => {
            msg!(
                "prose-colon",
                head = msg!("prose-repeat-while", condition = read(condition)),
                rest = block(rules, steps, depth)
            )
        }
        Step::Turns { players, each, steps } => {
            let head = each
                .as_ref()
                .map_or(msg!("prose-turns"), |each| msg!("prose-turns-each", each = read(each)));
            let rows = steps.iter().map(|line| block(rules, &vec![line.clone()], depth));
            return (head.with("players", read(players)), rows.collect());
        }
        Step::EndTurn => msg!("prose-end-turn"),
        Step::Win => msg!("prose-wins"),
        Step::Lose => msg!("prose-loses"),
        Step::Refill { equipment } => msg!("prose-refill", from = source(equipment)),
        Step::Choose { name: called, options, condition } => {
            let options = match options[..] {
                [Item::Range(..) | Item::Calculated(_, Some(_))] => {
                    msg!("prose-a-number", range = either(rules, options))
                }
                _ => either(rules, options),
            };
            provided(msg!("prose-choose", name = name(called), options = options), condition)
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
