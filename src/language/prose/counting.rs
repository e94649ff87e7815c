//! Arithmetic on a count, as a person says it: "for each head", "sets of three".

use super::conditions::joined_by;
use super::naming::Voice;
use super::words::spelled;
use crate::syntax::{Expr, Item, Operator};
use chancelab_core::math::Fraction;
use chancelab_core::msg;
use chancelab_core::text::Message;

/// A count of some of a draw's pieces, divided by the size of a set.
struct Sets<'a> {
    items: &'a [Item],
    draw: &'a str,
    size: i64,
}

impl<'a> Sets<'a> {
    fn of(value: &'a Expr, division: Operator) -> Option<Self> {
        let Expr::Binary(sign, count, size) = value else { return None };
        let (Expr::Count(items, draw), Expr::Number(size)) = (&**count, &**size) else {
            return None;
        };
        let size = size.to_i64().filter(|size| *sign == division && *size > 1)?;
        Some(Self { items, draw, size })
    }

    /// From a test that no piece with one number is left over.
    fn whole(test: &'a Expr) -> Option<Self> {
        let Expr::Binary(Operator::Is, left, right) = test else { return None };
        let sets = Self::of(left, Operator::Mod)?;
        (**right == Expr::default() && matches!(sets.items, [Item::Number(_)])).then_some(sets)
    }
}

impl Voice<'_> {
    /// For a number times a count: the number, and what it is given for.
    pub(super) fn rate<'a>(&self, value: &'a Expr) -> Option<(&'a Fraction, Message)> {
        let Expr::Binary(Operator::Times, one, other) = value else { return None };
        match (&**one, &**other) {
            (Expr::Number(rate), count) | (count, Expr::Number(rate)) => {
                Some((rate, self.one_of(count)?))
            }
            _ => None,
        }
    }

    fn one_of(&self, count: &Expr) -> Option<Message> {
        let piece = |items, draw| self.within(self.things(items, draw, 1), draw);
        if let Some(Sets { items, draw, size }) = Sets::of(count, Operator::Div) {
            let things = self.things(items, draw, size);
            let set = msg!("prose-set-of", size = spelled(size), things = things);
            return Some(self.within(set, draw));
        }
        if let Some(Sets { items, draw, size }) = Sets::of(count, Operator::Mod) {
            return Some(msg!("prose-left-over", piece = piece(items, draw), size = spelled(size)));
        }
        if let Expr::Count(items, draw) = count { Some(piece(items, draw)) } else { None }
    }

    /// For a test that each of some numbers comes only in whole sets.
    pub(super) fn in_sets(&self, test: &Expr) -> Option<Message> {
        let parts = joined_by(Operator::And, test).into_iter();
        let all: Vec<_> = parts.map(Sets::whole).collect::<Option<_>>()?;
        let Sets { draw, size, .. } = *all.first()?;
        if self.is_literal || all.iter().any(|sets| (sets.draw, sets.size) != (draw, size)) {
            return None;
        }
        let items: Vec<_> = all.iter().flat_map(|sets| sets.items).cloned().collect();
        let things = self.within(self.things(&items, draw, 2), draw);
        Some(msg!("prose-in-sets", things = things, size = spelled(size)))
    }
}
