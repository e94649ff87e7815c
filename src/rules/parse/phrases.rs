//! The parts of the language that fit on one line.

use super::cursor::Cursor;
use crate::model::Error;
use crate::msg;
use crate::rules::syntax::{
    Chance, Equipment, Expr, Face, Item, Kind, Numbers, Payment, Pick, Prize, Step, Weight,
};
use crate::rules::words::is_name;

const OPENINGS: [&str; 25] = [
    "roll", "flip", "spin", "draw", "refill", "choose", "set", "add", "charge", "pay", "prizes",
    "outcomes", "if", "repeat", "stop", "die", "coin", "spinner", "bag", "deck", "strategy",
    "game", "unit", "cost", "version",
];

impl Cursor<'_> {
    /// A step with no lines beneath it.
    pub fn simple_step(&mut self) -> Result<Step, Error> {
        Ok(if Kind::ALL.iter().any(|kind| self.eat(kind.verb())) {
            self.draw()?
        } else if self.eat("refill") {
            Step::Refill { equipment: self.equipment_name()? }
        } else if self.eat("choose") {
            let name = self.name()?;
            self.expect("from")?;
            let options = if self.is_done() { Vec::new() } else { self.items()? };
            let as_word = |item| if let Item::Name(word) = item { Item::Word(word) } else { item };
            Step::Choose { name, options: options.into_iter().map(as_word).collect() }
        } else if self.eat("set") {
            let name = self.name()?;
            if !self.eat("=") {
                self.expect("to")?;
            }
            Step::Set { name, value: self.expression()? }
        } else if self.eat("add") {
            let value = self.expression()?;
            self.expect("to")?;
            Step::Add { name: self.name()?, value }
        } else if self.eat("charge") {
            Step::Charge(self.expression()?)
        } else if self.says(0, "pay") {
            Step::Pay(self.payment()?)
        } else if self.eat("stop") {
            Step::Stop
        } else if self.says(0, "otherwise") || self.says(0, "else") {
            return Err(self.place().fault(msg!("rules-lone-otherwise")));
        } else if OPENINGS.contains(&self.bare(0)) {
            return Err(self.place().fault(msg!("rules-top-only", word = self.bare(0))));
        } else {
            return Err(self.unknown(&OPENINGS));
        })
    }

    fn draw(&mut self) -> Result<Step, Error> {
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
        if !self.eat("as") {
            return Err(self.wanted(msg!("rules-as-a-name")));
        }
        let name = self.name()?;
        replace |= self.replacement();
        Ok(Step::Draw { count, equipment, name, replace })
    }

    fn replacement(&mut self) -> bool {
        !self.eat("without replacement") && self.eat("with replacement")
    }

    fn equipment_name(&mut self) -> Result<String, Error> {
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

    fn payment(&mut self) -> Result<Payment, Error> {
        self.expect("pay")?;
        let mut name = String::new();
        if self.says(1, "worth") {
            name = self.label().ok_or_else(|| self.wanted(msg!("rules-a-name")))?;
            self.expect("worth")?;
        }
        let amount = self.amount()?;
        let returned = self.eat("and return").then(|| self.amount()).transpose()?;
        Ok(Payment { name, amount, returned })
    }

    pub fn prize(&mut self) -> Result<Prize, Error> {
        let is_last = self.eat("otherwise") || self.says(1, ":") && self.eat("else");
        let condition = (!is_last).then(|| {
            self.eat("if");
            self.expression()
        });
        let condition = condition.transpose()?;
        self.expect(":")?;
        Ok(Prize { condition, payment: self.payment()? })
    }

    pub fn chance(&mut self) -> Result<Chance, Error> {
        self.expect("chance")?;
        let probability = self.number()?;
        self.expect(":")?;
        Ok(Chance { probability, payment: self.payment()? })
    }

    pub fn pick(&mut self) -> Result<Pick, Error> {
        self.expect("pick")?;
        let option = self.amount()?;
        self.expect("for")?;
        let choice = self.name()?;
        let condition = self.eat("if").then(|| self.expression()).transpose()?;
        Ok(Pick { choice, option, condition })
    }

    pub fn equipment(&mut self, kind: Kind) -> Result<Equipment, Error> {
        let name = self.name()?;
        self.expect(":")?;
        let mut faces = Vec::new();
        while (faces.is_empty() && !self.is_done()) || self.eat(",") {
            faces.push(self.face()?);
        }
        Ok(Equipment { kind, name, faces })
    }

    fn face(&mut self) -> Result<Face, Error> {
        let label = self.label();
        let numbers = match self.range()? {
            Some((from, to)) => Numbers::Range(from, to),
            None if self.is_at_number() => Numbers::One(self.number()?),
            None if label.is_some() => Numbers::None,
            None => return Err(self.wanted(msg!("rules-a-face"))),
        };
        let weight = if self.eat("x") || self.eat("*") {
            Weight::Times(self.number()?)
        } else if self.eat("chance") {
            Weight::Chance(self.number()?)
        } else if self.is_done() || self.bare(0) == "," {
            Weight::default()
        } else {
            return Err(self.wanted(msg!("rules-a-weight")));
        };
        Ok(Face { label: label.unwrap_or_default(), numbers, weight })
    }
}
