//! A whole handful at once, for exact analysis: every way that a draw can end, with whole weights.

mod faces;
mod sets;
mod suits;
mod totals;

use crate::program::{Class, Machine, Read, Reading, Site, Value};
use chancelab_core::math::{Fraction, Natural};
use chancelab_core::model::Error;
use chancelab_core::msg;
use chancelab_core::text::Message;
use language::limits;
use language::syntax::Measure;
use smallvec::SmallVec;
use std::cell::Cell;

/// The work done so far on one analysis. Counting it, rather than time, refuses the same games on
/// every computer.
#[derive(Default)]
pub struct Work {
    done: Cell<usize>,
    is_thorough: bool,
}

/// The work has passed its limit.
pub struct Spent;

impl Work {
    pub fn new(is_thorough: bool) -> Self {
        Self { done: Cell::new(0), is_thorough }
    }

    pub fn reset(&self) {
        self.done.set(0);
    }

    /// Counts arithmetic on long numbers, of which a thorough analysis gets less extra.
    pub fn spend(&self, amount: usize) -> Result<(), Spent> {
        self.count(amount.saturating_mul(if self.is_thorough { 4 } else { 1 }))
    }

    fn count(&self, amount: usize) -> Result<(), Spent> {
        self.done.set(self.done.get().saturating_add(amount));
        if self.done.get() > limits::WORK[usize::from(self.is_thorough)] {
            Err(Spent)
        } else {
            Ok(())
        }
    }

    /// Counts the copying of a machine, and the operations that it then carried out.
    pub fn spend_on(&self, machine: &Machine, operations: usize) -> Result<(), Error> {
        let held: usize = machine.cells.iter().map(|cell| 1 + 4 * cell.hand().len()).sum();
        let amount = 4 + operations + held / 8;
        self.count(amount).map_err(|Spent| Error::TooLarge(machine.why_large()))
    }
}

/// A value for each reading.
type Totals = SmallVec<[i64; 6]>;

/// Faces that add the same to every reading.
struct Group<'a> {
    class: &'a Class,
    /// In a bag, how many there are.
    weight: u64,
    /// What one piece adds to each reading that is a total.
    adds: Totals,
}

/// A draw, reduced to what folding needs.
struct Handful<'a> {
    pieces: u64,
    empties: bool,
    /// What each reading measures; a count is a `Sum` of ones.
    measures: Vec<Measure>,
    /// From the highest number down.
    groups: Vec<Group<'a>>,
}

/// The ways on from a draw: after all of its pieces where they fold, or else after one more.
pub fn ways<'a>(
    machine: &Machine<'a>,
    site: Site,
    work: &Work,
) -> Result<Vec<(Machine<'a>, Natural)>, Error> {
    if machine.left() < 2 {
        return one_piece(machine, site);
    }
    let readings = machine.program.readings_after(machine.at, site);
    let readings: Vec<_> = readings.filter(|it| it.kind != Read::Measure(Measure::Size)).collect();
    let Some((handful, scales)) = handful(machine, site, &readings) else {
        return one_piece(machine, site);
    };
    let done_before = work.done.get();
    let ends = totals::fold(&handful, work)
        .or_else(|| sets::fold(&handful, work))
        .unwrap_or_else(|| faces::fold(&handful, work));
    let line = machine.program.places[machine.at].line;
    let ends = ends.map_err(|Spent| {
        let is_to_blame = done_before < work.done.get() / 2;
        Error::TooLarge(if is_to_blame {
            machine.with_way_out(msg!("rules-large-draw", place = Message::Line(line)))
        } else {
            machine.why_large()
        })
    })?;
    let ways = ends.into_iter().map(|(totals, weight)| {
        let mut after = machine.clone();
        for ((reading, total), scale) in readings.iter().zip(totals).zip(&scales) {
            after.cells[reading.cell] = match scale {
                Some(scale) => (Fraction::from(total) / scale).into(),
                None => Value::Whole(total),
            };
        }
        after.cells[machine.program.ledger.left] = Value::ZERO;
        after.at += 1;
        (after, weight)
    });
    Ok(ways.collect())
}

