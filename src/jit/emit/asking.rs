//! Asks the machine, unless the same question has been answered before.

use super::writer::{Local, at};
use super::{Emitter, UNUSUAL};
use crate::layout::{Shape, by_class};
use crate::memory::{BUCKETS, ENTRY_HEAD, HASH_BITS, KEY};
use crate::question::{Chance, Question, Task, UNBEGUN};
use machine::program::{Cell, Op};
use wasm_encoder::ValType::{I32, I64};

/// An odd number with no pattern, whose powers weigh a key's words.
const MIXER: i64 = 0x2545_F491_4F6C_DD1D;

/// The part of an answer that has not been read.
pub struct Answer {
    entry: Local,
    offset: usize,
}

impl Emitter<'_> {
    pub fn ask_number(&mut self, task: Task, inputs: Vec<Cell>) {
        let Answer { entry, offset } = self.ask(task, None, inputs);
        self.w().local_get(entry).i64_load(at(offset));
    }

    pub fn ask(&mut self, task: Task, given: Option<Local>, cells: Vec<Cell>) -> Answer {
        let inputs: Vec<_> = (0..self.cells.len()).filter(|cell| cells.contains(cell)).collect();
        // Where no number is given, its place in the key is passed over.
        let (mut words, first) = (Vec::from_iter(given), if given.is_some() { 0 } else { 8 });
        for &cell in &inputs {
            let locals = match self.layout.shapes[cell] {
                Shape::Hand(draw) => self.view(draw, by_class(self.program, draw)),
                Shape::Bag(_) => self.cells[cell].start + 1..self.cells[cell].end,
                _ => self.cells[cell].clone(),
            };
            for local in locals {
                if !self.is_vector(local) {
                    words.push(local);
                    continue;
                }
                for half in [0, 1] {
                    self.w().local_get(local).i64x2_extract_lane(half);
                    words.push(self.keep(I64));
                }
            }
        }
        let key_size = first + 8 * words.len();
        self.questions.push(Question { task, inputs, key_size });
        Answer { entry: self.find(&words, first), offset: ENTRY_HEAD + key_size }
    }

    /// The entry for the latest question, with this key.
    fn find(&mut self, words: &[Local], first: usize) -> Local {
        let (question, mut weight) = (self.questions.len() as i32, MIXER);
        self.w().i64_const(MIXER.wrapping_mul(question.into()));
        for &word in words {
            weight = weight.wrapping_mul(MIXER);
            self.w().local_get(word).i64_const(weight).i64_mul().i64_add();
        }
        self.w().i64_const((64 - HASH_BITS).into()).i64_shr_u().i32_wrap_i64();
        let bucket = self.row(4);
        self.w().local_get(bucket).i32_load(at(BUCKETS));
        let (entry, found) = (self.keep(I32), self.block());
        let places = || words.iter().copied().zip((first..).step_by(8));
        let try_entry = |this: &mut Self| {
            let differs = this.block();
            this.w().local_get(entry).i32_load(at(4)).i32_const(question).i32_ne();
            this.br_if(differs);
            for (word, place) in places() {
                this.w().local_get(entry).i64_load(at(ENTRY_HEAD + place)).local_get(word).i64_ne();
                this.br_if(differs);
            }
            this.br(found);
            this.end();
        };
        // The first is nearly always right, and a browser adds a check to every loop.
        try_entry(self);
        let next = self.begin_loop();
        self.w().local_get(entry).i32_load(at(0)).local_set(entry);
        try_entry(self);
        self.w().local_get(entry);
        self.br_if(next);
        self.end();
        for (word, place) in places() {
            self.w().i32_const(0).local_get(word).i64_store(at(KEY + place));
        }
        self.w().i32_const(question).call(0).local_tee(entry).i32_eqz();
        self.br_if(UNUSUAL);
        self.w().local_get(entry).local_get(bucket).i32_load(at(BUCKETS)).i32_store(at(0));
        self.w().local_get(bucket).local_get(entry).i32_store(at(BUCKETS));
        self.end();
        entry
    }

    pub fn receive(&mut self, answer: &mut Answer, locals: &mut dyn Iterator<Item = Local>) {
        for local in locals {
            self.w().local_get(answer.entry);
            self.load_like(local, answer.offset);
            self.w().local_set(local);
            answer.offset += self.size_of(local);
        }
    }

    pub fn receive_cells(&mut self, answer: &mut Answer, cells: &[Cell]) {
        for &cell in cells {
            let mut locals = self.locals_of(cell).into_iter();
            self.receive(answer, &mut locals);
        }
    }

    /// The cells that an operation needs, and those that it leaves changed.
    pub fn cells_of_step(&self, at: usize) -> [Vec<Cell>; 2] {
        let ([reads, writes], live) = (self.program.touched_by(at), &self.program.live);
        let after = if let Op::Pieces(_) = self.program.ops[at] { at } else { at + 1 };
        [(reads, at), (writes, after)]
            .map(|(cells, at)| cells.iter().filter(|&cell| live[at].has(cell)).collect())
    }

    /// Has the machine carry out an operation, drawing whatever it asks for.
    pub fn step(&mut self, at: usize, chance: Chance) {
        let [inputs, outputs] = self.cells_of_step(at);
        if let Op::Pieces(_) = self.program.ops[at] {
            for &cell in inputs.iter().filter(|&&cell| !self.program.live[at - 1].has(cell)) {
                self.clear(cell);
            }
        }
        let (outcome, task) = (
            self.constant(UNBEGUN),
            Task::Step { at, outputs: outputs.clone(), chance: chance.clone() },
        );
        if let Chance::None = chance {
            let mut answer = self.ask(task, Some(outcome), inputs);
            return self.receive_cells(&mut answer, &outputs);
        }
        let again = self.begin_loop();
        let mut answer = self.ask(task, Some(outcome), inputs);
        self.receive_cells(&mut answer, &outputs);
        let weights = self.receive_weights(&mut answer, &chance);
        self.w().local_get(weights.start).i64_const(0).i64_ne();
        self.begin_if();
        self.outcome(&chance, weights);
        self.w().local_set(outcome);
        self.see_step(at, Some(outcome));
        self.br(again);
        self.end();
        self.end();
    }

    pub fn receive_weights(&mut self, answer: &mut Answer, chance: &Chance) -> super::Locals {
        let weights = match chance {
            Chance::Weighed(view) => self.weights_for(view),
            _ => self.locals_for(8),
        };
        self.receive(answer, &mut weights.clone());
        weights
    }
}
