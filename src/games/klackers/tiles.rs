//! Sets of tiles.

use chancelab_core::text::Message;
use std::sync::LazyLock;

pub const MOST_TILES: u32 = 12;
const HIGHEST_ROLL: usize = 12;

/// A set of tiles, with bit 0 for tile 1. Sets compare by their highest tile, then the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tiles(pub u16);

/// For each roll, every set that adds up to it, the highest first.
static ADDING_UP_TO: LazyLock<[Vec<Tiles>; HIGHEST_ROLL + 1]> = LazyLock::new(|| {
    let mut sets: [Vec<Tiles>; HIGHEST_ROLL + 1] = Default::default();
    for set in (1..1 << MOST_TILES).rev().map(Tiles) {
        if let Some(alike) = sets.get_mut(set.sum() as usize) {
            alike.push(set);
        }
    }
    sets
});

impl Tiles {
    /// Tiles 1 to `highest`.
    pub fn up_to(highest: u32) -> Self {
        Self((1 << highest) - 1)
    }

    pub fn has(self, tile: u32) -> bool {
        self.0 >> (tile - 1) & 1 == 1
    }

    /// With this tile added, or taken out if it was there.
    pub fn toggled(self, tile: u32) -> Self {
        Self(self.0 ^ 1 << (tile - 1))
    }

    pub fn without(self, closed: Self) -> Self {
        Self(self.0 & !closed.0)
    }

    pub fn is_within(self, other: Self) -> bool {
        self.without(other).is_empty()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn numbers(self) -> impl Iterator<Item = u32> {
        (1..=MOST_TILES).filter(move |&tile| self.has(tile))
    }

    pub fn sum(self) -> u32 {
        self.numbers().sum()
    }

    /// The subsets that add up to a roll, in the order in which moves are numbered.
    pub fn closable(self, roll: u32) -> impl Iterator<Item = Self> + Clone {
        let sets = ADDING_UP_TO.get(roll as usize).map(Vec::as_slice).unwrap_or_default();
        sets.iter().copied().filter(move |set| set.is_within(self))
    }

    /// "1, 2 and 6".
    pub fn label(self) -> Message {
        Message::List(self.numbers().map(Message::from).collect())
    }
}
