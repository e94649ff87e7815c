//! Renaming something renames its uses.

use super::prizes::payments_of;
use super::steps::each_step;
use super::{Role, Scope};
use crate::rules::is_name;
use crate::rules::syntax::{Equipment, Expr, Item, NET, PAYOUT, PRIZE, Rules, STAKE, Step};

/// Whether a new name would be confused with something that the game has.
pub fn is_taken(rules: &Rules, name: &str) -> bool {
    let is_word = |words: &[String]| words.iter().any(|word| word == name);
    [NET, PAYOUT, PRIZE, STAKE].contains(&name)
        || Equipment::SINGULAR.contains(&name)
        || Equipment::STANDARD.contains(&name)
        || rules.equipment.iter().any(|own| own.item.name == name || is_word(&own.item.words()))
        || Scope::whole(rules).variables.iter().any(|it| it.name == name || is_word(&it.words))
}

/// `stem`, or failing that `stem2`, `stem3` and so on.
pub fn fresh_name(rules: &Rules, stem: &str) -> String {
    let (mut name, mut suffix) = (stem.to_owned(), 1);
    while is_taken(rules, &name) || suffix == 1 && !is_name(&name) {
        suffix += 1;
        name = format!("{stem}{suffix}");
    }
    name
}

/// Renames a draw, a choice or a value.
pub fn rename(rules: &mut Rules, old: &str, new: &str) {
    let swap = |name: &mut String| replace(name, old, new);
    each_step(&mut rules.steps, &mut |step| {
        if let Step::Draw { name, .. }
        | Step::Choose { name, .. }
        | Step::Set { name, .. }
        | Step::Add { name, .. } = step
        {
            swap(name);
        }
    });
    for strategy in &mut rules.strategies {
        strategy.item.rules.iter_mut().for_each(|pick| swap(&mut pick.item.choice));
    }
    each_expr(rules, &mut |value| {
        if let Expr::Name(name) | Expr::Measure(_, name) | Expr::Count(_, name) = value {
            swap(name);
        }
        if let Expr::Count(items, _) | Expr::Among(_, items) = value {
            for item in items {
                if let Item::Name(name) = item {
                    swap(name);
                }
            }
        }
    });
}

pub fn rename_equipment(rules: &mut Rules, old: &str, new: &str) {
    rules.equipment.iter_mut().for_each(|own| replace(&mut own.item.name, old, new));
    each_step(&mut rules.steps, &mut |step| {
        if let Step::Draw { equipment, .. } | Step::Refill { equipment } = step {
            replace(equipment, old, new);
        }
    });
}

/// Where a change has swapped one label, option or category of a variable for another, makes the
/// rules that test that variable follow. The same word elsewhere is left alone.
pub fn follow_words(before: &Rules, after: &mut Rules) {
    let earlier = Scope::whole(before);
    for now in Scope::whole(after).variables {
        let Some(was) = earlier.variable(&now.name) else { continue };
        let gone: Vec<_> = was.words.iter().filter(|word| !now.words.contains(word)).collect();
        let come: Vec<_> = now.words.iter().filter(|word| !was.words.contains(word)).collect();
        if let ([old], [new]) = (&gone[..], &come[..]) {
            reword(after, &now.name, old, new);
            if now.role == Role::Draw {
                follow_label(after, old, new);
            }
        }
    }
}

/// An option that named a label follows it, once no piece has that label.
fn follow_label(rules: &mut Rules, old: &str, new: &str) {
    if Scope::whole(rules)
        .with_role(Role::Draw)
        .any(|draw| draw.words.iter().any(|word| word == old))
    {
        return;
    }
    let ([was, now], mut choices) =
        ([old, new].map(|word| Item::Word(word.to_owned())), Vec::new());
    each_step(&mut rules.steps, &mut |step| {
        if let Step::Choose { name, options } = step
            && !options.contains(&now)
            && let Some(option) = options.iter_mut().find(|option| **option == was)
        {
            *option = now.clone();
            choices.push(name.clone());
        }
    });
    choices.iter().for_each(|choice| reword(rules, choice, old, new));
}

fn reword(rules: &mut Rules, variable: &str, old: &str, new: &str) {
    let is_subject = |value: &Expr| matches!(value, Expr::Name(name) if name == variable);
    let swap = |value: &mut Expr| {
        if let Expr::Word(word) = value {
            replace(word, old, new);
        }
    };
    let swap_items = |items: &mut Vec<Item>| {
        for item in items {
            if let Item::Word(word) = item {
                replace(word, old, new);
            }
        }
    };
    each_step(&mut rules.steps, &mut |step| match step {
        Step::Set { name, value } if name == variable => swap(value),
        _ => {}
    });
    let picks = rules.strategies.iter_mut().flat_map(|strategy| &mut strategy.item.rules);
    picks.filter(|pick| pick.item.choice == variable).for_each(|pick| swap(&mut pick.item.option));
    each_expr(rules, &mut |value| match value {
        Expr::Count(items, draw) if draw == variable => swap_items(items),
        Expr::Among(left, items) if is_subject(left) => swap_items(items),
        Expr::Binary(_, left, right) if is_subject(left) => swap(right),
        Expr::Binary(_, left, right) if is_subject(right) => swap(left),
        _ => {}
    });
}

fn replace(text: &mut String, old: &str, new: &str) {
    if text == old {
        new.clone_into(text);
    }
}

/// Visits every expression and every part of one.
pub fn each_expr(rules: &mut Rules, visit: &mut dyn FnMut(&mut Expr)) {
    each_step(&mut rules.steps, &mut |step| {
        for payment in payments_of(step) {
            descend(&mut payment.amount, visit);
            payment.returned.iter_mut().for_each(|part| descend(part, visit));
        }
        let own: Vec<&mut Expr> = match step {
            Step::Draw { count: value, .. }
            | Step::Set { value, .. }
            | Step::Add { value, .. }
            | Step::Charge(value)
            | Step::If { condition: value, .. } => vec![value],
            Step::Repeat { times, until, .. } => times.iter_mut().chain(until).collect(),
            Step::Prizes { rows, .. } => {
                rows.iter_mut().filter_map(|row| row.item.condition.as_mut()).collect()
            }
            _ => Vec::new(),
        };
        own.into_iter().for_each(|value| descend(value, visit));
    });
    for pick in rules.strategies.iter_mut().flat_map(|strategy| &mut strategy.item.rules) {
        descend(&mut pick.item.option, visit);
        pick.item.condition.iter_mut().for_each(|condition| descend(condition, visit));
    }
}

fn descend(value: &mut Expr, visit: &mut dyn FnMut(&mut Expr)) {
    visit(value);
    match value {
        Expr::Among(inner, _) | Expr::Not(inner) => descend(inner, visit),
        Expr::Binary(_, left, right) => {
            descend(left, visit);
            descend(right, visit);
        }
        _ => {}
    }
}
