//! Checks options, and the steps that choose or move pieces.

use super::{Checker, Verdict, require};
use crate::pieces::{only_piece, spell_out, spell_out_options};
use crate::syntax::{Equipment, Expr, Item, Share, Step};
use chancelab_core::msg;
use chancelab_core::text::Message;

impl Checker<'_> {
    pub(super) fn options(&self, options: &[Item]) -> Verdict {
        options.iter().try_for_each(|option| self.calculated(option))?;
        let all = spell_out_options(options)?;
        let repeats = (0..all.len()).any(|index| all[..index].contains(&all[index]));
        require(!all.is_empty() && !repeats, || msg!("rules-bad-options"))
    }

    pub(super) fn calculated(&self, item: &Item) -> Verdict {
        match item {
            Item::Calculated(low, Some(high)) => self.number(low).and_then(|()| self.number(high)),
            Item::Calculated(value, None) => self.number(value),
            _ => Ok(()),
        }
    }

    pub(super) fn bag(&self, name: &str) -> Result<Equipment, Message> {
        let found = self.equipment(name)?;
        require(found.kind.empties(), || msg!("rules-never-empty", typed = name)).map(|()| found)
    }

    pub(super) fn selection(
        &self,
        from: &str,
        share: &Share,
        into: Option<&str>,
        redraws: bool,
    ) -> Verdict {
        let (_, drawn) = self.drawn(from)?;
        require(into != Some(from), || super::taken(from))?;
        let is_drawn =
            self.rules.has(|step| matches!(step, Step::Draw { name, .. } if name == from));
        require(!redraws || is_drawn && drawn.sources.len() == 1, || {
            msg!("rules-redraw-what", typed = from)
        })?;
        match share {
            Share::Exactly(count) | Share::AtLeast(count) | Share::AtMost(count) => {
                self.count(count)
            }
            Share::Any | Share::AtLeastOne => Ok(()),
        }
    }

    pub(super) fn put(&self, count: &Expr, thing: &Item, bag: &str) -> Verdict {
        let found = self.bag(bag)?;
        self.count(count)?;
        let Item::Name(draw) = thing else {
            return only_piece(&spell_out(&found)?, thing, bag).map(drop);
        };
        let is_its_own = self.drawn(draw)?.1.sources.iter().all(|source| source == bag);
        require(is_its_own, || msg!("rules-put-foreign", typed = draw, bag = bag))
    }
}
