//! A table laid out for the kernel's inner loops: where it stays small, two bytes to a look-up.

use super::numbering::Numbering;
use super::table::Table;

/// About a megabyte: past that, cache misses cost more than the second byte saves.
const MOST_PAIRED_CELLS: usize = 1 << 18;

/// What happens in a stride, by number. The two lowest bits say which of its bytes end a round.
#[derive(Clone, Copy)]
pub struct StrideEvents(pub u16);

impl StrideEvents {
    pub const NOTHING: Self = Self(0);

    pub fn ends_a_play(self) -> bool {
        self.0 & 3 != 0
    }

    /// How many plays end in these four, counted all at once.
    #[inline]
    pub fn ends_in(four: &[Self; 4]) -> u32 {
        let word = four.iter().rfold(0, |word, kind| word << 16 | u64::from(kind.0));
        (word & 0x0003_0003_0003_0003).count_ones()
    }

    /// The stride's bytes up to its last end.
    pub fn bytes_to_end(self) -> usize {
        if self.0 & 2 == 0 { 1 } else { 2 }
    }
}

pub struct Strides {
    /// How many bytes one look-up takes: 1 or 2.
    pub bytes: usize,
    /// What those bytes, read as one number with the first lowest, add to a row's first cell.
    pub columns: Box<[u16; 1 << 16]>,
    pub width: u32,
    /// A power of two of them. Each holds the next row's first cell, and its stride from
    /// `stride_shift` up.
    pub cells: Vec<u32>,
    pub events_shift: u32,
    /// By stride, the table's events that it passes through, in order.
    pub stride_events: Vec<[u32; 2]>,
}

impl Strides {
    /// `None` if a play is more than one round from the start, or the stride events are too many.
    pub fn of(table: &Table) -> Option<Self> {
        if table.rounds > 1 || table.carries {
            return None;
        }
        let is_small = table.steps.len() * table.width <= MOST_PAIRED_CELLS;
        is_small.then(|| Self::taking(2, table)).flatten().or_else(|| Self::taking(1, table))
    }

    fn taking(bytes: usize, table: &Table) -> Option<Self> {
        let second_width = if bytes == 2 { table.width } else { 1 };
        let width = table.width * second_width;
        let size = (table.rows() * width).next_power_of_two();
        let events_shift = size.ilog2();
        // Numbered apart by their ends.
        let mut kinds: [Numbering<[u32; 2]>; 4] = Default::default();
        kinds[0].number([0, 0]);
        let ends = |event: u32| u32::from(table.events[event as usize].end.is_some());
        let mut cells = Vec::with_capacity(size);
        for &(middle, first) in &table.steps {
            for class in 0..second_width {
                let (row, second) = if bytes == 2 {
                    table.steps[middle as usize * table.width + class]
                } else {
                    (middle, 0)
                };
                let events = [first, second];
                let kind = ends(first) | ends(second) << 1;
                let number = if events == [0, 0] { 0 } else { kinds[kind as usize].number(events) };
                cells.push((number << 2 | kind) << events_shift | (row * width as u32));
            }
        }
        let count = 4 * kinds.iter().map(|kind| kind.things.len()).max()?;
        if count > 1 << u16::BITS.min(u32::BITS - events_shift) {
            return None;
        }
        let events = |kind: usize| kinds[kind % 4].things.get(kind / 4).copied();
        let stride_events = (0..count).map(|kind| events(kind).unwrap_or_default()).collect();
        cells.resize(size, 0);
        let mut columns: Box<[u16; 1 << 16]> = vec![0; 1 << 16].try_into().ok()?;
        for (high, columns) in
            table.classes.iter().zip(columns.chunks_mut(256)).take(256usize.pow(bytes as u32 - 1))
        {
            for (low, column) in table.classes.iter().zip(columns) {
                *column = u16::from(*low) * second_width as u16 + u16::from(*high);
            }
        }
        Some(Self { bytes, columns, width: width as u32, cells, events_shift, stride_events })
    }

    pub fn events(&self, kind: StrideEvents) -> [u32; 2] {
        self.stride_events[usize::from(kind.0)]
    }

    /// The table's row that a cell leads to.
    pub fn row(&self, cell: u32) -> u32 {
        (cell & (self.cells.len() as u32 - 1)) / self.width
    }
}
