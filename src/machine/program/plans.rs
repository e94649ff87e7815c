//! What each draw must do with a piece, and each choice must look at, worked out once.

use super::choosing::Offer;
use super::code::{Cell, Op, Program, Read, Reading, Site, Test};
use super::value::Value;
use language::syntax::Measure;

/// Alike pieces are drawn together while they have at most this many equally likely outcomes.
pub const MOST_OUTCOMES: u32 = 256;
const MOST_AT_ONCE: u32 = 8;

#[derive(Clone, Default)]
pub struct Plan {
    /// What a new draw starts from.
    pub cleared: Vec<(Cell, Value)>,
    /// The cell that is told the number of pieces.
    pub size: Option<Cell>,
    /// Whole totals, each with what a piece of each class adds.
    pub sums: Vec<(Cell, Vec<i64>)>,
    /// The other readings that change with every piece, and those made at the end.
    pub running: Vec<usize>,
    pub measured: Vec<usize>,
    pub hand: Option<Cell>,
    pub at_once: u32,
    pub is_guarded: bool,
    /// For a choice, the cells that its options depend on.
    pub offered_by: Vec<Cell>,
}

impl Program {
    pub(super) fn make_plans(&mut self) {
        let plan = |(at, op): (usize, &Op)| match op {
            Op::Pieces(site) => self.plan(at, *site),
            Op::Choose(choice) => {
                let read =
                    self.read_by(&[choice.offer_codes(), Vec::from_iter(&choice.test)].concat());
                let from = if let Offer::Pieces { from, .. } = choice.offer {
                    Some(self.draws[from].hand)
                } else {
                    None
                };
                Plan {
                    offered_by: read
                        .iter()
                        .filter(|&cell| self.live[at].has(cell))
                        .chain(from)
                        .collect(),
                    ..Plan::default()
                }
            }
            _ => Plan::default(),
        };
        self.plans = self.ops.iter().enumerate().map(plan).collect();
    }

    fn plan(&self, at: usize, site: Site) -> Plan {
        let (source, draw) = (&self.sources[site.source], &self.draws[site.draw]);
        let is_one_by_one = site.empties || self.is_watched || source.added.is_some();
        let mut plan = Plan {
            cleared: self
                .cleared_by(site)
                .filter(|&cell| self.live[at].has(cell))
                .map(|cell| (cell, Value::ZERO))
                .collect(),
            hand: Some(draw.hand).filter(|&hand| self.live[at].has(hand)),
            at_once: if is_one_by_one {
                1
            } else {
                MOST_OUTCOMES.checked_ilog(source.total).unwrap_or(MOST_AT_ONCE).max(1)
            },
            is_guarded: matches!(self.ops[at + 1], Op::Require(_)),
            ..Plan::default()
        };
        plan.cleared.sort_by_key(|(cell, _)| *cell);
        plan.cleared.dedup();
        for &index in &draw.readings {
            let reading = &self.readings[index];
            match reading.kind {
                _ if reading.is_late || !self.live[at + 1].has(reading.cell) => continue,
                Read::Measure(Measure::Size) => plan.size = Some(reading.cell),
                _ if let Some(adds) = self.whole_adds(reading, site) => {
                    plan.sums.push((reading.cell, adds))
                }
                _ if reading.hand == Some(draw.hand) => {}
                _ => plan.running.push(index),
            }
            plan.measured.extend(reading.hand.map(|_| index));
            plan.cleared.extend(
                (reading.kind == Read::Measure(Measure::Product))
                    .then_some((reading.cell, Value::Whole(1))),
            );
        }
        plan
    }

    /// Small enough that no draw can overflow.
    fn whole_adds(&self, reading: &Reading, site: Site) -> Option<Vec<i64>> {
        let adds =
            self.family(site).classes.iter().map(|class| match (&reading.kind, &class.number) {
                (Read::Measure(Measure::Sum), &Value::Whole(number)) => {
                    i32::try_from(number).ok().map(i64::from)
                }
                (Read::Count(tests), _)
                    if tests.iter().all(|it| matches!(it, Test::Value(_) | Test::Range(..))) =>
                {
                    Some(tests.iter().any(|test| class.always_passes(test)).into())
                }
                _ => None,
            });
        adds.collect()
    }
}
