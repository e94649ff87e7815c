//! Moves pieces between bags and hands.

use super::code::{Cell, Site};
use super::run::Machine;
use super::value::Value;
use language::arithmetic::Fault;

impl Machine<'_> {
    /// Takes pieces out of a bag. A piece is never both added and out, so equal bags are equal states.
    pub(super) fn remove(&mut self, source: usize, class: u32, count: u32) {
        let source = &self.program.sources[source];
        let rest = source.added.map_or(count, |added| self.cells[added].release(class, count));
        source.out.into_iter().for_each(|out| self.cells[out].hold_many(class, rest));
    }

    pub(super) fn take_all(&mut self, site: Site) {
        let (program, mut hand) = (self.program, Value::ZERO);
        for (&(class, _), count) in
            program.sources[site.source].faces.iter().zip(self.contents(site.source))
        {
            hand.hold_many(class, count);
            self.remove(site.source, class, count);
        }
        self.cells[program.draws[site.draw].hand] = hand;
    }

    pub(super) fn pile(&mut self, from: usize, onto: usize) -> Result<(), Fault> {
        let [from, onto] = [from, onto].map(|draw| self.program.draws[draw].hand);
        self.cells[from].size().checked_add(self.cells[onto].size()).ok_or(Fault::Huge)?;
        for (class, count) in self.cells[from].clone().take_hand() {
            self.cells[onto].hold_many(class, count);
        }
        Ok(())
    }

    pub(super) fn put(
        &mut self,
        count: i64,
        thing: Result<usize, Cell>,
        index: usize,
    ) -> Result<(), Fault> {
        let source = &self.program.sources[index];
        let pieces = match thing {
            Ok(piece) => vec![(source.classes[piece], 1)],
            Err(hand) => self.cells[hand].clone().take_hand(),
        };
        for (class, each) in pieces {
            let room = u32::MAX - self.contents(index).iter().sum::<u32>();
            let more =
                u32::try_from(count.saturating_mul(each.into())).ok().filter(|more| *more <= room);
            let more = more.ok_or(Fault::Huge)?;
            let rest = source.out.map_or(more, |out| self.cells[out].release(class, more));
            source.added.into_iter().for_each(|added| self.cells[added].hold_many(class, rest));
        }
        Ok(())
    }
}