fn one_piece<'a>(machine: &Machine<'a>, site: Site) -> Result<Vec<(Machine<'a>, Natural)>, Error> {
    let faces = machine.program.sources[site.source].faces.iter().zip(machine.weights(site));
    let ways = faces.filter(|(_, weight)| *weight > 0).map(|(&(class, _), weight)| {
        let mut after = machine.clone();
        after.add_piece(site, class)?;
        after.end_draw(site)?;
        Ok((after, weight.into()))
    });
    ways.collect()
}

/// With what makes each reading whole, if it is not already. `None` if the draw is under way, or
/// if later rules need the pieces themselves.
fn handful<'a>(
    machine: &Machine<'a>,
    site: Site,
    readings: &[&Reading],
) -> Option<(Handful<'a>, Vec<Option<Fraction>>)> {
    let (program, pieces) = (machine.program, u64::from(machine.left()));
    let (source, keeps_pieces) =
        (&program.sources[site.source], program.keeps_pieces(machine.at, site));
    let mut cells = readings.iter().flat_map(|it| it.hand.into_iter().chain([it.cell]));
    if keeps_pieces || cells.any(|cell| machine.cells[cell] != Value::ZERO) {
        return None;
    }
    let classes = &program.family(site).classes;
    let faces = source.faces.iter().zip(machine.weights(site));
    let mut faces: Vec<_> = faces.map(|(&(class, _), weight)| (class, weight)).collect();
    faces.sort_by_key(|&(class, _)| std::cmp::Reverse(class));
    let group = |(class, weight): (u32, u32)| Group {
        class: &classes[class as usize],
        weight: weight.into(),
        adds: Totals::new(),
    };
    let mut groups: Vec<_> = faces.into_iter().map(group).collect();

    let numbers: Vec<_> = groups.iter().filter_map(|group| group.class.number.number()).collect();
    let scale = Fraction::from(Fraction::common_denominator(&numbers));
    let (mut measures, mut scales) = (Vec::new(), Vec::new());
    for reading in readings {
        let measure = match reading.kind {
            Read::Label | Read::Measure(Measure::Product) => return None,
            Read::Measure(measure) => measure,
            Read::Count(_) => Measure::Sum,
        };
        let is_total = matches!(reading.kind, Read::Measure(_)) && is_total(measure);
        for (group, number) in groups.iter_mut().zip(&numbers) {
            group.adds.push(match &reading.kind {
                Read::Count(tests) => machine.passes(site.draw, group.class, tests).into(),
                _ if is_total => i32::try_from((number * &scale).to_i64()?).ok()?.into(),
                _ => 0,
            });
        }
        measures.push(measure);
        scales.push((is_total && scale != Fraction::ONE).then(|| scale.clone()));
    }
    let mut handful = Handful { pieces, empties: site.empties, measures, groups };
    handful.arrange()?;
    Some((handful, scales))
}

fn is_total(measure: Measure) -> bool {
    matches!(measure, Measure::Sum | Measure::Best(_) | Measure::Worst(_))
}

impl<'a> Handful<'a> {
    /// The groups that share each value.
    fn values(&self) -> impl Iterator<Item = &[Group<'a>]> {
        self.groups.chunk_by(|one, other| one.class.key == other.class.key)
    }

    /// Merges groups where only totals are read, or else brings alike ones together.
    fn arrange(&mut self) -> Option<()> {
        let has_ace = self.groups.iter().any(|group| group.class.is_ace());
        let is_ranked = self.measures.iter().any(|&it| is_total(it) && it != Measure::Sum);
        let mut runs: Vec<Vec<Group>> = Vec::new();
        let totals_only = self.measures.iter().all(|&measure| is_total(measure));
        for group in self.groups.drain(..) {
            let joins = |first: &Group| match totals_only {
                true => first.adds == group.adds,
                false => first.class.key == group.class.key,
            };
            match runs.iter_mut().rfind(|run| joins(&run[0])) {
                Some(run) if totals_only => run[0].weight += group.weight,
                Some(run) => run.push(group),
                None => runs.push(vec![group]),
            }
        }
        if has_ace && self.measures.contains(&Measure::Run) {
            // Aces go first, as the highest cards, which would spoil a best or worst few.
            if is_ranked {
                return None;
            }
            runs.rotate_right(1);
        }
        self.groups.extend(runs.into_iter().flatten().filter(|group| group.weight > 0));
        Some(())
    }
}
