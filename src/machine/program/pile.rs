//! Finds the piece that a roll stands for, without working out any weights.

use super::code::Program;
use super::plans::MOST_OUTCOMES;
use chancelab_core::model::Rolls;

/// A source's rolls, each standing for one piece.
#[derive(Default)]
pub struct Pile {
    /// The class of each. Empty where the weights must be worked out at every draw.
    pub classes: Vec<u32>,
    /// For a bag, the roll that took each piece that is out, in order.
    taken: Vec<u32>,
    /// How many are in it, unless pieces have come or gone some other way.
    pub size: Option<u32>,
}

impl Pile {
    pub fn of(program: &Program, source: usize) -> Self {
        let source = &program.sources[source];
        let is_renamed = source.out.is_some()
            && program.families.get(source.family).is_none_or(|it| it.has_orbits());
        if source.total > MOST_OUTCOMES || source.added.is_some() || is_renamed {
            return Self::default();
        }
        let classes: Vec<_> = source
            .faces
            .iter()
            .flat_map(|&(class, weight)| std::iter::repeat_n(class, weight as usize))
            .collect();
        Self { classes, ..Self::default() }
    }

    pub fn refill(&mut self) {
        self.taken.clear();
        self.size = Some(self.classes.len() as u32);
    }

    /// The class of each piece that is out of the bag.
    pub fn missing(&self) -> impl Iterator<Item = u32> {
        self.taken.iter().enumerate().map(|(before, &roll)| self.class(roll, &self.taken[..before]))
    }

    /// The classes of several pieces that are rolled together.
    #[inline]
    pub fn roll(
        &self,
        pieces: u32,
        chance: &mut Rolls,
    ) -> Option<impl Iterator<Item = u32> + use<'_>> {
        let size = self.classes.len() as u32;
        let mut rolls = size.pow(pieces);
        let mut roll = chance.roll(rolls)?;
        Some((1..=pieces).map(move |piece| {
            let mut own = roll;
            if piece < pieces {
                rolls /= size;
                (own, roll) = (roll / rolls, roll % rolls);
            }
            self.classes[own as usize]
        }))
    }

    /// The class of one piece from the bag.
    #[inline]
    pub fn draw(&mut self, stays_out: bool, chance: &mut Rolls) -> Option<u32> {
        let size = self.size?;
        let roll = chance.roll(size)?;
        let class = self.class(roll, &self.taken);
        if stays_out {
            self.taken.push(roll);
            self.size = Some(size - 1);
        }
        Some(class)
    }

    /// Puts the pieces back, the last first: each that goes in ahead moves this one along.
    #[inline]
    fn class(&self, roll: u32, taken: &[u32]) -> u32 {
        let place = taken.iter().rfold(roll, |place, &gap| place + u32::from(gap <= place));
        self.classes[place as usize]
    }
}
