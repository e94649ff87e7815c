//! Operations, and the jumps between them.

use super::writer::Local;
use super::{Emitter, FUEL, UNUSUAL};
use crate::kinds::{Kind, STORED_BITS, fixed_count};
use crate::layout::Shape;
use crate::question::Chance;
use language::syntax::Operator;
use machine::program::{Cell, Code, Op};
use std::ops::Range;
use wasm_encoder::ValType::{I32, I64};

/// A jump that chance decides is often guessed wrongly, which costs about so many plain steps.
const MOST_WITHOUT_JUMPS: usize = 12;
/// No play has enough steps for additions of so few bits to reach `STORED_BITS`.
const UNCHECKED_BITS: u32 = 10;

impl Emitter<'_> {
    /// Where an operation may go, other than to the next.
    fn targets(&self, at: usize) -> &[usize] {
        match &self.program.ops[at] {
            Op::Jump(target) | Op::JumpUnless(_, target) => std::slice::from_ref(target),
            Op::Table { rows, .. } => rows,
            _ => &[],
        }
    }

    /// The end of the repeat that starts at an operation, if one does.
    fn repeat_from(&self, top: usize, end: usize) -> Option<usize> {
        (top..end).rfind(|&at| self.targets(at).contains(&top)).map(|last| last + 1)
    }

    /// Nothing jumps into a repeat, so each place that is jumped to ends a block that begins here.
    pub fn operations(&mut self, range: Range<usize>, is_repeat: bool) {
        let (mut parts, mut at) = (Vec::new(), range.start);
        while at < range.end {
            let end = self.repeat_from(at, range.end).filter(|_| !is_repeat || at > range.start);
            parts.push((at, end));
            at = end.unwrap_or(at + 1);
        }
        let mut is_target = vec![false; self.program.ops.len()];
        for at in range.clone() {
            self.targets(at).iter().for_each(|&target| is_target[target] |= target > at);
        }
        for &(at, _) in parts.iter().rev().filter(|(at, _)| is_target[*at]) {
            self.labels[at] = self.block();
        }
        let mut done = range.start;
        for (at, repeat_end) in parts {
            if is_target[at] {
                self.end();
            }
            if let Some(end) = repeat_end {
                self.labels[at] = self.begin_loop();
                self.operations(at..end, true);
                self.end();
            } else if at < done {
                continue;
            } else if let Some(end) = self.plain_stretch(at, range.end) {
                self.without_jumps(at..end);
                done = end;
            } else {
                self.operation(at);
            }
        }
    }

    fn is_idle(&self, at: usize) -> bool {
        self.program.onward[at] != at
    }

    fn operation(&mut self, at: usize) {
        match &self.program.ops[at] {
            &Op::Jump(target) => {
                if target <= at && self.may_be_quiet(target, at) {
                    self.w().local_get(FUEL).i32_const((at + 1 - target) as i32).i32_sub();
                    self.w().local_tee(FUEL).i32_const(0).i32_lt_s();
                    self.br_if(UNUSUAL);
                }
                self.br(self.labels[target]);
            }
            &Op::JumpUnless(_, target) if self.is_idle(at) => self.br(self.labels[target]),
            _ if self.is_idle(at) => {}
            Op::JumpUnless(code, target) => self.branch(code, false, self.labels[*target]),
            Op::Set(cell, _) if self.layout.shapes[*cell] != Shape::Number => self.clear(*cell),
            Op::Set(cell, code) => self.set(*cell, code, None),
            Op::Add(cell, code) => self.add(*cell, code, None),
            Op::SetCount(cell, code) => {
                self.number_as(code, Kind::STORED);
                let local = self.cells[*cell].start;
                self.w().local_set(local);
                self.require_up_to(local, i64::MAX);
            }
            Op::Pieces(site) => self.draw(at, *site),
            Op::Table { rows, .. } => {
                self.table_row(at);
                let distances: Vec<_> =
                    rows.iter().map(|&it| self.distance(self.labels[it])).collect();
                self.w().i32_wrap_i64().br_table(distances, 0);
            }
            Op::Choose(choice) => self.choose(at, choice),
            Op::Pile { from, onto } => self.pile(*from, *onto),
            Op::Put { count, thing, source } => self.put(count, *thing, *source),
            Op::Reveal(_) => self.see_step(at, None),
            Op::Begin(_) | Op::Require(_) | Op::End => {}
            _ => self.step(at, Chance::None),
        }
    }

    /// Whether a repeat can come round with no draw.
    fn may_be_quiet(&self, top: usize, last: usize) -> bool {
        let draws = |at: usize, op: &Op| match op {
            Op::Pieces(_) => fixed_count(self.program, at) > Some(0),
            _ => matches!(op, Op::Table { .. }),
        };
        let mut is_reached = vec![false; self.program.ops.len()];
        is_reached[top] = true;
        for (at, op) in self.program.ops.iter().enumerate().take(last).skip(top) {
            if is_reached[at] && !draws(at, op) {
                op.successors(at).into_iter().for_each(|next| is_reached[next] = true);
            }
        }
        is_reached[last]
    }

    /// The end of a short `if` that only calculates, if one starts here.
    fn plain_stretch(&self, start: usize, limit: usize) -> Option<usize> {
        let Op::JumpUnless(_, mut end) = self.program.ops[start] else { return None };
        let (mut at, mut steps) = (start, 0);
        while at < end.min(limit) {
            let is_number = |cell: Cell| self.layout.shapes[cell] == Shape::Number;
            let is_plain = match &self.program.ops[at] {
                Op::Jump(target) => *target > at,
                _ if self.is_idle(at) => true,
                Op::JumpUnless(code, _) => self.is_plain(code),
                Op::Set(cell, code) => {
                    is_number(*cell)
                        && self.is_plain(code)
                        && self.converts(code, self.layout.kind(*cell))
                }
                Op::Add(cell, code) => !self.layout.kind(*cell).tokens && self.is_plain(code),
                _ => false,
            };
            steps += usize::from(!self.is_idle(at));
            if !is_plain || steps > MOST_WITHOUT_JUMPS {
                return None;
            }
            end = self.targets(at).iter().fold(end, |end, &target| end.max(target));
            at += 1;
        }
        let mut outside = (0..start).chain(end..self.program.ops.len());
        let is_entered =
            outside.any(|at| self.targets(at).iter().any(|it| (start + 1..end).contains(it)));
        (end < limit && !is_entered).then_some(end)
    }

    /// Carries out every step, each to no effect unless the play would have come to it.
    fn without_jumps(&mut self, range: Range<usize>) {
        let mut arrivals: Vec<(usize, Local)> = Vec::new();
        self.w().i32_const(1);
        let here = self.keep(I32);
        for at in range {
            for &(_, arrived) in arrivals.iter().filter(|it| it.0 == at) {
                self.w().local_get(here).local_get(arrived).i32_or().local_set(here);
            }
            match &self.program.ops[at] {
                op @ (Op::Jump(target) | Op::JumpUnless(_, target)) => {
                    self.w().local_get(here);
                    if let Op::JumpUnless(code, _) = op
                        && !self.is_idle(at)
                    {
                        self.condition(code);
                        self.w().local_get(here).i32_and();
                    } else {
                        self.w().i32_const(0);
                    }
                    self.w().local_tee(here).i32_xor();
                    arrivals.push((*target, self.keep(I32)));
                }
                _ if self.is_idle(at) => {}
                Op::Set(cell, code) => self.set(*cell, code, Some(here)),
                Op::Add(cell, code) => self.add(*cell, code, Some(here)),
                _ => {}
            }
        }
    }

    fn set(&mut self, cell: Cell, code: &Code, only_if: Option<Local>) {
        let (local, kind) = (self.cells[cell].start, self.layout.kind(cell));
        self.number_as(
            code,
            if kind.tokens { kind } else { Kind { bits: kind.bits.min(STORED_BITS), ..kind } },
        );
        if let Some(holds) = only_if {
            self.w().local_get(local).local_get(holds).select();
        }
        self.w().local_set(local);
    }

    fn add(&mut self, cell: Cell, code: &Code, only_if: Option<Local>) {
        let (local, kind) = (self.cells[cell].start, self.layout.kind(cell));
        if kind.tokens {
            return self.set(
                cell,
                &Code::binary(Operator::Plus, Code::Cell(cell), code.clone()),
                None,
            );
        }
        self.number_as(code, Kind { bits: STORED_BITS, ..kind });
        if let Some(holds) = only_if {
            let amount = self.keep(I64);
            self.w().local_get(holds).i64_extend_i32_u();
            if *code != Code::whole(1) || kind.scale != 1 {
                self.w().local_get(amount).i64_mul();
            }
        }
        self.w().local_get(local).i64_add();
        if self.kind(code).bits_at(kind.scale) > UNCHECKED_BITS {
            self.narrow(STORED_BITS + 2, STORED_BITS);
        }
        self.w().local_set(local);
    }
}
