//! Where best play cannot see everything, keeps the player's belief in step with what is seen.

use super::writer::Local;
use super::{BELIEF, Emitter};
use crate::layout::by_class;
use crate::question::{OUTCOME_SHIFT, Task};
use machine::program::{Op, Site};
use wasm_encoder::ValType::{I64, V128};

impl Emitter<'_> {
    /// Whether an operation is seen, and a choice may follow it.
    pub fn is_seen(&self, at: usize) -> bool {
        let op = &self.program.ops[at];
        self.program.may_choose[at + 1] && !machine::is_hidden(op)
    }

    /// A step is seen, and its outcome if it has one.
    pub fn see_step(&mut self, at: usize, outcome: Option<Local>) {
        if !self.is_seen(at) {
            return;
        }
        self.w().local_get(BELIEF);
        if let Some(outcome) = outcome {
            self.w().local_get(outcome).i64_const(OUTCOME_SHIFT).i64_shl().i64_or();
        }
        let (given, shown) = match self.program.ops[at] {
            Op::Pieces(_) => (self.keep(I64), vec![self.program.ledger.left]),
            _ => (self.keep(I64), self.cells_of_step(at)[0].clone()),
        };
        let mut answer = self.ask(Task::SeeStep(at), Some(given), shown);
        self.receive(&mut answer, &mut [BELIEF].into_iter());
    }

    /// The pieces that `draw` adds to a hand are seen.
    pub fn see_draw(&mut self, at: usize, site: Site, draw: &mut dyn FnMut(&mut Self)) {
        if !self.is_seen(at) {
            return draw(self);
        }
        let counts = self.view(site.draw, by_class(self.program, site.draw));
        let mut earlier = Vec::new();
        for own in counts.filter(|_| site.adds) {
            self.w().local_get(own);
            earlier.push((own, self.keep(V128)));
        }
        draw(self);
        for &(own, before) in &earlier {
            self.w().local_get(own).local_get(before).i8x16_sub().local_set(own);
        }
        let hand = self.program.draws[site.draw].hand;
        let mut answer = self.ask(Task::SeeDraw(at), Some(BELIEF), vec![hand]);
        self.receive(&mut answer, &mut [BELIEF].into_iter());
        for (own, before) in earlier {
            self.w().local_get(own).local_get(before).i8x16_add().local_set(own);
        }
    }
}
