//! Moves cells between a machine and the forms that a module keeps.

use crate::kinds::{FIRST_TOKEN, Kind, MOST_BITS, STORED_BITS};
use crate::layout::{Layout, Shape, View, by_class};
use crate::memory::number;
use crate::question::Chance;
use chancelab_core::model::Draw;
use machine::program::{Cell, Machine, Op, Site, Value};
use rustc_hash::FxHashMap;

/// The token of the first value that is no word.
const FIRST_VALUE: i64 = FIRST_TOKEN + (1 << 32);
/// About the bytes that tokens may take. After that, a play that needs another is walked.
const TOKENS_ROOM: usize = 8 << 20;

#[derive(Default)]
pub struct Tokens {
    values: Vec<Value>,
    known: FxHashMap<Value, i64>,
    size: usize,
}

pub struct Cells<'a> {
    pub machine: Machine<'a>,
    pub layout: &'a Layout,
    pub tokens: &'a mut Tokens,
    pub answer: Vec<u8>,
}

impl Cells<'_> {
    /// Says how many bytes it took.
    pub fn read(&mut self, cell: Cell, key: &[u8]) -> usize {
        let (program, cells) = (self.machine.program, &mut self.machine.cells);
        match self.layout.shapes[cell] {
            Shape::Number => {
                cells[cell] = self.tokens.decode(number(&key[..8]), self.layout.kind(cell));
                8
            }
            Shape::Hand(draw) => {
                let size = by_class(program, draw).size();
                (0..)
                    .zip(&key[..size])
                    .for_each(|(class, &n)| cells[cell].hold_many(class, n.into()));
                size
            }
            Shape::Bag(source) => {
                let (source, mut before) = (&program.sources[source], 0);
                let view = View::of_bag(source);
                for (&(class, first), lane) in source.faces.iter().zip(key.chunks(view.width)) {
                    let held = number(lane) as u32 - before;
                    before += held;
                    let changed = source.added.filter(|_| held > first).unwrap_or(cell);
                    cells[changed].hold_many(class, held.abs_diff(first));
                }
                view.size()
            }
            Shape::Nothing => 0,
        }
    }

    pub fn write(&mut self, cell: Cell) -> Option<()> {
        let value = &self.machine.cells[cell];
        match self.layout.shapes[cell] {
            Shape::Number => {
                let kind = self.layout.kind(cell);
                let bits = if kind.tokens { kind.bits } else { kind.bits.min(STORED_BITS) };
                self.write_value(&value.clone(), Kind { bits, ..kind })
            }
            Shape::Hand(draw) => {
                let pieces = || value.hand().iter().map(|&(class, count)| (class, count.into()));
                let mut fits = i64::from(value.size()) <= self.layout.kinds.sizes[draw];
                for view in &self.layout.views[draw] {
                    let start = self.answer.len();
                    view.write(&mut pieces(), &mut self.answer);
                    let counted = || self.answer[start..].iter().map(|&it| u32::from(it));
                    let is_whole = || counted().sum::<u32>() == value.size();
                    fits &= view.width > 1
                        || value.size() < 128
                        || is_whole() && counted().all(|it| it < 128);
                }
                fits.then_some(())
            }
            Shape::Bag(source) => View::of_bag(&self.machine.program.sources[source])
                .write_weights(&self.machine.contents(source), &mut self.answer),
            Shape::Nothing => Some(()),
        }
    }

    pub fn write_value(&mut self, value: &Value, kind: Kind) -> Option<()> {
        let number =
            kind.encode(value).or_else(|| self.tokens.of(value).filter(|_| kind.tokens))?;
        self.answer.extend(number.to_le_bytes());
        Some(())
    }

    pub fn write_chance(&mut self, draw: Option<Draw>, chance: &Chance) -> Option<()> {
        if let Chance::Weighed(view) = chance {
            return view
                .write_weights(&draw.map(|it| it.weights).unwrap_or_default(), &mut self.answer);
        }
        let rolls = match (draw, chance, self.machine.op()) {
            (Some(_), Chance::Fixed(_), Op::Pieces(site)) => {
                faces_that_differ(&self.machine, *site)
            }
            (draw, ..) => draw.map_or(0, |draw| draw.piece_total().pow(draw.pieces)),
        };
        self.answer.extend(rolls.to_le_bytes());
        Some(())
    }
}

impl Tokens {
    pub fn is_full(&self) -> bool {
        self.size > TOKENS_ROOM
    }

    fn of(&mut self, value: &Value) -> Option<i64> {
        if let Some(&token) = self.known.get(value) {
            return Some(token);
        } else if self.is_full() {
            return None;
        }
        let token = FIRST_VALUE + self.values.len() as i64;
        self.size += 128 + 16 * value.hand().len() + value.number().map_or(0, |it| it.bits() / 4);
        self.values.push(value.clone());
        self.known.insert(value.clone(), token);
        Some(token)
    }

    fn decode(&self, number: i64, kind: Kind) -> Value {
        match number {
            ..FIRST_VALUE => Value::Word((number - FIRST_TOKEN) as u32),
            _ if number < -(1 << MOST_BITS) => self.values[(number - FIRST_VALUE) as usize].clone(),
            _ if kind.scale == 1 => Value::Whole(number),
            _ => chancelab_core::math::Fraction::new(number, kind.scale as u64).into(),
        }
    }
}

/// Faces of one orbit that are in no hand all come to the same.
fn faces_that_differ(machine: &Machine, site: Site) -> u64 {
    let (family, faces) =
        (machine.program.family(site), &machine.program.sources[site.source].faces);
    let orbit = |face: &(u32, u32)| family.orbit_of[face.0 as usize];
    let is_held = |class| family.hands.iter().any(|&hand| machine.cells[hand].held(class) > 0);
    let differs = |face| Some(orbit(face)) != faces.last().map(orbit) || is_held(face.0);
    faces.iter().rposition(differs).map_or(1, |last| faces.len().min(last + 2)) as u64
}
