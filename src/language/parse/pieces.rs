//! Steps that draw, choose or move pieces.

use super::cursor::Cursor;
use crate::syntax::{Equipment, Expr, Item, Kind, Share, Step};
use crate::words::is_name;
use chancelab_core::model::Error;
use chancelab_core::msg;

impl Cursor<'_> {
    pub fn draw(&mut self) -> Result<Step, Error> {
        let is_uncounted = !self.is_at_number() && self.says(1, "as") || self.says(0, "from");
        let is_article = ["a", "an"].iter().any(|word| self.says(0, word))
            && !self.vocabulary.names.iter().any(|name| name == self.bare(0))
            && (is_name(self.bare(1)) || self.says(1, "from"));
        let is_uncounted = is_uncounted || is_article && self.name().is_ok();
        let count = match is_uncounted {
            true => Expr::number(1),
            false => self.amount()?,
        };
        self.eat("from");
        if self.says(0, "as") {
            return Err(self.wanted(msg!("rules-some-equipment")));
        }
        let equipment = self.equipment_name()?;
        let mut replace = self.replacement();
        let name = self.called()?;
        replace |= self.replacement();
        let hidden =
            [", hidden", "hidden", ", face down", "face down"].iter().any(|it| self.eat(it));
        replace |= hidden && self.replacement();
        Ok(Step::Draw { count, equipment, name, replace, hidden, condition: self.proviso()? })
    }

    fn replacement(&mut self) -> bool {
        !self.eat("without replacement") && self.eat("with replacement")
    }

    fn called(&mut self) -> Result<String, Error> {
        if self.eat("as") { self.name() } else { Err(self.wanted(msg!("rules-as-a-name"))) }
    }

    /// `where …`, if that comes next.
    pub fn proviso(&mut self) -> Result<Option<Expr>, Error> {
        (self.eat("where") || self.eat(", where")).then(|| self.expression()).transpose()
    }

    pub fn equipment_name(&mut self) -> Result<String, Error> {
        let name = self.name()?;
        let mut ordinary = Equipment::SINGULAR.into_iter().zip(Equipment::STANDARD);
        let is_own = self.vocabulary.equipment.contains(&name);
        Ok(match name.to_lowercase().as_str() {
            _ if is_own => name,
            "d6" => Equipment::DICE.to_owned(),
            small => ordinary
                .find(|&(one, many)| small == one || small == many)
                .map_or(name, |it| it.1.to_owned()),
        })
    }

    pub fn take(&mut self) -> Result<Step, Error> {
        self.expect("all from")?;
        Ok(Step::Take { equipment: self.equipment_name()?, name: self.called()? })
    }

    fn share_count(&mut self) -> Result<Expr, Error> {
        let is_a_name = is_name(self.bare(0)) && self.says(1, "of");
        if is_a_name { self.name().map(Expr::Name) } else { self.operand(0) }
    }

    /// What follows `choose` or `keep`, where they are about a draw's pieces.
    pub fn selection(&mut self, keeps: bool) -> Result<Step, Error> {
        let share = if self.eat("any") || self.eat("some") {
            Share::Any
        } else if self.eat("at least one") {
            Share::AtLeastOne
        } else if self.eat("at least") {
            Share::AtLeast(self.share_count()?)
        } else if self.eat("at most") {
            Share::AtMost(self.share_count()?)
        } else {
            Share::Exactly(self.share_count()?)
        };
        self.expect("of")?;
        let from = self.owned_name()?;
        let into = (!keeps).then(|| self.called()).transpose()?;
        let redraws = keeps
            && Kind::ALL.iter().any(|kind| self.eat(&format!("and {} the rest", kind.verb())));
        Ok(Step::Select { from, share, into, redraws, condition: self.proviso()? })
    }

    pub fn put(&mut self) -> Result<Step, Error> {
        let is_counted = !self.says(1, "into") && !self.is_at_owner(1);
        let count = match is_counted {
            true if is_name(self.bare(0)) => Expr::Name(self.name()?),
            true => self.operand(0)?,
            false => Expr::number(1),
        };
        let _ = is_counted && self.eat("of");
        let thing = match self.is_at_number() {
            true => Item::Number(self.number()?),
            false => self.word().ok_or_else(|| self.wanted(msg!("rules-a-value")))?,
        };
        self.expect("into")?;
        let is_pile = !self.vocabulary.equipment.iter().any(|it| it == self.bare(0))
            && !self.says(0, Equipment::CARDS);
        Ok(match thing {
            Item::Name(from) if is_pile && !is_counted => Step::Pile { from, name: self.name()? },
            thing => Step::Put { count, thing, equipment: self.equipment_name()? },
        })
    }
}
