//! Checks that numbers, words and conditions are each used where they make sense.

use super::{Checker, Verdict, require, unknown};
use crate::print_expr;
use crate::scope::{Drawn, Entry};
use crate::spellings::Spellings;
use crate::syntax::{ABS, Equipment, Expr, Item, Measure, Operator};
use crate::words::Vocabulary;
use chancelab_core::msg;
use chancelab_core::text::Message;
use std::collections::BTreeSet;

impl Checker<'_> {
    pub(super) fn condition(&self, expr: &Expr) -> Verdict {
        match expr {
            Expr::Not(inner) => self.condition(inner),
            Expr::Among(value, items) => items.iter().try_for_each(|item| {
                range_in_order(item).and_then(|()| self.calculated(item))?;
                self.comparable(value, &item.first())
            }),
            Expr::Binary(Operator::And | Operator::Or, left, right) => {
                self.condition(left)?;
                require(right.is_condition(), || msg!("rules-half-a-condition"))?;
                self.condition(right)
            }
            Expr::Binary(Operator::Is | Operator::IsNot, left, right) => {
                self.comparable(left, right)
            }
            Expr::Binary(operator, left, right) if operator.compares() => {
                self.number(left).and_then(|()| self.number(right))
            }
            _ => self.plain(expr).and(Err(msg!("rules-not-a-condition"))),
        }
    }

    pub(super) fn number(&self, expr: &Expr) -> Verdict {
        self.plain(expr)?;
        let shape = self.scope.shape(expr);
        match expr {
            Expr::Word(typed) | Expr::Name(typed) if !shape.numbers && !shape.words.is_empty() => {
                Err(msg!("rules-not-a-number", typed = typed))
            }
            _ => Ok(()),
        }
    }

    /// One number or one word.
    pub(super) fn value(&self, expr: &Expr) -> Verdict {
        match self.scope.bare_draw(expr) {
            Some((name, drawn)) if drawn.is_handful && !self.scope.shape(expr).numbers => {
                Err(msg!("rules-several-labels", typed = name))
            }
            _ => self.plain(expr),
        }
    }

    /// Anything but a condition.
    fn plain(&self, expr: &Expr) -> Verdict {
        match expr {
            Expr::Number(_) | Expr::Word(_) => Ok(()),
            Expr::Name(name) => self.name(name).map(|_| ()),
            Expr::Measure(measure, draw) => {
                let has_numbers = self.drawn(draw)?.0.shape.numbers;
                let is_empty = matches!(measure, Measure::Best(0) | Measure::Worst(0));
                require(!is_empty, || msg!("rules-best-of-none"))?;
                let no_numbers = || msg!("rules-not-a-number", typed = draw);
                require(has_numbers || !measure.needs_numbers(), no_numbers)
            }
            Expr::Count(items, draw) => {
                let (entry, drawn) = self.drawn(draw)?;
                items.iter().try_for_each(|item| match item {
                    Item::Word(_) | Item::Name(_)
                        if items.iter().any(|it| matches!(it, Item::Calculated(..))) =>
                    {
                        Err(msg!("rules-count-mixed"))
                    }
                    Item::Word(word) => can_be(draw, &drawn.words, word),
                    Item::Name(name) => self.name(name).map(|_| ()),
                    _ if entry.shape.numbers => {
                        range_in_order(item).and_then(|()| self.calculated(item))
                    }
                    _ => Err(msg!("rules-not-a-number", typed = draw)),
                })
            }
            Expr::Call(name, inner) => {
                let known = self
                    .rules
                    .tables
                    .iter()
                    .map(|it| it.item.name.as_str())
                    .chain([ABS, "min", "max"]);
                let otherwise =
                    || unknown(name, known.clone(), msg!("rules-unknown-table", typed = name));
                require(self.rules.tables.iter().any(|it| it.item.name == *name), otherwise)?;
                self.number(inner)
            }
            Expr::Ranked(..) => Err(msg!("rules-best-of-none")),
            Expr::Binary(operator, left, right) if !expr.is_condition() => {
                let divides = matches!(operator, Operator::Over | Operator::Div | Operator::Mod);
                require(!divides || **right != Expr::default(), || msg!("rules-divides-by-zero"))?;
                self.number(left).and_then(|()| self.number(right))
            }
            _ => Err(msg!("rules-not-a-value")),
        }
    }

    /// Refuses an `is` that could never hold.
    fn comparable(&self, left: &Expr, right: &Expr) -> Verdict {
        self.plain(left).and_then(|()| self.plain(right))?;
        if self.scope.bare_draw(left).and(self.scope.bare_draw(right)).is_some() {
            self.value(left).and_then(|()| self.value(right))?;
        }
        for (side, other) in [(left, right), (right, left)] {
            let mut shape = self.scope.shape(side);
            if let Some((_, drawn)) = self.scope.bare_draw(side) {
                shape.words.clone_from(&drawn.words);
            } else if shape.numbers {
                shape.words.extend(Equipment::NUMBER_WORDS.map(String::from));
            }
            match other {
                Expr::Word(word) if shape.words.contains(word) => {}
                Expr::Word(word) => {
                    can_be(&print_expr(self.rules, side), &shape.words, word)?;
                }
                Expr::Name(_) => {}
                _ if matches!(side, Expr::Word(_))
                    || !shape.numbers && self.can_be_parity(side) => {}
                _ => self.number(side)?,
            }
        }
        Ok(())
    }

    /// Whether it is a choice or value that may hold `odd` or `even`, as any number can be.
    fn can_be_parity(&self, expr: &Expr) -> bool {
        let (words, spellings) = (self.scope.shape(expr).words, Spellings::of(self.rules));
        self.scope.bare_draw(expr).is_none() && words.iter().any(|word| spellings.is_parity(word))
    }

    pub(super) fn name(&self, name: &str) -> Result<&Entry, Message> {
        match self.scope.get(name) {
            Some(entry) if self.ready.contains(&name) => Ok(entry),
            Some(_) => Err(msg!("rules-too-early", typed = name)),
            None => {
                let Vocabulary { names, labels, .. } = Vocabulary::of(self.rules);
                let known = names.iter().chain(&labels).map(String::as_str);
                Err(unknown(name, known, msg!("rules-unknown-name", typed = name)))
            }
        }
    }

    pub(super) fn drawn(&self, name: &str) -> Result<(&Entry, &Drawn), Message> {
        let entry = self.name(name)?;
        Ok((entry, entry.draw.as_ref().ok_or_else(|| msg!("rules-not-a-draw", typed = name))?))
    }
}

fn can_be(subject: &str, words: &BTreeSet<String>, word: &str) -> Verdict {
    require(words.contains(word), || {
        let known = words.iter().take(20).map(Message::from).collect::<Vec<_>>();
        let otherwise = msg!("rules-never-that", subject = subject, typed = word, known = known);
        unknown(word, words.iter().map(String::as_str), otherwise)
    })
}

fn range_in_order(item: &Item) -> Verdict {
    match *item {
        Item::Range(from, to) if from > to => {
            Err(msg!("rules-backward-range", from = from, to = to))
        }
        _ => Ok(()),
    }
}
