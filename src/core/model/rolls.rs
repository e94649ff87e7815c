//! Random bytes at hand, so that a game that runs in place rolls without a call.

const BATCH: usize = 256;

/// By the number of rolls: what a byte is multiplied by, to divide it by each roll's share.
const RECIPROCALS: [u32; 257] = {
    let (mut all, mut rolls) = ([0; 257], 1);
    while rolls <= 256 {
        all[rolls] = (1u32 << 16).div_ceil(256 / rolls as u32);
        rolls += 1;
    }
    all
};

type Refill = Box<dyn FnMut(&mut [u8; BATCH])>;

pub struct Rolls {
    bytes: [u8; BATCH],
    next: usize,
    refill: Refill,
    /// The bytes that the play in hand may still use. After them it is cut off.
    pub left: u32,
}

impl Rolls {
    pub fn new(refill: Refill) -> Self {
        Self { bytes: [0; BATCH], next: BATCH, refill, left: 0 }
    }

    #[inline]
    pub fn byte(&mut self) -> Option<u8> {
        self.left = self.left.checked_sub(1)?;
        if self.next >= BATCH {
            (self.refill)(&mut self.bytes);
            self.next = 0;
        }
        self.next += 1;
        Some(self.bytes[self.next - 1])
    }

    /// One of at most 256 equally likely rolls, read as any draw is. One piece's rolls go to its
    /// faces in order, and the first piece turns slowest.
    #[inline]
    pub fn roll(&mut self, rolls: u32) -> Option<u32> {
        let scale = RECIPROCALS[rolls as usize];
        let roll_of = |byte: u8| (u32::from(byte) * scale) >> 16;
        // The first byte that is left over is passed with no branch to guess.
        if self.next < BATCH && self.left > 0 {
            let is_spare = roll_of(self.bytes[self.next]) >= rolls;
            self.next += usize::from(is_spare);
            self.left -= u32::from(is_spare);
        }
        loop {
            let roll = roll_of(self.byte()?);
            if roll < rolls {
                return Some(roll);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::RECIPROCALS;

    #[test]
    fn multiplying_gives_what_dividing_does() {
        for (rolls, byte) in (1..=256).flat_map(|rolls| (0..256).map(move |byte| (rolls, byte))) {
            assert_eq!((byte * RECIPROCALS[rolls as usize]) >> 16, byte / (256 / rolls));
        }
    }
}
