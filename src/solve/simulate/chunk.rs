//! The lanes' next bytes, and the stride events that those lead through.

use super::streams::Stream;
use super::strides::{StrideEvents, Strides};

/// With fewer, look-ups wait on the cache; with more, a browser runs out of registers.
pub const LANES: usize = 6;
/// The strides that each lane takes at a time.
pub const STRIDES: usize = 512;
const TILE: usize = 16;

/// A few strides of every lane. Kept together, they are all a short, fixed way from one address,
/// and do not fight over the same lines of cache as a long buffer for each lane would.
#[derive(Clone, Copy)]
struct Tile {
    bytes: [[u8; 2 * TILE]; LANES],
    stride_events: [[StrideEvents; TILE]; LANES],
}

pub struct Chunk([Tile; STRIDES / TILE]);

/// One lane's stride events.
#[derive(Clone, Copy)]
pub struct Trace<'a> {
    chunk: &'a Chunk,
    lane: usize,
}

impl<'a> Trace<'a> {
    pub fn tiles(self) -> impl Iterator<Item = &'a [StrideEvents; TILE]> {
        self.chunk.0.iter().map(move |tile| &tile.stride_events[self.lane % LANES])
    }

    pub fn at(self, stride: usize) -> StrideEvents {
        self.chunk.0[stride / TILE].stride_events[self.lane][stride % TILE]
    }

    /// The chunk's bytes that come after the last end in this stride.
    pub fn bytes_after_end(self, stride: usize, strides: &Strides) -> u32 {
        ((STRIDES - stride) * strides.bytes - self.at(stride).bytes_to_end()) as u32
    }
}

impl Chunk {
    pub fn new() -> Box<Self> {
        let tile = Tile { bytes: [[0; _]; _], stride_events: [[StrideEvents::NOTHING; _]; _] };
        Box::new(Self([tile; _]))
    }

    #[inline(never)]
    pub fn fill(&mut self, lane: usize, strides: &Strides, stream: &mut Stream) {
        let pieces = self.0.iter_mut().map(|tile| &mut tile.bytes[lane % LANES]);
        match strides.bytes {
            2 => stream.fill(pieces),
            _ => stream.fill(pieces.filter_map(|bytes| bytes.first_chunk_mut::<TILE>())),
        }
    }

    pub fn bytes(&self, lane: usize, strides: &Strides) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(move |tile| &tile.bytes[lane][..TILE * strides.bytes])
    }

    pub fn trace(&self, lane: usize) -> Trace<'_> {
        Trace { chunk: self, lane }
    }

    /// Takes every lane from its row through its bytes, and gives the rows reached.
    pub fn walk(&mut self, strides: &Strides, rows: [u32; LANES]) -> [u32; LANES] {
        let walk = if strides.bytes == 2 { Self::walk_by::<2> } else { Self::walk_by::<1> };
        walk(self, strides, rows.map(|row| row * strides.width)).map(|cell| strides.row(cell))
    }

    // A browser optimises a function only for its next call, so each hot loop is a call of its own.
    #[inline(never)]
    fn walk_by<const BYTES: usize>(
        &mut self,
        strides: &Strides,
        mut cells: [u32; LANES],
    ) -> [u32; LANES] {
        let (table, columns, shift) = (&strides.cells[..], &*strides.columns, strides.events_shift);
        // The mask drops a cell's stride, and spares a bounds check.
        let Some(mask) = table.len().checked_sub(1) else { return cells };
        for tile in &mut self.0 {
            for stride in 0..TILE {
                for (lane, cell) in cells.iter_mut().enumerate() {
                    let mut number = [0; 2];
                    number[..BYTES].copy_from_slice(&tile.bytes[lane][stride * BYTES..][..BYTES]);
                    let column = columns[usize::from(u16::from_le_bytes(number))];
                    *cell = table[(*cell + u32::from(column)) as usize & mask];
                    tile.stride_events[lane][stride] = StrideEvents((*cell >> shift) as u16);
                }
            }
        }
        cells
    }
}
