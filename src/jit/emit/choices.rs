//! A player's choices. Strategies are followed here where their answers would be too many to keep.

use super::hands::Lot;
use super::writer::{Label, Local, at};
use super::{BELIEF, Emitter, IS_FIRST, UNUSUAL};
use crate::kinds::Kind;
use crate::layout::{Shape, VECTOR, by_class};
use crate::memory::PIECES;
use crate::question::{Chance, Task};
use chancelab_core::math::Fraction;
use chancelab_core::model::Aim;
use language::limits;
use machine::program::{Choice, Code, Offer, StrategyLine as Line};
use wasm_encoder::ValType::{I32, I64};

/// Every way to choose among so many pieces is within the limit on options.
const MOST_PIECES: i64 = limits::OPTIONS.ilog2() as i64;
/// A way is ranked by its score, then by its size, then by its pieces, in these bits.
const SIZE_SHIFT: i64 = MOST_PIECES;
const SCORE_SHIFT: i64 = SIZE_SHIFT + 5;
const SCORE_BITS: u32 = 40;

impl Emitter<'_> {
    pub fn choose(&mut self, at: usize, choice: &Choice) {
        if self.program.is_watched && !choice.is_automatic {
            return self.ask_believer(at);
        }
        let Some((_, lines)) = &choice.strategy else { return self.ask_seat(at) };
        if !choice.has_rules() {
            self.step(at, Chance::Even);
        } else if self
            .pick_named(choice, lines)
            .or_else(|| self.pick_pieces(choice, lines))
            .is_none()
        {
            self.step(at, Chance::None);
        }
    }

    fn ask_seat(&mut self, at: usize) {
        let ([_, outputs], program) = (self.cells_of_step(at), self.program);
        // A total that is given up in whole counts leaves nothing for a seat to see.
        let is_given_up = |cell: usize| {
            let kind = self.layout.kind(cell);
            let is_whole =
                |scale: &Fraction| (scale * Fraction::new(1, kind.scale as u64)).is_whole();
            !kind.tokens && program.counted.iter().any(|it| it.0 == cell && is_whole(&it.1))
        };
        let inputs = program.live[at].iter().filter(|&cell| !is_given_up(cell)).collect();
        let given = if self.game.start[0] as usize == at { IS_FIRST } else { self.constant(0) };
        let mut answer = self.ask(Task::Seat { at, outputs: outputs.clone() }, Some(given), inputs);
        self.receive_cells(&mut answer, &outputs);
        self.w().i64_const(0).local_set(given);
    }

    /// Best play that cannot see everything goes by its belief alone.
    fn ask_believer(&mut self, at: usize) {
        let [inputs, outputs] = self.cells_of_step(at);
        let mut answer =
            self.ask(Task::Seat { at, outputs: outputs.clone() }, Some(BELIEF), inputs);
        self.receive(&mut answer, &mut [BELIEF].into_iter());
        self.receive_cells(&mut answer, &outputs);
    }

    /// Lines that each name one of the same few options. `None` leaves the choice to the machine.
    fn pick_named(&mut self, choice: &Choice, lines: &[Line]) -> Option<()> {
        let (Offer::Fixed(options), None) = (&choice.offer, &choice.test) else { return None };
        let (kind, local) = (self.layout.kind(choice.cell), self.cells[choice.cell].start);
        let named = |line: &Line| match (&line.option, line.best) {
            (Code::Constant(option), None) if options.contains(option) => kind.encode(option),
            _ => None,
        };
        let (named, done) = (lines.iter().map(named).collect::<Option<Vec<_>>>()?, self.block());
        for (line, option) in lines.iter().zip(named) {
            self.follow(line, done, &mut |this| _ = this.w().i64_const(option).local_set(local));
        }
        self.br(UNUSUAL);
        self.end();
        Some(())
    }

    fn follow(&mut self, line: &Line, done: Label, pick: &mut dyn FnMut(&mut Self)) {
        let next = self.block();
        self.branch(&line.when, false, next);
        pick(self);
        self.br(done);
        self.end();
    }

    /// Scores every way to choose among pieces of many kinds, such as cards.
    fn pick_pieces(&mut self, choice: &Choice, lines: &[Line]) -> Option<()> {
        let (&Offer::Pieces { from, .. }, Shape::Hand(chosen)) =
            (&choice.offer, self.layout.shapes[choice.cell])
        else {
            return None;
        };
        let is_scored = |line: &Line| line.best.is_some() && !self.kind(&line.option).tokens;
        let classes = self.program.classes_of(from).len();
        if !(VECTOR..=64).contains(&classes) || !lines.iter().all(is_scored) {
            return None;
        }
        let done = self.block();
        for line in lines {
            self.follow(line, done, &mut |this| this.pick_best(choice, line, chosen));
        }
        self.br(UNUSUAL);
        self.end();
        Some(())
    }

    /// Each way differs from the last by one piece, which is a Gray code.
    fn pick_best(&mut self, choice: &Choice, line: &Line, chosen: usize) {
        let Offer::Pieces { from, ref count, or_more } = choice.offer else { return };
        self.number_as(count, Kind::STORED);
        let wanted = self.keep(I64);
        self.require_up_to(wanted, i64::MAX);
        let pieces = self.list_pieces(from);
        self.w().i64_const(1).local_get(pieces).i64_shl();
        let ways = self.keep(I64);
        self.clear(choice.cell);
        let [way, tried, best] = [0, 0, i64::MIN].map(|first| self.constant(first));
        let size = self.size_of_hand(chosen);
        let (all_tried, again, unfit) = (self.block(), self.begin_loop(), self.block());
        self.w().local_get(size).local_get(wanted);
        match or_more {
            true => self.w().i64_lt_u(),
            false => self.w().i64_ne(),
        };
        self.br_if(unfit);
        choice.test.iter().for_each(|test| self.branch(test, false, unfit));
        self.scaled(&line.option, self.kind(&line.option).scale, SCORE_BITS);
        let direction = if line.best == Some(Aim::Maximise) { 1 } else { -1 };
        self.w().i64_const(direction << SCORE_SHIFT).i64_mul();
        self.w().local_get(size).i64_const(SIZE_SHIFT).i64_shl().i64_sub().local_get(way).i64_add();
        let rank = self.keep(I64);
        self.w().local_get(rank).local_get(best).local_get(rank).local_get(best).i64_gt_s();
        self.w().select().local_set(best);
        self.end();
        self.advance(tried, 1);
        self.w().local_get(ways).i64_eq();
        self.br_if(all_tried);
        self.move_piece(from, chosen, tried, way);
        self.br(again);
        self.end();
        self.end();
        // With no way to choose, the rank's low bits are 0, and nothing is chosen.
        self.w()
            .local_get(best)
            .i64_const((1 << SIZE_SHIFT) - 1)
            .i64_and()
            .local_get(way)
            .i64_xor();
        let wrong = self.keep(I64);
        self.repeat_while(wrong, &mut |this| {
            this.move_piece(from, chosen, wrong, way);
            this.w()
                .local_get(wrong)
                .local_get(wrong)
                .i64_const(1)
                .i64_sub()
                .i64_and()
                .local_set(wrong);
        });
    }

    /// Lists a hand's classes, the highest first, so that lower pieces make a higher rank. Gives
    /// their number.
    fn list_pieces(&mut self, draw: usize) -> Local {
        let (view, size) = (by_class(self.program, draw), self.size_of_hand(draw));
        self.require_up_to(size, MOST_PIECES);
        let rest = self.locals_for(view.size());
        for (copy, own) in rest.clone().zip(self.view(draw, view.clone())) {
            self.w().local_get(own).local_set(copy);
        }
        self.w().local_get(size);
        let left = self.keep(I64);
        let lots: Vec<Lot> = (0..view.adds.len() as u32).map(|class| vec![(class, -1)]).collect();
        self.count_down(left, &mut |this| {
            this.occupied(rest.clone());
            this.w().i64_ctz().i32_wrap_i64();
            let class = this.keep(I32);
            this.w().local_get(left).i32_wrap_i64().local_get(class).i32_const(1).i32_shl();
            this.w().i32_store8(at(PIECES - 1));
            this.add_to_view(&view, rest.clone(), class, &lots);
        });
        size
    }

    /// Chooses the piece at the lowest bit of `bits`, or puts it back. The list's lowest bit says which.
    fn move_piece(&mut self, from: usize, chosen: usize, bits: Local, way: Local) {
        self.w().local_get(bits).i64_ctz().i32_wrap_i64();
        let place = self.keep(I32);
        self.w().local_get(place).i32_load8_u(at(PIECES));
        let lot = self.keep(I32);
        self.w().local_get(place).local_get(lot).i32_const(1).i32_xor().i32_store8(at(PIECES));
        self.w().i64_const(0).local_get(bits).i64_sub().local_get(bits).i64_and();
        self.w().local_get(way).i64_xor().local_set(way);
        let classes = 0..self.program.classes_of(from).len() as u32;
        let lots: Vec<Lot> = classes.flat_map(|it| [vec![(it, 1)], vec![(it, -1)]]).collect();
        self.w().local_get(lot);
        self.add_lot(chosen, &lots);
        if from != chosen {
            self.w().local_get(lot).i32_const(1).i32_xor();
            self.add_lot(from, &lots);
        }
    }
}
