//! Puts a machine's position into words.

use super::program::{Cell, Op};
use super::run::Machine;
use super::value::Value;
use crate::math::Fraction;
use crate::msg;
use crate::rules::prose;
use crate::rules::syntax::on_line;
use crate::rules::syntax::{NET, WIN, WINNER};
use crate::text::Message;

pub fn fact(name: Option<Message>, value: Message) -> Message {
    match name {
        Some(name) => msg!("rules-fact", name = name, value = value),
        None => value,
    }
}

impl Machine<'_> {
    /// The student's own names, and `stake`, `payout` and `net`, that still matter here.
    fn named_cells(&self) -> impl Iterator<Item = Cell> {
        self.program.live[self.at].iter().filter(|&cell| !self.program.names[cell].is_empty())
    }

    /// What a player knows at a choice, as far as it matters.
    pub fn situation(&self) -> Message {
        self.choosing(self.facts().into_iter().map(|(name, value)| fact(name, value)).collect())
    }

    pub fn choosing(&self, mut facts: Vec<Message>) -> Message {
        let Op::Choose(choice) = self.op() else { return Message::default() };
        facts.retain(|fact| *fact != Message::default());
        match facts.is_empty() {
            true => msg!("rules-choosing", choice = choice.title()),
            false => msg!("rules-choosing-when", choice = choice.title(), facts = facts),
        }
    }

    /// All that the rest of the play depends on, each with its name unless it is a whole phrase.
    pub fn facts(&self) -> Vec<(Option<Message>, Message)> {
        let (program, ledger) = (self.program, self.program.ledger);
        let fact = |name: Message, value| (Some(name), value);
        // The opening stake is the same in every play, and so tells a player nothing.
        let varies = |cell: Cell| {
            let adds = |(_, op): &(usize, &Op)| matches!(op, Op::Add(to, _) if *to == cell);
            let mut later = program.ops.iter().enumerate().skip(2).filter(adds);
            later.any(|(at, _)| at < self.at || program.loops_around(at).next().is_some())
        };
        let own = |cell: &Cell| {
            ![ledger.stake, ledger.payout, ledger.net].contains(cell) || varies(*cell)
        };
        let is_in_state = |cell: &Cell| program.counted.iter().all(|(counted, _)| counted != cell);
        let mut facts = Vec::new();
        let is_undecided = |cell: &Cell| {
            [WIN, WINNER].contains(&&*program.names[*cell]) && self.cells[*cell] == Value::ZERO
        };
        for cell in self
            .named_cells()
            .filter(own)
            .filter(is_in_state)
            .filter(|cell| !program.can_be_won || !is_undecided(cell))
        {
            let name = match program.names[cell].as_str() {
                NET => msg!("rules-net-so-far"),
                name => prose::owned(name),
            };
            facts.push(fact(name, program.message(&self.cells[cell])));
        }
        let live = &program.live[self.at];
        for reading in program.readings.iter().filter(|it| live.has(it.cell) && !it.is_late) {
            facts.push(fact(reading.label.clone(), program.message(&self.cells[reading.cell])));
        }
        for (index, draw) in
            program.draws.iter().enumerate().filter(|(_, it)| it.is_loose && live.has(it.hand))
        {
            let pieces = Message::Joined(vec![
                "(".into(),
                program.pieces(index, &self.cells[draw.hand]),
                ")".into(),
            ]);
            facts.push(fact(prose::owned(&draw.name), pieces));
        }
        for left in program.loops_around(self.at).filter_map(|around| around.left) {
            facts.push((
                None,
                msg!("rules-passes-left", count = program.message(&self.cells[left])),
            ));
        }
        for source in program.sources.iter().filter(|it| it.out.is_some_and(|out| live.has(out))) {
            for (cell, said) in
                [(source.out, msg!("rules-out-of")), (source.added, msg!("rules-put-into"))]
            {
                let counted = |&(class, count): &(u32, u32)| {
                    Message::Joined(vec![count.into(), " × ".into(), source.describe(class)])
                };
                let Some(hand) = cell.map(|cell| self.cells[cell].hand()) else { continue };
                let said = said
                    .with("name", (&source.equipment.name).into())
                    .with("pieces", Message::List(hand.iter().map(counted).collect()));
                facts.push((None, if hand.is_empty() { Message::default() } else { said }));
            }
        }
        facts
    }

    pub fn why_endless(&self) -> Option<Message> {
        let around = self.program.loops_around(self.at).find(|around| around.left.is_none())?;
        Some(msg!("rules-endless", place = on_line(around.place.line)))
    }

    /// Blames a total that grows in a loop, or else the pieces that must be remembered.
    pub fn why_large(&self) -> Message {
        let program = self.program;
        let growing = |is_capped: bool| {
            let loops = program.loops_around(self.at).filter(|it| it.left.is_some() == is_capped);
            let ops = loops.last().map_or(0..0, |around| around.ops.clone());
            let written = ops.filter_map(|at| match program.ops[at] {
                Op::Add(cell, _) | Op::Set(cell, _) => Some((cell, program.places[at].line)),
                _ => None,
            });
            let size = |cell: Cell| self.cells[cell].number().as_ref().map(Fraction::bits);
            let named = written.filter(|(cell, _)| self.named_cells().any(|named| named == *cell));
            named
                .max_by_key(|&(cell, _)| size(cell))
                .map(|(cell, line)| (&program.names[cell], line))
        };
        let line = program.places[self.at].line;
        let holds_pieces =
            self.cells.iter().any(|cell| matches!(cell, Value::Hand(hand) if hand.len() > 1));
        match (growing(false), growing(true)) {
            (Some((name, line)), _) if !holds_pieces => {
                msg!("rules-no-cap", name = name, place = on_line(line))
            }
            _ if holds_pieces => msg!("rules-large-draw", place = on_line(line)),
            (_, Some((name, line))) => msg!("rules-wide-total", name = name, place = on_line(line)),
            _ => msg!("rules-large", place = on_line(line)),
        }
    }
}
