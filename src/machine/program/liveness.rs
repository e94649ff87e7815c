//! Finds what the rest of a play can depend on, so that states can forget everything else.
//!
//! A cell is live only if it reaches a result, a draw or a jump that matters. Operations that
//! touch nothing live are passed over.

use super::choosing::{Choice, Offer};
use super::code::{Cell, Code, Op, Program, Read, Reading, Site, Test};
use chancelab_core::math::Fraction;
use language::syntax::Operator;

#[derive(Clone, Debug, PartialEq)]
pub struct Cells(Vec<u64>);

impl Cells {
    fn none(size: usize) -> Self {
        Self(vec![0; size.div_ceil(64)])
    }

    pub fn has(&self, cell: Cell) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub fn iter(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().enumerate().flat_map(|(word, &bits)| {
            let rests = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
            let rests = rests.take_while(|&bits| bits != 0);
            rests.map(move |bits| 64 * word + bits.trailing_zeros() as usize)
        })
    }

    fn insert(&mut self, cell: Cell) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    fn remove(&mut self, cell: Cell) {
        self.0[cell / 64] &= !(1 << (cell % 64));
    }

    fn include(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }
}

impl Extend<Cell> for Cells {
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        cells.into_iter().for_each(|cell| self.insert(cell));
    }
}

impl Program {
    pub(super) fn find_live_cells(&mut self) {
        loop {
            self.live = vec![Cells::none(self.names.len()); self.ops.len()];
            self.onward = (0..self.ops.len()).collect();
            while self.sweep() {}
            let late: Vec<_> = self.readings.iter().map(|it| self.must_be_late(it)).collect();
            if self.readings.iter().zip(&late).all(|(reading, late)| reading.is_late == *late) {
                return;
            }
            self.readings.iter_mut().zip(late).for_each(|(reading, late)| reading.is_late = late);
        }
    }

    /// Works back from the end once, and says whether anything was learned.
    fn sweep(&mut self) -> bool {
        let mut has_grown = false;
        for at in (0..self.ops.len()).rev() {
            let (onward, mut live) = match self.passed_over(at) {
                Some(next) => (self.onward[next], self.live[next].clone()),
                None => (at, self.live_before(at)),
            };
            live.include(&self.live[at]);
            has_grown |= live != self.live[at];
            (self.onward[at], self.live[at]) = (onward, live);
        }
        has_grown
    }

    /// Where a play goes next, if this operation makes no difference.
    fn passed_over(&self, at: usize) -> Option<usize> {
        let unread = |cell: Cell| (!self.live[at + 1].has(cell)).then_some(at + 1);
        match self.ops[at] {
            Op::Set(cell, _) | Op::Add(cell, _) | Op::Mark(cell, _) => unread(cell),
            Op::Award(_) => unread(self.ledger.won),
            Op::Pile { onto, .. } => unread(self.draws[onto].hand),
            Op::Jump(target) => (target > at).then_some(target),
            Op::JumpUnless(_, target) => {
                (self.onward[at + 1] == self.onward[target]).then_some(target)
            }
            _ => None,
        }
    }

    fn live_before(&self, at: usize) -> Cells {
        let mut live = match &self.ops[at] {
            Op::End | Op::Table { .. } => Cells::none(self.names.len()),
            Op::Jump(target) => self.live[*target].clone(),
            _ => self.live[at + 1].clone(),
        };
        match &self.ops[at] {
            Op::Set(cell, _) | Op::SetCount(cell, _) => live.remove(*cell),
            Op::Choose(choice) => {
                let [before, after] = choice.codes();
                after.iter().for_each(|code| self.note_reads(code, &mut live));
                live.remove(choice.cell);
                if let Offer::Pieces { from, .. } = choice.offer {
                    live.insert(self.draws[from].hand);
                }
                before.iter().for_each(|code| self.note_reads(code, &mut live));
                return live;
            }
            Op::Take(site) => {
                self.cleared_by(*site).for_each(|cell| live.remove(cell));
                live.extend(self.sources[site.source].contents());
            }
            Op::Pile { from, .. } => live.insert(self.draws[*from].hand),
            Op::Put { thing, source, .. } => {
                live.extend(self.sources[*source].contents().chain(thing.err()))
            }
            Op::Reveal(cell) => live.insert(*cell),
            Op::JumpUnless(_, target) => live.include(&self.live[*target]),
            Op::Table { rows, .. } => rows.iter().for_each(|&row| live.include(&self.live[row])),
            Op::Begin(site) => self.cleared_by(*site).for_each(|cell| live.remove(cell)),
            Op::Pieces(site) => {
                live.insert(self.ledger.left);
                live.extend(self.sources[site.source].contents());
                for reading in self.readings_after(at, *site).filter(|reading| !reading.is_late) {
                    live.extend(reading.hand.into_iter().chain(self.tested_by(reading)));
                }
            }
            Op::End => live.extend(self.results.iter().copied()),
            Op::Add(..) | Op::Mark(..) | Op::Award(_) | Op::Jump(_) | Op::Require(_) => {}
        }
        self.note_reads_of(&self.ops[at], &mut live);
        live
    }

