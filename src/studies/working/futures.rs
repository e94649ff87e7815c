//! Merges branches that differ only in ways that the tree would never show, such as which of
//! several useless cards was turned over.

use super::walker::{Fork, Group, Walker};
use chancelab_core::math::Fraction;
use chancelab_core::model::{Error, State};
use machine::program::{Op, Value};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// How a play goes on from a state, for so many stages. Each `usize` numbers another future.
#[derive(PartialEq, Eq, Hash)]
enum Future {
    End(State),
    /// The tree stops at this operation.
    Unseen(usize),
    Choice {
        chosen: usize,
        then: usize,
    },
    Chance(BTreeMap<usize, Fraction>),
}

pub struct Futures<'a> {
    walker: &'a Walker<'a>,
    numbers: FxHashMap<Future, usize>,
    known: FxHashMap<(State, usize), usize>,
}

impl<'a> Futures<'a> {
    pub fn new(walker: &'a Walker<'a>) -> Self {
        Self { walker, numbers: FxHashMap::default(), known: FxHashMap::default() }
    }

    /// Joins groups of which the rules read the same, and whose next `stages` are the same.
    pub fn merged<'b>(&mut self, mut fork: Fork<'b>, stages: usize) -> Result<Fork<'b>, Error> {
        let Op::Pieces(site) = *fork.machine.op() else { return Ok(fork) };
        let readings = self.walker.readings(&fork, site);
        let mut groups: Vec<Group> = Vec::new();
        let mut alike = FxHashMap::<Vec<Value>, Vec<usize>>::default();
        for group in fork.groups.drain(..) {
            let read = readings.iter().map(|reading| group.ways[0].machine.read(reading));
            let places = alike.entry(read.collect()).or_default();
            let mut alike = None;
            for &place in places.iter() {
                if self.number(&groups[place].state, stages)?
                    == self.number(&group.state, stages)?
                {
                    alike = Some(place);
                    break;
                }
            }
            if let Some(place) = alike {
                groups[place].weight += group.weight;
                groups[place].ways.extend(group.ways);
            } else {
                places.push(groups.len());
                groups.push(group);
            }
        }
        Ok(Fork { groups, ..fork })
    }

    fn number(&mut self, state: &State, stages: usize) -> Result<usize, Error> {
        let (walker, key) = (self.walker, (state.clone(), stages));
        if let Some(&number) = self.known.get(&key) {
            return Ok(number);
        }
        let machine = walker.machine(state);
        let future = match machine.op() {
            Op::End => Future::End(state.clone()),
            _ if stages == 0 => Future::Unseen(machine.at),
            Op::Choose(_) => {
                let (chosen, next) = walker.choose(state)?;
                Future::Choice { chosen, then: self.number(&next, stages - 1)? }
            }
            _ => {
                let (fork, mut chances) = (walker.fork(state)?, BTreeMap::<_, Fraction>::new());
                for group in &fork.groups {
                    let then = self.number(&group.state, stages - 1)?;
                    *chances.entry(then).or_default() += &fork.chance(&group.weight);
                }
                Future::Chance(chances)
            }
        };
        let unused = self.numbers.len();
        let number = *self.numbers.entry(future).or_insert(unused);
        self.known.insert(key, number);
        Ok(number)
    }
}
