//! The commonest operations in a form that needs no calculation: most rules test a whole number
//! against a constant, or add one to it.

use super::code::{Cell, Code, Op, Program};
use super::value::{EVEN, Value};
use language::syntax::Operator;

/// The first ones stand for the operations, and the rest for later parts of their conditions.
#[derive(Clone)]
pub struct FastOp {
    /// The operation to carry out in full, if the cell holds something else.
    pub at: usize,
    pub way: Shortcut,
    /// Where to go on to: if a test fails, and otherwise.
    pub next: [usize; 2],
}

#[derive(Clone)]
pub enum Shortcut {
    /// The first that passes says where to go on to. A chain of them is tried in one go, since
    /// following links from test to test would make each wait for the last.
    Tests(Vec<Range>),
    IsWord(Cell, u32),
    Holds(Box<Code>),
    Add(Cell, i64),
    AddValue(Cell, Box<Code>),
    Set(Cell, i64),
    Go,
    /// A draw with no condition: waits while it has pieces to come.
    Pieces,
    InFull,
}

/// Passes if a cell is from `low` to `width` more than that.
#[derive(Clone)]
pub struct Range {
    pub cell: Cell,
    pub low: i64,
    pub width: u64,
    /// The operation that it belongs to, and where to go on to if it passes.
    pub at: usize,
    pub then: usize,
}

const LONGEST_CHAIN: usize = 16;

impl Program {
    pub(super) fn find_fast_path(&mut self) {
        let mut all: Vec<_> = (0..self.ops.len())
            .map(|at| FastOp { at, way: Shortcut::InFull, next: [0; 2] })
            .collect();
        for (at, op) in self.working_ops() {
            let (way, next) = match *op {
                Op::JumpUnless(ref test, target) => {
                    all[at] = self.testing(
                        test,
                        at,
                        [self.landing(target), self.landing(at + 1)],
                        &mut all,
                    );
                    continue;
                }
                Op::Add(cell, Code::Constant(Value::Whole(more))) => {
                    (Shortcut::Add(cell, more), at + 1)
                }
                Op::Set(cell, Code::Constant(Value::Whole(whole)))
                | Op::SetCount(cell, Code::Constant(Value::Whole(whole @ 0..))) => {
                    (Shortcut::Set(cell, whole), at + 1)
                }
                Op::Add(cell, ref more) => (Shortcut::AddValue(cell, more.clone().into()), at + 1),
                Op::Pieces(_) if !self.plans[at].is_guarded => (Shortcut::Pieces, at + 1),
                Op::Jump(target) => (Shortcut::Go, target),
                _ => continue,
            };
            all[at] = FastOp { at, way, next: [self.landing(next); 2] };
        }
        let chained = |quick: &FastOp| {
            let mut quick = quick.clone();
            while let Shortcut::Tests(tests) = &mut quick.way
                && let FastOp { way: Shortcut::Tests(more), next, .. } = &all[quick.next[0]]
                && tests.len() < LONGEST_CHAIN
            {
                tests.extend_from_slice(more);
                quick.next = *next;
            }
            quick
        };
        self.fast_path = all.iter().map(chained).collect();
    }

    fn landing(&self, at: usize) -> usize {
        match self.ops[self.onward[at]] {
            Op::Jump(target) => self.onward[target],
            _ => self.onward[at],
        }
    }

    fn testing(
        &self,
        test: &Code,
        at: usize,
        [no, yes]: [usize; 2],
        all: &mut Vec<FastOp>,
    ) -> FastOp {
        let later = |test: &Code, all: &mut Vec<FastOp>, no: usize| {
            let quick = self.testing(test, at, [no, yes], all);
            all.push(quick);
            all.len() - 1
        };
        match test {
            Code::Not(inner) => self.testing(inner, at, [yes, no], all),
            Code::Binary(Operator::And, first, rest) => {
                self.testing(first, at, [no, later(rest, all, no)], all)
            }
            Code::Binary(Operator::Or, first, rest) => {
                self.testing(first, at, [later(rest, all, no), yes], all)
            }
            Code::Any(tests) if let [first, rest @ ..] = &tests[..] => {
                let rest = rest.iter().rfold(no, |no, test| later(test, all, no));
                self.testing(first, at, [rest, yes], all)
            }
            _ if let Some(cell) = self.cell_of(test) => FastOp {
                at,
                way: Shortcut::Tests(vec![Range { cell, low: 0, width: 0, at, then: no }]),
                next: [yes, no],
            },
            _ => FastOp {
                at,
                way: self
                    .comparison(test, at, yes)
                    .unwrap_or_else(|| Shortcut::Holds(test.clone().into())),
                next: [no, yes],
            },
        }
    }

    fn comparison(&self, test: &Code, at: usize, then: usize) -> Option<Shortcut> {
        let (value, low, high) = match test {
            Code::Within(value, low, high) => (value, *low, *high),
            Code::Binary(operator, value, other) => match (operator, &**other) {
                (Operator::Is, &Code::Constant(Value::Word(word))) if word > EVEN => {
                    return Some(Shortcut::IsWord(self.cell_of(value)?, word));
                }
                (Operator::Is, &Code::Constant(Value::Whole(whole))) => (value, whole, whole),
                (Operator::Less, Code::Constant(Value::Whole(whole))) => {
                    (value, i64::MIN, whole.checked_sub(1)?)
                }
                (Operator::AtMost, &Code::Constant(Value::Whole(whole))) => {
                    (value, i64::MIN, whole)
                }
                (Operator::More, Code::Constant(Value::Whole(whole))) => {
                    (value, whole.checked_add(1)?, i64::MAX)
                }
                (Operator::AtLeast, &Code::Constant(Value::Whole(whole))) => {
                    (value, whole, i64::MAX)
                }
                _ => return None,
            },
            _ => return None,
        };
        Some(Shortcut::Tests(vec![Range {
            cell: self.cell_of(value).filter(|_| low <= high)?,
            low,
            width: high.abs_diff(low),
            at,
            then,
        }]))
    }

    /// The cell that holds a value, if one does.
    #[inline]
    pub(super) fn cell_of(&self, code: &Code) -> Option<Cell> {
        match *code {
            Code::Cell(cell) => Some(cell),
            Code::Read(reading) => {
                Some(&self.readings[reading]).filter(|it| !it.is_late).map(|it| it.cell)
            }
            _ => None,
        }
    }
}
