//! Makes whole plays on one machine, with no state packed between their steps.

use super::plans::MOST_OUTCOMES;
use super::program::{Cell, Op, Program, Site};
use super::run::Machine;
use super::value::Value;
use crate::model::{Dealer, Error, Next};

pub struct InPlace<'a> {
    start: Machine<'a>,
    pub machine: Machine<'a>,
    /// The cells that a play reads before it writes them.
    inherited: Vec<Cell>,
    /// By source.
    piles: Vec<Pile>,
    has_orbits: bool,
}

/// A source's rolls, each standing for one piece.
#[derive(Default)]
struct Pile {
    /// The class of each. Empty where the weights must be worked out at every draw.
    classes: Vec<u32>,
    /// For a bag, a bit for each piece that is in it, and how many those are.
    inside: [u64; 4],
    size: Option<u32>,
    full: [u64; 4],
}

impl<'a> InPlace<'a> {
    pub fn new(start: Machine<'a>) -> Self {
        let program = start.program;
        Self {
            inherited: program.live[start.at].iter().collect(),
            piles: (0..program.sources.len()).map(|source| Pile::of(program, source)).collect(),
            has_orbits: program.families.iter().any(|family| family.has_orbits()),
            machine: start.clone(),
            start,
        }
    }

    /// Leaves the machine at the end, unless the play is cut off.
    pub fn play(&mut self, dealer: &mut dyn Dealer) -> Result<bool, Error> {
        self.machine.at = self.start.at;
        self.inherited
            .iter()
            .for_each(|&cell| self.machine.cells[cell] = self.start.cells[cell].clone());
        let mut has_moved = false;
        loop {
            let machine = &mut self.machine;
            let goes_on = match machine.op() {
                Op::End => return Ok(true),
                Op::Pieces(site)
                    if let Some(is_drawn) =
                        self.piles[site.source].deal(machine, *site, dealer)? =>
                {
                    is_drawn
                }
                _ => self
                    .next_index(dealer, has_moved)?
                    .map(|index| self.machine.take(index))
                    .transpose()?
                    .is_some(),
            };
            if !goes_on {
                return Ok(false);
            }
            has_moved = true;
            self.machine.run()?;
            if self.has_orbits {
                self.machine.standardise();
            }
        }
    }

    fn next_index(&self, dealer: &mut dyn Dealer, has_moved: bool) -> Result<Option<usize>, Error> {
        match (self.machine.op(), self.machine.next()) {
            (_, Next::Chance(draw)) => Ok(dealer.draw(&draw)),
            (Op::Choose(choice), Next::Choice { player, .. }) if !choice.has_rules() => {
                // A game's first state keeps its counts; every later one has given them up.
                let mut seen = self.machine.clone();
                if has_moved {
                    seen.give_up_counts(None);
                }
                dealer.choose(player, &seen.into_state())
            }
            _ => self.machine.pick().map(Some),
        }
    }
}

impl Pile {
    fn of(program: &Program, source: usize) -> Self {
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
        let mut full = [0; 4];
        (0..classes.len()).for_each(|roll| full[roll / 64] |= 1 << (roll % 64));
        Self { classes, full, ..Self::default() }
    }

    /// Draws the pieces that come next, and says whether the dealer gave them. `None` leaves them
    /// to be drawn by their weights.
    #[inline]
    fn deal(
        &mut self,
        machine: &mut Machine,
        site: Site,
        dealer: &mut dyn Dealer,
    ) -> Result<Option<bool>, Error> {
        let (program, pieces) = (machine.program, machine.pieces_at_once());
        let mut size = self.classes.len() as u32;
        let out = program.sources[site.source].out.map(|out| &machine.cells[out]);
        match out {
            Some(Value::Whole(_)) => (self.inside, self.size) = (self.full, Some(size)),
            Some(out) => size = size.wrapping_sub(out.size()),
            None => {}
        }
        if self.classes.is_empty()
            || program.plans[machine.at].is_guarded
            || out.is_some() && (self.size != Some(size) || pieces > 1)
        {
            self.size = None;
            return Ok(None);
        }
        if out.is_none() {
            let mut rolls = size.pow(pieces);
            let Some(mut roll) = dealer.roll(rolls) else { return Ok(Some(false)) };
            for _ in 1..pieces {
                rolls /= size;
                machine.add_piece(site, self.classes[(roll / rolls) as usize])?;
                roll %= rolls;
            }
            return machine.add_piece(site, self.classes[roll as usize]).map(|()| Some(true));
        }
        for _ in 0..if site.empties { machine.left() } else { 1 } {
            let Some(roll) = dealer.roll(size) else { return Ok(Some(false)) };
            let place = self.find(roll);
            if site.empties {
                self.inside[place / 64 % 4] &= !(1 << (place % 64));
                size -= 1;
                self.size = Some(size);
            }
            machine.add_piece(site, self.classes[place])?;
        }
        Ok(Some(true))
    }

    /// The place of the piece that has this many before it in the bag.
    #[inline]
    fn find(&self, mut before: u32) -> usize {
        let mut word = 0;
        while word < 3 && before >= self.inside[word].count_ones() {
            before -= self.inside[word].count_ones();
            word += 1;
        }
        let mut place = 0;
        for width in [32, 16, 8, 4, 2, 1] {
            let lower = (self.inside[word] >> place & ((1 << width) - 1)).count_ones();
            let is_higher = u32::from(before >= lower);
            (before, place) = (before - is_higher * lower, place + is_higher * width);
        }
        64 * word + place as usize
    }
}