    pub(super) fn cleared_by(&self, site: Site) -> impl Iterator<Item = Cell> {
        let draw = &self.draws[site.draw];
        let readings = draw.readings.iter().map(|&reading| &self.readings[reading]);
        readings
            .flat_map(|reading| reading.hand.into_iter().chain([reading.cell]))
            .chain([draw.hand])
            .filter(move |_| !site.adds)
    }

    fn note_reads_of(&self, op: &Op, cells: &mut Cells) {
        op.codes().iter().for_each(|code| self.note_reads(code, cells));
    }

    fn note_reads(&self, code: &Code, cells: &mut Cells) {
        match code {
            Code::Cell(cell) => cells.insert(*cell),
            Code::Read(reading) => {
                let reading = &self.readings[*reading];
                let draw = &self.draws[reading.draw];
                cells.extend((!draw.is_loose).then_some(reading.cell));
                if reading.is_late {
                    cells.extend(self.tested_by(reading).chain([draw.hand]));
                }
            }
            _ => code.parts().iter().for_each(|part| self.note_reads(part, cells)),
        }
    }

    /// The cells that these calculations read.
    pub(super) fn read_by(&self, codes: &[&Code]) -> Cells {
        let mut cells = Cells::none(self.names.len());
        codes.iter().for_each(|code| self.note_reads(code, &mut cells));
        cells
    }

    /// The cells against which a count tests its pieces.
    pub fn tested_by(&self, reading: &Reading) -> impl Iterator<Item = Cell> {
        let tests = if let Read::Count(tests) = &reading.kind { &tests[..] } else { &[] };
        tests.iter().filter_map(|test| match test {
            Test::Cell { cell, .. } => Some(*cell),
            Test::Draw(draw) => Some(self.draws[*draw].hand),
            Test::Value(_) | Test::Range(..) => None,
        })
    }

    /// Whether something that a count tests against can change between the draw and the count.
    fn must_be_late(&self, reading: &Reading) -> bool {
        let changes = |tested: Cell| {
            self.ops.iter().enumerate().any(|(at, op)| {
                let hand = |draw: &usize| self.draws[*draw].hand == tested;
                let writes = match op {
                    Op::Choose(Choice { cell, offer: Offer::Pieces { from, .. }, .. }) => {
                        *cell == tested || hand(from)
                    }
                    Op::Set(cell, _) | Op::Add(cell, _) | Op::Choose(Choice { cell, .. }) => {
                        *cell == tested
                    }
                    Op::Begin(Site { draw, .. })
                    | Op::Take(Site { draw, .. })
                    | Op::Pile { onto: draw, .. } => hand(draw),
                    _ => false,
                };
                let tries = |choice: &Choice| self.read_by(&choice.codes()[1]).has(reading.cell);
                writes
                    && (self.live[at + 1].has(reading.cell)
                        || matches!(op, Op::Choose(choice) if tries(choice)))
            })
        };
        reading.is_late || self.tested_by(reading).any(changes)
    }

    pub(super) fn find_counted_results(&mut self) {
        let working = || self.working_ops();
        let mut read = Cells::none(self.names.len());
        working().for_each(|(_, op)| self.note_reads_of(op, &mut read));
        self.readings.iter().for_each(|reading| read.extend(self.tested_by(reading)));
        let counted = self.results.iter().filter(|&&cell| !read.has(cell)).filter_map(|&result| {
            let (mut amounts, mut is_unbounded) = (Vec::new(), false);
            for (at, op) in working() {
                match op {
                    Op::Add(cell, amount) if *cell == result => {
                        constants(amount, &mut amounts);
                        is_unbounded |= self.loops_around(at).any(|around| around.left.is_none());
                    }
                    Op::Set(cell, _) | Op::Choose(Choice { cell, .. }) if *cell == result => {
                        return None;
                    }
                    _ => {}
                }
            }
            is_unbounded.then(|| (result, Fraction::common_denominator(&amounts).into()))
        });
        self.counted = counted.collect();
        self.counted.dedup();
    }
}

/// The numbers written in a sum or product.
fn constants(code: &Code, found: &mut Vec<Fraction>) {
    match code {
        Code::Constant(value) => found.extend(value.number()),
        Code::Binary(Operator::Plus | Operator::Minus | Operator::Times, left, right) => {
            constants(left, found);
            constants(right, found);
        }
        _ => {}
    }
}
