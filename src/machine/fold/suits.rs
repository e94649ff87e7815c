//! Where every value comes equally often in every suit, as in a deck of cards, the suits can wait
//! until last: their chances depend only on how many pieces share each value.

use super::{Group, Handful, Spent, Totals, Work};
use crate::program::Value;
use chancelab_core::math::{Natural, choose};
use language::syntax::Measure;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::hash_map::Entry;

/// How many pieces there are of each suit, or of each value.
pub type Counts = SmallVec<[u16; 8]>;

/// Past this, the ways to share pieces among values can far outnumber the ways among suits.
const MOST_PIECES_KEPT_OUT: u64 = 13;

pub struct EvenSuits {
    suits: usize,
    /// The weight of one value in one suit.
    each: u64,
    empties: bool,
}

/// Whether each value comes in every suit, equally often and to the same effect.
pub fn are_alike(handful: &Handful, labels: &[&Value]) -> bool {
    handful.values().all(|groups| {
        let has_suit = |label: &&Value| groups.iter().any(|group| group.class.label == **label);
        groups.len() == labels.len()
            && labels.iter().all(has_suit)
            && groups.iter().all(|it| it.weight == groups[0].weight && it.adds == groups[0].adds)
    })
}

impl EvenSuits {
    /// For suits that [`are_alike`]. `None` if they cannot wait until last.
    pub fn of(handful: &Handful, suits: usize) -> Option<Self> {
        let (each, empties) = (handful.groups.first()?.weight, handful.empties);
        let can_wait = handful.groups.iter().all(|group| group.weight == each)
            && (!empties || handful.pieces <= MOST_PIECES_KEPT_OUT);
        can_wait.then_some(Self { suits, each, empties })
    }

    /// All the faces of one value, as one.
    pub fn merge<'a>(&self, face: &Group<'a>) -> Group<'a> {
        Group { class: face.class, weight: self.each * self.suits as u64, adds: face.adds.clone() }
    }

    /// Notes the pieces of one more value. Those that are put back have no bearing on one another.
    pub fn note(&self, sets: &mut Counts, shown: u16) {
        match sets.first_mut().filter(|_| !self.empties) {
            Some(all) => *all += shown,
            None => sets.insert(sets.partition_point(|&set| set < shown), shown),
        }
    }

    /// Splits each end by the most pieces that are of one suit.
    pub fn split(
        &self,
        ends: impl Iterator<Item = ((Totals, Counts), Natural)>,
        measures: &[Measure],
        work: &Work,
    ) -> Result<FxHashMap<Totals, Natural>, Spent> {
        let (mut known, mut split) = (FxHashMap::default(), FxHashMap::<_, Natural>::default());
        for ((mut totals, sets), weight) in ends {
            let longest = match known.entry(sets) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    let longest = self.longest_suit(new.key(), work)?;
                    new.insert(longest)
                }
            };
            work.spend(4 * longest.len())?;
            let share = weight / longest.values().sum::<Natural>();
            for (&most, ways) in longest.iter() {
                let readings = totals.iter_mut().zip(measures);
                readings.filter(|it| *it.1 == Measure::Suited).for_each(|it| *it.0 = most.into());
                *split.entry(totals.clone()).or_default() += &share * ways;
            }
        }
        Ok(split)
    }

    /// The ways to give suits to these sets, by the most pieces that any suit then has.
    fn longest_suit(&self, sets: &Counts, work: &Work) -> Result<FxHashMap<u16, Natural>, Spent> {
        // The suits' counts, with how many pieces of the set in hand still have none.
        let start = (Counts::from_elem(0, self.suits), 0);
        let mut layer = FxHashMap::from_iter([(start, Natural::ONE)]);
        for (&set, suit) in sets.iter().flat_map(|set| (0..self.suits).map(move |it| (set, it))) {
            let mut next = FxHashMap::<_, Natural>::default();
            for ((counts, left), ways) in layer {
                let left = if suit == 0 { set.into() } else { left };
                let least = if suit + 1 == self.suits { left } else { 0 };
                for taken in least..=if self.empties { self.each.min(left) } else { left } {
                    work.spend(2 + taken as usize + self.suits / 8)?;
                    let mut counts = Counts::from_slice(&counts);
                    counts[suit] += taken as u16;
                    counts[..=suit].sort_unstable();
                    let more = choose(if self.empties { self.each } else { left }, taken);
                    *next.entry((counts, left - taken)).or_default() += &ways * more;
                }
            }
            layer = next;
        }
        let mut longest = FxHashMap::<_, Natural>::default();
        for ((counts, _), ways) in layer {
            *longest.entry(counts[self.suits - 1]).or_default() += ways;
        }
        Ok(longest)
    }
}
